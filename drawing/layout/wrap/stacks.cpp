#include "drawing/layout/wrap/stacks.h"

#include <map>
#include <tuple>

#include "drawing/layout/known_places.h"
#include "drawing/route/label_spot.h"
#include "drawing/route/surroundings.h"

namespace vc::drawing {
namespace {

constexpr std::size_t kSmallestStack = 3;

// The leaves that could share a trunk: of one node, in one frame, and pointed the same way.
NodeGroups sibling_leaves(const Diagram& diagram, const NodeGroups& incident) {
  std::vector<bool> has_loop(incident.size());
  for (const DiagramEdge& edge : diagram.edges) {
    if (edge.from == edge.to) has_loop[edge.from] = true;
  }
  std::map<std::tuple<std::size_t, bool, std::optional<std::size_t>>, std::vector<std::size_t>>
      groups;
  for (const DiagramEdge& edge : diagram.edges) {
    if (!edge.start_label.empty() || !edge.end_label.empty()) continue;
    for (const std::size_t leaf : {edge.from, edge.to}) {
      if (incident[leaf].size() != 1 || has_loop[leaf]) continue;
      groups[{other_end(edge, leaf), edge.to == leaf, diagram.nodes[leaf].frame}].push_back(leaf);
    }
  }
  NodeGroups siblings;
  for (auto& group : groups) {
    if (group.second.size() >= kSmallestStack) siblings.push_back(std::move(group.second));
  }
  return siblings;
}

// The x of the trunk from which a twig leads to the leaf, if its arrow ends so.
std::optional<double> trunk_of(const DiagramEdge& edge, std::size_t leaf) {
  std::vector<Point> line = corners_of(edge.path.points);
  if (edge.to == leaf) std::ranges::reverse(line);
  if (line.size() < 3 || line[0].y != line[1].y || line[1].x != line[2].x) return std::nullopt;
  return std::round(line[1].x);
}

std::size_t first_leaf(const LeafStack& stack) {
  return stack.sides[stack.sides[0].empty() ? 1 : 0].front();
}

void hang_on_shorter_side(LeafStack& stack, std::size_t leaf) {
  stack.sides.at(stack.sides[1].size() < stack.sides[0].size() ? 1 : 0).push_back(leaf);
}

}  // namespace

std::vector<LeafStack> stack_leaves(const Diagram& diagram, std::size_t rows) {
  std::vector<LeafStack> stacks;
  for (const std::vector<std::size_t>& leaves : sibling_leaves(diagram, incident_edges(diagram))) {
    const std::size_t count =
        std::min((leaves.size() + (2 * rows) - 1) / (2 * rows), leaves.size() / kSmallestStack);
    const std::size_t first = stacks.size();
    stacks.resize(first + count);
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      hang_on_shorter_side(stacks[first + (i * count / leaves.size())], leaves[i]);
    }
  }
  return stacks;
}

std::vector<LeafStack> known_stacks(const Diagram& diagram) {
  const NodeGroups incident = incident_edges(diagram);
  std::vector<LeafStack> stacks;
  for (std::vector<std::size_t>& leaves : sibling_leaves(diagram, incident)) {
    sort_as_known(diagram, leaves, &Point::y);
    std::map<double, LeafStack> by_trunk;
    std::vector<std::size_t> others;
    for (const std::size_t leaf : leaves) {
      const DiagramNode& node = diagram.nodes[leaf];
      const std::optional<double> trunk = trunk_of(diagram.edges[incident[leaf].front()], leaf);
      if (node.familiar && trunk) {
        by_trunk[*trunk].sides.at(node.figure.box.x < *trunk ? 0 : 1).push_back(leaf);
      } else {
        others.push_back(leaf);
      }
    }
    const std::size_t first = stacks.size();
    for (auto& [trunk, stack] : by_trunk) {
      if (stack.sides[0].size() + stack.sides[1].size() >= kSmallestStack)
        stacks.push_back(std::move(stack));
    }
    if (stacks.size() == first) continue;
    for (const std::size_t leaf : others) hang_on_shorter_side(stacks.back(), leaf);
  }
  return stacks;
}

