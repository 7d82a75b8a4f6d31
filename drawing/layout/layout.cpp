#include "drawing/layout/layout.h"

#include <deque>

#include "drawing/layout/arrange/arrange.h"
#include "drawing/layout/familiar.h"
#include "drawing/layout/known_places.h"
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
    if (node.figure.angle == 0) continue;
    const Size size =
        Figure{Box::around({}, node.figure.box.size()), Form::rectangle, node.figure.angle}
            .bounds()
            .size();
    node.figure = {Box::around(node.figure.box.centre(), size)};
  }
  return part;
}

// For each node of the part, how far the nearest pinned node has to go to reach its pin. Familiar
// nodes do not follow the pins, but go `back` to where they were.
std::vector<Point> pull_of_pins(const Diagram& diagram, const DiagramPart& part,
                                std::optional<Point> back) {
  std::vector<std::optional<Point>> pulls(part.nodes.size());
  std::deque<std::size_t> queue;
  for (std::size_t node = 0; node < part.nodes.size(); ++node) {
    const DiagramNode& given = diagram.nodes[part.nodes[node]];
    if (!given.pinned || !given.solid) continue;
    pulls[node] = given.figure.box.centre() - part.diagram.nodes[node].figure.box.centre();
    queue.push_back(node);
  }
  if (queue.empty()) return {};
  const Point first = back.value_or(*pulls[queue.front()]);
  for (std::size_t node = 0; node < part.nodes.size(); ++node) {
    if (pulls[node] || !diagram.nodes[part.nodes[node]].familiar) continue;
    pulls[node] = back;
    queue.push_front(node);
  }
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

// An arrow keeps its route if both its ends are as far from their arranged places.
void carry_routes(Diagram& diagram, const DiagramPart& part) {
  const auto shift_of = [&](std::size_t local) {
    return diagram.nodes[part.nodes[local]].figure.box.centre() -
           part.diagram.nodes[local].figure.box.centre();
  };
  for (std::size_t index = 0; index < part.edges.size(); ++index) {
    const DiagramEdge& edge = part.diagram.edges[index];
    if (!part.diagram.nodes[edge.from].solid || !part.diagram.nodes[edge.to].solid ||
        distance(shift_of(edge.from), shift_of(edge.to)) > 1.5)
      continue;
    ArrowPath& path = diagram.edges[part.edges[index]].path = edge.path;
    for (Point& point : path.points) point = point + rounded(shift_of(edge.from));
  }
}

// The default preview is 1,568 pixels long with its margins, and text under 11 cannot be read.
// A diagram too large for that still keeps the proportions of a page.
double page_for(const Diagram& diagram) {
  constexpr double kMostNodesOnAPage = 60;
  const double pages = static_cast<double>(diagram.nodes.size()) / kMostNodesOnAPage;
  return ((1568 * diagram.font_size / 11) - 100) * std::sqrt(std::max(1.0, pages));
}

// Puts an arrangement of the part into the diagram.
void put_in_place(Diagram& diagram, DiagramPart part, Diagram arranged, const LayoutJob& job,
                  Point origin) {
  const std::optional<Point> back = way_back(part.diagram, arranged);
  part.diagram = std::move(arranged);
  for (DiagramEdge& edge : diagram.edges) edge.path = {};
  for (DiagramFrame& frame : diagram.frames) frame.box = {};
  const Gaps gaps = gaps_for(job.spacing);
  RouteOptions routing = routing_for(job);
  const std::vector<Point> pulls = pull_of_pins(diagram, part, back);
  if (pulls.empty()) {
    translate(part.diagram, rounded(origin - bounds_of(part.diagram).corner()));
    Placer(diagram, fixed_nodes(diagram)).put(std::move(part), gaps.node);
  } else if (!follow_pins_as_one(diagram, part, pulls)) {
    fit_round_pins(diagram, part, pulls, gaps);
    // Someone who places every shape expects plain lines between them.
    if (std::ranges::all_of(diagram.nodes, &DiagramNode::pinned)) {
      routing.manner = RouteManner::direct;
    } else {
      carry_routes(diagram, part);
    }
  }
  follow_frames(diagram);
  for (DiagramNode& node : diagram.nodes) {
    Box& box = node.figure.box;
    const Point corner = pixel_corner(box);
    if (node.solid && !node.pinned) box = {corner.x, corner.y, box.width, box.height};
  }
  for (DiagramEdge& edge : diagram.edges) {
    if (diagram.nodes[edge.from].figure.angle != 0 || diagram.nodes[edge.to].figure.angle != 0) {
      edge.path = {};
    }
  }
  mend_routes(diagram, routing);
}

}  // namespace

LayoutOutcome lay_out(Diagram& diagram, const LayoutOptions& options, Point origin,
                      const Progress& progress) {
  constexpr std::size_t kRoundsTimesNodes = 1200;
  const LayoutJob job{options, progress, page_for(diagram)};
  const Arrangement fresh = arranged_afresh(part_to_arrange(diagram).diagram, job);
  // A layout that starts from the last one goes on until it comes to one that it has had.
  const std::size_t rounds =
      std::clamp<std::size_t>(kRoundsTimesNodes / (diagram.nodes.size() + 1), 1, 8);
  LayoutOutcome outcome = fresh.outcome;
  std::vector<Diagram> had;
  for (std::size_t round = 0; round < rounds && !progress.cancelled(); ++round) {
    had.push_back(diagram);
    DiagramPart part = part_to_arrange(diagram);
    const bool is_known = has_familiar_nodes(part.diagram);
    Arrangement chosen = arranged_as_known(part.diagram, fresh.diagram, job).value_or(fresh);
    if (progress.cancelled()) break;
    outcome = chosen.outcome;
    put_in_place(diagram, std::move(part), std::move(chosen.diagram), job, origin);
    if (!is_known || std::ranges::find(had, diagram) != had.end()) break;
  }
  return outcome;
}

}  // namespace vc::drawing
