#pragma once

#include <cstddef>
#include <string_view>

namespace vc::notes {

// As text.find(part, from), but in linear time, and several times as fast on prose.
std::size_t find_substring(std::string_view text, std::string_view part, std::size_t from = 0);

}  // namespace vc::notes
