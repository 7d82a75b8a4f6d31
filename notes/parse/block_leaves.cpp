// The half of BlockScanner that deals with leaves: paragraphs, headings, tables, code, HTML, math.
#include "notes/parse/block_scanner.h"
#include "notes/parse/line_syntax.h"
#include "notes/parse/link_syntax.h"

namespace vc::notes {

using namespace chars;

// Takes the line if the open leaf is one whose lines are not Markdown.
bool BlockScanner::continue_raw_leaf() {
  if (leaf_ == Leaf::none || leaf_ == Leaf::paragraph || leaf_ == Leaf::table) return false;
  const bool ends_here =
      !all_containers_continue() || leaf_ == Leaf::rule ||
      (leaf_ == Leaf::indented_code && !is_blank_line() && indent() < kCodeIndent) ||
      (leaf_ == Leaf::html && leaf_closer_.empty() && is_blank_line()) ||
      (leaf_ == Leaf::fence && in_comment_ && trim(rest()) == "%%");
  if (ends_here) {
    close_leaf();
    return false;
  }
  if (leaf_ == Leaf::fence || !is_blank_line()) leaf_range_.end = line_.end;
  if (leaf_ == Leaf::fence) {
    continue_fence();
  } else if (leaf_ == Leaf::html) {
    if (!leaf_closer_.empty() && line_syntax::closes_html_block(rest(), leaf_closer_)) close_leaf();
  } else if (leaf_ == Leaf::math) {
    const std::size_t close = math_mark_.find(text_, line_.at);
    if (close >= line_.end) return true;
    close_leaf();
    inline_scanner_.scan({close + 2, line_.end});
  }
  return true;
}

void BlockScanner::continue_fence() {
  if (in_comment_) {
    const std::size_t close = comment_mark_.find(text_, line_.at);
    if (close < line_.end) close_comment(close + 2);
  }
  if (indent() < kCodeIndent && line_syntax::closes_fence(rest(), leaf_closer_)) {
    close_leaf();
    return;
  }
  parts_.code_blocks.back().content.end = line_.next;
  const Range margin{line_.begin, offset_at_column(line_.taken_columns + fence_indent_)};
  if (!margin.empty()) parts_.code_margins.push_back(margin);
}

// Only a `%%` that starts its line opens a comment of several lines, and only if one closes it.
void BlockScanner::open_comment() {
  if (!rest().starts_with("%%")) return;
  const std::size_t close = comment_mark_.find(text_, line_.at + 2);
  if (close < line_.end || close == std::string_view::npos) return;
  if (leaf_ == Leaf::table) close_leaf();
  in_comment_ = true;
  comment_depth_ = matched_;
  parts_.comment_blocks.push_back({line_.at, line_.end});
}

void BlockScanner::close_comment(std::size_t end) {
  in_comment_ = false;
  parts_.comment_blocks.back().end = end;
}

// Within `%%`, links, tags and fences count, but no other structure does.
bool BlockScanner::continue_comment() {
  if (!in_comment_) return false;
  // It ends with its quote or list item, which only plain text continues without indentation.
  if (matched_ < comment_depth_ &&
      (leaf_ != Leaf::paragraph || is_blank_line() || line_syntax::list_marker(rest()) > 0 ||
       line_syntax::hash_heading(rest()))) {
    close_comment(text_end_);
    return false;
  }
  if (is_blank_line()) {
    close_leaf();
    return true;
  }
  if (open_fence()) return true;
  if (leaf_ != Leaf::paragraph) begin_leaf(Leaf::paragraph);
  leaf_range_.end = line_.end;
  const std::size_t close = comment_mark_.find(text_, line_.at);
  if (close < line_.end) {
    close_leaf();
    close_comment(close + 2);
  }
  return true;
}

// A `$$` after text opens a formula, whose lines may look like list items or rules. They are taken
// for a formula's only if a `$$` starts a line below, with no gap, heading or fence between.
void BlockScanner::note_math_marks() {
  if (paragraph_math_mark_.find(text_, line_.at) >= line_.end) return;
  paragraph_in_math_ = line_syntax::leaves_math_open(rest(), paragraph_in_math_);
  if (!paragraph_in_math_) return;
  const std::size_t close = paragraph_math_mark_.find(text_, line_.end);
  if (close == std::string_view::npos) return;
  for (std::size_t line = line_.next; line <= close; line = next_line(text_, line)) {
    const std::size_t first = skip(text_, line, line_syntax::is_margin);
    if (first == close) formula_end_ = close;
    const std::string_view words = slice(text_, {first, line_end(text_, first)});
    if (words.empty() || line_syntax::hash_heading(words) ||
        line_syntax::opening_fence(words) > 0) {
      return;
    }
  }
}

bool BlockScanner::continue_formula() {
  if (line_.at >= formula_end_ || leaf_ != Leaf::paragraph || !paragraph_in_math_ ||
      !all_containers_continue()) {
    return false;
  }
  add_text_line();
  return true;
}

bool BlockScanner::open_leaf() {
  if (indent() >= kCodeIndent) {
    if (leaf_ == Leaf::paragraph) return false;
    begin_leaf(Leaf::indented_code);
    const Range line{line_.begin, line_.end};
    parts_.code_blocks.push_back({line, {line_.at, line_.at}, line, false});
    return true;
  }
  switch (text_[line_.at]) {
    case '#':
      return open_hash_heading();
    case '`':
    case '~':
      return open_fence();
    case '<':
      return open_html();
    case '$':
      return open_math();
    case '^':
      return name_previous_block();
    case '=':
      return underline_paragraph();
    case '|':
    case ':':
      return open_table();
    case '-':
    case '*':
    case '_':
      if (underline_paragraph() || open_table()) return true;
      if (!line_syntax::is_thematic_break(rest())) return false;
      begin_leaf(Leaf::rule);
      return true;
    default:
      return false;
  }
}

bool BlockScanner::open_hash_heading() {
  const auto heading = line_syntax::hash_heading(rest());
  if (!heading) return false;
  begin_leaf(Leaf::none);
  const Range text{line_.at + heading->text.begin, line_.at + heading->text.end};
  if (containers_.empty()) {
    parts_.headings.push_back({{line_.begin, line_.next}, text, 0, std::nullopt, heading->level});
  }
  inline_scanner_.scan(text);
  add_trailing_block_id(line_.at, text);
  return true;
}

bool BlockScanner::underline_paragraph() {
  if (leaf_ != Leaf::paragraph || !all_containers_continue()) return false;
  const int level = line_syntax::underline_level(rest());
  if (level == 0) return false;
  if (containers_.empty()) {
    const Range text = trim_range(text_, leaf_range_);
    const Range lines{skip_back(text_, 0, text.begin, is_space_or_tab), line_.next};
    parts_.headings.push_back({lines, text, 0, std::nullopt, level});
  }
  close_leaf();
  return true;
}

bool BlockScanner::open_fence() {
  const std::size_t length = line_syntax::opening_fence(rest());
  if (length == 0) return false;
  begin_leaf(Leaf::fence);
  leaf_closer_ = rest().substr(0, length);
  fence_indent_ = indent();
  const Range info = trim_range(text_, {line_.at + length, line_.end});
  parts_.code_blocks.push_back({leaf_range_, info, {line_.next, line_.next}, true});
  return true;
}

bool BlockScanner::open_html() {
  const auto html = line_syntax::html_block(rest());
  if (!html || (leaf_ == Leaf::paragraph && !html->interrupts_paragraph)) return false;
  begin_leaf(Leaf::html);
  leaf_closer_ = html->closer;
  if (!leaf_closer_.empty() && line_syntax::closes_html_block(rest(), leaf_closer_)) close_leaf();
  return true;
}

bool BlockScanner::open_math() {
  if (!rest().starts_with("$$") || (leaf_ == Leaf::paragraph && paragraph_in_math_)) return false;
  // With a further dollar in its line, this is math within a paragraph, or prices.
  if (rest().find('$', 2) != std::string_view::npos) return false;
  if (math_mark_.find(text_, line_.end) == std::string_view::npos) return false;
  begin_leaf(Leaf::math);
  return true;
}

bool BlockScanner::open_table() {
  if (leaf_ != Leaf::paragraph || !all_containers_continue()) return false;
  const std::size_t columns = line_syntax::table_delimiter_columns(rest());
  const Range header{paragraph_last_line_, leaf_range_.end};
  if (columns == 0 || columns != line_syntax::table_row_columns(slice(text_, header))) return false;

  // The paragraph gives up its last line.
  leaf_range_.end = header.begin == leaf_range_.begin
                        ? header.begin
                        : before_line_break(text_, 0, line_begin(text_, header.begin));
  begin_block(header.begin);
  leaf_ = Leaf::table;
  leaf_range_ = {header.begin, line_.end};
  parts_.tables.push_back({leaf_range_, line_.end, columns});
  inline_scanner_.scan(header, true);
  return true;
}

// An id alone on a line names the block before it: outside all containers, a whole list or quote.
bool BlockScanner::name_previous_block() {
  const auto id = line_syntax::trailing_block_id(rest());
  if (!id || id->begin != 1) return false;
  const Range id_range{line_.at + 1, line_.at + id->end};
  const Range named = matched_ == 0 ? top_block_ : leaf_range_;
  if (named.begin == named.end || bare_item_) return false;

  Block block{id_range, {named.begin, id_range.end}, trim_range(text_, named)};
  const std::optional<std::size_t> item = matched_ > 0 ? leaf_item_ : std::nullopt;
  close_leaf();
  close_containers();
  if (item) {
    block.range.begin = parts_.list_items[*item].marker;
    block.text = parts_.list_items[*item].text;
  }
  parts_.blocks.push_back(block);
  if (matched_ == 0) top_list_mark_ = '\0';
  return true;
}

void BlockScanner::add_text_line() {
  if (leaf_ == Leaf::table && all_containers_continue()) {
    leaf_range_.end = line_.end;
    inline_scanner_.scan({line_.at, line_.end}, true);
    return;
  }
  if (leaf_ != Leaf::paragraph) {
    const std::optional<std::size_t> item = all_containers_continue() ? bare_item_ : std::nullopt;
    begin_leaf(Leaf::paragraph);
    leaf_item_ = item;
    if (const std::size_t box = item ? line_syntax::task_box(rest()) : 0) {
      const Range text = trim_range(text_, {line_.at + box, line_.end});
      parts_.list_items[*item].task = parts_.tasks.size();
      parts_.tasks.push_back({{line_.at + 1, line_.at + box - 1}, text, *item});
      leaf_range_.begin = line_.at = text.begin;
    }
  }
  paragraph_last_line_ = line_.at;
  leaf_range_.end = line_.end;
  note_math_marks();
}

void BlockScanner::begin_leaf(Leaf leaf) {
  begin_block(line_.at);
  leaf_ = leaf;
  leaf_range_ = {line_.at, line_.end};
  paragraph_in_math_ = false;
}

void BlockScanner::close_leaf() {
  if (leaf_ == Leaf::paragraph) {
    close_paragraph();
  } else if (leaf_ == Leaf::table) {
    parts_.tables.back().range.end = leaf_range_.end;
    add_trailing_block_id(leaf_range_.begin, leaf_range_);
  } else if (leaf_ == Leaf::fence || leaf_ == Leaf::indented_code) {
    CodeBlock& code = parts_.code_blocks.back();
    code.range.end = leaf_range_.end;
    if (!code.fenced) code.content.end = next_line(text_, code.range.end);
  } else if (leaf_ == Leaf::html) {
    inline_scanner_.scan_html(leaf_range_);
  }
  leaf_ = Leaf::none;
}

// Returns where the paragraph's text begins, after the definitions that open it.
std::size_t BlockScanner::take_link_definitions(Range paragraph) {
  const std::string_view text = text_.substr(0, paragraph.end);
  std::size_t at = paragraph.begin;
  while (peek(text, at) == '[') {
    const std::optional<LinkDefinition> definition = link_syntax::definition(text, at);
    if (!definition) break;
    inline_scanner_.add_definition(*definition);
    at = skip(text, next_line(text, definition->range.end), line_syntax::is_margin);
  }
  return at;
}

void BlockScanner::close_paragraph() {
  const bool is_task = leaf_item_ && parts_.list_items[*leaf_item_].task;
  inline_scanner_.scan(
      {is_task ? leaf_range_.begin : take_link_definitions(leaf_range_), leaf_range_.end});
  std::size_t block_begin = leaf_range_.begin;
  if (leaf_item_) {
    ListItem& item = parts_.list_items[*leaf_item_];
    item.text = trim_range(text_, leaf_range_);
    block_begin = item.marker;
    leaf_item_.reset();
  }
  add_trailing_block_id(block_begin, leaf_range_);
}

void BlockScanner::add_trailing_block_id(std::size_t block_begin, Range text) {
  const auto id = line_syntax::trailing_block_id(slice(text_, text));
  if (!id) return;
  const Range id_range{text.begin + id->begin, text.begin + id->end};
  const std::size_t text_end = skip_back(text_, text.begin, id_range.begin - 1, is_ascii_space);
  parts_.blocks.push_back({id_range, {block_begin, id_range.end}, {text.begin, text_end}});
}

}  // namespace vc::notes
