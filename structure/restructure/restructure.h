// Extracting a section into another note, splitting a note by its headings, and merging two notes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "notes/edit/section.h"
#include "structure/restructure/carry.h"

namespace vc::structure {

enum class Restructuring : std::uint8_t { extract, split, merge };

struct RestructureRequest {
  Restructuring operation = Restructuring::extract;
  std::string path{};
  std::optional<notes::Section> section{};   // what to extract
  std::optional<std::string> destination{};  // a note; for a split, a folder
  std::optional<notes::Section> under{};     // where in the destination; by default at its end
  int level = 2;                             // of the headings to split at
  Leave leave = Leave::link;
};

struct RestructureReport {
  std::vector<std::string> created;
  RewriteReport links;
};

Result<RestructureReport> plan_restructure(const PlanContext& context,
                                           const RestructureRequest& request);

}  // namespace vc::structure
