#include "drawing/layout/settle.h"

#include <doctest/doctest.h>

#include "drawing/route/router.h"
#include "tests/drawing/layout/diagrams.h"

namespace vc::drawing::diagrams {
namespace {

Diagram laid_out_chain() {
  Diagram diagram = graph(3, {{0, 1}, {1, 2}});
  lay_out(diagram, {});
  return diagram;
}

std::size_t add_plain_node(Diagram& diagram, std::optional<std::size_t> frame = {}) {
  diagram.nodes.push_back({{Box::around({}, kPlainNode)}, frame});
  return diagram.nodes.size() - 1;
}

}  // namespace

TEST_CASE("settle: a new last step continues the chain") {
  Diagram diagram = laid_out_chain();
  diagram.edges.push_back({2, add_plain_node(diagram)});
  settle(diagram, {.unplaced = {3}}, {});
  CHECK(centre(diagram, 3) - centre(diagram, 2) == centre(diagram, 2) - centre(diagram, 1));
  CHECK(diagram.edges[2].path.points.size() == 2);
  CHECK(diagram.edges[2].path.style == PathStyle::elbow);
}

TEST_CASE("settle: a new branch stands beside its sibling, and nothing else changes") {
  const Diagram before = laid_out_chain();
  Diagram diagram = before;
  diagram.edges.push_back({0, add_plain_node(diagram)});
  settle(diagram, {.unplaced = {3}}, {});
  CHECK(centre(diagram, 3).y == centre(diagram, 1).y);
  CHECK(distance(centre(diagram, 3), centre(diagram, 1)) < 200);
  const Diagram once = diagram;
  settle(diagram, {.unplaced = {3}}, {});
  CHECK(diagram == once);
  diagram.nodes.pop_back();
  diagram.edges.pop_back();
  CHECK(diagram == before);
}

TEST_CASE("settle: a frame grows to hold a new member") {
  Diagram diagram = graph(2, {{0, 1}});
  diagram.frames = {kPlainFrame};
  diagram.nodes[0].frame = 0;
  lay_out(diagram, {});
  const Box before = diagram.frames[0].box;
  settle(diagram, {.unplaced = {add_plain_node(diagram, 0)}}, {});
  CHECK(diagram.frames[0].box.holds(before));
  CHECK(faults_in(diagram) == "");
}

TEST_CASE("settle: a resized node stays if it fits, and moves if not") {
  Diagram diagram = laid_out_chain();
  const Point before = centre(diagram, 1);
  diagram.nodes[1].figure.box = Box::around(before, {300, 70});
  settle(diagram, {.resized = {1}}, {});
  CHECK(centre(diagram, 1) == before);
  diagram.nodes[1].figure.box = Box::around(before, {300, 260});
  settle(diagram, {.resized = {1}}, {});
  CHECK(centre(diagram, 1) != before);
  CHECK(faults_in(diagram) == "");
}

TEST_CASE("settle: a resized node stays in the zone that someone drew round it") {
  Diagram diagram = laid_out_chain();
  diagram.nodes.push_back({{diagram.nodes[0].figure.box.grown(40)}});
  const Point before = centre(diagram, 0);
  diagram.nodes[0].figure.box = Box::around(before, {140, 60});
  settle(diagram, {.resized = {0}}, {});
  CHECK(centre(diagram, 0) == before);
}

TEST_CASE("settle: an arrow gives way to a node that is put on it") {
  Diagram diagram = graph(3, {{0, 1}});
  diagram.nodes[1].figure.box.x += 600;
  diagram.nodes[2].figure.box.y += 400;
  route_edges(diagram, {});
  REQUIRE(diagram.edges[0].path.points.size() == 2);
  diagram.nodes[2].figure.box = Box::around({300, 0}, kPlainNode);
  settle(diagram, {.moved = {2}}, {});
  CHECK(centre(diagram, 2) == Point{300, 0});
  CHECK(diagram.edges[0].path.style == PathStyle::rounded);
  CHECK(faults_in(diagram) == "");
}

TEST_CASE("route: an arrow finds its way out of a trap, with room for its label") {
  for (const RouteManner manner : {RouteManner::direct, RouteManner::elbow}) {
    Diagram diagram = graph(2, {{0, 1}});
    diagram.edges[0].label = {200, 40};
    diagram.nodes[1].figure.box.x += 500;
    for (const Box wall :
         {Box{100, -200, 40, 400}, Box{-300, -240, 440, 40}, Box{-300, 200, 440, 40}}) {
      diagram.nodes.push_back({{wall}});
    }
    route_edges(diagram, {manner});
    CHECK(faults_in(diagram) == "");
  }
}

TEST_CASE("route: a loose end stays where it is") {
  for (const RouteManner manner : {RouteManner::direct, RouteManner::elbow}) {
    Diagram diagram = graph(2, {{0, 1}});
    diagram.nodes[1] = {.figure = {{300, 200, 0, 0}}, .solid = false};
    route_edges(diagram, {manner});
    CHECK(diagram.edges[0].path.points.back() == Point{300, 200});
  }
}

}  // namespace vc::drawing::diagrams
