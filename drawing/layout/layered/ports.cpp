#include <array>

#include "drawing/layout/layered/geometry_plan.h"

namespace vc::drawing {
namespace {

constexpr double kPortPitch = 36;       // between neighbouring arrows on a side, given room
constexpr double kLeastPortPitch = 18;  // about the width of an arrowhead
constexpr double kTightestPortPitch = 14;
constexpr double kLeastFlankRun = 30;
constexpr double kFlankClearance = 16;
constexpr double kSharedLine = 8;  // upright runs closer than this read as one

// The x of one end of a link, and the range in which it may slide.
struct Port {
  LinkEnd end;
  double low = 0;
  double high = 0;
  bool is_alone = false;  // the only one on its side, so that it would rather stay in the middle
  std::size_t left = kNoIndex;  // the neighbouring ports on the same side of the node
  std::size_t right = kNoIndex;
};

// Ports are numbered two to a link: its upper end, then its lower one.
class PortPlanner {
 public:
  PortPlanner(const LayerScene& scene, const FlowIntent& intent, const std::vector<double>& x)
      : scene_(scene), graph_(scene.graph), intent_(intent), x_(x), claims_(graph_.node_count) {
    for (const LayerLink& link : graph_.links) {
      for (const std::size_t block : {link.upper, link.lower}) {
        ports_.push_back({{x[block]}, x[block], x[block]});
      }
    }
  }

  std::vector<LinkEnds> plan() && {
    for (const bool below : {true, false}) {
      for (const std::vector<std::size_t>& row : scene_.rows) {
        for (std::size_t slot = 0; slot < row.size(); ++slot) {
          if (row[slot] < graph_.node_count) take_flanks(row, slot, below);
        }
      }
    }
    for (std::size_t node = 0; node < graph_.node_count; ++node) {
      spread_side(node, true);
      spread_side(node, false);
    }
    for (int pass = 0; pass < 3; ++pass) {
      for (std::size_t link = 0; link < graph_.links.size(); ++link) straighten(link);
    }
    part_shared_lines();
    std::vector<LinkEnds> ends;
    for (std::size_t port = 0; port < ports_.size(); port += 2) {
      ends.push_back({ports_[port].end, ports_[port + 1].end});
    }
    return ends;
  }

 private:
  // The arrows on one flank of a node.
  struct FlankClaim {
    std::size_t port = kNoIndex;
    double reach = 0;  // from the node's middle
  };

  [[nodiscard]] std::size_t block_of(std::size_t port) const {
    return port % 2 == 0 ? graph_.links[port / 2].upper : graph_.links[port / 2].lower;
  }
  [[nodiscard]] double far_x(std::size_t port) const { return x_[block_of(port ^ 1U)]; }

  // The ports on a node's lower or upper side, from left to right.
  [[nodiscard]] std::vector<std::size_t> side_ports(std::size_t node, bool below) const {
    std::vector<std::size_t> ports;
    for (const std::size_t link : below ? graph_.blocks[node].below : graph_.blocks[node].above) {
      const std::size_t port = (2 * link) + (below ? 0 : 1);
      if (ports_[port].end.flank == 0) ports.push_back(port);
    }
    return ports;
  }

  // How far from the middle of the node in `slot` its row is free on one flank.
  [[nodiscard]] double free_reach(const std::vector<std::size_t>& row, std::size_t slot, int flank,
                                  double wanted) const {
    const std::size_t node = row[slot];
    while (flank < 0 ? slot > 0 : slot + 1 < row.size()) {
      slot = flank < 0 ? slot - 1 : slot + 1;
      const std::size_t block = row[slot];
      const double away = flank * (x_[block] - x_[node]);
      const bool own_wall = graph_.blocks[block].is_wall() &&
                            graph_.is_within(graph_.blocks[node].home, graph_.blocks[block].item);
      if (own_wall && wanted >= away + kFlankClearance) continue;
      double taken = scene_.half_width(block, graph_.blocks[node].top);
      if (block < graph_.node_count) {
        taken = std::max(taken + (flank < 0 ? scene_.loop_rooms[block] : 0),
                         claims_[block][flank < 0 ? 1 : 0].reach);
      }
      return std::floor(away - taken - kFlankClearance);
    }
    return std::numeric_limits<double>::max();
  }

  [[nodiscard]] bool wants_flank(std::size_t port, int flank, std::size_t on_side) const {
    const std::size_t node = block_of(port);
    const EndIntent& end =
        port % 2 == 0 ? intent_.links[port / 2].upper : intent_.links[port / 2].lower;
    const bool is_bypass = graph_.chains[graph_.links[port / 2].edge].is_long && !end.is_main;
    const bool crowded =
        static_cast<double>(on_side - 1) * (kLeastPortPitch + 6) > 2 * scene_.side_reach(node);
    if (ports_[port ^ 1U].end.flank != 0 || (flank > 0 && scene_.loop_rooms[node] > 0))
      return false;
    if (end.flank == flank) return true;
    if (on_side == 1 || (on_side > 3 && is_overfull(node, on_side - 2))) return false;
    return crowded || is_bypass || scene_.figure(node).form != Form::rectangle;
  }

