#include "src/tools/structure/history.h"

#include "base/text/decode.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "base/time.h"
#include "notes/files/note_file.h"
#include "src/tools/core/cursor.h"
#include "src/tools/structure/structure_tools.h"
#include "src/tools/view/change_view.h"
#include "vault/vault.h"

namespace vc::tools {
namespace {

struct HistoryArgs {
  std::optional<std::string> path;
  std::optional<std::string> change_id;
  std::size_t limit = 20;
  std::optional<std::string> cursor;
};

Json history_entry_fields(const vault::HistoryEntry& entry, std::size_t most_files) {
  Json fields{
      {"changeId", entry.change_id}, {"time", iso_time(entry.time_ms)}, {"tool", entry.label.tool}};
  if (!entry.label.client.empty()) fields["client"] = entry.label.client;
  fields["summary"] = entry.label.summary;
  add_changed_files(fields, entry.files, most_files);
  fields["undone"] = entry.undone;
  if (entry.partly_undone) fields["partlyUndone"] = true;
  if (!entry.undoable) fields["undoable"] = false;
  if (entry.diff) {
    const std::string_view shown = first_characters(*entry.diff, limits::kDiffCharacters);
    fields["diff"] = shown;
    if (shown.size() < entry.diff->size()) fields["diffTruncated"] = true;
  }
  return fields;
}

// A page of whole lines, unless one line alone is longer.
Result<void> add_earlier_text(Json& fields, std::string_view bytes, std::size_t offset) {
  constexpr std::size_t kPageCharacters = 20'000;
  if (notes::detect_text_encoding(bytes) == notes::TextEncoding::binary) {
    fields["notice"] = "The file was not text. An undo brings its earlier bytes back.";
    return {};
  }
  const std::optional<DecodedText> decoded = decode_text(bytes);
  const std::string text = decoded ? decoded->text : std::string(bytes);
  if (offset > text.size() || (offset < text.size() && is_utf8_continuation(text[offset]))) {
    return Error(Errc::invalid_arguments, "The cursor is not one for this file and change.",
                 "Leave it out to start again.");
  }
  std::string_view page = first_characters(std::string_view(text).substr(offset), kPageCharacters);
  if (offset + page.size() < text.size()) {
    if (contains(page, "\n")) page = page.substr(0, page.rfind('\n') + 1);
    fields["nextCursor"] = make_cursor(offset + page.size());
    fields["notice"] = "earlierText is only a part. Pass nextCursor as cursor for what follows.";
  }
  fields["earlierText"] = page;
  return {};
}

Result<Reply> get_history(Call& call, const HistoryArgs& args) {
  const bool wants_text = args.change_id && args.path;
  VC_TRY(const std::size_t offset, cursor_offset(args.cursor));
  if (offset > 0 && !wants_text) {
    return Error(Errc::invalid_arguments, "`cursor` pages a file's earlier text.",
                 "Give `changeId` and `path` with it.");
  }
  VC_TRY(std::vector<vault::HistoryEntry> entries,
         call.vault().history({args.path, args.change_id, args.limit}));
  Json changes = Json::array();
  std::size_t characters = 0;
  for (vault::HistoryEntry& entry : entries) {
    if (offset > 0) entry.diff.reset();
    // `fileCount` tells of the rest, and the change's own entry lists more.
    const bool has_room = characters < limits::kReplyCharacters / 2 && !wants_text;
    changes.push_back(history_entry_fields(entry, has_room ? limits::kListedEntries : 5));
    characters += dump_json(changes.back()).size();
  }
  Json fields{{"changes", std::move(changes)}};
  if (!wants_text) return Reply(std::move(fields));

  VC_TRY(const auto bytes, call.vault().earlier_bytes(*args.change_id, *args.path));
  if (bytes) {
    VC_CHECK(add_earlier_text(fields, *bytes, offset));
  } else {
    fields["notice"] =
        "There is no earlier text: this is a folder, or a file that the change made or only "
        "moved, or one that is no longer in the trash.";
  }
  return Reply(std::move(fields));
}

}  // namespace

void add_changed_files(Json& fields, const std::vector<vault::ChangedFile>& files,
                       std::size_t most) {
  Json list = Json::array();
  for (const vault::ChangedFile& file : files) {
    if (list.size() == most) break;
    list.push_back(file_heading(file));
  }
  fields["files"] = std::move(list);
  fields["fileCount"] = files.size();
}

Tool get_history_tool() {
  return define_tool<HistoryArgs>({
      .name = "obsidian_get_history",
      .title = "List past changes",
      .summary = "List the changes made through these tools, newest first, with ids for "
                 "obsidian_undo. With changeId and path, also that file's earlier text.",
      .params = {optional("path", &HistoryArgs::path, "Only changes to this file or folder."),
                 optional("changeId", &HistoryArgs::change_id, "Only this change, with its diff."),
                 optional("limit", &HistoryArgs::limit, "").at_least(1),
                 optional("cursor", &HistoryArgs::cursor, "")},
      .outputs = {{"changes", JsonType::array, JsonType::object},
                  {"earlierText", JsonType::string},
                  {"nextCursor", JsonType::string},
                  {"notice", JsonType::string}},
      .errors = {Errc::change_missing},
      .read = get_history,
  });
}

}  // namespace vc::tools
