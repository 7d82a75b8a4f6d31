// The document map of a note: where its parts lie, in bytes.
//
// Any bytes are a note. Scanning takes linear time and does not recurse. A Note borrows its text
// and never changes, so threads may share it. All lists are in document order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/splice.h"
#include "notes/parse/drawing_map.h"
#include "notes/parse/link.h"

namespace vc::notes {

struct Frontmatter {
  Range range;  // both fence lines, without a BOM
  Range yaml;   // the lines between them
};

// Only headings outside code, quotes, lists and comments.
struct Heading {
  Range range;  // its line, or lines if underlined, with the final line break
  Range text;   // as written, without the '#' marks
  // Where the next heading of the same or a higher rank, a drawing's data or the end begins.
  std::size_t section_end = 0;
  std::optional<std::size_t> parent;  // index into headings()
  int level = 1;
};

// Something named by a `^id`.
struct Block {
  Range id;     // without the '^'
  Range range;  // from the list marker, if any, through the id
  Range text;   // without list marker, task box, id and the whitespace before the id
};

// A `#tag` in the body.
struct Tag {
  Range range;            // with the '#'
  std::string_view name;  // without it
};

struct ListItem {
  std::size_t marker = 0;             // where its bullet or number begins
  Range text;                         // its first paragraph, after the marker and task box
  int depth = 0;                      // how many list items enclose it
  std::size_t end = 0;                // of its last line, children included, before the line break
  std::optional<std::size_t> parent;  // index into list_items()
  std::optional<std::size_t> task;    // index into tasks()
};

struct Task {
  Range mark;            // the one character in the box
  Range text;            // the rest of that line, trimmed
  std::size_t item = 0;  // index into list_items()
};

struct Table {
  Range range;                 // from the header to the last row, without the final line break
  std::size_t header_end = 0;  // the end of the delimiter row, before its line break
  std::size_t columns = 0;
};

// CodeBody (code_body.h) gives the code of a fenced one without quote marks and indentation.
struct CodeBlock {
  Range range;    // with its fences, without the final line break
  Range info;     // what follows the opening fence, such as "mermaid"
  Range content;  // the whole lines between the fences, with any quote marks and indentation
  bool fenced = true;
};

struct CodeSpan {
  Range range;    // with its backticks
  Range content;  // between them
};

// `[label]: destination "title"`. Unless it leads to a URL, it is among the links too.
struct LinkDefinition {
  Range range;  // without the final line break
  Range label;
  Range destination;  // without angle brackets
};

// `[text][label]`, `[label][]` or `[label]`, for a label that the note defines.
struct LinkUse {
  Range range;                 // with the '!' of an embed
  Range label;                 // in the two short forms, also the text
  std::size_t definition = 0;  // index into link_definitions(): the first with that label
  bool embed = false;
};

// A reference `[^label]`, or a definition through its last line, without the line break.
struct Footnote {
  Range range;
  Range label;  // without the '^'
};

// What a Kanban board has besides lanes. Neither belongs to the section of a lane.
struct KanbanBoard {
  std::size_t settings = 0;            // where `%% kanban:settings` begins, or the text ends
  std::optional<std::size_t> archive;  // index into headings(): the one under the `***` rule
};

// The lists of a Note, as the scanners fill them.
struct NoteParts {
  std::vector<Heading> headings;
  std::vector<Block> blocks;
  std::vector<Link> links;
  std::vector<Tag> tags;
  std::vector<ListItem> list_items;
  std::vector<Task> tasks;
  std::vector<Table> tables;
  std::vector<CodeBlock> code_blocks;
  std::vector<Range> code_margins;
  std::vector<CodeSpan> code_spans;
  std::vector<LinkDefinition> link_definitions;
  std::vector<LinkUse> link_uses;
  std::vector<Range> app_urls;
  std::vector<Footnote> footnote_references;
  std::vector<Footnote> footnote_definitions;
  std::vector<Range> comment_blocks;
};

// From label_key() to an index into link_definitions().
using LabelIndex = std::map<std::string, std::size_t>;

class Note {
 public:
  // `text` must outlive the Note, and be shorter than 4 GiB.
  static Note scan(std::string_view text);
  static Note scan(const char* text) { return scan(std::string_view(text)); }
  static Note scan(std::string&&) = delete;

