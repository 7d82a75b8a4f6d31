// Brings a sequence diagram, a Gantt chart or a timeline up to date with its Mermaid block.
#pragma once

#include "drawing/from_notes/refresh.h"

namespace vc::drawing {

// What a person has added stays, and so do their styles. In a sequence diagram, so do the labels
// that they changed and the places of the participants. The same source again changes nothing.
Result<Refreshed> refresh_chart(Drawing& drawing, const SourceGraph& source,
                                const LayoutOptions& layout);

// Deletes a chart that was drawn from notes which now give a graph.
void erase_chart_from_notes(const Scene& scene);

}  // namespace vc::drawing
