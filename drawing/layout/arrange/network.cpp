#include <numbers>
#include <numeric>

#include "drawing/layout/arrange/arrange.h"
#include "drawing/layout/arrange/stress.h"
#include "drawing/layout/arrange/untangle.h"
#include "drawing/layout/known_places.h"
#include "drawing/layout/placer.h"
#include "drawing/layout/settle.h"

namespace vc::drawing {
namespace {

// Shapes are wider than high, so the model is solved in a space squeezed by this much.
constexpr double kNetworkAspect = 1.4;
constexpr double kMostOnOneRing = 40;

double squeezed_radius(Size size) {
  return length({size.width / kNetworkAspect, size.height}) * 0.42;
}

// The area that the nodes need in order to leave room for `edges_per_node` lines each.
double area_needed(const Diagram& diagram, const Gaps& gaps, double edges_per_node) {
  double area = 0;
  for (const DiagramNode& node : diagram.nodes) {
    area += (node.figure.box.width + gaps.node) * (node.figure.box.height + gaps.node);
  }
  for (const DiagramEdge& edge : diagram.edges) area += edge.label.width * edge.label.height * 3;
  return area * (0.7 + (1.2 * std::min(3.0, edges_per_node)));
}

// By how much points must be spread to cover an area evenly.
double scale_to_cover(const std::vector<Point>& points, double area) {
  double spread = 0;
  for (const Point point : points) spread += dot(point, point) / static_cast<double>(points.size());
  const double covered = 2 * std::numbers::pi * spread * kNetworkAspect;
  return covered > 1 ? std::sqrt(area / covered) : 1;
}

Point unsqueezed(Point point) {
  return {point.x * kNetworkAspect, point.y};
}

std::vector<std::size_t> from_the_middle_out(const std::vector<Point>& points) {
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return length(points[index]); });
  return order;
}

// Each frame is one more point, tied to its members so that they keep together.
class NetworkPlacer {
 public:
  NetworkPlacer(Diagram& diagram, const Gaps& gaps)
      : diagram_(diagram),
        gaps_(gaps),
        incident_(incident_edges(diagram)),
        insides_(split_into_parts(diagram, frame_members(diagram), Framing::keep)) {
    for (std::size_t node = 0; node < incident_.size(); ++node) rings_.push_back(ring_round(node));
    for (const DiagramPart& inside : insides_) {
      double ends = 0;
      for (const std::size_t node : inside.nodes)
        ends += static_cast<double>(incident_[node].size());
      areas_.push_back(
          area_needed(inside.diagram, gaps, ends / static_cast<double>(2 * inside.nodes.size())));
    }
  }

  [[nodiscard]] StressModel model() const {
    std::vector<Spring> springs;
    for (const DiagramEdge& edge : diagram_.edges) {
      if (edge.from != edge.to) springs.push_back({edge.from, edge.to, length_for(edge)});
    }
    for (std::size_t node = 0; node < diagram_.nodes.size(); ++node) {
      if (const std::optional<std::size_t> frame = diagram_.nodes[node].frame) {
        springs.push_back({node, diagram_.nodes.size() + *frame, 0.7 * frame_radius(node) + 1});
      }
    }
    return {diagram_.nodes.size() + diagram_.frames.size(), springs};
  }

  // Each frame, and then each other node, takes the free place nearest to its point. A dense
  // graph draws itself into a ball, which is first widened until shapes and lines have room.
  void place(const std::vector<Point>& points) {
    const double density =
        static_cast<double>(diagram_.edges.size()) / static_cast<double>(points.size());
    double widening =
        points.size() > 4
            ? std::max(1.0, scale_to_cover(points, area_needed(diagram_, gaps_, density)))
            : 1;
    // Frames start too close, so that finding room for them leaves no more space than they need.
    if (!diagram_.frames.empty()) widening *= 0.75;
    for (DiagramFrame& frame : diagram_.frames) frame.box = {};
    Placer placer(diagram_, std::vector<bool>(diagram_.nodes.size()));
    const std::vector<std::size_t> order = from_the_middle_out(points);
    for (const std::size_t point : order) {
      if (point < diagram_.nodes.size()) continue;
      placer.put(filled_frame(point - diagram_.nodes.size(), points, widening), gaps_.rank);
    }
    for (const std::size_t node : order) {
      if (node >= diagram_.nodes.size() || placer.is_placed(node)) continue;
      put_near(placer, diagram_, node, points[node] * widening);
    }
  }

 private:
  void put_near(Placer& placer, const Diagram& diagram, std::size_t node, Point point) const {
    const Box wanted = Box::around(unsqueezed(point), diagram.nodes[node].figure.box.size());
    placer.put(node, placer.find_room({.wanted = wanted, .gap = gaps_.node * 0.8}));
  }

  // The radius of the circle that a node's neighbours need to stand on.
  [[nodiscard]] double ring_round(std::size_t node) const {
    double girth = 0;
    for (const std::size_t edge : incident_[node]) {
      const std::size_t other = other_end(diagram_.edges[edge], node);
      const double radius = squeezed_radius(diagram_.nodes[other].figure.box.size());
      girth += (2 * radius) + gaps_.node;
    }
    const double rings =
        std::max(1.0, static_cast<double>(incident_[node].size()) / kMostOnOneRing);
    return girth / (7 * std::sqrt(rings));
  }

