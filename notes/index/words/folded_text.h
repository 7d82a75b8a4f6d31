// Text as search compares it: without case and accents, and with every kind of space as a space.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/splice.h"

namespace vc::notes {

// Always valid UTF-8, and followed in memory by kPadding zero bytes, so that it can be read in
// whole vectors. Reuse one for many texts: it keeps its memory.
class FoldedText {
 public:
  static constexpr std::size_t kPadding = 80;

  FoldedText() = default;
  explicit FoldedText(std::string_view source) { assign(source); }

  // `source` must be shorter than 1 GiB.
  void assign(std::string_view source);

  std::string_view text() const { return {buffer_.data(), size_}; }

  // The whole characters of the source, with their accents, that a part of text() came from.
  Range source(Range folded) const;

 private:
  // A character whose folded form has another length, or is several characters.
  struct Shift {
    std::uint32_t folded_begin;
    std::uint32_t source_begin;
    std::uint8_t folded_size;
    std::uint8_t source_size;
  };

  std::size_t append_beyond_ascii(std::string_view source, std::size_t offset);
  bool compose_with_last(char32_t code_point);
  std::size_t source_offset(std::size_t offset, bool round_up) const;

  std::string buffer_;
  std::size_t size_ = 0;
  std::vector<Shift> shifts_;
};

std::string fold_for_search(std::string_view text);

}  // namespace vc::notes
