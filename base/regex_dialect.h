#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace vc {

struct PcrePattern {
  std::string text;
  std::vector<std::size_t> origins;  // for each byte of `text`, its offset in the source
  std::size_t source_size = 0;

  std::size_t source_offset(std::size_t offset) const {
    return offset < origins.size() ? origins[offset] : source_size;
  }
};

// Respells what PCRE2 would read differently from ECMAScript, such as \s, \A and [[:a:]].
PcrePattern to_pcre_pattern(std::string_view ecmascript, bool whole_word);

}  // namespace vc
