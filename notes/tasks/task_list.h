// Taking items out of a list, and putting them at the end of another.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "notes/edit/section.h"

namespace vc::notes {

// Items are named by their index in Note::list_items().
std::size_t item_line_begin(const Note& note, std::size_t item);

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

  // The lines of an item, whose marker is `margin` bytes in, as the next item of this list: with
  // its marker and indentation, and line feeds.
  std::string fit(std::string_view lines, std::size_t margin);
  // Adds lines that were made to fit.
  Splice insert(std::string_view lines) const;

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
