#include "bench/layout/graphviz.h"

#include <cstdio>
#include <memory>
#include <sstream>
#include <string>

namespace vc::drawing {
namespace {

constexpr double kPointsPerInch = 72;

void write_contents(std::ostream& out, const Diagram& diagram, std::optional<std::size_t> frame) {
  for (std::size_t node = 0; node < diagram.nodes.size(); ++node) {
    const Box& box = diagram.nodes[node].figure.box;
    if (diagram.nodes[node].frame != frame) continue;
    out << node << "[width=" << box.width / kPointsPerInch
        << " height=" << box.height / kPointsPerInch << "]\n";
  }
  for (std::size_t inner = 0; inner < diagram.frames.size(); ++inner) {
    if (diagram.frames[inner].parent != frame) continue;
    out << "subgraph cluster" << inner << " { label=frame\n";
    write_contents(out, diagram, inner);
    out << "}\n";
  }
}

std::string dot_source(const Diagram& diagram) {
  std::ostringstream out;
  out << "digraph { nodesep=0.67 ranksep=0.94 node[shape=box fixedsize=true]\n";
  write_contents(out, diagram, {});
  for (const DiagramEdge& edge : diagram.edges) out << edge.from << "->" << edge.to << "\n";
  return out.str() + "}";
}

std::string run_dot(const std::string& source) {
  // The source holds only numbers and keywords, and no quote.
  const std::string command = "echo '" + source + "' | dot -Tplain";
  const auto close = [](FILE* file) { pclose(file); };
  const std::unique_ptr<FILE, decltype(close)> pipe(popen(command.c_str(), "r"), close);
  std::string output;
  for (int byte = 0; pipe && (byte = std::fgetc(pipe.get())) != EOF;)
    output += static_cast<char>(byte);
  return output;
}

// A count, and that many control points of joined cubic Bezier curves, in inches.
std::vector<Point> read_spline(std::istream& fields) {
  constexpr int kSteps = 8;
  std::size_t count = 0;
  fields >> count;
  std::vector<Point> controls(count);
  for (Point& control : controls) fields >> control.x >> control.y;
  std::vector<Point> line;
  for (std::size_t i = 0; i + 3 < count; i += 3) {
    for (int step = i == 0 ? 0 : 1; step <= kSteps; ++step) {
      const double t = static_cast<double>(step) / kSteps;
      const double u = 1 - t;
      line.push_back(((controls[i] * (u * u * u)) + (controls[i + 1] * (3 * u * u * t)) +
                      (controls[i + 2] * (3 * u * t * t)) + (controls[i + 3] * (t * t * t))) *
                     kPointsPerInch);
    }
  }
  return line;
}

}  // namespace

std::optional<Diagram> drawn_by_dot(Diagram diagram) {
  std::istringstream lines(run_dot(dot_source(diagram)));
  const std::size_t expected = diagram.edges.size();
  diagram.edges.clear();
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    std::string kind;
    DiagramEdge edge;
    if (!(fields >> kind >> edge.from >> edge.to) || kind != "edge") continue;
    edge.path.points = read_spline(fields);
    diagram.edges.push_back(edge);
  }
  if (diagram.edges.size() != expected) return std::nullopt;
  return diagram;
}

}  // namespace vc::drawing
