#include "src/profiles/secondbrain/revision.h"

#include <fmt/core.h>

#include "base/hash.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "base/time.h"
#include "notes/files/lookup.h"
#include "notes/files/note_file.h"
#include "notes/yaml/edit.h"
#include "src/profiles/secondbrain/conventions.h"
#include "src/profiles/secondbrain/knowledge/body_edits.h"

namespace vc::profiles {

std::string utc_today() {
  const std::string now = iso_time(now_ms());
  return now.substr(0, now.find('T'));
}

std::string new_knowledge_note(Json frontmatter, std::string_view body) {
  if (member(frontmatter, "created").is_null()) frontmatter["created"] = utc_today();
  frontmatter["updated"] = utc_today();
  for (const char* list : {"tags", "aliases", "related"}) {
    Json& value = frontmatter[list];
    if (!value.is_array()) value = value.is_null() ? Json::array() : Json::array({value});
  }
  return with_final_line_break(notes::make_frontmatter(frontmatter) + std::string(body), "\n");
}

std::string starter_note(std::string_view title, const std::vector<std::string>& tags) {
  return new_knowledge_note({{"type", "resource"},
                             {"status", "active"},
                             {"tags", tags},
                             {"aliases", Json::array({title})},
                             {"related", Json::array({"[[Home]]"})}},
                            fmt::format("# {}", title));
}

Json NoteRevision::fields() const {
  return {{"path", path}, {"oldHash", sha256_hex(before)}, {"newHash", sha256_hex(after)}};
}

Result<NoteRevision> revise_note(const tools::Call& call, const policy::WritePath& path,
                                 std::string_view expected_hash, std::string_view starter,
                                 const std::function<Splice(const notes::Note&)>& edit) {
  VC_TRY(const bool exists, notes::file_exists_at(call.files(), path));
  if (!exists && starter.empty()) return knowledge_missing("Note", path.relative());
  NoteRevision revision{.path = path.relative(), .before = std::string(starter)};
  std::optional<notes::NoteFile> file;
  if (exists) {
    VC_TRY(file, notes::NoteFile::read(call.files(), path));
    VC_TRY(revision.before, file->editable_text());
  }
  if (!expected_hash.empty() &&
      !(exists && equals_ignoring_ascii_case(expected_hash, sha256_hex(revision.before)))) {
    return Error(
        Errc::hash_mismatch,
        fmt::format("Hash mismatch: {} has changed since it was read.", quote(revision.path)),
        "Read it again, and make a new proposal.");
  }

  VC_TRY(auto dating,
         notes::set_property(notes::Note::scan(revision.before), "updated", utc_today()));
  const std::string dated = spliced(revision.before, std::move(dating));
  const notes::Note note = notes::Note::scan(dated);
  const Splice splice = edit(note);
  if (file) VC_CHECK(file->check_can_hold(splice.text));
  revision.after = spliced(dated, {splice});
  // A drawing's last line belongs to its data.
  if (!note.drawing())
    revision.after = with_final_line_break(std::move(revision.after), note.line_break());
  return revision;
}

}  // namespace vc::profiles
