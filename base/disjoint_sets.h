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

  // Each set in rising order, and the sets in the order of their first members.
  std::vector<std::vector<std::size_t>> members() {
    std::vector<std::vector<std::size_t>> sets;
    std::vector<std::size_t> places(leaders_.size(), leaders_.size());
    for (std::size_t member = 0; member < leaders_.size(); ++member) {
      std::size_t& place = places[leader(member)];
      if (place == leaders_.size()) {
        place = sets.size();
        sets.emplace_back();
      }
      sets[place].push_back(member);
    }
    return sets;
  }

 private:
  std::vector<std::size_t> leaders_;
};

}  // namespace vc
