#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace vc {

// Bytes, half-open.
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
  bool contains(std::size_t offset) const { return begin <= offset && offset < end; }
  bool contains(Range inner) const { return begin <= inner.begin && inner.end <= end; }
  std::string_view of(std::string_view text) const { return text.substr(begin, size()); }
  bool operator==(const Range&) const = default;
};

// An edit: `range` becomes `text`. Bytes outside a splice cannot change.
struct Splice {
  Range range;
  std::string text;

  bool operator==(const Splice&) const = default;
};

// Splices come in any order, and insertions at one place keep theirs. Overlapping or outlying ones
// are a bug in the caller, and throw std::logic_error rather than damage a note.
std::string spliced(std::string_view text, std::vector<Splice> splices);

}  // namespace vc
