// Mermaid's way of writing text: entities, a little HTML and a little Markdown.
#pragma once

#include <string>
#include <string_view>

namespace vc::drawing::mermaid {

struct PlainLabel {
  std::string text;
  bool lost_formatting = false;  // bold, italics, an icon or the like
};

// `written` may be in quotes.
PlainLabel plain_label(std::string_view written);

// In quotes, such that plain_label gives `text` back.
std::string quoted_label(std::string_view text);

}  // namespace vc::drawing::mermaid
