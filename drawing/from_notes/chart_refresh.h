// Brings a sequence diagram, a Gantt chart or a timeline up to date with its Mermaid block.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "drawing/edit/drawing.h"

namespace vc::drawing {

struct ChartRefresh {
  std::vector<std::string> added{}, removed{};
  std::size_t kept_out = 0;  // because someone deleted them
  std::vector<std::string> warnings{};
};

// What a person has added stays, and so do their styles. In a sequence diagram, so do the labels
// that they changed and the places of the participants. The same source again changes nothing.
Result<ChartRefresh> refresh_chart(Drawing& drawing, const SourceGraph& source,
                                   const LayoutOptions& layout);

}  // namespace vc::drawing
