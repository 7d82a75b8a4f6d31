// Finding, reading and editing one section of a note: a heading, a block or a property.
// Pure functions: an edit returns splices, in order, for someone else to apply.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "base/result.h"
#include "base/text/splice.h"
#include "notes/parse/note.h"

namespace vc::notes {

enum class SectionType : std::uint8_t { heading, block, frontmatter };

struct Section {
  SectionType type = SectionType::heading;
  std::string target;  // "Parent::Child" or a bare leaf; a block id; a top-level key
};

// "Parent::Child" for the heading at this index.
std::string heading_path(const Note& note, std::size_t heading);

// The index of the heading to edit: an exact full path, or else a unique leaf. Fails with
// ambiguous_section (listing the candidates) or section_target_missing (the nearest headings).
Result<std::size_t> find_heading(const Note& note, std::string_view target);

// The index of the heading to read: the first match, and ancestors may be left out. Fails with
// section_missing.
Result<std::size_t> find_heading_to_read(const Note& note, std::string_view target);

// The index of the block to edit. Fails with ambiguous_section or section_target_missing.
Result<std::size_t> find_block(const Note& note, std::string_view id);

// The index of the first block with this id. Fails with section_missing.
Result<std::size_t> find_block_to_read(const Note& note, std::string_view id);

struct SectionText {
  std::string_view text;
  std::string target;  // for a heading, its full path
};

// A heading's line with its whole subtree, or a block with its id, without final line breaks.
Result<SectionText> read_section_text(const Note& note, const Section& section);

// The value of a top-level property. Fails with section_missing.
Result<Json> read_property(const Note& note, std::string_view key);

enum class PatchOperation : std::uint8_t { append, prepend, replace, remove };
enum class ContentType : std::uint8_t { markdown, json };

struct PatchOptions {
  bool create_target_if_missing = false;
  bool apply_if_content_preexists = false;
  bool trim_target_whitespace = false;
};

struct SectionPatch {
  Section section;
  PatchOperation operation = PatchOperation::append;
  std::string_view content;  // its line breaks become the note's own
  ContentType content_type = ContentType::markdown;
  PatchOptions options = {};
};

struct SectionEdit {
  std::vector<Splice> splices;
  std::string target;  // for a heading, its full path
};

Result<SectionEdit> patch_section(const Note& note, const SectionPatch& patch);

// `content` without a first line that repeats the section's heading, and one blank line after it.
std::string_view without_repeated_heading(const Note& note, const Section& section,
                                          std::string_view content);

// The whole lines of a heading with all below it, or of a block; a list item's with its children.
Result<Range> find_section_lines(const Note& note, const Section& section);

// Takes out whole lines, and leaves one gap where they had one on each side.
Splice remove_lines(const Note& note, Range lines);

// Puts `lines` after the last text above `end`, with a blank line on either side.
Splice add_paragraphs(const Note& note, std::size_t end, std::string_view lines);

// Where the end of the note is for new text: above a drawing's data, or in a board's last lane.
std::size_t end_for_new_text(const Note& note);

// Adds `content` on a new line there. A note that ended in a line break still does.
Splice append_to_note(const Note& note, std::string_view content);

}  // namespace vc::notes
