#include <doctest/doctest.h>

#include "tests/drawing/layout/diagrams.h"

namespace vc::drawing::diagrams {
namespace {

// The size that the smallest text has in the default preview.
double previewed_font_size(const Diagram& diagram) {
  const Box picture = bounds_of(diagram).grown(20);
  return diagram.font_size * 1568 / std::max(picture.width, picture.height);
}

Diagram star(std::size_t nodes) {
  Diagram diagram = graph(nodes, {});
  for (std::size_t leaf = 1; leaf < nodes; ++leaf) diagram.edges.push_back({0, leaf});
  return diagram;
}

}  // namespace

TEST_CASE("wrapping: wide ranks and long chains of 60 nodes stay readable, with no crossing") {
  SeededRandom random;
  Diagram funnel = star(60);
  for (DiagramEdge& edge : funnel.edges) std::swap(edge.from, edge.to);
  const std::pair<std::string, Diagram> cases[] = {
      {"a star", with_real_sizes(star(60), random)},
      {"a funnel", funnel},
      {"a chain", with_real_sizes(random_flow(random, 60, 59, 1), random)},
      {"a tree", random_flow(random, 60, 59, 60)}};
  for (const auto& row : cases) {
    for (const LayoutType type : {LayoutType::layered, LayoutType::tree}) {
      for (const auto& direction : kLayoutDirections) {
        CAPTURE(row.first);
        CAPTURE(static_cast<int>(type));
        CAPTURE(direction.first);
        Diagram diagram = row.second;
        lay_out(diagram, {type, direction.second});
        CHECK(previewed_font_size(diagram) >= 11);
        CHECK(count_crossings(diagram) == 0);
        CHECK(faults_in(diagram) == "");
      }
    }
  }
}

TEST_CASE("wrapping: a long chain stays readable in frames") {
  for (const std::size_t frames : {1U, 2U, 5U}) {
    for (const LayoutDirection direction : {LayoutDirection::down, LayoutDirection::right}) {
      CAPTURE(frames);
      SeededRandom random;
      Diagram diagram = random_flow(random, 42, 41, 1);
      diagram.frames.assign(frames, {.title = {70, 25}, .title_inside = true});
      for (std::size_t step = 0; step < 40; ++step)
        diagram.nodes[step + 1].frame = step * frames / 40;
      lay_out(diagram, {.direction = direction});
      CHECK(previewed_font_size(diagram) >= 11);
      CHECK(count_crossings(diagram) == 0);
      CHECK(faults_in(diagram) == "");
    }
  }
}

TEST_CASE("wrapping: a tall mind map draws closer") {
  SeededRandom random;
  Diagram diagram = with_real_sizes(star(60), random);
  lay_out(diagram, {LayoutType::mindmap});
  CHECK(previewed_font_size(diagram) >= 11);
  CHECK(count_crossings(diagram) == 0);
  CHECK(faults_in(diagram) == "");
}

TEST_CASE("wrapping: a wide rank between two nodes is staggered") {
  Diagram diagram = graph(22, {});
  for (std::size_t node = 1; node < 21; ++node) {
    diagram.edges.insert(diagram.edges.end(), {{0, node}, {node, 21}});
  }
  lay_out(diagram, {});
  CHECK(previewed_font_size(diagram) >= 11);
  CHECK(count_crossings(diagram) == 0);
  CHECK(faults_in(diagram) == "");
}

TEST_CASE("wrapping: what fits is left in its ranks") {
  Diagram diagram = star(12);
  lay_out(diagram, {});
  for (std::size_t leaf = 2; leaf < 12; ++leaf)
    CHECK(centre(diagram, leaf).y == centre(diagram, 1).y);
}

TEST_CASE("wrapping: a chain goes on like lines of text") {
  SeededRandom random;
  Diagram diagram = random_flow(random, 16, 15, 1);
  lay_out(diagram, {.direction = LayoutDirection::right});
  for (std::size_t node = 0; node < 8; ++node) {
    CHECK(centre(diagram, node).y == centre(diagram, 0).y);
    CHECK(centre(diagram, node + 8).y == centre(diagram, 8).y);
    CHECK(centre(diagram, node + 8).x == centre(diagram, node).x);
  }
}

}  // namespace vc::drawing::diagrams
