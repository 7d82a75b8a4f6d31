// Offsets and context in the UTF-16 units that clients count in.
#pragma once

#include <cstddef>
#include <string_view>

#include "base/text/splice.h"

namespace vc::notes {

// Converts rising byte offsets, reading the text once in all.
class Utf16Offsets {
 public:
  explicit Utf16Offsets(std::string_view text) : text_(text) {}

  std::size_t of(std::size_t byte_offset);

 private:
  std::string_view text_;
  std::size_t bytes_ = 0;
  std::size_t units_ = 0;
};

// `range` with up to `units` more on each side, in whole characters.
Range with_context(std::string_view text, Range range, std::size_t units);

}  // namespace vc::notes
