// An edge of a canvas has no route: it is a curve from the middle of one side to another's.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "drawing/canvas/content.h"
#include "drawing/geometry/spatial_index.h"

namespace vc::drawing {

struct SidePair {
  CardSide from = CardSide::bottom;
  CardSide to = CardSide::top;

  bool operator==(const SidePair&) const = default;
};

SidePair facing_sides(const Box& from, const Box& to);
// The side of `box` that is nearest to `point`.
CardSide side_near(const Box& box, Point point);

// The curve in short steps, an even number of them. A side that is not given faces the other end.
std::vector<Point> edge_curve(const CanvasEdge& edge, const Box& from, const Box& to);

// Chooses sides whose curve passes no card and hides no other edge, where there are such.
class SideChooser {
 public:
  explicit SideChooser(const std::vector<CanvasNode>& nodes);

  // An edge that keeps its sides.
  void keep(const CanvasEdge& edge);
  // `hint` wins over the facing sides if its two face each other as well.
  void choose(CanvasEdge& edge, const Box& from, const Box& to, std::optional<SidePair> hint = {});

 private:
  using Port = std::pair<std::string, std::optional<CardSide>>;
  static std::pair<Port, Port> ports_of(const CanvasEdge& edge);
  // 0 if nothing is in the way.
  double hindrance(const CanvasEdge& edge, const std::vector<Point>& curve) const;

  std::vector<Box> cards_;
  SpatialIndex index_;
  std::map<std::pair<Port, Port>, int> uses_;
};

}  // namespace vc::drawing
