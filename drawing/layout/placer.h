// Finds room for shapes among those that already have a place.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "drawing/geometry/spatial_index.h"
#include "drawing/geometry/spot_search.h"
#include "drawing/layout/parts.h"

namespace vc::drawing {

struct RoomRequest {
  Box wanted;
  std::optional<std::size_t> frame{};  // to lie in, which grows if it must
  double gap = 0;                      // to keep from other shapes
  bool avoid_arrows = true;
  SpotCost preference{};      // given the centre; may be empty
  bool is_there_now = false;  // so a shape round the wanted box was drawn there on purpose
};

// Knows the placed nodes, the frames that have a box, and the arrows that have points.
class Placer {
 public:
  Placer(Diagram& diagram, std::vector<bool> placed);

  [[nodiscard]] bool is_placed(std::size_t node) const { return placed_[node]; }
  [[nodiscard]] bool fits(const RoomRequest& request) const;
  // The free box nearest to the wanted one, with its corner on whole pixels.
  [[nodiscard]] Box find_room(RoomRequest request) const;
  // Whether a placed shape lies across the segment, other than one that it starts or ends in.
  [[nodiscard]] bool blocks(const LineSegment& segment) const;

  // Moves the node so that its bounds are `room`, and grows its frames to hold it.
  void put(std::size_t node, const Box& room);
  // Finds room for a laid-out part near where it is, in `frame`, and puts it back into the diagram.
  void put(DiagramPart part, double gap, std::optional<std::size_t> frame = {});
  // Grows the frame, and those round it, to hold the box.
  void hold(std::size_t frame, const Box& box);

 private:
  struct FrameGrowth {
    std::vector<std::pair<std::size_t, Box>> boxes{};  // of the frames that grow
    double added = 0;                                  // to their widths and heights
    std::size_t engulfed = 0;
    bool is_tight = false;  // it keeps off its neighbours only by giving up its padding
  };

  void occupy(std::size_t node);
  void add_arrow(const DiagramEdge& edge);
  [[nodiscard]] bool is_free(const Box& box, const RoomRequest& request) const;
  [[nodiscard]] FrameGrowth growth_round(std::size_t innermost, Box box, bool is_tight) const;
  [[nodiscard]] FrameGrowth growth_to_hold(std::size_t frame, const Box& box) const;
  [[nodiscard]] std::size_t count_engulfed(std::size_t frame, const DiagramFrame& grown) const;
  [[nodiscard]] std::optional<Box> search(const RoomRequest& request, bool may_engulf) const;

  Diagram& diagram_;
  std::vector<bool> placed_;
  std::vector<bool> is_zone_;
  std::vector<std::pair<std::size_t, Box>> shapes_;  // node and bounds, by item of shape_index_
  SpatialIndex shape_index_;
  std::vector<LineSegment> strokes_;  // arrows, and the diagonals of their labels
  SpatialIndex stroke_index_;
};

}  // namespace vc::drawing
