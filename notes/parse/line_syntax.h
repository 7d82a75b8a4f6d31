// What a single line of Markdown can be. Each function takes the line from its first byte that is
// not indentation, without its line break, and answers with positions within that view.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "base/text/splice.h"

namespace vc::notes::line_syntax {

// What may stand before the text of a line that continues a quote or a list item.
constexpr bool is_margin(char c) {
  return c == ' ' || c == '\t' || c == '>';
}

struct HashHeading {
  int level = 1;
  Range text;
};
std::optional<HashHeading> hash_heading(std::string_view line);

// 1 for a row of '=', 2 for a row of '-', otherwise 0.
int underline_level(std::string_view line);

bool is_thematic_break(std::string_view line);

// The length of the run of backticks or tildes that opens a fence, or 0.
std::size_t opening_fence(std::string_view line);
bool closes_fence(std::string_view line, std::string_view opening);

// The length of a bullet, or of a number with its '.' or ')', that starts a list item; or 0.
std::size_t list_marker(std::string_view line);

// The length of a leading "[c]" that makes a list item a task, or 0.
std::size_t task_box(std::string_view line);

// The length of a leading "[^label]:", or 0.
std::size_t footnote_label(std::string_view line);

// The number of columns if this is the row under a table's header, or 0.
std::size_t table_delimiter_columns(std::string_view line);
std::size_t table_row_columns(std::string_view line);

// The id, without '^', that ends the text or is all of it.
std::optional<Range> trailing_block_id(std::string_view text);

struct HtmlBlock {
  std::string_view closer;  // empty if a blank line ends it
  bool interrupts_paragraph = true;
};
std::optional<HtmlBlock> html_block(std::string_view line);
bool closes_html_block(std::string_view line, std::string_view closer);

struct HtmlAttribute {
  Range name;
  Range value;  // without quotes
};
// The length of the opening or closing HTML tag that starts the text, or 0.
std::size_t html_tag(std::string_view text, std::vector<HtmlAttribute>* attributes = nullptr);

// Whether a `$$` is open after the line, given whether one was before it. Code spans hold none.
bool leaves_math_open(std::string_view line, bool open);

}  // namespace vc::notes::line_syntax
