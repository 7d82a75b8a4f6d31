// What an arrow has to avoid: shapes (always), and other arrows and their labels (if it can).
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "drawing/geometry/diagram.h"
#include "drawing/geometry/spatial_index.h"

namespace vc::drawing {

// Costs are in pixels of extra length that avoiding the thing is worth.
inline constexpr double kCrossingCost = 180;

class Surroundings {
 public:
  // Takes in the shapes and the routed edges. Without `mind_arrows`, only labels are remembered,
  // which keeps a hairball of thousands of arrows from costing quadratic time.
  Surroundings(const Diagram& diagram, bool mind_arrows);

  void add_routed(const DiagramEdge& edge);
  // The queries below are about this edge: its ends, and zones round them, are not in its way.
  void focus_on(const DiagramEdge& edge);

  [[nodiscard]] const Figure& source() const { return source_; }
  [[nodiscard]] const Figure& target() const { return target_; }
  [[nodiscard]] Size label() const { return label_; }
  // Whether the edge's start, or else its end, is on a frame.
  [[nodiscard]] bool is_frame_end(bool start) const { return is_frame(start ? from_ : to_); }

  // A shape that comes within `clearance` of the segment.
  [[nodiscard]] std::optional<Box> blocker(const LineSegment& segment, double clearance) const;
  [[nodiscard]] bool is_clear(const std::vector<Point>& line, double clearance) const;
  // Whether the box keeps off all shapes, the ends included, and all labels.
  [[nodiscard]] bool has_room_for(const Box& box) const;

  // The cost of crossing and hugging arrows, and of running through labels and frame titles.
  [[nodiscard]] double clutter(const LineSegment& segment) const;
  // The length of the line and all its clutter.
  [[nodiscard]] double cost_of(const std::vector<Point>& line) const;
  // The cost of a label that hides other arrows.
  [[nodiscard]] double clutter_under(const Box& box) const;

  [[nodiscard]] std::vector<Box> shapes_in(const Box& window) const;
  [[nodiscard]] std::vector<Box> texts_in(const Box& window) const;
  [[nodiscard]] std::vector<LineSegment> lines_in(const Box& window) const;

 private:
  [[nodiscard]] bool is_frame(std::size_t node) const;
  [[nodiscard]] bool holds_an_end(std::size_t frame) const;
  [[nodiscard]] bool is_in_the_way(std::size_t shape) const;
  [[nodiscard]] double crossing_cost(std::size_t line) const;
  void add_text(const Box& box);
  void add_line(const LineSegment& segment);

  const Diagram& diagram_;
  bool mind_arrows_;
  std::vector<Box> shapes_;  // the nodes, then the labelled boxes
  std::vector<Box> texts_;
  std::vector<LineSegment> lines_;
  std::vector<std::size_t> side_frames_;  // the first of lines_ are the sides of these frames
  SpatialIndex shape_index_;
  SpatialIndex text_index_;
  SpatialIndex line_index_;
  std::size_t from_ = 0;
  std::size_t to_ = 0;
  Figure source_;
  Figure target_;
  Size label_;
};

// Where an arrow ends that meets the figure on the ray from `inside` along `direction`.
Point arrow_end(const Figure& figure, Point inside, Point direction);

}  // namespace vc::drawing
