// Every subtree has a level band of its own, so no branch can meet another.
#include "drawing/layout/arrange/arrange.h"
#include "drawing/layout/arrange/forest.h"
#include "drawing/layout/known_places.h"
#include "drawing/route/surroundings.h"

namespace vc::drawing {
namespace {

// How far a subtree reaches above and below the middle of its root.
struct Band {
  double above = 0;
  double below = 0;
};

double twig_gap(const Gaps& gaps) {
  return gaps.node * 0.4;
}

Point on_the_way(Point from, Point to, double along, double down) {
  return {from.x + ((to.x - from.x) * along), from.y + ((to.y - from.y) * down)};
}

ArrowPath branch_curve(Point start, Point end) {
  if (std::abs(end.y - start.y) < 1) return {{start, end}, PathStyle::sharp};
  return {{start, on_the_way(start, end, 0.22, 0.54), on_the_way(start, end, 0.52, 0.93), end},
          PathStyle::rounded};
}

class MindmapDrawer {
 public:
  MindmapDrawer(Diagram& diagram, const Gaps& gaps, double branch_gap)
      : diagram_(diagram),
        known_(diagram.nodes),
        forest_(span_forest(diagram, Rooting::one_per_part)),
        gaps_(gaps),
        branch_gap_(branch_gap),
        bands_(diagram.nodes.size()),
        drop_(diagram.nodes.size()),
        side_(diagram.nodes.size(), 1) {}

  // False if only frames join the nodes, so that there is more than one root.
  bool draw() {
    if (forest_.roots.size() != 1) return false;
    const std::size_t root = forest_.roots.front();
    for (Siblings& children : forest_.children) sort_as_known(diagram_, children, &Point::y);
    measure_bands();
    const bool is_known = diagram_.nodes[root].familiar;
    auto [right, left] = is_known ? split_as_known(root) : split_evenly(forest_.children[root]);
    if (!is_known) even_out(right, left);
    for (const std::size_t child : left) side_[child] = -1;
    for (const std::size_t node : forest_.top_down) {
      if (node == root) continue;
      for (const std::size_t child : forest_.children[node]) side_[child] = side_[node];
    }
    stack_beside_root(right);
    stack_beside_root(left);
    if (is_known) {
      level_as_known(right, 1);
      level_as_known(left, -1);
    }
    box(root) = Box::around({}, box(root).size());
    place_children(root, right);
    place_children(root, left);
    for (const std::size_t node : forest_.top_down) {
      if (node != root) place_children(node, forest_.children[node]);
    }
    return true;
  }

 private:
  using Siblings = std::vector<std::size_t>;

  Box& box(std::size_t node) { return diagram_.nodes[node].figure.box; }
  DiagramEdge& edge_to(std::size_t child) { return diagram_.edges[*forest_.parent_edge[child]]; }

  void measure_bands() {
    std::vector<double> loops(diagram_.nodes.size());
    for (const DiagramEdge& edge : diagram_.edges) {
      if (edge.from == edge.to) loops[edge.from] += loop_room(edge.label.height);
    }
    for (std::size_t i = forest_.top_down.size() - 1; i > 0; --i) {
      const std::size_t node = forest_.top_down[i];
      const double half = std::max(box(node).height, edge_to(node).label.height) / 2;
      const Band children = stack(forest_.children[node], twig_gap(gaps_));
      const double lift = straighten_as_known(node, forest_.children[node]);
      Band& band = bands_[node] = {std::max(half, children.above + lift),
                                   std::max(half + loops[node], children.below - lift)};
      for (const std::size_t frame : frames_entered(node)) {
        band.above += kFramePadding + diagram_.frames[frame].title_strip();
        band.below += kFramePadding;
      }
    }
  }

  std::vector<std::size_t> frames_entered(std::size_t child) {
    const auto of_parent = diagram_.nodes[other_end(edge_to(child), child)].frame;
    return frames_round(diagram_, {child},
                        common_frame(diagram_, diagram_.nodes[child].frame, of_parent));
  }

  // Sets how far each sibling is below the parent, which faces the middle of the outer two.
  Band stack(const Siblings& siblings, double gap) {
    if (siblings.empty()) return {};
    double y = 0;
    for (std::size_t i = 0; i < siblings.size(); ++i) {
      if (i > 0) {
        const bool between_twigs =
            !forest_.children[siblings[i - 1]].empty() && !forest_.children[siblings[i]].empty();
        y += std::ceil(bands_[siblings[i - 1]].below + gap + (between_twigs ? 12 : 0) +
                       bands_[siblings[i]].above);
      }
      drop_[siblings[i]] = y;
    }
    const double middle = std::round(y / 2);
    for (const std::size_t sibling : siblings) drop_[sibling] -= middle;
    return {middle + bands_[siblings.front()].above, y - middle + bands_[siblings.back()].below};
  }

