// Fits a layered or tree arrangement on the page.
#pragma once

#include "drawing/layout/kinds.h"
#include "drawing/layout/layered/layer_graph.h"

namespace vc::drawing {

// Trials are affordable, and a preview can be readable, up to here.
inline constexpr std::size_t kMostNodesFitted = 90;

// Whether an arrangement that is too wide may give up its even ranks.
enum class Staggering : std::uint8_t { never, if_too_wide };

// Arranges a diagram that has been turned to flow down. Any arrows that it has are from before. If
// it needs layers it finds them in `layers`, or leaves them there for the next try at that graph.
using FlowArrangement = LayoutOutcome (*)(Diagram&, const LayoutJob&, Staggering,
                                          std::optional<LayerGraph>& layers);

// Whether the ranks of these shapes, without frames, would need more than the page.
bool is_longer_than_page(Diagram diagram, const LayoutJob& job);

// Runs the arrangement in the job's direction. If it is too wide its leaves are stacked and then
// its ranks staggered, and if it is too long it goes on in further columns. A diagram with familiar
// nodes keeps the stacks and columns that it has, and gets no others.
LayoutOutcome arrange_flow(Diagram& diagram, const LayoutJob& job, FlowArrangement arrangement);

}  // namespace vc::drawing
