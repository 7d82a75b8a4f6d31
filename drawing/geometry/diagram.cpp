#include "drawing/geometry/diagram.h"

namespace vc::drawing {

double DiagramFrame::title_strip() const {
  constexpr double kTitleGap = 4;
  return title.empty() ? 0 : std::ceil(title.height) + kTitleGap;
}

Box DiagramFrame::with_title() const {
  return {box.x, box.y - title_strip(), box.width, box.height + title_strip()};
}

Box label_box(const DiagramEdge& edge) {
  return Box::around(edge.path.label_centre(), edge.label);
}

Box bounds_of(const Diagram& diagram) {
  std::optional<Box> bounds;
  for (const DiagramNode& node : diagram.nodes) include(bounds, node.figure.bounds());
  for (const DiagramFrame& frame : diagram.frames) {
    if (!frame.box.size().empty()) include(bounds, frame.with_title());
  }
  for (const DiagramEdge& edge : diagram.edges) {
    if (edge.path.points.empty()) continue;
    include(bounds, bounds_of(edge.path.traced()));
    if (!edge.label.empty()) include(bounds, label_box(edge));
  }
  return bounds.value_or(Box{});
}

std::vector<bool> follow_frames(Diagram& diagram) {
  std::vector<bool> changed(diagram.nodes.size());
  for (std::size_t index = 0; index < changed.size(); ++index) {
    DiagramNode& node = diagram.nodes[index];
    if (node.solid || !node.frame) continue;
    changed[index] = node.figure.box != diagram.frames[*node.frame].box;
    node.figure.box = diagram.frames[*node.frame].box;
  }
  return changed;
}

void translate(Diagram& diagram, Point by) {
  for (DiagramNode& node : diagram.nodes) node.figure.box = node.figure.box.moved(by);
  for (DiagramFrame& frame : diagram.frames) frame.box = frame.box.moved(by);
  for (DiagramEdge& edge : diagram.edges) {
    for (Point& point : edge.path.points) point = point + by;
  }
}

}  // namespace vc::drawing
