// Markdown's marks for bold and italic text.
#pragma once

#include <string_view>
#include <vector>

#include "base/text/splice.h"

namespace vc::drawing {

struct EmphasisMark {
  Range range;  // one or two stars or underscores
  bool opens = false;

  bool is_strong() const { return range.size() == 2; }
};

// In order, and only those that pair up: "2 * 3", "*.txt" and "snake_case" have none. Linear.
std::vector<EmphasisMark> emphasis_marks(std::string_view text);

}  // namespace vc::drawing
