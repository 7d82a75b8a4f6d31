#include "drawing/layout/familiar.h"

#include "drawing/geometry/quality.h"
#include "drawing/layout/folded_frames.h"
#include "drawing/layout/known_places.h"

namespace vc::drawing {
namespace {

// What an arrangement would mean to a reader of the known one.
struct Unfamiliarity {
  std::size_t reordered = 0;  // pairs of familiar nodes
  std::size_t crossings = 0;
  double longest_side = 0;
};

class Reader {
 public:
  explicit Reader(const Diagram& known) {
    for (std::size_t node = 0; node < known.nodes.size(); ++node) {
      if (known.nodes[node].familiar)
        places_.emplace_back(node, known.nodes[node].figure.box.centre());
    }
  }

  [[nodiscard]] std::size_t count_reordered(const Diagram& diagram) const {
    std::vector<Point> now;
    now.reserve(places_.size());
    for (const auto& place : places_) now.push_back(diagram.nodes[place.first].figure.box.centre());
    std::size_t count = 0;
    for (std::size_t i = 0; i < now.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const Point before = places_[i].second - places_[j].second;
        const Point after = now[i] - now[j];
        count += is_reordered(before.x, after.x) || is_reordered(before.y, after.y) ? 1 : 0;
      }
    }
    return count;
  }

  [[nodiscard]] Unfamiliarity of(const Diagram& diagram) const {
    const Box bounds = bounds_of(diagram);
    return {count_reordered(diagram), count_crossings(diagram),
            std::max(bounds.width, bounds.height)};
  }

  // A small picture is taken in anew at a glance. A larger one may change by a few pairs in a
  // hundred, unless it is a tangle or has to change much anyway.
  [[nodiscard]] bool is_worth_it(const Unfamiliarity& change, const Unfamiliarity& least) const {
    constexpr std::size_t kMostSeenAtAGlance = 15;
    const std::size_t nodes = places_.size();
    const std::size_t pairs = nodes * (nodes - 1) / 2;
    return change.crossings < least.crossings &&
           (nodes <= kMostSeenAtAGlance || 40 * change.reordered <= pairs ||
            5 * least.reordered > pairs || least.crossings > (2 * change.crossings) + (nodes / 3));
  }

 private:
  std::vector<std::pair<std::size_t, Point>> places_;
};

Arrangement arranged(Diagram diagram, const LayoutJob& job) {
  const LayoutOutcome outcome = arrange_with_frames(diagram, job);
  return {std::move(diagram), outcome};
}

}  // namespace

Arrangement arranged_afresh(Diagram known, const LayoutJob& job) {
  for (DiagramNode& node : known.nodes) {
    node.familiar = false;
    node.figure.box.x = node.figure.box.y = 0;
  }
  for (DiagramEdge& edge : known.edges) edge.path = {};
  for (DiagramFrame& frame : known.frames) frame.box.x = frame.box.y = 0;
  return arranged(std::move(known), job);
}

std::optional<Arrangement> arranged_as_known(const Diagram& known, const Diagram& fresh,
                                             const LayoutJob& job) {
  // Beyond this many pages a drawing is better wrapped anew than known.
  constexpr double kMostOvergrowth = 1.5;
  const Reader reader(known);
  if (reader.count_reordered(fresh) == 0) return std::nullopt;
  Arrangement kept = arranged(known, job);
  if (job.progress.cancelled()) return std::nullopt;
  const Unfamiliarity anew = reader.of(fresh);
  const Unfamiliarity least = reader.of(kept.diagram);
  if ((anew.reordered <= least.reordered && anew.crossings <= least.crossings) ||
      least.longest_side > kMostOvergrowth * std::max(job.page, anew.longest_side)) {
    return std::nullopt;
  }
  if (least.crossings == 0) return kept;
  LayoutJob freer = job;
  freer.may_reorder = true;
  Arrangement untangled = arranged(known, freer);
  if (job.progress.cancelled()) return std::nullopt;
  const Unfamiliarity change = reader.of(untangled.diagram);
  const bool untangles = reader.is_worth_it(change, least);
  if (reader.is_worth_it(anew, least) && (!untangles || anew.crossings < change.crossings))
    return std::nullopt;
  return untangles ? std::move(untangled) : std::move(kept);
}

}  // namespace vc::drawing
