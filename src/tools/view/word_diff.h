// What changed in a text as a person reads it: by line, and within a line by word. Pure functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace vc::tools {

enum class DiffMark : char { kept = '=', removed = '-', added = '+', edited = '~' };

struct DiffRun {
  DiffMark mark;  // never `edited`
  std::string_view text;
};

struct DiffRow {
  DiffMark mark;
  std::size_t line;  // from 1; in the earlier text if it was removed
  std::vector<DiffRun> runs;
};

struct DiffHunk {
  std::size_t offset = 0;  // in the later text, of its first change
  std::vector<DiffRow> rows{};
};

struct WordDiff {
  std::vector<DiffHunk> hunks{};
  bool is_cut = false;
};

struct WordDiffOptions {
  std::size_t context_lines = 2;
  std::size_t most_rows = SIZE_MAX;
};

// Line endings make no difference. The runs are views of the two texts, which are UTF-8.
WordDiff diff_by_words(std::string_view before, std::string_view after,
                       const WordDiffOptions& options = {});

}  // namespace vc::tools
