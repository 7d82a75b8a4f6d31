#include "drawing/geometry/quality.h"

#include "drawing/geometry/spatial_index.h"

namespace vc::drawing {
namespace {

using Polygon = std::vector<Point>;

constexpr double kTouchSlack = 2;  // how far things may reach into each other unnoticed
constexpr double kDeepestEnd = 6;
constexpr double kFarthestEnd = 34;

double depth_behind_side(const Polygon& polygon, std::size_t side, Point point) {
  const Point start = polygon[side];
  return cross(unit(polygon[(side + 1) % polygon.size()] - start), point - start);
}

bool has_separating_side(const Polygon& polygon, const Polygon& other) {
  for (std::size_t side = 0; side < polygon.size(); ++side) {
    const auto outside = [&](Point p) {
      return depth_behind_side(polygon, side, p) <= kTouchSlack;
    };
    if (std::ranges::all_of(other, outside)) return true;
  }
  return false;
}

bool polygons_overlap(const Polygon& a, const Polygon& b) {
  return !has_separating_side(a, b) && !has_separating_side(b, a);
}

bool polygon_holds(const Polygon& outer, const Polygon& inner) {
  return std::ranges::all_of(inner, [&](Point p) { return depth_in(outer, p) >= -kTouchSlack; });
}

bool cuts_polygon(const LineSegment& segment, const Polygon& polygon) {
  double enter = 0;
  double leave = 1;
  for (std::size_t side = 0; side < polygon.size(); ++side) {
    const double from = depth_behind_side(polygon, side, segment.from) - kTouchSlack;
    const double to = depth_behind_side(polygon, side, segment.to) - kTouchSlack;
    if (from < 0 && to < 0) return false;
    if (from < 0) enter = std::max(enter, from / (from - to));
    if (to < 0) leave = std::min(leave, from / (from - to));
  }
  return enter < leave;
}

void sort_distinct(IndexPairs& pairs) {
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
}

class FaultFinder {
 public:
  explicit FaultFinder(const Diagram& diagram) : diagram_(diagram), zone_(diagram.nodes.size()) {
    for (const DiagramNode& node : diagram.nodes) {
      bounds_.push_back(node.figure.bounds());
      outlines_.push_back(node.figure.outline());
      shapes_.add(bounds_.back());
    }
    for (const DiagramFrame& frame : diagram.frames) frames_.add(frame.box);
  }

  LayoutFaults find() && {
    for (std::size_t node = 0; node < diagram_.nodes.size(); ++node) check_node(node);
    for (std::size_t edge = 0; edge < diagram_.edges.size(); ++edge) {
      if (diagram_.edges[edge].path.points.empty()) continue;
      check_arrow(edge);
      check_ends(edge);
      if (!diagram_.edges[edge].label.empty()) check_label(edge);
    }
    for (std::size_t frame = 0; frame < diagram_.frames.size(); ++frame) check_frame(frame);
    for (IndexPairs* pairs :
         {&faults_.overlaps, &faults_.arrows_through_shapes, &faults_.labels_on_shapes,
          &faults_.labels_on_labels, &faults_.misframed, &faults_.arrows_through_frames}) {
      sort_distinct(*pairs);
    }
    return std::move(faults_);
  }

 private:
  [[nodiscard]] bool counts(std::size_t node) const {
    const Box& box = diagram_.nodes[node].figure.box;
    return diagram_.nodes[node].solid && std::min(box.width, box.height) > 2 * kTouchSlack;
  }

  void check_node(std::size_t node) {
    if (!counts(node)) return;
    const std::optional<std::size_t> frame = diagram_.nodes[node].frame;
    if (frame && !diagram_.frames[*frame].interior().grown(kTouchSlack).holds(bounds_[node])) {
      faults_.misframed.emplace_back(node, *frame);
    }
    shapes_.each_near(bounds_[node], [&](std::size_t other) {
      if (other <= node || !counts(other) || !bounds_[node].overlaps(bounds_[other])) return;
      if (!polygons_overlap(outlines_[node], outlines_[other])) return;
      const bool holds = polygon_holds(outlines_[node], outlines_[other]);
      if (holds == polygon_holds(outlines_[other], outlines_[node])) {
        faults_.overlaps.emplace_back(node, other);
      } else {
        zone_[holds ? node : other] = true;
      }
    });
  }

