#include "drawing/layout/settle.h"

#include <deque>
#include <ranges>

#include "drawing/geometry/quality.h"
#include "drawing/layout/arrange/arrange.h"
#include "drawing/layout/gaps.h"
#include "drawing/layout/placer.h"

namespace vc::drawing {
namespace {

// Elbows if most of the arrows are, so that new ones look like the old.
RouteOptions routing_like_the_rest(const Diagram& diagram, const LayoutJob& options) {
  std::ptrdiff_t balance = 0;
  for (const DiagramEdge& edge : diagram.edges) {
    if (!edge.path.points.empty()) balance += edge.path.style == PathStyle::elbow ? 1 : -1;
  }
  RouteOptions routing = routing_for(options);
  if (balance != 0) routing.manner = balance > 0 ? RouteManner::elbow : RouteManner::direct;
  return routing;
}

// Gives places to the nodes that have none.
class Settler {
 public:
  Settler(Diagram& diagram, const LayoutJob& options, const std::vector<bool>& placed)
      : diagram_(diagram),
        options_(options),
        gaps_(gaps_for(options.spacing)),
        incident_(incident_edges(diagram)),
        placer_(diagram, placed) {
    for (std::size_t node = 0; node < placed.size(); ++node) {
      if (placed[node] && diagram.nodes[node].solid) {
        include(content_, diagram.nodes[node].figure.bounds());
      }
    }
  }

  // A new frame goes round what it was given that has a place already.
  void draw_new_frames() {
    std::vector<std::optional<Box>> contents(diagram_.frames.size());
    for (std::size_t node = 0; node < diagram_.nodes.size(); ++node) {
      const DiagramNode& member = diagram_.nodes[node];
      if (member.frame && member.solid && placer_.is_placed(node))
        include(contents[*member.frame], member.figure.bounds());
    }
    for (const DiagramFrame& frame : diagram_.frames) {
      if (frame.parent && !frame.box.size().empty())
        include(contents[*frame.parent], frame.with_title());
    }
    for (std::size_t frame = 0; frame < contents.size(); ++frame) {
      if (has_box(frame)) contents[frame].reset();
    }
    for (const std::size_t frame : frames_inside_out(diagram_)) {
      if (contents[frame]) placer_.hold(frame, *contents[frame]);
    }
  }

  void keep(std::size_t node) { put(node, diagram_.nodes[node].figure.bounds()); }

  void keep_if_it_fits(std::size_t node) {
    constexpr double kLeastGap = 2;
    constexpr double kLeastArrowRoom = 24;
    const Box bounds = diagram_.nodes[node].figure.bounds();
    RoomRequest request{bounds, diagram_.nodes[node].frame, kLeastGap, false};
    request.is_there_now = true;
    const auto crowds = [&](const Neighbour& other) {
      return bounds.grown(kLeastArrowRoom).overlaps(other.box) && !other.box.holds(bounds);
    };
    if (!diagram_.nodes[node].solid ||
        (placer_.fits(request) && std::ranges::none_of(placed_neighbours(node), crowds))) {
      keep(node);
      return;
    }
    request.gap = gaps_.node - 8;
    put(node, placer_.find_room(request));
  }

  void place_the_rest() {
    for (const std::size_t frame : frames_inside_out(diagram_)) {
      if (has_box(frame)) place_groups(frame);
    }
    place_groups({});
    // Outwards from what is there, so that each node has a neighbour to go by.
    for (const bool needs_neighbour : {true, false}) {
      for (std::size_t start = 0; start < diagram_.nodes.size(); ++start) {
        if (placer_.is_placed(start) || (needs_neighbour && placed_neighbours(start).empty()))
          continue;
        for (std::deque<std::size_t> queue{start}; !queue.empty(); queue.pop_front()) {
          const std::size_t node = queue.front();
          if (options_.progress.cancelled()) return;
          if (placer_.is_placed(node)) continue;
          options_.progress.report("Placing nodes", node, diagram_.nodes.size());
          place_node(node);
          for (const std::size_t edge : incident_[node]) {
            queue.push_back(other_end(diagram_.edges[edge], node));
          }
        }
      }
    }
    for (const std::size_t frame : frames_inside_out(diagram_)) {
      if (has_box(frame)) continue;
      place_apart(std::move(split_into_parts(diagram_, NodeGroups(1), NodeGroups{{frame}}).front()),
                  diagram_.frames[frame].parent);
    }
  }

