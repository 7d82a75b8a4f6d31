#include "src/review/questions.h"

#include <algorithm>
#include <array>

#include "base/json.h"
#include "base/limits.h"
#include "src/tools/view/change_view.h"

namespace vc::review {
namespace {

constexpr std::string_view kUndoTool = "obsidian_undo";
constexpr std::size_t kMostChangesAtOnce = 20'000;

std::string text_argument(const Inquiry& inquiry, std::string_view name) {
  return std::string(string_member(inquiry.arguments, name));
}

std::size_t count_argument(const Inquiry& inquiry, std::string_view name) {
  return static_cast<std::size_t>(std::clamp(number_member(inquiry.arguments, name), 0.0, 1e9));
}

mcp::Viewing viewing_of(const Inquiry& inquiry) {
  return {count_argument(inquiry, "first"), bool_member(inquiry.arguments, "whole")};
}

// With the one file that it was most about: for a move, not one whose references followed.
Json entry_fields(const vault::HistoryEntry& entry) {
  const vault::ChangedFile* lead = nullptr;
  std::size_t followed = 0;
  for (std::size_t index = 0; index < entry.files.size(); ++index) {
    const vault::ChangedFile& file = entry.files[index];
    if (file.action == vault::FileAction::modified && entry.only_respelt[index]) {
      ++followed;
    } else if (lead == nullptr || (lead->action == vault::FileAction::modified &&
                                   file.action != vault::FileAction::modified)) {
      lead = &file;
    }
  }
  if (lead == nullptr && !entry.files.empty()) lead = &entry.files.front();
  Json fields{{"id", entry.change_id},
              {"time", entry.time_ms},
              {"tool", entry.label.tool},
              {"client", entry.label.client},
              {"summary", entry.label.summary},
              {"fileCount", entry.files.size()},
              {"followedCount", followed},
              {"undoneBy", entry.undone_by},
              {"partlyUndone", entry.partly_undone},
              {"undoable", entry.undoable},
              {"undoCount", entry.undoes.size()}};
  if (lead != nullptr) fields["lead"] = tools::file_heading(*lead);
  return fields;
}

Json entries_fields(const std::vector<vault::HistoryEntry>& entries) {
  Json list = Json::array();
  for (const vault::HistoryEntry& entry : entries) list.push_back(entry_fields(entry));
  return list;
}

template <typename Read>
Json with_call(const Inquiry& inquiry, Read read) {
  Progress progress;
  Json answer;
  inquiry.toolbox.with_read_access(progress, [&](tools::Call& call) { answer = read(call); });
  return answer;
}

Result<mcp::CallOutcome> call_tool(const Inquiry& inquiry, std::string_view name, Json arguments,
                                   mcp::Caller caller = {}) {
  VC_CHECK(inquiry.toolbox.look_up(name));
  caller.principal = "review";
  caller.client = "review page";
  caller.can_ask = true;
  Progress progress;
  mcp::CallOutcome outcome = inquiry.toolbox.call(name, std::move(arguments), caller, progress);
  if (outcome.failure) return *std::move(outcome.failure);
  return outcome;
}

Result<Json> answer_vault(const Inquiry& inquiry) {
  const tools::Toolbox& toolbox = inquiry.toolbox;
  Json labels = Json::array();
  for (const auto& each : inquiry.vaults.toolboxes()) labels.push_back(each->config().vault_label);
  return Json{{"name", toolbox.config().bridge.vault_name},
              {"label", toolbox.config().vault_label},
              {"labels", std::move(labels)},
              {"canUndo", toolbox.look_up(kUndoTool).ok()},
              {"scoped", toolbox.vault().gate().restricts_reading()}};
}

Result<Json> answer_changes(const Inquiry& inquiry) {
  const std::size_t limit = std::min(count_argument(inquiry, "limit"), kMostChangesAtOnce);
  VC_TRY(std::vector<vault::HistoryEntry> entries,
         inquiry.toolbox.vault().history({.path = text_argument(inquiry, "path"),
                                          .limit = limit + 1,
                                          .older_than = text_argument(inquiry, "olderThan"),
                                          .text = text_argument(inquiry, "text"),
                                          .is_abandoned = inquiry.is_abandoned}));
  const bool has_more = entries.size() > limit;
  if (has_more) entries.pop_back();
  return Json{{"changes", entries_fields(entries)}, {"more", has_more}};
}

Result<Json> answer_entry(const Inquiry& inquiry) {
  const vault::Vault& vault = inquiry.toolbox.vault();
  VC_TRY(const auto entries,
         vault.history({.change_id = text_argument(inquiry, "id"), .with_diff = false}));
  const std::vector<std::string>& undoes = entries.front().undoes;
  Json fields = entry_fields(entries.front());
  if (undoes.size() != 1) return fields;
  if (const auto undone = vault.history({.change_id = undoes.front(), .with_diff = false})) {
    fields["undid"] = entry_fields(undone->front());
  }
  return fields;
}

Result<Json> answer_files(const Inquiry& inquiry) {
  VC_TRY(const vault::ChangeContents contents,
         inquiry.toolbox.vault().contents_of(text_argument(inquiry, "id")));
  return with_call(inquiry, [&](const tools::Call& call) {
    return tools::change_view(call, contents, viewing_of(inquiry));
  });
}

Json undo_arguments(const Inquiry& inquiry) {
  return {{bool_member(inquiry.arguments, "through") ? "through" : "changeId",
           text_argument(inquiry, "id")},
          {"skipConflicts", bool_member(inquiry.arguments, "skipConflicts")}};
}

Result<Json> answer_preview(const Inquiry& inquiry) {
  VC_TRY(const std::string newest, newest_change(inquiry.toolbox.vault()));
  Json arguments = undo_arguments(inquiry);
  arguments["dryRun"] = true;
  VC_TRY(mcp::CallOutcome outcome,
         call_tool(inquiry, kUndoTool, std::move(arguments), {.viewing = viewing_of(inquiry)}));
  Json& fields = outcome.reply.fields;
  fields.erase("diff");
  fields["view"] = std::move(outcome.reply.view);
  fields["newest"] = newest;
  return std::move(fields);
}

Result<Json> answer_undo(const Inquiry& inquiry) {
  Json arguments = undo_arguments(inquiry);
  // Or it would take back changes that the person has not seen.
  if (bool_member(inquiry.arguments, "through")) {
    VC_TRY(const std::string newest, newest_change(inquiry.toolbox.vault()));
    if (newest != text_argument(inquiry, "newest")) return Json{{"outdated", true}};
    arguments["newest"] = newest;  // against one that lands meanwhile
  }
  mcp::Caller caller;
  if (std::string token = text_argument(inquiry, "consent"); !token.empty()) {
    caller.answer = mcp::Answer{std::move(token), true};
  }
  VC_TRY(mcp::CallOutcome outcome,
         call_tool(inquiry, kUndoTool, std::move(arguments), std::move(caller)));
  if (!outcome.question) return std::move(outcome.reply.fields);
  return Json{{"question", outcome.question->message}, {"consent", outcome.question->token}};
}

// Why the file at `path` is in the way of undoing a change: the later changes to it, and how it
// differs now from what that change left.
Result<Json> answer_obstacle(const Inquiry& inquiry) {
  const vault::Vault& vault = inquiry.toolbox.vault();
  const std::string id = text_argument(inquiry, "id");
  VC_TRY(const policy::ListPath path, vault.gate().for_list(text_argument(inquiry, "path")));
  VC_TRY(const vault::ChangeContents contents, vault.contents_of(id));
  VC_TRY(auto later,
         vault.history({.path = path.relative(), .limit = limits::kListedEntries, .down_to = id}));
  std::erase_if(later, [&](const vault::HistoryEntry& entry) { return entry.change_id == id; });
  std::string name_then = path.relative();
  for (const vault::HistoryEntry& entry : later) {
    const auto file = std::ranges::find(entry.files, name_then, &vault::ChangedFile::path);
    if (file != entry.files.end() && !file->moved_from.empty()) name_then = file->moved_from;
  }
  std::erase_if(later, [](const vault::HistoryEntry& entry) { return entry.undone; });

  VC_TRY(const auto now, vault.reader().stat(path));
  Json answer{{"later", entries_fields(later)}, {"state", now ? "edited" : "gone"}};
  for (std::size_t index = 0; index < contents.files.size(); ++index) {
    const vault::ChangedFile& file = contents.files[index].file;
    const bool was_deleted =
        file.path == path.relative() && file.action == vault::FileAction::deleted;
    if (was_deleted || file.moved_from == path.relative()) {
      if (now || was_deleted) answer["state"] = now ? "taken" : "emptied";
    } else if (file.path == name_then && now && now->is_file()) {
      vault::FileSides since{.file = {path.relative()}, .before = contents.with_bytes(index).after};
      VC_TRY(const policy::ReadPath readable, vault.gate().for_read(path.relative()));
      const Result<std::string> bytes = vault.reader().read(readable, limits::kDrawingBytes);
      if (!since.before || !bytes) continue;
      since.after = *bytes;
      answer["since"] = with_call(
          inquiry, [&](const tools::Call& call) { return tools::file_view(call, since, false); });
    }
  }
  return answer;
}

Result<Json> answer_health(const Inquiry& inquiry) {
  VC_TRY(mcp::CallOutcome outcome, call_tool(inquiry, "obsidian_check_vault", inquiry.arguments));
  return std::move(outcome.reply.fields);
}

}  // namespace

Answerer find_answerer(std::string_view name) {
  using Row = std::pair<std::string_view, Answerer>;
  static constexpr std::array kAnswerers = {
      Row{"vault", answer_vault},       Row{"changes", answer_changes}, Row{"entry", answer_entry},
      Row{"files", answer_files},       Row{"preview", answer_preview}, Row{"undo", answer_undo},
      Row{"obstacle", answer_obstacle}, Row{"health", answer_health}};
  for (const auto& [known, answerer] : kAnswerers) {
    if (known == name) return answerer;
  }
  return nullptr;
}

Result<std::string> newest_change(const vault::Vault& vault) {
  VC_TRY(const auto entries, vault.history({.limit = 1}));
  return entries.empty() ? std::string() : entries.front().change_id;
}

}  // namespace vc::review
