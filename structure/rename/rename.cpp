#include "structure/rename/rename.h"

#include "structure/rename/kinds.h"

namespace vc::structure {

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
