#include <set>

#include "drawing/layout/arrange/arrange.h"
#include "drawing/layout/known_places.h"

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

struct GridCells {
  std::size_t columns = 0;
  std::vector<std::size_t> of_node;  // counted row by row
};

// Familiar nodes keep their cells if they stand in a grid, and else their order of reading. The
// others take the free cells.
GridCells grid_cells(const Diagram& diagram, std::size_t longest_lone_row) {
  const std::size_t count = diagram.nodes.size();
  const KnownRows rows = known_rows(diagram);
  const KnownRows columns = known_rows(diagram, &Point::x);
  const auto usual =
      count <= longest_lone_row
          ? count
          : static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
  const std::size_t known_cells = rows.sizes.size() * columns.sizes.size();
  const bool is_grid = known_cells <= 2 * count && 2 * columns.sizes.size() >= usual;
  GridCells cells{is_grid ? columns.sizes.size() : usual, std::vector<std::size_t>(count)};
  std::vector<std::size_t> nodes = indices_below(count);
  sort_as_known(diagram, nodes, &Point::x);
  std::ranges::stable_sort(nodes, {},
                           [&](std::size_t node) { return rows.of_node[node].value_or(count); });
  std::set<std::size_t> taken;
  std::erase_if(nodes, [&](std::size_t node) {
    if (!is_grid || !rows.of_node[node]) return false;
    cells.of_node[node] = (*rows.of_node[node] * cells.columns) + *columns.of_node[node];
    return taken.insert(cells.of_node[node]).second;
  });
  std::size_t next = 0;
  for (const std::size_t node : nodes) {
    while (taken.contains(next)) ++next;
    cells.of_node[node] = next++;
  }
  return cells;
}

}  // namespace

void arrange_grid(Diagram& diagram, const LayoutJob& job) {
  const Point mirror{job.direction == LayoutDirection::left ? -1.0 : 1.0,
                     job.direction == LayoutDirection::up ? -1.0 : 1.0};
  reflect(diagram, mirror);
  const auto [columns, cells] = grid_cells(diagram, job.longest_lone_row);
  std::vector<double> widths(columns);
  std::vector<double> heights((std::ranges::max(cells) / columns) + 1);
  for (std::size_t node = 0; node < cells.size(); ++node) {
    const Box& box = diagram.nodes[node].figure.box;
    widths[cells[node] % columns] = std::max(widths[cells[node] % columns], box.width);
    heights[cells[node] / columns] = std::max(heights[cells[node] / columns], box.height);
  }
  const Size gutters = gutters_of(diagram, gaps_for(job.spacing));
  const std::vector<double> x = cell_middles(widths, gutters.width);
  const std::vector<double> y = cell_middles(heights, gutters.height);
  for (std::size_t node = 0; node < cells.size(); ++node) {
    Box& box = diagram.nodes[node].figure.box;
    box = Box::around({x[cells[node] % columns], y[cells[node] / columns]}, box.size());
  }
  reflect(diagram, mirror);
}

}  // namespace vc::drawing
