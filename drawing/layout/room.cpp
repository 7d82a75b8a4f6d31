// The tree of blocks, and the changes for which nothing gives way.

#include "drawing/layout/room.h"

#include <utility>

#include "drawing/geometry/diagram.h"
#include "drawing/geometry/spatial_index.h"
#include "drawing/geometry/spot_search.h"

namespace vc::drawing {
namespace {

constexpr double kLeastMargin = 16;       // between a block and the edge of the one round it
constexpr double kLeastSqueezedGap = 36;  // enough for an arrow with its head

}  // namespace

double near_edge(const Box& box, Point direction) {
  return dot(box.centre(), direction) - half_extent_along(box.size(), direction);
}

double far_edge(const Box& box, Point direction) {
  return -near_edge(box, direction * -1);
}

Box Block::extent() const {
  return {box.x, box.y - title_above, box.width, box.height + title_above};
}

Box Block::interior() const {
  const Box inner = Box::around(box.centre(), {box.width * inner_share, box.height * inner_share});
  const double top = std::max(inner.y, box.y + title_inside);
  return {inner.x, top, inner.width, inner.bottom() - top};
}

Room::Room(std::vector<Block> blocks, double gap)
    : blocks_(std::move(blocks)), children_(blocks_.size() + 1), gap_(gap) {
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    children_[blocks_[block].parent.value_or(blocks_.size())].push_back(block);
  }
}

const std::vector<std::size_t>& Room::children(std::optional<std::size_t> parent) const {
  return children_[parent.value_or(blocks_.size())];
}

std::optional<std::size_t> Room::container_of(std::size_t block) const {
  std::optional<std::size_t> outer = blocks_[block].parent;
  while (outer && blocks_[*outer].is_group) outer = blocks_[*outer].parent;
  return outer;
}

bool Room::is_within(std::optional<std::size_t> inner, std::optional<std::size_t> outer) const {
  while (inner && inner != outer) inner = blocks_[*inner].parent;
  return inner == outer;
}

std::optional<std::size_t> Room::common_container(std::size_t one, std::size_t other) const {
  std::optional<std::size_t> outer = container_of(one);
  while (outer && (outer == other || !is_within(other, outer))) outer = container_of(*outer);
  return outer;
}

// The outermost block round `block` that is not round `outer` too.
std::size_t Room::ancestor_in(std::size_t block, std::optional<std::size_t> outer) const {
  while (!is_within(outer, blocks_[block].parent)) block = *blocks_[block].parent;
  return block;
}

void Room::move_contents(std::size_t block, Point by, const std::vector<bool>& left) {
  if (by == Point{}) return;
  for (std::vector<std::size_t> waiting = children(block); !waiting.empty();) {
    const std::size_t next = waiting.back();
    waiting.pop_back();
    Block& inner = blocks_[next];
    if (next < left.size() && left[next]) continue;
    inner.box = inner.box.moved(by);
    inner.travel = inner.travel + by;
    waiting.insert(waiting.end(), children(next).begin(), children(next).end());
  }
}

void Room::move(std::size_t block, Point by) {
  blocks_[block].box = blocks_[block].box.moved(by);
  blocks_[block].travel = blocks_[block].travel + by;
  move_contents(block, by);
}

void Room::adopt(std::size_t block, std::optional<std::size_t> parent) {
  std::erase(children_[blocks_[block].parent.value_or(blocks_.size())], block);
  children_[parent.value_or(blocks_.size())].push_back(block);
  blocks_[block].parent = parent;
}

// What is to make room within a group cannot move as one with it.
void Room::dissolve_groups_round(std::size_t block) {
  const std::optional<std::size_t> group = blocks_[block].parent;
  if (!group || !blocks_[*group].is_group) return;
  for (const std::size_t member : std::vector(children(group)))
    adopt(member, blocks_[*group].parent);
  blocks_[*group].is_placed = false;
}

void Room::put(std::size_t block, std::optional<std::size_t> parent, Point centre) {
  const Box box = blocks_[block].box;
  move(block, rounded(Box::around(centre, box.size()).corner()) - box.corner());
  adopt(block, parent);
  blocks_[block].is_placed = true;
}

// How near to one another along `axis` the members' centres can be drawn, as a share of now.
double Room::least_scale(const std::vector<std::size_t>& members, Point axis) const {
  const Point across{axis.y, axis.x};
  double least = 0;
  for (const std::size_t first : members) {
    const Box one = blocks_[first].extent();
    for (const std::size_t second : members) {
      const Box other = blocks_[second].extent();
      const double apart = dot(other.centre() - one.centre(), axis);
      const double gap = near_edge(other, axis) - far_edge(one, axis);
      if (apart <= 0 || near_edge(other, across) >= far_edge(one, across) ||
          near_edge(one, across) >= far_edge(other, across)) {
        continue;
      }
      least = std::max(least, (apart - gap + std::min(gap, kLeastSqueezedGap)) / apart);
    }
  }
  return least;
}

