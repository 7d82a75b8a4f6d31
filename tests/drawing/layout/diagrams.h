// Diagrams for the geometry tests and the layout benchmark.
#pragma once

#include <cstdlib>
#include <initializer_list>
#include <string>
#include <utility>

#include "drawing/geometry/quality.h"
#include "drawing/layout/layout.h"
#include "drawing/layout/seeded_random.h"

namespace vc::drawing::diagrams {

inline constexpr Size kPlainNode{120, 60};
inline constexpr Size kPlainLabel{60, 20};
inline constexpr DiagramFrame kPlainFrame{.title = {70, 17.5}};
inline constexpr std::initializer_list<LayoutType> kTypes{LayoutType::layered, LayoutType::tree,
                                                          LayoutType::mindmap, LayoutType::network,
                                                          LayoutType::grid};

inline std::uint64_t layout_seeds() {
  const char* wanted = std::getenv("VAULTCARVER_LAYOUT_SEEDS");
  return wanted == nullptr ? 200 : std::strtoull(wanted, nullptr, 10);
}

inline LayoutOptions options_for_seed(std::uint64_t seed) {
  return {static_cast<LayoutType>(seed % 5), static_cast<LayoutDirection>(seed / 5 % 4),
          static_cast<LayoutSpacing>(seed / 20 % 3)};
}

// Equal rectangles, joined as given.
inline Diagram graph(std::size_t nodes,
                     std::initializer_list<std::pair<std::size_t, std::size_t>> edges) {
  Diagram diagram;
  diagram.nodes.assign(nodes, {{Box::around({}, kPlainNode)}});
  for (const auto& [from, to] : edges) diagram.edges.push_back({from, to});
  return diagram;
}

inline Point centre(const Diagram& diagram, std::size_t node) {
  return diagram.nodes[node].figure.box.centre();
}

inline Size random_size(SeededRandom& random, double low, double high) {
  const double width = std::round(random.between(low, high));
  return {width, std::round(random.between(low / 2, high / 2))};
}

inline DiagramNode random_node(SeededRandom& random, std::size_t frames) {
  DiagramNode node{{Box::around({}, random_size(random, 40, random.below(8) == 0 ? 400 : 200))}};
  node.figure.form = static_cast<Form>(random.below(3));
  if (frames > 0 && random.below(2) == 0) node.frame = random.below(frames);
  return node;
}

inline DiagramEdge random_edge(SeededRandom& random, std::size_t from, std::size_t to) {
  if (random.below(3) > 0) return {from, to};
  const double width = random.between(10, 220);
  return {from, to, {width, random.below(5) == 0 ? 60.0 : 20.0}};
}

// Anything goes: trees and tangles, loops, parallel edges, frames with and without members.
inline Diagram random_diagram(SeededRandom& random, std::size_t most_nodes) {
  Diagram diagram;
  if (random.below(2) == 0) diagram.frames.resize(1 + random.below(4));
  for (DiagramFrame& frame : diagram.frames) frame.title = {random.between(20, 300), 17.5};
  const std::size_t nodes = 1 + random.below(most_nodes);
  const bool has_spine = random.below(4) > 0;
  for (std::size_t node = 0; node < nodes; ++node) {
    diagram.nodes.push_back(random_node(random, diagram.frames.size()));
    if (has_spine && node > 0)
      diagram.edges.push_back(random_edge(random, random.below(node), node));
  }
  for (std::size_t extra = random.below(random.below(2) == 0 ? 4 : 2 * nodes); extra > 0; --extra) {
    const std::size_t from = random.below(nodes);
    const std::size_t to = random.below(10) == 0 ? from : random.below(nodes);
    do {
      diagram.edges.push_back(random_edge(random, from, to));
    } while (random.below(8) == 0);
  }
  return diagram;
}

// The same with frames in frames, some with a direction, and edges that end on them.
inline Diagram random_nested_diagram(SeededRandom& random, std::size_t most_nodes) {
  Diagram diagram = random_diagram(random, most_nodes);
  diagram.frames.assign(2 + random.below(6), kPlainFrame);
  const std::size_t shapes = diagram.nodes.size();
  for (std::size_t node = 0; node < shapes; ++node) {
    // Neighbours in the list tend to share a frame, as in real diagrams.
    diagram.nodes[node].frame = node > 0 ? diagram.nodes[node - 1].frame : std::nullopt;
    if (random.below(3) == 0) diagram.nodes[node].frame = random.below(diagram.frames.size());
  }
  for (std::size_t index = 0; index < diagram.frames.size(); ++index) {
    DiagramFrame& frame = diagram.frames[index];
    frame.title = {random.between(20, 300), 25};
    if (index > 0 && random.below(3) > 0) frame.parent = random.below(index);
    frame.title_inside = frame.parent.has_value();
    if (random.below(4) == 0) frame.direction = static_cast<LayoutDirection>(random.below(4));
    if (random.below(3) > 0) continue;
    const std::size_t stand_in = diagram.nodes.size();
    diagram.nodes.push_back({.frame = index, .solid = false});
    diagram.edges.push_back(random_edge(random, random.below(shapes), stand_in));
    if (random.below(2) == 0)
      diagram.edges.push_back(random_edge(random, stand_in, random.below(stand_in + 1)));
  }
  return diagram;
}

// A process: each step follows one of the `reach` before it, and some skip ahead or loop back.
inline Diagram random_flow(SeededRandom& random, std::size_t nodes, std::size_t edges,
                           std::size_t reach) {
  Diagram diagram = graph(nodes, {});
  const auto before = [&](std::size_t node) {
    return node - 1 - random.below(std::min(node, reach));
  };
  for (std::size_t node = 1; node < nodes; ++node) diagram.edges.push_back({before(node), node});
  while (diagram.edges.size() < edges) {
    const std::size_t later = 1 + random.below(nodes - 1);
    const std::size_t earlier = before(later);
    const auto is_there = [&](const DiagramEdge& edge) {
      return std::minmax(edge.from, edge.to) == std::minmax(earlier, later);
    };
    if (std::ranges::any_of(diagram.edges, is_there)) continue;
    diagram.edges.push_back(random.below(5) == 0 ? DiagramEdge{later, earlier}
                                                 : DiagramEdge{earlier, later});
  }
  return diagram;
}

// Sets the nodes in frames three levels deep: runs of them, each split in two to four again. One
// run in five has no frame of its own.
inline void nest_in_frames(Diagram& diagram, SeededRandom& random, std::size_t begin,
                           std::size_t end, std::optional<std::size_t> parent = {},
                           int levels = 3) {
  const std::size_t runs = std::min(2 + random.below(3), (end - begin) / 2);
  for (std::size_t node = begin; node < end; ++node) diagram.nodes[node].frame = parent;
  for (std::size_t run = 0; levels > 0 && runs > 1 && run < runs; ++run) {
    if (run > 0 && random.below(5) == 0) continue;
    diagram.frames.push_back({.title = {70, 25}, .parent = parent, .title_inside = true});
    nest_in_frames(diagram, random, begin + ((end - begin) * run / runs),
                   begin + ((end - begin) * (run + 1) / runs), diagram.frames.size() - 1,
                   levels - 1);
  }
}

// Boxes as wide as labels of a few words make them, and a label on every fifth edge.
inline Diagram with_real_sizes(Diagram diagram, SeededRandom& random) {
  for (DiagramNode& node : diagram.nodes) {
    node.figure.box.width = 120 + (20 * static_cast<double>(random.below(4)));
  }
  for (DiagramEdge& edge : diagram.edges) {
    if (random.below(5) == 0) edge.label = kPlainLabel;
  }
  return diagram;
}

// The share of pairs among the nodes of `before` that `after` has in the same order both from left
// to right and from top to bottom. To be in line is an order too.
inline double share_in_order(const Diagram& before, const Diagram& after) {
  const auto order = [](const Diagram& diagram, std::size_t a, std::size_t b) {
    const Point apart = centre(diagram, a) - centre(diagram, b);
    const auto sign = [](double gap) { return gap > 1 ? 1 : gap < -1 ? -1 : 0; };
    return std::pair{sign(apart.x), sign(apart.y)};
  };
  double pairs = 0;
  double kept = 0;
  for (std::size_t a = 0; a < before.nodes.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      ++pairs;
      kept += order(before, a, b) == order(after, a, b) ? 1 : 0;
    }
  }
  return kept / pairs;
}

