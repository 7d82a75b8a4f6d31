#include <doctest/doctest.h>

#include "drawing/layout/settle.h"
#include "tests/drawing/layout/diagrams.h"

namespace vc::drawing::diagrams {
namespace {

DiagramFrame box_in(std::size_t parent) {
  return {.title = {70, 25}, .parent = parent, .title_inside = true};
}

// 0 -> [outer: 1 -> [inner: 2 -> 3]] -> 4
Diagram two_levels() {
  Diagram diagram = graph(5, {{0, 1}, {1, 2}, {2, 3}, {3, 4}});
  diagram.frames = {kPlainFrame, box_in(0)};
  diagram.nodes[1].frame = 0;
  diagram.nodes[2].frame = diagram.nodes[3].frame = 1;
  return diagram;
}

}  // namespace

TEST_CASE("nesting: any graph comes out clean, and the same the second time") {
  for (std::uint64_t seed = 0; seed < layout_seeds(); ++seed) {
    CAPTURE(seed);
    SeededRandom random(seed);
    Diagram diagram = random_nested_diagram(random, 20);
    lay_out(diagram, options_for_seed(seed));
    CHECK(faults_in(diagram) == "");
    Diagram again = diagram;
    lay_out(again, options_for_seed(seed));
    CHECK(again == diagram);
  }
}

TEST_CASE("nesting: frames go to any depth") {
  constexpr std::size_t kDepth = 30;
  for (const LayoutType type : kTypes) {
    Diagram diagram = graph(kDepth, {{kDepth - 1, 0}});
    for (std::size_t depth = 0; depth < kDepth; ++depth) {
      diagram.frames.push_back(depth == 0 ? kPlainFrame : box_in(depth - 1));
      diagram.nodes[depth].frame = depth;
      if (depth > 0) diagram.edges.push_back({depth - 1, depth});
    }
    lay_out(diagram, {type});
    CHECK(faults_in(diagram) == "");
  }
}

TEST_CASE("nesting: a frame with a direction of its own follows it") {
  Diagram diagram = two_levels();
  diagram.frames[1].direction = LayoutDirection::right;
  lay_out(diagram, {});
  CHECK(unit(centre(diagram, 3) - centre(diagram, 2)) == Point{1, 0});
  CHECK(centre(diagram, 1).y < centre(diagram, 2).y);
  CHECK(faults_in(diagram) == "");
}

TEST_CASE("nesting: an arrow to a nested frame ends on its side") {
  Diagram diagram = two_levels();
  diagram.nodes.push_back({.frame = 1, .solid = false});
  diagram.edges[1].to = 5;
  SUBCASE("that others cross") {}
  SUBCASE("that is reached only as a whole") {
    diagram.edges[3].from = 5;
  }
  lay_out(diagram, {});
  CHECK(diagram.edges[1].path.points.back().y == diagram.frames[1].box.y - kArrowGap);
  CHECK(faults_in(diagram) == "");
}

TEST_CASE("nesting: arrows pass beside a title, however long") {
  for (const double width : {70, 400}) {
    Diagram diagram = two_levels();
    diagram.frames[1].title.width = width;
    lay_out(diagram, {});
    CHECK(diagram.edges[1].path.points.back().x > diagram.frames[1].title_box().right());
  }
}

TEST_CASE("nesting: siblings in another frame than their parent share a rank") {
  Diagram diagram = graph(7, {{0, 1}, {0, 2}, {1, 3}, {3, 4}, {2, 4}, {2, 5}, {2, 6}});
  diagram.frames.assign(2, kPlainFrame);
  for (std::size_t node = 1; node < 7; ++node) diagram.nodes[node].frame = node / 4;
  lay_out(diagram, {});
  CHECK(centre(diagram, 1).y == centre(diagram, 2).y);
}

TEST_CASE("nesting: the members of a frame that is used as a whole are one rank, in order") {
  for (const LayoutDirection direction : {LayoutDirection::down, LayoutDirection::right}) {
    Diagram diagram = graph(6, {{0, 6}, {6, 5}, {2, 5}});
    diagram.frames = {kPlainFrame};
    for (std::size_t node = 1; node < 5; ++node) diagram.nodes[node].frame = 0;
    diagram.nodes.push_back({.frame = 0, .solid = false});
    lay_out(diagram, {.direction = direction});
    const Point across = direction == LayoutDirection::down ? Point{1, 0} : Point{0, 1};
    for (std::size_t node = 2; node < 5; ++node)
      CHECK(unit(centre(diagram, node) - centre(diagram, node - 1)) == across);
    CHECK(faults_in(diagram) == "");
  }
}

TEST_CASE("nesting: frames side by side keep the order given") {
  Diagram diagram = graph(4, {{0, 1}, {0, 2}, {0, 3}});
  diagram.frames.assign(3, kPlainFrame);
  diagram.nodes[1].frame = 1;
  diagram.nodes[2].frame = 2;
  diagram.nodes[3].frame = 0;
  lay_out(diagram, {});
  CHECK(diagram.frames[0].box.x < diagram.frames[1].box.x);
  CHECK(diagram.frames[1].box.x < diagram.frames[2].box.x);
}

TEST_CASE("nesting: pins and edits leave each frame inside its parent") {
  Diagram diagram = two_levels();
  lay_out(diagram, {});
  DiagramChanges changes;
  const auto add_node = [&](std::size_t frame) {
    changes.unplaced.push_back(diagram.nodes.size());
    diagram.edges.push_back({2, diagram.nodes.size()});
    diagram.nodes.push_back({{Box::around({}, kPlainNode)}, frame});
  };
  SUBCASE("a new node in the inner frame") {
    add_node(1);
  }
  SUBCASE("a new frame with members") {
    diagram.frames.push_back(box_in(1));
    add_node(2);
    add_node(2);
  }
  SUBCASE("a new empty frame") {
    diagram.frames.push_back(box_in(1));
  }
  SUBCASE("a new frame round an old one") {
    diagram = two_levels();
    diagram.edges.pop_back();
    lay_out(diagram, {.spacing = LayoutSpacing::wide});
    diagram.frames.push_back(kPlainFrame);
    diagram.frames[0].parent = 2;
  }
  SUBCASE("pins that disagree") {
    diagram.nodes[0].pinned = diagram.nodes[3].pinned = true;
    diagram.nodes[3].figure.box.x += 700;
    lay_out(diagram, {});
  }
  settle(diagram, changes, {});
  CHECK(faults_in(diagram) == "");
  for (const DiagramFrame& frame : diagram.frames) CHECK(!frame.box.size().empty());
}

}  // namespace vc::drawing::diagrams
