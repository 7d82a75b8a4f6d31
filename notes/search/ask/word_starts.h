// A segment's words by their first letters, so that a question need not scan the whole vocabulary.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "notes/index/store/dictionary.h"

namespace vc::notes {

// Five bytes a word, and made without sorting, since the first question waits for it.
class WordStarts {
 public:
  // The dictionary must outlive every call.
  explicit WordStarts(const Dictionary& words);

  // `start` has at least two letters.
  std::vector<std::string_view> starting_with(std::string_view start) const;

 private:
  const Dictionary* words_;
  // The words are in groups, by a hash of their first two letters.
  std::vector<std::uint32_t> group_begins_;  // and the end of the last
  std::vector<TermId> ids_;
  std::vector<std::uint8_t> third_letters_;  // the last byte of each
};

}  // namespace vc::notes
