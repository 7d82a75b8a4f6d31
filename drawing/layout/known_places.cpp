#include "drawing/layout/known_places.h"

#include "drawing/layout/parts.h"

namespace vc::drawing {

KnownRows known_rows(const Diagram& diagram, double Point::* axis) {
  constexpr double kLeastRowGap = 16;
  constexpr double kInLine = 1.5;
  std::vector<std::size_t> nodes = indices_below(diagram.nodes.size());
  std::erase_if(nodes, [&](std::size_t node) { return !diagram.nodes[node].familiar; });
  sort_as_known(diagram, nodes, axis);
  KnownRows rows{std::vector<std::optional<std::size_t>>(diagram.nodes.size()), {}};
  double last_middle = 0;
  double row_end = 0;
  std::size_t out_of_line = 0;
  for (const std::size_t node : nodes) {
    const Box& box = diagram.nodes[node].figure.box;
    const double middle = box.centre().*axis;
    const double start = box.corner().*axis;
    const bool is_in_line = middle - last_middle <= kInLine;
    if (rows.sizes.empty() || (!is_in_line && start >= row_end + kLeastRowGap)) {
      rows.sizes.push_back(0);
      row_end = (2 * middle) - start;
    } else if (!is_in_line) {
      ++out_of_line;
    }
    last_middle = middle;
    rows.of_node[node] = rows.sizes.size() - 1;
    ++rows.sizes.back();
  }
  rows.is_exact = 4 * out_of_line <= nodes.size() - rows.sizes.size();
  return rows;
}

void sort_as_known(const Diagram& diagram, std::vector<std::size_t>& nodes, double Point::* axis) {
  std::vector<std::size_t> known = nodes;
  std::erase_if(known, [&](std::size_t node) { return !diagram.nodes[node].familiar; });
  std::ranges::stable_sort(
      known, {}, [&](std::size_t node) { return diagram.nodes[node].figure.box.centre().*axis; });
  auto next = known.begin();
  for (std::size_t& node : nodes) {
    if (diagram.nodes[node].familiar) node = *next++;
  }
}

std::optional<Point> way_back(const Diagram& before, const Diagram& after) {
  std::vector<double> across;
  std::vector<double> down;
  for (std::size_t node = 0; node < before.nodes.size(); ++node) {
    if (!before.nodes[node].familiar) continue;
    const Point way =
        before.nodes[node].figure.box.corner() - pixel_corner(after.nodes[node].figure.box);
    across.push_back(way.x);
    down.push_back(way.y);
  }
  if (across.empty()) return std::nullopt;
  std::ranges::sort(across);
  std::ranges::sort(down);
  return Point{across[across.size() / 2], down[down.size() / 2]};
}

}  // namespace vc::drawing
