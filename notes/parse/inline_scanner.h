// Finds the links, tags, footnotes and code spans of a paragraph, passing over math and URLs.
#pragma once

#include <cstddef>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "notes/parse/characters.h"
#include "notes/parse/line_syntax.h"
#include "notes/parse/note.h"

namespace vc::notes {

// One scanner serves all paragraphs of a text, so that its buffers are allocated once.
class InlineScanner {
 public:
  InlineScanner(std::string_view text, NoteParts& parts, const LabelIndex& labels)
      : whole_(text), parts_(parts), labels_(labels) {}

  void scan(Range paragraph, bool in_table = false);
  // An HTML block has nothing but addresses.
  void scan_html(Range block);
  void add_definition(const LinkDefinition& definition);

 private:
  struct Bracket {
    std::size_t at = 0;
    std::size_t tags_before = 0;
    bool image = false;
  };

  // Each takes the position of its first byte and returns where scanning goes on.
  std::size_t step(std::size_t at);
  std::size_t escape(std::size_t at);
  std::size_t code_span(std::size_t at);
  std::size_t math(std::size_t at);
  std::size_t angle_bracket(std::size_t at);
  std::size_t bare_url(std::size_t at);
  std::size_t tag(std::size_t at);
  std::size_t open_bracket(std::size_t at);
  std::size_t close_bracket(std::size_t at);

  std::size_t end_markup(std::size_t end) { return markup_end_ = end; }
  std::size_t closing_backticks(std::size_t from, std::size_t length);
  void find_math_limit(std::size_t at);
  bool is_embed(std::size_t bracket) const;
  bool tag_may_start(std::size_t at) const;
  std::size_t open_underscores(std::size_t at) const;
  Range tag_range(std::size_t at) const;
  std::size_t html_tag(std::size_t at);
  void add_footnote_reference(Range brackets);
  std::size_t link_use(const Bracket& opener, std::size_t close);
  void add_address(Link link, Range address);
  void add_wikilink(Range brackets);
  void settle_tags_in_link(const Bracket& opener);

  std::string_view whole_;
  NoteParts& parts_;
  const LabelIndex& labels_;
  std::vector<line_syntax::HtmlAttribute> attributes_;

  // The state of the current paragraph.
  std::string_view text_;  // ends where the paragraph does
  std::size_t begin_ = 0;
  std::size_t markup_end_ = 0;  // a tag may start here, whatever stands before it
  std::size_t escape_end_ = 0;
  std::size_t last_link_ = 0;  // brackets before a link cannot open another around it
  bool in_table_ = false;
  std::size_t math_limit_ = 0;  // the end of the paragraph or table cell
  bool math_can_close_ = true;  // before there
  std::vector<Bracket> brackets_;
  // Filled once a code span fails to close: where the last run of each length starts.
  std::unordered_map<std::size_t, std::size_t> last_backticks_;
  chars::ForwardFinder comment_closer_{"-->"};
  chars::ForwardFinder math_closer_{"$$"};
};

// Where a tag's name that starts at `at` ends; `at` itself if there is no valid name.
std::size_t tag_name_end(std::string_view text, std::size_t at);

}  // namespace vc::notes
