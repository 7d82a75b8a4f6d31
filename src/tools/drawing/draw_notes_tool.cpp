#include <fmt/core.h>

#include "base/limits.h"
#include "base/text/unicode.h"
#include "drawing/canvas/fitting.h"
#include "drawing/canvas/to_canvas.h"
#include "drawing/edit/charts/chart_edits.h"
#include "drawing/from_notes/chart_refresh.h"
#include "drawing/from_notes/refresh.h"
#include "drawing/from_notes/sources.h"
#include "notes/files/note_file.h"
#include "notes/formats/formats.h"
#include "notes/links/resolver.h"
#include "src/tools/drawing/notes_request.h"
#include "src/tools/drawing/shared.h"
#include "src/tools/notes/target.h"

namespace vc::tools {
namespace {

struct DrawNotesArgs {
  std::string path;
  std::optional<std::string> source;
  std::optional<SourceKind> kind;
  std::optional<notes::Section> section;
  std::optional<std::size_t> depth;
  std::optional<std::size_t> max_nodes;
  std::optional<bool> lists;
  LayoutArgs layout;
};

// States the default of a first call. That of a refresh is the last call's value.
Param<DrawNotesArgs> at_first(std::size_t value, Param<DrawNotesArgs> param) {
  param.schema.default_value = value;
  return param;
}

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

// What the call leaves out is as it was last time, unless that was for another kind or source.
Result<NotesRequest> completed_request(const Call& call, const DrawNotesArgs& args,
                                       const std::optional<NotesRequest>& last) {
  if (!last && (!args.source || !args.kind)) {
    const std::string missing = args.source ? "kind" : "source";
    return Error(Errc::invalid_arguments,
                 fmt::format("`{}` is missing, and the drawing has none from an earlier call.",
                             missing),
                 "Give source and kind.")
        .with("argument", missing);
  }
  NotesRequest request =
      last && args.kind.value_or(last->kind) == last->kind ? *last : NotesRequest{};
  if (args.kind) request.kind = *args.kind;
  request.source = args.source ? *args.source : last->source;
  if (request.kind == SourceKind::folder) {
    VC_TRY(const policy::ListPath folder, call.gate().for_list(request.source));
    VC_CHECK(call.files().list(folder));
    request.source = folder.relative();
  } else {
    VC_TRY(const policy::ReadPath note, source_note(call, request.source));
    request.source = note.relative();
  }
  if (args.section || !last || last->source != request.source) request.section = args.section;
  if (request.section && request.section->target.empty()) request.section.reset();
  request.depth = args.depth.value_or(request.depth);
  request.max_nodes = args.max_nodes.value_or(request.max_nodes);
  request.lists = args.lists.value_or(request.lists);
  return request;
}

Result<drawing::SourceGraph> source_graph(const Call& call, const NotesRequest& args,
                                          const std::string& drawing) {
  VC_TRY(const notes::IndexView index, call.index());
  const drawing::SourceRequest request{index,          call.files().settings().app(),
                                       drawing,        args.source,
                                       args.section,   args.depth,
                                       args.max_nodes, args.lists};
  if (args.kind == SourceKind::folder) return drawing::folder_graph(request);
  VC_TRY(const policy::ReadPath note, source_note(call, args.source));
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

// Before the refresh, which compares what the notes give with what the cards say.
Result<void> make_cards(drawing::SourceGraph& source, drawing::LayoutOptions& layout,
                        SourceKind kind) {
  VC_CHECK(drawing::prepare_for_canvas(source, layout, false));
  for (drawing::Node& node : source.graph.nodes) {
    if (kind != SourceKind::links && kind != SourceKind::folder) continue;
    node.file = node.id;
    node.label.reset();
    node.link.clear();
  }
  return drawing::fit_to_canvas(source.graph, source.warnings);
}

Result<Reply> draw_notes(WriteCall& call, const DrawNotesArgs& args) {
  VC_TRY(EditedDrawing edited, open_or_start_drawing(call, args.path));
  const std::string& path = edited.path.relative();
  const drawing::GraphView before(edited.drawing.scene());
  const bool is_refresh = !before.items().empty();
  VC_TRY(const NotesRequest request,
         completed_request(call, args, stored_request(call, path, before)));
  VC_TRY(drawing::SourceGraph source, source_graph(call, request, path));
  drawing::LayoutOptions layout =
      args.layout.over(drawing::refreshed_layout(before, source.layout));
  if (edited.drawing.canvas() != nullptr) VC_CHECK(make_cards(source, layout, request.kind));
  VC_TRY(drawing::Refreshed refreshed,
         drawing::is_chart(source, layout)
             ? drawing::refresh_chart(edited.drawing, source, layout)
             : drawing::refresh_drawing(
                   edited.drawing, std::move(source.graph),
                   {layout, source.layout, request.kind == SourceKind::outline}, call.progress()));
  std::ranges::move(refreshed.warnings, std::back_inserter(source.warnings));
  if (refreshed.kept_out > 0) {
    source.warnings.push_back(fmt::format(
        "Items deleted from this drawing stay out: {}. Draw to a new path to have them all.",
        refreshed.kept_out));
  }
  const drawing::GraphView view(edited.drawing.scene());
  store_request(call, path, view, request);
  Json fields{
      {"counts", counts_json(view)}, {"bounds", bounds_json(view)}, {"omitted", source.omitted}};
  if (is_refresh) {
    add_id_list(fields, "added", std::move(refreshed.added));
    add_id_list(fields, "removed", std::move(refreshed.removed));
  }
  fields["warnings"] = Json::array();
  return save_and_reply(call, edited, fields, std::move(source.warnings));
}

}  // namespace

Tool draw_notes_tool() {
  using Args = DrawNotesArgs;
  return define_tool<Args>({
      .name = "obsidian_draw_notes",
      .title = "Draw notes",
      .summary =
          "Draw `source` into the drawing at `path`. outline: a note's headings and lists "
          "as a mind map; links: the notes around a note; folder: its notes and their "
          "links; mermaid: a note's first Mermaid block. To refresh, `path` is enough; a person's "
          "changes stay.",
      .access = Access::write,
      .idempotent = true,
      .one_file = true,
      .params =
          {required("path", &Args::path, "").min_size(1), optional("source", &Args::source, ""),
           optional("kind", &Args::kind, "", choices_of(kSourceKinds)),
           optional("section", &Args::section, "", section_fields()).or_text(heading_section),
           at_first(NotesRequest{}.depth,
                    optional("depth", &Args::depth, "Outline levels, or link steps.").range(1, 20)),
           at_first(NotesRequest{}.max_nodes,
                    optional("maxNodes", &Args::max_nodes, "").range(1, limits::kGraphNodes)),
           optional("lists", &Args::lists, "false: headings only."),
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
