#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "drawing/mermaid/label.h"
#include "drawing/mermaid/shapes.h"
#include "drawing/mermaid/writer.h"

namespace vc::drawing::mermaid {
namespace {

std::string topic_text(const Node& node, GraphWriter& writer) {
  std::string text = node.text();
  const auto* brackets = std::ranges::find(kTopicShapes, node.shape, &BracketShape::shape);
  const bool is_box = brackets == std::end(kTopicShapes) || node.shape == NodeShape::rectangle;
  if (is_box && text == node.id && !text.starts_with("mindmap") &&
      escaped_text(text, "()[]{}:", Markdown::always) == text) {
    return text;
  }
  return fmt::format("{}{}{}{}", writer.name_of(node.id), is_box ? "[" : brackets->open,
                     quoted_label(text, Markdown::always), is_box ? "]" : brackets->close);
}

}  // namespace

std::optional<std::string> write_mindmap(const Graph& graph) {
  std::set<std::string_view> children;
  for (const Edge& edge : graph.edges) {
    if (!edge.label.empty() || !children.insert(edge.to).second) return std::nullopt;
  }
  if (!graph.frames.empty() || children.size() + 1 != graph.nodes.size()) return std::nullopt;
  GraphWriter writer(graph, {" mindmap ", true});
  const auto root = std::ranges::find_if(
      graph.nodes, [&](const Node& node) { return !children.contains(node.id); });
  std::vector<std::pair<const Node*, std::size_t>> waiting{{&*root, 0}};
  std::size_t written = 0;
  for (; !waiting.empty(); ++written) {
    const auto [node, depth] = waiting.back();
    waiting.pop_back();
    if (node == nullptr) return std::nullopt;
    writer.line(std::string(2 * depth, ' ') + topic_text(*node, writer));
    const std::vector<const Edge*>& edges = writer.edges_at(node->id);
    for (const Edge* edge : std::views::reverse(edges)) {
      if (edge->from == node->id) waiting.emplace_back(writer.node(edge->to), depth + 1);
    }
  }
  // What the root does not reach is a cycle.
  return written == graph.nodes.size() ? std::optional(writer.text("mindmap")) : std::nullopt;
}

}  // namespace vc::drawing::mermaid
