// What the rename of a tag or property means for the queries, scripts and settings that name it.
#pragma once

#include <string_view>

#include "structure/rename/tag_rename.h"
#include "structure/rewrite/rewriter.h"

namespace vc::structure {

// `view` is the vault before the rename. All arguments must outlive the rule.
ReferenceRule tag_rule(const notes::IndexView& view, const TagRename& rename);
ReferenceRule property_rule(const notes::IndexView& view, std::string_view from,
                            std::string_view to);

// The same rule for a rename that keeps to some notes: it only reports.
ReferenceRule only_reporting(ReferenceRule rule);

}  // namespace vc::structure
