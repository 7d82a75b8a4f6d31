#include <doctest/doctest.h>

#include "drawing/layout/settle.h"
#include "tests/drawing/layout/diagrams.h"

namespace vc::drawing::diagrams {
namespace {

Diagram laid_out_again(Diagram diagram, const LayoutOptions& options = {}) {
  for (DiagramNode& node : diagram.nodes) node.familiar = true;
  lay_out(diagram, options);
  return diagram;
}

void swap_places(Diagram& diagram, std::size_t one, std::size_t other) {
  std::swap(diagram.nodes[one].figure.box, diagram.nodes[other].figure.box);
}

}  // namespace

TEST_CASE("familiar: one node more leaves 95% of the pairs of 30 in order") {
  for (std::uint64_t seed = 0; seed < layout_seeds() / 5; ++seed) {
    CAPTURE(seed);
    SeededRandom random(seed);
    const LayoutOptions options = options_for_seed(seed);
    const bool is_tree = options.type == LayoutType::tree || options.type == LayoutType::mindmap;
    Diagram before = with_real_sizes(
        is_tree ? random_flow(random, 30, 29, 30) : random_flow(random, 30, 38, 8), random);
    lay_out(before, options);
    Diagram after = before;
    for (DiagramNode& node : after.nodes) node.familiar = true;
    after.nodes.push_back({{Box::around({}, kPlainNode)}});
    after.edges.push_back({random.below(30), 30});
    if (!is_tree && random.below(2) == 0) after.edges.push_back({30, random.below(30)});
    // A refresh adds it with no place, and an edit finds it one first.
    if (random.below(2) == 0) {
      settle(after, {.unplaced = {30}}, options);
      after.nodes.back().familiar = true;
    }
    lay_out(after, options);
    CHECK(share_in_order(before, after) >= 0.95);
    CHECK(faults_in(after) == "");
    after.nodes.back().familiar = true;
    CHECK(laid_out_again(after, options) == after);
  }
}

TEST_CASE("familiar: a frame that grows leaves what follows it in line") {
  Diagram before = graph(5, {{0, 1}, {0, 2}, {1, 3}, {2, 4}});
  before.frames = {kPlainFrame};
  before.nodes[1].frame = before.nodes[2].frame = 0;
  lay_out(before, {});
  Diagram after = before;
  for (DiagramNode& node : after.nodes) node.familiar = true;
  after.nodes.push_back({{Box::around({}, kPlainNode)}, 0});
  after.edges.push_back({1, 5});
  lay_out(after, {});
  CHECK(centre(after, 3).y == centre(after, 4).y);
  CHECK(centre(after, 3).y > after.frames[0].box.bottom());
}

TEST_CASE("familiar: a straight branch of a mind map stays so beside a new leaf") {
  Diagram before = graph(6, {{0, 1}, {1, 2}, {2, 3}, {2, 4}, {0, 5}});
  lay_out(before, {LayoutType::mindmap});
  Diagram after = before;
  for (DiagramNode& node : after.nodes) node.familiar = true;
  after.nodes.push_back({{Box::around({}, kPlainNode)}});
  after.edges.push_back({1, 6});
  lay_out(after, {LayoutType::mindmap});
  CHECK(share_in_order(before, after) == 1);
}

TEST_CASE("familiar: any picture comes out clean") {
  for (std::uint64_t seed = 0; seed < layout_seeds() / 2; ++seed) {
    CAPTURE(seed);
    SeededRandom random(seed);
    Diagram diagram =
        seed % 2 == 0 ? random_nested_diagram(random, 14) : random_diagram(random, 14);
    if (seed % 3 > 0) lay_out(diagram, options_for_seed(seed + (seed % 3) - 1));
    for (DiagramNode& node : diagram.nodes) {
      if (random.below(3) == 0) node.figure.box.x += std::round(random.between(-400, 400));
      if (random.below(3) == 0) node.figure.box.y += std::round(random.between(-400, 400));
    }
    CHECK(faults_in(laid_out_again(diagram, options_for_seed(seed))) == "");
  }
}

TEST_CASE("familiar: a lone shape of odd size does not creep") {
  Diagram diagram = graph(3, {{0, 1}});
  lay_out(diagram, {});
  diagram.nodes[2].figure.box = {400, 500, 103, 59};
  CHECK(laid_out_again(diagram).nodes[2].figure == diagram.nodes[2].figure);
}

TEST_CASE("familiar: siblings that a person swapped stay so") {
  for (const LayoutType type : kTypes) {
    CAPTURE(static_cast<int>(type));
    Diagram diagram = graph(5, {{0, 1}, {0, 2}, {0, 3}, {0, 4}});
    lay_out(diagram, {type});
    swap_places(diagram, 1, 2);
    CHECK(share_in_order(diagram, laid_out_again(diagram, {type})) == 1);
  }
}

TEST_CASE("familiar: an order changes to lose a crossing") {
  Diagram diagram = graph(5, {{0, 1}, {0, 2}, {1, 3}, {2, 4}});
  lay_out(diagram, {});
  swap_places(diagram, 3, 4);
  CHECK(count_crossings(laid_out_again(diagram)) == 0);
}

TEST_CASE("familiar: a node that was nudged or dragged against the flow goes back") {
  Diagram tidy = graph(6, {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}});
  lay_out(tidy, {});
  for (const Point by : {Point{25, 10}, Point{300, 0}, Point{0, -900}}) {
    Diagram diagram = tidy;
    diagram.nodes[3].figure.box = diagram.nodes[3].figure.box.moved(by);
    CHECK(laid_out_again(diagram).edges == tidy.edges);
  }
}

TEST_CASE("familiar: the others stay where they are when one node is pinned elsewhere") {
  Diagram before = graph(5, {{0, 1}, {0, 2}, {1, 3}, {1, 4}});
  lay_out(before, {}, {500, 500});
  before.nodes[2].figure.box.x += 400;
  before.nodes[2].pinned = true;
  const Diagram after = laid_out_again(before);
  for (std::size_t node = 0; node < 5; ++node) CHECK(centre(after, node) == centre(before, node));
  CHECK(faults_in(after) == "");
}

}  // namespace vc::drawing::diagrams
