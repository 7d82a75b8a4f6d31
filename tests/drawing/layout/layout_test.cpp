#include <doctest/doctest.h>

#include "tests/drawing/layout/diagrams.h"

namespace vc::drawing::diagrams {

TEST_CASE("layout: a tree has parents centred over children, in the order given") {
  Diagram diagram = graph(8, {{0, 3}, {0, 1}, {0, 2}, {3, 4}, {3, 5}, {2, 6}, {2, 7}});
  SUBCASE("with arrows from the root") {}
  SUBCASE("with arrows to the root") {
    for (DiagramEdge& edge : diagram.edges) std::swap(edge.from, edge.to);
  }
  lay_out(diagram, {LayoutType::tree});
  const auto x = [&](std::size_t node) { return centre(diagram, node).x; };
  CHECK(x(3) < x(1));
  CHECK(x(1) < x(2));
  CHECK(x(0) == (x(3) + x(2)) / 2);
  CHECK(x(3) == (x(4) + x(5)) / 2);
  CHECK(centre(diagram, 0).y < centre(diagram, 1).y);
  CHECK(count_crossings(diagram) == 0);
}

TEST_CASE("layout: a mind map has its root in the middle and reports its branches") {
  Diagram diagram = graph(9, {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 5}, {1, 6}, {1, 7}});
  lay_out(diagram, {LayoutType::mindmap});
  const auto x = [&](std::size_t node) { return centre(diagram, node).x; };
  CHECK(x(0) < x(1));
  CHECK(x(1) < x(5));
  for (const std::size_t leaf : {2U, 3U, 4U}) CHECK(x(leaf) < x(0));
  CHECK(count_crossings(diagram) == 0);
  const std::vector<std::optional<std::size_t>> branches{{}, 0, 1, 2, 3, 0, 0, 0, {}};
  CHECK(mindmap_branches(diagram) == branches);
}

TEST_CASE("layout: a mind map is balanced even if a large branch comes in the middle") {
  Diagram diagram = graph(16, {{0, 1}, {0, 2}, {0, 3}});
  for (std::size_t leaf = 4; leaf < 16; ++leaf)
    diagram.edges.push_back({leaf < 7 ? 1U : leaf < 13 ? 2U : 3U, leaf});
  lay_out(diagram, {LayoutType::mindmap});
  CHECK(centre(diagram, 1).x == centre(diagram, 3).x);
  CHECK(centre(diagram, 1).x != centre(diagram, 2).x);
}

TEST_CASE("layout: a network keeps related nodes near each other") {
  Diagram diagram = graph(6, {{0, 2}, {2, 4}, {4, 0}, {1, 3}, {3, 5}, {5, 1}, {4, 5}});
  lay_out(diagram, {LayoutType::network});
  CHECK(2 * distance(centre(diagram, 0), centre(diagram, 2)) <
        distance(centre(diagram, 0), centre(diagram, 1)));
  CHECK(count_crossings(diagram) == 0);
}

TEST_CASE("layout: a grid fills rows in the order given, from the origin") {
  Diagram diagram = graph(5, {});
  lay_out(diagram, {LayoutType::grid}, {1000, 500});
  const std::vector<Point> corners{{1000, 500}, {1160, 500}, {1320, 500}, {1000, 600}, {1160, 600}};
  for (std::size_t node = 0; node < 5; ++node)
    CHECK(diagram.nodes[node].figure.box.corner() == corners[node]);
}

TEST_CASE("layout: spacing sets how much room a diagram takes") {
  for (const LayoutType type : kTypes) {
    double last = 0;
    for (const LayoutSpacing spacing :
         {LayoutSpacing::compact, LayoutSpacing::normal, LayoutSpacing::wide}) {
      Diagram diagram = graph(5, {{0, 1}, {0, 2}, {1, 3}, {1, 4}});
      lay_out(diagram, {.type = type, .spacing = spacing});
      const Box bounds = bounds_of(diagram);
      CHECK(bounds.width + bounds.height > std::exchange(last, bounds.width + bounds.height));
    }
  }
}

TEST_CASE("layout: awkward graphs come out clean in every layout") {
  Diagram loops = graph(1, {});
  loops.edges.assign(12, {0, 0, kPlainLabel});
  Diagram twins = graph(2, {});
  twins.edges.assign(15, {0, 1, {200, 40}});
  Diagram star = graph(70, {});
  for (std::size_t leaf = 1; leaf < 70; ++leaf) star.edges.push_back({0, leaf, kPlainLabel});
  Diagram complete = graph(9, {});
  for (std::size_t i = 0; i < 81; ++i) complete.edges.push_back({i / 9, i % 9, kPlainLabel});
  Diagram sizes = graph(4, {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {1, 1}});
  sizes.nodes[0].figure.box = {0, 0, 5000, 3000};
  sizes.nodes[1].figure.box = {0, 0, 1, 1};
  sizes.nodes[2].figure.angle = 0.7;
  const std::pair<std::string, Diagram> cases[] = {
      {"nothing", {}},
      {"only frames", {{}, {}, {kPlainFrame, kPlainFrame}}},
      {"loops", loops},
      {"twins", twins},
      {"a star", star},
      {"all pairs", complete},
      {"huge, tiny and turned", sizes}};
  for (const auto& row : cases) {
    for (const LayoutType type : kTypes) {
      CAPTURE(row.first);
      CAPTURE(static_cast<int>(type));
      Diagram diagram = row.second;
      lay_out(diagram, {type});
      CHECK(faults_in(diagram) == "");
    }
  }
}

TEST_CASE("layout: a long one reports, and stops when it is cancelled") {
  for (const LayoutType type : {LayoutType::layered, LayoutType::network, LayoutType::grid}) {
    SeededRandom random;
    Diagram diagram = random_flow(random, 2000, 5000, 2000);
    Progress progress([&](double, double, std::string_view) { progress.cancel(); });
    lay_out(diagram, {type}, {}, progress);
    CHECK(progress.cancelled());
    CHECK(diagram.edges.front().path.points.empty());
  }
}

TEST_CASE("layout: one pin moves the arrangement as a whole") {
  Diagram free = graph(4, {{0, 1}, {0, 2}, {2, 3}});
  Diagram pinned = free;
  pinned.nodes[2] = {{{700, -300, 120, 60}}, {}, true};
  lay_out(free, {});
  lay_out(pinned, {});
  translate(free, centre(pinned, 2) - centre(free, 2));
  CHECK(pinned.nodes[2].figure.box.corner() == Point{700, -300});
  CHECK(pinned.edges == free.edges);
}

TEST_CASE("layout: pins on top of each other still get proper arrows") {
  Diagram diagram = graph(3, {{0, 1}, {1, 2}});
  diagram.nodes[0].pinned = diagram.nodes[1].pinned = true;
  diagram.edges[0].label = kPlainLabel;
  lay_out(diagram, {});
  CHECK(faults_in(diagram) == "overlap 0,1; ");
}

TEST_CASE("layout: an arrow bound to a frame follows it") {
  Diagram diagram = graph(3, {{0, 2}});
  diagram.frames = {kPlainFrame};
  diagram.nodes[1].frame = 0;
  diagram.nodes[2] = {.frame = 0, .solid = false};
  lay_out(diagram, {});
  CHECK(diagram.nodes[2].figure.box == diagram.frames[0].box);
  CHECK(diagram.frames[0].box.grown(kArrowGap + 1).holds(diagram.edges[0].path.points.back()));
}

}  // namespace vc::drawing::diagrams
