#include "drawing/layout/layout.h"

#include <deque>

#include "drawing/layout/arrange/arrange.h"
#include "drawing/layout/folded_frames.h"
#include "drawing/layout/placer.h"

namespace vc::drawing {
namespace {

// The nodes that the layout arranges: all but those that are only there to be avoided.
std::vector<std::size_t> nodes_taking_part(const Diagram& diagram) {
  const NodeGroups incident = incident_edges(diagram);
  std::vector<std::size_t> nodes;
  for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
    const DiagramNode& node = diagram.nodes[index];
    if (node.frame || (node.solid && (!node.pinned || !incident[index].empty()))) {
      nodes.push_back(index);
    }
  }
  return nodes;
}

// What is to be arranged, with upright boxes in place of turned shapes.
DiagramPart part_to_arrange(const Diagram& diagram) {
  DiagramPart part = std::move(split_into_parts(diagram, {nodes_taking_part(diagram)},
                                                NodeGroups{indices_below(diagram.frames.size())})
                                   .front());
  for (DiagramNode& node : part.diagram.nodes) {
    node.familiar = node.familiar && node.solid && !node.pinned;
    if (!node.familiar) node.figure.box.x = node.figure.box.y = 0;
    if (node.figure.angle != 0) node.figure = {node.figure.bounds()};
  }
  for (DiagramFrame& frame : part.diagram.frames) frame.box.x = frame.box.y = 0;
  return part;
}

// For each node of the part, how far the nearest pinned node has to go to reach its pin.
std::vector<Point> pull_of_pins(const Diagram& diagram, const DiagramPart& part) {
  std::vector<std::optional<Point>> pulls(part.nodes.size());
  std::deque<std::size_t> queue;
  for (std::size_t node = 0; node < part.nodes.size(); ++node) {
    const DiagramNode& given = diagram.nodes[part.nodes[node]];
    if (!given.pinned || !given.solid) continue;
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

// Draws the frames that hold pinned nodes round those, and says which they are.
std::vector<bool> anchor_frames(Diagram& diagram) {
  std::vector<std::optional<Box>> pinned(diagram.frames.size());
  for (const DiagramNode& node : diagram.nodes) {
    if (node.pinned && node.solid && node.frame) include(pinned[*node.frame], node.figure.bounds());
  }
  std::vector<bool> anchored(pinned.size());
  for (const std::size_t index : frames_inside_out(diagram)) {
    if (!pinned[index]) continue;
    DiagramFrame& frame = diagram.frames[index];
    frame.box = frame_box_around(*pinned[index], frame);
    if (frame.parent) include(pinned[*frame.parent], frame.with_title());
    anchored[index] = true;
  }
  return anchored;
}

// A frame of the part with all that is in it, as a part of the whole. Both have the same frames.
DiagramPart whole_frame(const DiagramPart& part, std::size_t frame,
                        const std::vector<std::size_t>& contents) {
  std::vector<std::size_t> frames = part.frames;
  std::erase_if(frames, [&](std::size_t other) { return !is_within(part.diagram, other, frame); });
  DiagramPart whole =
      std::move(split_into_parts(part.diagram, {contents}, NodeGroups{frames}).front());
  for (std::size_t& node : whole.nodes) node = part.nodes[node];
  for (std::size_t& edge : whole.edges) edge = part.edges[edge];
  return whole;
}

// Everything else goes as near as it can to where the arrangement has it, seen from the pins.
void fit_round_pins(Diagram& diagram, const DiagramPart& part, const std::vector<Point>& pulls,
                    const Gaps& gaps) {
  const std::vector<bool> anchored = anchor_frames(diagram);
  Placer placer(diagram, fixed_nodes(diagram));
  const auto place = [&](std::size_t local) {
    const std::size_t node = part.nodes[local];
    if (placer.is_placed(node)) return;
    placer.put(node, placer.find_room({part.diagram.nodes[local].figure.box.moved(pulls[local]),
                                       diagram.nodes[node].frame, gaps.node - 4}));
  };
  const NodeGroups members = frame_members(part.diagram);
  const NodeGroups contents = frame_contents(part.diagram);
  const auto place_frames_in = [&](std::optional<std::size_t> parent) {
    for (std::size_t frame = 0; frame < anchored.size(); ++frame) {
      if (anchored[frame] || diagram.frames[frame].parent != parent) continue;
      DiagramPart whole = whole_frame(part, frame, contents[frame]);
      translate(whole.diagram, rounded(pulls[contents[frame].empty() ? 0 : contents[frame][0]]));
      placer.put(std::move(whole), gaps.node - 4, parent);
    }
  };
  for (const std::size_t frame : frames_inside_out(diagram)) {
    if (!anchored[frame]) continue;
    place_frames_in(frame);
    std::ranges::for_each(members[frame], place);
  }
  place_frames_in({});
  for (std::size_t local = 0; local < part.nodes.size(); ++local) place(local);
}

}  // namespace

LayoutOutcome lay_out(Diagram& diagram, const LayoutOptions& options, Point origin,
                      const Progress& progress) {
  const LayoutJob job{options, progress};
  DiagramPart part = part_to_arrange(diagram);
  const LayoutOutcome outcome = arrange_with_frames(part.diagram, job);
  if (progress.cancelled()) return outcome;
  for (DiagramEdge& edge : diagram.edges) edge.path = {};
  for (DiagramFrame& frame : diagram.frames) frame.box = {};
  const Gaps gaps = gaps_for(options.spacing);
  RouteOptions routing = routing_for(job);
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