  void take_flanks(const std::vector<std::size_t>& row, std::size_t slot, bool below) {
    const std::size_t node = row[slot];
    const std::vector<std::size_t> ports = side_ports(node, below);
    if (ports.empty()) return;
    const Figure& figure = scene_.figure(node);
    for (const int flank : {-1, 1}) {
      const std::size_t index = flank < 0 ? ports.front() : ports.back();
      FlankClaim& claim = claims_[node][flank < 0 ? 0 : 1];
      const double wanted = flank * (far_x(index) - x_[node]);
      const double least = std::ceil(figure.box.width / 2) + kLeastFlankRun;
      if (wanted < least || !wants_flank(index, flank, ports.size())) continue;
      const double free = free_reach(row, slot, flank, wanted);
      const bool shared = claim.port != kNoIndex;
      if (wanted > free || (shared && figure.form == Form::diamond)) continue;
      const double most =
          std::min(free, wanted + (block_of(index ^ 1U) < graph_.node_count ? 40 : 0));
      const double nearest = std::max(least, wanted - (most - wanted));
      Port& port = ports_[index];
      port.end = {far_x(index), flank};
      port.low = x_[node] + (flank < 0 ? -most : nearest);
      port.high = x_[node] + (flank < 0 ? -nearest : most);
      if (shared) {
        ports_[claim.port].end.lift = std::floor(std::min(figure.box.height / 4, 16.0));
        port.end.lift = -ports_[claim.port].end.lift;
      }
      claim = {index, std::max(claim.reach, most)};
    }
  }

  [[nodiscard]] bool is_overfull(std::size_t node, std::size_t ports) const {
    return static_cast<double>(ports - 1) * kLeastPortPitch > 2 * scene_.side_reach(node);
  }

  // Each port has a slot of its own, unless the side is overfull or is the tip of a diamond that
  // arrows come in to. Then neighbours that point the same way share one.
  [[nodiscard]] std::vector<std::size_t> slots_of(std::size_t node,
                                                  const std::vector<std::size_t>& ports) const {
    const auto chain = [&](std::size_t port) -> const LayerChain& {
      return graph_.chains[graph_.links[port / 2].edge];
    };
    std::vector<std::size_t> slots{0};
    for (std::size_t i = 1; i < ports.size(); ++i) {
      const LayerChain& here = chain(ports[i]);
      const LayerChain& before = chain(ports[i - 1]);
      const bool comes_in = (here.lower == node) != here.reversed;
      const bool would_share = is_overfull(node, ports.size()) ||
                               (comes_in && scene_.figure(node).form == Form::diamond);
      const bool are_twins = here.upper == before.upper && here.lower == before.lower;
      slots.push_back(slots.back() +
                      (would_share && !are_twins && here.reversed == before.reversed ? 0 : 1));
    }
    return slots;
  }

  // Evenly, about the arrow that runs straight through the middle if there is one.
  void spread_side(std::size_t node, bool below) {
    const std::vector<std::size_t> ports = side_ports(node, below);
    if (ports.empty()) return;
    const std::vector<std::size_t> slots = slots_of(node, ports);
    const auto is_straight = [&](std::size_t port) { return far_x(port) == x_[node]; };
    const auto last = static_cast<double>(slots.back());
    const double reach = scene_.side_reach(node);
    double middle = last / 2;
    if (std::ranges::count_if(ports, is_straight) == 1) {
      const auto axis =
          static_cast<double>(slots[std::ranges::find_if(ports, is_straight) - ports.begin()]);
      if (std::max(axis, last - axis) * kTightestPortPitch <= reach) middle = axis;
    }
    const double pitch = std::min(kPortPitch, reach / std::max({middle, last - middle, 0.75}));
    const double slide = scene_.port_reach(graph_.links[ports.front() / 2], below);
    for (std::size_t i = 0; i < ports.size(); ++i) {
      const double offset = (static_cast<double>(slots[i]) - middle) * pitch;
      const std::size_t left = i > 0 ? ports[i - 1] : kNoIndex;
      const std::size_t right = i + 1 < ports.size() ? ports[i + 1] : kNoIndex;
      const bool is_shared = (left != kNoIndex && slots[i - 1] == slots[i]) ||
                             (right != kNoIndex && slots[i + 1] == slots[i]);
      ports_[ports[i]] = {
          {.x = x_[node] + (pitch >= 4 ? std::round(offset) : offset), .is_shared = is_shared},
          x_[node] - slide,
          x_[node] + slide,
          ports.size() == 1 || (offset == 0 && is_straight(ports[i])),
          left,
          right};
    }
  }

