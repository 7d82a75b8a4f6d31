#include "drawing/layout/layered/spacing_problem.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

namespace vc::drawing {
namespace {

constexpr SpacingProblem::Amount kUnbounded =
    std::numeric_limits<SpacingProblem::Amount>::max() / 4;

}  // namespace

// The network simplex method. The problem's dual is a circulation of greatest value in which each
// wish is an arc with its weight for capacity; the positions are that circulation's potentials.
// The spanning tree is kept strongly feasible, which rules out cycling.
class SpacingProblem::NetworkSimplex {
 public:
  explicit NetworkSimplex(SpacingProblem& problem)
      : arcs_(problem.wishes_),
        flow_(problem.flow_),
        tree_(problem.tree_),
        x_(problem.x_),
        root_(static_cast<Index>(tree_.size() - 1)),
        priced_(arcs_.size() - root_),
        cursor_(root_) {
    if (flow_.empty()) {
      for (Index vertex = 0; vertex < root_; ++vertex) {
        attach(vertex, root_, vertex);
        tree_[vertex].depth = 1;
      }
    }
    flow_.resize(arcs_.size());
  }

  void solve(const Progress& progress) {
    constexpr std::size_t kPivotsPerReport = 1024;
    for (std::size_t pivots = 1; const std::optional<Index> arc = find_entering_arc(); ++pivots) {
      pivot(*arc);
      if (pivots % kPivotsPerReport != 0) continue;
      if (progress.cancelled()) break;
      progress.report("Spacing", pivots, 2 * priced_);
    }
  }

 private:
  [[nodiscard]] Amount slack(std::size_t arc) const {
    return x_[arcs_[arc].high] - x_[arcs_[arc].low] - arcs_[arc].distance;
  }

  // The worst offender in the next block of arcs that has one. Tree arcs have no slack.
  std::optional<Index> find_entering_arc() {
    const auto block = static_cast<std::size_t>(std::sqrt(static_cast<double>(priced_))) + 8;
    Amount worst = 0;
    std::optional<Index> found;
    for (std::size_t seen = 0, left = block; seen < priced_; ++seen) {
      if (++cursor_ >= arcs_.size()) cursor_ = root_;
      const Amount offence = flow_[cursor_] == 0 ? -slack(cursor_) : slack(cursor_);
      if (offence > worst) {
        worst = offence;
        found = static_cast<Index>(cursor_);
      }
      if (--left > 0) continue;
      if (found) break;
      left = block;
    }
    return found;
  }

  // How much more can flow between a vertex and its parent.
  [[nodiscard]] Amount headroom(Index vertex, bool upward) const {
    const Index arc = tree_[vertex].arc;
    return (arcs_[arc].low == vertex) == upward ? arcs_[arc].weight - flow_[arc] : flow_[arc];
  }

  void push(Index vertex, Index ancestor, Amount upward) {
    for (; vertex != ancestor; vertex = tree_[vertex].parent) {
      const Index arc = tree_[vertex].arc;
      flow_[arc] += arcs_[arc].low == vertex ? upward : -upward;
    }
  }

  void pivot(Index arc) {
    const bool forward = flow_[arc] == 0;
    const Index tail = forward ? arcs_[arc].low : arcs_[arc].high;
    const Index head = forward ? arcs_[arc].high : arcs_[arc].low;
    // Round the cycle that the arc closes, the last of the tightest arcs leaves the tree.
    std::pair<Amount, Index> tail_limit{arcs_[arc].weight, kNoVertex};
    std::pair<Amount, Index> head_limit{kUnbounded * 2, kNoVertex};
    Index join = tail;
    for (Index other = head; join != other;) {
      if (tree_[join].depth >= tree_[other].depth) {
        if (headroom(join, false) < tail_limit.first) tail_limit = {headroom(join, false), join};
        join = tree_[join].parent;
      } else {
        if (headroom(other, true) <= head_limit.first) head_limit = {headroom(other, true), other};
        other = tree_[other].parent;
      }
    }
    const bool on_head_side = head_limit.first <= tail_limit.first;
    const auto [amount, cut] = on_head_side ? head_limit : tail_limit;
    if (amount > 0) {
      flow_[arc] += forward ? amount : -amount;
      push(tail, join, -amount);
      push(head, join, amount);
    }
    if (cut == kNoVertex) return;
    const Index top = on_head_side ? head : tail;
    rehang(top, on_head_side ? tail : head, arc, cut);
    shift_subtree(top, top == arcs_[arc].low ? slack(arc) : -slack(arc));
  }

  // Cuts the tree above `cut`, and hangs that part from `parent` by its vertex `vertex`.
  void rehang(Index vertex, Index parent, Index arc, Index cut) {
    while (parent != cut) {
      const Vertex old = tree_[vertex];
      (old.previous == kNoVertex ? tree_[old.parent].first_child : tree_[old.previous].next) =
          old.next;
      if (old.next != kNoVertex) tree_[old.next].previous = old.previous;
      attach(vertex, parent, arc);
      parent = std::exchange(vertex, old.parent);
      arc = old.arc;
    }
  }

  void attach(Index vertex, Index parent, Index arc) {
    const Index sibling = std::exchange(tree_[parent].first_child, vertex);
    if (sibling != kNoVertex) tree_[sibling].previous = vertex;
    tree_[vertex].parent = parent;
    tree_[vertex].arc = arc;
    tree_[vertex].next = sibling;
    tree_[vertex].previous = kNoVertex;
  }

  void shift_subtree(Index top, Amount by) {
    for (Index vertex = top;;) {
      x_[vertex] += by;
      tree_[vertex].depth = tree_[tree_[vertex].parent].depth + 1;
      if (tree_[vertex].first_child != kNoVertex) {
        vertex = tree_[vertex].first_child;
        continue;
      }
      while (vertex != top && tree_[vertex].next == kNoVertex) vertex = tree_[vertex].parent;
      if (vertex == top) return;
      vertex = tree_[vertex].next;
    }
  }

  const std::vector<Wish>& arcs_;
  std::vector<Amount>& flow_;
  std::vector<Vertex>& tree_;
  std::vector<Amount>& x_;
  Index root_;
  std::size_t priced_;  // all arcs but those to the root
  std::size_t cursor_;
};

SpacingProblem::SpacingProblem(std::size_t variables) : tree_(variables + 1), x_(variables + 1) {
  for (std::size_t variable = 0; variable < variables; ++variable) require(variable, variables, 0);
}

void SpacingProblem::require(std::size_t low, std::size_t high, Amount distance) {
  prefer_at_least(low, high, distance, kUnbounded);
}

void SpacingProblem::prefer_at_least(std::size_t low, std::size_t high, Amount distance,
                                     Amount weight) {
  if (low == high || weight <= 0) return;
  wishes_.push_back({static_cast<Index>(low), static_cast<Index>(high), distance, weight});
}

void SpacingProblem::prefer_at_most(std::size_t low, std::size_t high, Amount distance,
                                    Amount weight) {
  prefer_at_least(high, low, -distance, weight);
}

void SpacingProblem::prefer_exactly(std::size_t low, std::size_t high, Amount distance,
                                    Amount weight) {
  prefer_at_least(low, high, distance, weight);
  prefer_at_most(low, high, distance, weight);
}

std::vector<SpacingProblem::Amount> SpacingProblem::solve(const Progress& progress) {
  NetworkSimplex(*this).solve(progress);
  std::vector<Amount> positions(x_.begin(), x_.end() - 1);
  if (positions.empty()) return positions;
  const Amount least = std::ranges::min(positions);
  for (Amount& position : positions) position -= least;
  return positions;
}

}  // namespace vc::drawing
