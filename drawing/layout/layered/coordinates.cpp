#include "drawing/layout/layered/geometry_plan.h"
#include "drawing/layout/layered/spacing_problem.h"

namespace vc::drawing {
namespace {

// How much each pixel of departure from a wish costs.
constexpr int kMainLineWeight = 20;
constexpr int kOwnLaneWeight = 10;
constexpr int kFlankWeight = 18;

constexpr int kBranchWeight = 3;
constexpr int kStrayWeight = 2;
constexpr int kWallWeight = 5;
constexpr int kLongTitleWeight = 300;
constexpr int kPageWeight = 1000;

SpacingProblem::Amount whole_pixels(double distance) {
  return static_cast<SpacingProblem::Amount>(std::ceil(distance));
}

class BlockSpacer {
 public:
  BlockSpacer(const LayerScene& scene, const FlowIntent& intent)
      : scene_(scene),
        graph_(scene.graph),
        intent_(intent),
        problem_(graph_.blocks.size() + (scene.widest > 0 ? 2 : 0)) {}

  SpacingProblem pose() && {
    separate_neighbours();
    for (std::size_t frame = 0; frame < graph_.frames.size(); ++frame) shape_frame(frame);
    for (const LayerChain& chain : graph_.chains) straighten(chain);
    for (const KnownGap& known : scene_.known_gaps) keep(known);
    if (scene_.widest > 0) limit_width();
    return std::move(problem_);
  }

 private:
  using Kind = LayerBlock::Kind;

  [[nodiscard]] bool turns_beside(std::size_t node, int flank) const {
    const LayerBlock& block = graph_.blocks[node];
    const auto upper = [&](std::size_t link) { return intent_.links[link].upper.flank == flank; };
    const auto lower = [&](std::size_t link) { return intent_.links[link].lower.flank == flank; };
    return std::ranges::any_of(block.below, upper) || std::ranges::any_of(block.above, lower);
  }

  [[nodiscard]] double extent(std::size_t block, std::size_t row, int flank) const {
    const double half = scene_.half_width(block, row);
    if (block >= graph_.node_count) return half;
    return half + std::max(flank > 0 ? scene_.loop_rooms[block] : 0,
                           turns_beside(block, flank) ? kFlankRun - 12 : 0);
  }

  [[nodiscard]] double gap_between(const LayerBlock& left, const LayerBlock& right,
                                   bool either_has_width) const {
    const bool is_beside_title = right.kind == Kind::left_wall && is_sideways(scene_.direction);
    const double title = is_beside_title ? scene_.diagram.frames[right.item].title_strip() : 0;
    if (left.kind == Kind::left_wall || right.kind == Kind::right_wall)
      return kFramePadding + title;
    const bool has_lane = left.kind == Kind::lane || right.kind == Kind::lane;
    if (has_lane && left.kind == right.kind) return either_has_width ? kLabelGap : scene_.gaps.lane;
    return (has_lane ? scene_.gaps.lane + 6 : scene_.gaps.node) + title;
  }

  void separate_neighbours() {
    // Long lanes stand side by side for many rows; one requirement does for all of them.
    std::vector<std::pair<std::size_t, double>> last(graph_.blocks.size(), {kNoIndex, 0});
    for (std::size_t row = 0; row < scene_.rows.size(); ++row) {
      const std::vector<std::size_t>& blocks = scene_.rows[row];
      for (std::size_t i = 1; i < blocks.size(); ++i) {
        const std::size_t left = blocks[i - 1];
        const std::size_t right = blocks[i];
        const double extents = extent(left, row, 1) + extent(right, row, -1);
        const double apart =
            extents + gap_between(graph_.blocks[left], graph_.blocks[right], extents > 0);
        if (last[left].first == right && last[left].second >= apart) continue;
        last[left] = {right, apart};
        problem_.require(left, right, whole_pixels(apart));
      }
    }
  }

