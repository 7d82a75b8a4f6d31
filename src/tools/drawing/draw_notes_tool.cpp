#include <fmt/core.h>

#include "base/limits.h"
#include "base/text/unicode.h"
#include "drawing/from_notes/refresh.h"
#include "drawing/from_notes/sources.h"
#include "notes/files/note_file.h"
#include "notes/formats/formats.h"
#include "notes/links/resolver.h"
#include "src/tools/drawing/shared.h"
#include "src/tools/notes/target.h"

namespace vc::tools {
namespace {

enum class SourceKind : std::uint8_t { outline, links, folder, mermaid };

struct DrawNotesArgs {
  std::string path;
  std::string source;
  SourceKind kind = SourceKind::outline;
  std::optional<notes::Section> section;
  std::size_t depth = 2;
  std::size_t max_nodes = 60;
  LayoutArgs layout;
};

Json heading_section(std::string_view heading) {
  return section_to_json({notes::SectionType::heading, std::string(heading)});
}

Result<policy::ReadPath> source_note(const Call& call, const std::string& source) {
  Result<policy::ReadPath> path = target_for_read(call, {.path = source});
  if (path || notes::is_note_path(source)) return path;
  Result<policy::ReadPath> note =
      target_for_read(call, {.path = source + std::string(notes::kImpliedExtension)});
  return note ? note : path;
}

Result<drawing::SourceGraph> source_graph(const Call& call, const DrawNotesArgs& args,
                                          const std::string& drawing) {
  VC_TRY(const notes::IndexView index, call.index());
  drawing::SourceRequest request{
      index, call.files().settings().app(), drawing, "", args.section, args.depth, args.max_nodes};
  if (args.kind == SourceKind::folder) {
    VC_TRY(const policy::ListPath folder, call.gate().for_list(args.source));
    VC_CHECK(call.files().list(folder));
    request.source_path = folder.relative();
    return drawing::folder_graph(request);
  }
  VC_TRY(const policy::ReadPath note, source_note(call, args.source));
  request.source_path = note.relative();
  if (!notes::is_note_path(note.relative())) {
    return Error(Errc::invalid_arguments, fmt::format("{} is not a note.", quote(note.relative())),
                 "Give a Markdown note as the source.");
  }
  if (args.kind == SourceKind::links) return drawing::links_graph(request);
  VC_TRY(const notes::NoteFile file, notes::NoteFile::read(call.files(), note));
  VC_TRY(const std::string_view text, file.readable_text());
  return args.kind == SourceKind::outline ? drawing::outline_graph(request, text)
                                          : drawing::mermaid_graph(request, text);
}

Result<EditedDrawing> open_or_start_drawing(WriteCall& call, const std::string& given_path) {
  VC_TRY(policy::WritePath path,
         call.gate().for_write(drawing::drawing_path(call.files(), given_path)));
  VC_TRY(const auto existing, call.files().stat(path));
  if (existing) return open_for_edit(call, path.relative());
  VC_CHECK(call.edits(path));
  drawing::Drawing drawing = drawing::new_drawing(call.files(), path.relative());
  return EditedDrawing{std::move(path), std::move(drawing)};
}

Result<Reply> draw_notes(WriteCall& call, const DrawNotesArgs& args) {
  VC_TRY(EditedDrawing edited, open_or_start_drawing(call, args.path));
  VC_TRY(drawing::SourceGraph source, source_graph(call, args, edited.path.relative()));
  const drawing::LayoutOptions last =
      drawing::refreshed_layout(drawing::GraphView(edited.drawing.scene()), source.layout);
  VC_TRY(const std::size_t kept_out,
         drawing::refresh_drawing(edited.drawing, std::move(source.graph), args.layout.over(last),
                                  source.layout));
  if (kept_out > 0) {
    source.warnings.push_back(fmt::format(
        "Items deleted from this drawing stay out: {}. Draw to a new path to have them all.",
        kept_out));
  }
  const drawing::GraphView view(edited.drawing.scene());
  return save_and_reply(call, edited,
                        {{"counts", counts_json(view)},
                         {"bounds", bounds_json(view)},
                         {"omitted", source.omitted},
                         {"warnings", Json::array()}},
                        std::move(source.warnings));
}

}  // namespace

Tool draw_notes_tool() {
  using Args = DrawNotesArgs;
  return define_tool<Args>({
      .name = "obsidian_draw_notes",
      .title = "Draw notes",
      .summary = "Draw `source` into the drawing at `path`. outline: a note's headings and lists "
                 "as a mind map; links: the notes around a note; folder: its notes and their "
                 "links; mermaid: a note's first Mermaid block. Call again to refresh; a person's "
                 "changes stay.",
      .access = Access::write,
      .idempotent = true,
      .one_file = true,
      .params = {required("path", &Args::path, "").min_size(1),
                 required("source", &Args::source, ""),
                 required("kind", &Args::kind, "",
                          {{"outline", SourceKind::outline},
                           {"links", SourceKind::links},
                           {"folder", SourceKind::folder},
                           {"mermaid", SourceKind::mermaid}}),
                 optional("section", &Args::section, "", section_fields()).or_text(heading_section),
                 optional("depth", &Args::depth, "Outline levels, or link steps.").range(1, 20),
                 optional("maxNodes", &Args::max_nodes, "").range(1, limits::kGraphNodes),
                 optional("layout", &Args::layout, "", layout_fields()).closed()},
      .outputs = {{"path", JsonType::string},
                  {"counts", JsonType::object},
                  {"bounds", JsonType::object},
                  {"omitted", JsonType::integer},
                  {"warnings", JsonType::array, JsonType::string}},
      .errors = {Errc::note_missing, Errc::section_missing, Errc::drawing_invalid,
                 Errc::mermaid_invalid, Errc::mermaid_unsupported},
      .write = draw_notes,
  });
}

}  // namespace vc::tools
