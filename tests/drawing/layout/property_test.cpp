// Seeded random graphs in every layout, direction and spacing. VAULTCARVER_LAYOUT_SEEDS asks for
// more of them.
#include <doctest/doctest.h>

#include "drawing/layout/settle.h"
#include "tests/drawing/layout/diagrams.h"

namespace vc::drawing::diagrams {
namespace {

// Somewhere in or near the diagram that no shape or frame takes, as a careful caller would choose.
Box vacant_box(const Diagram& diagram, SeededRandom& random, Size size) {
  for (Box area = bounds_of(diagram);; area = area.grown(30)) {
    const Box box{std::round(random.between(area.x, area.right())),
                  std::round(random.between(area.y, area.bottom())), size.width, size.height};
    const auto on_node = [&](const DiagramNode& node) {
      return node.figure.box.overlaps(box.grown(12));
    };
    const auto on_frame = [&](const DiagramFrame& frame) {
      return frame.with_title().overlaps(box);
    };
    if (std::ranges::none_of(diagram.nodes, on_node) &&
        std::ranges::none_of(diagram.frames, on_frame))
      return box;
  }
}

// Whether a frame could not take in a large node on any side without reaching something else.
bool is_hemmed_in(const Diagram& diagram, std::size_t frame, Box box) {
  constexpr double kDepth = 500;
  const double width = std::max(box.width, kDepth);
  const double height = std::max(box.height, kDepth / 2);
  const auto is_taken = [&](Box strip) {
    strip = strip.united(box);
    const auto by_node = [&](const DiagramNode& node) {
      return node.frame != frame && node.figure.box.overlaps(strip);
    };
    const auto by_frame = [&](const DiagramFrame& other) {
      return &other != &diagram.frames[frame] && other.with_title().overlaps(strip);
    };
    return std::ranges::any_of(diagram.nodes, by_node) ||
           std::ranges::any_of(diagram.frames, by_frame);
  };
  box = box.grown(10);
  return is_taken({box.x - kDepth, box.y, kDepth, height}) &&
         is_taken({box.right(), box.y, kDepth, height}) &&
         is_taken({box.x, box.y - kDepth, width, kDepth}) &&
         is_taken({box.x, box.bottom(), width, kDepth});
}

// Such a frame has to grow over its neighbours, since they may not move. Only that is excused.
void forget_hemmed_in_frames(Diagram& diagram, const std::vector<DiagramFrame>& before) {
  if (faults_in(diagram).empty()) return;
  for (std::size_t frame = 0; frame < before.size(); ++frame) {
    const Box old_box = before[frame].with_title();
    if (diagram.frames[frame] == before[frame] || before[frame].box.size().empty() ||
        !is_hemmed_in(diagram, frame, old_box))
      continue;
    for (DiagramNode& node : diagram.nodes) {
      if (node.frame != frame) continue;
      CHECK(diagram.frames[frame].box.holds(node.figure.box));
      node.frame.reset();
    }
    diagram.frames[frame].box = {};
  }
}

void delete_node(Diagram& diagram, std::size_t node) {
  diagram.nodes.erase(diagram.nodes.begin() + static_cast<std::ptrdiff_t>(node));
  std::erase_if(diagram.edges,
                [&](const DiagramEdge& edge) { return edge.from == node || edge.to == node; });
  for (DiagramEdge& edge : diagram.edges) {
    edge.from -= edge.from > node ? 1 : 0;
    edge.to -= edge.to > node ? 1 : 0;
  }
}

DiagramChanges make_random_edit(Diagram& diagram, SeededRandom& random) {
  const std::size_t node = random.below(diagram.nodes.size());
  Box& box = diagram.nodes[node].figure.box;
  DiagramChanges changes;
  switch (random.below(6)) {
    case 0:
      box = Box::around(box.centre(), random_size(random, 40, 360));
      return {.resized = {node}};
    case 1:
      box = vacant_box(diagram, random, box.size());
      diagram.nodes[node].frame.reset();
      return {.moved = {node}};
    case 2:
      if (diagram.nodes.size() > 1) delete_node(diagram, node);
      return {};
    case 3:
      if (diagram.edges.empty()) return {.unplaced = {node}};
      diagram.edges.back().label = random_size(random, 40, 200);
      return {.rerouted = {diagram.edges.size() - 1}};
    default:
      if (random.below(4) == 0) diagram.frames.push_back(kPlainFrame);
      for (std::size_t count = random.below(7); count > 0; --count) {
        const std::size_t added = changes.unplaced.emplace_back(diagram.nodes.size());
        diagram.nodes.push_back(random_node(random, diagram.frames.size()));
        if (random.below(4) > 0)
          diagram.edges.push_back(random_edge(random, random.below(added), added));
      }
      diagram.edges.push_back(random_edge(random, random.below(diagram.nodes.size()), node));
      return changes;
  }
}

}  // namespace

TEST_CASE("layout: any graph comes out clean, and the same wherever its nodes were") {
  for (std::uint64_t seed = 0; seed < layout_seeds(); ++seed) {
    CAPTURE(seed);
    SeededRandom random(seed);
    Diagram diagram = random_diagram(random, 24);
    lay_out(diagram, options_for_seed(seed));
    CHECK(faults_in(diagram) == "");
    Diagram again = diagram;
    translate(again, {313, -77});
    lay_out(again, options_for_seed(seed));
    CHECK(again == diagram);
  }
}

TEST_CASE("layout: pinned nodes stay, and the rest fits round them") {
  for (std::uint64_t seed = 0; seed < layout_seeds() / 2; ++seed) {
    CAPTURE(seed);
    SeededRandom random(seed);
    Diagram diagram = random_diagram(random, 18);
    // Pins where another layout has them can all be honoured, frames included.
    lay_out(diagram, options_for_seed(seed + 7));
    for (DiagramNode& node : diagram.nodes) node.pinned = random.below(4) == 0;
    const Diagram before = diagram;
    lay_out(diagram, options_for_seed(seed));
    CHECK(faults_in(diagram) == "");
    for (std::size_t node = 0; node < diagram.nodes.size(); ++node) {
      if (before.nodes[node].pinned) CHECK(diagram.nodes[node] == before.nodes[node]);
    }
    Diagram again = diagram;
    lay_out(again, options_for_seed(seed));
    CHECK(again == diagram);
  }
}

TEST_CASE("settle: any run of edits leaves a diagram clean, and other nodes where they were") {
  for (std::uint64_t seed = 0; seed < layout_seeds(); ++seed) {
    CAPTURE(seed);
    SeededRandom random(seed);
    Diagram diagram = random_diagram(random, 16);
    lay_out(diagram, options_for_seed(seed));
    for (int step = 0; step < 5; ++step) {
      CAPTURE(step);
      const DiagramChanges changes = make_random_edit(diagram, random);
      std::vector<DiagramNode> expected = diagram.nodes;
      const std::vector<DiagramFrame> frames = diagram.frames;
      settle(diagram, changes, options_for_seed(seed));
      for (const std::size_t node : changes.unplaced) expected[node] = diagram.nodes[node];
      for (const std::size_t node : changes.resized) expected[node] = diagram.nodes[node];
      CHECK(diagram.nodes == expected);
      forget_hemmed_in_frames(diagram, frames);
      CHECK(faults_in(diagram) == "");
      if (!faults_in(diagram).empty()) break;
    }
  }
}

}  // namespace vc::drawing::diagrams