  // A branch that a reader knows as a straight line stays one while it has only leaves beside it.
  // Returns by how much that lifts the siblings.
  double straighten_as_known(std::size_t parent, const Siblings& siblings) {
    const auto is_branch = [&](std::size_t child) { return !forest_.children[child].empty(); };
    const auto branch = std::ranges::find_if(siblings, is_branch);
    if (std::ranges::count_if(siblings, is_branch) != 1 || !known_[parent].familiar ||
        !known_[*branch].familiar || std::abs(known_apart(*branch, parent)) > 1)
      return 0;
    const double lift = drop_[*branch];
    for (const std::size_t sibling : siblings) drop_[sibling] -= lift;
    return lift;
  }

  [[nodiscard]] double known_apart(std::size_t one, std::size_t other) const {
    return known_[one].figure.box.centre().y - known_[other].figure.box.centre().y;
  }

  [[nodiscard]] double height(std::size_t branch) const {
    return bands_[branch].above + bands_[branch].below + branch_gap_;
  }

  // A side that would hang far above or below the root is centred on it as a whole.
  void stack_beside_root(const Siblings& branches) {
    const Band band = stack(branches, branch_gap_);
    const double shift = std::round((band.above - band.below) / 2);
    if (branches.size() < 2 || std::abs(shift) < gaps_.rank) return;
    for (const std::size_t branch : branches) drop_[branch] += shift;
  }

  // A side that has grown gives way at one end only, if fewer of its nodes then pass those
  // opposite.
  void level_as_known(const Siblings& branches, double side) {
    constexpr double kFarthestOffCentre = 128;
    const std::size_t root = forest_.roots.front();
    if (straighten_as_known(root, branches) != 0 || known_.size() > kMostNodesFitted) return;
    std::vector<double> y(drop_.size());
    std::vector<std::size_t> these;
    std::vector<std::size_t> others;
    for (const std::size_t node : forest_.top_down) {
      for (const std::size_t child : forest_.children[node]) y[child] = y[node] + drop_[child];
      if (known_[node].familiar)
        (node != root && side_[node] == side ? these : others).push_back(node);
    }
    const auto count_passing = [&](double shift) {
      std::size_t count = 0;
      for (const std::size_t node : these) {
        count += std::ranges::count_if(others, [&](std::size_t other) {
          return is_reordered(known_apart(node, other), y[node] + shift - y[other]);
        });
      }
      return count;
    };
    std::vector<double> shifts{0};
    for (const std::size_t node : these) {
      const double back = std::round(known_apart(node, root) - y[node]);
      if (std::abs(back) <= kFarthestOffCentre) shifts.push_back(back);
    }
    const double shift = std::ranges::min(shifts, {}, count_passing);
    for (const std::size_t branch : branches) drop_[branch] += shift;
  }

  // The distance that the children had from their parent, if it is about the one wanted.
  [[nodiscard]] double run_as_known(std::size_t parent, const Siblings& children,
                                    double wanted) const {
    constexpr double kMostShort = 24;
    constexpr double kMostLong = 12;
    for (const std::size_t child : children) {
      const Box& from = known_[parent].figure.box;
      const Box& to = known_[child].figure.box;
      const double run = std::round(std::max(to.x - from.right(), from.x - to.right()));
      if (known_[parent].familiar && known_[child].familiar && run >= wanted - kMostShort &&
          run <= wanted + kMostLong)
        return run;
    }
    return wanted;
  }

  // Where one large branch spoils every cut, the last ones that help change sides.
  void even_out(Siblings& right, Siblings& left) const {
    const auto total = [&](const Siblings& side) {
      double sum = 0;
      for (const std::size_t branch : side) sum += height(branch);
      return sum;
    };
    const bool right_is_taller = total(right) > total(left);
    Siblings& tall = right_is_taller ? right : left;
    Siblings& low = right_is_taller ? left : right;
    const double tolerance = total(tall) / 4;
    double surplus = total(tall) - total(low);
    for (std::size_t i = tall.size(); i > 0 && surplus > tolerance; --i) {
      const std::size_t branch = tall[i - 1];
      if (diagram_.nodes[branch].frame || height(branch) > 0.8 * surplus) continue;
      surplus -= 2 * height(branch);
      low.push_back(branch);
      tall.erase(tall.begin() + static_cast<std::ptrdiff_t>(i - 1));
    }
    std::ranges::sort(low, {}, [&](std::size_t branch) { return *forest_.parent_edge[branch]; });
  }