// What is wrong with a path that Excalidraw would have to mend; empty if nothing.
inline std::string path_flaw(const ArrowPath& path) {
  if (path.points.size() < 2) return "unrouted";
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    const Point step = path.points[i] - path.points[i - 1];
    if (!(length(step) > 0.01)) return "repeated point";
    if (path.style == PathStyle::elbow && std::min(std::abs(step.x), std::abs(step.y)) > 1e-6) {
      return "slanted elbow";
    }
  }
  return {};
}

// Every fault, in words; empty if there is none.
inline std::string faults_in(const Diagram& diagram) {
  const LayoutFaults faults = find_layout_faults(diagram);
  std::string text;
  const auto list = [&](const char* kind, const IndexPairs& pairs) {
    for (const auto& [a, b] : pairs) {
      text += kind + (" " + std::to_string(a)) + "," + std::to_string(b) + "; ";
    }
  };
  list("overlap", faults.overlaps);
  list("arrow through shape", faults.arrows_through_shapes);
  list("label on shape", faults.labels_on_shapes);
  list("label on label", faults.labels_on_labels);
  list("frames overlap", faults.frame_overlaps);
  list("arrow through frame", faults.arrows_through_frames);
  list("misframed", faults.misframed);
  for (const std::size_t edge : faults.loose_ends)
    text += "loose end " + std::to_string(edge) + "; ";
  for (const DiagramEdge& edge : diagram.edges) text += path_flaw(edge.path);
  return text;
}

}  // namespace vc::drawing::diagrams
