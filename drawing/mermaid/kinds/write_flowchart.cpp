#include <fmt/format.h>

#include "base/text/strings.h"
#include "drawing/mermaid/label.h"
#include "drawing/mermaid/shapes.h"
#include "drawing/mermaid/writer.h"
#include "drawing/model/palette.h"

namespace vc::drawing::mermaid {
namespace {

constexpr IdRules kFlowchartIds{
    " end subgraph graph flowchart style class classDef linkStyle click call href direction"
    " default interpolate title _self _blank _parent _top "};

// Mermaid reads `(- -)` but cannot draw it, so an ellipse is written as a circle.
std::string flow_node_text(const std::string& name, const Node& node) {
  constexpr Named<NodeShape> kWithoutBrackets[] = {{"text", NodeShape::text},
                                                   {"doc", NodeShape::document},
                                                   {"card", NodeShape::note},
                                                   {"person", NodeShape::actor}};
  const std::string label = quoted_label(node.text());
  for (const auto& [word, shape] : kWithoutBrackets) {
    if (shape == node.shape) return fmt::format("{}@{{ shape: {}, label: {} }}", name, word, label);
  }
  const NodeShape wanted = node.shape == NodeShape::ellipse ? NodeShape::circle : node.shape;
  for (const auto& [open, close, shape, approximated] : kBracketShapes) {
    if (shape == wanted && approximated.empty())
      return fmt::format("{}{}{}{}", name, open, label, close);
  }
  return fmt::format("{}[{}]", name, label);
}

std::string_view flow_head(Arrowhead head, std::string_view arrow) {
  if (head == Arrowhead::circle || head == Arrowhead::hollow_circle) return "o";
  if (head == Arrowhead::bar) return "x";
  return head == Arrowhead::none ? "" : arrow;
}

// Mermaid has no link with a head at its start alone, so such an edge is turned round.
std::string flow_link_text(Edge edge) {
  if (edge.heads.arrow() == EdgeArrow::start) {
    std::swap(edge.heads.start, edge.heads.end);
    std::swap(edge.start_label, edge.end_label);
  }
  std::string shaft = "-.-";
  if (edge.line == LineStyle::solid || edge.line == LineStyle::thick) {
    shaft.assign(edge.heads.end == Arrowhead::none ? 3 : 2,
                 edge.line == LineStyle::thick ? '=' : '-');
  }
  std::vector<std::string> labels{edge.start_label, edge.label, edge.end_label};
  std::erase(labels, "");
  return fmt::format("{}{}{}{}", flow_head(edge.heads.start, "<"), shaft,
                     flow_head(edge.heads.end, ">"),
                     labels.empty() ? "" : "|" + quoted_label(join(labels, " ")) + "|");
}

}  // namespace

std::string write_flowchart(const Graph& graph, LayoutDirection direction) {
  GraphWriter writer(graph, kFlowchartIds);
  writer.subgraphs(
      [&](const Node& node) { writer.line(flow_node_text(writer.name_of(node.id), node)); });
  for (const Edge& edge : graph.edges) {
    const bool turned = edge.heads.arrow() == EdgeArrow::start;
    const std::string& from = writer.name_of(edge.from);
    const std::string& to = writer.name_of(edge.to);
    writer.line(
        fmt::format("{} {} {}", turned ? to : from, flow_link_text(edge), turned ? from : to));
  }
  for (const Node& node : graph.nodes) {
    writer.style(node.id, node.color);
    writer.click(node);
  }
  for (const Frame& frame : graph.frames) writer.style(frame.id, frame.color);
  for (std::size_t number = 0; number < graph.edges.size(); ++number) {
    const Edge& edge = graph.edges[number];
    std::vector<std::string> properties;
    if (const auto swatch = swatch_of(edge.color, ""); swatch && !edge.color.empty())
      properties.push_back("stroke:" + swatch->line);
    if (edge.line == LineStyle::dotted) properties.emplace_back("stroke-dasharray:2 6");
    if (!properties.empty())
      writer.line(fmt::format("linkStyle {} {}", number, join(properties, ",")));
  }
  return writer.text(fmt::format("flowchart {}", name_in(kLayoutDirections, direction)));
}

}  // namespace vc::drawing::mermaid
