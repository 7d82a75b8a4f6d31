#include <fmt/format.h>

#include "base/json_tree.h"
#include "drawing/mermaid/mermaid.h"
#include "drawing/mermaid/writer.h"

namespace vc::drawing {
namespace {

std::optional<std::string> in_own_notation(const Graph& graph, LayoutDirection direction) {
  switch (graph.notation) {
    case Notation::state:
      return mermaid::write_state_diagram(graph, direction);
    case Notation::classes:
      return mermaid::write_class_diagram(graph, direction);
    case Notation::entities:
      return mermaid::write_er_diagram(graph, direction);
    case Notation::mindmap:
      return mermaid::write_mindmap(graph);
    default:
      return std::nullopt;
  }
}

}  // namespace

std::string to_mermaid(const Graph& graph, LayoutDirection direction) {
  std::optional<std::string> text = in_own_notation(graph, direction);
  if (!text) text = mermaid::write_flowchart(graph, direction);
  if (graph.title.empty()) return *std::move(text);
  // A JSON string is YAML too.
  return fmt::format("---\ntitle: \"{}\"\n---\n{}", json_escaped(graph.title), *text);
}

}  // namespace vc::drawing
