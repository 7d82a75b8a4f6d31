#include <doctest/doctest.h>

#include <numbers>

#include "drawing/geometry/spatial_index.h"
#include "tests/drawing/layout/diagrams.h"

namespace vc::drawing::diagrams {

TEST_CASE("geometry: headings agree with the C library") {
  for (int step = -200; step <= 200; ++step) {
    const double angle = step * 0.173;
    CHECK(distance(heading(angle), {std::cos(angle), std::sin(angle)}) < 1e-13);
  }
}

TEST_CASE("geometry: a ray leaves a figure on its outline") {
  const Box box{-100, -50, 200, 100};
  const struct {
    std::string why;
    Figure figure;
    Point inside, direction, exit;
  } cases[] = {
      {"rectangle, by a side", {box}, {}, {4, 1}, {100, 25}},
      {"rectangle, off centre", {box}, {30, 0}, {0, -1}, {30, -50}},
      {"ellipse", {box, Form::ellipse}, {60, 0}, {0, 1}, {60, 40}},
      {"diamond, by a corner", {box, Form::diamond}, {}, {-1, 0}, {-100, 0}},
      {"diamond, by a side", {box, Form::diamond}, {50, 0}, {0, 1}, {50, 25}},
      {"turned", {box, Form::rectangle, std::numbers::pi / 2}, {}, {0, 1}, {0, 100}},
      {"from outside", {box}, {300, 0}, {1, 0}, {300, 0}},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    CHECK(distance(row.figure.exit_point(row.inside, row.direction), row.exit) < 1e-9);
  }
}

TEST_CASE("geometry: a label can be centred anywhere without changing the line") {
  const std::vector<Point> corners{{0, 0}, {0, 100}, {200, 100}, {200, 300}, {400, 300}};
  for (std::size_t segment = 0; segment + 1 < corners.size(); ++segment) {
    ArrowPath path{corners, PathStyle::elbow};
    const Point spot = corners[segment] + ((corners[segment + 1] - corners[segment]) * 0.25);
    path.centre_label_on(segment, spot);
    CHECK(path.label_centre() == spot);
    CHECK(corners_of(path.points) == corners);
  }
}

TEST_CASE("geometry: a rounded path passes its points and swings beyond them") {
  const ArrowPath path{{{0, 0}, {100, 0}, {100, 100}}, PathStyle::rounded};
  const std::vector<Point> line = path.traced();
  CHECK(line[12] == path.points[1]);
  CHECK(line[6] == Point{50, -6.25});
}

TEST_CASE("geometry: the index finds every box that a segment cuts, near and far") {
  SeededRandom random;
  for (const double extent : {2e3, 1e7}) {
    const auto point = [&] {
      return Point{random.between(-extent, extent), random.between(-extent, extent)};
    };
    SpatialIndex index;
    std::vector<Box> boxes;
    for (int i = 0; i < 60; ++i) {
      const Point middle = point();
      index.add(boxes.emplace_back(Box::around(middle, random_size(random, 10, extent / 4))));
    }
    for (int i = 0; i < 60; ++i) {
      const LineSegment segment{point(), point()};
      const auto is_cut = [&](const Box& box) { return cuts(segment, box.grown(20)); };
      std::ptrdiff_t found = 0;
      index.each_along(segment, 20,
                       [&](std::size_t item) { found += is_cut(boxes[item]) ? 1 : 0; });
      CHECK(found == std::ranges::count_if(boxes, is_cut));
    }
  }
}

TEST_CASE("geometry: each kind of fault is found") {
  const DiagramNode left{{{0, 0, 100, 60}}};
  const DiagramNode right{{{400, 0, 100, 60}}};
  const DiagramNode between{{{200, 0, 100, 60}}};
  const ArrowPath across{{{106, 30}, {394, 30}}};
  const DiagramFrame frame{{-20, -20, 140, 100}};
  const struct {
    std::string faults;
    Diagram diagram;
  } cases[] = {
      {"", {{left, right}, {{0, 1, kPlainLabel, across}}}},
      {"overlap 0,1; ", {{left, {{{90, 50, 100, 60}}}}}},
      {"", {{left, {{{99, 0, 100, 60}}}}}},  // touching
      {"", {{{{left.figure.box, Form::diamond}}, {{{80, 50, 100, 60}, Form::ellipse}}}}},
      {"", {{left, right, {{{-50, -50, 600, 200}}}}, {{0, 1, kPlainLabel, across}}}},  // a zone
      {"arrow through shape 0,2; ", {{left, right, between}, {{0, 1, {}, across}}}},
      {"label on shape 0,0; label on shape 0,1; ", {{left, right}, {{0, 1, {320, 20}, across}}}},
      {"label on label 0,1; ",
       {{left, right}, {{0, 1, kPlainLabel, across}, {0, 1, kPlainLabel, across}}}},
      {"loose end 0; ", {{left, right}, {{0, 1, {}, {{{106, 30}, {350, 30}}}}}}},
      {"misframed 0,0; ", {{left}, {}, {frame}}},
      {"misframed 0,0; ", {{{right.figure, 0}}, {}, {frame}}},
      {"frames overlap 0,1; ", {{}, {}, {frame, frame}}},
  };
  for (const auto& row : cases) CHECK(faults_in(row.diagram) == row.faults);
}

TEST_CASE("geometry: arrows cross only where their arms alternate") {
  const struct {
    std::string why;
    std::vector<Point> other;
    std::size_t crossings;
  } cases[] = {
      {"a plain crossing", {{50, -50}, {50, 50}}, 1},
      {"at a corner", {{0, -50}, {50, 0}, {50, 50}}, 1},
      {"twice is one pair", {{20, -50}, {20, 50}, {80, 50}, {80, -50}}, 1},
      {"a touch", {{20, -50}, {50, 0}, {80, -50}}, 0},
      {"a shared run", {{20, -50}, {20, 0}, {80, 0}, {80, 50}}, 0},
      {"by a tip", {{96, -50}, {96, 50}}, 0},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    const Diagram diagram{{}, {{0, 0, {}, {{{0, 0}, {100, 0}}}}, {0, 0, {}, {row.other}}}};
    CHECK(count_crossings(diagram) == row.crossings);
  }
}

}  // namespace vc::drawing::diagrams
