// Taking passages and definitions out of a note, and tidying the gaps.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "structure/restructure/draft.h"

namespace vc::structure {

// `lines` without the blank ones at either end. Empty if all are blank.
Range own_lines(std::string_view text, Range lines);

// The edits that take the sorted passages and the dropped definitions out of the draft's old text.
// A link that a passage leaves is a stand-in so far.
std::vector<DraftEdit> cuts_for(const Draft& draft, std::span<const Passage* const> passages);

// The parts of these lines of the old text that lie between dropped definitions.
std::vector<Range> kept_parts(const Draft& draft, Range lines);

}  // namespace vc::structure