  void check_arrow(std::size_t index) {
    const DiagramEdge& edge = diagram_.edges[index];
    const std::vector<Point> line = edge.path.traced();
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
      const LineSegment segment{line[i], line[i + 1]};
      shapes_.each_along(segment, 0, [&](std::size_t node) {
        if (node == edge.from || node == edge.to || !cuts(segment, bounds_[node])) return;
        const Polygon& outline = outlines_[node];
        const bool ends_in_zone = zone_[node] && (depth_in(outline, line.front()) > 0 ||
                                                  depth_in(outline, line.back()) > 0);
        if (counts(node) && !ends_in_zone && cuts_polygon(segment, outline)) {
          faults_.arrows_through_shapes.emplace_back(index, node);
        }
      });
      frames_.each_along(segment, 0, [&](std::size_t frame) {
        const Box& box = diagram_.frames[frame].box;
        if (!diagram_.frames[frame].title_inside || !cuts(segment, box.grown(-kTouchSlack))) return;
        if (!box.holds(line.front()) && !box.holds(line.back()))
          faults_.arrows_through_frames.emplace_back(index, frame);
      });
    }
  }

  void check_ends(std::size_t index) {
    const DiagramEdge& edge = diagram_.edges[index];
    const auto loose = [&](std::size_t node, Point end) {
      const double depth = depth_in(outlines_[node], end);
      return counts(node) && (depth > kDeepestEnd || depth < -kFarthestEnd);
    };
    if (loose(edge.from, edge.path.points.front()) || loose(edge.to, edge.path.points.back())) {
      faults_.loose_ends.push_back(index);
    }
  }

  void check_label(std::size_t edge) {
    const Box box = label_box(diagram_.edges[edge]);
    const Polygon outline = Figure{box}.outline();
    shapes_.each_near(box, [&](std::size_t node) {
      if (!counts(node) || zone_[node] || !box.overlaps(bounds_[node])) return;
      if (polygons_overlap(outline, outlines_[node])) {
        faults_.labels_on_shapes.emplace_back(edge, node);
      }
    });
    labels_.each_near(box, [&](std::size_t item) {
      if (box.grown(-kTouchSlack).overlaps(label_box(diagram_.edges[labelled_[item]]))) {
        faults_.labels_on_labels.emplace_back(labelled_[item], edge);
      }
    });
    labels_.add(box);
    labelled_.push_back(edge);
  }

  void check_frame(std::size_t frame) {
    const Box box = diagram_.frames[frame].with_title().grown(-kTouchSlack);
    if (box.size().empty()) return;
    shapes_.each_near(box, [&](std::size_t node) {
      if (counts(node) && box.overlaps(bounds_[node]) &&
          !is_within(diagram_, diagram_.nodes[node].frame, frame)) {
        faults_.misframed.emplace_back(node, frame);
      }
    });
    const std::optional<std::size_t> parent = diagram_.frames[frame].parent;
    if (parent && !diagram_.frames[*parent].interior().holds(box))
      faults_.frame_overlaps.emplace_back(frame, *parent);
    for (std::size_t other = frame + 1; other < diagram_.frames.size(); ++other) {
      const DiagramFrame& neighbour = diagram_.frames[other];
      if (!neighbour.box.size().empty() && box.overlaps(neighbour.with_title()) &&
          !is_within(diagram_, frame, other) && !is_within(diagram_, other, frame)) {
        faults_.frame_overlaps.emplace_back(frame, other);
      }
    }
  }

  const Diagram& diagram_;
  std::vector<Box> bounds_;
  std::vector<Polygon> outlines_;
  std::vector<bool> zone_;
  SpatialIndex shapes_;
  SpatialIndex frames_;
  SpatialIndex labels_;
  std::vector<std::size_t> labelled_;  // the edge of each item in labels_
  LayoutFaults faults_;
};

}  // namespace

LayoutFaults find_layout_faults(const Diagram& diagram) {
  return FaultFinder(diagram).find();
}

}  // namespace vc::drawing
