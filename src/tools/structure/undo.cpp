#include <fmt/core.h>

#include <algorithm>

#include "base/text/strings.h"
#include "drawing/edit/revert.h"
#include "drawing/files/drawing_undo.h"
#include "src/tools/structure/history.h"
#include "src/tools/structure/structure_tools.h"
#include "structure/delete.h"
#include "structure/take_along.h"
#include "vault/vault.h"

namespace vc::tools {
namespace {

struct UndoArgs {
  std::string change_id;
  std::string through;
  bool skip_conflicts = false;
  std::string newest;  // the last change that the person saw on the review page
};

// Adds what an undo must know of drawings.
class VaultAdvisor final : public structure::TakeAlong {
 public:
  using TakeAlong::TakeAlong;

  bool handles(std::string_view path, std::string_view before,
               std::string_view after) const override {
    return drawing::DrawingUndo::handles(path, before, after);
  }

  std::optional<std::string> revert(std::string_view path, std::string_view before,
                                    std::string_view after,
                                    std::string_view current) const override {
    return drawings.revert(path, before, after, current);
  }

  bool is_same(std::string_view path, std::string_view written,
               std::string_view current) const override {
    return drawing::is_same_drawing(path, written, current);
  }

  mutable drawing::DrawingUndo drawings;
};

void add_paths(Json& fields, const std::string& name, std::vector<std::string> paths) {
  if (paths.empty()) return;
  fields[name + "Count"] = paths.size();
  paths.resize(std::min(paths.size(), limits::kListedEntries));
  fields[name] = std::move(paths);
}

// After staging, so that whatever was staged is in the history that is looked at.
Result<void> check_nothing_newer(const vault::Vault& vault, const std::string& change_id) {
  VC_TRY(const auto entries, vault.history({.limit = 1}));
  if (entries.empty() || entries.front().change_id == change_id) return {};
  return Error(Errc::conflict, "Another change was made after the preview.", "Preview it again.");
}

Result<Reply> undo_change(WriteCall& call, const UndoArgs& args) {
  if (args.change_id.empty() == args.through.empty()) {
    return Error(Errc::invalid_arguments, "Exactly one of `changeId` and `through` is needed.",
                 "Give `changeId` for one change, or `through` for it and all later ones.");
  }
  const std::string& id = args.through.empty() ? args.change_id : args.through;
  vault::Transaction& transaction = call.transaction();
  call.allow(drawing::DrawingAccess::scene);
  VaultAdvisor advisor(plan_context(call));
  VC_TRY(vault::UndoOutcome outcome,
         call.vault().stage_undo(transaction,
                                 {id, !args.through.empty(), args.skip_conflicts, &advisor}));
  if (!args.newest.empty()) VC_CHECK(check_nothing_newer(call.vault(), args.newest));
  VC_CHECK(advisor.drawings.renew_exports(transaction, {call.files(), [&] { return call.index(); }},
                                          args.skip_conflicts, outcome));
  VC_TRY(const notes::IndexView before, call.Call::index());
  VC_TRY(structure::RewriteReport references, advisor.finish(before, outcome));
  // Redoing a delete asks again, and the question counts links in the vault as it is now.
  for (const vault::Deletion& deletion : transaction.deletions()) {
    call.add_broken_links(structure::count_links_into(before, deletion.path));
  }
  call.summarise(args.through.empty() ? "Undo " + id
                                      : fmt::format("Undo {} through {}",
                                                    counted(outcome.changes.size(), "change"), id));
  Json fields{{"undone", id}};
  if (!args.through.empty()) fields["changeCount"] = outcome.changes.size();
  const std::vector<vault::ChangedFile> changes = transaction.changes();
  add_changed_files(fields, changes, limits::kListedEntries);
  add_paths(fields, "merged", outcome.merged);
  add_paths(fields, "skipped", outcome.skipped);

  std::vector<std::string>& notices = references.notices;
  if (const structure::PlacesByFile& broken = references.left_broken; !broken.empty()) {
    notices.push_back(fmt::format("This breaks {} that relied on the change; see leftBroken.",
                                  counted(structure::total_places(broken), "link")));
  }
  if (!outcome.skipped.empty()) {
    notices.emplace_back(
        "The skipped files are in conflict, or hold text that one of those gave up. The history "
        "has their earlier text, and the undo can be repeated for them.");
  } else if (transaction.empty()) {
    notices.emplace_back("Nothing of that change was left to take back.");
  }
  fields["linksRewritten"] = structure::total_places(references.rewritten);
  return Reply(with_rewrites(std::move(fields), references));
}

}  // namespace

Tool undo_tool() {
  return define_tool<UndoArgs>({
      .name = "obsidian_undo",
      .title = "Undo a change",
      .summary =
          "Take back any one change, keeping later edits and links, following later moves; if a "
          "later edit is to the same sentence, fails with conflict. Undo an undo to redo.",
      .access = Access::write,
      .runs_others = true,
      .params = {optional("changeId", &UndoArgs::change_id,
                          "From a write's result or obsidian_get_history."),
                 optional("through", &UndoArgs::through,
                          "In place of changeId: the id of a change to take back with all later "
                          "ones."),
                 optional("skipConflicts", &UndoArgs::skip_conflicts,
                          "Undo the files that can be, and list the rest."),
                 optional("newest", &UndoArgs::newest, "").unlisted()},
      .outputs = {{"undone", JsonType::string},
                  {"changeCount", JsonType::integer},
                  {"files", JsonType::array, JsonType::object},
                  {"fileCount", JsonType::integer},
                  {"merged", JsonType::array, JsonType::string},
                  {"mergedCount", JsonType::integer},
                  {"skipped", JsonType::array, JsonType::string},
                  {"skippedCount", JsonType::integer},
                  {"linksRewritten", JsonType::integer},
                  {"referencesRewritten", JsonType::integer},
                  {"rewritten", JsonType::array, JsonType::object},
                  {"leftAlone", JsonType::array, JsonType::object},
                  {"leftBroken", JsonType::array, JsonType::object},
                  {"notice", JsonType::string}},
      .errors = {Errc::change_missing, Errc::conflict},
      .write = undo_change,
  });
}

}  // namespace vc::tools
