// What a vault, or one folder of it, holds. It keeps to the read scope, and reads no note.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "notes/index/view.h"
#include "query/value.h"

namespace vc::query {

struct NamedCount {
  std::string name;
  std::size_t count = 0;
};

struct PropertyUse {
  std::string name;       // as most notes spell it
  std::string_view type;  // that most of its values have, by Obsidian's names
  std::size_t count = 0;
  List values{};  // the commonest, if it has few
};

// Each list has the largest or newest first. Obsidian's excluded files are only counted.
struct Overview {
  std::map<std::string_view, std::size_t> counts;
  std::vector<NamedCount> folders;  // with the notes in or below each
  std::vector<PropertyUse> properties;
  std::vector<NamedCount> tags;  // with occurrences; a/b also counts for a
  std::vector<NamedCount> hubs;  // notes, with the files that link to each
  notes::IndexedFiles recent;
  notes::IndexedFiles bases;
};

// `most` bounds `hubs` and `recent`.
Overview overview_of(const notes::IndexView& index, std::string_view folder, std::size_t most);

}  // namespace vc::query
