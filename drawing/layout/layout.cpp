#include "drawing/layout/layout.h"

#include <deque>

#include "drawing/layout/arrange/arrange.h"
#include "drawing/layout/closed_frames.h"
#include "drawing/layout/frame_ties.h"
#include "drawing/layout/placer.h"

namespace vc::drawing {
namespace {

// The nodes that the layout arranges: all but those that are only there to be avoided.
std::vector<std::size_t> nodes_taking_part(const Diagram& diagram) {
  const NodeGroups incident = incident_edges(diagram);
  std::vector<std::size_t> nodes;
  for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
    const DiagramNode& node = diagram.nodes[index];
    if (node.solid && (!node.pinned || node.frame || !incident[index].empty())) {
      nodes.push_back(index);
    }
  }
  return nodes;
}

// What is to be arranged, with upright boxes in place of turned shapes.
DiagramPart part_to_arrange(const Diagram& diagram) {
  DiagramPart part = part_with_empty_frames(diagram, nodes_taking_part(diagram));
  for (DiagramNode& node : part.diagram.nodes) {
    node.figure.box.x = node.figure.box.y = 0;
    if (node.figure.angle != 0) node.figure = {node.figure.bounds()};
  }
  return part;
}

// As it would be without pins.
LayoutOutcome arrange_freely(const Diagram& diagram, DiagramPart& part,
                             const LayoutOptions& options) {
  std::ranges::move(frame_ties(diagram, part), std::back_inserter(part.diagram.edges));
  const LayoutOutcome outcome = arrange(part.diagram, options);
  part.diagram.edges.resize(part.edges.size());
  return outcome;
}

// For each node of the part, how far the nearest pinned node has to go to reach its pin.
std::vector<Point> pull_of_pins(const Diagram& diagram, const DiagramPart& part) {
  std::vector<std::optional<Point>> pulls(part.nodes.size());
  std::deque<std::size_t> queue;
  for (std::size_t node = 0; node < part.nodes.size(); ++node) {
    const DiagramNode& given = diagram.nodes[part.nodes[node]];
    if (!given.pinned) continue;
    pulls[node] = given.figure.box.centre() - part.diagram.nodes[node].figure.box.centre();
    queue.push_back(node);
  }
  if (queue.empty()) return {};
  const Point first = *pulls[queue.front()];
  const NodeGroups incident = incident_edges(part.diagram);
  for (; !queue.empty(); queue.pop_front()) {
    for (const std::size_t edge : incident[queue.front()]) {
      const std::size_t next = other_end(part.diagram.edges[edge], queue.front());
      if (pulls[next]) continue;
      pulls[next] = pulls[queue.front()];
      queue.push_back(next);
    }
  }
  std::vector<Point> result;
  result.reserve(pulls.size());
  for (const std::optional<Point>& pull : pulls) result.push_back(pull.value_or(first));
  return result;
}

std::vector<bool> fixed_nodes(const Diagram& diagram) {
  std::vector<bool> fixed;
  fixed.reserve(diagram.nodes.size());
  for (const DiagramNode& node : diagram.nodes) fixed.push_back(node.pinned || !node.solid);
  return fixed;
}

// Pins that all pull the same way move the arrangement as it is, if nothing else stands there.
bool follow_pins_as_one(Diagram& diagram, DiagramPart part, const std::vector<Point>& pulls) {
  const auto agrees = [&](Point pull) { return distance(pull, pulls.front()) < 1; };
  if (!std::ranges::all_of(pulls, agrees)) return false;
  translate(part.diagram, rounded(pulls.front()));
  std::vector<bool> bystanders = fixed_nodes(diagram);
  for (const std::size_t node : part.nodes) bystanders[node] = false;
  if (!Placer(diagram, bystanders).fits({.wanted = bounds_of(part.diagram), .gap = 8}))
    return false;
  const std::vector<DiagramNode> given = diagram.nodes;
  part.put_back(diagram);
  for (std::size_t node = 0; node < given.size(); ++node) {
    if (given[node].pinned) diagram.nodes[node] = given[node];
  }
  return true;
}

// Everything else goes as near as it can to where the arrangement has it, seen from the pins.
void fit_round_pins(Diagram& diagram, const DiagramPart& part, const std::vector<Point>& pulls,
                    const Gaps& gaps) {
  Placer placer(diagram, fixed_nodes(diagram));
  const auto place = [&](std::size_t local) {
    const std::size_t node = part.nodes[local];
    if (placer.is_placed(node)) return;
    placer.put(node, placer.find_room({part.diagram.nodes[local].figure.box.moved(pulls[local]),
                                       diagram.nodes[node].frame, gaps.node - 4}));
  };
  const NodeGroups members = frame_members(part.diagram);
  std::vector<bool> anchored(members.size());
  for (std::size_t frame = 0; frame < members.size(); ++frame) {
    std::optional<Box> pinned;
    for (const std::size_t member : members[frame]) {
      const DiagramNode& given = diagram.nodes[part.nodes[member]];
      if (given.pinned) include(pinned, given.figure.bounds());
    }
    DiagramFrame& drawn = diagram.frames[part.frames[frame]];
    if (pinned) drawn.box = frame_box_around(*pinned, drawn);
    anchored[frame] = pinned.has_value();
  }
  for (std::size_t frame = 0; frame < members.size(); ++frame) {
    if (anchored[frame]) std::ranges::for_each(members[frame], place);
  }
  std::vector<DiagramPart> wholes = split_into_parts(part.diagram, members, Framing::drop);
  for (std::size_t frame = 0; frame < members.size(); ++frame) {
    if (anchored[frame]) continue;
    DiagramPart whole{{std::move(wholes[frame].diagram.nodes), {}, {part.diagram.frames[frame]}},
                      {},
                      {},
                      {part.frames[frame]}};
    for (const std::size_t member : members[frame]) whole.nodes.push_back(part.nodes[member]);
    translate(whole.diagram, rounded(pulls[members[frame].empty() ? 0 : members[frame].front()]));
    placer.put(std::move(whole), gaps.node - 4);
  }
  for (std::size_t local = 0; local < part.nodes.size(); ++local) place(local);
}

}  // namespace

