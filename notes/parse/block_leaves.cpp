// The half of BlockScanner that deals with leaves: paragraphs, headings, tables, code, HTML, math.
#include "notes/parse/block_scanner.h"
#include "notes/parse/line_syntax.h"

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
  if (in_comment_ && comment_mark_.find(text_, line_.at) < line_.end) in_comment_ = false;
  if (indent() < kCodeIndent && line_syntax::closes_fence(rest(), leaf_closer_)) {
    close_leaf();
  } else {
    parts_.code_blocks.back().content.end = line_.next;
  }
}

// Within `%%`, links, tags and fences count, but no other structure does.
bool BlockScanner::continue_comment() {
  if (!in_comment_) return false;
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
    in_comment_ = false;
    line_.at = close + 2;
    note_comment_opener();
  }
  return true;
}

void BlockScanner::note_comment_opener() {
  if (comment_mark_.find(text_, line_.at) >= line_.end) return;
  in_comment_ = line_syntax::leaves_comment_open(rest()) &&
                comment_mark_.find(text_, line_.end) != std::string_view::npos;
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
  if (!rest().starts_with("$$")) return false;
  if (leaf_ == Leaf::paragraph) {
    // This `$$` may close one that the paragraph opened in the middle of a line.
    const std::string_view before = text_.substr(0, line_.at);
    for (std::size_t mark = before.find("$$", math_counted_to_); mark != std::string_view::npos;
         mark = before.find("$$", mark + 2)) {
      paragraph_in_math_ = !paragraph_in_math_;
    }
    math_counted_to_ = line_.at;
    if (paragraph_in_math_) return false;
  }
  const std::size_t close = math_mark_.find(text_, line_.at + 2);
  if (close < line_.end || close == std::string_view::npos) return false;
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
  containers_.resize(matched_);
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
      parts_.tasks.push_back({{line_.at + 1, line_.at + box - 1}, text});
      leaf_range_.begin = line_.at = text.begin;
    }
  }
  paragraph_last_line_ = line_.at;
  leaf_range_.end = line_.end;
}

void BlockScanner::begin_leaf(Leaf leaf) {
  begin_block(line_.at);
  leaf_ = leaf;
  leaf_range_ = {line_.at, line_.end};
  math_counted_to_ = line_.at;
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
  }
  leaf_ = Leaf::none;
}

void BlockScanner::close_paragraph() {
  inline_scanner_.scan(leaf_range_);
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
