// Deleting a file or folder. Asking a person first is the caller's duty.
#pragma once

#include <cstddef>

#include "structure/rewrite/rewriter.h"

namespace vc::structure {

struct DeleteReport {
  vault::Deletion deletion;
  std::size_t links_broken = 0;  // in the readable files that remain; none is rewritten
};

Result<DeleteReport> plan_delete_file(const PlanContext& context, const policy::WritePath& path,
                                      bool permanent);
Result<DeleteReport> plan_delete_folder(const PlanContext& context, const policy::WritePath& path,
                                        bool permanent);

// How many links lead from other files to `path`, or to anything below it.
std::size_t count_links_into(const notes::IndexView& view, std::string_view path);

}  // namespace vc::structure
