#include "drawing/edit/placements.h"

#include <algorithm>
#include <unordered_set>

namespace vc::drawing {
namespace {

// More new nodes than this are better laid out together.
constexpr std::size_t kMostPlacedSingly = 4;

class Placing {
 public:
  Placing(SceneRoom& blocks, const LayoutOptions& layout)
      : blocks_(blocks), room_(blocks.room()), layout_(layout), gaps_(gaps_for(layout.spacing)) {}

  std::vector<std::size_t> run(std::vector<PlaceRequest>& waiting, std::vector<Element*> unplaced) {
    for (const PlaceRequest& placement : waiting) awaited_.insert(placement.node);
    std::erase_if(unplaced, [&](const Element* node) { return awaited_.contains(node); });
    const bool may_use_page = unplaced.size() <= kMostPlacedSingly && has_zones();
    for (std::size_t done = 1; done > 0;) {
      done = std::erase_if(waiting, [&](const PlaceRequest& each) { return try_placement(each); });
      done += std::erase_if(
          unplaced, [&](const Element* node) { return try_near_neighbours(node, may_use_page); });
    }
    return put_;
  }

 private:
  const Block& block(std::size_t at) const { return room_.blocks()[at]; }

  bool has_zones() const {
    return std::ranges::any_of(room_.blocks(), [&](const Block& each) {
      return each.parent && !blocks_.is_frame(*each.parent) && !block(*each.parent).is_group;
    });
  }

  bool is_ready(const Element* element) const {
    const auto at = blocks_.block_of(element);
    return !at || (block(*at).is_placed && !awaited_.contains(element));
  }

  // What the arrows between two blocks need along `direction`. Nothing if there are none.
  std::optional<double> arrow_room(std::size_t one, std::size_t other, Point direction) const {
    std::optional<double> room;
    for (const SceneRoom::Tie& tie : blocks_.ties(one)) {
      if (tie.other != other) continue;
      const double label = 2 * half_extent_along(blocks_.edge(tie).label, direction);
      room = std::max(room.value_or(0), gaps_.rank + label);
    }
    return room;
  }

  SpotWish wish_of(std::size_t node) const {
    constexpr std::size_t kMostNeighbours = 6;
    SpotWish wish;
    for (const SceneRoom::Tie& tie : blocks_.ties(node)) {
      if (!is_ready(blocks_.element_of(tie.other)) || wish.neighbours.size() == kMostNeighbours)
        continue;
      if (wish.neighbours.empty())
        wish.side = flow_of(layout_.direction) * (tie.is_outgoing ? -1 : 1);
      wish.neighbours.push_back(tie.other);
      wish.arrow_room = std::max(wish.arrow_room, gaps_.node + blocks_.edge(tie).label.width);
    }
    return wish;
  }

  void put_beside(std::size_t node, std::optional<std::size_t> parent, std::size_t anchor,
                  Point side) {
    const bool is_next_rank = diagram_kind(layout_.type).growth == Growth::along_direction &&
                              dot(side, flow_of(layout_.direction)) != 0;
    room_.put_beside(
        node, parent, anchor, side,
        arrow_room(node, anchor, side).value_or(is_next_rank ? gaps_.rank : gaps_.node));
  }

  // With the flow if `to` lies that way, or else the way in which the two are farthest apart.
  Point way_between(std::size_t from, std::size_t to) const {
    const auto gap = [&](Point way) {
      return near_edge(block(to).box, way) - far_edge(block(from).box, way);
    };
    const Point flow = flow_of(layout_.direction);
    if (diagram_kind(layout_.type).growth == Growth::along_direction &&
        is_ours(*blocks_.element_of(from)) && std::max(gap(flow), gap(flow * -1)) > 0) {
      return gap(flow) > 0 ? flow : flow * -1;
    }
    if (diagram_kind(layout_.type).growth == Growth::outward &&
        std::max(gap({1, 0}), gap({-1, 0})) > 0) {
      return {gap({1, 0}) > 0 ? 1.0 : -1.0, 0};
    }
    return std::ranges::max({Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}, {}, gap);
  }