  void shape_frame(std::size_t frame) {
    constexpr double kWidestShortTitle = 260;
    const std::size_t left = graph_.left_wall(frame);
    const std::size_t right = graph_.right_wall(frame);
    problem_.prefer_at_most(left, right, 0, kWallWeight);
    if (is_sideways(scene_.direction)) return;
    const DiagramFrame& drawn = scene_.diagram.frames[frame];
    const double title = drawn.title.empty() ? 0 : drawn.least_width() - 8;
    problem_.require(left, right, whole_pixels(drawn.least_width()));
    // Arrows that come through the frame's top pass to the right of its title. For a long one, only
    // if the page has room.
    const bool flipped = scene_.direction == LayoutDirection::up;
    const std::size_t row = flipped ? graph_.blocks[left].bottom : graph_.blocks[left].top;
    const std::vector<std::size_t>& blocks = scene_.rows[row];
    for (auto at = std::ranges::find(blocks, left) + 1; *at != right; ++at) {
      const std::size_t links =
          (flipped ? graph_.blocks[*at].below : graph_.blocks[*at].above).size();
      if (links == 0) continue;
      const double spread =
          std::min(scene_.half_width(*at, row), 28.0 * static_cast<double>(links - 1));
      const SpacingProblem::Amount clear = whole_pixels(title + 12 + spread);
      if (title > kWidestShortTitle) {
        problem_.prefer_at_least(left, *at, clear, kLongTitleWeight);
      } else {
        problem_.require(left, *at, clear);
      }
      break;
    }
  }

  void keep(const KnownGap& known) {
    constexpr double kVisibleGap = 8;
    problem_.prefer_at_least(known.left, known.right,
                             whole_pixels(std::min(known.gap, kVisibleGap)), known.weight);
    if (known.gap == 0) problem_.prefer_at_most(known.left, known.right, 0, known.weight);
  }

  // The two variables after the blocks are the margins.
  void limit_width() {
    const std::size_t left = graph_.blocks.size();
    for (std::size_t row = 0; row < scene_.rows.size(); ++row) {
      const std::vector<std::size_t>& blocks = scene_.rows[row];
      if (blocks.empty()) continue;
      problem_.require(left, blocks.front(), whole_pixels(extent(blocks.front(), row, -1)));
      problem_.require(blocks.back(), left + 1, whole_pixels(extent(blocks.back(), row, 1)));
    }
    problem_.prefer_at_most(left, left + 1, whole_pixels(scene_.widest) - 1, kPageWeight);
  }

  void wish_for_flank(std::size_t node, std::size_t other, int flank) {
    const auto run = whole_pixels((scene_.figure(node).box.width / 2) + kFlankRun);
    if (flank > 0) problem_.prefer_at_least(node, other, run, kFlankWeight);
    if (flank < 0) problem_.prefer_at_least(other, node, run, kFlankWeight);
  }

  void straighten(const LayerChain& chain) {
    if (chain.links.empty()) return;
    const EndIntent& upper = intent_.links[chain.links.front()].upper;
    const EndIntent& lower = intent_.links[chain.links.back()].lower;
    for (const std::size_t index : chain.links) {
      const LayerLink& link = graph_.links[index];
      const bool first = index == chain.links.front();
      const bool last = index == chain.links.back();
      int weight = kOwnLaneWeight;
      if ((first && !upper.is_main) || (last && !lower.is_main)) {
        weight = upper.is_main || lower.is_main ? kBranchWeight : kStrayWeight;
      } else if (upper.is_main && lower.is_main) {
        weight = kMainLineWeight;
      }
      const double offset = (first ? upper.offset : 0) - (last ? lower.offset : 0);
      problem_.prefer_exactly(link.upper, link.lower, whole_pixels(offset), weight);
      if (first) wish_for_flank(link.upper, link.lower, upper.flank);
      if (last) wish_for_flank(link.lower, link.upper, lower.flank);
    }
  }

  const LayerScene& scene_;
  const LayerGraph& graph_;
  const FlowIntent& intent_;
  SpacingProblem problem_;
};

}  // namespace

double LayerScene::half_width(std::size_t block, std::size_t row) const {
  const LayerBlock& it = graph.blocks[block];
  if (it.kind == LayerBlock::Kind::node) return figure(block).box.width / 2;
  const bool has_label =
      it.kind == LayerBlock::Kind::lane && graph.chains[it.item].label_row == row;
  return has_label ? diagram.edges[it.item].label.width / 2 : 0;
}

SpacingProblem pose_spacing(const LayerScene& scene, const FlowIntent& intent) {
  return BlockSpacer(scene, intent).pose();
}

}  // namespace vc::drawing
