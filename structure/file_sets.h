// Sets of indexed files, as several plans need them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "notes/index/view.h"

namespace vc {

// Sorts by path and drops repeats.
void make_unique_files(IndexedFiles& files);

// The file at `path`, or else all the files below it.
IndexedFiles files_at(const IndexView& view, std::string_view path);

std::vector<std::string_view> paths_of(const IndexedFiles& files);

// Every file whose links can depend on these paths: the files at them, and those with a link that
// ends in one of their names. A path need not exist.
IndexedFiles files_concerned_with(const IndexView& view,
                                  const std::vector<std::string_view>& paths);

// A sentence that names the first few of these files, which the index could not look into.
std::string unread_notice(const IndexedFiles& unread);

}  // namespace vc
