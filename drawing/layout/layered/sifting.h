// Crossing reduction by global sifting (Bachmaier, Brandenburg, Brunner and Hübner): each block in
// turn tries every place in the order and takes the best. A frame moves as a whole.
#pragma once

#include <cstdint>
#include <span>

#include "drawing/layout/layered/layer_graph.h"

namespace vc::drawing {

struct RowSpan {
  std::size_t first = 0;
  std::size_t last = kNoIndex;

  [[nodiscard]] bool meets(const LayerBlock& block) const {
    return block.top <= last && block.bottom >= first;
  }
};

class Sifter {
 public:
  // What decides between places with equal crossings.
  enum class Ties : std::uint8_t {
    wander,  // move on, which often opens a way to fewer crossings
    tidy,    // come closer to the reference order
  };

  // `reference` is the order in which the author would expect to read the blocks.
  Sifter(const LayerGraph& graph, const BlockOrder& reference);

  // Sifts once every block and frame that stands in these rows. Returns by how much the weight of
  // the crossings fell.
  std::int64_t sift(BlockOrder& order, Ties ties, RowSpan rows = {});

  // From now on, frames that stand side by side do not change places.
  void hold_frames() { holds_frames_ = true; }

  // A block that is held is not sifted, though others pass it. A left wall holds its frame.
  void hold(std::size_t block) { items_[block].is_held = true; }

  // A measure of the time spent so far that is the same on every machine.
  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  using Index = std::uint32_t;
  // What a swap needs of a block, packed for speed. Its neighbours are ranges of neighbours_.
  struct Item {
    Index top;
    Index bottom;
    Index above;
    Index below;
    Index end;
    Index reference;
    bool is_wall;
    bool is_held = false;

    [[nodiscard]] bool is_beside(Index first, Index last) const {
      return top <= last && first <= bottom;
    }
  };
  struct Stop {
    std::int64_t gain = 0;
    std::size_t begin = 0;
    std::size_t frame = kNoIndex;
  };

  [[nodiscard]] std::int64_t crossing_change(std::span<const Index> left,
                                             std::span<const Index> right) const;
  [[nodiscard]] std::int64_t wall_change(Index wall, Index block) const;
  [[nodiscard]] bool may_stand(const LayerBlock& block, std::size_t frame) const;
  std::int64_t swap_gain(Index left, Index right);
  std::int64_t pass(std::span<const Index> run, Index other, bool rightward);
  void explore(std::size_t begin, std::size_t size, bool rightward, Stop& best);
  void note_places(std::size_t begin, std::size_t end);
  void move_run(std::size_t begin, std::size_t size, std::size_t to);
  std::int64_t sift_run(std::size_t begin, std::size_t size);

  const LayerGraph& graph_;
  std::vector<Item> items_;
  std::vector<Index> neighbours_;
  std::vector<Index> order_;
  // Places lie far apart, so that a run can be tried between two blocks without moving any other.
  std::vector<std::size_t> place_;
  std::vector<std::size_t> enclosure_;  // the innermost frame between whose walls a block stands
  Ties ties_ = Ties::wander;
  bool holds_frames_ = false;
  bool right_first_ = false;
  std::int64_t work_ = 0;
};

}  // namespace vc::drawing
