// Bends and symmetry are not costs that a SpacingProblem can state. So on a graph small enough to
// be read closely, wishes are added in terms of the last solution, and kept if it looks better.
#include "drawing/layout/layered/geometry_plan.h"

namespace vc::drawing {
namespace {

constexpr int kStraddleWeight = 5;
constexpr int kIroningWeight = 24;
constexpr double kWidestStepIroned = 70;
constexpr std::size_t kMostBlocksCentred = 600;
constexpr std::size_t kIroningBudget = 8'000;  // trials times blocks

// Ways to be rid of a small step in a link.
enum class Mending : std::uint8_t {
  slide_the_ends,  // bring all blocks of its edge within reach of each other
  close_the_step,  // move its own blocks by just that much
  take_the_flank,  // move them so far apart that it turns once, beside the node
};

double step_of(const LinkEnds& ends) {
  return ends.lower.x - ends.upper.x;
}

class PlacementPolisher {
 public:
  explicit PlacementPolisher(const LayerScene& scene)
      : scene_(scene),
        intent_(read_flow(scene)),
        problem_(pose_spacing(scene, intent_)),
        best_(solved(problem_)) {}

  Placement polish() && {
    if (best_.x.size() > kMostBlocksCentred) return std::move(best_);
    for (int pass = 0; pass < 3 && !intent_.straddles.empty(); ++pass) {
      best_ = centred(problem_, best_);
    }
    trials_left_ = kIroningBudget / best_.x.size();
    for (int pass = 0; pass < 2; ++pass) {
      for (std::size_t link = 0; link < best_.ends.size(); ++link) iron(link);
    }
    return std::move(best_);
  }

 private:
  [[nodiscard]] Placement solved(SpacingProblem& problem) const {
    const std::vector<SpacingProblem::Amount> solution = problem.solve(scene_.progress);
    Placement placement{{solution.begin(), solution.end()}, {}};
    placement.ends = assign_ports(scene_, intent_, placement.x);
    return placement;
  }

  [[nodiscard]] Placement centred(SpacingProblem problem, const Placement& last) const {
    for (const Straddle& straddle : intent_.straddles) {
      const auto half = std::llround((last.x[straddle.right] - last.x[straddle.left]) / 2);
      problem.prefer_at_most(straddle.left, straddle.node, half, kStraddleWeight);
      problem.prefer_at_most(straddle.node, straddle.right, half, kStraddleWeight);
    }
    return solved(problem);
  }

  // In pixels of sideways run.
  [[nodiscard]] double ugliness(const Placement& placement) const {
    double cost = 0;
    for (std::size_t index = 0; index < placement.ends.size(); ++index) {
      const LayerLink& link = scene_.graph.links[index];
      const double step = std::abs(step_of(placement.ends[index]));
      const double offset = std::abs(placement.x[link.lower] - placement.x[link.upper]);
      if (step > 0) cost += 90 + (5 * std::max(0.0, 32 - step));
      const LayerChain& chain = scene_.graph.chains[link.edge];
      const bool is_main_line = intent_.links[chain.links.front()].upper.is_main &&
                                intent_.links[chain.links.back()].lower.is_main;
      cost += offset * (is_main_line ? 3 : 0.3);
    }
    for (const Straddle& straddle : intent_.straddles) {
      const double middle = (placement.x[straddle.left] + placement.x[straddle.right]) / 2;
      if (std::abs(placement.x[straddle.node] - middle) > 2) cost += 160;
    }
    return cost;
  }

  void wish_within(SpacingProblem& problem, std::size_t index, double least, double most) const {
    const LayerLink& link = scene_.graph.links[index];
    problem.prefer_at_least(link.upper, link.lower, std::llround(least), kIroningWeight);
    problem.prefer_at_most(link.upper, link.lower, std::llround(most), kIroningWeight);
  }

  [[nodiscard]] SpacingProblem with_remedy(std::size_t index, Mending remedy) const {
    SpacingProblem problem = problem_;
    const LayerGraph& graph = scene_.graph;
    const LayerLink& link = graph.links[index];
    const double offset = best_.x[link.lower] - best_.x[link.upper];
    if (remedy == Mending::close_the_step) {
      const double exact = offset - step_of(best_.ends[index]);
      wish_within(problem, index, exact, exact);
    } else if (remedy == Mending::take_the_flank) {
      const std::size_t node = std::min(link.upper, link.lower);  // nodes come before lanes
      const double run = scene_.half_width(node, graph.blocks[node].top) + kFlankRun;
      wish_within(problem, index, std::copysign(run, offset), std::copysign(run, offset));
    } else {
      for (const std::size_t other : graph.chains[link.edge].links) {
        const LinkEnds& ends = best_.ends[other];
        if (std::abs(step_of(ends)) > kWidestStepIroned || ends.upper.flank != 0 ||
            ends.lower.flank != 0)
          continue;
        const double give = scene_.port_reach(graph.links[other], true) +
                            scene_.port_reach(graph.links[other], false);
        wish_within(problem, other, -give, give);
      }
    }
    return problem;
  }

  void iron(std::size_t index) {
    for (const Mending remedy :
         {Mending::slide_the_ends, Mending::close_the_step, Mending::take_the_flank}) {
      const double step = step_of(best_.ends[index]);
      if (step == 0 || std::abs(step) > kWidestStepIroned || trials_left_ == 0) return;
      --trials_left_;
      SpacingProblem problem = with_remedy(index, remedy);
      problem.solve(scene_.progress);
      Placement trial = centred(problem, best_);
      if (!intent_.straddles.empty()) trial = centred(problem, trial);
      if (ugliness(trial) >= ugliness(best_)) continue;
      problem_ = std::move(problem);
      best_ = std::move(trial);
    }
  }

  const LayerScene& scene_;
  FlowIntent intent_;
  SpacingProblem problem_;
  Placement best_;
  std::size_t trials_left_ = 0;
};

}  // namespace

Placement place_blocks(const LayerScene& scene) {
  return PlacementPolisher(scene).polish();
}

}  // namespace vc::drawing
