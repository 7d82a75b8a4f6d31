// Cuts a text into passages: pieces small enough to be about one thing, and to show as an answer.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/text/splice.h"

namespace vc::notes {

struct IndexedFile;

// About 300 tokens of any script, which small models take whole.
inline constexpr std::size_t kLongestPassage = 1'200;

struct Passage {
  Range range;               // without blank space round it, and without its heading's line
  std::vector<Range> trail;  // the texts of the headings above it, the nearest last
  Range heading_line;        // of the nearest, if this is the first passage below it
  bool is_frontmatter = false;
};

// In order. None crosses a heading or a page, so an edit changes only those of its own section.
std::vector<Passage> markdown_passages(std::string_view text);
std::vector<Passage> plain_passages(std::string_view text);

// `text` is the file's searchable text.
std::vector<Passage> passages_of(const IndexedFile& file, std::string_view text);

// Notes, and the PDFs and images whose text has been read.
bool is_asked(const IndexedFile& file);

}  // namespace vc::notes
