// The keys in an element's `index`, which rise bytewise in paint order and leave room between any
// two. Pure functions.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace vc::drawing {

bool is_valid_index(std::string_view key);

// `count` rising keys strictly between two valid ones, of which `lower` is the smaller.
// An empty bound is open.
std::vector<std::string> indices_between(std::string_view lower, std::string_view upper,
                                         std::size_t count);

}  // namespace vc::drawing
