#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace vc {

// Insertions, deletions, changes and swaps of neighbours, by character. Stops at `limit` + 1.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit);

// For "did you mean": up to `count` candidates that resemble `wanted`, ignoring case, best first.
// A candidate resembles it when a few typos apart, or when one holds the other.
std::vector<std::string> nearest_names(std::string_view wanted,
                                       const std::vector<std::string>& candidates,
                                       std::size_t count = 5);

// `Did you mean: "a", "b"?` after a space, or nothing without names.
std::string did_you_mean(const std::vector<std::string>& names);

}  // namespace vc
