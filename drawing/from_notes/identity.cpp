#include "drawing/from_notes/identity.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "base/hash.h"

namespace vc::drawing {
namespace {

class NodePairing {
 public:
  NodePairing(const GraphView& view, const Graph& graph) : graph_(graph) {
    for (const Element* element : view.items()) {
      if (view.kind_of(*element) == ItemKind::node && is_from_notes(view, *element)) {
        drawn_.push_back(view.node(*element));
      }
    }
  }

  // Pairs, in order, those still single that have the same key. An empty key pairs with nothing.
  template <typename Key>
  void pair_by(Key key) {
    std::unordered_map<std::string, std::deque<std::string>> single;
    for (const Node& node : drawn_) {
      if (!taken_.contains(node.id)) single[key(node)].push_back(node.id);
    }
    single.erase("");
    for (const Node& node : graph_.nodes) {
      const auto partners = single.find(key(node));
      if (new_ids_.contains(node.id) || partners == single.end() || partners->second.empty()) {
        continue;
      }
      assign(node.id, partners->second.front());
      partners->second.pop_front();
    }
  }

  // A heading's list items share its link, but come after it.
  void pair_first_with_each_link() {
    std::unordered_map<std::string_view, const Node*> firsts;
    for (const Node& node : drawn_) firsts.emplace(node.link, &node);
    firsts.erase("");
    for (const Node& node : graph_.nodes) {
      const auto first = firsts.extract(node.link);
      if (first && !is_assigned(node.id) && !is_taken(first.mapped()->id)) {
        assign(node.id, first.mapped()->id);
      }
    }
  }

  // From the root down, so that a renamed topic keeps what is under it.
  void pair_renamed_topics(const GraphView& view) {
    std::unordered_map<std::string, std::string> drawn_parents;
    for (const Element* item : view.items()) {
      if (view.kind_of(*item) != ItemKind::edge || !is_from_notes(view, *item)) continue;
      const Edge edge = view.edge(*item);
      drawn_parents.emplace(edge.to, edge.from);
    }
    std::unordered_map<std::string, std::string> parents;
    for (const Edge& edge : graph_.edges) parents.emplace(edge.to, edge.from);
    std::unordered_map<std::string, Siblings> drawn;
    std::unordered_map<std::string, Siblings> wanted;
    for (const Node& node : drawn_) drawn[drawn_parents[node.id]].push_back(&node);
    for (const Node& node : graph_.nodes) wanted[parents[node.id]].push_back(&node);
    pair_siblings(wanted[""], drawn[""]);
    for (const Node& node : graph_.nodes) {
      if (is_assigned(node.id)) pair_siblings(wanted[node.id], drawn[new_ids_.at(node.id)]);
    }
  }

  void assign(const std::string& id, const std::string& new_id) {
    new_ids_.emplace(id, new_id);
    taken_.insert(new_id);
  }

  bool is_assigned(const std::string& id) const { return new_ids_.contains(id); }
  bool is_taken(const std::string& id) const { return taken_.contains(id); }

  void rename(std::string& id) const {
    if (const auto found = new_ids_.find(id); found != new_ids_.end()) id = found->second;
  }

 private:
  using Siblings = std::vector<const Node*>;

  void pair_siblings(const Siblings& wanted, const Siblings& drawn) {
    std::unordered_map<std::string, std::deque<const Node*>> by_label;
    for (const Node* node : drawn) {
      if (!is_taken(node->id)) by_label[node->text()].push_back(node);
    }
    for (const Node* node : wanted) {
      std::deque<const Node*>& same = by_label[node->text()];
      if (is_assigned(node->id) || same.empty()) continue;
      assign(node->id, same.front()->id);
      same.pop_front();
    }
    // A place is known by the sibling before it that has stayed.
    std::unordered_map<std::string, std::pair<Siblings, Siblings>> places;
    std::string place;
    for (const Node* node : wanted) {
      if (is_assigned(node->id)) {
        place = new_ids_.at(node->id);
      } else {
        places[place].first.push_back(node);
      }
    }
    place.clear();
    for (const Node* node : drawn) {
      if (is_taken(node->id)) {
        place = node->id;
      } else {
        places[place].second.push_back(node);
      }
    }
    for (const auto& [after, nodes] : places) {
      if (nodes.first.size() == 1 && nodes.second.size() == 1)
        assign(nodes.first[0]->id, nodes.second[0]->id);
    }
  }

  const Graph& graph_;
  std::vector<Node> drawn_;
  std::unordered_map<std::string, std::string> new_ids_;
  std::unordered_set<std::string> taken_;
};

void assign_free_ids(const GraphView& view, const Graph& graph, NodePairing& pairing) {
  std::vector<std::string> ids;
  ids.reserve(graph.nodes.size() + graph.frames.size());
  for (const Node& node : graph.nodes) ids.push_back(node.id);
  for (const Frame& frame : graph.frames) ids.push_back(frame.id);
  const std::unordered_set<std::string> wanted(ids.begin(), ids.end());
  const auto is_free = [&](const std::string& id) {
    const Element* element = view.find(id);
    return !pairing.is_taken(id) && (element == nullptr || is_from_notes(view, *element));
  };
  for (const std::string& id : ids) {
    if (pairing.is_assigned(id)) continue;
    std::string free = id;
    for (int number = 2; !is_free(free) || (free != id && wanted.contains(free)); ++number) {
      free = fmt::format("{}#{}", id, number);
    }
    pairing.assign(id, free);
  }
}

}  // namespace

std::string short_digest(std::string_view text) {
  const std::uint64_t hash = stable_hash(text);
  return fmt::format("{:08x}", hash >> 32 ^ (hash & 0xFFFFFFFF));
}

bool is_from_notes(const GraphView& view, const Element& element) {
  return !element.tag(tags::kSource).empty() && view.name_of(element) == element.tag(tags::kName);
}

void adopt_drawn_ids(const GraphView& view, Graph& graph, bool is_outline) {
  // A label that is left out is the id, which is about to change.
  for (Node& node : graph.nodes) node.label = node.label.value_or(node.id);
  for (Frame& frame : graph.frames) frame.label = frame.label.value_or(frame.id);

  NodePairing pairing(view, graph);
  pairing.pair_by([](const Node& node) { return node.id + '\n' + node.link; });
  pairing.pair_by(
      [](const Node& node) { return node.link.empty() ? "" : node.text() + '\n' + node.link; });
  pairing.pair_first_with_each_link();
  pairing.pair_by([](const Node& node) { return node.id; });
  if (is_outline) pairing.pair_renamed_topics(view);
  assign_free_ids(view, graph, pairing);

  for (Node& node : graph.nodes) {
    pairing.rename(node.id);
    pairing.rename(node.frame);
  }
  for (Edge& edge : graph.edges) {
    pairing.rename(edge.from);
    pairing.rename(edge.to);
  }
  for (Frame& frame : graph.frames) {
    pairing.rename(frame.id);
    pairing.rename(frame.frame);
  }
}

}  // namespace vc::drawing
