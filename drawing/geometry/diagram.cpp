#include "drawing/geometry/diagram.h"

namespace vc::drawing {

double DiagramFrame::title_strip() const {
  constexpr double kTitleGap = 4;
  return title.empty() ? 0 : std::ceil(title.height) + kTitleGap;
}

Box DiagramFrame::with_title() const {
  const double strip = title_inside ? 0 : title_strip();
  return {box.x, box.y - strip, box.width, box.height + strip};
}

Box DiagramFrame::interior() const {
  const double strip = title_inside ? std::min(title_strip(), box.height) : 0;
  return {box.x, box.y + strip, box.width, box.height - strip};
}

void DiagramFrame::set_interior(const Box& interior) {
  const double strip = title_inside ? title_strip() : 0;
  box = {interior.x, interior.y - strip, interior.width, interior.height + strip};
}

Box DiagramFrame::title_box() const {
  constexpr Point kInset{12, 8};
  const Point corner = with_title().corner() + (title_inside ? kInset : Point{});
  return {corner.x, corner.y, std::min(box.width, title.width), title.height};
}

bool is_within(const Diagram& diagram, std::optional<std::size_t> inner,
               std::optional<std::size_t> outer) {
  while (inner && inner != outer) inner = diagram.frames[*inner].parent;
  return inner == outer;
}

std::optional<std::size_t> common_frame(const Diagram& diagram, std::optional<std::size_t> one,
                                        std::optional<std::size_t> other) {
  // Each walks up and then takes over the other's way, so both arrive after as many steps.
  std::optional<std::size_t> a = one;
  std::optional<std::size_t> b = other;
  while (a != b) {
    a = a ? diagram.frames[*a].parent : other;
    b = b ? diagram.frames[*b].parent : one;
  }
  return a;
}

std::vector<std::size_t> frames_inside_out(const Diagram& diagram) {
  std::vector<std::size_t> awaited(diagram.frames.size());
  for (const DiagramFrame& frame : diagram.frames) {
    if (frame.parent) ++awaited[*frame.parent];
  }
  std::vector<std::size_t> order;
  for (std::size_t frame = 0; frame < awaited.size(); ++frame) {
    if (awaited[frame] == 0) order.push_back(frame);
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    const std::optional<std::size_t> parent = diagram.frames[order[next]].parent;
    if (parent && --awaited[*parent] == 0) order.push_back(*parent);
  }
  return order;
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
