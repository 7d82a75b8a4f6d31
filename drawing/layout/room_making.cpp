// The changes to a Room for which other blocks give way.

#include <map>
#include <unordered_set>

#include "drawing/geometry/diagram.h"
#include "drawing/layout/room.h"

namespace vc::drawing {
namespace {

// Beyond the usual gap, since an arrow may run between two that had as much.
constexpr double kArrowAllowance = 20;
constexpr Point kSides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

double gap_along(const Box& from, const Box& to, Point direction) {
  return near_edge(to, direction) - far_edge(from, direction);
}

// How far `other` must go along `direction` to have the gap to a block that it had, or a usual one.
// Nothing if it is not in the way, or did not lie on that side.
std::optional<double> push_needed(const Box& before, const Box& now, const Box& other_before,
                                  const Box& other, Point direction, double usual_gap) {
  const double had = gap_along(before, other_before, direction);
  if (had < -1) return std::nullopt;
  const Point across{direction.y, direction.x};
  const auto sideways = [&](const Box& one, const Box& two) {
    return std::max(gap_along(one, two, across), gap_along(two, one, across));
  };
  const double wanted = std::clamp(sideways(before, other_before), 0.0, usual_gap / 2);
  const double push = std::clamp(had, 0.0, usual_gap) - gap_along(now, other, direction);
  if (push < 0.5 || sideways(now, other) >= wanted) return std::nullopt;
  return std::ceil(push - 0.5);
}

// The line across `direction` from which a new block counts as having grown.
Box seed_of(const Box& block, const Box& anchor, Point direction, double edge) {
  const Size size{direction.x == 0 ? std::min(block.width, anchor.width) : 0,
                  direction.y == 0 ? std::min(block.height, anchor.height) : 0};
  return Box::around(block.centre() + (direction * (edge - dot(block.centre(), direction))), size);
}

}  // namespace

// Each sibling in the way goes the shortest way that keeps it on its side, and pushes those ahead.
void Room::push_aside(std::vector<Intrusion>& intrusions, const std::vector<std::size_t>& staying) {
  const std::size_t causes = intrusions.size();
  std::unordered_set<std::size_t> stays(staying.begin(), staying.end());
  for (const Intrusion& cause : intrusions) stays.insert(cause.block);
  std::vector<Intrusion> others;
  for (const std::size_t other : children(blocks_[intrusions.front().block].parent)) {
    if (blocks_[other].is_placed && !blocks_[other].is_fixed && !stays.contains(other))
      others.push_back({other, blocks_[other].extent()});
  }
  const auto push = [&](const Intrusion& pusher, const Intrusion& other, Point direction) {
    return push_needed(pusher.before, blocks_[pusher.block].extent(), other.before,
                       blocks_[other.block].extent(), direction, gap_ + kArrowAllowance);
  };
  for (const Point direction : kSides) {
    std::ranges::stable_sort(
        others, {}, [&](const Intrusion& each) { return near_edge(each.before, direction); });
    std::vector<Intrusion> pushed;
    for (const Intrusion& other : others) {
      double distance = 0;
      for (std::size_t cause = 0; cause < causes; ++cause) {
        const std::optional<double> needed = push(intrusions[cause], other, direction);
        const auto is_shorter = [&](Point side) {
          return push(intrusions[cause], other, side).value_or(*needed) < *needed;
        };
        if (needed && std::ranges::none_of(kSides, is_shorter))
          distance = std::max(distance, *needed);
      }
      for (const Intrusion& behind : pushed) {
        distance = std::max(distance, push(behind, other, direction).value_or(0));
      }
      if (distance == 0) continue;
      move(other.block, direction * distance);
      pushed.push_back(other);
    }
    intrusions.insert(intrusions.end(), pushed.begin(), pushed.end());
  }
}

// Each block keeps the margin that it had, or a usual one.
void Room::grow_round(std::size_t parent, const std::vector<Intrusion>& intrusions) {
  Block& outer = blocks_[parent];
  if (!outer.is_placed) {
    const Box inner = blocks_[intrusions.front().block].extent().grown(kFramePadding);
    outer.box = {inner.x, inner.y - outer.title_inside, std::max(inner.width, outer.box.width),
                 inner.height + outer.title_inside};
    outer.is_placed = true;
    return;
  }
  const Box interior = outer.interior();
  Box grown = outer.box;
  for (const Point side : kSides) {
    double lacking = 0;
    for (const auto& [block, before] : intrusions) {
      const double had = far_edge(interior, side) - far_edge(before, side);
      const double margin = before.size().empty() && had < 0 ? kFramePadding
                            : before.size().empty()          ? std::clamp(had, 12.0, kFramePadding)
                                                             : std::min(had, kFramePadding);
      lacking = std::max(
          lacking, far_edge(blocks_[block].extent(), side) + margin - far_edge(interior, side));
    }
    if (lacking < 1) continue;
    // A round shape grows on both sides, or its other side would close in.
    const Point step = side * std::ceil(lacking / outer.inner_share);
    grown = grown.united(outer.box.moved(step));
    if (outer.inner_share < 1) grown = grown.united(outer.box.moved(step * -1));
  }
  outer.box = grown;
}

void Room::enclose(std::size_t block) {
  for (auto outer = container_of(block); outer; block = *outer, outer = container_of(block)) {
    if (blocks_[*outer].interior().holds(blocks_[block].extent())) return;
    grow_round(*outer, {{block, Box::around(blocks_[*outer].box.centre(), {})}});
  }
}

void Room::make_room(std::vector<Intrusion> intrusions, const std::vector<std::size_t>& staying) {
  while (!intrusions.empty()) {
    push_aside(intrusions, staying);
    const std::optional<std::size_t> parent = blocks_[intrusions.front().block].parent;
    if (!parent) return;
    const Box before =
        blocks_[*parent].is_placed ? blocks_[*parent].extent() : intrusions.front().before;
    grow_round(*parent, intrusions);
    intrusions.clear();
    dissolve_groups_round(*parent);
    if (blocks_[*parent].extent() != before) intrusions.push_back({*parent, before});
  }
}

void Room::put_beside(std::size_t block, std::optional<std::size_t> parent, std::size_t anchor,
                      Point direction, double distance) {
  dissolve_groups_round(anchor);
  const std::size_t beside = ancestor_in(anchor, parent);
  const Box own = blocks_[block].box;
  const Box line = blocks_[anchor].box;
  const double edge = far_edge(blocks_[beside].extent(), direction);
  if (parent && !is_within(anchor, parent)) distance += kFramePadding;
  const double along = edge + distance + dot(own.centre(), direction) -
                       near_edge(blocks_[block].extent(), direction);
  put(block, parent, line.centre() + (direction * (along - dot(line.centre(), direction))));
  make_room({{block, seed_of(blocks_[block].box, line, direction, edge)}}, {beside});
}

void Room::put_between(std::size_t block, std::optional<std::size_t> parent,
                       const Insertion& insertion) {
  const auto& [from, to, downstream, direction, before, after, in_line_with, middle] = insertion;
  dissolve_groups_round(from);
  dissolve_groups_round(to);
  const std::optional<std::size_t> common = common_container(from, to);
  const std::size_t source = ancestor_in(from, common);
  const std::size_t target = ancestor_in(to, common);
  const Box own = blocks_[block].box;
  const Box start = blocks_[source].extent();
  const Box end = blocks_[target].extent();
  const double length = 2 * half_extent_along(own.size(), direction);
  const double lacking = std::ceil(before + length + after - gap_along(start, end, direction));
  std::map<std::optional<std::size_t>, std::vector<Intrusion>> shifted;  // by their parent
  if (lacking > 0 && !blocks_[target].is_fixed) {
    std::unordered_set<std::size_t> seen{source, block};
    for (const std::size_t each : downstream) {
      if (is_within(common, each)) continue;
      const std::size_t moving = ancestor_in(each, common);
      const Block& other = blocks_[moving];
      if (!other.is_placed || other.is_fixed || !seen.insert(moving).second ||
          far_edge(other.extent(), direction) <= near_edge(end, direction)) {
        continue;
      }
      shifted[other.parent].push_back({moving, other.extent()});
      move(moving, direction * lacking);
    }
  }
  const double along =
      far_edge(start, direction) + before + (std::max(0.0, -lacking) / 2) + (length / 2);
  const bool is_on_route = middle && lacking <= 0;
  const Box line = is_on_route ? Box::around(*middle, {}) : blocks_[in_line_with].box;
  put(block, common, line.centre() + (direction * (along - dot(line.centre(), direction))));
  const Intrusion inserted{block, seed_of(blocks_[block].box, line, direction, along)};
  for (auto& [outer, siblings] : shifted)
    make_room(std::move(siblings), {ancestor_in(source, outer), block});
  adopt(block, parent);
  make_room({inserted}, {source, target});
}

void Room::put_last_in(std::size_t block, std::size_t parent) {
  const Box interior = blocks_[parent].interior().grown(-kFramePadding / 2);
  std::optional<Box> taken;
  for (const std::size_t other : children(parent)) {
    if (other != block && blocks_[other].is_placed) include(taken, blocks_[other].extent());
  }
  const Box own = blocks_[block].extent();
  Box spot{interior.x, interior.y, own.width, own.height};
  if (taken) {
    const Box below{taken->x, taken->bottom() + (gap_ / 2), own.width, own.height};
    const Box beside{taken->right() + (gap_ / 2), taken->y, own.width, own.height};
    const auto area = [&](const Box& box) {
      return interior.united(box).width * interior.united(box).height;
    };
    spot = area(below) <= area(beside) ? below : beside;
  }
  put(block, parent, spot.centre() + Point{0, blocks_[block].title_above / 2});
  make_room({{block, Box::around(spot.corner(), {})}}, {});
}

}  // namespace vc::drawing
