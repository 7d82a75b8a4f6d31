#include <fmt/core.h>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "base/time.h"
#include "src/tools/structure/structure_tools.h"
#include "structure/delete.h"
#include "structure/health/disturbed_links.h"
#include "vault/vault.h"

namespace vc::tools {
namespace {

void add_changed_files(Json& fields, const std::vector<vault::ChangedFile>& files) {
  Json list = Json::array();
  for (const vault::ChangedFile& file : files) {
    if (list.size() == limits::kListedEntries) break;
    Json entry{{"path", file.path}, {"action", vault::action_name(file.action)}};
    if (!file.moved_from.empty()) entry["from"] = file.moved_from;
    if (file.is_folder) entry["kind"] = "folder";
    list.push_back(std::move(entry));
  }
  fields["files"] = std::move(list);
  fields["fileCount"] = files.size();
}

Json history_entry_fields(const vault::HistoryEntry& entry) {
  Json fields{
      {"changeId", entry.change_id}, {"time", iso_time(entry.time_ms)}, {"tool", entry.label.tool}};
  if (!entry.label.client.empty()) fields["client"] = entry.label.client;
  fields["summary"] = entry.label.summary;
  add_changed_files(fields, entry.files);
  fields["undone"] = entry.undone;
  if (!entry.undoable) fields["undoable"] = false;
  if (entry.diff) {
    const std::string_view shown = first_characters(*entry.diff, limits::kDiffCharacters);
    fields["diff"] = shown;
    if (shown.size() < entry.diff->size()) fields["diffTruncated"] = true;
  }
  return fields;
}

Result<Reply> get_history(Call& call, const vault::HistoryQuery& args) {
  vault::HistoryQuery query = args;
  if (args.path) {
    VC_TRY(const policy::ListPath path, call.gate().for_list(*args.path));
    query.path = path.relative();
  }
  VC_TRY(const std::vector<vault::HistoryEntry> entries, call.vault().history(query));
  Json changes = Json::array();
  for (const vault::HistoryEntry& entry : entries) changes.push_back(history_entry_fields(entry));
  return Reply(Json{{"changes", std::move(changes)}});
}

struct UndoArgs {
  std::string change_id;
};

Result<Reply> undo_change(WriteCall& call, const UndoArgs& args) {
  vault::Transaction& transaction = call.transaction();
  call.allow(drawing::DrawingAccess::scene);
  VC_CHECK(call.vault().stage_undo(transaction, args.change_id));
  VC_TRY(const notes::IndexView before, call.Call::index());
  VC_TRY(const notes::IndexView after, call.index());
  // Redoing a delete asks again, and the question counts links in the vault as it is now.
  for (const vault::Deletion& deletion : transaction.deletions()) {
    call.add_broken_links(structure::count_links_into(before, deletion.path));
  }
  call.summarise("Undo " + args.change_id);
  Json fields{{"undone", args.change_id}};
  const std::vector<vault::ChangedFile> changes = transaction.changes();
  add_changed_files(fields, changes);
  // They are not mended: one written since cannot be told from one that led nowhere before.
  if (const structure::PlacesByFile broken = structure::disturbed_links(before, after, changes);
      !broken.empty()) {
    fields["leftBroken"] = listed_places(broken);
    fields["notice"] = fmt::format(
        "This breaks {} that relied on the change; see leftBroken. To keep them, redo the change, "
        "and reverse it with obsidian_move_path or obsidian_rename.",
        counted(structure::total_places(broken), "link"));
  }
  if (transaction.empty()) fields["notice"] = "Nothing of that change was left to take back.";
  return Reply(std::move(fields));
}

}  // namespace

Tool get_history_tool() {
  return define_tool<vault::HistoryQuery>({
      .name = "obsidian_get_history",
      .title = "List past changes",
      .summary = "List the changes made through these tools, newest first, with ids for "
                 "obsidian_undo.",
      .params = {optional("path", &vault::HistoryQuery::path,
                          "Only changes to this file or folder."),
                 optional("changeId", &vault::HistoryQuery::change_id,
                          "Only this change, with its diff."),
                 optional("limit", &vault::HistoryQuery::limit, "").at_least(1)},
      .outputs = {{"changes", JsonType::array, JsonType::object}},
      .errors = {Errc::change_missing},
      .read = get_history,
  });
}

Tool undo_tool() {
  return define_tool<UndoArgs>({
      .name = "obsidian_undo",
      .title = "Undo a change",
      .summary = "Take back any one change, keeping later edits; if they overlap, fails with "
                 "conflict. Undo an undo to redo.",
      .access = Access::write,
      .runs_others = true,
      .params = {required("changeId", &UndoArgs::change_id,
                          "From a write's result or obsidian_get_history.")
                     .min_size(1)},
      .outputs = {{"undone", JsonType::string},
                  {"files", JsonType::array, JsonType::object},
                  {"fileCount", JsonType::integer},
                  {"leftBroken", JsonType::array, JsonType::object},
                  {"notice", JsonType::string}},
      .errors = {Errc::change_missing, Errc::conflict},
      .write = undo_change,
  });
}

}  // namespace vc::tools
