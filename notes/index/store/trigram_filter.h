// Tells in which blocks of a long text a substring may start, so that a search skips the others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/text/splice.h"
#include "notes/index/store/image.h"

namespace vc::notes {

// A bit for each block and each hash of three bytes: half the text's size in all.
class TrigramFilter {
 public:
  TrigramFilter() = default;  // rules nothing out
  explicit TrigramFilter(std::string_view text);
  explicit TrigramFilter(ImageReader& image) : bits_(image) {}
  void write_to(ImageWriter& image) const { image.add(bits_.items()); }

  // In order. The last may reach past the text's end.
  std::vector<Range> possible_starts(std::string_view part) const;

 private:
  StoredArray<std::uint64_t> bits_;  // for each group of 64 blocks, a word for each hash
};

}  // namespace vc::notes
