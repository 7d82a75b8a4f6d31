#include "drawing/geometry/end_labels.h"

#include <limits>

#include "drawing/geometry/spatial_index.h"

namespace vc::drawing {
namespace {

class EndLabelPlacer {
 public:
  explicit EndLabelPlacer(const Diagram& diagram) {
    for (const DiagramNode& node : diagram.nodes) {
      if (node.solid) take(node.figure.bounds());
    }
    for (const DiagramFrame& frame : diagram.frames) take(frame.title_box());
    for (const DiagramEdge& edge : diagram.edges) {
      if (edge.path.points.empty()) continue;
      if (!edge.label.empty()) take(label_box(edge));
      const std::vector<Point> line = edge.path.traced();
      for (std::size_t i = 1; i < line.size(); ++i) {
        stroke_index_.add(strokes_.emplace_back(LineSegment{line[i - 1], line[i]}));
      }
    }
  }

  // `onward` leads from the tip along the arrow.
  Box place(Size size, Point tip, Point onward) {
    constexpr double kArrowheadHalfWidth = 10;
    constexpr double kStep = 12;
    constexpr int kSteps = 8;
    if (size.empty()) return {};
    const Point right{std::abs(onward.y) >= std::abs(onward.x) ? Point{onward.y, -onward.x}
                                                               : Point{-onward.y, onward.x}};
    const Point aside = right * (right.x - right.y < 0 ? -1 : 1);  // to the right, or above
    Box best;
    double least = std::numeric_limits<double>::max();
    for (int step = 0; step < kSteps; ++step) {
      for (const double side : {1, -1}) {
        const Point centre =
            tip + (onward * (half_extent_along(size, onward) + (step * kStep))) +
            (aside * (side * (half_extent_along(size, aside) + kArrowheadHalfWidth)));
        const Box box = Box::around(rounded(centre), size);
        const double cost = step + clutter(box);
        if (cost >= least) continue;
        least = cost;
        best = box;
      }
    }
    take(best);
    return best;
  }

 private:
  void take(const Box& box) { box_index_.add(boxes_.emplace_back(box)); }

  // In steps along the arrow that it is worth to avoid.
  [[nodiscard]] double clutter(const Box& box) const {
    const Box padded = box.grown(1);
    const auto covers = [&](std::size_t item) { return padded.overlaps(boxes_[item]); };
    const auto strikes = [&](std::size_t item) { return cuts(strokes_[item], padded); };
    return (box_index_.any_near(padded, covers) ? 20 : 0) +
           (stroke_index_.any_near(padded, strikes) ? 4.5 : 0);
  }

  std::vector<Box> boxes_;
  SpatialIndex box_index_;
  std::vector<LineSegment> strokes_;
  SpatialIndex stroke_index_;
};

}  // namespace

std::vector<EndLabelBoxes> place_end_labels(const Diagram& diagram) {
  std::vector<EndLabelBoxes> boxes(diagram.edges.size());
  std::optional<EndLabelPlacer> placer;
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    const DiagramEdge& edge = diagram.edges[index];
    if ((edge.start_label.empty() && edge.end_label.empty()) || edge.path.points.size() < 2)
      continue;
    if (!placer) placer.emplace(diagram);
    const std::vector<Point> line = edge.path.traced();
    boxes[index].start = placer->place(edge.start_label, line.front(), unit(line[1] - line[0]));
    boxes[index].end =
        placer->place(edge.end_label, line.back(), unit(line[line.size() - 2] - line.back()));
  }
  return boxes;
}

}  // namespace vc::drawing
