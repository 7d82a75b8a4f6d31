#include "drawing/layout/placer.h"

namespace vc::drawing {
namespace {

constexpr double kPlacingStep = 20;
constexpr double kStrokeClearance = 16;
constexpr double kTightGap = 20;
constexpr double kFrameClearance = 8;

Box on_whole_pixels(const Box& box) {
  return {std::round(box.x), std::round(box.y), box.width, box.height};
}

}  // namespace

Placer::Placer(Diagram& diagram, std::vector<bool> placed)
    : diagram_(diagram), placed_(std::move(placed)), is_zone_(placed_.size()) {
  for (std::size_t node = 0; node < placed_.size(); ++node) {
    if (placed_[node]) occupy(node);
  }
  for (const DiagramEdge& edge : diagram.edges) add_arrow(edge);
}

void Placer::occupy(std::size_t node) {
  placed_[node] = true;
  if (!diagram_.nodes[node].solid) return;
  const Box bounds = diagram_.nodes[node].figure.bounds();
  shape_index_.each_near(bounds, [&](std::size_t item) {
    const auto& [other, box] = shapes_[item];
    if (box.holds(bounds)) is_zone_[other] = true;
    if (bounds.holds(box)) is_zone_[node] = true;
  });
  shapes_.emplace_back(node, bounds);
  shape_index_.add(bounds);
}

void Placer::add_arrow(const DiagramEdge& edge) {
  if (edge.path.points.empty()) return;
  const auto add = [&](Point from, Point to) {
    stroke_index_.add(strokes_.emplace_back(LineSegment{from, to}));
  };
  const std::vector<Point> line = corners_of(edge.path.traced());
  for (std::size_t i = 0; i + 1 < line.size(); ++i) add(line[i], line[i + 1]);
  if (edge.label.empty()) return;
  const std::vector<Point> corners = Figure{label_box(edge)}.outline();
  add(corners[0], corners[2]);
  add(corners[1], corners[3]);
}

bool Placer::is_free(const Box& box, const RoomRequest& request) const {
  const Box padded = box.grown(request.gap);
  const auto in_the_way = [&](std::size_t item) {
    const auto& [node, bounds] = shapes_[item];
    if (!padded.overlaps(bounds)) return false;
    // A shape that someone drew round others is a zone, and has room inside.
    const Figure& figure = diagram_.nodes[node].figure;
    const bool is_roomy = is_zone_[node] || (request.is_there_now && bounds.holds(request.wanted));
    if (!is_roomy || !bounds.holds(box)) return true;
    const std::vector<Point> outline = figure.outline();
    return std::ranges::any_of(Figure{box}.outline(),
                               [&](Point corner) { return depth_in(outline, corner) < 4; });
  };
  if (shape_index_.any_near(padded, in_the_way)) return false;
  for (std::size_t frame = 0; frame < diagram_.frames.size(); ++frame) {
    const DiagramFrame& other = diagram_.frames[frame];
    if (other.box.size().empty() || !padded.overlaps(other.with_title())) continue;
    if (!is_within(diagram_, request.frame, frame)) return false;
  }
  const Box clear = box.grown(kStrokeClearance);
  return !request.avoid_arrows || !stroke_index_.any_near(clear, [&](std::size_t item) {
    return cuts(strokes_[item], clear);
  });
}

Placer::FrameGrowth Placer::growth_round(std::size_t innermost, Box box, bool is_tight) const {
  FrameGrowth growth{.is_tight = is_tight};
  for (std::optional frame = innermost; frame; frame = diagram_.frames[*frame].parent) {
    DiagramFrame grown = diagram_.frames[*frame];
    const Box content = is_tight ? box.grown(kFrameClearance + 1 - kFramePadding) : box;
    if (grown.box.size().empty()) {
      grown.box = frame_box_around(content, grown);
    } else if (grown.interior().grown(-kFrameClearance).holds(box)) {
      break;
    } else {
      const Box before = grown.box;
      grown.set_interior(grown.interior().united(frame_box_around(content, {})));
      growth.added += grown.box.width + grown.box.height - before.width - before.height;
    }
    growth.boxes.emplace_back(*frame, grown.box);
    growth.engulfed += count_engulfed(*frame, grown);
    box = grown.with_title();
  }
  return growth;
}

Placer::FrameGrowth Placer::growth_to_hold(std::size_t frame, const Box& box) const {
  FrameGrowth padded = growth_round(frame, box, false);
  return padded.engulfed == 0 ? std::move(padded) : growth_round(frame, box, true);
}

void Placer::hold(std::size_t frame, const Box& box) {
  const FrameGrowth growth = growth_to_hold(frame, box);
  for (const auto& [index, grown] : growth.boxes) diagram_.frames[index].box = grown;
}

// The strangers and frames that a frame would newly reach, were it to grow so.
std::size_t Placer::count_engulfed(std::size_t frame, const DiagramFrame& grown) const {
  const DiagramFrame& before = diagram_.frames[frame];
  if (grown.box == before.box) return 0;
  const Box reach = grown.with_title().grown(kFrameClearance);
  const auto newly = [&](const Box& box) {
    return reach.overlaps(box) && (before.box.size().empty() || !before.with_title().overlaps(box));
  };
  std::size_t count = 0;
  shape_index_.each_near(reach, [&](std::size_t item) {
    const auto& [node, bounds] = shapes_[item];
    count += newly(bounds) && !is_within(diagram_, diagram_.nodes[node].frame, frame) ? 1 : 0;
  });
  for (std::size_t other = 0; other < diagram_.frames.size(); ++other) {
    const DiagramFrame& neighbour = diagram_.frames[other];
    if (neighbour.box.size().empty() || !newly(neighbour.with_title())) continue;
    count += is_within(diagram_, other, frame) || is_within(diagram_, frame, other) ? 0 : 1;
  }
  return count;
}

bool Placer::fits(const RoomRequest& request) const {
  return is_free(request.wanted, request) &&
         (!request.frame || growth_to_hold(*request.frame, request.wanted).engulfed == 0);
}

std::optional<Box> Placer::search(const RoomRequest& request, bool may_engulf) const {
  constexpr double kEngulfingCost = 600;
  constexpr double kTightFrameCost = 200;
  const Size size = request.wanted.size();
  const Box frame = request.frame ? diagram_.frames[*request.frame].box : Box{};
  const auto cost = [&](Point centre) -> std::optional<double> {
    const Box box = Box::around(centre, size);
    if (!is_free(box, request)) return std::nullopt;
    double extra = 0;
    if (request.frame) {
      const FrameGrowth growth = growth_to_hold(*request.frame, box);
      if (growth.engulfed > 0 && !may_engulf) return std::nullopt;
      extra = (static_cast<double>(growth.engulfed) * kEngulfingCost) + growth.added +
              (growth.is_tight ? kTightFrameCost : 0);
    }
    if (!request.preference) return extra;
    const std::optional<double> liking = request.preference(centre);
    return liking ? std::optional(extra + *liking) : std::nullopt;
  };
  Point start = request.wanted.centre();
  double reach = std::numeric_limits<double>::max();
  if (!frame.size().empty()) {
    start = {std::clamp(start.x, frame.x, frame.right()),
             std::clamp(start.y, frame.y, frame.bottom())};
    if (!may_engulf) reach = std::max(frame.width + size.width, frame.height + size.height) + 300;
  }
  start = on_whole_pixels(Box::around(start, size)).centre();
  const std::optional<Point> centre = cheapest_spot(start, kPlacingStep, cost, reach);
  if (!centre) return std::nullopt;
  return on_whole_pixels(Box::around(*centre, size));
}

Box Placer::find_room(RoomRequest request) const {
  if (const std::optional<Box> room = search(request, false)) return *room;
  request.avoid_arrows = false;
  request.gap = std::min(request.gap, kTightGap);
  if (const std::optional<Box> room = search(request, false)) return *room;
  return search(request, true).value_or(request.wanted);
}

bool Placer::blocks(const LineSegment& segment) const {
  return shape_index_.any_along(segment, 0, [&](std::size_t item) {
    const Box& box = shapes_[item].second;
    return cuts(segment, box) && !box.holds(segment.from) && !box.holds(segment.to);
  });
}

void Placer::put(std::size_t node, const Box& room) {
  DiagramNode& moving = diagram_.nodes[node];
  if (room != moving.figure.bounds()) {
    moving.figure.box = on_whole_pixels(Box::around(room.centre(), moving.figure.box.size()));
  }
  if (moving.frame && moving.solid) hold(*moving.frame, moving.figure.bounds());
  occupy(node);
}

void Placer::put(DiagramPart part, double gap, std::optional<std::size_t> frame) {
  const Box bounds = bounds_of(part.diagram);
  const RoomRequest request{bounds, frame, gap};
  if (!fits(request)) {
    const Point shift = find_room(request).corner() - bounds.corner();
    translate(part.diagram, rounded(shift));
  }
  if (frame) hold(*frame, bounds_of(part.diagram));
  part.put_back(diagram_);
  for (const std::size_t node : part.nodes) occupy(node);
  for (const std::size_t edge : part.edges) add_arrow(diagram_.edges[edge]);
}

}  // namespace vc::drawing
