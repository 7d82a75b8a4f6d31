#include "drawing/geometry/quality.h"
#include "drawing/geometry/spatial_index.h"

namespace vc::drawing {
namespace {

using TracedLine = std::vector<Point>;

// The directions in which a line leaves a point that lies on its segment `segment`.
std::optional<std::pair<Point, Point>> arms_at(const TracedLine& line, std::size_t segment,
                                               Point point) {
  const auto apart = [&](Point other) { return distance(other, point) > 1e-3; };
  const auto split = line.begin() + static_cast<std::ptrdiff_t>(segment) + 1;
  const auto before = std::find_if(std::make_reverse_iterator(split), line.rend(), apart);
  const auto after = std::find_if(split, line.end(), apart);
  if (before == line.rend() || after == line.end()) return std::nullopt;
  return std::pair{unit(*before - point), unit(*after - point)};
}

// Two lines cross at a point if their arms alternate round it.
bool arms_alternate(std::pair<Point, Point> mine, std::pair<Point, Point> theirs) {
  for (const Point arm : {mine.first, mine.second}) {
    if (std::max(dot(arm, theirs.first), dot(arm, theirs.second)) > 0.99999) return false;
  }
  // On a circle, two chords cross exactly when their ends alternate.
  const Point chord = mine.second - mine.first;
  return (cross(chord, theirs.first - mine.first) > 0) !=
         (cross(chord, theirs.second - mine.first) > 0);
}

bool lines_cross_at(const TracedLine& a, std::size_t on_a, const TracedLine& b, std::size_t on_b) {
  constexpr double kTipRadius = 8;
  const std::optional<Point> point = meeting_point({a[on_a], a[on_a + 1]}, {b[on_b], b[on_b + 1]});
  if (!point) return false;
  for (const Point tip : {a.front(), a.back(), b.front(), b.back()}) {
    if (distance(tip, *point) <= kTipRadius) return false;
  }
  const auto mine = arms_at(a, on_a, *point);
  const auto theirs = arms_at(b, on_b, *point);
  return mine && theirs && arms_alternate(*mine, *theirs);
}

}  // namespace

std::size_t count_crossings(const Diagram& diagram) {
  std::vector<TracedLine> lines;
  IndexPairs segments;  // line and first point, by item of the index
  SpatialIndex index;
  std::vector<std::size_t> last_crossed_by(diagram.edges.size(), diagram.edges.size());
  std::size_t crossings = 0;
  for (std::size_t edge = 0; edge < diagram.edges.size(); ++edge) {
    const TracedLine& line = lines.emplace_back(diagram.edges[edge].path.traced());
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
      index.each_along({line[i], line[i + 1]}, 1, [&](std::size_t item) {
        const auto [other, on_other] = segments[item];
        if (last_crossed_by[other] == edge) return;
        if (!lines_cross_at(lines[other], on_other, line, i)) return;
        last_crossed_by[other] = edge;
        ++crossings;
      });
    }
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
      index.add(LineSegment{line[i], line[i + 1]});
      segments.emplace_back(edge, i);
    }
  }
  return crossings;
}

}  // namespace vc::drawing
