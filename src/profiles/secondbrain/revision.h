// What every second-brain edit does: check the hash, date the note, and end it with a line break.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/splice.h"
#include "notes/parse/note.h"
#include "src/tools/core/call.h"

namespace vc::profiles {

// YYYY-MM-DD
std::string utc_today();

// Fills in the dates, and empty `tags` and `aliases`.
std::string new_knowledge_note(Json frontmatter, std::string_view body);

// What a note that is made on the way starts as.
std::string starter_note(std::string_view title, const std::vector<std::string>& tags);

struct NoteRevision {
  std::string path;
  std::string before;
  std::string after;

  // {path, oldHash, newHash}
  Json fields() const;
};

// Works out the edit, and stages nothing. A missing note counts as `starter`, unless that is empty.
// An empty `expected_hash` is not checked.
Result<NoteRevision> revise_note(const tools::Call& call, const policy::WritePath& path,
                                 std::string_view expected_hash, std::string_view starter,
                                 const std::function<Splice(const notes::Note&)>& edit);

}  // namespace vc::profiles
