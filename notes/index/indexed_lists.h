// The list items, tasks and inline fields that the index keeps of a note, so that queries read
// none. Every view lives as long as the IndexView that the file came from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vc::notes {

class Note;
struct IndexedFile;

struct IndexedListItem {
  // Its first paragraph after the marker and box, with any block id. Lines are joined by "\n", and
  // lose their indentation and quote marks.
  std::string_view text;
  std::string_view marker;              // "-" or "12."
  std::string_view mark;                // the character in the box; empty unless it is a task
  std::string_view heading;             // the nearest above; empty if there is none
  std::string_view block_id;            // without '^'; empty if there is none
  std::uint32_t line = 0;               // from 1
  std::optional<std::uint32_t> parent;  // an index into the same list

  bool is_task() const { return !mark.empty(); }
  std::string_view first_line() const { return text.substr(0, text.find('\n')); }
};

struct IndexedField {
  std::string_view key;
  std::string_view value;  // as written
};

// In the order of the note.
std::vector<IndexedListItem> list_items_of(const IndexedFile& file);

// Those of the note itself, then those of its list items. A task's are only in its text.
std::vector<IndexedField> inline_fields_of(const IndexedFile& file);

// Whether the note, or one of its tasks, has an inline field with this key in any case.
bool has_inline_field(const IndexedFile& file, std::string_view key);

// Packs what the functions above read.
void append_list_facts(std::string& facts, const Note& note);

}  // namespace vc::notes
