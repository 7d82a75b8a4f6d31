// Links that a change leaves leading nowhere, or to another file.
#pragma once

#include <span>

#include "notes/index/view.h"
#include "structure/rewrite/rewriter.h"
#include "vault/change.h"

namespace vc::structure {

// Counts, by the linking file's path afterwards, the links that read the same before and after
// `changes`, and that worked before but no longer reach the same file, heading or block.
PlacesByFile disturbed_links(const notes::IndexView& before, const notes::IndexView& after,
                             std::span<const vault::ChangedFile> changes);

}  // namespace vc::structure
