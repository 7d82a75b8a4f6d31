#include "drawing/layout/arrange/untangle.h"

#include "drawing/layout/parts.h"

namespace vc::drawing {
namespace {

// In crossings.
constexpr double kThroughShapePenalty = 3;
constexpr double kShortEdgePenalty = 3;
constexpr double kStretchPenalty = 1.4;  // for an edge of twice the usual length
constexpr double kDriftPenalty = 0.25;   // for a move by the usual length

constexpr double kPassingDistance = 14;

class Untangler {
 public:
  Untangler(Diagram& diagram, double gap)
      : diagram_(diagram), incident_(incident_edges(diagram)), gap_(gap) {
    for (const DiagramNode& node : diagram.nodes) centres_.push_back(node.figure.box.centre());
    for (const DiagramEdge& edge : diagram.edges) {
      usual_ += distance(centres_[edge.from], centres_[edge.to]) /
                static_cast<double>(diagram.edges.size());
    }
    usual_ = std::max(usual_, gap);
  }

  // True if the node moved.
  bool improve(std::size_t node, SeededRandom& random) {
    constexpr int kTries = 24;
    const Point start = centres_[node];
    double least = tangle_at(node, std::numeric_limits<double>::max());
    if (least == 0) return false;
    least += stretch_at(node);
    Point best = start;
    for (int attempt = 0; attempt < kTries; ++attempt) {
      // Near where it is, or near a neighbour.
      const bool jumps = attempt % 3 == 2 && !incident_[node].empty();
      const std::size_t edge = jumps ? incident_[node][random.below(incident_[node].size())] : 0;
      const Point base = jumps ? centres_[other_end(diagram_.edges[edge], node)] : best;
      const double radius = usual_ * (attempt % 3 == 0 ? 0.3 : 1.0);
      const double across = random.between(-radius, radius);
      centres_[node] =
          base + Point{std::round(across), std::round(random.between(-radius, radius))};
      double cost = stretch_at(node) + (kDriftPenalty * distance(start, centres_[node]) / usual_);
      if (cost >= least || !has_room(node)) continue;
      cost += tangle_at(node, least - cost);
      if (cost >= least) continue;
      least = cost;
      best = centres_[node];
    }
    centres_[node] = best;
    return best != start;
  }

  // In a frame there is little free room to move to, so members try changing places.
  bool swap_with_a_fellow(std::size_t node, const std::vector<std::size_t>& fellows,
                          SeededRandom& random) {
    constexpr int kTries = 6;
    const auto cost = [&](std::size_t which) {
      return tangle_at(which, std::numeric_limits<double>::max()) + stretch_at(which);
    };
    for (int attempt = 0; attempt < kTries; ++attempt) {
      const std::size_t other = fellows[random.below(fellows.size())];
      const double before = cost(node) + cost(other);
      std::swap(centres_[node], centres_[other]);
      if (has_room(node) && has_room(other) && cost(node) + cost(other) < before - 0.1) return true;
      std::swap(centres_[node], centres_[other]);
    }
    return false;
  }

  void write_back() {
    for (std::size_t node = 0; node < centres_.size(); ++node)
      diagram_.nodes[node].figure.box = box(node);
  }

  [[nodiscard]] double total() const {
    double sum = 0;
    for (std::size_t node = 0; node < centres_.size(); ++node) {
      sum += tangle_at(node, std::numeric_limits<double>::max()) + (stretch_at(node) / 2);
    }
    return sum;
  }

 private:
  [[nodiscard]] Box box(std::size_t node) const {
    return Box::around(centres_[node], diagram_.nodes[node].figure.box.size());
  }
  [[nodiscard]] LineSegment line(const DiagramEdge& edge) const {
    return {centres_[edge.from], centres_[edge.to]};
  }

  [[nodiscard]] bool has_room(std::size_t node) const {
    const Box padded = box(node).grown(gap_);
    const std::optional<std::size_t> home = diagram_.nodes[node].frame;
    if (home && !diagram_.frames[*home].interior().grown(8 - kFramePadding).holds(box(node)))
      return false;
    for (std::size_t frame = 0; frame < diagram_.frames.size(); ++frame) {
      if (frame != home && padded.overlaps(diagram_.frames[frame].with_title())) return false;
    }
    for (std::size_t other = 0; other < centres_.size(); ++other) {
      if (other != node && padded.overlaps(box(other))) return false;
    }
    return true;
  }

  [[nodiscard]] double stretch_at(std::size_t node) const {
    double sum = 0;
    for (const std::size_t index : incident_[node]) {
      const LineSegment segment = line(diagram_.edges[index]);
      const double excess = std::max(0.0, (distance(segment.from, segment.to) / usual_) - 1);
      sum += kStretchPenalty * excess * excess;
    }
    return sum;
  }

  [[nodiscard]] double tangle_of(const DiagramEdge& edge) const {
    const LineSegment segment = line(edge);
    const Box span = Box::spanning(segment.from, segment.to).grown(1);
    const Box label = Box::around(midpoint(segment.from, segment.to), edge.label);
    double cost = 0;
    Box with_arrow = box(edge.from).grown(gap_ + 28);
    with_arrow = Box::around(with_arrow.centre(), {with_arrow.width + (2 * edge.label.width),
                                                   with_arrow.height + (2 * edge.label.height)});
    if (with_arrow.overlaps(box(edge.to))) cost += kShortEdgePenalty;
    for (std::size_t node = 0; node < centres_.size(); ++node) {
      const Box padded = box(node).grown(kPassingDistance);
      if (!padded.overlaps(span.united(label)) || node == edge.from || node == edge.to) continue;
      if (cuts(segment, padded) || label.overlaps(padded)) cost += kThroughShapePenalty;
    }
    for (const DiagramEdge& other : diagram_.edges) {
      if (!span.overlaps(Box::spanning(centres_[other.from], centres_[other.to]))) continue;
      const bool adjacent = other.from == edge.from || other.from == edge.to ||
                            other.to == edge.from || other.to == edge.to;
      if (!adjacent && meeting_point(segment, line(other))) cost += 1;
    }
    return cost;
  }

  // Stops counting at `limit`.
  [[nodiscard]] double tangle_at(std::size_t node, double limit) const {
    double cost = 0;
    const Box padded = box(node).grown(kPassingDistance);
    for (const DiagramEdge& edge : diagram_.edges) {
      if (edge.from != node && edge.to != node && cuts(line(edge), padded))
        cost += kThroughShapePenalty;
    }
    for (const std::size_t edge : incident_[node]) {
      if (cost >= limit) break;
      cost += tangle_of(diagram_.edges[edge]);
    }
    return cost;
  }

  Diagram& diagram_;
  NodeGroups incident_;
  double gap_;
  std::vector<Point> centres_;
  double usual_ = 0;  // the mean length of an edge
};

}  // namespace

double untangle(Diagram& diagram, double gap, int rounds, SeededRandom& random) {
  Untangler untangler(diagram, gap);
  const NodeGroups members = frame_members(diagram);
  for (int round = 0, idle = 0; round < rounds && idle < 2; ++round) {
    ++idle;
    for (std::size_t node = 0; node < diagram.nodes.size(); ++node) {
      if (untangler.improve(node, random)) idle = 0;
      const std::optional<std::size_t> frame = diagram.nodes[node].frame;
      if (frame && untangler.swap_with_a_fellow(node, members[*frame], random)) idle = 0;
    }
  }
  untangler.write_back();
  return untangler.total();
}

}  // namespace vc::drawing
