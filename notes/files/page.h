// Reading a long text in parts, and keeping a part from being written back as the whole.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "base/text/splice.h"

namespace vc::notes {

// Both count from 1; a column is a character.
struct TextPlace {
  std::size_t line = 1;
  std::size_t column = 1;
};

struct PageRequest {
  TextPlace start;
  std::size_t characters = 0;
  // The caller chose the size: it gets at least one whole line, and no marker.
  bool is_chosen = false;
};

struct Page {
  std::string text;
  std::optional<TextPlace> next;
};

// Whole lines of `part`, numbered as in `text`. Unless the size was chosen, a line that is longer
// than a page is cut, and a page that has a next one ends in a marker line which names it.
Page page_of(std::string_view text, Range part, const PageRequest& request);

// Fails with conflict if `after` has gained a marker line.
Result<void> check_is_not_cut(std::string_view before, std::string_view after);

}  // namespace vc::notes
