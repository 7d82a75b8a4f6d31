#include "notes/parse/block_scanner.h"

#include <algorithm>

#include "notes/parse/line_syntax.h"

namespace vc::notes {

using namespace chars;

namespace {

// Deeper markers are text. Every line walks the open containers, so this keeps a scan linear.
constexpr std::size_t kMaxContainers = 100;
constexpr std::size_t kTabStop = 4;

}  // namespace

void BlockScanner::scan(std::size_t begin, std::span<const std::uint32_t> line_starts) {
  auto next_start = std::ranges::upper_bound(line_starts, begin);
  while (begin < text_.size()) {
    const std::size_t next = next_start == line_starts.end()
                                 ? text_.size()
                                 : std::min<std::size_t>(*next_start++, text_.size());
    line_ = {
        .begin = begin, .end = before_line_break(text_, begin, next), .next = next, .at = begin};
    skip_blanks();
    const bool has_text = !is_blank_line();
    continue_containers();
    const bool has_content = !is_blank_line();
    scan_line();
    if (has_content) text_end_ = line_.end;
    if (has_text) top_block_.end = line_.end;
    begin = next;
  }
  close_leaf();
  if (in_comment_) close_comment(text_end_);
  matched_ = 0;
  close_containers();
}

std::size_t BlockScanner::offset_at_column(std::size_t column) const {
  std::size_t at = line_.begin;
  for (std::size_t reached = 0; reached < column && at < line_.at; ++at) {
    reached += text_[at] == '\t' ? kTabStop - (reached % kTabStop) : 1;
  }
  return at;
}

void BlockScanner::skip_blanks() {
  for (; line_.at < line_.end && is_space_or_tab(text_[line_.at]); ++line_.at) {
    line_.at_column += text_[line_.at] == '\t' ? kTabStop - (line_.at_column % kTabStop) : 1;
  }
}

void BlockScanner::take_marker(std::size_t length) {
  line_.at += length;
  line_.at_column += length;
  line_.taken_columns = line_.at_column;
  skip_blanks();
}

void BlockScanner::take_quote_marker() {
  take_marker(1);
  if (indent() > 0) ++line_.taken_columns;
}

void BlockScanner::scan_line() {
  if (continue_raw_leaf() || continue_comment() || continue_formula()) return;
  while (!is_blank_line() && open_container()) {
  }
  if (is_blank_line()) {
    close_leaf();
    if (!all_containers_continue()) bare_item_.reset();
    close_containers();
    return;
  }
  if (open_leaf()) return;
  if (text_[line_.at] == '%') open_comment();
  add_text_line();
}

void BlockScanner::continue_containers() {
  for (matched_ = 0; matched_ < containers_.size(); ++matched_) {
    const Container& container = containers_[matched_];
    if (container.kind == ContainerKind::quote) {
      if (indent() >= kCodeIndent || !rest().starts_with('>')) return;
      take_quote_marker();
    } else if (indent() >= container.indent) {
      line_.taken_columns += container.indent;
    } else if (!is_blank_line()) {
      return;
    }
  }
}

bool BlockScanner::open_container() {
  if (matched_ == kMaxContainers || is_ascii_letter(text_[line_.at])) return false;
  if (open_list_item()) return true;
  if (indent() >= kCodeIndent) return false;
  if (text_[line_.at] == '>') {
    push_container(ContainerKind::quote, line_.at, 0);
    take_quote_marker();
    return true;
  }
  const std::size_t label = line_syntax::footnote_label(rest());
  if (label == 0) return false;
  push_container(ContainerKind::footnote, line_.at, kCodeIndent);
  containers_.back().index = parts_.footnote_definitions.size();
  parts_.footnote_definitions.push_back(
      {{line_.at, line_.end}, {line_.at + 2, line_.at + label - 2}});
  take_marker(label);
  line_.taken_columns = line_.at_column;
  return true;
}

bool BlockScanner::open_list_item() {
  const std::string_view line = rest();
  const std::size_t length = line_syntax::list_marker(line);
  if (length == 0 || line_syntax::is_thematic_break(line)) return false;
  // Within a list, people nest items by any indentation and from any number.
  const bool after_text = leaf_ == Leaf::paragraph;
  if (indent() >= kCodeIndent && !(after_text && in_list_item())) return false;
  if (after_text && all_containers_continue() && !in_list_item()) {
    const bool numbered_from_one = length == 2 && line[0] == '1';
    if ((length > 1 && !numbered_from_one) || trim(line).size() == length) return false;
  }

  const std::size_t marker = line_.at;
  const std::size_t marker_columns = indent() + length;
  take_marker(length);
  const std::size_t padding = is_blank_line() || indent() > kCodeIndent ? 1 : indent();
  line_.taken_columns += std::min(padding, indent());
  push_container(ContainerKind::item, marker, marker_columns + padding, line[length - 1]);

  bare_item_ = containers_.back().index = parts_.list_items.size();
  ListItem& item = parts_.list_items.emplace_back();
  item.marker = marker;
  item.text = {line_.at, line_.at};
  item.depth = containers_.back().items - 1;
  const auto parent = std::ranges::find(containers_.rbegin() + 1, containers_.rend(),
                                        ContainerKind::item, &Container::kind);
  if (parent != containers_.rend()) item.parent = parent->index;
  return true;
}

void BlockScanner::push_container(ContainerKind kind, std::size_t begin, std::size_t indent,
                                  char list_mark) {
  const bool is_item = kind == ContainerKind::item;
  begin_block(begin, list_mark);
  const int items = (containers_.empty() ? 0 : containers_.back().items) + (is_item ? 1 : 0);
  containers_.push_back({kind, indent, items});
  ++matched_;
}

// Ends those that this line does not continue.
void BlockScanner::close_containers() {
  for (; containers_.size() > matched_; containers_.pop_back()) {
    const Container& container = containers_.back();
    if (container.kind == ContainerKind::item) {
      parts_.list_items[container.index].end = text_end_;
    } else if (container.kind == ContainerKind::footnote) {
      parts_.footnote_definitions[container.index].range.end = text_end_;
    }
  }
}

// Ends whatever this line does not continue, since it starts something new.
void BlockScanner::begin_block(std::size_t begin, char list_mark) {
  close_leaf();
  close_containers();
  bare_item_.reset();
  if (matched_ > 0) return;
  if (list_mark == '\0' || list_mark != top_list_mark_) top_block_ = {begin, begin};
  top_list_mark_ = list_mark;
}

}  // namespace vc::notes
