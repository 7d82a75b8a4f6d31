#include "drawing/layout/folded_frames.h"

#include <algorithm>
#include <map>

#include "drawing/layout/arrange/arrange.h"
#include "drawing/layout/frame_ties.h"
#include "drawing/route/label_spot.h"
#include "drawing/route/surroundings.h"

namespace vc::drawing {
namespace {

using FrameIndex = std::optional<std::size_t>;

// The frame that a node lies in. One that stands for a frame lies where that frame does.
FrameIndex frame_outside(const Diagram& diagram, std::size_t node) {
  const DiagramNode& it = diagram.nodes[node];
  return it.solid ? it.frame : diagram.frames[*it.frame].parent;
}

LayoutDirection direction_in(const Diagram& diagram, std::size_t frame, const LayoutJob& job) {
  return diagram.frames[frame].direction.value_or(job.direction);
}

// Columns cannot be cut through a frame, so a flow that is too long has to wrap inside it.
bool has_to_wrap(const Diagram& diagram, const std::vector<std::size_t>& contents,
                 const LayoutJob& job) {
  if (diagram.nodes.size() > kMostNodesFitted || contents.size() < 4) return false;
  DiagramPart inside = std::move(split_into_parts(diagram, {contents}, Framing::drop).front());
  return is_longer_than_page(std::move(inside.diagram), job);
}

// For each frame, the outermost one to be folded that it is or lies in.
std::vector<FrameIndex> choose_folds(const Diagram& diagram, const LayoutJob& job) {
  // The router can bring this many edges into a frame with a flow of its own, and stay tidy.
  constexpr std::size_t kMostEdgesAcrossFlows = 4;
  std::vector<std::size_t> crossing(diagram.frames.size());
  std::vector<std::size_t> on_side(diagram.frames.size());  // the edges that end on the frame
  std::vector<bool> has_flow(diagram.frames.size());
  for (const DiagramEdge& edge : diagram.edges) {
    const FrameIndex from = frame_outside(diagram, edge.from);
    const FrameIndex to = frame_outside(diagram, edge.to);
    const FrameIndex common = common_frame(diagram, from, to);
    if (common) has_flow[*common] = true;
    for (const std::size_t end : {edge.from, edge.to}) {
      if (!diagram.nodes[end].solid) ++on_side[*diagram.nodes[end].frame];
    }
    for (FrameIndex frame : {from, to}) {
      for (; frame != common; frame = diagram.frames[*frame].parent) ++crossing[*frame];
    }
  }
  const DiagramKind& kind = diagram_kind(job.type);
  const NodeGroups contents = frame_contents(diagram);
  std::vector<FrameIndex> folds(diagram.frames.size());
  std::vector<std::size_t> order = frames_inside_out(diagram);
  std::ranges::reverse(order);
  for (const std::size_t frame : order) {
    const FrameIndex parent = diagram.frames[frame].parent;
    const auto is_better_apart = [&] {
      if (kind.growth != Growth::along_direction) return false;
      if (!has_flow[frame]) return on_side[frame] >= crossing[frame];
      return direction_in(diagram, frame, job) != job.direction ||
             has_to_wrap(diagram, contents[frame], job);
    };
    const bool is_beyond_grasp =
        kind.frames == FrameGrasp::none || (kind.frames == FrameGrasp::outermost && parent);
    if (parent && folds[*parent]) {
      folds[frame] = folds[*parent];
    } else if (is_beyond_grasp || crossing[frame] == 0 ||
               (crossing[frame] <= kMostEdgesAcrossFlows && is_better_apart())) {
      folds[frame] = frame;
    }
  }
  return folds;
}

class FrameFolder {
 public:
  FrameFolder(Diagram& diagram, const LayoutJob& job)
      : diagram_(diagram), job_(job), fold_of_(choose_folds(diagram, job)) {}

  LayoutOutcome arrange_all() {
    LayoutOutcome outcome = LayoutOutcome::as_asked;
    split_off_insides();
    for (auto& [frame, fold] : folds_) outcome = std::max(outcome, arrange_inside(frame, fold));
    if (job_.progress.cancelled()) return outcome;
    gather_outside();
    outcome = std::max(outcome, arrange_outside());
    if (job_.progress.cancelled()) return outcome;
    unfold();
    mend_routes(diagram_, routing_for(job_));
    return outcome;
  }

 private:
  struct Fold {
    DiagramPart inside;
    std::optional<Point> known_centre;  // where a reader last saw it
    std::size_t node = 0;               // in outside_
  };

  // The fold that the node lies in or stands for.
  [[nodiscard]] FrameIndex fold_at(std::size_t node) const {
    const FrameIndex frame = diagram_.nodes[node].frame;
    return frame ? fold_of_[*frame] : std::nullopt;
  }
  [[nodiscard]] bool is_hidden(std::size_t node) const {
    const FrameIndex frame = frame_outside(diagram_, node);
    return frame && fold_of_[*frame];
  }

