#include "drawing/files/pictures.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "base/limits.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "drawing/canvas/canvas.h"
#include "drawing/files/card_files.h"
#include "drawing/files/export_note.h"
#include "drawing/format/exports.h"
#include "drawing/render/image.h"
#include "notes/files/lookup.h"
#include "notes/formats/formats.h"
#include "notes/parse/note.h"

namespace vc::drawing {
namespace {

// Drawings may show each other, even in a circle.
constexpr int kNestedDepth = 2;
constexpr int kNestedDrawings = 24;
constexpr int kNestedPictureSize = 2000;
constexpr std::size_t kNamedPlaceholders = 10;

// What `^frame=`, `^clippedframe=`, `^area=` or `^group=` names, by id or by a frame's title.
std::vector<std::string> ids_in_subpath(const Scene& scene, std::string_view subpath) {
  const std::string_view wanted = subpath.substr(subpath.find_last_of("^=") + 1);
  const Element* named = scene.find(wanted);
  const std::string group =
      named != nullptr && contains(subpath, "^group=") ? named->outer_group() : "";
  std::vector<std::string> ids;
  for (const Element* element : scene.live()) {
    if (element == named ||
        (named == nullptr && element->is_frame() && element->get(field::kName) == wanted) ||
        (!group.empty() && element->outer_group() == group)) {
      ids.emplace_back(element->id());
    }
  }
  return ids;
}

class VaultPainter {
 public:
  explicit VaultPainter(const VaultAccess& vault) : vault_(vault) {}

  Result<Picture> render(std::string_view path, const Drawing& drawing, RenderOptions options,
                         int depth = 0) {
    options.progress = vault_.progress;
    if (const Canvas* canvas = drawing.canvas()) {
      VC_TRY(const Drawing picture, canvas_picture(canvas->content, [&](const Card& card) {
               return read_card_file(vault_.files, card);
             }));
      return render(path, picture, options, depth);
    }
    const Scene& scene = drawing.scene();
    if (depth == 0) theme_ = theme_of(scene, options);
    return render_scene(scene, options, [&](std::string_view file_id) {
      return load(path, drawing, file_id, depth);
    });
  }

  ImageSource load(std::string_view path, const Drawing& drawing, std::string_view file_id,
                   int depth = 0) {
    const std::string_view listed = drawing.embedded_file(file_id);
    const std::vector<notes::Link> links = notes::scan_inline_links(listed);
    if (links.empty() || links[0].range.begin != 0) return {.label = std::string(listed)};
    ImageSource source{.label = notes::link_path(listed, links[0])};
    const Result<policy::ReadPath> file = linked_file(vault_, path, source.label);
    // Each page of a PDF is a file of its own here, and none can be shown.
    if (!file || notes::format_of(file->relative()).extraction == notes::Extraction::pdf)
      return source;
    std::string bytes = vault_.files.read(*file, limits::kDrawingBytes).value_or("");
    if (notes::is_note_path(file->relative()) || is_canvas_path(file->relative()) ||
        notes::file_type(file->relative()) == notes::FileType::plain_drawing) {
      source.bytes =
          nested_picture(file->relative(), bytes, notes::link_subpath(listed, links[0]), depth + 1);
    } else {
      source.bytes = std::move(bytes);
    }
    return source;
  }

 private:
  std::string nested_picture(std::string_view path, std::string_view bytes,
                             std::string_view subpath, int depth) {
    if (depth > kNestedDepth || ++nested_ > kNestedDrawings) return {};
    const Result<Drawing> nested = open_drawing(path, bytes);
    if (!nested) return {};
    RenderOptions options{
        .scale = 2, .max_size = kNestedPictureSize, .theme = theme_, .transparent = true};
    if (!subpath.empty()) {
      options.ids = ids_in_subpath(nested->scene(), subpath);
      if (options.ids.empty()) return {};
    }
    return render(path, *nested, options, depth).value_or({}).bytes;
  }