bool Room::squeeze_contents(std::size_t block, const Box& before) {
  constexpr double kScaleStep = 0.01;
  std::vector<std::size_t> members = children(block);
  std::erase_if(members, [&](std::size_t each) { return !blocks_[each].is_placed; });
  if (members.empty()) return true;
  Block& outer = blocks_[block];
  Block former = outer;
  former.box = {outer.box.x, outer.box.y, before.width, before.height};
  bool fits = true;
  for (const Point axis : {Point{1, 0}, Point{0, 1}}) {
    if (far_edge(outer.box, axis) >= far_edge(former.box, axis)) continue;
    const auto centre = [&](std::size_t member, double scale) {
      return dot(blocks_[member].extent().centre(), axis) * scale;
    };
    const auto span = [&](double scale) {
      std::pair ends(centre(members[0], scale), centre(members[0], scale));
      for (const std::size_t member : members) {
        const double half = half_extent_along(blocks_[member].extent().size(), axis);
        ends = {std::min(ends.first, centre(member, scale) - half),
                std::max(ends.second, centre(member, scale) + half)};
      }
      return ends;
    };
    const auto [low, high] = span(1);
    const double start = near_edge(outer.interior(), axis) +
                         std::min(kLeastMargin, low - near_edge(former.interior(), axis));
    const double room = far_edge(outer.interior(), axis) - start -
                        std::min(kLeastMargin, far_edge(former.interior(), axis) - high);
    const auto needed = [&](double scale) { return span(scale).second - span(scale).first; };
    double scale = 1;
    for (const double least = least_scale(members, axis); needed(scale) > room && scale > least;) {
      scale = std::max(least, scale - kScaleStep);
    }
    if (const double lacking = std::ceil((needed(scale) - room) / outer.inner_share); lacking > 0) {
      (axis.x > 0 ? outer.box.width : outer.box.height) += lacking;
      fits = false;
    }
    const double slack = std::max(0.0, room - needed(scale));
    const double first = low >= start && high <= start + room ? low : start + (slack / 2);
    const double shift = first - span(scale).first;
    for (const std::size_t member : members) {
      move(member, axis * std::round(centre(member, scale) + shift - centre(member, 1)));
    }
  }
  return fits;
}

bool Room::put_in_free_spot(std::size_t block, std::optional<std::size_t> parent,
                            const SpotWish& wish) {
  constexpr double kStep = 8;
  constexpr double kTightestGap = 16;
  constexpr double kFarthestSpot = 4000;
  const Block& own = blocks_[block];
  const Size size = own.extent().size();
  SpatialIndex index;
  std::vector<Box> others;
  for (const std::size_t other : children(parent)) {
    if (other == block || !blocks_[other].is_placed) continue;
    index.add(others.emplace_back(blocks_[other].extent()));
  }
  SpatialIndex stroke_index;
  for (const LineSegment& stroke : strokes_) stroke_index.add(stroke);
  const auto is_taken = [&](const Box& box) {
    return index.any_near(box, [&](std::size_t item) { return others[item].overlaps(box); });
  };
  const Box region = parent ? blocks_[*parent].interior().grown(-kLeastMargin) : Box{};
  const auto cost = [&](Point centre) -> std::optional<double> {
    const Box box = Box::around(centre, size);
    const Box clear = box.grown(kTightestGap);
    if ((parent && !region.holds(box)) || is_taken(clear)) return std::nullopt;
    double extra = is_taken(box.grown(gap_ * 0.75)) ? 60 : 0;
    if (stroke_index.any_near(clear, [&](std::size_t at) { return cuts(strokes_[at], clear); })) {
      return std::nullopt;
    }
    for (const std::size_t neighbour : wish.neighbours) {
      const Box other = blocks_[neighbour].box;
      if (is_within(parent, neighbour)) continue;
      if (box.grown(kLeastSqueezedGap).overlaps(other)) return std::nullopt;
      const Point away = centre - other.centre();
      const LineSegment arrow{other.centre(), centre};
      const auto is_cut = [&](std::size_t item) {
        return cuts(arrow, others[item]) && !others[item].holds(arrow.from);
      };
      extra += box.grown(wish.arrow_room).overlaps(other) ? 150 : 0;
      extra += index.any_along(arrow, 0, is_cut) ? 200 : 0;
      extra += std::min(std::abs(away.x), std::abs(away.y)) > 1 ? 40 : 0;
      extra += dot(unit(away), wish.side) < 0.7 ? 30 : 0;
    }
    return extra;
  };
  const Point start = wish.neighbours.empty()
                          ? region.corner() + Point{size.width / 2, size.height / 2}
                          : blocks_[wish.neighbours.front()].box.centre();
  const double reach =
      parent ? distance(start, region.centre()) + std::max(region.width, region.height)
             : kFarthestSpot;
  const std::optional<Point> spot = cheapest_spot(start, kStep, cost, reach);
  if (spot) put(block, parent, *spot + Point{0, own.title_above / 2});
  return spot.has_value();
}

}  // namespace vc::drawing