  [[nodiscard]] std::pair<double, double> free_range(const Port& port, double pitch) const {
    if (port.end.is_shared) return {port.end.x, port.end.x};
    const double low = port.left == kNoIndex ? port.low : ports_[port.left].end.x + pitch;
    const double high = port.right == kNoIndex ? port.high : ports_[port.right].end.x - pitch;
    return {std::min(low, port.end.x), std::max(high, port.end.x)};
  }

  void straighten(std::size_t link) {
    Port& upper = ports_[2 * link];
    Port& lower = ports_[(2 * link) + 1];
    // A tiny step looks like a mistake, so it is worth crowding the neighbours a little.
    const double pitch = std::abs(upper.end.x - lower.end.x) < 14 ? 11 : kLeastPortPitch;
    const auto [upper_low, upper_high] = free_range(upper, pitch);
    const auto [lower_low, lower_high] = free_range(lower, pitch);
    const double low = std::max(upper_low, lower_low);
    const double high = std::min(upper_high, lower_high);
    if (upper.end.x == lower.end.x || low > high) return;
    double best = std::round((upper.end.x + lower.end.x) / 2);
    if (upper.is_alone || lower.end.flank != 0) best = upper.end.x;
    if (lower.is_alone || upper.end.flank != 0) best = lower.end.x;
    upper.end.x = lower.end.x = std::clamp(best, low, high);
  }

  // Where one link comes down on the line on which another goes on, they would seem to be one.
  void part_shared_lines() {
    std::vector<std::vector<double>> descents(graph_.row_count);
    const auto channel_of = [&](std::size_t port) -> std::vector<double>& {
      return descents[graph_.blocks[graph_.links[port / 2].upper].bottom];
    };
    const auto turns = [&](std::size_t port) {
      return ports_[port].end.x != ports_[port ^ 1U].end.x;
    };
    for (const std::size_t moving : {1U, 0U}) {
      for (std::vector<double>& channel : descents) channel.clear();
      for (std::size_t port = 1 - moving; port < ports_.size(); port += 2) {
        if (turns(port)) channel_of(port).push_back(ports_[port].end.x);
      }
      for (std::vector<double>& channel : descents) std::ranges::sort(channel);
      for (std::size_t port = moving; port < ports_.size(); port += 2) {
        if (turns(port)) step_aside(port, channel_of(port));
      }
    }
  }

  void step_aside(std::size_t index, const std::vector<double>& lines) {
    Port& port = ports_[index];
    const double other_end = ports_[index ^ 1U].end.x;
    // A line behind the port is no trouble: the tracks keep the two apart.
    const auto clashes = [&](double x) {
      const auto line = std::ranges::upper_bound(lines, x - kSharedLine);
      return line != lines.end() && *line < x + kSharedLine && *line != other_end;
    };
    if (port.is_alone || !clashes(port.end.x)) return;
    const auto [low, high] = free_range(port, 10);
    for (const double step : {12, -12, 8, -8, 16, -16}) {
      const double x = port.end.x + (other_end > port.end.x ? step : -step);
      if (x < low || x > high || clashes(x)) continue;
      port.end.x = x;
      return;
    }
  }

  const LayerScene& scene_;
  const LayerGraph& graph_;
  const FlowIntent& intent_;
  const std::vector<double>& x_;
  std::vector<Port> ports_;
  std::vector<std::array<FlankClaim, 2>> claims_;  // by node: left, right
};

}  // namespace

double LayerScene::side_reach(std::size_t node) const {
  const double width = figure(node).box.width;
  const Form form = figure(node).form;
  if (form == Form::rectangle) return std::floor(std::max(width / 4, (width / 2) - 10));
  return std::floor(width * (form == Form::ellipse ? 0.34 : 0.3));
}

double LayerScene::port_reach(const LayerLink& link, bool upper) const {
  const std::size_t block = upper ? link.upper : link.lower;
  if (block >= graph.node_count) return 0;
  const double reach = side_reach(block);
  if ((upper ? graph.blocks[block].below : graph.blocks[block].above).size() > 1) return reach;
  if (figure(block).form == Form::diamond) return std::min(reach, 8.0);
  return std::floor(reach * (graph.chains[link.edge].is_long ? 0.8 : 0.5));
}

std::vector<LinkEnds> assign_ports(const LayerScene& scene, const FlowIntent& intent,
                                   const std::vector<double>& x) {
  return PortPlanner(scene, intent, x).plan();
}

}  // namespace vc::drawing
