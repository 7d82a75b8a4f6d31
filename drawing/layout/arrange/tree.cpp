// The tidy tree of Reingold and Tilford: subtrees are pushed together until their outlines meet.
#include "drawing/layout/arrange/arrange.h"
#include "drawing/layout/arrange/forest.h"
#include "drawing/layout/known_places.h"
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
  // `drops` says for each node how many levels lower than usual it hangs.
  TreeDrawer(Diagram& diagram, const Forest& forest, const Gaps& gaps,
             const std::vector<std::size_t>& drops)
      : diagram_(diagram),
        forest_(forest),
        gaps_(gaps),
        drops_(drops),
        contours_(diagram.nodes.size()),
        x_(diagram.nodes.size()),
        depth_(diagram.nodes.size()) {}

  // Finds the x and the depth of each node, and returns the size of it all.
  Size measure() {
    const std::vector<double> loops = loop_rooms_of(diagram_);
    for (std::size_t left = forest_.top_down.size(); left > 0; --left) {
      const std::size_t node = forest_.top_down[left - 1];
      const double half =
          (std::max(box(node).width, label_above(node).width) / 2) + frame_room(node);
      contours_[node] = join(forest_.children[node]);
      contours_[node].push_back({-half, half + loops[node]});
      contours_[node].resize(contours_[node].size() + drops_[node], {0, 0});
    }
    Reach whole{0, 0};
    for (const Reach& reach : join(forest_.roots)) {
      whole = {std::min(whole.left, reach.left), std::max(whole.right, reach.right)};
    }
    for (const std::size_t root : forest_.roots) depth_[root] = drops_[root];
    for (const std::size_t node : forest_.top_down) {
      for (const std::size_t child : forest_.children[node]) {
        x_[child] += x_[node];
        depth_[child] = depth_[node] + 1 + drops_[child];
      }
    }
    stack_levels();
    return {whole.right - whole.left, levels_.back().top + levels_.back().height};
  }

  void draw() {
    measure();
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
    const double give = lower.form == Form::diamond || drops_[child] > 0 ? 8 : lower.box.width / 5;
    const double to_x = std::abs(x_[child] - from_x) < give ? from_x : x_[child];
    const double fork = levels_[depth_[child] - drops_[child]].fork;
    edge.path = {corners_of({arrow_end(upper, {from_x, upper.box.centre().y}, {0, 1}),
                             {from_x, fork},
                             {to_x, fork},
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
  const std::vector<std::size_t>& drops_;
  std::vector<Contour> contours_;
  std::vector<double> x_;  // from the parent at first, then absolute
  std::vector<std::size_t> depth_;
  std::vector<Level> levels_;
};

// Lets one subtree after another hang lower, under its neighbours, while that makes the tree
// narrower and it is wider than the page.
std::vector<std::size_t> drops_to_fit(Diagram& diagram, const Forest& forest,
                                      const LayoutJob& job) {
  constexpr double kLeastGain = 24;
  constexpr std::size_t kDeepestDrop = 4;
  std::vector<std::size_t> drops(diagram.nodes.size());
  const auto longest_side = [&] {
    const Size size = TreeDrawer(diagram, forest, gaps_for(job.spacing), drops).measure();
    return std::max(size.width, size.height);
  };
  double least = longest_side();
  for (std::size_t step = 1; step <= kDeepestDrop && least > job.page;) {
    std::optional<std::size_t> best;
    double to_beat = least - kLeastGain;
    for (const std::size_t node : forest.top_down) {
      if (!forest.parent_edge[node]) continue;
      drops[node] += step;
      if (const double side = longest_side(); side < to_beat) {
        least = to_beat = side;
        best = node;
      }
      drops[node] -= step;
    }
    if (best) drops[*best] += step;
    step = best ? 1 : step + 1;
  }
  return drops;
}

// Only a tree that is too wide without them has drops. In another, a node was dragged.
std::vector<std::size_t> known_drops(Diagram& diagram, const Forest& forest, const LayoutJob& job) {
  std::vector<std::size_t> drops(diagram.nodes.size());
  if (TreeDrawer(diagram, forest, gaps_for(job.spacing), drops).measure().width < 0.8 * job.page)
    return drops;
  const KnownRows rows = known_rows(diagram);
  std::vector<std::size_t> depths(drops.size());
  for (const std::size_t node : forest.top_down) {
    drops[node] = std::max(depths[node], rows.of_node[node].value_or(0)) - depths[node];
    for (const std::size_t child : forest.children[node])
      depths[child] = depths[node] + drops[node] + 1;
  }
  return drops;
}

LayoutOutcome arrange_hierarchy(Diagram& diagram, const LayoutJob& job, Staggering staggering,
                                std::optional<LayerGraph>& layers) {
  Forest forest = span_forest(diagram, Rooting::every_source);
  const std::size_t branches = diagram.nodes.size() - forest.roots.size();
  // A graph that is far from a tree, or whose frames cut across it, reads better in layers.
  if (diagram.edges.size() <= branches + 3 + (branches / 4)) {
    sort_as_known(diagram, forest.roots, &Point::x);
    for (auto& children : forest.children) sort_as_known(diagram, children, &Point::x);
    Diagram tree = diagram;
    for (DiagramEdge& edge : tree.edges) edge.path = {};
    std::vector<std::size_t> drops(tree.nodes.size());
    if (has_familiar_nodes(tree)) drops = known_drops(tree, forest, job);
    if (staggering == Staggering::if_too_wide) drops = drops_to_fit(tree, forest, job);
    TreeDrawer(tree, forest, gaps_for(job.spacing), drops).draw();
    // The titles of frames are on the side that is the top in the end.
    turn_back(tree, job.direction);
    if (wrap_frames(tree)) {
      turn_to_flow_down(tree, job.direction);
      diagram = std::move(tree);
      return LayoutOutcome::as_asked;
    }
  }
  arrange_layers(diagram, job, staggering, layers);
  return LayoutOutcome::in_layers;
}

}  // namespace

LayoutOutcome arrange_tree(Diagram& diagram, const LayoutJob& job) {
  return arrange_flow(diagram, job, arrange_hierarchy);
}

}  // namespace vc::drawing
