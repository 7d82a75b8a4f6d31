// Taking items out of a list, and putting them at the end of another.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "notes/edit/section.h"

namespace vc::notes {

// Items are named by their index in Note::list_items().
std::size_t item_line_begin(const Note& note, std::size_t item);

// The bytes that go with these items and their children, which are in order and not nested.
std::vector<Range> item_cuts(const Note& note, std::span<const std::size_t> items);

// Nothing if the item has more than one line of its own, which would be lost.
std::optional<std::vector<Splice>> remove_item_keeping_children(const Note& note, std::size_t item);

// Where a list takes new items.
class ListEnd {
 public:
  // In a heading's own text, or in the whole note: the list of the last task, else the list that
  // ends the text, else a new one. For a block, its list. On a Kanban board a heading is a lane,
  // and the first is the default. Fails as an edit of that section does.
  static Result<ListEnd> find(const Note& note, const std::optional<Section>& section);

  // What it was looked for in.
  Range scope() const { return scope_; }
  std::size_t offset() const { return offset_; }

  // Each item starts at its marker, and `margin` is what stood before that on its line.
  struct Item {
    std::string text;
    std::string margin{};
  };
  // With this list's markers, indentation and line breaks.
  Splice append(std::span<const Item> items) const;

 private:
  void follow_item(const Note& note, std::size_t item);
  void start_list(const Note& note);

  Range scope_;
  std::size_t offset_ = 0;
  std::string line_break_;
  std::string before_;  // line breaks round the items
  std::string after_;
  std::string margin_;
  std::string marker_;  // of the item that they follow
};

// Whether this byte is in a Kanban lane that ticks its cards.
bool in_complete_lane(const Note& note, std::size_t offset);

}  // namespace vc::notes