 private:
  using FrameIndex = std::optional<std::size_t>;
  struct Neighbour {
    Box box;
    Point onward;  // the side of it on which the node belongs; zero for any
    double room;   // for the arrow and its label
  };

  [[nodiscard]] bool has_box(std::size_t frame) const {
    return !diagram_.frames[frame].box.size().empty();
  }

  // The innermost frame that has a place, from this one outwards.
  [[nodiscard]] FrameIndex placed_frame(FrameIndex frame) const {
    while (frame && !has_box(*frame)) frame = diagram_.frames[*frame].parent;
    return frame;
  }

  void put(std::size_t node, const Box& room) {
    placer_.put(node, room);
    include(content_, room);
  }

  [[nodiscard]] Point onward_from(const Box& neighbour, bool is_source) const {
    const Growth growth = diagram_kind(options_.type).growth;
    if (growth == Growth::along_direction)
      return flow_of(options_.direction) * (is_source ? 1 : -1);
    if (growth == Growth::anywhere) return {};
    return {neighbour.centre().x < content_.value_or(neighbour).centre().x ? -1.0 : 1.0, 0};
  }

  [[nodiscard]] std::vector<Neighbour> placed_neighbours(std::size_t node) const {
    std::vector<Neighbour> neighbours;
    for (const std::size_t index : incident_[node]) {
      const DiagramEdge& edge = diagram_.edges[index];
      const std::size_t other = other_end(edge, node);
      const Box box = diagram_.nodes[other].figure.bounds();
      const bool is_own_frame =
          !diagram_.nodes[other].solid && diagram_.nodes[other].frame &&
          is_within(diagram_, diagram_.nodes[node].frame, diagram_.nodes[other].frame);
      // A loose end has no size, nor has a frame that is yet to be placed.
      const bool is_nowhere = !diagram_.nodes[other].solid && box.size().empty();
      if (!placer_.is_placed(other) || is_own_frame || is_nowhere) continue;
      const Point onward = onward_from(box, other == edge.from);
      const double label =
          onward == Point{} ? edge.label.width : 2 * half_extent_along(edge.label, onward);
      neighbours.push_back({box, onward, room_like_siblings(other, onward, gaps_.rank + label)});
    }
    return neighbours;
  }

  // The gap to the nearest row of the parent's other children, unless it is far from the usual.
  [[nodiscard]] double room_like_siblings(std::size_t parent, Point onward, double usual) const {
    constexpr std::size_t kMostSiblingsWeighed = 16;
    const Box from = diagram_.nodes[parent].figure.bounds();
    std::optional<double> nearest;
    for (const std::size_t edge : incident_[parent] | std::views::take(kMostSiblingsWeighed)) {
      const std::size_t sibling = other_end(diagram_.edges[edge], parent);
      if (!placer_.is_placed(sibling)) continue;
      const Box to = diagram_.nodes[sibling].figure.bounds();
      const double gap = dot(to.centre() - from.centre(), onward) -
                         half_extent_along(from.size(), onward) -
                         half_extent_along(to.size(), onward);
      if (gap >= 0.8 * usual && gap <= 2 * usual) nearest = std::min(nearest.value_or(gap), gap);
    }
    return nearest.value_or(usual);
  }

  static Point centre_beside(const Neighbour& neighbour, Size size) {
    return neighbour.box.centre() +
           (neighbour.onward * (half_extent_along(neighbour.box.size(), neighbour.onward) +
                                neighbour.room + half_extent_along(size, neighbour.onward)));
  }

  // At the start of a frame, or else after the drawing, on the side that keeps it from growing long
  // and thin.
  [[nodiscard]] Point corner_apart(FrameIndex in) const {
    if (const FrameIndex frame = placed_frame(in))
      return diagram_.frames[*frame].interior().grown(-kFramePadding).corner();
    if (!content_) return {};
    return content_->width > 1.4 * content_->height
               ? Point{content_->x, content_->bottom() + gaps_.part}
               : Point{content_->right() + gaps_.part, content_->y};
  }

