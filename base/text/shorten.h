// Cuts that fall between characters. Text round a match is cut by notes/search/excerpts.h.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/text/unicode.h"

namespace vc {

// As many whole characters as fit in `size` bytes.
constexpr std::string_view first_bytes(std::string_view text, std::size_t size) {
  while (size > 0 && size < text.size() && is_utf8_continuation(text[size])) --size;
  return text.substr(0, size);
}

// The first characters, and then `ellipsis` if there were more.
inline std::string shortened(std::string_view text, std::size_t characters,
                             std::string_view ellipsis = "…") {
  std::string start(first_characters(text, characters));
  if (start.size() < text.size()) start += ellipsis;
  return start;
}

}  // namespace vc
