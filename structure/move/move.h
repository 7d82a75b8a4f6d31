// Moving a file or folder so that every link that resolved still resolves to the same file.
#pragma once

#include <cstddef>
#include <string>

#include "structure/rewrite/rewriter.h"

namespace vc::structure {

struct MoveRequest {
  std::string source;
  std::string destination;  // the whole new path
  bool allow_broken_links = false;
};

struct MoveReport {
  std::string source;
  std::string destination;
  bool is_folder = false;
  std::size_t files_moved = 0;  // a drawing's exports included
  RewriteReport links{};
};

// Stages the move, a drawing's exports, and the references that it disturbs.
Result<MoveReport> plan_move(const PlanContext& context, const MoveRequest& request);

}  // namespace vc::structure
