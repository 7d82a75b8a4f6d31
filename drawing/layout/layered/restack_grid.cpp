#include "drawing/layout/layered/restack_grid.h"

#include <numeric>
#include <tuple>

#include "drawing/layout/parts.h"

namespace vc::drawing {
namespace {

constexpr int kCrossingSixteenths = 16;

int sign_of(int value) {
  return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0);
}

}  // namespace

RestackGrid::RestackGrid(const LayerGraph& graph)
    : node_count_(static_cast<int>(graph.node_count)),
      items_(graph.node_count + graph.chains.size()),
      place_(items_.size()) {
  const std::vector<std::size_t> place = places_in(graph.order);
  const auto lane_of = [&](std::size_t link) {
    return node_count_ + static_cast<int>(graph.links[link].edge);
  };
  std::vector<std::tuple<std::size_t, std::size_t, int>> keys;
  for (std::size_t node = 0; node < graph.node_count; ++node) {
    Item& item = items_[node];
    item.upper = static_cast<int>(lanes_.size());
    for (const std::size_t link : graph.blocks[node].above) lanes_.push_back(lane_of(link));
    item.middle = static_cast<int>(lanes_.size());
    for (const std::size_t link : graph.blocks[node].below) lanes_.push_back(lane_of(link));
    item.lower = static_cast<int>(lanes_.size());
    keys.emplace_back(place[node], kNoIndex, static_cast<int>(node));
    set_rank(static_cast<int>(node), static_cast<int>(graph.blocks[node].top));
  }
  for (const LayerChain& chain : graph.chains) {
    if (chain.links.empty()) continue;
    const int lane = lane_of(chain.links.front());
    items_[lane].upper = static_cast<int>(chain.upper);
    items_[lane].lower = static_cast<int>(chain.lower);
    keys.emplace_back(place[graph.links[chain.links.front()].lower], place[chain.upper], lane);
  }
  std::ranges::sort(keys);
  for (const auto& key : keys) {
    place_[std::get<2>(key)] = static_cast<int>(order_.size());
    order_.push_back(std::get<2>(key));
  }
}

std::span<const int> RestackGrid::lanes_in(int node) const {
  return {lanes_.data() + items_[node].upper, lanes_.data() + items_[node].middle};
}

std::span<const int> RestackGrid::lanes_out(int node) const {
  return {lanes_.data() + items_[node].middle, lanes_.data() + items_[node].lower};
}

void RestackGrid::set_rank(int node, int rank) {
  items_[node].top = items_[node].bottom = rank;
  for (const int lane : lanes_in(node)) items_[lane].bottom = rank;
  for (const int lane : lanes_out(node)) items_[lane].top = rank;
}

// How many more of a node's lanes are on the right of a place than on its left.
int RestackGrid::balance(int node, int place) const {
  int sum = 0;
  for (int i = items_[node].upper; i < items_[node].lower; ++i)
    sum += sign_of(place_[lanes_[i]] - place);
  return sum;
}

// The crossings that a lane adds by going from the left of the item at `place` to its right.
int RestackGrid::lane_change(const Item& lane, int other, int place) const {
  const Item& it = items_[other];
  if (other < node_count_) return balance(other, place);
  // Where the two first share a rank, and where they last do, one or both are at their nodes.
  const int above = (it.top >= lane.top ? place_[it.upper] : place) -
                    (lane.top >= it.top ? place_[lane.upper] : place);
  const int below = (it.bottom <= lane.bottom ? place_[it.lower] : place) -
                    (lane.bottom <= it.bottom ? place_[lane.lower] : place);
  return sign_of(above) + sign_of(below);
}

// The same for a node.
int RestackGrid::node_change(int node, int other, int place) const {
  if (other >= node_count_) return -balance(node, place);
  int change = 0;
  for (const int mine : lanes_in(node)) {
    for (const int theirs : lanes_in(other)) change += sign_of(place_[theirs] - place_[mine]);
  }
  for (const int mine : lanes_out(node)) {
    for (const int theirs : lanes_out(other)) change += sign_of(place_[theirs] - place_[mine]);
  }
  return change;
}

void RestackGrid::move(int item, int to) {
  const int step = to > place_[item] ? 1 : -1;
  for (int place = place_[item]; place != to; place += step) {
    order_[place] = order_[place + step];
    place_[order_[place]] = place;
  }
  order_[to] = item;
  place_[item] = to;
}

void RestackGrid::set_heat(double heat) {
  const double step = std::sqrt(std::sqrt(std::sqrt(std::sqrt(heat))));
  odds_.assign(1, 1 << 16);
  for (double odd = odds_.front(); odds_.back() > 0;)
    odds_.push_back(static_cast<int>(odd *= step));
}

// An index into costs_, which it spoils.
int RestackGrid::draw_lot(SeededRandom& random) {
  const int least = std::ranges::min(costs_);
  const int hopeless = static_cast<int>(odds_.size()) - 1;
  int total = 0;
  for (int& cost : costs_) cost = total += odds_[std::min(cost - least, hopeless)];
  const auto lot = static_cast<int>(random.below(static_cast<std::size_t>(total)));
  return static_cast<int>(std::ranges::upper_bound(costs_, lot) - costs_.begin());
}

