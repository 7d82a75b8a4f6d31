#include "drawing/mermaid/writer.h"

#include <fmt/format.h>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/label.h"
#include "drawing/model/palette.h"

namespace vc::drawing::mermaid {

GraphWriter::GraphWriter(const Graph& graph, IdRules rules) : rules_(rules) {
  // Ids that need no change keep their spelling, whatever the others turn into.
  const auto enter = [&](const auto& item, auto& members) {
    if (spellable(item.id) == item.id) name_of(item.id);
    members[frames_in_.contains(item.frame) ? std::string_view(item.frame) : ""].push_back(&item);
  };
  for (const Frame& frame : graph.frames) {
    if (frame.id.empty()) continue;
    enter(frame, frames_in_);
    frames_in_[frame.id];
  }
  for (const Node& node : graph.nodes) {
    enter(node, nodes_in_);
    nodes_[node.id] = &node;
  }
  for (const Edge& edge : graph.edges) {
    edges_at_[edge.from].push_back(&edge);
    edges_at_[edge.to].push_back(&edge);
  }
}

// Letters, digits, underscores and single inner hyphens.
std::string GraphWriter::spellable(std::string_view id) const {
  std::string spelt;
  for (std::size_t at = 0; at < id.size();) {
    const auto [character, size] = decode_utf8(id, at);
    const bool inner = at > 0 && at + 1 < id.size() && !spelt.ends_with('-');
    if (is_word_character(character) || (character == '-' && inner && rules_.allows_hyphens)) {
      spelt += id.substr(at, size);
    } else {
      spelt += '_';
    }
    at += size;
  }
  // Mermaid finds a keyword at the start of a longer id too, as in "end-point".
  const std::string word = " " + spelt.substr(0, spelt.find('-')) + " ";
  const bool is_keyword =
      contains(rules_.keywords, rules_.ignores_case ? ascii_lower(word) : word) ||
      spelt.starts_with("accTitle") || spelt.starts_with("accDescr");
  return spelt.empty() || is_keyword ? "n_" + spelt : spelt;
}

const std::string& GraphWriter::name_of(std::string_view id, std::string_view hint) {
  const auto [entry, added] = names_.try_emplace(id);
  if (!added) return entry->second;
  const std::string wanted = spellable(hint.empty() ? id : hint);
  entry->second = wanted;
  while (!taken_.insert(entry->second).second)
    entry->second = fmt::format("{}_{}", wanted, ++renamed_);
  return entry->second;
}

const Node* GraphWriter::node(std::string_view id) const {
  const auto found = nodes_.find(id);
  return found == nodes_.end() ? nullptr : found->second;
}

bool GraphWriter::is_plain_note(const Node& node) {
  if (node.shape != NodeShape::note) return false;
  const std::vector<const Edge*>& edges = edges_at(node.id);
  if (edges.size() != 1) return edges.empty();
  const Edge& edge = *edges.front();
  const Node* subject = this->node(edge.from == node.id ? edge.to : edge.from);
  return edge.heads == kNoHeads && edge.label.empty() &&
         (subject == nullptr || subject->shape != NodeShape::note);
}

void GraphWriter::line(std::string_view text) {
  lines_.append(indent_).append(text).push_back('\n');
}

void GraphWriter::block(std::string_view opening, const std::function<void()>& body,
                        std::string_view closing) {
  line(opening);
  indent_ += "  ";
  body();
  indent_.resize(indent_.size() - 2);
  line(closing);
}

void GraphWriter::subgraphs(const std::function<void(const Node&)>& write_node,
                            std::string_view frame) {
  for (const Node* member : nodes_in(frame)) write_node(*member);
  for (const Frame* inner : frames_in(frame)) {
    const auto members = [&] {
      direction(inner->direction);
      subgraphs(write_node, inner->id);
    };
    const std::string title = quoted_label(inner->label.value_or(inner->id));
    block(fmt::format("subgraph {}[{}]", name_of(inner->id), title), members, "end");
  }
}

void GraphWriter::direction(std::optional<LayoutDirection> direction) {
  if (direction) line(fmt::format("direction {}", name_in(kLayoutDirections, *direction)));
}

void GraphWriter::style(std::string_view id, const std::string& color) {
  if (const auto swatch = swatch_of(color, ""); swatch && !color.empty())
    line(fmt::format("style {} fill:{},stroke:{}", name_of(id), swatch->fill, swatch->outline));
}

void GraphWriter::click(const Node& node, std::string_view keyword) {
  if (!node.link.empty())
    line(fmt::format("click {} {}{}", name_of(node.id), keyword, quoted_label(node.link)));
}

}  // namespace vc::drawing::mermaid
