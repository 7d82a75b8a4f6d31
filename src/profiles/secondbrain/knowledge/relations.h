// What surrounds a note: related notes, decisions and tasks.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "notes/search/search.h"
#include "src/profiles/secondbrain/knowledge/card_index.h"

namespace vc::profiles {

struct RelatedCard {
  const Card* card;
  std::string relation;
};

// Each note once, under the first relation that fits: named in `related`, linked, linking here, or
// sharing tags. The weightiest come first.
std::vector<RelatedCard> related_cards(const CardIndex& card_index, const Card& card,
                                       std::size_t limit);

// The other notes that `card` links to, each once.
Cards linked_cards(const CardIndex& card_index, const Card& card);

bool is_decision(const Card& card);
// The date that starts its name, else its `created`, else empty.
std::string_view decision_date(const Card& card);
// Newest first, and those without a date last.
Cards newest_decisions_first(Cards decisions);

struct ProjectFolders {
  std::string_view projects;
  std::string_view areas;
};

// The notes that make up a project: its folder, unless it shares that with other projects.
Cards project_cards(const CardIndex& card_index, const Card& project,
                    const ProjectFolders& folders);
// Those linked to or from it, in its folder, or in an area that its tags name or its links reach.
Cards project_decisions(const CardIndex& card_index, const Card& project,
                        const ProjectFolders& folders);

struct CardTask {
  const Card* source;
  std::size_t line;
  std::string text;
  bool completed;
};

// Only `- [ ]`, `- [x]` and `- [X]` count. Reads just the notes that have any.
Result<std::vector<CardTask>> tasks_of_cards(const notes::Search& search, Cards cards,
                                             bool include_completed);

}  // namespace vc::profiles
