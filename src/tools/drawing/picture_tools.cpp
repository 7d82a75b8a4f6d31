// The tools that show a drawing: to the caller, as a file and in a note.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "drawing/canvas/canvas.h"
#include "drawing/canvas/from_canvas.h"
#include "drawing/canvas/to_canvas.h"
#include "drawing/files/embed.h"
#include "drawing/files/export_note.h"
#include "drawing/files/pictures.h"
#include "drawing/format/exports.h"
#include "notes/files/note_file.h"
#include "notes/formats/formats.h"
#include "src/tools/drawing/shared.h"
#include "src/tools/notes/target.h"
#include "src/tools/view/picture_view.h"

namespace vc::tools {
namespace {

struct PreviewDrawingArgs {
  std::string path;
  std::vector<std::string> ids;
  int max_size = preview_options().max_size;
  std::optional<drawing::Theme> theme;
};

Result<Reply> preview_drawing(Call& call, const PreviewDrawingArgs& args) {
  VC_TRY(const ReadDrawing file, read_drawing(call, args.path));
  const drawing::GraphView view(file.drawing.scene());
  drawing::RenderOptions options = preview_options();
  options.max_size = args.max_size;
  options.theme = args.theme;
  VC_TRY(const std::vector<drawing::Element*> shown, require_all(view, args.ids));
  for (const drawing::Element* element : shown) options.ids.emplace_back(element->id());
  VC_TRY(drawing::Picture picture,
         drawing::render_drawing(vault_access(call), file.path.relative(), file.drawing, options));
  const drawing::GraphCounts counts = view.counts();
  std::string caption = fmt::format("{}: {}, {}, {}. {}×{} px at {:.0f}%.", file.path.relative(),
                                    counted(counts.nodes, "node"), counted(counts.edges, "edge"),
                                    counted(counts.frames, "frame"), picture.width, picture.height,
                                    picture.scale * 100);
  if (!picture.placeholders.empty())
    caption += " " + drawing::placeholders_sentence(picture.placeholders);
  Reply reply = Reply::of_image({"image/png", std::move(picture.bytes)}, std::move(caption));
  attach_drawing_view(call, reply, file.path.relative(), file.drawing, options);
  return reply;
}

enum class ExportFormat : std::uint8_t { png, svg, excalidraw, canvas };

const Choices<ExportFormat>& export_choices() {
  static const Choices<ExportFormat> kFormats = {{"png", ExportFormat::png},
                                                 {"svg", ExportFormat::svg},
                                                 {"excalidraw", ExportFormat::excalidraw},
                                                 {"canvas", ExportFormat::canvas}};
  return kFormats;
}

struct ExportDrawingArgs {
  std::string path;
  std::optional<ExportFormat> format;
  std::optional<std::string> destination;
  std::optional<double> scale;
  std::optional<drawing::Theme> theme;
  std::optional<bool> transparent;
  bool overwrite = false;
};

ExportFormat export_format_of(const ExportDrawingArgs& args) {
  if (args.format || !args.destination) return args.format.value_or(ExportFormat::png);
  if (notes::format_of(*args.destination).is_drawing) return ExportFormat::excalidraw;
  if (drawing::is_canvas_path(*args.destination)) return ExportFormat::canvas;
  return notes::format_of(*args.destination).suffix == ".svg" ? ExportFormat::svg
                                                              : ExportFormat::png;
}

std::string default_export_path(std::string_view drawing, ExportFormat format) {
  if (format == ExportFormat::canvas ||
      (format == ExportFormat::excalidraw && drawing::is_canvas_path(drawing))) {
    std::string_view name = without_extension(drawing);
    if (notes::format_of(name).is_drawing) name = without_extension(name);
    return fmt::format("{}.{}", name, choice_name(export_choices(), format));
  }
  const bool has_ending = format == ExportFormat::excalidraw &&
                          notes::format_of(drawing).is_drawing && notes::is_note_path(drawing);
  return drawing::export_path(drawing,
                              has_ending ? "" : "." + choice_name(export_choices(), format));
}

// An export never takes the name of a note, or of another kind of file.
Result<policy::WritePath> export_destination(const Call& call, std::string_view drawing,
                                             const ExportDrawingArgs& args, ExportFormat format) {
  const std::string ending = "." + choice_name(export_choices(), format);
  std::string name = args.destination.value_or(default_export_path(drawing, format));
  if (extension(name).empty() && !name.empty() && !name.ends_with('/')) name += ending;
  VC_TRY(policy::WritePath path, call.gate().for_write(name));
  const bool is_converted = format == ExportFormat::excalidraw &&
                            drawing::is_canvas_path(drawing) &&
                            notes::format_of(path.relative()).is_drawing;
  if (!is_converted && !ends_with_ignoring_ascii_case(path.relative(), ending)) {
    return Error(Errc::invalid_arguments,
                 fmt::format("The destination {} does not end in {}.", quote(name), ending),
                 "Give a file name that fits the format.");
  }
  if (path.relative() == drawing) {
    return Error(Errc::invalid_arguments, "The export would replace the drawing itself.",
                 "Give another destination.");
  }
  return path;
}

Result<std::string> as_canvas(const Call& call, const ReadDrawing& file,
                              std::vector<std::string>& warnings) {
  if (file.drawing.canvas() != nullptr) return file.bytes;
  const auto file_of = [&](const drawing::Element& image) {
    std::string named = drawing::image_file_of(file.drawing, image);
    if (named.empty()) return named;
    const auto found = drawing::linked_file(vault_access(call), file.path.relative(), named);
    return found ? found->relative() : "";
  };
  return drawing::canvas_from(file.drawing, file_of, warnings);
}

Result<std::string> canvas_as_drawing(const Call& call, const drawing::Canvas& canvas,
                                      const std::string& destination,
                                      std::vector<std::string>& warnings) {
  const drawing::VaultAccess vault = vault_access(call);
  drawing::Drawing drawn = drawing::new_drawing(call.files(), destination);
  VC_CHECK(drawing::draw_canvas(canvas.content, drawn, drawing::image_finder(vault, destination),
                                warnings));
  return drawn.save();
}

// Not a picture, but a file that can be edited in its turn.
Result<drawing::Picture> editable_copy(const Call& call, const ReadDrawing& file,
                                       ExportFormat format, const std::string& destination,
                                       std::vector<std::string>& warnings) {
  drawing::Picture copy;
  if (format == ExportFormat::canvas) {
    VC_TRY(copy.bytes, as_canvas(call, file, warnings));
  } else if (const drawing::Canvas* canvas = file.drawing.canvas()) {
    VC_TRY(copy.bytes, canvas_as_drawing(call, *canvas, destination, warnings));
  } else {
    copy = drawing::export_plain(vault_access(call), file.path.relative(), file.drawing);
  }
  const Json bounds = bounds_json(drawing::GraphView(file.drawing.scene()));
  const auto side = [&](const char* key) {
    return static_cast<int>(std::min(number_member(bounds, key), 1e9));
  };
  copy.width = side("width");
  copy.height = side("height");
  return copy;
}

Result<drawing::Picture> exported_picture(const Call& call, const ReadDrawing& file,
                                          const ExportDrawingArgs& args, ExportFormat format,
                                          const policy::ReadPath& destination) {
  const std::string& path = file.path.relative();
  const drawing::ExportOptions usual = drawing::export_defaults(
      call.files(), file.drawing,
      format == ExportFormat::svg ? drawing::PictureFormat::svg : drawing::PictureFormat::png);
  drawing::ExportOptions options = usual;
  const std::string replaced = call.files().read(destination, limits::kDrawingBytes).value_or("");
  options.with_scene = drawing::remembered_options(replaced, usual).with_scene;
  options.scale = args.scale.value_or(options.scale);
  options.transparent = args.transparent.value_or(options.transparent);
  if (args.theme) options.theme = args.theme;
  return drawing::export_picture(vault_access(call), path, file.drawing, options, usual);
}

Result<Reply> export_drawing(WriteCall& call, const ExportDrawingArgs& args) {
  VC_TRY(const ReadDrawing file, read_drawing(call, args.path));
  VC_CHECK(call.check_hash(file.path));
  const ExportFormat format = export_format_of(args);
  VC_TRY(const policy::WritePath path,
         export_destination(call, file.path.relative(), args, format));
  VC_CHECK(call.report_on(path));
  const bool is_picture = format == ExportFormat::png || format == ExportFormat::svg;
  const bool is_own_export = path.relative() == default_export_path(file.path.relative(), format) &&
                             is_picture &&
                             drawing::is_export_of(call.files(), file.drawing, path.relative());
  std::vector<std::string> warnings;
  VC_TRY(drawing::Picture picture,
         is_picture ? exported_picture(call, file, args, format, path)
                    : editable_copy(call, file, format, path.relative(), warnings));
  VC_TRY(const auto existing, call.files().stat(path));
  if (existing && !is_own_export && !args.overwrite &&
      call.files().read(path, picture.bytes.size()).value_or("") != picture.bytes) {
    return Error(Errc::file_exists, fmt::format("{} exists already.", quote(path.relative())),
                 "Choose another destination, or pass overwrite: true.")
        .with("path", path.relative());
  }
  Json fields{{"path", path.relative()},
              {"width", picture.width},
              {"height", picture.height},
              {"bytes", picture.bytes.size()}};
  if (!picture.placeholders.empty())
    warnings.push_back(drawing::placeholders_sentence(picture.placeholders));
  warnings.resize(std::min(warnings.size(), limits::kListedEntries));
  if (!warnings.empty()) fields["warnings"] = warnings;
  call.allow(drawing::DrawingAccess::whole_file);
  VC_CHECK(call.transaction().write(path, std::move(picture.bytes)));
  return Reply(std::move(fields));
}

enum class EmbedAs : std::uint8_t { drawing, png, svg };

struct EmbedDrawingArgs {
  std::string path;
  Target target;
  std::optional<notes::Section> section;
  std::optional<int> width;
  std::optional<std::string> frame;
  std::optional<EmbedAs> as;
};

// By its id, or else by its label.
Result<const drawing::Element*> embedded_frame(const drawing::Scene& scene,
                                               const std::optional<std::string>& name) {
  if (!name) return nullptr;
  const drawing::GraphView view(scene);
  for (const drawing::Element* item :
       view.find(*name) == nullptr ? scene.live() : std::vector<drawing::Element*>()) {
    if (item->is_frame() && view.frame(*item).label == *name) return item;
  }
  VC_TRY(const drawing::Element* const frame,
         view.require(*name, drawing::ItemKind::frame, "The frame"));
  return frame;
}

std::vector<std::string> frame_subpaths(const drawing::Element& frame) {
  if (frame.is_box()) return {fmt::format("^area={}", frame.id())};
  std::vector<std::string> subpaths;
  for (const std::string_view key : {"^frame=", "^clippedframe="}) {
    for (const std::string_view name : {frame.id(), frame.get(drawing::field::kName)}) {
      subpaths.push_back(fmt::format("{}{}", key, name));
    }
  }
  return subpaths;
}

// Gives the path of the picture.
Result<std::string> stage_embedded_picture(WriteCall& call, const ReadDrawing& file,
                                           drawing::PictureFormat format,
                                           const drawing::Element* frame,
                                           std::vector<std::string>& warnings) {
  const drawing::ExportFile picture =
      drawing::embeddable_export(call.files(), file.path.relative(), file.drawing, format, frame);
  const std::string& path = picture.path;
  VC_TRY(const policy::WritePath destination, call.gate().for_write(path));
  VC_TRY(const auto existing, call.files().stat(destination));
  if (existing && !drawing::is_export_of(call.files(), file.drawing, path)) {
    return Error(Errc::file_exists,
                 fmt::format("{} exists, and is not an export of this drawing.", quote(path)),
                 "Embed it in another format, or move that file away.")
        .with("path", path);
  }
  VC_TRY(warnings, drawing::write_export(call.transaction(), vault_access(call),
                                         file.path.relative(), file.drawing, picture));
  return path;
}

Result<Reply> embed_drawing(WriteCall& call, const EmbedDrawingArgs& args) {
  VC_TRY(const ReadDrawing file, read_drawing(call, args.path));
  VC_TRY(const policy::WritePath note, target_for_write(call, args.target));
  if (!notes::is_note_path(note.relative()) || note.relative() == file.path.relative()) {
    return Error(Errc::invalid_arguments,
                 fmt::format("{} cannot show this drawing.", quote(note.relative())),
                 "Name a Markdown note other than the drawing as the target.");
  }
  VC_CHECK(call.edits(note));
  VC_TRY(const drawing::Element* const frame, embedded_frame(file.drawing.scene(), args.frame));
  VC_TRY(const notes::NoteFile note_file, notes::NoteFile::read(call.files(), note));
  VC_TRY(const std::string_view text, note_file.editable_text());
  VC_TRY(const notes::IndexView index, call.index());
  drawing::Embedding embedding{
      note.relative(), file.path.relative(), {""}, args.section, args.width};
  if (frame != nullptr) embedding.subpaths = frame_subpaths(*frame);
  const bool is_canvas = file.drawing.canvas() != nullptr;
  const drawing::PluginSettings plugin =
      is_canvas ? drawing::PluginSettings{} : drawing::PluginSettings::of(call.files().settings());
  std::optional<drawing::PictureFormat> format;
  if (args.as == EmbedAs::png) format = drawing::PictureFormat::png;
  if (args.as == EmbedAs::svg) format = drawing::PictureFormat::svg;
  if (!args.as && !drawing::has_embed(text, embedding, index)) format = plugin.embed_format;
  if (is_canvas && frame != nullptr && !format) {
    return Error(Errc::invalid_arguments, "Obsidian cannot embed one group of a canvas.",
                 "Embed it as png or svg, or leave out `frame`.");
  }
  std::string picture;
  std::vector<std::string> warnings;
  if (format) {
    VC_TRY(picture, stage_embedded_picture(call, file, *format, frame, warnings));
    embedding.file_path = picture;
    embedding.subpaths = {""};
    // The plugin gives its width to a drawing as it shows it, and never to a picture.
    embedding.first_width = plugin.embed_width;
  }
  VC_TRY(const notes::IndexView with_picture, call.index());
  VC_TRY(drawing::EmbeddedNote edited,
         drawing::embed_in_note(text, embedding, with_picture, call.files().settings().app()));
  const bool changed = edited.text != text;
  if (changed) {
    VC_CHECK(note_file.check_can_hold(edited.embed));
    VC_CHECK(call.transaction().write(note, std::move(edited.text)));
  }
  Json fields{{"path", note.relative()}, {"embed", edited.embed}, {"changed", changed}};
  if (!warnings.empty()) fields["warnings"] = warnings;
  return Reply(std::move(fields));
}

}  // namespace

Tool preview_drawing_tool() {
  using Args = PreviewDrawingArgs;
  return define_tool<Args>({
      .name = "obsidian_preview_drawing",
      .title = "Preview a drawing",
      .summary = "See a drawing as a PNG, as Excalidraw draws it. Writes nothing.",
      .has_view = true,
      .params = {required("path", &Args::path, "").min_size(1),
                 optional("ids", &Args::ids, "Crop to these, or to a frame."),
                 optional("maxSize", &Args::max_size, "Longer side in pixels.").range(64, 2000),
                 optional("theme", &Args::theme, "", theme_choices())},
      .errors = {Errc::drawing_invalid, Errc::element_missing},
      .read = preview_drawing,
  });
}

Tool export_drawing_tool() {
  using Args = ExportDrawingArgs;
  return define_tool<Args>({
      .name = "obsidian_export_drawing",
      .title = "Export a drawing",
      .summary = "Save a drawing in the vault as a file: by default a PNG beside it, as the plugin "
                 "is set to, "
                 "which later edits keep current. Or convert it to or from a canvas.",
      .access = Access::write,
      .idempotent = true,
      .one_file = true,
      .params = {required("path", &Args::path, "").min_size(1),
                 optional("format", &Args::format, "", export_choices()),
                 optional("destination", &Args::destination, ""),
                 optional("scale", &Args::scale, "").range(0.01, 100),
                 optional("theme", &Args::theme, "", theme_choices()),
                 optional("transparent", &Args::transparent, ""),
                 optional("overwrite", &Args::overwrite, "")},
      .outputs = {{"path", JsonType::string},
                  {"width", JsonType::integer},
                  {"height", JsonType::integer},
                  {"bytes", JsonType::integer}},
      .errors = {Errc::drawing_invalid, Errc::file_exists, Errc::limit_exceeded},
      .write = export_drawing,
  });
}

Tool embed_drawing_tool() {
  using Args = EmbedDrawingArgs;
  return define_tool<Args>({
      .name = "obsidian_embed_drawing",
      .title = "Embed a drawing",
      .summary = "Embed the drawing at `path` at the end of the target note or section, unless it "
                 "is there already. As png or svg it shows without the Excalidraw plugin.",
      .access = Access::write,
      .idempotent = true,
      .one_file = true,
      .params =
          {required("path", &Args::path, "").min_size(1), target_param(&Args::target),
           optional("section", &Args::section, "", section_fields()),
           optional("width", &Args::width, "Pixels.").at_least(1),
           optional("frame", &Args::frame, "Show only this frame."),
           optional("as", &Args::as, "Default: as the plugin is set, else drawing.",
                    {{"drawing", EmbedAs::drawing}, {"png", EmbedAs::png}, {"svg", EmbedAs::svg}})},
      .outputs = {{"path", JsonType::string},
                  {"embed", JsonType::string},
                  {"changed", JsonType::boolean}},
      .errors = {Errc::drawing_invalid, Errc::element_missing, Errc::section_target_missing},
      .write = embed_drawing,
  });
}

}  // namespace vc::tools
