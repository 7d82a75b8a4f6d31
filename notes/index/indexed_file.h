// What the index remembers of one file, so that most questions need no read.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "notes/formats/formats.h"
#include "notes/links/subpath.h"

namespace vc::notes {

// Why a file's content is not in the index.
enum class Unread : std::uint8_t { no, too_large, failed };

struct IndexedLink {
  std::string_view path;      // ready for resolve_link; a canvas's starts with '/'
  std::string_view subpath;   // without the first '#'
  std::string_view property;  // the top-level key, for a link in frontmatter
  std::string_view label;     // the alias, or a Markdown link's text
  std::string_view app_path;  // set if Obsidian misreads `path`: it leaves %26 and the like encoded
  bool embed = false;
  bool wikilink = false;
  bool literal = false;  // other programs follow it to the letter
};

struct IndexedTag {
  std::string_view name;  // as written, without '#'
  bool in_frontmatter = false;
};

// A top-level key, with the text of every scalar below it, those of lists and maps included.
struct IndexedProperty {
  std::string_view key;
  std::vector<std::string_view> values;
  bool is_null = false;  // present with no value
};

// Tells whether what was derived from a text still holds.
inline std::uint64_t hash_of_text(std::string_view text) {
  return text.empty() ? 0 : std::hash<std::string_view>()(text);
}

// Immutable. It, and every view that it hands out, lives as long as the IndexView it came from.
struct IndexedFile {
  std::string_view path;
  std::string_view key;    // name_key(path)
  std::string_view facts;  // packed; read through the functions below

  std::int64_t created_ns = 0;
  std::int64_t modified_ns = 0;
  std::uint64_t size = 0;
  std::uint64_t version = 0;     // its version_hash; 0 if that would not tell a later start enough
  std::uint64_t text_hash = 0;   // hash_of_text of its searchable text
  std::uint32_t words = 0;       // runs of letters and digits; each CJK character is one
  std::uint32_t word_units = 0;  // as count_word_units gives them
  std::uint32_t open_tasks = 0;
  std::uint32_t done_tasks = 0;
  FileType type = FileType::attachment;
  Unread unread = Unread::no;
  bool is_drawing = false;  // in either format
  bool is_utf8 = true;
  bool invalid_frontmatter = false;
  bool holds_queries = false;  // or scripts, or anything else whose references only a read gives
  bool excluded = false;       // by Obsidian's "Excluded files": left out of search and tag counts
  bool hidden = false;  // outside the read scope: only a name, and never handed out by a view

  // All in the order of the file, repeats included.
  std::vector<IndexedLink> links() const;
  // The paths, to resolve as links, of the files that it names otherwise, such as a banner.
  std::vector<std::string_view> named_files() const;
  std::vector<IndexedTag> tags() const;
  std::vector<std::string_view> aliases() const;
  std::vector<IndexedProperty> properties() const;
  std::vector<HeadingName> headings() const;
  std::vector<std::string_view> block_ids() const;

  // Up to 80 characters of the first line after the frontmatter that is not blank.
  std::string_view first_line() const;
};

}  // namespace vc::notes
