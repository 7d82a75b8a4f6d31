// Mermaid's way of writing text: entities, a little HTML and a little Markdown.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace vc::drawing::mermaid {

struct PlainLabel {
  std::string text;
  bool lost_formatting = false;  // bold, italics, an icon or the like
};

// Flowcharts read Markdown only between backticks; most other kinds always do.
enum class Markdown : std::uint8_t { in_backticks, always };

// `written` may be in quotes.
PlainLabel plain_label(std::string_view written, Markdown markdown = Markdown::in_backticks);

// Of the "#59;" that `text` begins with, or 0.
std::size_t entity_size(std::string_view text);

// "List~List~int~~" as "List<List<int>>". A tilde at the start is a visibility.
std::string with_angle_brackets(std::string text);

// "#quot;", "#35;", "&amp;" and "&#35;".
std::string with_entities_decoded(std::string_view text);

// With entities for the characters in `reserved`, and for all that plain_label would change.
std::string escaped_text(std::string_view text, std::string_view reserved, Markdown markdown);

// In quotes, such that plain_label gives `text` back.
std::string quoted_label(std::string_view text, Markdown markdown = Markdown::in_backticks);

}  // namespace vc::drawing::mermaid
