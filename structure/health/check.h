// What is wrong with a vault, or might be.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/progress.h"
#include "notes/index/view.h"
#include "vault/reader.h"

namespace vc::structure {

enum class HealthCheck : std::uint8_t {
  broken_link,
  broken_subpath,
  ambiguous_link,
  orphan_note,
  unused_attachment,
  invalid_frontmatter,
  broken_drawing,
  broken_reference,
};

inline constexpr std::array<std::string_view, 8> kHealthCheckNames{
    "broken-link",       "broken-subpath",      "ambiguous-link", "orphan-note",
    "unused-attachment", "invalid-frontmatter", "broken-drawing", "broken-reference"};

constexpr std::string_view check_name(HealthCheck check) {
  return kHealthCheckNames.at(static_cast<std::size_t>(check));
}

struct HealthQuery {
  std::string folder{};               // links from the rest of the vault still count as uses
  std::vector<HealthCheck> checks{};  // none means all
  std::size_t offset = 0;
  std::size_t limit = 100;
};

struct Finding {
  HealthCheck check;
  std::string path;
  std::optional<std::size_t> line{};
  std::string detail{};
  std::string suggestion{};  // may be empty
  Remedy remedy{};           // in place of a suggestion
};

struct HealthReport {
  std::map<HealthCheck, std::size_t> counts{};  // of every check that ran
  std::vector<Finding> findings{};              // by check, then path, then position
  std::optional<std::size_t> next_offset{};
  std::string notice{};  // of files that could not be read
};

// Counts from the index on all cores. Reads only drawings, files with queries, the settings, and
// the files on the page asked for.
Result<HealthReport> check_vault(const vault::VaultReader& reader, const notes::IndexView& view,
                                 const HealthQuery& query, Progress& progress);

}  // namespace vc::structure
