#include "src/profiles/secondbrain/knowledge/relations.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_set>

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "base/time.h"
#include "notes/index/scan/searchable_text.h"
#include "notes/parse/note.h"

namespace vc::profiles {
namespace {

struct WeighedRelation {
  const Card* card;
  std::size_t weight;
  std::size_t order;          // among links; shared tags follow them, by path
  std::string_view relation;  // empty for shared tags
};

std::vector<std::string_view> shared_tags(const Card& card, const Card& other) {
  std::vector<std::string_view> shared;
  for (const std::string_view tag : card.tags) {
    if (std::ranges::count(other.tags, tag) > 0 && std::ranges::count(shared, tag) == 0)
      shared.push_back(tag);
  }
  return shared;
}

// The folder that is the project's alone, or its own path if there is none.
std::string_view project_reach(const Card& project, const ProjectFolders& folders) {
  const std::string_view folder = parent_folder(project.path());
  return folder.empty() || folder == folders.projects ? project.path() : folder;
}

// The subfolder of `areas` that holds the note; empty if none does.
std::string_view area_of(const Card& card, std::string_view areas) {
  if (!is_within(parent_folder(card.path()), areas)) return {};
  const std::string_view below = card.path().substr(areas.size() + 1);
  return contains(below, "/") ? below.substr(0, below.find('/')) : std::string_view();
}

void add_dash_tasks(const Card& card, const notes::Note& note, bool include_completed,
                    std::vector<CardTask>& tasks) {
  for (const notes::Task& task : note.tasks()) {
    const std::string_view mark = note.text(task.mark);
    const bool completed = mark == "x" || mark == "X";
    const std::size_t line = note.line_of(task.mark.begin);
    if ((completed ? include_completed : mark == " ") && !task.text.empty() &&
        trim_start(without_bom(note.text(note.line(line)))).starts_with('-')) {
      tasks.push_back({&card, line, std::string(note.text(task.text)), completed});
    }
  }
}

}  // namespace

std::vector<RelatedCard> related_cards(const CardIndex& card_index, const Card& card,
                                       std::size_t limit) {
  std::vector<WeighedRelation> found;
  std::unordered_set<const Card*> seen = {&card, nullptr};
  const auto add = [&](const Card* other, std::size_t weight, std::string_view relation) {
    if (seen.insert(other).second) found.push_back({other, weight, found.size(), relation});
  };
  for (const CardLink& link : card_index.links(card)) {
    add(link.card, link.in_related ? 10 : 7, link.in_related ? "frontmatter-related" : "wikilink");
  }
  for (const Backlink& backlink : card_index.backlinks(card)) add(backlink.source, 5, "backlink");
  const std::size_t after_links = found.size();
  for (const Card* other : card_index.sharing_most_tags(card, limit + seen.size())) {
    if (seen.contains(other)) continue;
    found.push_back({other, 2 * shared_tags(card, *other).size(), after_links, {}});
  }

  const auto shown = found.begin() + static_cast<std::ptrdiff_t>(std::min(limit, found.size()));
  std::partial_sort(found.begin(), shown, found.end(),
                    [](const WeighedRelation& a, const WeighedRelation& b) {
                      return std::tuple(b.weight, a.order, a.card->path()) <
                             std::tuple(a.weight, b.order, b.card->path());
                    });
  std::vector<RelatedCard> related;
  for (const WeighedRelation& each : std::span(found.begin(), shown)) {
    related.push_back({each.card, each.relation.empty()
                                      ? "shared-tags: " + join(shared_tags(card, *each.card), ", ")
                                      : std::string(each.relation)});
  }
  return related;
}

Cards linked_cards(const CardIndex& card_index, const Card& card) {
  Cards linked;
  std::unordered_set<const Card*> seen = {&card, nullptr};
  for (const CardLink& link : card_index.links(card)) {
    if (seen.insert(link.card).second) linked.push_back(link.card);
  }
  return linked;
}

bool is_decision(const Card& card) {
  return card.type == "decision" || card.path().starts_with("Decisions/") ||
         contains(card.path(), "/Decisions/");
}

std::string_view decision_date(const Card& card) {
  constexpr std::size_t kDateSize = 10;
  return starts_with_date(card.name) ? card.name.substr(0, kDateSize) : card.created;
}

Cards newest_decisions_first(Cards decisions) {
  std::ranges::stable_sort(decisions, std::greater<>(),
                           [](const Card* card) { return date_order(decision_date(*card)); });
  return decisions;
}

Cards project_cards(const CardIndex& card_index, const Card& project,
                    const ProjectFolders& folders) {
  const std::string_view reach = project_reach(project, folders);
  return card_index.select([&](const Card& card) { return is_within(card.path(), reach); });
}

Cards project_decisions(const CardIndex& card_index, const Card& project,
                        const ProjectFolders& folders) {
  std::unordered_set<const Card*> linked;
  std::set<std::string_view> linked_areas;
  for (const Card* card : linked_cards(card_index, project)) {
    linked.insert(card);
    linked_areas.insert(area_of(*card, folders.areas));
  }
  for (const Backlink& backlink : card_index.backlinks(project)) linked.insert(backlink.source);

  const auto concerns_project = [&](std::string_view area) {
    return !area.empty() && (linked_areas.contains(area) ||
                             std::ranges::any_of(project.tags, [&](std::string_view tag) {
                               return !tag.empty() && contains(fold_case(area), fold_case(tag));
                             }));
  };
  const std::string_view reach = project_reach(project, folders);
  return newest_decisions_first(card_index.select([&](const Card& card) {
    return &card != &project && is_decision(card) &&
           (linked.contains(&card) || is_within(card.path(), reach) ||
            concerns_project(area_of(card, folders.areas)));
  }));
}

Result<std::vector<CardTask>> tasks_of_cards(const notes::Search& search, Cards cards,
                                             bool include_completed) {
  std::erase_if(cards, [&](const Card* card) {
    return card->file->open_tasks == 0 && (!include_completed || card->file->done_tasks == 0);
  });
  std::vector<std::vector<CardTask>> of_each(cards.size());
  VC_CHECK(notes::search_in_parallel(search, cards.size(), [&](std::size_t item, std::size_t) {
    std::string text;
    // A note that has gone since it was indexed has no tasks.
    if (notes::read_file_text(search.files, cards[item]->path(), text)) {
      add_dash_tasks(*cards[item], notes::Note::scan(text), include_completed, of_each[item]);
    }
    return Result<void>();
  }));
  std::vector<CardTask> tasks;
  for (std::vector<CardTask>& some : of_each) std::ranges::move(some, std::back_inserter(tasks));
  return tasks;
}

}  // namespace vc::profiles
