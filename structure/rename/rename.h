// Renaming a heading, block id, tag or property, together with all that refers to it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "structure/rewrite/rewriter.h"

namespace vc::structure {

enum class RenameKind : std::uint8_t { heading, block, tag, property };

// As the journal has them.
std::string rename_kind_name(RenameKind kind);
std::optional<RenameKind> rename_kind_named(std::string_view name);

struct RenameRequest {
  RenameKind kind = RenameKind::heading;
  std::string from;
  std::string to;
  // The note that has the heading or block. For a tag or property, a note or folder to keep to.
  std::string path{};
  bool merge = false;         // lets a tag take the name of another
  bool allow_broken = false;  // report a file that cannot be changed, rather than fail
};

// Gives `destination_exists` if `to` is taken, and fails if a file that needs a change cannot be
// written. The report counts the heading or block id itself as one place.
Result<RewriteReport> plan_rename(const PlanContext& context, const RenameRequest& request);

}  // namespace vc::structure
