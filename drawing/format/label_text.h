// A label's text stands unescaped in the Markdown lists of a drawing. Pure functions.
#pragma once

#include <string>
#include <string_view>

namespace vc::drawing {

// Breaks up, with an invisible word joiner, whatever would end an entry or a section, or open a
// fence, a comment or a transclusion.
std::string escaped_label(std::string_view label);

// Reverses `escaped_label`. Any other text comes back as it is.
std::string unescaped_label(std::string_view stored);

// Whether the plugin would misread the file if `text` stood in it as an entry.
bool breaks_entries(std::string_view text);

// Whether the plugin derives what it shows from `raw`, rather than showing it.
bool has_link_markup(std::string_view raw);

// What the plugin shows in its `parsed` mode: `[[a|b]]` and `[b](url)` as `b`, `[[a]]` as `a`.
std::string shown_text(std::string_view raw);

}  // namespace vc::drawing
