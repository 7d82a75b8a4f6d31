// The four kinds of rename, for plan_rename to choose from.
#pragma once

#include "structure/rename/rename.h"

namespace vc::structure {

Result<RewriteReport> plan_heading_rename(const PlanContext& context, const RenameRequest& request);
Result<RewriteReport> plan_block_rename(const PlanContext& context, const RenameRequest& request);
Result<RewriteReport> plan_tag_rename(const PlanContext& context, const RenameRequest& request);
Result<RewriteReport> plan_property_rename(const PlanContext& context,
                                           const RenameRequest& request);

}  // namespace vc::structure
