// Search for one substring, line by line, with the lines round each match.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "notes/search/search.h"
#include "src/profiles/markdown_folder/plain_notes.h"

namespace vc::profiles {

struct LineFragment {
  std::size_t first_line = 0;  // from 1
  std::vector<std::string> lines;
};

struct LineHit {
  const PlainNote* note = nullptr;
  std::vector<LineFragment> fragments;
};

struct LineSearchResult {
  std::size_t matched = 0;    // notes in all
  std::vector<LineHit> hits;  // most matching lines first, then newest
};

// Case and accents are ignored, as in every search.
Result<LineSearchResult> search_lines(const notes::Search& search, const PlainNotes& notes,
                                      std::string_view query, std::size_t limit);

}  // namespace vc::profiles
