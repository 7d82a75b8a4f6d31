#include "base/text/splice.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace vc {

std::string spliced(std::string_view text, std::vector<Splice> splices) {
  std::ranges::stable_sort(splices, {}, [](const Splice& splice) {
    return std::pair(splice.range.begin, splice.range.end);
  });
  std::size_t added = 0;
  for (const Splice& splice : splices) added += splice.text.size();

  std::string result;
  result.reserve(text.size() + added);
  std::size_t copied = 0;
  for (const auto& [range, replacement] : splices) {
    if (range.begin < copied || range.end < range.begin || range.end > text.size()) {
      throw std::logic_error("splices overlap or lie outside the text");
    }
    result += text.substr(copied, range.begin - copied);
    result += replacement;
    copied = range.end;
  }
  result += text.substr(copied);
  return result;
}

}  // namespace vc
