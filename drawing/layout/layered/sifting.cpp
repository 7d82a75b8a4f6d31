#include "drawing/layout/layered/sifting.h"

#include "drawing/layout/layered/sweeps.h"

namespace vc::drawing {
namespace {

// Gains are crossing weights in these units; what is left over counts pairs out of order.
constexpr std::int64_t kGainUnit = 1 << 20;
// A block that has made things this much worse is not going to find a better place further on.
constexpr std::int64_t kHopelessLoss = 40 * kEdgeCrossingWeight * kGainUnit;

}  // namespace

Sifter::Sifter(const LayerGraph& graph, const BlockOrder& reference)
    : graph_(graph), place_(graph.blocks.size()), enclosure_(graph.blocks.size()) {
  const std::vector<std::size_t> expected = places_in(reference);
  const auto narrow = [](std::size_t value) { return static_cast<Index>(value); };
  for (const LayerBlock& block : graph.blocks) {
    const Index above = narrow(neighbours_.size());
    for (const std::size_t link : block.above)
      neighbours_.push_back(narrow(graph.links[link].upper));
    const Index below = narrow(neighbours_.size());
    for (const std::size_t link : block.below)
      neighbours_.push_back(narrow(graph.links[link].lower));
    items_.push_back({narrow(block.top), narrow(block.bottom), above, below,
                      narrow(neighbours_.size()), narrow(expected[items_.size()]),
                      block.is_wall()});
  }
}

// How many more pairs cross once the owners of these neighbours have changed places.
std::int64_t Sifter::crossing_change(std::span<const Index> left,
                                     std::span<const Index> right) const {
  std::int64_t change = 0;
  for (const Index a : left) {
    const Index here = place_[a];
    for (const Index b : right) change += (here < place_[b] ? 1 : 0) - (here > place_[b] ? 1 : 0);
  }
  return change;
}

// By how much the weight of crossings grows once a block has gone from the right of a wall to its
// left.
std::int64_t Sifter::wall_change(Index wall, Index block) const {
  const LayerBlock& side = graph_.blocks[wall];
  const LayerBlock& mover = graph_.blocks[block];
  std::int64_t change = 0;
  const auto add = [&](const std::vector<std::size_t>& links, std::size_t LayerLink::* far_end) {
    for (const std::size_t index : links) {
      const LayerLink& link = graph_.links[index];
      change += wall_crossing_weight(graph_, link.edge, side.item) *
                (place_[wall] < place_[link.*far_end] ? 1 : -1);
    }
  };
  if (side.top < mover.top) add(mover.above, &LayerLink::upper);
  if (side.bottom > mover.bottom) add(mover.below, &LayerLink::lower);
  return change;
}

bool Sifter::may_stand(const LayerBlock& block, std::size_t frame) const {
  return frame == block.home ||
         (block.kind == LayerBlock::Kind::lane && graph_.has_end_in(block.item, frame));
}

// Swaps two blocks that follow each other, and returns the gain. Crossings change only just above
// the first row that they share and just below the last.
std::int64_t Sifter::swap_with_next(std::size_t place) {
  const Index left = order_[place];
  const Index right = order_[place + 1];
  const Item& a = items_[left];
  const Item& b = items_[right];
  std::int64_t gain = 0;
  const bool share_a_row = a.top <= b.bottom && b.top <= a.bottom;
  if (share_a_row && (a.is_wall || b.is_wall)) {
    gain = (a.is_wall ? -wall_change(left, right) : wall_change(right, left)) * kGainUnit;
    work_ += 4;
  } else if (share_a_row) {
    const auto ends = [&](bool passes, const Index& self, Index begin, Index end) {
      return passes ? std::span<const Index>(&self, 1)
                    : std::span<const Index>(neighbours_.data() + begin, end - begin);
    };
    const std::int64_t change = crossing_change(ends(a.top < b.top, left, a.above, a.below),
                                                ends(b.top < a.top, right, b.above, b.below)) +
                                crossing_change(ends(a.bottom > b.bottom, left, a.below, a.end),
                                                ends(b.bottom > a.bottom, right, b.below, b.end));
    gain = -change * kEdgeCrossingWeight * kGainUnit;
    if (ties_ == Ties::tidy) gain += a.reference > b.reference ? 1 : -1;
    work_ += 4;
  }
  ++work_;
  std::swap(order_[place], order_[place + 1]);
  std::swap(place_[left], place_[right]);
  return gain;
}

void Sifter::move_run(std::size_t begin, std::size_t size, std::size_t to) {
  const auto at = [&](std::size_t place) {
    return order_.begin() + static_cast<std::ptrdiff_t>(place);
  };
  const std::size_t first = std::min(begin, to);
  const std::size_t last = std::max(begin, to) + size;
  std::rotate(at(first), at(to < begin ? begin : begin + size), at(last));
  for (std::size_t place = first; place < last; ++place) {
    place_[order_[place]] = static_cast<Index>(place);
  }
}

// Walks a run of blocks one way, noting the best place where it may stand, and puts it back.
void Sifter::explore(std::size_t begin, std::size_t size, bool rightward, Stop& best) {
  const LayerBlock& moving = graph_.blocks[order_[begin]];
  Stop here{0, begin, enclosure_[order_[begin]]};
  const bool is_held = items_[order_[begin]].is_held || (moving.is_wall() && holds_frames_);
  bool passed_something = false;
  while (rightward ? here.begin + size < order_.size() : here.begin > 0) {
    const Index next = order_[rightward ? here.begin + size : here.begin - 1];
    const bool is_beside = moving.top <= items_[next].bottom && items_[next].top <= moving.bottom;
    if (is_held && is_beside && items_[next].is_held) break;
    if (items_[next].is_wall) {
      const LayerBlock& wall = graph_.blocks[next];
      if (wall.item == moving.home || (holds_frames_ && moving.is_wall() && is_beside)) break;
      here.frame = here.frame == wall.item ? wall.home : wall.item;
    }
    const std::int64_t work_before = work_;
    for (std::size_t i = 0; i < size; ++i) {
      here.gain += swap_with_next(rightward ? here.begin + size - 1 - i : here.begin - 1 + i);
    }
    passed_something = passed_something || work_ - work_before > static_cast<std::int64_t>(size);
    here.begin = rightward ? here.begin + 1 : here.begin - 1;
    const bool wanders = ties_ == Ties::wander && passed_something && here.gain == best.gain;
    if ((here.gain > best.gain || wanders) && may_stand(moving, here.frame)) best = here;
    if (size == 1 && here.gain < best.gain - kHopelessLoss) break;
  }
  move_run(here.begin, size, begin);
}

std::int64_t Sifter::sift_run(std::size_t begin, std::size_t size) {
  const Index first = order_[begin];
  Stop best{0, begin, enclosure_[first]};
  explore(begin, size, right_first_, best);
  explore(begin, size, !right_first_, best);
  move_run(begin, size, best.begin);
  enclosure_[first] = best.frame;
  return best.gain;
}

std::int64_t Sifter::sift(BlockOrder& order, Ties ties, RowSpan rows) {
  ties_ = ties;
  right_first_ = !right_first_;
  order_.assign(order.begin(), order.end());
  std::size_t inside = kNoIndex;
  for (std::size_t place = 0; place < order.size(); ++place) {
    const LayerBlock& block = graph_.blocks[order[place]];
    place_[order[place]] = static_cast<Index>(place);
    enclosure_[order[place]] = block.is_wall() ? block.home : inside;
    if (block.is_wall()) inside = inside == block.item ? block.home : block.item;
  }
  std::int64_t gain = 0;
  for (std::size_t frame = 0; frame < graph_.frames.size(); ++frame) {
    if (!rows.meets(graph_.blocks[graph_.left_wall(frame)])) continue;
    const std::size_t begin = place_[graph_.left_wall(frame)];
    gain += sift_run(begin, place_[graph_.right_wall(frame)] - begin + 1);
  }
  for (const std::size_t block : order) {
    if (!items_[block].is_wall && rows.meets(graph_.blocks[block]))
      gain += sift_run(place_[block], 1);
  }
  order.assign(order_.begin(), order_.end());
  return (gain + (kGainUnit / 2)) / kGainUnit;
}

}  // namespace vc::drawing
