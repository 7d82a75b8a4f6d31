#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/splice.h"

namespace vc {

// A run of lines that differs, as half-open ranges of line numbers from 0.
struct LineChange {
  Range before;
  Range after;
};

// The fewest changes, in order. Where two texts differ in thousands of scattered lines, the changes
// are still right but may be larger than needed, which keeps the time near linear.
std::vector<LineChange> diff_lines(std::span<const std::string_view> before,
                                   std::span<const std::string_view> after);

// Where a run of the lines or words that `text` was cut into lies in it.
Range bytes_of_pieces(std::string_view text, std::span<const std::string_view> pieces, Range run);

// The changes between the lines of two texts, as splices that turn `before` into `after`.
std::vector<Splice> line_splices(std::string_view before,
                                 std::span<const std::string_view> old_lines,
                                 std::string_view after,
                                 std::span<const std::string_view> new_lines,
                                 std::span<const LineChange> changes);

// The `@@` hunks of a unified diff with three lines of context, without the file header.
std::string unified_hunks(std::string_view before, std::string_view after);

}  // namespace vc
