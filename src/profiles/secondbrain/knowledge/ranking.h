// Search that weighs where a query occurs, and says why each note scored.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "notes/search/search.h"
#include "src/profiles/secondbrain/knowledge/card_index.h"

namespace vc::profiles {

struct FieldPoints {
  std::string_view field;
  std::string term;
  int weight = 0;
};

struct KnowledgeHit {
  const Card* card = nullptr;
  int score = 0;
  std::vector<FieldPoints> awards;
  std::string snippet;
};

// Its score may be 0.
KnowledgeHit score_card(const notes::Search& search, const Card& card, std::string_view query);

// A field earns its phrase weight for holding the whole query and, if that has several words, its
// word weight for each of them. Highest first, then by path.
Result<std::vector<KnowledgeHit>> rank_knowledge(const notes::Search& search,
                                                 const CardIndex& card_index,
                                                 std::string_view query, const CardFilter& filter,
                                                 std::size_t limit);

}  // namespace vc::profiles