  const VaultAccess& vault_;
  Theme theme_ = Theme::light;  // of the outermost drawing
  int nested_ = 0;
};

bool shows_file(const Drawing& drawing, std::string_view path) {
  return std::ranges::any_of(drawing.scene().live(), [&](const Element* element) {
    return file_name(image_file_of(drawing, *element)) == file_name(path);
  });
}

// As "A.excalidraw.svg" and "A.excalidraw.dark.png" are.
bool is_named_after_drawing(std::string_view path) {
  while (!extension(path).empty()) {
    path = without_extension(path);
    if (notes::format_of(path).is_drawing) return true;
  }
  return false;
}

// The Excalidraw plugin has no say over a canvas.
PluginSettings settings_for(const vault::VaultReader& files, const Drawing& drawing) {
  return drawing.canvas() != nullptr ? PluginSettings{} : PluginSettings::of(files.settings());
}

std::vector<ExportFile> possible_exports(const PluginSettings& plugin, std::string_view path,
                                         const Drawing& drawing) {
  const ExportOptions svg = plugin.export_options(drawing.file().header(), PictureFormat::svg);
  const ExportOptions png = plugin.export_options(drawing.file().header(), PictureFormat::png);
  std::vector<ExportFile> files;
  for (const std::string_view ending : kExportEndings) {
    ExportFile file{export_path(path, ending), ending.ends_with(".svg") ? svg : png};
    if (ending.starts_with(".light")) file.options.theme = Theme::light;
    if (ending.starts_with(".dark")) file.options.theme = Theme::dark;
    files.push_back(std::move(file));
  }
  for (const Element* frame : drawing.scene().live()) {
    if (!frame->is_frame()) continue;
    for (ExportOptions options : {svg, png}) {
      options.ids = {std::string(frame->id())};
      files.push_back({picture_path(path, options.format, frame), std::move(options)});
    }
  }
  return files;
}

}  // namespace

std::string placeholders_sentence(const std::vector<Placeholder>& placeholders) {
  std::vector<std::string> labels;
  for (const Placeholder& placeholder : placeholders) {
    if (labels.size() < kNamedPlaceholders) labels.push_back(quote(placeholder.label));
  }
  const std::size_t more = placeholders.size() - labels.size();
  return fmt::format("Shown as placeholders: {}{}.", join(labels, ", "),
                     more > 0 ? fmt::format(" and {} more", more) : "");
}

Result<Picture> render_drawing(const VaultAccess& vault, std::string_view path,
                               const Drawing& drawing, const RenderOptions& options) {
  return VaultPainter(vault).render(path, drawing, options);
}

ExportOptions export_defaults(const vault::VaultReader& files, const Drawing& drawing,
                              PictureFormat format) {
  return settings_for(files, drawing).export_options(drawing.file().header(), format);
}

Result<Picture> export_picture(const VaultAccess& vault, std::string_view path,
                               const Drawing& drawing, const ExportOptions& options,
                               const ExportOptions& usual) {
  VC_TRY(Picture picture, render_drawing(vault, path, drawing, options));
  // The picture of one frame must not give the rest away.
  if (options.with_scene.value_or(false) && options.ids.empty() && drawing.canvas() == nullptr) {
    add_scene(picture.bytes, options.format, export_plain(vault, path, drawing).bytes);
  }
  add_export_note(picture.bytes, options, usual);
  return picture;
}

Picture export_plain(const VaultAccess& vault, std::string_view path, const Drawing& drawing) {
  Picture plain;
  VaultPainter painter(vault);
  Scene scene = drawing.scene().copy();
  std::unordered_set<std::string_view> seen;
  for (const Element* element : scene.live()) {
    const std::string_view file_id = element->get(field::kFileId);
    if (!element->is_image() || !seen.insert(file_id).second) continue;
    const ImageSource source = painter.load(path, drawing, file_id);
    if (const std::optional<ImageInfo> info = sniff_image(source.bytes)) {
      scene.add_file(file_id, mime_type(info->type), source.bytes);
    }
    if (!scene.has_file(file_id))
      plain.placeholders.push_back({std::string(element->id()), source.label});
  }
  scene.forget_deleted();
  plain.bytes = scene.dump("  ") + "\n";
  return plain;
}

std::string picture_path(std::string_view drawing_path, PictureFormat format,
                         const Element* frame) {
  // A person's frame may have any id, and not every id is fit for a file name.
  const std::string part = frame != nullptr ? "." + derived_id(frame->id()) : "";
  return export_path(drawing_path, part + (format == PictureFormat::svg ? ".svg" : ".png"));
}

ExportFile embeddable_export(const vault::VaultReader& files, std::string_view path,
                             const Drawing& drawing, PictureFormat format, const Element* frame) {
  const PluginSettings plugin = settings_for(files, drawing);
  ExportFile file{picture_path(path, format, frame),
                  plugin.export_options(drawing.file().header(), format)};
  if (frame != nullptr) {
    file.options.ids = {std::string(frame->id())};
  } else if (plugin.exports_both_themes) {
    file.options.theme = theme_of(drawing.scene(), file.options);
    file.path.insert(file.path.rfind('.'), file.options.theme == Theme::dark ? ".dark" : ".light");
  }
  return file;
}

bool is_export(const vault::VaultReader& files, std::string_view path) {
  const Result<policy::ReadPath> file = files.gate().known_for_read(path);
  if (!file || !notes::file_exists_at(files, *file).value_or(false)) return false;
  return is_named_after_drawing(path) ||
         says_it_is_exported(files.read(*file, limits::kDrawingBytes).value_or(""));
}

bool is_export_of(const vault::VaultReader& files, const Drawing& drawing, std::string_view path) {
  return is_export(files, path) && !shows_file(drawing, path);
}

Result<std::vector<std::string>> write_export(vault::Transaction& transaction,
                                              const VaultAccess& vault, std::string_view path,
                                              const Drawing& drawing, const ExportFile& file) {
  VC_TRY(const policy::WritePath destination, transaction.gate().for_write(file.path));
  const std::string old = transaction.read(destination, limits::kDrawingBytes).value_or("");
  const bool is_plugins = !old.empty() && !has_export_note(old);
  if (is_plugins && file.options.is_mask) {
    return std::vector{fmt::format(
        "The export {} is left for Obsidian to renew, since it is masked.", quote(file.path))};
  }
  VC_TRY(Picture picture,
         export_picture(vault, path, drawing, remembered_options(old, file.options), file.options));
  const bool keeps_old = is_plugins && !picture.placeholders.empty();
  if (!keeps_old) VC_CHECK(transaction.write(destination, std::move(picture.bytes)));
  if (picture.placeholders.empty()) return std::vector<std::string>();
  return std::vector{fmt::format(
      "The export {} {}. {}", quote(file.path),
      keeps_old ? "is left for Obsidian to renew, since ours would lack something" : "is not whole",
      placeholders_sentence(picture.placeholders))};
}

std::vector<std::string> refresh_exports(vault::Transaction& transaction, const VaultAccess& vault,
                                         std::string_view path, const Drawing& drawing,
                                         const std::vector<std::string>& kept) {
  std::vector<std::string> warnings;
  const PluginSettings plugin = settings_for(transaction, drawing);
  for (const ExportFile& file : possible_exports(plugin, path, drawing)) {
    if (std::ranges::count(kept, file.path) > 0 || !is_export_of(transaction, drawing, file.path))
      continue;
    if (const auto done = write_export(transaction, vault, path, drawing, file)) {
      warnings.insert(warnings.end(), done->begin(), done->end());
    } else {
      warnings.push_back(
          fmt::format("The export {} is out of date. {}", quote(file.path), done.error().message));
    }
  }
  return warnings;
}

}  // namespace vc::drawing
