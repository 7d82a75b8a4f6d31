// Finds what lies near a box or along a segment without looking at everything.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "drawing/geometry/geometry.h"

namespace vc::drawing {

// Items are numbered in the order added. Queries may report items that are merely close, each
// once, in an order that depends only on what was added. Not for use by two threads at once.
class SpatialIndex {
 public:
  std::size_t add(const Box& box);
  std::size_t add(const LineSegment& segment);

  // Both stop, and return true, as soon as `test(item)` does.
  template <typename Test>
  bool any_near(const Box& box, const Test& test) const {
    return any_in_cells(find_cells(box), test);
  }
  template <typename Test>
  bool any_along(const LineSegment& segment, double margin, const Test& test) const {
    return any_in_cells(find_cells(segment, margin), test);
  }

  template <typename Visit>
  void each_near(const Box& box, const Visit& visit) const {
    any_near(box, [&](std::size_t item) { return visit(item), false; });
  }
  template <typename Visit>
  void each_along(const LineSegment& segment, double margin, const Visit& visit) const {
    any_along(segment, margin, [&](std::size_t item) { return visit(item), false; });
  }

 private:
  // These fill found_cells_, or return false if the shape covers too many cells to list.
  bool find_cells(const Box& box) const;
  bool find_cells(const LineSegment& segment, double margin) const;
  std::size_t add_to_cells(bool listed);

  template <typename Test>
  bool any_in_cells(bool listed, const Test& test) const {
    if (!listed) {
      for (std::size_t item = 0; item < last_query_.size(); ++item) {
        if (test(item)) return true;
      }
      return false;
    }
    ++query_;
    for (const std::uint64_t key : found_cells_) {
      const auto cell = cells_.find(key);
      if (cell == cells_.end()) continue;
      for (const std::uint32_t item : cell->second) {
        if (last_query_[item] == query_) continue;
        last_query_[item] = query_;
        if (test(std::size_t{item})) return true;
      }
    }
    return std::any_of(huge_.begin(), huge_.end(), test);
  }

  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> cells_;
  std::vector<std::size_t> huge_;
  mutable std::vector<std::uint64_t> found_cells_;
  mutable std::vector<std::uint64_t> last_query_;  // by item
  mutable std::uint64_t query_ = 0;
};

}  // namespace vc::drawing