  // A new branch goes to the side that is less tall.
  [[nodiscard]] std::pair<Siblings, Siblings> split_as_known(std::size_t root) const {
    const auto is_on_the_left = [&](std::size_t branch) {
      return diagram_.nodes[branch].figure.box.centre().x <
             diagram_.nodes[root].figure.box.centre().x;
    };
    double surplus = 0;  // of the right over the left
    for (const std::size_t branch : forest_.children[root]) {
      if (diagram_.nodes[branch].familiar)
        surplus += height(branch) * (is_on_the_left(branch) ? -1 : 1);
    }
    std::pair<Siblings, Siblings> sides;
    for (const std::size_t branch : forest_.children[root]) {
      const bool is_new = !diagram_.nodes[branch].familiar;
      const bool goes_left = is_new ? surplus > 0 : is_on_the_left(branch);
      if (is_new) surplus += height(branch) * (goes_left ? -1 : 1);
      (goes_left ? sides.second : sides.first).push_back(branch);
    }
    return sides;
  }

  // The first branches go right and the rest left, parted between frames where the
  // two heights are closest.
  [[nodiscard]] std::pair<Siblings, Siblings> split_evenly(const Siblings& branches) const {
    double surplus = 0;  // of the left over the right
    for (const std::size_t branch : branches) surplus += height(branch);
    auto split = branches.end();
    double least = surplus;
    for (auto branch = branches.begin(); branches.end() - branch > 1; ++branch) {
      surplus -= 2 * height(*branch);
      const std::optional<std::size_t> frame = diagram_.nodes[*branch].frame;
      if ((frame && frame == diagram_.nodes[branch[1]].frame) || std::abs(surplus) > least)
        continue;
      least = std::abs(surplus);
      split = branch + 1;
    }
    return {{branches.begin(), split}, {split, branches.end()}};
  }

  void place_children(std::size_t parent, const Siblings& children) {
    if (children.empty()) return;
    double label = 0;
    double frames = 0;
    for (const std::size_t child : children) {
      label = std::max(label, edge_to(child).label.width);
      const auto common =
          common_frame(diagram_, diagram_.nodes[child].frame, diagram_.nodes[parent].frame);
      const std::size_t sides = frames_round(diagram_, {parent, child}, common).size();
      frames = std::max(frames, kFramePadding * static_cast<double>(sides));
    }
    // A tall fan gets more room, or its curves would be too steep to tell apart.
    const double reach = std::max({1.0, -drop_[children.front()], drop_[children.back()]});
    const double fan = gaps_.rank + 12 + frames + std::min(260.0, 0.25 * reach);
    const double run =
        run_as_known(parent, children, std::ceil(fan + (label > 0 ? label + 36 : 0)));
    const Point centre = box(parent).centre();
    for (const std::size_t child : children) {
      const double away = (box(parent).width / 2) + run + (box(child).width / 2);
      box(child) = Box::around({centre.x + (side_[child] * away), centre.y + drop_[child]},
                               box(child).size());
      draw_branch(parent, child, drop_[child] / reach, label);
    }
  }

  // `tilt` runs from -1 for the first child to 1 for the last.
  void draw_branch(std::size_t parent, std::size_t child, double tilt, double widest_label) {
    DiagramEdge& edge = edge_to(child);
    const Point outward{side_[child], 0};
    const Figure& from = diagram_.nodes[parent].figure;
    const double spread = std::min(from.box.height * 0.25, std::abs(drop_[child]) / 4);
    const Point start = arrow_end(from, from.box.centre() + Point{0, tilt * spread}, outward);
    const Point end = arrow_end(diagram_.nodes[child].figure, box(child).centre(), outward * -1);
    const Point label = end - (outward * (32 + (widest_label / 2)));
    // Siblings bend alike, before any of their labels, so that none crosses another.
    edge.path = branch_curve(start, widest_label > 0 ? label : end);
    if (edge.path.style == PathStyle::sharp) {
      edge.path.points.back() = end;
      if (!edge.label.empty()) edge.path.centre_label_on(0, label);
    } else if (widest_label > 0) {
      for (const double share : {1.0 / 3, 2.0 / 3, 1.0})
        edge.path.points.push_back(on_the_way(label, end, share, 0));
    }
    if (edge.from == child) std::ranges::reverse(edge.path.points);
  }

