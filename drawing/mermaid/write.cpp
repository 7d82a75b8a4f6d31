#include <fmt/format.h>

#include <map>
#include <set>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/label.h"
#include "drawing/mermaid/mermaid.h"
#include "drawing/model/palette.h"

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
    // Ids that need no change keep their spelling, whatever the others turn into.
    const auto enter = [&](const auto& item, auto& members) {
      if (spellable_id(item.id) == item.id) name_of(item.id);
      members[frames_in_.contains(item.frame) ? std::string_view(item.frame) : ""].push_back(&item);
    };
    for (const Frame& frame : graph.frames) {
      if (frame.id.empty()) continue;
      enter(frame, frames_in_);
      frames_in_[frame.id];
    }
    for (const Node& node : graph.nodes) enter(node, nodes_in_);
  }

  std::string write(LayoutDirection direction) && {
    text_ = fmt::format("flowchart {}\n", name_in(kLayoutDirections, direction));
    write_members("", "  ");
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

  void write_members(std::string_view frame_id, const std::string& indent) {
    for (const Node* node : nodes_in_[frame_id])
      text_ += fmt::format("{}{}\n", indent, node_text(*node));
    for (const Frame* frame : frames_in_[frame_id]) {
      text_ += fmt::format("{}subgraph {}[{}]\n", indent, name_of(frame->id),
                           quoted_label(frame->label.value_or(frame->id)));
      write_members(frame->id, indent + "  ");
      text_ += indent + "end\n";
    }
  }

  std::string node_text(const Node& node) {
    const std::string& name = name_of(node.id);
    const std::string label = quoted_label(node.text());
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
    const bool solid = edge.line == LineStyle::solid;
    std::string link =
        edge.heads.arrow() == EdgeArrow::none ? (solid ? "---" : "-.-") : (solid ? "-->" : "-.->");
    if (edge.heads.arrow() == EdgeArrow::both) link.insert(0, "<");
    if (!edge.label.empty()) link += fmt::format("|{}|", quoted_label(edge.label));
    const std::string& from = name_of(edge.from);
    const std::string& to = name_of(edge.to);
    const bool turned = edge.heads.arrow() == EdgeArrow::start;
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
    if (edge.line == LineStyle::dotted) properties.emplace_back("stroke-dasharray:2 6");
    if (!properties.empty())
      text_ += fmt::format("  linkStyle {} {}\n", number, join(properties, ","));
  }

  const Graph& graph_;
  std::map<std::string_view, std::vector<const Node*>> nodes_in_;  // by frame; "" for none
  std::map<std::string_view, std::vector<const Frame*>> frames_in_;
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
