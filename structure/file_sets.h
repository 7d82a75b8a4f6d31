// Sets of indexed files, as several plans need them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "notes/index/view.h"

namespace vc::structure {

// Sorts by path and drops repeats.
void make_unique_files(notes::IndexedFiles& files);

// The file at `path`, or else all the files below it.
notes::IndexedFiles files_at(const notes::IndexView& view, std::string_view path);

std::vector<std::string_view> paths_of(const notes::IndexedFiles& files);

// Every file whose links can depend on these paths: the files at them, and those with a link that
// ends in one of their names. A path need not exist.
notes::IndexedFiles files_concerned_with(const notes::IndexView& view,
                                         const std::vector<std::string_view>& paths);

// A sentence that names the first few of these files, which the index could not look into.
std::string unread_notice(const notes::IndexedFiles& unread);

}  // namespace vc::structure