  [[nodiscard]] double frame_radius(std::size_t node) const {
    const std::optional<std::size_t> frame = diagram_.nodes[node].frame;
    return frame ? std::sqrt(areas_[*frame] / (std::numbers::pi * kNetworkAspect)) : 0;
  }

  [[nodiscard]] double length_for(const DiagramEdge& edge) const {
    const DiagramNode& from = diagram_.nodes[edge.from];
    const DiagramNode& to = diagram_.nodes[edge.to];
    const double radii =
        squeezed_radius(from.figure.box.size()) + squeezed_radius(to.figure.box.size());

    const double plain = radii + (1.4 * gaps_.rank) + (2 * squeezed_radius(edge.label));
    const double outward =
        from.frame == to.frame ? 0 : frame_radius(edge.from) + frame_radius(edge.to);
    return std::max({plain + (outward / 2), rings_[edge.from], rings_[edge.to]});
  }

  // The members as they lie among themselves, drawn together to fill the frame evenly.
  [[nodiscard]] DiagramPart filled_frame(std::size_t frame, const std::vector<Point>& points,
                                         double widening) const {
    DiagramPart part = insides_[frame];
    Point middle;
    for (const std::size_t node : part.nodes) {
      middle = middle + (points[node] * (1 / static_cast<double>(part.nodes.size())));
    }
    std::vector<Point> offsets;
    offsets.reserve(part.nodes.size());
    for (const std::size_t node : part.nodes) offsets.push_back(points[node] - middle);
    const double scale = scale_to_cover(offsets, areas_[frame]);
    Diagram loose{part.diagram.nodes, {}, {}};
    for (DiagramNode& node : loose.nodes) node.frame.reset();
    Placer placer(loose, std::vector<bool>(offsets.size()));
    for (const std::size_t node : from_the_middle_out(offsets)) {
      put_near(placer, loose, node, (middle * widening) + (offsets[node] * scale));
      part.diagram.nodes[node].figure = loose.nodes[node].figure;
    }
    wrap_frames(part.diagram);
    return part;
  }

  Diagram& diagram_;
  Gaps gaps_;
  NodeGroups incident_;
  std::vector<DiagramPart> insides_;  // by frame
  std::vector<double> areas_;
  std::vector<double> rings_;  // by node
};

// How many rounds of untangling the size of the graph allows; each is quadratic.
int affordable_rounds(const Diagram& diagram) {
  constexpr std::size_t kBudget = 400'000;
  const std::size_t size = diagram.nodes.size() + diagram.edges.size();
  return static_cast<int>(std::min<std::size_t>(kBudget / (size * (diagram.edges.size() + 1)), 96));
}

constexpr int kRoundsPerAttempt = 8;

// Familiar nodes stay where they have room, and new ones go beside their neighbours. False if the
// frames cannot be drawn round that.
bool extend_network(Diagram& diagram, const LayoutJob& job) {
  const Gaps gaps = gaps_for(job.spacing);
  Diagram loose{diagram.nodes};
  for (DiagramNode& node : loose.nodes) node.frame.reset();
  Placer placer(loose, std::vector<bool>(loose.nodes.size()));
  std::vector<std::size_t> known = indices_below(loose.nodes.size());
  std::erase_if(known, [&](std::size_t node) { return !loose.nodes[node].familiar; });
  for (const std::size_t node : known) {
    placer.put(node,
               placer.find_room({.wanted = loose.nodes[node].figure.box, .gap = gaps.node / 2}));
  }
  DiagramChanges changes;
  for (std::size_t node = 0; node < loose.nodes.size(); ++node) {
    diagram.nodes[node].figure = loose.nodes[node].figure;
    if (!placer.is_placed(node)) changes.unplaced.push_back(node);
  }
  if (!changes.unplaced.empty()) {
    settle(diagram, changes, job, job.progress);
    for (DiagramEdge& edge : diagram.edges) edge.path = {};
  }
  if (!wrap_frames(diagram)) return false;
  if (!job.may_reorder) return true;
  SeededRandom random;
  untangle(diagram, gaps.node * 0.7, std::min(affordable_rounds(diagram), kRoundsPerAttempt),
           random);
  return wrap_frames(diagram);
}

}  // namespace

void arrange_network(Diagram& diagram, const LayoutJob& job) {
  if (has_familiar_nodes(diagram) && extend_network(diagram, job)) return;
  const Gaps gaps = gaps_for(job.spacing);
  const int rounds = affordable_rounds(diagram);
  SeededRandom random;
  NetworkPlacer placer(diagram, gaps);
  StressModel model = placer.model();
  Diagram best;
  double least = std::numeric_limits<double>::max();
  for (int attempt = 0; attempt < std::max(1, rounds / kRoundsPerAttempt) && least >= 1;
       ++attempt) {
    const std::vector<Point> points = model.relax(random, job.progress);
    if (job.progress.cancelled()) return;
    placer.place(points);
    if (rounds == 0) return;
    const double tangle =
        untangle(diagram, gaps.node * 0.7, std::min(rounds, kRoundsPerAttempt), random);
    if (tangle >= least) continue;
    least = tangle;
    best = diagram;
  }
  diagram = best;
  // Frames close in on their members, unless a wide title would then reach a neighbour.
  if (!wrap_frames(diagram)) diagram = std::move(best);
}

}  // namespace vc::drawing