  // The cost of a place for how the arrows to these neighbours would run.
  [[nodiscard]] double awkwardness(const Box& box, const std::vector<Neighbour>& neighbours) const {
    double cost = 0;
    for (const Neighbour& neighbour : neighbours) {
      const Point away = box.centre() - neighbour.box.centre();
      if (box.grown(neighbour.room - 2).overlaps(neighbour.box)) cost += 200;
      if (placer_.blocks({neighbour.box.centre(), box.centre()})) cost += 120;
      if (neighbour.onward == Point{}) continue;
      if (dot(away, neighbour.onward) < -1) cost += 150;
      const double off_rank =
          dot(box.centre() - centre_beside(neighbour, box.size()), neighbour.onward);
      cost += std::min(80.0, std::abs(off_rank)) * diagram_kind(options_.type).rank_weight;
    }
    return cost;
  }

  // A box that is nearly in line with a neighbour is put exactly so.
  [[nodiscard]] Box lined_up(RoomRequest request, const std::vector<Neighbour>& neighbours) const {
    constexpr double kNearlyInLine = 20;
    const Box found = request.wanted;
    request.gap = std::max(kNearlyInLine, request.gap - kNearlyInLine);
    for (const Neighbour& neighbour : neighbours) {
      const Point off = neighbour.box.centre() - found.centre();
      const Point shift = std::abs(off.x) < std::abs(off.y) ? Point{off.x, 0} : Point{0, off.y};
      request.wanted = found.moved(shift);
      if (length(shift) <= kNearlyInLine && placer_.fits(request)) return request.wanted;
    }
    return found;
  }

  void place_node(std::size_t node) {
    constexpr std::size_t kMostNeighboursWeighed = 6;
    const Size size = Figure{{0, 0, diagram_.nodes[node].figure.box.width,
                              diagram_.nodes[node].figure.box.height},
                             Form::rectangle,
                             diagram_.nodes[node].figure.angle}
                          .bounds()
                          .size();
    const std::optional<std::size_t> frame = diagram_.nodes[node].frame;
    std::vector<Neighbour> neighbours = placed_neighbours(node);
    Point centre;
    for (const Neighbour& neighbour : neighbours) {
      centre =
          centre + (centre_beside(neighbour, size) * (1 / static_cast<double>(neighbours.size())));
    }
    if (neighbours.empty()) centre = corner_apart(frame) + Point{size.width / 2, size.height / 2};
    neighbours.resize(std::min(neighbours.size(), kMostNeighboursWeighed));
    const auto preference = [&](Point spot) {
      return awkwardness(Box::around(spot, size), neighbours);
    };
    RoomRequest request{Box::around(centre, size), frame, gaps_.node - 4, true, preference};
    request.wanted = placer_.find_room(request);
    put(node, lined_up(request, neighbours));
  }

  void arrange_part(DiagramPart& part) const {
    for (DiagramNode& node : part.diagram.nodes) node.pinned = node.familiar = false;
    lay_out(part.diagram, options_, {}, options_.progress);
  }

  void put_part(DiagramPart part, Point shift, FrameIndex frame) {
    translate(part.diagram, rounded(shift));
    const std::vector<std::size_t> nodes = part.nodes;
    placer_.put(std::move(part), gaps_.node, frame);
    for (const std::size_t node : nodes) include(content_, diagram_.nodes[node].figure.bounds());
  }

  void place_apart(DiagramPart part, FrameIndex frame) {
    arrange_part(part);
    put_part(std::move(part), corner_apart(frame), frame);
  }

  // Laid out by itself, and put where its ties to the rest are shortest.
  void place_attached(DiagramPart part, FrameIndex frame) {
    arrange_part(part);
    Point sum;
    double ties = 0;
    for (std::size_t local = 0; local < part.nodes.size(); ++local) {
      const Box box = part.diagram.nodes[local].figure.bounds();
      for (const Neighbour& neighbour : placed_neighbours(part.nodes[local])) {
        sum = sum + centre_beside(neighbour, box.size()) - box.centre();
        ++ties;
      }
    }
    put_part(std::move(part), sum * (1 / ties), frame);
  }

