// The tidy tree of Reingold and Tilford: subtrees are pushed together until their outlines meet.
#include "drawing/layout/arrange/arrange.h"
#include "drawing/layout/arrange/forest.h"
#include "drawing/route/surroundings.h"

namespace vc::drawing {
namespace {

// How far a subtree reaches to either side of its root at one depth.
struct Reach {
  double left;
  double right;
};
// A subtree's reach at each depth, the deepest first, so that a parent adds its own at the end.
using Contour = std::vector<Reach>;

class TreeDrawer {
 public:
  TreeDrawer(Diagram& diagram, const Forest& forest, const Gaps& gaps)
      : diagram_(diagram),
        forest_(forest),
        gaps_(gaps),
        contours_(diagram.nodes.size()),
        x_(diagram.nodes.size()),
        depth_(diagram.nodes.size()) {}

  void draw() {
    const std::vector<double> loops = loop_rooms_of(diagram_);
    for (std::size_t left = forest_.top_down.size(); left > 0; --left) {
      const std::size_t node = forest_.top_down[left - 1];
      const double half =
          (std::max(box(node).width, label_above(node).width) / 2) + frame_room(node);
      contours_[node] = join(forest_.children[node]);
      contours_[node].push_back({-half, half + loops[node]});
    }
    join(forest_.roots);
    for (const std::size_t node : forest_.top_down) {
      for (const std::size_t child : forest_.children[node]) {
        x_[child] += x_[node];
        depth_[child] = depth_[node] + 1;
      }
    }
    stack_levels();
    for (const std::size_t node : forest_.top_down) {
      const Level& level = levels_[depth_[node]];
      box(node) = Box::around({x_[node], level.top + (level.height / 2)}, box(node).size());
      if (forest_.parent_edge[node]) draw_edge_to(node);
    }
  }

 private:
  struct Level {
    double height = 0;
    double label_height = 0;
    double frame_room = 0;
    double fork = 0;  // the y at which the arrows to this level part ways
    double top = 0;
  };

  Box& box(std::size_t node) { return diagram_.nodes[node].figure.box; }

  [[nodiscard]] Size label_above(std::size_t node) const {
    const std::optional<std::size_t> edge = forest_.parent_edge[node];
    return edge ? diagram_.edges[*edge].label : Size{};
  }

  [[nodiscard]] double frame_room(std::size_t node) const {
    double room = 0;
    for (auto frame = diagram_.nodes[node].frame; frame; frame = diagram_.frames[*frame].parent) {
      const DiagramFrame& drawn = diagram_.frames[*frame];
      room += kFramePadding + (drawn.parent ? drawn.title_strip() : 0);
    }
    return room;
  }

  // Each sibling as close as it can be to those before it. A sign of -1 starts from the right.
  std::vector<double> push_together(const std::vector<std::size_t>& siblings, double sign) const {
    std::vector<double> offsets(siblings.size());
    std::vector<double> frontier;  // by depth
    for (std::size_t step = 0; step < siblings.size(); ++step) {
      const std::size_t index = sign > 0 ? step : siblings.size() - 1 - step;
      const Contour& contour = contours_[siblings[index]];
      const auto side = [&](std::size_t depth, bool leading) {
        const Reach& reach = contour[contour.size() - 1 - depth];
        return sign * (leading == (sign > 0) ? reach.right : reach.left);
      };
      double offset = 0;
      for (std::size_t depth = 0; depth < std::min(frontier.size(), contour.size()); ++depth) {
        const double gap = depth == 0 ? gaps_.node * 0.7 : gaps_.node;
        offset = std::max(offset, frontier[depth] + gap - side(depth, false));
      }
      frontier.resize(std::max(frontier.size(), contour.size()));
      for (std::size_t depth = 0; depth < contour.size(); ++depth) {
        frontier[depth] = offset + side(depth, true);
      }
      offsets[index] = sign * offset;
    }
    return offsets;
  }

