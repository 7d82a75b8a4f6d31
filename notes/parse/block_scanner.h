// Finds the blocks of a note, line by line, much as CommonMark does: a line first continues the
// open containers (quotes and list items), may open more, and then joins or starts one leaf.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "notes/parse/characters.h"
#include "notes/parse/inline_scanner.h"
#include "notes/parse/note.h"

namespace vc::notes {

// Scans one stretch of a text, once, and adds what it finds to `parts`.
class BlockScanner {
 public:
  // `text` ends where the stretch does.
  BlockScanner(std::string_view text, NoteParts& parts, const LabelIndex& labels)
      : text_(text), parts_(parts), inline_scanner_(text, parts, labels) {}

  void scan(std::size_t begin, std::span<const std::uint32_t> line_starts);

 private:
  static constexpr std::size_t kCodeIndent = 4;

  enum class ContainerKind : std::uint8_t { quote, item, footnote };
  enum class Leaf : std::uint8_t { none, paragraph, table, fence, indented_code, html, math, rule };

  struct Container {
    ContainerKind kind = ContainerKind::quote;
    std::size_t indent = 0;  // columns that a line needs to continue it
    int items = 0;           // how many list items are open with it
    std::size_t index = 0;   // of an item or a footnote, in its list
  };

  // A line, and how much of it the containers have taken.
  struct Line {
    std::size_t begin = 0;
    std::size_t end = 0;   // before the line break
    std::size_t next = 0;  // after it
    std::size_t at = 0;    // the first byte not yet taken that is not a blank
    std::size_t at_column = 0;
    std::size_t taken_columns = 0;
  };

  // The cursor (block_scanner.cpp).
  std::string_view rest() const { return chars::slice(text_, {line_.at, line_.end}); }
  std::size_t indent() const { return line_.at_column - line_.taken_columns; }
  bool is_blank_line() const { return line_.at == line_.end; }
  void skip_blanks();
  void take_marker(std::size_t length);
  void take_quote_marker();

  // Containers (block_scanner.cpp).
  void scan_line();
  void continue_containers();
  bool open_container();
  bool open_list_item();
  void push_container(ContainerKind kind, std::size_t begin, std::size_t indent,
                      char list_mark = '\0');
  void begin_block(std::size_t begin, char list_mark = '\0');
  void close_containers();
  std::size_t offset_at_column(std::size_t column) const;
  bool all_containers_continue() const { return matched_ == containers_.size(); }
  bool in_list_item() const { return matched_ > 0 && containers_[matched_ - 1].items > 0; }

  // Leaves (block_leaves.cpp).
  bool continue_raw_leaf();
  void continue_fence();
  bool continue_comment();
  bool open_leaf();
  bool open_hash_heading();
  bool underline_paragraph();
  bool open_fence();
  bool open_html();
  bool open_math();
  bool open_table();
  bool name_previous_block();
  void add_text_line();
  void open_comment();
  void close_comment(std::size_t end);
  bool continue_formula();
  void note_math_marks();
  std::size_t take_link_definitions(Range paragraph);
  void begin_leaf(Leaf leaf);
  void close_leaf();
  void close_paragraph();
  void add_trailing_block_id(std::size_t block_begin, Range text);

  std::string_view text_;
  NoteParts& parts_;
  InlineScanner inline_scanner_;

  Line line_;
  std::vector<Container> containers_;
  std::size_t matched_ = 0;   // how many of them this line continues
  std::size_t text_end_ = 0;  // of the last earlier line that has more than quote marks

  Leaf leaf_ = Leaf::none;
  Range leaf_range_;                     // the open leaf, or else the last one
  std::string_view leaf_closer_;         // of a fence or an HTML block
  std::size_t paragraph_last_line_ = 0;  // where the text of its last line begins
  std::size_t fence_indent_ = 0;
  bool paragraph_in_math_ = false;        // it has an odd number of `$$` so far
  std::size_t formula_end_ = 0;           // where the `$$` stands that closes the last, if sure
  std::optional<std::size_t> bare_item_;  // the list item that has no text yet
  std::optional<std::size_t> leaf_item_;  // the list item whose text the open paragraph is

  Range top_block_;            // the latest block outside all containers; a whole list is one
  char top_list_mark_ = '\0';  // if that is a list: its bullet, or what follows its numbers
  bool in_comment_ = false;
  std::size_t comment_depth_ = 0;  // how many containers it stands in
  chars::ForwardFinder comment_mark_{"%%"};
  chars::ForwardFinder math_mark_{"$$"};
  chars::ForwardFinder paragraph_math_mark_{"$$"};
};

}  // namespace vc::notes
