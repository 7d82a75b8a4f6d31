// The words of one line of Markdown as a reader sees them, without markup or comments.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace vc::notes {

struct TextLook {
  bool is_bold = false;
  bool is_link = false;
  bool is_code = false;  // or a formula

  bool operator==(const TextLook&) const = default;
};

struct ShownSpan {
  std::string text;
  TextLook look;
};

enum class ShownAs : std::uint8_t {
  rendered,
  // No look tells a formula or a picture here, so one keeps its dollars and the other gives its
  // description. A tag that nothing closes is more likely text, as in "List<T>".
  plain_text
};

// Neighbours differ in their look. Callers limit the line's length: the cost may be quadratic.
std::vector<ShownSpan> shown_spans(std::string_view line, ShownAs shown_as, TextLook look = {});

}  // namespace vc::notes
