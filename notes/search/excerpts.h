// Offsets and context in the UTF-16 units that clients count in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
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

// How far an excerpt goes to each side of its match.
struct Reach {
  std::size_t before = 0;
  std::size_t after = before;
  enum class Unit : std::uint8_t { utf16, character, byte } unit = Unit::utf16;
};

// `range` with that much more, in whole characters; one that the last byte starts is completed.
Range with_context(std::string_view text, Range range, Reach reach);

// That part of the text, trimmed, with `ellipsis` where more was.
std::string excerpt_of(std::string_view text, Range match, Reach reach, const char* ellipsis);

// That part of the text, with <mark> round the matches that lie wholly in it. They are in order.
std::string with_marks(std::string_view text, Range shown, std::span<const Range> matches);

}  // namespace vc::notes