  void split_off_insides() {
    for (std::size_t frame = 0; frame < fold_of_.size(); ++frame) {
      if (!fold_of_[frame]) continue;
      Fold& fold = folds_[*fold_of_[frame]];
      if (fold_of_[frame] != frame) fold.inside.frames.push_back(frame);
    }
    for (std::size_t node = 0; node < diagram_.nodes.size(); ++node) {
      if (is_hidden(node)) folds_[*fold_at(node)].inside.nodes.push_back(node);
    }
    NodeGroups nodes;
    NodeGroups frames;
    for (const auto& [frame, fold] : folds_) {
      nodes.push_back(fold.inside.nodes);
      frames.push_back(fold.inside.frames);
    }
    std::vector<DiagramPart> parts = split_into_parts(diagram_, nodes, frames);
    auto part = parts.begin();
    for (auto& [frame, fold] : folds_) fold.inside = std::move(*part++);
  }

  [[nodiscard]] bool is_reached_from_above(std::size_t frame) const {
    const auto stands_for_it = [&](std::size_t node) {
      return !diagram_.nodes[node].solid && diagram_.nodes[node].frame == frame;
    };
    return !is_sideways(job_.direction) &&
           std::ranges::any_of(diagram_.edges, [&](const DiagramEdge& edge) {
             return stands_for_it(job_.direction == LayoutDirection::down ? edge.to : edge.from);
           });
  }

  LayoutOutcome arrange_inside(std::size_t index, Fold& fold) {
    constexpr double kWidestTitlePassed = 220;
    constexpr double kSmallestPage = 1000;
    constexpr std::size_t kLongestRank = 5;
    DiagramFrame& frame = diagram_.frames[index];
    Diagram& inside = fold.inside.diagram;
    if (inside.nodes.empty() && inside.frames.empty()) {
      if (frame.box.size().empty())
        frame.box = {0, 0, std::max(240.0, std::ceil(frame.least_width())), 140};
      return LayoutOutcome::as_asked;
    }
    std::optional<Box> known;
    for (const DiagramNode& node : inside.nodes) {
      if (node.familiar) include(known, node.figure.box);
    }
    if (known) fold.known_centre = (frame.box.holds(*known) ? frame.with_title() : *known).centre();
    LayoutJob job = job_.in(job_.type, direction_in(diagram_, index, job_));
    job.page = std::max(kSmallestPage, job.page - (2 * kFramePadding) - frame.title_strip());
    // Members without edges are one rank of the flow round them, if they are few.
    const bool is_a_rank = inside.edges.empty() && inside.frames.empty() && !frame.direction &&
                           diagram_kind(job.type).growth == Growth::along_direction;
    const LayoutDirection turn =
        is_a_rank && is_sideways(job.direction) ? LayoutDirection::right : LayoutDirection::down;
    if (is_a_rank) job.longest_lone_row = kLongestRank;
    turn_to_flow_down(inside, turn);
    const LayoutOutcome outcome = arrange_with_frames(inside, job);
    turn_back(inside, turn);
    frame.box = frame_box_around(bounds_of(inside), frame);
    // Even, so that it lies on whole pixels when it is centred on one.
    frame.box.width += std::fmod(frame.box.width, 2);
    frame.box.height += std::fmod(frame.with_title().height, 2);
    // An arrow to the middle of its top should pass to the right of a title that stands there.
    if (!frame.title_inside && frame.title.width <= kWidestTitlePassed &&
        is_reached_from_above(index)) {
      const double spare = std::ceil(std::max(0.0, frame.title.width + 16 - (frame.box.width / 2)));
      frame.box.x -= spare;
      frame.box.width += 2 * spare;
    }
    return outcome;
  }

  void add_folded_node(std::size_t frame, Fold& fold) {
    const Size size = diagram_.frames[frame].with_title().size();
    fold.node = outside_.nodes.size();
    outside_.nodes.push_back({.figure = {Box::around(fold.known_centre.value_or(Point{}), size)},
                              .frame = diagram_.frames[frame].parent,
                              .familiar = fold.known_centre.has_value()});
    is_folded_.push_back(true);
  }

  // The folds keep the order given, and take the places in which their contents first came.
  void gather_outside() {
    outside_.frames = diagram_.frames;
    outside_.font_size = diagram_.font_size;
    outer_node_.resize(diagram_.nodes.size());
    std::vector<bool> is_met(fold_of_.size());
    auto next = folds_.begin();
    for (std::size_t node = 0; node < diagram_.nodes.size(); ++node) {
      if (const FrameIndex fold = fold_at(node); !fold) {
        outer_node_[node] = outside_.nodes.size();
        outside_.nodes.push_back(diagram_.nodes[node]);
        is_folded_.push_back(false);
      } else if (!is_met[*fold]) {
        is_met[*fold] = true;
        add_folded_node(next->first, next->second);
        ++next;
      }
    }
    for (; next != folds_.end(); ++next) add_folded_node(next->first, next->second);
    for (std::size_t node = 0; node < diagram_.nodes.size(); ++node) {
      if (const FrameIndex fold = fold_at(node)) outer_node_[node] = folds_.at(*fold).node;
    }
    for (std::size_t index = 0; index < diagram_.edges.size(); ++index) {
      DiagramEdge edge = diagram_.edges[index];
      const bool has_hidden_end = is_hidden(edge.from) || is_hidden(edge.to);
      edge.from = outer_node_[edge.from];
      edge.to = outer_node_[edge.to];
      if (has_hidden_end && edge.from == edge.to) continue;
      outside_.edges.push_back(std::move(edge));
      outer_edges_.push_back(index);
    }
  }