  std::string_view text() const { return text_; }
  std::string_view text(Range range) const {
    return text_.substr(range.begin, range.end - range.begin);
  }

  // Read its properties with Properties::read (notes/yaml/properties.h).
  const std::optional<Frontmatter>& frontmatter() const { return frontmatter_; }
  // All that follows the BOM and the frontmatter.
  Range body() const { return {body_begin_, text_.size()}; }
  // Set if the frontmatter has a truthy `excalidraw-plugin`. The lists below then cover the back
  // of the note and the data sections, but nothing inside the scene block.
  const std::optional<DrawingMap>& drawing() const { return drawing_; }
  // Where the user's Markdown ends: at a drawing's data, or else at the end of the text.
  std::size_t prose_end() const { return drawing_ ? drawing_->data.begin : text_.size(); }
  // Set if the frontmatter has a truthy `kanban-plugin`.
  const std::optional<KanbanBoard>& kanban() const { return kanban_; }

  std::span<const Heading> headings() const { return parts_.headings; }
  std::span<const Block> blocks() const { return parts_.blocks; }
  std::span<const Link> links() const { return parts_.links; }  // of the body only
  std::span<const Tag> inline_tags() const { return parts_.tags; }
  std::span<const ListItem> list_items() const { return parts_.list_items; }  // tasks too
  std::span<const Task> tasks() const { return parts_.tasks; }
  std::span<const Table> tables() const { return parts_.tables; }
  std::span<const CodeBlock> code_blocks() const { return parts_.code_blocks; }
  // The quote marks and indentation before each line of fenced code that has any.
  std::span<const Range> code_margins() const { return parts_.code_margins; }
  std::span<const CodeSpan> code_spans() const { return parts_.code_spans; }
  std::span<const LinkDefinition> link_definitions() const { return parts_.link_definitions; }
  std::span<const LinkUse> link_uses() const { return parts_.link_uses; }
  // Each `obsidian:` address, in a link of any form or bare.
  std::span<const Range> app_urls() const { return parts_.app_urls; }
  std::span<const Footnote> footnote_references() const { return parts_.footnote_references; }
  std::span<const Footnote> footnote_definitions() const { return parts_.footnote_definitions; }
  // The `%%` comments of several lines, with their marks.
  std::span<const Range> comment_blocks() const { return parts_.comment_blocks; }

  // How the first line ends: LF, CRLF or CR. LF if it does not.
  std::string_view line_break() const;
  // A final line break starts no further line; an empty text has one empty line.
  std::size_t line_count() const { return line_starts_.size(); }
  // The line, counted from 1, that holds this byte. Logarithmic.
  std::size_t line_of(std::size_t offset) const;
  // That line's bytes, without its line break.
  Range line(std::size_t number) const;
  // The index of the last heading that starts at or before this byte. Logarithmic.
  std::optional<std::size_t> heading_at(std::size_t offset) const;

 private:
  void scan_body(const LabelIndex& labels);
  void map_kanban();

  std::string_view text_;
  std::size_t body_begin_ = 0;
  std::optional<Frontmatter> frontmatter_;
  std::optional<DrawingMap> drawing_;
  std::optional<KanbanBoard> kanban_;
  std::vector<std::uint32_t> line_starts_;
  NoteParts parts_;
};

// The frontmatter alone, without scanning the body.
std::optional<Frontmatter> find_frontmatter(std::string_view text);

// The links of a text that is one paragraph, such as a property's value or an element's link.
std::vector<Link> scan_inline_links(std::string_view text);

// What labels of links and footnotes compare by: case and the kind of whitespace do not count.
std::string label_key(std::string_view label);

// Whether `#name` would be read as exactly this tag.
bool is_valid_tag(std::string_view name);

// Whether `^id` would be read as exactly this block id.
bool is_valid_block_id(std::string_view id);

}  // namespace vc::notes
