// Lays out a sequence diagram.
#pragma once

#include <string_view>
#include <vector>

#include "drawing/layout/charts/plate.h"
#include "drawing/model/sequence.h"

namespace vc::drawing {

// The part of a participant that messages are bound to.
inline constexpr std::string_view kLifelinePart = "lifeline";

// The sequence is mended and named, and each participant has its size. Those with a position keep
// it, unless something needs the room. Its mark has only a box, since it is a node like any other.
Plate lay_out_sequence(const Sequence& sequence, const ChartMetrics& paper, LayoutSpacing spacing);

// A condition is shown in brackets.
std::string guard_text(std::string_view condition);
std::string_view without_guard_brackets(std::string_view shown);

}  // namespace vc::drawing