void RestackGrid::shuffle_places(SeededRandom& random) {
  std::vector<int> passed;  // the places of the items that share a rank with the one that moves
  const auto count = static_cast<int>(order_.size());
  for (const int item : std::vector(order_)) {
    const Item& moving = items_[item];
    const bool is_node = item < node_count_;
    passed.assign(1, -1);
    costs_.assign(1, 0);
    for (int place = 0; place < count; ++place) {
      const int other = order_[place];
      const Item& it = items_[other];
      const bool meets = (it.top < moving.bottom && moving.top < it.bottom) ||
                         (is_node && it.top == moving.top && other < node_count_);
      if (!meets || other == item) continue;
      const int change =
          is_node ? node_change(item, other, place) : lane_change(moving, other, place);
      if (change == 0) continue;
      passed.push_back(place);
      costs_.push_back(costs_.back() + (change * kCrossingSixteenths));
    }
    passed.push_back(count);
    const int opening = draw_lot(random);
    const int first = passed[opening] + (passed[opening] < place_[item] ? 1 : 0);
    const int last = passed[opening + 1] - (passed[opening + 1] > place_[item] ? 1 : 0);
    move(item, first + static_cast<int>(random.below(static_cast<std::size_t>(last - first) + 1)));
  }
}

// How often these lanes would cross the edges of a node, if they passed its rank.
int RestackGrid::fan_crossings(int node, std::span<const int> lanes) const {
  int count = 0;
  for (const int lane : lanes) {
    const int place = place_[lane];
    for (int i = items_[node].upper; i < items_[node].lower; ++i) {
      count += (place < place_[node]) != (place < place_[lanes_[i]]) ? 1 : 0;
    }
  }
  return count;
}

RestackGrid::PairCost RestackGrid::pair_cost(int one, int other) const {
  const int ended_one = fan_crossings(other, lanes_in(one));
  const int ended_other = fan_crossings(one, lanes_in(other));
  const auto pairs = static_cast<int>((lanes_in(one).size() * lanes_in(other).size()) +
                                      (lanes_out(one).size() * lanes_out(other).size()));
  const int twisted =
      (pairs - (node_change(one, other, 0) * sign_of(place_[other] - place_[one]))) / 2;
  return {fan_crossings(other, lanes_out(one)) - ended_one, twisted - ended_one - ended_other,
          fan_crossings(one, lanes_out(other)) - ended_other};
}

void RestackGrid::shuffle_ranks(SeededRandom& random) {
  constexpr int kLongestStep = 8;
  for (int node = 0; node < node_count_; ++node) {
    int first = items_[node].top - kLongestStep;
    int last = items_[node].top + kLongestStep;
    for (const int lane : lanes_in(node)) first = std::max(first, items_[lane].top + 1);
    for (const int lane : lanes_out(node)) last = std::min(last, items_[lane].bottom - 1);
    // A first or last node does not drift off.
    if (lanes_in(node).empty())
      first = std::max(first, std::min(items_[node].top, last - kLongestStep));
    if (lanes_out(node).empty())
      last = std::min(last, std::max(items_[node].top, first + kLongestStep));
    if (first == last) continue;
    costs_.assign(static_cast<std::size_t>(last - first) + 2,
                  static_cast<int>(std::ssize(lanes_in(node)) - std::ssize(lanes_out(node))));
    for (int other = 0; other < node_count_; ++other) {
      const int rank = items_[other].top;
      if (rank < first || rank > last || other == node) continue;
      const PairCost cost = pair_cost(node, other);
      costs_[rank - first] += (cost.level - cost.higher) * kCrossingSixteenths;
      costs_[rank - first + 1] += (cost.lower - cost.level) * kCrossingSixteenths;
    }
    costs_.pop_back();
    std::partial_sum(costs_.begin(), costs_.end(), costs_.begin());
    set_rank(node, first + draw_lot(random));
  }
}

std::vector<std::size_t> RestackGrid::ranks() const {
  const std::span nodes(items_.data(), static_cast<std::size_t>(node_count_));
  const int least = std::ranges::min(nodes, {}, &Item::top).top;
  std::vector<std::size_t> ranks;
  for (const Item& node : nodes) ranks.push_back(static_cast<std::size_t>(node.top - least));
  return ranks;
}

void RestackGrid::set_ranks(const std::vector<std::size_t>& ranks, std::size_t scale) {
  for (int node = 0; node < node_count_; ++node)
    set_rank(node, static_cast<int>(ranks[node] * scale));
}

std::vector<RankWish> RestackGrid::rank_wishes() const {
  constexpr int kFarthestMinded = 12;
  std::vector<RankWish> wishes;
  for (int upper = 0; upper < node_count_; ++upper) {
    for (int lower = 0; lower < node_count_; ++lower) {
      const int apart = items_[lower].top - items_[upper].top;
      if (apart < 0 || apart > kFarthestMinded || upper == lower) continue;
      const PairCost cost = pair_cost(upper, lower);
      const int now = apart == 0 ? cost.level : cost.higher;
      const auto wish = [&](int least, int crossings) {
        wishes.push_back(
            {static_cast<std::size_t>(upper), static_cast<std::size_t>(lower), least, crossings});
      };
      if (cost.level > now) {
        wish(1, cost.level - now);
      } else if (cost.lower > now) {
        wish(0, cost.lower - now);
      }
    }
  }
  return wishes;
}

BlockOrder RestackGrid::order_for(const LayerGraph& graph) const {
  BlockOrder order = indices_below(graph.blocks.size());
  std::ranges::sort(order, {}, [&](std::size_t block) {
    return place_[block < graph.node_count ? block : graph.node_count + graph.blocks[block].item];
  });
  return order;
}

}  // namespace vc::drawing
