#include "structure/rename/rename.h"

#include <algorithm>
#include <array>

#include "structure/rename/kinds.h"

namespace vc::structure {
namespace {

constexpr std::array<std::string_view, 4> kRenameKindNames = {"heading", "block", "tag",
                                                              "property"};

}  // namespace

std::string rename_kind_name(RenameKind kind) {
  return std::string(kRenameKindNames.at(static_cast<std::size_t>(kind)));
}

std::optional<RenameKind> rename_kind_named(std::string_view name) {
  const auto found = std::ranges::find(kRenameKindNames, name);
  if (found == kRenameKindNames.end()) return std::nullopt;
  return static_cast<RenameKind>(found - kRenameKindNames.begin());
}

Result<RewriteReport> plan_rename(const PlanContext& context, const RenameRequest& request) {
  switch (request.kind) {
    case RenameKind::heading:
      return plan_heading_rename(context, request);
    case RenameKind::block:
      return plan_block_rename(context, request);
    case RenameKind::tag:
      return plan_tag_rename(context, request);
    case RenameKind::property:
      break;
  }
  return plan_property_rename(context, request);
}

}  // namespace vc::structure
