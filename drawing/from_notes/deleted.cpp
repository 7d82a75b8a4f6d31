#include "drawing/from_notes/deleted.h"

#include <unordered_set>

#include "base/text/strings.h"
#include "drawing/from_notes/identity.h"

namespace vc::drawing {
namespace {

// With the label, since a Mermaid id such as `A` is soon given to something else.
std::string inventory_entry(const Node& node) {
  return short_digest(node.id + '\n' + node.text());
}

std::string inventory_entry(const Frame& frame) {
  return short_digest(frame.id + '\n' + frame.label.value_or(""));
}

std::string inventory_entry(const Edge& edge) {
  return short_digest(edge.id + '\n' + edge.label);
}

std::string title_entry(const std::string& title) {
  return short_digest('\n' + title);
}

std::unordered_set<std::string_view> recorded_inventory(const GraphView& view) {
  std::unordered_set<std::string_view> inventory;
  for (const Element* element : view.items()) {
    if (!is_from_notes(view, *element)) continue;
    for (const std::string_view entry : split_words(element->tag(tags::kInventory)))
      inventory.insert(entry);
  }
  return inventory;
}

}  // namespace

std::string inventory_of(const Graph& graph, const std::vector<Node>& as_given) {
  std::vector<std::string> entries;
  entries.reserve(graph.nodes.size() + graph.edges.size() + graph.frames.size());
  for (const Node& node : graph.nodes) entries.push_back(inventory_entry(node));
  for (const Edge& edge : graph.edges) entries.push_back(inventory_entry(edge));
  for (const Frame& frame : graph.frames) entries.push_back(inventory_entry(frame));
  for (std::size_t at = 0; at < as_given.size(); ++at) {
    if (as_given[at].id != graph.nodes[at].id) entries.push_back(inventory_entry(as_given[at]));
  }
  entries.push_back(title_entry(graph.title));
  return join(entries, " ");
}

void record_inventory(const GraphView& view, const std::string& inventory) {
  std::vector<Element*> nodes = view.items();
  std::erase_if(nodes, [&](const Element* item) {
    return view.kind_of(*item) != ItemKind::node || !is_from_notes(view, *item);
  });
  // Three copies, far apart, since any of their bearers may be deleted next.
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    const bool bears_it = at == 0 || at == nodes.size() / 2 || at + 1 == nodes.size();
    nodes[at]->set_tag(tags::kInventory, bears_it ? std::string_view(inventory) : "");
  }
}

bool has_title_from_notes(const GraphView& view) {
  return recorded_inventory(view).contains(title_entry(view.title()));
}

void record_request(const GraphView& view, std::string_view request) {
  for (Element* item : view.items()) {
    const bool is_chart_bearer =
        !item->tag(tags::kChartText).empty() ||
        (item->tag(tags::kRole) == tags::kParticipantRole && is_from_notes(view, *item));
    const bool bears_it = is_chart_bearer || !item->tag(tags::kInventory).empty();
    if (is_chart_bearer || is_from_notes(view, *item))
      item->set_tag(tags::kRequest, bears_it ? request : "");
  }
}

std::string_view recorded_request(const GraphView& view) {
  for (const Element* item : view.items()) {
    if (!item->tag(tags::kRequest).empty() && view.name_of(*item) == item->tag(tags::kName))
      return item->tag(tags::kRequest);
  }
  return {};
}

std::size_t drop_deleted(const GraphView& view, Graph& graph) {
  const std::unordered_set<std::string_view> inventory = recorded_inventory(view);
  std::unordered_set<std::string> dropped;
  const auto is_deleted = [&](const auto& item) {
    const bool is_gone = view.find(item.id) == nullptr && inventory.contains(inventory_entry(item));
    if (is_gone) dropped.insert(item.id);
    return is_gone;
  };
  std::size_t count = std::erase_if(graph.nodes, is_deleted);
  count += std::erase_if(graph.frames, is_deleted);
  for (Node& node : graph.nodes) {
    if (dropped.contains(node.frame)) node.frame.clear();
  }
  count += std::erase_if(graph.edges, [&](const Edge& edge) {
    // An arrow that was given another end stays. One that went with its node returns with it.
    const Element* arrow = view.find(edge.id);
    if (arrow != nullptr && view.kind_of(*arrow) == ItemKind::edge) return false;
    if (dropped.contains(edge.from) || dropped.contains(edge.to)) return true;
    return view.find(edge.from) != nullptr && view.find(edge.to) != nullptr && is_deleted(edge);
  });
  return count;
}

}  // namespace vc::drawing
