// The revisions of the Model Context Protocol that are served, oldest first.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace vc::mcp {

enum class Revision : std::uint8_t { november_2024, march_2025, june_2025, november_2025, modern };

inline constexpr Revision kNewestLegacy = Revision::november_2025;

inline constexpr std::array<std::string_view, 5> kRevisionNames = {
    "2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"};

constexpr std::string_view revision_name(Revision revision) {
  return kRevisionNames[static_cast<std::size_t>(revision)];
}

constexpr std::optional<Revision> find_revision(std::string_view name) {
  for (std::size_t i = 0; i < kRevisionNames.size(); ++i) {
    if (kRevisionNames[i] == name) return static_cast<Revision>(i);
  }
  return std::nullopt;
}

// What a client of an older revision must not be sent.
constexpr bool has_annotations(Revision revision) {
  return revision >= Revision::march_2025;  // also completions, and a message with progress
}
constexpr bool has_structured_output(Revision revision) {
  return revision >= Revision::june_2025;  // also titles, resource links and elicitation
}

}  // namespace vc::mcp
