// Footnotes, link definitions and block ids, when the text that holds or uses them moves.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "notes/parse/note.h"
#include "structure/restructure/carry.h"

namespace vc::structure {

struct Definition {
  Range range;
  bool is_footnote = false;
};

struct DefinitionPlan {
  std::vector<Range> dropped;  // sorted: those whose users are all in other notes afterwards
  // By the path of a note that needs them and would lack them, the source itself included.
  std::map<std::string_view, std::vector<Definition>> copies;
};

// `passages` all leave `source`, whose map is `note`, and are sorted.
DefinitionPlan plan_definitions(const notes::Note& note, std::string_view source,
                                std::span<const Passage* const> passages);

// The footnote labels, link labels and block ids of one destination.
class TakenLabels {
 public:
  explicit TakenLabels(const notes::Note& destination);

  // This part of `source`, with new names for those that are taken. A name is the same in all
  // parts.
  std::string renamed(const notes::Note& source, Range part);

 private:
  // `kind` keeps the three kinds apart.
  const std::string& name_for(const notes::Note& source, char kind, std::string_view label);

  std::set<std::string> taken_;
  std::map<std::pair<const notes::Note*, std::string>, std::string> names_;  // "" if it stays
  std::size_t last_number_ = 0;
};

}  // namespace vc::structure
