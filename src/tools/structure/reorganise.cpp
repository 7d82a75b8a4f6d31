#include <fmt/format.h>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "src/tools/structure/structure_tools.h"
#include "structure/move/move.h"
#include "structure/rename/rename.h"

namespace vc::tools {
namespace {

struct CreateFolderArgs {
  std::string path;
};

Result<Reply> create_folder(WriteCall& call, const CreateFolderArgs& args) {
  VC_TRY(const policy::WritePath path, call.gate().for_write(args.path));
  VC_TRY(const bool created, call.transaction().make_folder(path));
  call.summarise("Create the folder " + quote(path.relative()));
  return Reply(Json{{"path", path.relative()}, {"created", created}});
}

Result<Reply> move_path(WriteCall& call, const structure::MoveRequest& request) {
  VC_TRY(const policy::ReadPath source, call.gate().for_write(request.source));
  VC_CHECK(call.check_hash(source));
  call.allow(drawing::DrawingAccess::links);
  VC_TRY(const auto before, call.files().stat(source));
  VC_TRY(const structure::MoveReport move, structure::plan_move(plan_context(call), request));
  // A film is not worth reading through for its hash.
  if (before && before->is_file() && before->size <= limits::kDrawingBytes) {
    VC_TRY(const policy::ReadPath moved, call.gate().known_for_read(move.destination));
    call.report_on(moved, before->size);
  }
  call.summarise(fmt::format("Move {} to {}", quote(move.source), quote(move.destination)));
  return Reply(with_rewrites({{"source", move.source},
                              {"destination", move.destination},
                              {"kind", move.is_folder ? "folder" : "file"},
                              {"filesMoved", move.files_moved},
                              {"linksRewritten", structure::total_places(move.links.rewritten)}},
                             move.links));
}

Choices<structure::RenameKind> rename_kinds() {
  return {{"heading", structure::RenameKind::heading},
          {"block", structure::RenameKind::block},
          {"tag", structure::RenameKind::tag},
          {"property", structure::RenameKind::property}};
}

Result<Reply> rename_everywhere(WriteCall& call, const structure::RenameRequest& request) {
  if (!request.path.empty()) {
    const bool is_in_one_note = request.kind == structure::RenameKind::heading ||
                                request.kind == structure::RenameKind::block;
    if (const auto note = call.gate().for_read(request.path)) {
      VC_CHECK(is_in_one_note ? call.edits(*note) : call.check_hash(*note));
    }
  }
  call.allow(drawing::DrawingAccess::links);
  VC_TRY(const structure::RewriteReport report,
         structure::plan_rename(plan_context(call), request));
  call.summarise(fmt::format("Rename the {} {} to {}", choice_name(rename_kinds(), request.kind),
                             quote(request.from), quote(request.to)));
  return Reply(with_rewrites({{"occurrences", structure::total_places(report.rewritten)}}, report));
}

}  // namespace

Json listed_places(const structure::PlacesByFile& places) {
  Json list = Json::array();
  for (const auto& [path, count] : places) {
    if (list.size() == limits::kListedEntries) break;
    list.push_back({{"path", path}, {"links", count}});
  }
  return list;
}

Json with_rewrites(Json fields, const structure::RewriteReport& report) {
  structure::PlacesByFile files = report.rewritten;
  for (const auto& [path, count] : report.references) files.try_emplace(path);
  fields["referencesRewritten"] = structure::total_places(report.references);
  fields["filesRewritten"] = files.size();
  fields["rewritten"] = listed_places(files);
  for (Json& file : fields["rewritten"]) {
    const auto others = report.references.find(file["path"].get<std::string>());
    if (others != report.references.end()) file["references"] = others->second;
  }
  for (const structure::LeftAlone& left : report.left_alone) {
    Json& list = fields["leftAlone"];
    if (list.size() == limits::kListedEntries) break;
    list.push_back(
        {{"path", left.path}, {"line", left.line}, {"text", left.text}, {"why", left.why}});
  }
  if (!report.left_alone.empty()) fields["leftAloneCount"] = report.left_alone.size();
  if (!report.left_broken.empty()) {
    fields["leftBroken"] = listed_places(report.left_broken);
    fields["filesLeftBroken"] = report.left_broken.size();
  }
  if (!report.notices.empty()) fields["notice"] = join(report.notices, " ");
  return fields;
}

Tool create_folder_tool() {
  return define_tool<CreateFolderArgs>({
      .name = "obsidian_create_folder",
      .title = "Create a folder",
      .summary = "Create a folder and its parents. Writes and moves make folders themselves.",
      .access = Access::write,
      .idempotent = true,
      .params = {required("path", &CreateFolderArgs::path, "").min_size(1)},
      .outputs = {{"path", JsonType::string}, {"created", JsonType::boolean}},
      .errors = {Errc::invalid_path, Errc::file_exists},
      .write = create_folder,
  });
}

Tool move_path_tool() {
  return define_tool<structure::MoveRequest>({
      .name = "obsidian_move_path",
      .title = "Move or rename a path",
      .summary = "Move or rename a note, attachment or folder. Links, queries, bases, canvases and "
                 "settings follow; mend by hand what `leftAlone` lists. Never overwrites.",
      .access = Access::write,
      .one_file = true,
      .params = {required("source", &structure::MoveRequest::source, "").min_size(1),
                 required("destination", &structure::MoveRequest::destination,
                          "The whole new path, with name and extension.")
                     .min_size(1),
                 optional("allowBrokenLinks", &structure::MoveRequest::allow_broken_links,
                          "Move even if a linking note cannot be rewritten.")},
      .outputs = {{"source", JsonType::string},
                  {"destination", JsonType::string},
                  {"kind", JsonType::string},
                  {"filesMoved", JsonType::integer},
                  {"linksRewritten", JsonType::integer},
                  {"filesRewritten", JsonType::integer},
                  {"referencesRewritten", JsonType::integer},
                  {"rewritten", JsonType::array, JsonType::object},
                  {"leftAlone", JsonType::array, JsonType::object},
                  {"leftAloneCount", JsonType::integer},
                  {"leftBroken", JsonType::array, JsonType::object},
                  {"filesLeftBroken", JsonType::integer},
                  {"notice", JsonType::string}},
      .errors = {Errc::note_missing, Errc::destination_exists, Errc::invalid_path},
      .write = move_path,
  });
}

Tool rename_tool() {
  return define_tool<structure::RenameRequest>({
      .name = "obsidian_rename",
      .title = "Rename a heading, block, tag or property",
      .summary = "Rename a heading or block id and every link to it, a tag and its children, or a "
                 "property key, across the vault, its queries and its settings. For files use "
                 "obsidian_move_path.",
      .access = Access::write,
      .one_file = true,
      .params = {required("kind", &structure::RenameRequest::kind, "", rename_kinds()),
                 required("from", &structure::RenameRequest::from,
                          "A heading may be Parent::Child.")
                     .min_size(1),
                 required("to", &structure::RenameRequest::to, "The new name alone.").min_size(1),
                 optional("path", &structure::RenameRequest::path,
                          "The note with the heading or block; else a note or folder to keep to."),
                 optional("merge", &structure::RenameRequest::merge,
                          "Let a tag join one that exists.")},
      .outputs = {{"occurrences", JsonType::integer},
                  {"filesRewritten", JsonType::integer},
                  {"referencesRewritten", JsonType::integer},
                  {"rewritten", JsonType::array, JsonType::object},
                  {"leftAlone", JsonType::array, JsonType::object},
                  {"leftAloneCount", JsonType::integer},
                  {"notice", JsonType::string}},
      .errors = {Errc::note_missing, Errc::section_target_missing, Errc::ambiguous_section,
                 Errc::destination_exists},
      .write = rename_everywhere,
  });
}

}  // namespace vc::tools