  // New frames, large groups and whatever is not tied to the drawing get a layout of their own. In
  // a frame that has a place, only new frames do.
  void place_groups(FrameIndex outer) {
    constexpr std::size_t kSmallestGroupLaidOut = 5;
    std::vector<bool> free(diagram_.nodes.size());
    for (std::size_t node = 0; node < free.size(); ++node) {
      const FrameIndex frame = diagram_.nodes[node].frame;
      free[node] =
          !placer_.is_placed(node) && placed_frame(frame) == outer && (!outer || frame != outer);
    }
    if (std::ranges::count(free, true) == 0) return;
    const auto is_tied = [&](std::size_t node) { return !placed_neighbours(node).empty(); };
    const auto is_framed = [&](std::size_t node) { return diagram_.nodes[node].frame.has_value(); };
    const auto awaits_neighbour = [&](std::size_t node) {
      return std::ranges::any_of(incident_[node], [&](std::size_t edge) {
        return !free[other_end(diagram_.edges[edge], node)];
      });
    };
    NodeGroups groups(1);
    for (const std::vector<std::size_t>& group :
         connected_groups(diagram_, free, Framing::keep, outer)) {
      const bool is_unit =
          group.size() >= kSmallestGroupLaidOut || std::ranges::any_of(group, is_framed);
      if (!is_unit && std::ranges::any_of(group, awaits_neighbour)) continue;
      if (std::ranges::any_of(group, is_tied)) {
        groups.push_back(group);
      } else {
        groups.front().insert(groups.front().end(), group.begin(), group.end());
      }
    }
    NodeGroups frames;
    for (const auto& group : groups) frames.push_back(frames_round(diagram_, group, outer));
    std::vector<DiagramPart> parts = split_into_parts(diagram_, groups, frames);
    for (std::size_t i = 1; i < parts.size(); ++i) place_attached(std::move(parts[i]), outer);
    if (!groups.front().empty()) place_apart(std::move(parts.front()), outer);
  }

  Diagram& diagram_;
  const LayoutJob& options_;
  Gaps gaps_;
  NodeGroups incident_;
  Placer placer_;
  std::optional<Box> content_;  // round the placed nodes
};

// Clears the routes that a changed node now lies on, or whose new label lies on something. Faults
// elsewhere are the person's own.
void clear_buried_routes(Diagram& diagram, const std::vector<bool>& changed,
                         const std::vector<DiagramFrame>& frames_before,
                         const std::vector<std::size_t>& relabelled) {
  const LayoutFaults faults = find_layout_faults(diagram);
  for (const IndexPairs* pairs : {&faults.arrows_through_shapes, &faults.labels_on_shapes}) {
    for (const auto& [edge, node] : *pairs) {
      if (changed[node]) diagram.edges[edge].path = {};
    }
  }
  for (const auto& [edge, frame] : faults.arrows_through_frames) {
    if (diagram.frames[frame] != frames_before[frame]) diagram.edges[edge].path = {};
  }
  for (const std::size_t edge : relabelled) {
    const auto is_first = [edge](const auto& pair) { return pair.first == edge; };
    const auto is_either = [&](const auto& pair) { return is_first(pair) || pair.second == edge; };
    if (std::ranges::any_of(faults.labels_on_shapes, is_first) ||
        std::ranges::any_of(faults.labels_on_labels, is_either)) {
      diagram.edges[edge].path = {};
    }
  }
}

}  // namespace

void settle(Diagram& diagram, const DiagramChanges& changes, const LayoutOptions& options,
            const Progress& progress) {
  const LayoutJob job{options, progress};
  const RouteOptions routing = routing_like_the_rest(diagram, job);
  const std::vector<DiagramFrame> frames_before = diagram.frames;
  std::vector<bool> changed(diagram.nodes.size());
  for (const auto* nodes : {&changes.unplaced, &changes.resized, &changes.moved}) {
    for (const std::size_t node : *nodes) changed[node] = true;
  }
  for (const std::size_t edge : changes.rerouted) diagram.edges[edge].path = {};
  for (DiagramEdge& edge : diagram.edges) {
    if (changed[edge.from] || changed[edge.to]) edge.path = {};
  }
  std::vector<bool> placed = changed;
  placed.flip();
  Settler settler(diagram, job, placed);
  settler.draw_new_frames();
  for (const std::size_t node : changes.moved) {
    if (!placed[node]) settler.keep(node);
    placed[node] = true;
  }
  for (const std::size_t node : changes.resized) {
    if (!placed[node]) settler.keep_if_it_fits(node);
    placed[node] = true;
  }
  settler.place_the_rest();
  if (progress.cancelled()) return;
  const std::vector<bool> has_new_frame = follow_frames(diagram);
  for (DiagramEdge& edge : diagram.edges) {
    if (has_new_frame[edge.from] || has_new_frame[edge.to]) edge.path = {};
  }
  clear_buried_routes(diagram, changed, frames_before, changes.relabelled);
  if (const auto redraw = diagram_kind(options.type).redraw) redraw(diagram, routing);
  route_edges(diagram, routing);
}

}  // namespace vc::drawing
