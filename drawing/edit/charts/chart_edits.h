// What the drawing tools do to a sequence diagram, a Gantt chart or a timeline. The last two are
// drawn from their text, and refuse any other change.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drawing/edit/editor.h"

namespace vc::drawing {

struct ChartEdit {
  std::vector<std::string> ids{};  // of what was added, changed, deleted or moved
  std::vector<std::string> warnings{};
};

bool holds_chart(const Scene& scene);
// Whether `source` is to be drawn as one, and not as a graph.
bool is_chart(const SourceGraph& source, const LayoutOptions& layout);

// In place of all that is there.
Result<ChartEdit> draw_chart(Drawing& drawing, const SourceGraph& source,
                             const LayoutOptions& layout, DrawingStyle style,
                             const ImageFinder& find_image);

// Like those of an Editor, to which they leave whatever else is in the drawing.
Result<ChartEdit> add_to_chart(Drawing& drawing, Graph graph, const ImageFinder& find_image);
Result<ChartEdit> update_chart(Drawing& drawing, GraphPatch patch, const ImageFinder& find_image);
Result<ChartEdit> remove_from_chart(Drawing& drawing, const std::vector<std::string>& ids);

// For a drawing that holds a chart or is to become a sequence diagram. Under another layout a
// sequence diagram becomes a graph.
Result<ChartEdit> lay_out_chart(Drawing& drawing, const LayoutOptions& layout);

// Paints a Gantt chart or a timeline over an earlier one, and gives warnings.
Result<std::vector<std::string>> paint_text_chart(Drawing& drawing, const SourceGraph& source,
                                                  const ElementStyle& style);
// Deletes the chart, and nothing else.
void erase_chart(const Scene& scene);

// In Mermaid of its own kind. Of a sequence diagram only the `chosen` participants, if any are.
std::string chart_mermaid(const Scene& scene, const std::vector<Element*>& chosen);

}  // namespace vc::drawing
