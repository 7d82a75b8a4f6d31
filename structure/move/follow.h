// Makes every reference follow moves that are already staged.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "structure/move/relocation.h"
#include "structure/rewrite/rewriter.h"

namespace vc::structure {

struct FollowOptions {
  bool allow_broken = false;  // report a file that cannot be changed, rather than fail
  std::string_view remedy{};  // ends the hint of such a failure
  // Files to leave as they are, by their path now. A settings file's starts with its folder.
  std::function<bool(std::string_view path)> skip{};
};

// `moves` are of files or whole folders, and `before` is the vault without them.
Result<RewriteReport> follow_moves(const PlanContext& context, const notes::IndexView& before,
                                   std::span<const FileMove> moves, const FollowOptions& options);

}  // namespace vc::structure
