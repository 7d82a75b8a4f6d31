// A vault seen by the second-brain conventions: notes with a type, a status, a title and relations.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.h"
#include "notes/index/store/postings.h"
#include "notes/index/view.h"

namespace vc::profiles {

// Title, name, aliases, tags and `related`: all that is ranked but the content.
inline constexpr std::size_t kCardFields = 5;

// What is known of a note without reading it. A property that is absent is empty.
struct Card {
  const notes::IndexedFile* file = nullptr;  // null for a file that is no note
  std::string_view name;
  std::string_view title;
  std::string_view type;
  std::string_view status;
  std::string_view created;
  std::string_view updated;
  std::vector<std::string_view> tags;           // of the frontmatter, as written
  std::array<std::string, kCardFields> ranked;  // as ranking_form gives them

  std::string_view path() const { return file->path; }
};

using Cards = std::vector<const Card*>;

// Lower case, with punctuation that joins words as spaces, and each run of spaces as one.
std::string ranking_form(std::string_view text);

// Sorts what is no date, such as a template's placeholder, as older than any date.
inline std::pair<bool, std::string_view> date_order(std::string_view date) {
  return {starts_with_date(date), date};
}

// Empty members admit everything.
struct CardFilter {
  std::string type;
  std::string status;
  std::vector<std::string> tags;  // any one suffices

  bool admits(const Card& card) const;
};

// A wikilink in `related` or in the body.
struct CardLink {
  std::string_view target;  // without its anchor
  bool in_related = false;
  const Card* card = nullptr;  // null if it leads to no note
};

struct Backlink {
  const Card* source;
  std::string_view target;
};

// One unchanging state. Cards live as long as it does, and threads may share it.
class CardIndex {
 public:
  // Leaves out the notes in `backup_folder`.
  CardIndex(notes::IndexView index, std::string backup_folder);

  const notes::IndexView& index() const { return index_; }

  // Calls `visit(id, card)` for each note, by rising id.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::size_t part = 0; part < parts_.size(); ++part) {
      const std::vector<Card>& cards = cards_of_part(part);
      for (notes::FileId file = 0; file < cards.size(); ++file) {
        if (const auto id = id_if_listed(part, file)) visit(*id, cards[file]);
      }
    }
  }

  // In path order.
  template <typename Admit>
  Cards select(Admit admit) const {
    Cards cards;
    for_each([&](notes::FileId, const Card& card) {
      if (admit(card)) cards.push_back(&card);
    });
    return in_path_order(std::move(cards));
  }

  const Card* find(std::string_view path) const { return card_of(index_.find(path)); }
  // These ignore case, and take the first in path order.
  const Card* find_by_name(std::string_view name) const;
  const Card* find_by_alias(std::string_view alias) const;

  // As Obsidian resolves it; failing that, by title, then by alias.
  const Card* resolve(std::string_view source, std::string_view target) const;

  // Those in `related` first. Repeats are kept.
  std::vector<CardLink> links(const Card& card) const;
  // One for each link in another note, in path order.
  std::vector<Backlink> backlinks(const Card& card) const;

  // Includes the `count` notes that share the most tags with `card`, the first in path order among
  // equals, and maybe more. `card` itself may be one.
  Cards sharing_most_tags(const Card& card, std::size_t count) const;

 private:
  struct Part;

  static Cards in_path_order(Cards cards);
  const std::vector<Card>& cards_of_part(std::size_t part) const;
  std::optional<notes::FileId> id_if_listed(std::size_t part, notes::FileId file) const;
  const Card* card_of(const notes::IndexedFile* file) const;
  const Card* find_by_title(std::string_view title) const;

  notes::IndexView index_;
  std::string backup_folder_;
  std::vector<std::shared_ptr<const Part>> parts_;
  std::vector<bool> holds_backups_;  // by part; spares a look at each path of the others
};

// Whether a link counts as one between notes here.
bool is_card_link(bool is_wikilink, std::string_view property, std::string_view path);

}  // namespace vc::profiles
