// Edits the text of Obsidian's bookmarks.json, changing no other byte.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "structure/rewrite/subpath_rule.h"

namespace vc::structure {

// The new path for a bookmark, or nothing to leave it alone.
using PathMapping = std::function<std::optional<std::string>(std::string_view path)>;

std::string with_bookmark_paths(std::string_view json, const PathMapping& mapping);

// Makes the bookmarks of headings and blocks follow them.
void follow_in_bookmarks(vault::Transaction& transaction, const notes::IndexView& view,
                         const SubpathMapping& mapping);

}  // namespace vc::structure