  // Sets the siblings' offsets from their parent, and returns their common outline. The mean of
  // pushing from the left and from the right spreads small subtrees between large ones.
  Contour join(const std::vector<std::size_t>& siblings) {
    if (siblings.empty()) return {};
    if (siblings.size() == 1) return std::move(contours_[siblings.front()]);
    const std::vector<double> from_left = push_together(siblings, 1);
    const std::vector<double> from_right = push_together(siblings, -1);
    const auto mean = [&](std::size_t i) { return (from_left[i] + from_right[i]) / 2; };
    const double middle = (mean(0) + mean(siblings.size() - 1)) / 2;
    Contour joined;  // from the top, for now
    for (std::size_t i = 0; i < siblings.size(); ++i) {
      const double x = x_[siblings[i]] = std::round(mean(i) - middle);
      const Contour contour = std::move(contours_[siblings[i]]);
      for (std::size_t depth = 0; depth < contour.size(); ++depth) {
        const Reach& reach = contour[contour.size() - 1 - depth];
        if (depth == joined.size()) joined.push_back({x + reach.left, 0});
        joined[depth].right = x + reach.right;
      }
    }
    std::ranges::reverse(joined);
    return joined;
  }

  void stack_levels() {
    levels_.resize(std::ranges::max(depth_) + 1);
    for (const std::size_t node : forest_.top_down) {
      Level& level = levels_[depth_[node]];
      level.height = std::max(level.height, 2 * std::ceil(box(node).height / 2));
      level.label_height = std::max(level.label_height, std::ceil(label_above(node).height));
      level.frame_room = std::max(level.frame_room, frame_room(node));
    }
    for (std::size_t depth = 1; depth < levels_.size(); ++depth) {
      const Level& above = levels_[depth - 1];
      Level& level = levels_[depth];
      level.fork = above.top + above.height + above.frame_room + (gaps_.rank / 2);
      level.top = level.fork + (gaps_.rank / 2) + 14 + (1.5 * level.frame_room) +
                  (level.label_height > 0 ? level.label_height + 12 : 0);
    }
  }

  void draw_edge_to(std::size_t child) {
    DiagramEdge& edge = diagram_.edges[*forest_.parent_edge[child]];
    const Figure& upper = diagram_.nodes[other_end(edge, child)].figure;
    const Figure& lower = diagram_.nodes[child].figure;
    const Level& level = levels_[depth_[child]];
    const double from_x = x_[other_end(edge, child)];
    // A child that is all but under its parent gets a straight arrow.
    const double to_x = std::abs(x_[child] - from_x) < lower.box.width / 5 ? from_x : x_[child];
    edge.path = {corners_of({arrow_end(upper, {from_x, upper.box.centre().y}, {0, 1}),
                             {from_x, level.fork},
                             {to_x, level.fork},
                             arrow_end(lower, {to_x, lower.box.centre().y}, {0, -1})}),
                 PathStyle::elbow};
    if (!edge.label.empty()) {
      edge.path.centre_label_on(edge.path.points.size() - 2,
                                {to_x, level.fork + 20 + (level.label_height / 2)});
    }
    if (edge.from == child) std::ranges::reverse(edge.path.points);
  }

  Diagram& diagram_;
  const Forest& forest_;
  Gaps gaps_;
  std::vector<Contour> contours_;
  std::vector<double> x_;  // from the parent at first, then absolute
  std::vector<std::size_t> depth_;
  std::vector<Level> levels_;
};

}  // namespace

LayoutOutcome arrange_tree(Diagram& diagram, const LayoutJob& job) {
  const Forest forest = span_forest(diagram, Rooting::every_source);
  const std::size_t branches = diagram.nodes.size() - forest.roots.size();
  // A graph that is far from a tree, or whose frames cut across it, reads better in layers.
  if (diagram.edges.size() <= branches + 3 + (branches / 4)) {
    turn_to_flow_down(diagram, job.direction);
    TreeDrawer(diagram, forest, gaps_for(job.spacing)).draw();
    turn_back(diagram, job.direction);
    if (wrap_frames(diagram)) return LayoutOutcome::as_asked;
    for (DiagramEdge& edge : diagram.edges) edge.path = {};
  }
  arrange_layered(diagram, job);
  return LayoutOutcome::in_layers;
}

}  // namespace vc::drawing
