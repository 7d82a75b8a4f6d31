#include "drawing/layout/wrap/flow.h"

#include "drawing/layout/arrange/arrange.h"
#include "drawing/layout/known_places.h"
#include "drawing/layout/wrap/columns.h"
#include "drawing/layout/wrap/stacks.h"

namespace vc::drawing {
namespace {

struct FlowTrial {
  Diagram diagram;
  LayoutOutcome outcome = LayoutOutcome::as_asked;
  Size size{};
  std::optional<LayerGraph> layers{};

  [[nodiscard]] double longest_side() const { return std::max(size.width, size.height); }
};

class FlowFitter {
 public:
  FlowFitter(Diagram diagram, const LayoutJob& job, FlowArrangement arrangement)
      : diagram_(std::move(diagram)), job_(job), arrangement_(arrangement) {}

  FlowTrial as_known() && {
    columns_ = unwrap_columns(diagram_);
    stacks_ = known_stacks(diagram_);
    best_ = tried(stacks_, Staggering::never, job_.spacing);
    if (diagram_.nodes.size() <= kMostNodesFitted) consider_closer(Staggering::never);
    return std::move(best_);
  }

  FlowTrial afresh() && {
    best_ = tried({}, Staggering::never, job_.spacing);
    if (diagram_.nodes.size() > kMostNodesFitted) {
      if (is_too_wide()) consider_stacks(static_cast<std::size_t>(job_.page / kUsualRowHeight));
      return std::move(best_);
    }
    for (const std::size_t rows : {2U, 3U, 5U, 8U, 12U}) {
      if (is_too_wide()) consider_stacks(rows);
    }
    if (is_too_wide())
      consider(tried(stacks_, Staggering::if_too_wide, job_.spacing, best_.layers));
    consider_closer(Staggering::if_too_wide);
    return std::move(best_);
  }

 private:
  static constexpr double kUsualRowHeight = 200;

  [[nodiscard]] bool is_too_wide() const {
    return best_.size.width > job_.page && !job_.progress.cancelled();
  }

  [[nodiscard]] FlowTrial tried(const std::vector<LeafStack>& stacks, Staggering staggering,
                                LayoutSpacing spacing,
                                std::optional<LayerGraph> layers = {}) const {
    LayoutJob job = job_;
    job.spacing = spacing;
    StackedDiagram stacked(diagram_, stacks, gaps_for(spacing));
    const LayoutOutcome outcome = arrangement_(stacked.diagram(), job, staggering, layers);
    if (job.progress.cancelled()) return {diagram_, outcome, {}};
    if (has_familiar_nodes(diagram_)) {
      wrap_columns_as_known(stacked.diagram(), stacked.by_node(columns_));
    } else {
      wrap_columns(stacked.diagram(), job.page);
    }
    FlowTrial trial{stacked.unstacked(), outcome, {}, std::move(layers)};
    trial.size = bounds_of(trial.diagram).size();
    return trial;
  }

  // A gain too slight to see is not worth a less plain drawing.
  bool consider(FlowTrial trial) {
    if (trial.longest_side() > std::max(job_.page, 0.96 * best_.longest_side())) return false;
    best_ = std::move(trial);
    return true;
  }

  void consider_closer(Staggering staggering) {
    if (best_.longest_side() > job_.page && job_.spacing == LayoutSpacing::normal)
      consider(tried(stacks_, staggering, LayoutSpacing::compact, best_.layers));
  }

  void consider_stacks(std::size_t rows) {
    std::vector<LeafStack> stacks = stack_leaves(diagram_, rows);
    if (stacks != stacks_ && consider(tried(stacks, Staggering::never, job_.spacing)))
      stacks_ = std::move(stacks);
  }

  Diagram diagram_;
  const LayoutJob& job_;
  FlowArrangement arrangement_;
  KnownColumns columns_;
  std::vector<LeafStack> stacks_;
  FlowTrial best_;
};

}  // namespace

bool is_longer_than_page(Diagram diagram, const LayoutJob& job) {
  turn_to_flow_down(diagram, job.direction);
  const double gap = gaps_for(job.spacing).rank;
  for (DiagramNode& node : diagram.nodes) node.familiar = false;
  const std::vector<std::size_t> ranks = rank_nodes(diagram);
  std::vector<double> rows(std::ranges::max(ranks) + 1);
  std::vector<double> labels(rows.size());
  for (std::size_t node = 0; node < ranks.size(); ++node)
    rows[ranks[node]] = std::max(rows[ranks[node]], diagram.nodes[node].figure.box.height);
  for (const DiagramEdge& edge : diagram.edges)
    labels[ranks[edge.from]] = std::max(labels[ranks[edge.from]], edge.label.height);
  double length = 0;
  for (std::size_t rank = 0; rank < rows.size(); ++rank) length += rows[rank] + labels[rank] + gap;
  return length > job.page;
}

LayoutOutcome arrange_flow(Diagram& diagram, const LayoutJob& job, FlowArrangement arrangement) {
  turn_to_flow_down(diagram, job.direction);
  FlowFitter fitter(diagram, job, arrangement);
  FlowTrial fitted =
      has_familiar_nodes(diagram) ? std::move(fitter).as_known() : std::move(fitter).afresh();
  diagram = std::move(fitted.diagram);
  turn_back(diagram, job.direction);
  return fitted.outcome;
}

}  // namespace vc::drawing
