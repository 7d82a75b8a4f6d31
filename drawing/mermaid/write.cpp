#include <fmt/format.h>

#include <map>
#include <set>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/label.h"
#include "drawing/mermaid/mermaid.h"
#include "drawing/scene/palette.h"

namespace vc::drawing {
namespace {

using mermaid::quoted_label;

bool is_mermaid_keyword(const std::string& id) {
  constexpr std::string_view kKeywords =
      " end subgraph graph flowchart style class classDef linkStyle click call href direction"
      " default interpolate title _self _blank _parent _top ";
  // Mermaid finds these at the start of a longer id too, as in "end-point".
  return contains(kKeywords, " " + id.substr(0, id.find('-')) + " ") ||
         id.starts_with("accTitle") || id.starts_with("accDescr");
}

// Letters, digits, underscores and single inner hyphens.
std::string spellable_id(std::string_view id) {
  std::string spelt;
  for (std::size_t at = 0; at < id.size();) {
    const auto [character, size] = decode_utf8(id, at);
    const bool inner = at > 0 && at + 1 < id.size() && !spelt.ends_with('-');
    if (is_word_character(character) || (character == '-' && inner)) {
      spelt += id.substr(at, size);
    } else {
      spelt += '_';
    }
    at += size;
  }
  return spelt.empty() || is_mermaid_keyword(spelt) ? "n_" + spelt : spelt;
}

class FlowchartWriter {
 public:
  explicit FlowchartWriter(const Graph& graph) : graph_(graph) {
    std::vector<std::string_view> ids;
    ids.reserve(graph.nodes.size() + graph.frames.size());
    for (const Node& node : graph.nodes) ids.emplace_back(node.id);
    for (const Frame& frame : graph.frames) ids.emplace_back(frame.id);
    // Ids that need no change keep their spelling, whatever the others turn into.
    for (const std::string_view id : ids) {
      if (spellable_id(id) == id) name_of(id);
    }
  }

  std::string write(LayoutDirection direction) && {
    constexpr std::array<std::string_view, 4> kDirections = {"TB", "LR", "BT", "RL"};
    text_ = fmt::format("flowchart {}\n", kDirections.at(static_cast<std::size_t>(direction)));
    write_nodes_and_frames();
    for (const Edge& edge : graph_.edges) write_edge(edge);
    for (const Node& node : graph_.nodes) write_node_style(node);
    for (std::size_t number = 0; number < graph_.edges.size(); ++number) write_edge_style(number);
    return std::move(text_);
  }

 private:
  const std::string& name_of(std::string_view id) {
    const auto [entry, added] = names_.try_emplace(id);
    if (!added) return entry->second;
    const std::string wanted = spellable_id(id);
    entry->second = wanted;
    while (!taken_.insert(entry->second).second)
      entry->second = fmt::format("{}_{}", wanted, ++renamed_);
    return entry->second;
  }

  void write_nodes_and_frames() {
    std::map<std::string_view, std::string> members;
    for (const Frame& frame : graph_.frames) members[frame.id];
    for (const Node& node : graph_.nodes) {
      const auto frame = members.find(node.frame);
      (frame == members.end() ? text_ : frame->second += "  ") +=
          fmt::format("  {}\n", node_text(node));
    }
    for (const Frame& frame : graph_.frames) {
      text_ += fmt::format("  subgraph {}[{}]\n{}  end\n", name_of(frame.id),
                           quoted_label(frame.label.value_or(frame.id)), members[frame.id]);
    }
  }

  std::string node_text(const Node& node) {
    const std::string& name = name_of(node.id);
    const std::string label = quoted_label(node.label.value_or(node.id));
    switch (node.shape) {
      case NodeShape::ellipse:
        return fmt::format("{}(({}))", name, label);
      case NodeShape::diamond:
        return fmt::format("{}{{{}}}", name, label);
      case NodeShape::text:
        return fmt::format("{}@{{ shape: text, label: {} }}", name, label);
      default:
        return fmt::format("{}[{}]", name, label);
    }
  }

  // Mermaid has no link with a head at its start alone, so such an edge is turned round.
  void write_edge(const Edge& edge) {
    const bool solid = edge.line == EdgeLine::solid;
    std::string link =
        edge.arrow == EdgeArrow::none ? (solid ? "---" : "-.-") : (solid ? "-->" : "-.->");
    if (edge.arrow == EdgeArrow::both) link.insert(0, "<");
    if (!edge.label.empty()) link += fmt::format("|{}|", quoted_label(edge.label));
    const std::string& from = name_of(edge.from);
    const std::string& to = name_of(edge.to);
    const bool turned = edge.arrow == EdgeArrow::start;
    text_ += fmt::format("  {} {} {}\n", turned ? to : from, link, turned ? from : to);
  }

  void write_node_style(const Node& node) {
    if (const auto swatch = swatch_of(node.color, ""); swatch && !node.color.empty()) {
      text_ += fmt::format("  style {} fill:{},stroke:{}\n", name_of(node.id), swatch->fill,
                           swatch->outline);
    }
    if (!node.link.empty())
      text_ += fmt::format("  click {} {}\n", name_of(node.id), quoted_label(node.link));
  }

  void write_edge_style(std::size_t number) {
    const Edge& edge = graph_.edges[number];
    std::vector<std::string> properties;
    if (const auto swatch = swatch_of(edge.color, ""); swatch && !edge.color.empty()) {
      properties.push_back("stroke:" + swatch->line);
    }
    if (edge.line == EdgeLine::dotted) properties.emplace_back("stroke-dasharray:2 6");
    if (!properties.empty())
      text_ += fmt::format("  linkStyle {} {}\n", number, join(properties, ","));
  }

  const Graph& graph_;
  std::string text_;
  std::map<std::string_view, std::string> names_;
  std::set<std::string> taken_;
  std::size_t renamed_ = 1;
};

}  // namespace

std::string to_mermaid(const Graph& graph, LayoutDirection direction) {
  return FlowchartWriter(graph).write(direction);
}

}  // namespace vc::drawing