StackedDiagram::StackedDiagram(const Diagram& whole, const std::vector<LeafStack>& stacks,
                               const Gaps& gaps)
    : whole_(whole),
      stacks_(stacks),
      gap_(2 * std::round(gaps.node / 4)),
      incident_(incident_edges(whole)) {
  Diagram stacked = whole;
  std::vector<bool> is_hidden(whole.nodes.size());
  for (const LeafStack& stack : stacks) {
    const std::size_t first = first_leaf(stack);
    std::optional<Box> known;
    for (const std::vector<std::size_t>& side : stack.sides) {
      for (const std::size_t leaf : side) {
        is_hidden[leaf] = leaf != first;
        if (whole.nodes[leaf].familiar && trunk_of(whole.edges[incident_[leaf].front()], leaf))
          include(known, whole.nodes[leaf].figure.box);
      }
    }
    DiagramEdge& edge = stacked.edges[incident_[first].front()];
    const Point centre =
        known ? Point{trunk_of(edge, first).value_or(0), known->centre().y} : Point{};
    const auto [twig, widest, row] = measures_of(stack);
    const auto rows = static_cast<double>(std::max(stack.sides[0].size(), stack.sides[1].size()));
    // Arrows meet a diamond at its tip, which is where the trunk is.
    stacked.nodes[first].figure = {
        Box::around(centre, {2 * (twig + widest), (rows * (row + gap_)) - gap_}), Form::diamond};
    edge.label = {};
  }
  std::vector<std::size_t> shown = indices_below(whole.nodes.size());
  std::erase_if(shown, [&](std::size_t node) { return is_hidden[node]; });
  part_ = std::move(split_into_parts(stacked, {shown}, Framing::keep).front());
}

StackedDiagram::Measures StackedDiagram::measures_of(const LeafStack& stack) const {
  constexpr double kShortestTwig = 36;
  constexpr double kRoomBesideLabel = 48;
  Measures measures{kShortestTwig};
  for (const std::vector<std::size_t>& side : stack.sides) {
    for (const std::size_t leaf : side) {
      const Size size = whole_.nodes[leaf].figure.box.size();
      const Size label = whole_.edges[incident_[leaf].front()].label;
      if (!label.empty())
        measures.twig = std::max(measures.twig, std::ceil(label.width) + kRoomBesideLabel);
      measures.widest = std::max(measures.widest, std::ceil(size.width));
      measures.row = std::max(measures.row, 2 * std::ceil(std::max(size.height, label.height) / 2));
    }
  }
  return measures;
}

KnownColumns StackedDiagram::by_node(const KnownColumns& of_whole) const {
  KnownColumns columns;
  for (const std::size_t node : part_.nodes) columns.push_back(of_whole[node]);
  return columns;
}

void StackedDiagram::hang_leaves(Diagram& whole, const LeafStack& stack) const {
  constexpr double kLabelFromTrunk = 12;
  const std::size_t first = first_leaf(stack);
  const auto local = std::ranges::lower_bound(part_.nodes, first) - part_.nodes.begin();
  const Box box = part_.diagram.nodes[static_cast<std::size_t>(local)].figure.box;
  const DiagramEdge stem = whole.edges[incident_[first].front()];
  std::vector<Point> trunk = stem.path.points;
  if (stem.from == first) std::ranges::reverse(trunk);
  const double x = trunk.empty() ? box.centre().x : trunk.back().x;
  const auto [twig, widest, row] = measures_of(stack);
  for (const double sign : {-1, 1}) {
    double y = box.y + (row / 2);
    for (const std::size_t leaf : stack.sides.at(sign < 0 ? 0 : 1)) {
      Figure& figure = whole.nodes[leaf].figure;
      figure.box =
          Box::around({x + (sign * (twig + (figure.box.width / 2))), y}, figure.box.size());
      DiagramEdge& edge = whole.edges[incident_[leaf].front()];
      std::vector<Point> points = trunk;
      points.insert(points.end(), {{x, y}, arrow_end(figure, figure.box.centre(), {-sign, 0})});
      if (edge.from == leaf) std::ranges::reverse(points);
      edge.path = {trunk.empty() ? std::vector<Point>() : corners_of(points), PathStyle::elbow};
      if (!edge.label.empty())
        centre_label_at(edge.path, {x + (sign * (kLabelFromTrunk + (edge.label.width / 2))), y});
      y += row + gap_;
    }
  }
}

Diagram StackedDiagram::unstacked() const {
  Diagram whole = whole_;
  part_.put_back(whole);
  for (const LeafStack& stack : stacks_) hang_leaves(whole, stack);
  return whole;
}

}  // namespace vc::drawing