  LayoutOutcome arrange_outside() {
    std::ranges::move(frame_ties(outside_), std::back_inserter(outside_.edges));
    std::vector<std::size_t> shapes = indices_below(outside_.nodes.size());
    std::erase_if(shapes, [&](std::size_t node) { return !outside_.nodes[node].solid; });
    DiagramPart part = std::move(split_into_parts(outside_, {shapes}, Framing::keep).front());
    std::vector<bool> is_folded(shapes.size());
    for (std::size_t i = 0; i < shapes.size(); ++i) is_folded[i] = is_folded_[shapes[i]];
    const LayoutOutcome outcome = arrange(part.diagram, is_folded, job_);
    for (DiagramEdge& edge : outside_.edges) edge.path = {};
    part.put_back(outside_);
    return outcome;
  }

  // Carries an arrow that ends on the strip of a title on to the frame. False if it cannot be.
  [[nodiscard]] bool reach_frame(std::size_t node, Point& tip, Point before) const {
    if (diagram_.nodes[node].solid) return true;
    const DiagramFrame& frame = diagram_.frames[*diagram_.nodes[node].frame];
    if (tip.y >= frame.box.y || frame.box == frame.with_title()) return true;
    if (tip.x != before.x || before.y > tip.y) return false;
    tip.y += frame.title_strip();
    return true;
  }

  // An arrow that goes round to another column keeps that way, and runs on to the shapes in the
  // frames. For any other the router finds a better one.
  [[nodiscard]] ArrowPath led_inside(const DiagramEdge& edge, const ArrowPath& outer) const {
    constexpr std::size_t kCornersOfAWayRound = 6;
    std::vector<Point> line = corners_of(outer.points);
    if (outer.style != PathStyle::elbow || line.size() < kCornersOfAWayRound) return {};
    for (const std::size_t node : {edge.from, edge.to}) {
      const DiagramNode& end = diagram_.nodes[node];
      if (!end.solid) return {};
      if (is_hidden(node)) {
        const Point outward = unit(line[1] - line[0]);
        const Point centre = rounded(end.figure.box.centre());
        line[0] = arrow_end(end.figure, centre, outward);
        line[1] = outward.x == 0 ? Point{centre.x, line[1].y} : Point{line[1].x, centre.y};
      }
      std::ranges::reverse(line);
    }
    ArrowPath path{corners_of(line), PathStyle::elbow};
    if (!edge.label.empty()) {
      const Point middle = midpoint(line[(line.size() / 2) - 1], line[line.size() / 2]);
      centre_label_at(path, middle);
    }
    return path;
  }

  void unfold() {
    for (DiagramEdge& edge : diagram_.edges) edge.path = {};
    for (std::size_t frame = 0; frame < fold_of_.size(); ++frame) {
      if (!fold_of_[frame]) diagram_.frames[frame].box = outside_.frames[frame].box;
    }
    for (std::size_t node = 0; node < diagram_.nodes.size(); ++node) {
      if (!fold_at(node)) diagram_.nodes[node] = outside_.nodes[outer_node_[node]];
    }
    for (auto& [index, fold] : folds_) {
      DiagramFrame& frame = diagram_.frames[index];
      const Point shift =
          rounded(outside_.nodes[fold.node].figure.box.corner() - frame.with_title().corner());
      frame.box = frame.box.moved(shift);
      translate(fold.inside.diagram, shift);
      fold.inside.put_back(diagram_);
    }
    follow_frames(diagram_);
    for (std::size_t i = 0; i < outer_edges_.size(); ++i) {
      DiagramEdge& edge = diagram_.edges[outer_edges_[i]];
      std::vector<Point>& points = outside_.edges[i].path.points;
      if (points.empty()) continue;
      if (is_hidden(edge.from) || is_hidden(edge.to)) {
        edge.path = led_inside(edge, outside_.edges[i].path);
        continue;
      }
      if (reach_frame(edge.from, points.front(), points[1]) &&
          reach_frame(edge.to, points.back(), points[points.size() - 2])) {
        edge.path = std::move(outside_.edges[i].path);
      }
    }
  }

  Diagram& diagram_;
  const LayoutJob& job_;
  std::vector<FrameIndex> fold_of_;
  std::map<std::size_t, Fold> folds_;  // by frame
  Diagram outside_;
  std::vector<bool> is_folded_;           // by node of outside_
  std::vector<std::size_t> outer_node_;   // what stands for each node in outside_
  std::vector<std::size_t> outer_edges_;  // the edge behind each in outside_, but for the ties
};

}  // namespace

LayoutOutcome arrange_with_frames(Diagram& diagram, const LayoutJob& job) {
  if (diagram.frames.empty()) return arrange(diagram, std::vector<bool>(diagram.nodes.size()), job);
  return FrameFolder(diagram, job).arrange_all();
}

}  // namespace vc::drawing
