#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace vc {

// The numbers below `count`, each in a set of its own until sets are joined.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : leaders_(count) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  // The same member for all of one set.
  std::size_t leader(std::size_t member) {
    while (leaders_[member] != member) {
      leaders_[member] = leaders_[leaders_[member]];
      member = leaders_[member];
    }
    return member;
  }

  // False if the two were in one set already.
  bool join(std::size_t one, std::size_t other) {
    const std::size_t kept = leader(one);
    const std::size_t absorbed = leader(other);
    leaders_[absorbed] = kept;
    return kept != absorbed;
  }

 private:
  std::vector<std::size_t> leaders_;
};

}  // namespace vc
