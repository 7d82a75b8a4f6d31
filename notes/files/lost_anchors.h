// The headings and block ids that an edit takes out of a note, and the links that led to them.
#pragma once

#include <cstddef>
#include <string_view>

#include "notes/index/view.h"

namespace vc::notes {

// False for most edits, which then need not wait for the index.
bool may_lose_anchors(std::string_view before, std::string_view after);

// The links, from any file, to a place that the note at `path` had in `before` and lacks in `view`.
std::size_t count_links_to_lost_anchors(const IndexView& view, std::string_view path,
                                        std::string_view before);

}  // namespace vc::notes
