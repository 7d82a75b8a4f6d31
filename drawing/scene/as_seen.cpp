#include "drawing/scene/as_seen.h"

#include <unordered_set>

namespace vc::drawing {

void complete_as_seen(Graph& graph, const GraphView& view, const Composition& composition) {
  std::unordered_set<const Element*> nodes;
  for (const Node& node : graph.nodes) nodes.insert(view.find(node.id));
  for (const Element* line : composition.items()) {
    if (!line->is_linear() || view.kind_of(*line) != ItemKind::other ||
        composition.owner_of(*line) != nullptr)
      continue;
    const Element* from = composition.met_by(*line, ArrowEnd::start);
    const Element* to = composition.met_by(*line, ArrowEnd::end);
    if (from == to || from == nullptr || to == nullptr || !nodes.contains(from) ||
        !nodes.contains(to))
      continue;
    graph.edges.push_back({.id = view.name_of(*line),
                           .from = view.name_of(*from),
                           .to = view.name_of(*to),
                           .label = view.label(*line),
                           .line = line->get(field::kStrokeStyle),
                           .heads = line->heads()});
  }
  std::unordered_set<const Element*> labels;
  const auto inferred = [&](const std::string& id) {
    const Element* item = view.find(id);
    const Element* text = item != nullptr ? composition.inferred_label(*item) : nullptr;
    if (text != nullptr) labels.insert(text);
    return text;
  };
  for (Node& node : graph.nodes) {
    if (const Element* text = inferred(node.id)) node.label = view.label(*text);
  }
  for (Edge& edge : graph.edges) {
    if (const Element* text = inferred(edge.id)) edge.label = view.label(*text);
  }
  for (Edge& edge : graph.edges) {
    for (std::string* end : {&edge.from, &edge.to}) {
      if (const Element* text = view.find(*end); labels.contains(text))
        *end = view.name_of(*composition.owner_of(*text));
    }
  }
  std::erase_if(graph.nodes, [&](const Node& node) {
    const Element* element = view.find(node.id);
    const bool is_mark =
        element != nullptr && !element->is_text() && composition.owner_of(*element) != nullptr;
    return is_mark || labels.contains(element);
  });
}

}  // namespace vc::drawing
