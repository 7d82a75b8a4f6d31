// The document map of a note: where its parts lie, in bytes.
//
// Any bytes are a note. Scanning takes linear time and does not recurse. A Note borrows its text
// and never changes, so threads may share it. All lists are in document order.
#pragma once

#include <cstddef>
#include <cstdint>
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
  std::size_t marker = 0;  // where its bullet or number begins
  Range text;              // its first paragraph, after the marker and task box
  int depth = 0;           // how many list items enclose it
};

struct Task {
  Range mark;  // the one character in the box
  Range text;  // the rest of that line, trimmed
};

struct Table {
  Range range;                 // from the header to the last row, without the final line break
  std::size_t header_end = 0;  // the end of the delimiter row, before its line break
  std::size_t columns = 0;
};

struct CodeBlock {
  Range range;    // with its fences, without the final line break
  Range info;     // what follows the opening fence, such as "mermaid"
  Range content;  // the whole lines between the fences, with any quote marks and indentation
  bool fenced = true;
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
};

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

  std::span<const Heading> headings() const { return parts_.headings; }
  std::span<const Block> blocks() const { return parts_.blocks; }
  std::span<const Link> links() const { return parts_.links; }  // of the body only
  std::span<const Tag> inline_tags() const { return parts_.tags; }
  std::span<const ListItem> list_items() const { return parts_.list_items; }  // tasks too
  std::span<const Task> tasks() const { return parts_.tasks; }
  std::span<const Table> tables() const { return parts_.tables; }
  std::span<const CodeBlock> code_blocks() const { return parts_.code_blocks; }

  // "\r\n" if the first line ends so, otherwise "\n".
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
  std::string_view text_;
  std::size_t body_begin_ = 0;
  std::optional<Frontmatter> frontmatter_;
  std::optional<DrawingMap> drawing_;
  std::vector<std::uint32_t> line_starts_;
  NoteParts parts_;
};

// The frontmatter alone, without scanning the body.
std::optional<Frontmatter> find_frontmatter(std::string_view text);

// The links of a text that is one paragraph, such as a property's value or an element's link.
std::vector<Link> scan_inline_links(std::string_view text);

// Whether `#name` would be read as exactly this tag.
bool is_valid_tag(std::string_view name);

// Whether `^id` would be read as exactly this block id.
bool is_valid_block_id(std::string_view id);

}  // namespace vc::notes