  std::vector<std::size_t> downstream_of(std::size_t start, std::size_t from) const {
    std::vector<std::size_t> reached{start};
    std::unordered_set<std::size_t> seen{start, from};
    for (std::size_t next = 0; next < reached.size(); ++next) {
      for (const SceneRoom::Tie& tie : blocks_.ties(reached[next])) {
        if (tie.is_outgoing && seen.insert(tie.other).second) reached.push_back(tie.other);
      }
    }
    return reached;
  }

  void put_between(std::size_t node, const PlaceRequest& placement, std::size_t from,
                   std::size_t to) {
    const Point way = way_between(from, to);
    const auto count = [&](std::size_t end, bool is_outgoing) {
      return std::ranges::count(blocks_.ties(end), is_outgoing, &SceneRoom::Tie::is_outgoing);
    };
    // Where other arrows gather, it would be in their way.
    const bool follows_source = count(from, true) == 1 && count(to, false) > 1;
    room_.put_between(node,
                      placement.container ? blocks_.own_block(*placement.container)
                                          : room_.common_container(from, to),
                      {.from = from,
                       .to = to,
                       .downstream = downstream_of(to, from),
                       .direction = way,
                       .before = arrow_room(node, from, way).value_or(gaps_.rank),
                       .after = arrow_room(node, to, way).value_or(gaps_.rank),
                       .in_line_with = follows_source ? from : to,
                       .middle = placement.middle});
  }

  bool try_placement(const PlaceRequest& placement) {
    if (!is_ready(placement.anchor) || !is_ready(placement.target)) return false;
    const Element* container = placement.container.value_or(nullptr);
    const auto parent = blocks_.own_block(container);
    if (parent && !blocks_.is_frame(*parent) && !is_ready(container)) return false;
    awaited_.erase(placement.node);
    const auto node = blocks_.own_block(placement.node);
    const auto anchor = blocks_.block_of(placement.anchor);
    const auto target = blocks_.block_of(placement.target);
    if (!node || room_.is_within(parent, node) || (anchor && room_.is_within(anchor, node)))
      return true;
    if (placement.kind == PlaceRequest::Kind::between && anchor && target &&
        !room_.is_within(anchor, target) && !room_.is_within(target, anchor)) {
      put_between(*node, placement, *anchor, *target);
    } else if (anchor) {
      put_beside(*node, placement.container ? parent : room_.container_of(*anchor), *anchor,
                 placement.side != Point{} ? placement.side : Point{1, 0});
    } else if (parent) {
      if (!room_.put_in_free_spot(*node, parent, wish_of(*node))) room_.put_last_in(*node, *parent);
    } else {
      return true;
    }
    put_.push_back(*node);
    return true;
  }

  // A node joins a frame of ours only if it is told to.
  bool may_enter(std::optional<std::size_t> container, std::optional<std::size_t> own_frame) const {
    auto frame = blocks_.frame_at(container);
    while (frame && frame != own_frame && !is_ours(*blocks_.element_of(*frame))) {
      frame = blocks_.frame_at(block(*frame).parent);
    }
    return frame == own_frame;
  }

  bool try_near_neighbours(const Element* element, bool may_use_page) {
    const auto node = blocks_.own_block(element);
    if (!node) return false;
    const SpotWish wish = wish_of(*node);
    if (wish.neighbours.empty()) return false;
    const std::optional<std::size_t> own_frame = block(*node).parent;
    std::optional<std::size_t> container = room_.container_of(wish.neighbours.front());
    const auto holds = [&](std::size_t neighbour) { return room_.is_within(neighbour, container); };
    for (;; container = room_.container_of(*container)) {
      const bool is_free_to_grow = container == own_frame && (container || !may_use_page);
      if (!is_free_to_grow && may_enter(container, own_frame) &&
          std::ranges::all_of(wish.neighbours, holds) &&
          room_.put_in_free_spot(*node, container, wish)) {
        put_.push_back(*node);
        return true;
      }
      if (!container) return true;
    }
  }

  SceneRoom& blocks_;
  Room& room_;
  LayoutOptions layout_;
  Gaps gaps_;
  std::unordered_set<const Element*> awaited_;
  std::vector<std::size_t> put_;
};

}  // namespace

std::vector<std::size_t> carry_out(SceneRoom& blocks, std::vector<PlaceRequest>& waiting,
                                   const std::vector<Element*>& unplaced,
                                   const LayoutOptions& layout) {
  return Placing(blocks, layout).run(waiting, unplaced);
}

}  // namespace vc::drawing
