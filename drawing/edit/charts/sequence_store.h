// A sequence diagram as it is kept in a scene: each participant, box and step is an element, whose
// tags say what its looks do not. So what a person retypes or deletes there counts.
#pragma once

#include "drawing/model/sequence.h"
#include "drawing/scene/graph_view.h"

namespace vc::drawing {

// Mended, with the participants in the order in which they stand.
Sequence stored_sequence(const Scene& scene, const GraphView& view);

// With the arrows that a person has drawn between participants as messages too.
Sequence sequence_as_seen(const Scene& scene, const GraphView& view);

// Tags the elements of a sequence that has just been painted.
void store_sequence(const GraphView& view, const Sequence& sequence, const LayoutOptions& layout);

// A message that a person has pointed at something of their own is theirs from now on.
void release_diverted_messages(const Scene& scene, const GraphView& view);

}  // namespace vc::drawing
