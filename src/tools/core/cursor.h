// The opaque `cursor` of a paged result: where in the list the next page starts.
#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <optional>
#include <string>

#include "base/result.h"
#include "base/text/codec.h"
#include "base/text/strings.h"

namespace vc::tools {

inline constexpr std::string_view kCursorPrefix = "offset:";

inline std::string make_cursor(std::size_t offset) {
  return base64url_encode(fmt::format("{}{}", kCursorPrefix, offset));
}

// 0 without a cursor. Gives `invalid_arguments` for one that make_cursor did not make.
inline Result<std::size_t> cursor_offset(const std::optional<std::string>& cursor) {
  if (!cursor || cursor->empty()) return std::size_t{0};
  const std::string text = base64_decode(*cursor).value_or("");
  if (text.starts_with(kCursorPrefix)) {
    const auto offset = parse_integer(std::string_view(text).substr(kCursorPrefix.size()));
    if (offset && *offset >= 0) return static_cast<std::size_t>(*offset);
  }
  return Error(Errc::invalid_arguments, "The cursor is not one that this tool gave out.",
               "Pass the previous page's `nextCursor` unchanged, or leave it out to start again.");
}

}  // namespace vc::tools
