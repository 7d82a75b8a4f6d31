#include "src/tools/notes/note_summary.h"

#include <algorithm>

#include "base/json.h"
#include "base/text/unicode.h"
#include "notes/edit/tags.h"
#include "notes/files/lookup.h"
#include "notes/files/note_file.h"

namespace vc::tools {
namespace {

std::size_t json_characters(const Json& value) {
  return count_characters(dump_json(value));
}

// Keeps of each list or map in `result` what fits in `room`, and says so.
void cut_long_fields(Json& result, std::size_t room) {
  std::vector<std::string> cuts;
  for (auto field = result.begin(); field != result.end(); ++field) {
    if (!field->is_structured() || json_characters(*field) <= room) continue;
    Json kept = field->is_array() ? Json::array() : Json::object();
    std::size_t used = 0;
    for (auto item = field->begin(); item != field->end(); ++item) {
      const std::size_t size =
          json_characters(*item) + (kept.is_array() ? 0 : item.key().size()) + 1;
      if (used + size > room) continue;
      used += size;
      if (kept.is_array()) {
        kept.push_back(*item);
      } else {
        append_member(kept, item.key(), *item);
      }
    }
    cuts.push_back("`" + field.key() + "` shows " + std::to_string(kept.size()) + " of " +
                   std::to_string(field->size()));
    *field = std::move(kept);
  }
  if (!cuts.empty()) add_notice(result, join(cuts, "; ") + ". With maxChars, none is cut.");
}

}  // namespace

void add_page(Json& result, const std::string& key, std::string_view text, Range part,
              notes::PageRequest request) {
  if (!request.is_chosen) {
    const std::size_t least = request.characters / 4;
    if (json_characters(result) > request.characters - least) cut_long_fields(result, least);
    request.characters -= std::min(json_characters(result), request.characters - least);
  }
  notes::Page page = notes::page_of(text, part, request);
  result[key] = std::move(page.text);
  if (!page.next) return;
  result["nextLine"] = page.next->line;
  if (page.next->column > 1) result["nextColumn"] = page.next->column;
}

void add_notice(Json& result, std::string_view notice) {
  if (notice.empty()) return;
  const std::string earlier(string_member(result, "notice"));
  result["notice"] = earlier + (earlier.empty() ? "" : " ") + std::string(notice);
}

notes::Properties properties_or_notice(Json& result, const notes::Note& note) {
  auto properties = notes::Properties::read(note);
  if (!properties) add_notice(result, properties.error().message);
  return std::move(properties).value_or({});
}

void add_metadata(Json& result, const notes::Note& note, const vault::FileInfo& info) {
  const notes::Properties properties = properties_or_notice(result, note);
  result["frontmatter"] = properties.to_json();
  result["tags"] = notes::tags_of_note(note, properties).all;
  result["stat"] = {
      {"ctime", info.created_ms()}, {"mtime", info.modified_ms()}, {"size", info.size}};
}

Result<Json> read_note_summary(const vault::VaultReader& files, const policy::ReadPath& path) {
  VC_TRY(const bool exists, notes::file_exists_at(files, path));
  if (!exists) return notes::missing_note_error(files, path);
  VC_TRY(const notes::NoteFile file, notes::NoteFile::read(files, path));
  VC_TRY(const std::string_view text, file.readable_text());
  Json summary{{"path", file.path()}};
  if (const auto notice = file.encoding_notice()) add_notice(summary, *notice);
  add_metadata(summary, notes::Note::scan(text), file.info());
  add_page(summary, "content", text, {0, text.size()}, {{}, kPageCharacters, false});
  return summary;
}

}  // namespace vc::tools
