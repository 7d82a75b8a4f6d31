// The words for an enum's values, written once for files, tags and tools.
#pragma once

#include <algorithm>
#include <iterator>
#include <string_view>
#include <utility>

namespace vc::drawing {

template <typename Enum>
using Named = std::pair<std::string_view, Enum>;

// Of several names for the value, the first.
template <typename Table, typename Enum>
constexpr std::string_view name_in(const Table& table, Enum value) {
  return std::ranges::find(table, value, &Named<Enum>::second)->first;
}

// The first value for an unknown name.
template <typename Table>
constexpr auto value_in(const Table& table, std::string_view name) {
  const auto found = std::ranges::find(table, name, [](const auto& entry) { return entry.first; });
  return (found == std::end(table) ? std::begin(table) : found)->second;
}

}  // namespace vc::drawing
