// Compares the crossings of the layered layout with those of Graphviz's dot, and shows how the
// time of each layout grows. Exits with 1 if a goal is missed, and with 2 if dot is missing.
#include <array>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <string_view>

#include "bench/layout/graphviz.h"
#include "bench/timing.h"
#include "tests/drawing/layout/diagrams.h"

namespace vc::drawing {
namespace {

constexpr double kCrossingsGoal = 0.8;
constexpr double kNestedCrossingsGoal = 1;
constexpr double kGrowthGoal = 30;
constexpr std::array kTypeNames{"layered", "tree", "mindmap", "network", "grid"};

using vc::bench::milliseconds_for;

int compare_crossings(bool is_nested) {
  constexpr int kFlowsPerRow = 10;
  std::printf("Pairs of arrows that cross, summed over %d random flows a row%s, and mean times\n",
              kFlowsPerRow, is_nested ? " with three levels of frames" : "");
  std::printf("%6s %6s %6s %9s %9s %6s %8s %8s\n", "nodes", "edges", "reach", "layered", "dot",
              "ratio", "ms", "dot's ms");
  SeededRandom random;
  bool met = true;
  for (const std::size_t nodes : {12U, 25U, 50U, 100U, 200U}) {
    for (const std::size_t reach : {std::size_t{8}, nodes}) {
      const std::size_t edges = nodes * 3 / 2;
      std::size_t ours = 0;
      std::size_t theirs = 0;
      double our_time = 0;
      double their_time = 0;
      for (int flow = 0; flow < kFlowsPerRow; ++flow) {
        Diagram diagram = diagrams::random_flow(random, nodes, edges, reach);
        if (is_nested) diagrams::nest_in_frames(diagram, random, 0, nodes);
        std::optional<Diagram> peer;
        their_time += milliseconds_for([&] { peer = drawn_by_dot(diagram); });
        if (!peer) {
          std::fputs("dot did not run; install Graphviz\n", stderr);
          return 2;
        }
        our_time += milliseconds_for([&] { lay_out(diagram, {}); });
        ours += count_crossings(diagram);
        theirs += count_crossings(*peer);
        if (const std::string faults = diagrams::faults_in(diagram); !faults.empty()) {
          std::printf("%s\n", faults.c_str());
          met = false;
        }
      }
      const double ratio =
          static_cast<double>(ours) / static_cast<double>(std::max<std::size_t>(theirs, 1));
      std::printf("%6zu %6zu %6zu %9zu %9zu %6.2f %8.1f %8.1f\n", nodes, edges, reach, ours, theirs,
                  ratio, our_time / kFlowsPerRow, their_time / kFlowsPerRow);
      met = met && ratio <= (is_nested ? kNestedCrossingsGoal : kCrossingsGoal);
    }
  }
  return met ? 0 : 1;
}

// The mean processor time of a layout in milliseconds; nothing if one leaves a fault.
std::optional<double> layout_time(LayoutType type, std::size_t nodes, std::size_t edges,
                                  std::size_t reach, int runs) {
  SeededRandom random;
  std::clock_t spent = 0;
  for (int run = 0; run < runs; ++run) {
    Diagram diagram = diagrams::random_flow(random, nodes, edges, reach);
    for (std::size_t edge = 0; edge < edges; edge += 5)
      diagram.edges[edge].label = diagrams::kPlainLabel;
    const std::clock_t start = std::clock();
    lay_out(diagram, {type});
    spent += std::clock() - start;
    if (!diagrams::faults_in(diagram).empty()) return std::nullopt;
  }
  return 1000.0 * static_cast<double>(spent) / CLOCKS_PER_SEC / runs;
}

int measure_growth() {
  std::printf(
      "Processor time in ms. Flows of reach 8, or trees for tree and mindmap; the last\n"
      "column is 2,000 nodes with 5,000 edges between any two\n");
  std::printf("%-8s %9s %9s %7s %9s\n", "layout", "100", "1,000", "growth", "tangle");
  bool met = true;
  for (const LayoutType type : diagrams::kTypes) {
    const bool wants_tree = type == LayoutType::tree || type == LayoutType::mindmap;
    const auto time_for = [&](std::size_t nodes, int runs) {
      return layout_time(type, nodes, wants_tree ? nodes - 1 : nodes * 3 / 2,
                         wants_tree ? nodes : 8, runs);
    };
    const std::optional<double> small = time_for(100, 10);
    const std::optional<double> large = time_for(1000, 3);
    const std::optional<double> tangle = layout_time(type, 2000, 5000, 2000, 1);
    const char* name = kTypeNames[static_cast<std::size_t>(type)];
    if (!small || !large || !tangle) {
      std::printf("%-8s leaves a fault\n", name);
      return 1;
    }
    std::printf("%-8s %9.1f %9.1f %7.1f %9.0f\n", name, *small, *large, *large / *small, *tangle);
    met = met && *large <= kGrowthGoal * *small;
  }
  return met ? 0 : 1;
}

}  // namespace
}  // namespace vc::drawing

// With `crossings`, `nested` or `growth`, runs only that part.
int main(int argc, char** argv) {
  const auto wants = [&](std::string_view part) { return argc < 2 || argv[1] == part; };
  return std::max({wants("crossings") ? vc::drawing::compare_crossings(false) : 0,
                   wants("nested") ? vc::drawing::compare_crossings(true) : 0,
                   wants("growth") ? vc::drawing::measure_growth() : 0});
}
