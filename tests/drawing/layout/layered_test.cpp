#include <doctest/doctest.h>

#include "drawing/layout/gaps.h"
#include "drawing/layout/layered/restack.h"
#include "drawing/layout/layered/sifting.h"
#include "drawing/layout/layered/spacing_problem.h"
#include "drawing/layout/layered/sweeps.h"
#include "drawing/layout/parts.h"
#include "tests/drawing/layout/diagrams.h"

namespace vc::drawing::diagrams {

TEST_CASE("layered: a chain is straight and follows the direction") {
  for (const LayoutDirection direction : {LayoutDirection::down, LayoutDirection::right,
                                          LayoutDirection::up, LayoutDirection::left}) {
    Diagram diagram = graph(4, {{0, 1}, {1, 2}, {2, 3}});
    diagram.edges[1].label = kPlainLabel;
    lay_out(diagram, {.direction = direction});
    for (const DiagramEdge& edge : diagram.edges) {
      CHECK(unit(centre(diagram, edge.to) - centre(diagram, edge.from)) == flow_of(direction));
      CHECK(edge.path.points.size() == 2);
    }
  }
}

TEST_CASE("layered: equal branches are balanced, in the order given") {
  Diagram diagram = graph(4, {{0, 1}, {0, 2}, {1, 3}, {2, 3}});
  lay_out(diagram, {});
  CHECK(centre(diagram, 1).x < centre(diagram, 2).x);
  CHECK(centre(diagram, 0).x == midpoint(centre(diagram, 1), centre(diagram, 2)).x);
  CHECK(centre(diagram, 3).x == centre(diagram, 0).x);
  CHECK(diagram.edges[0].path.points.front().x + 18 < diagram.edges[1].path.points.front().x);
}

TEST_CASE("layered: a decision keeps the main line straight and answers from a corner") {
  Diagram diagram = graph(5, {{0, 1}, {1, 2}, {1, 3}, {2, 4}, {3, 0}});
  diagram.nodes[1].figure.form = Form::diamond;
  diagram.edges[1].label = diagram.edges[2].label = kPlainLabel;
  lay_out(diagram, {});
  for (const std::size_t node : {1U, 2U, 4U})
    CHECK(centre(diagram, node).x == centre(diagram, 0).x);
  const std::vector<Point> answer = corners_of(diagram.edges[2].path.points);
  CHECK(answer.size() == 3);
  CHECK(answer.front() == centre(diagram, 1) + Point{(kPlainNode.width / 2) + kArrowGap, 0});
  CHECK(diagram.edges[4].path.points.size() == 4);  // back round the outside, flank to flank
  CHECK(count_crossings(diagram) == 0);
}

TEST_CASE("layered: a frame that feeds another lies wholly before it") {
  Diagram diagram = graph(5, {{0, 1}, {1, 2}, {0, 3}, {2, 4}});
  diagram.frames.assign(2, kPlainFrame);
  for (std::size_t node = 0; node < 5; ++node) diagram.nodes[node].frame = node / 3;
  lay_out(diagram, {});
  CHECK(diagram.frames[0].box.bottom() < diagram.frames[1].with_title().y);
}

TEST_CASE("layered: any tree is drawn without a crossing") {
  SeededRandom random;
  for (std::size_t nodes = 5; nodes < 80; nodes += 6) {
    Diagram diagram = random_flow(random, nodes, nodes - 1, nodes);
    random.shuffle(diagram.edges);
    lay_out(diagram, {});
    CHECK(count_crossings(diagram) == 0);
  }
}

TEST_CASE("layered: the edge that closes a loop is the one that points back") {
  Diagram diagram =
      graph(7, {{0, 1}, {0, 2}, {2, 3}, {2, 4}, {1, 5}, {3, 5}, {4, 5}, {5, 6}, {6, 2}});
  lay_out(diagram, {});
  for (const DiagramEdge& edge : diagram.edges) {
    CHECK((centre(diagram, edge.to).y < centre(diagram, edge.from).y) == (edge.from == 6));
  }
}

TEST_CASE("layered: drawing the arrows adds no crossing to those of the order") {
  SeededRandom random;
  for (std::size_t round = 0; round < 20; ++round) {
    CAPTURE(round);
    Diagram diagram = random_flow(random, 20, 34, 6 + round);
    for (std::size_t edge = round; edge < 34; edge += 5) diagram.edges[edge].label = kPlainLabel;
    LayerGraph layers = build_layers(diagram, rank_nodes(diagram));
    order_layers(layers, Progress());
    lay_out(diagram, {});
    CHECK(count_crossings(diagram) <= weigh_crossings(layers, layers.order) / kEdgeCrossingWeight);
  }
}

TEST_CASE("layered: an edge grows where that loses a crossing") {
  SeededRandom random;
  std::int64_t lost = 0;
  for (int round = 0; round < 12; ++round) {
    const Diagram diagram = random_flow(random, 12, 18, 8);
    LayerGraph layers = build_layers(diagram, rank_nodes(diagram));
    order_layers(layers, Progress());
    const std::int64_t before = weigh_crossings(layers, layers.order);
    restack_layers(layers, diagram, Progress());
    CHECK(weigh_crossings(layers, layers.order) <= before);
    lost += before - weigh_crossings(layers, layers.order);
  }
  CHECK(lost > 0);
}

TEST_CASE("layered: siblings share a rank, under their parent") {
  Diagram diagram = graph(6, {{0, 1}, {0, 2}, {1, 3}, {3, 4}, {3, 5}, {2, 4}, {2, 5}});
  lay_out(diagram, {});
  CHECK(centre(diagram, 1).y == centre(diagram, 2).y);
  diagram = graph(6, {{0, 1}, {0, 2}, {1, 3}, {3, 4}, {4, 5}});
  lay_out(diagram, {});
  CHECK(centre(diagram, 0).x == midpoint(centre(diagram, 1), centre(diagram, 2)).x);
}

TEST_CASE("layered: sifting gains what it says that it does") {
  SeededRandom random;
  for (int round = 0; round < 40; ++round) {
    Diagram whole = random_diagram(random, 25);
    if (round % 2 == 0) nest_in_frames(whole, random, 0, whole.nodes.size());
    const NodeGroups groups =
        connected_groups(whole, std::vector<bool>(whole.nodes.size(), true), Framing::keep);
    const Diagram diagram = split_into_parts(whole, groups, Framing::keep).front().diagram;
    const LayerGraph layers = build_layers(diagram, rank_nodes(diagram));
    BlockOrder order;
    while (order.size() < layers.blocks.size()) order.push_back(order.size());
    order = sweep_rows(layers, order, 0, true);
    const std::int64_t before = weigh_crossings(layers, order);
    const std::int64_t gain = Sifter(layers, order).sift(order, Sifter::Ties::wander);
    CHECK(gain >= 0);
    CHECK(weigh_crossings(layers, order) == before - gain);
  }
}

TEST_CASE("layered: the spacing solver matches an exhaustive search, at once or wish by wish") {
  using Amount = SpacingProblem::Amount;
  struct Wish {
    std::size_t low;
    std::size_t high;
    Amount distance;
    Amount weight;
  };
  constexpr Amount kSpan = 19;
  SeededRandom random;
  for (int round = 0; round < 30; ++round) {
    SpacingProblem problem(4);
    problem.require(0, 1, 2);
    std::vector<Wish> wishes(8);
    for (Wish& wish : wishes) {
      wish = {random.below(4), random.below(4), static_cast<Amount>(random.below(7)) - 3,
              static_cast<Amount>(1 + random.below(5))};
      problem.prefer_at_least(wish.low, wish.high, wish.distance, wish.weight);
      if (round % 2 == 1) problem.solve();
    }
    const auto cost = [&](const std::vector<Amount>& x) {
      Amount sum = x[1] - x[0] < 2 ? 1'000'000 : 0;
      for (const Wish& wish : wishes) {
        sum += wish.weight * std::max<Amount>(0, wish.distance - x[wish.high] + x[wish.low]);
      }
      return sum;
    };
    Amount least = std::numeric_limits<Amount>::max();
    for (Amount i = 0; i < kSpan * kSpan * kSpan; ++i) {
      least = std::min(least, cost({kSpan / 2, i % kSpan, i / kSpan % kSpan, i / kSpan / kSpan}));
    }
    CHECK(cost(problem.solve()) == least);
  }
}

}  // namespace vc::drawing::diagrams
