#include <tuple>

#include "drawing/layout/layered/geometry_plan.h"

namespace vc::drawing {
namespace {

// The sideways run of a link, from the x where it comes down to the x where it goes on.
struct SidewaysRun {
  std::size_t link;
  double from;
  double to;
  std::size_t bus;  // runs from or to one trunk may share a track

  [[nodiscard]] bool rightward() const { return to > from; }
  [[nodiscard]] bool joins(const SidewaysRun& other) const {
    return bus != kNoIndex && bus == other.bus && (from == other.from || to == other.to);
  }
  [[nodiscard]] bool is_near(const SidewaysRun& other) const {
    constexpr double kLeastGap = 14;
    return std::min(from, to) < std::max(other.from, other.to) + kLeastGap &&
           std::min(other.from, other.to) < std::max(from, to) + kLeastGap;
  }
};

// Of two runs that head the same way, the one that starts ahead must turn first, or they cross
// twice. Opposite runs cross once in any order, but one that comes down on the line on which the
// other goes on must turn first, or they share that line.
std::vector<SidewaysRun> runs_from_the_top(std::vector<SidewaysRun> runs) {
  std::ranges::stable_sort(runs, {}, [](const SidewaysRun& run) {
    const double sign = run.rightward() ? -1 : 1;
    return std::tuple{run.rightward(), sign * run.from, sign * run.to};
  });
  const auto split = std::ranges::find_if(runs, &SidewaysRun::rightward);
  std::vector<SidewaysRun> merged;
  auto rightward = split;
  for (auto leftward = runs.begin(); leftward != split; ++leftward) {
    const auto blocker = std::find_if(rightward, runs.end(), [&](const SidewaysRun& run) {
      return std::abs(run.from - leftward->to) < 10;
    });
    if (blocker != runs.end()) {
      merged.insert(merged.end(), rightward, blocker + 1);
      rightward = blocker + 1;
    }
    merged.push_back(*leftward);
  }
  merged.insert(merged.end(), rightward, runs.end());
  return merged;
}

}  // namespace

std::vector<std::size_t> assign_tracks(const LayerGraph& graph, const std::vector<LinkEnds>& ends) {
  std::vector<std::vector<SidewaysRun>> channels(graph.row_count);
  for (std::size_t link = 0; link < ends.size(); ++link) {
    if (ends[link].upper.x == ends[link].lower.x) continue;
    std::size_t bus = kNoIndex;
    if (ends[link].lower.is_shared) bus = graph.links[link].lower;
    if (ends[link].upper.is_shared) bus = graph.links[link].upper;
    channels[graph.blocks[graph.links[link].upper].bottom].push_back(
        {link, ends[link].upper.x, ends[link].lower.x, bus});
  }
  std::vector<std::size_t> tracks(ends.size(), kNoIndex);
  for (std::vector<SidewaysRun>& channel : channels) {
    const std::vector<SidewaysRun> runs = runs_from_the_top(std::move(channel));
    for (std::size_t i = 0; i < runs.size(); ++i) {
      std::size_t track = 0;
      for (std::size_t above = 0; above < i; ++above) {
        if (!runs[above].is_near(runs[i])) continue;
        track = std::max(track, tracks[runs[above].link] + (runs[above].joins(runs[i]) ? 0 : 1));
      }
      tracks[runs[i].link] = track;
    }
  }
  return tracks;
}

}  // namespace vc::drawing
