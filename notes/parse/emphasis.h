// Markdown's marks for bold, italic, struck and highlighted text.
#pragma once

#include <string_view>
#include <vector>

#include "base/text/splice.h"

namespace vc::notes {

struct EmphasisMark {
  Range range;  // one or two of a sign
  bool opens = false;
  bool is_strong = false;
};

// In order, and only those that pair up: "2 * 3", "*.txt" and "snake_case" have none. Linear.
// `signs` are some of "*_~=". The last two count only when doubled.
std::vector<EmphasisMark> emphasis_marks(std::string_view text, std::string_view signs = "*_");

}  // namespace vc::notes