LayoutOutcome lay_out(Diagram& diagram, const LayoutOptions& options, Point origin,
                      const Progress& progress) {
  progress.report("Laying out", 0, diagram.nodes.size());
  for (DiagramEdge& edge : diagram.edges) edge.path = {};
  if (const std::vector<std::size_t> closed = closed_frames(diagram); !closed.empty()) {
    return lay_out_round_closed_frames(diagram, closed, options, origin);
  }
  DiagramPart part = part_to_arrange(diagram);
  const LayoutOutcome outcome = arrange_freely(diagram, part, options);
  for (DiagramFrame& frame : diagram.frames) frame.box = {};
  const Gaps gaps = gaps_for(options.spacing);
  RouteOptions routing = routing_for(options);
  const std::vector<Point> pulls = pull_of_pins(diagram, part);
  if (pulls.empty()) {
    translate(part.diagram, rounded(origin - bounds_of(part.diagram).corner()));
    Placer(diagram, fixed_nodes(diagram)).put(std::move(part), gaps.node);
  } else if (!follow_pins_as_one(diagram, part, pulls)) {
    fit_round_pins(diagram, part, pulls, gaps);
    // Someone who places every shape expects plain lines between them.
    if (std::ranges::all_of(diagram.nodes, &DiagramNode::pinned))
      routing.manner = RouteManner::direct;
  }
  follow_frames(diagram);
  for (DiagramNode& node : diagram.nodes) {
    Box& box = node.figure.box;
    if (node.solid && !node.pinned)
      box = {std::round(box.x), std::round(box.y), box.width, box.height};
  }
  for (DiagramEdge& edge : diagram.edges) {
    if (diagram.nodes[edge.from].figure.angle != 0 || diagram.nodes[edge.to].figure.angle != 0) {
      edge.path = {};
    }
  }
  mend_routes(diagram, routing);
  return outcome;
}

}  // namespace vc::drawing
