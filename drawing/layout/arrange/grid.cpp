#include "drawing/layout/arrange/arrange.h"

namespace vc::drawing {
namespace {

// Where each of a run of cells has its middle.
std::vector<double> cell_middles(const std::vector<double>& sizes, double gap) {
  std::vector<double> middles;
  double start = 0;
  for (const double size : sizes) {
    middles.push_back(start + std::ceil(size / 2));
    start += (2 * std::ceil(size / 2)) + gap;
  }
  return middles;
}

// The gutters widen with what has to run through them.
Size gutters_of(const Diagram& diagram, const Gaps& gaps) {
  constexpr double kWidestLabelKept = 240;
  if (diagram.edges.empty()) return {gaps.node - 8, gaps.node - 8};
  Size label;
  for (const DiagramEdge& edge : diagram.edges) {
    label.width = std::max(label.width, std::min(edge.label.width, kWidestLabelKept));
    label.height = std::max(label.height, std::min(edge.label.height, kWidestLabelKept));
  }
  const double traffic =
      static_cast<double>(diagram.edges.size()) / static_cast<double>(diagram.nodes.size());
  const double gutter = gaps.rank + (gaps.lane * std::min(4.0, std::floor(traffic * 1.5)));
  return {gutter + std::ceil(label.width), gutter + std::ceil(label.height)};
}

}  // namespace

void arrange_grid(Diagram& diagram, const LayoutJob& job) {
  const std::size_t count = diagram.nodes.size();
  const std::size_t columns =
      count <= 3 ? count
                 : static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
  std::vector<double> widths(columns);
  std::vector<double> heights((count + columns - 1) / columns);
  for (std::size_t node = 0; node < count; ++node) {
    const Box& box = diagram.nodes[node].figure.box;
    widths[node % columns] = std::max(widths[node % columns], box.width);
    heights[node / columns] = std::max(heights[node / columns], box.height);
  }
  const Size gutters = gutters_of(diagram, gaps_for(job.spacing));
  const std::vector<double> x = cell_middles(widths, gutters.width);
  const std::vector<double> y = cell_middles(heights, gutters.height);
  for (std::size_t node = 0; node < count; ++node) {
    Box& box = diagram.nodes[node].figure.box;
    box = Box::around({x[node % columns], y[node / columns]}, box.size());
  }
  reflect(diagram, {job.direction == LayoutDirection::left ? -1.0 : 1.0,
                    job.direction == LayoutDirection::up ? -1.0 : 1.0});
}

}  // namespace vc::drawing
