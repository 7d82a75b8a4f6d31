// What the `ask` search adds to this profile's own rankings: word forms, questions and meaning.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "src/profiles/secondbrain/knowledge/ranking.h"
#include "src/profiles/secondbrain/knowledge/relations.h"

namespace vc::notes {
class Meaning;
}  // namespace vc::notes

namespace vc::profiles {

struct CardSearch {
  const notes::Search& search;
  const CardIndex& card_index;
  notes::Meaning* meaning;
};

// `hits` are rank_knowledge's. For a question, relevance is an award that outweighs theirs. A
// shorter query keeps their order, and gains notes only at the end.
Result<void> add_relevance(const CardSearch& cards, std::string_view query,
                           const CardFilter& filter, std::size_t limit,
                           std::vector<KnowledgeHit>& hits);

// Fills what room is left with a few notes that are much like `card`.
Result<void> add_similar(const CardSearch& cards, const Card& card, std::size_t limit,
                         std::vector<RelatedCard>& related);

}  // namespace vc::profiles
