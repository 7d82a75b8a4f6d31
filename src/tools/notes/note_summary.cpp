#include "src/tools/notes/note_summary.h"

#include "base/json.h"
#include "notes/edit/tags.h"
#include "notes/files/lookup.h"
#include "notes/files/note_file.h"

namespace vc::tools {

void add_read_notice(Json& result, std::string_view notice) {
  const std::string earlier(string_member(result, "notice"));
  result["notice"] = earlier + (earlier.empty() ? "" : " ") + std::string(notice);
}

notes::Properties properties_or_notice(Json& result, const notes::Note& note) {
  auto properties = notes::Properties::read(note);
  if (!properties) add_read_notice(result, properties.error().message);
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
  Json summary{{"path", file.path()}, {"content", text}};
  if (const auto notice = file.encoding_notice()) add_read_notice(summary, *notice);
  add_metadata(summary, notes::Note::scan(text), file.info());
  return summary;
}

}  // namespace vc::tools