  Diagram& diagram_;
  std::vector<DiagramNode> known_;  // as they were
  Forest forest_;
  Gaps gaps_;
  double branch_gap_;  // between the branches of the root
  std::vector<Band> bands_;
  std::vector<double> drop_;  // below the parent
  std::vector<double> side_;  // 1 on the right, -1 on the left
};

std::optional<Diagram> drawn_as_mindmap(Diagram map, const Gaps& gaps, double branch_gap) {
  if (MindmapDrawer(map, gaps, branch_gap).draw() && wrap_frames(map)) return map;
  return std::nullopt;
}

// Whether two familiar siblings stand closer than the usual spacing would have them.
bool is_known_as_close(const Diagram& diagram, const Gaps& usual) {
  for (std::vector<std::size_t>& children : span_forest(diagram, Rooting::one_per_part).children) {
    std::erase_if(children, [&](std::size_t child) { return !diagram.nodes[child].familiar; });
    sort_as_known(diagram, children, &Point::y);
    for (std::size_t i = 1; i < children.size(); ++i) {
      const double gap = diagram.nodes[children[i]].figure.box.y -
                         diagram.nodes[children[i - 1]].figure.box.bottom();
      if (gap > 0 && gap < 0.75 * twig_gap(usual)) return true;
    }
  }
  return false;
}

}  // namespace

LayoutOutcome arrange_mindmap(Diagram& diagram, const LayoutJob& job) {
  const Gaps gaps = gaps_for(job.spacing);
  if (std::optional<Diagram> map = drawn_as_mindmap(diagram, gaps, gaps.node)) {
    const Gaps close = gaps_for(LayoutSpacing::compact);
    // A map that a reader knows keeps its spacing until it is well past the page.
    const double known_leeway = is_known_as_close(diagram, gaps) ? 0.9 : 1.15;
    const double tallest = job.page * (has_familiar_nodes(diagram) ? known_leeway : 1);
    if (job.spacing != LayoutSpacing::wide && bounds_of(*map).height > tallest) {
      if (auto closer = drawn_as_mindmap(diagram, close, twig_gap(close))) map = std::move(closer);
    }
    diagram = std::move(*map);
    return LayoutOutcome::as_asked;
  }
  // Frames that cut across the branches need the freedom of layers.
  arrange_layered(diagram, job.in(LayoutType::layered, LayoutDirection::right));
  return LayoutOutcome::in_layers;
}

void curve_branches(Diagram& diagram) {
  constexpr double kLeastRun = 20;
  const Forest forest = span_forest(diagram, Rooting::one_per_part);
  std::vector<bool> curved(diagram.edges.size());
  for (std::size_t child = 0; child < diagram.nodes.size(); ++child) {
    if (!forest.parent_edge[child]) continue;
    DiagramEdge& edge = diagram.edges[*forest.parent_edge[child]];
    const Figure& from = diagram.nodes[other_end(edge, child)].figure;
    const Figure& to = diagram.nodes[child].figure;
    const Point away = to.box.centre() - from.box.centre();
    const Point outward{away.x < 0 ? -1.0 : 1.0, 0};
    const double spread = std::copysign(std::min(std::abs(away.y), from.box.height), away.y) / 4;
    const Point start = arrow_end(from, from.box.centre() + Point{0, spread}, outward);
    const Point end = arrow_end(to, to.box.centre(), outward * -1);
    if (!edge.path.points.empty() || !edge.label.empty() || dot(end - start, outward) < kLeastRun)
      continue;
    edge.path = branch_curve(start, end);
    if (edge.from == child) std::ranges::reverse(edge.path.points);
    curved[*forest.parent_edge[child]] = true;
  }
  withdraw_blocked_routes(diagram, curved);
}

std::vector<std::optional<std::size_t>> mindmap_branches(const Diagram& diagram) {
  const Forest forest = span_forest(diagram, Rooting::one_per_part);
  std::vector<std::optional<std::size_t>> branches(diagram.nodes.size());
  std::size_t count = 0;
  for (const std::size_t node : forest.top_down) {
    for (const std::size_t child : forest.children[node]) {
      branches[child] = branches[node] ? *branches[node] : count++;
    }
  }
  return branches;
}

}  // namespace vc::drawing
