#include "drawing/layout/layered/sifting.h"

#include "drawing/layout/layered/sweeps.h"

namespace vc::drawing {
namespace {

// Gains are crossing weights in these units; what is left over counts pairs out of order.
constexpr std::int64_t kGainUnit = 1 << 20;
// A block that has made things this much worse is not going to find a better place further on.
constexpr std::int64_t kHopelessLoss = 40 * kEdgeCrossingWeight * kGainUnit;
constexpr std::size_t kPlacePitch = 1 << 24;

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
    const std::size_t here = place_[a];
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

// The gain if two blocks that follow each other and share a row changed places. Crossings change
// only just above the first row that they share and just below the last.
std::int64_t Sifter::swap_gain(Index left, Index right) {
  const Item& a = items_[left];
  const Item& b = items_[right];
  work_ += 4;
  if (a.is_wall || b.is_wall)
    return (a.is_wall ? -wall_change(left, right) : wall_change(right, left)) * kGainUnit;
  const auto ends = [&](bool passes, const Index& self, Index begin, Index end) {
    return passes ? std::span<const Index>(&self, 1)
                  : std::span<const Index>(neighbours_.data() + begin, end - begin);
  };
  const std::int64_t change = crossing_change(ends(a.top < b.top, left, a.above, a.below),
                                              ends(b.top < a.top, right, b.above, b.below)) +
                              crossing_change(ends(a.bottom > b.bottom, left, a.below, a.end),
                                              ends(b.bottom > a.bottom, right, b.below, b.end));
  const int tidiness = a.reference > b.reference ? 1 : -1;
  return (-change * kEdgeCrossingWeight * kGainUnit) + (ties_ == Ties::tidy ? tidiness : 0);
}

// The gain if a run went from one side of a block to the other. It leaves the run's places there.
std::int64_t Sifter::pass(std::span<const Index> run, Index other, bool rightward) {
  const std::size_t on_its_left = place_[other] - run.size();
  const std::size_t on_its_right = place_[other] + 1;
  for (std::size_t i = 0; i < run.size(); ++i)
    place_[run[i]] = (rightward ? on_its_left : on_its_right) + i;
  std::int64_t gain = 0;
  for (std::size_t step = 0; step < run.size(); ++step) {
    const std::size_t i = rightward ? run.size() - 1 - step : step;
    if (items_[run[i]].is_beside(items_[other].top, items_[other].bottom))
      gain += rightward ? swap_gain(run[i], other) : swap_gain(other, run[i]);
    place_[run[i]] = (rightward ? on_its_right : on_its_left) + i;
  }
  return gain;
}

void Sifter::note_places(std::size_t begin, std::size_t end) {
  for (std::size_t at = begin; at < end; ++at) place_[order_[at]] = (at + 1) * kPlacePitch;
}

void Sifter::move_run(std::size_t begin, std::size_t size, std::size_t to) {
  const auto at = [&](std::size_t place) {
    return order_.begin() + static_cast<std::ptrdiff_t>(place);
  };
  const std::size_t first = std::min(begin, to);
  const std::size_t last = std::max(begin, to) + size;
  std::rotate(at(first), at(to < begin ? begin : begin + size), at(last));
  note_places(first, last);
}

// Walks a run of blocks one way, noting the best place where it may stand.
void Sifter::explore(std::size_t begin, std::size_t size, bool rightward, Stop& best) {
  const LayerBlock& moving = graph_.blocks[order_[begin]];
  Stop here{0, begin, enclosure_[order_[begin]]};
  const Item& head = items_[order_[begin]];
  const std::span<const Index> run(order_.data() + begin, size);
  Item span = items_[run.front()];
  for (const Index block : run) {
    span.top = std::min(span.top, items_[block].top);
    span.bottom = std::max(span.bottom, items_[block].bottom);
  }
  bool passed_something = false;
  while (rightward ? here.begin + size < order_.size() : here.begin > 0) {
    const Index next = order_[rightward ? here.begin + size : here.begin - 1];
    if (items_[next].is_wall) {
      const LayerBlock& wall = graph_.blocks[next];
      const bool is_beside = items_[next].is_beside(head.top, head.bottom);
      if (wall.item == moving.home || (holds_frames_ && moving.is_wall() && is_beside)) break;
      here.frame = here.frame == wall.item ? wall.home : wall.item;
    }
    const std::int64_t work_before = work_;
    if (items_[next].is_beside(span.top, span.bottom)) here.gain += pass(run, next, rightward);
    passed_something = passed_something || work_ > work_before;
    work_ += std::ssize(run);
    here.begin = rightward ? here.begin + 1 : here.begin - 1;
    const bool wanders = ties_ == Ties::wander && passed_something && here.gain == best.gain;
    if ((here.gain > best.gain || wanders) && may_stand(moving, here.frame)) best = here;
    if (size == 1 && here.gain < best.gain - kHopelessLoss) break;
  }
  note_places(begin, begin + size);
}

std::int64_t Sifter::sift_run(std::size_t begin, std::size_t size) {
  const Index first = order_[begin];
  if (items_[first].is_held) return 0;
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
  note_places(0, order.size());
  const auto index_of = [&](std::size_t block) { return (place_[block] / kPlacePitch) - 1; };
  for (const std::size_t index : order) {
    const LayerBlock& block = graph_.blocks[index];
    enclosure_[index] = block.is_wall() ? block.home : inside;
    if (block.is_wall()) inside = inside == block.item ? block.home : block.item;
  }
  std::int64_t gain = 0;
  for (std::size_t frame = 0; frame < graph_.frames.size(); ++frame) {
    if (!rows.meets(graph_.blocks[graph_.left_wall(frame)])) continue;
    const std::size_t begin = index_of(graph_.left_wall(frame));
    gain += sift_run(begin, index_of(graph_.right_wall(frame)) - begin + 1);
  }
  for (const std::size_t block : order) {
    if (!items_[block].is_wall && rows.meets(graph_.blocks[block]))
      gain += sift_run(index_of(block), 1);
  }
  order.assign(order_.begin(), order_.end());
  return (gain + (kGainUnit / 2)) / kGainUnit;
}

}  // namespace vc::drawing
