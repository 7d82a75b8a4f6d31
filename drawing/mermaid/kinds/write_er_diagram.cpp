#include <fmt/format.h>

#include <algorithm>

#include "base/text/strings.h"
#include "drawing/mermaid/label.h"
#include "drawing/mermaid/shapes.h"
#include "drawing/mermaid/writer.h"
#include "drawing/model/attributes.h"

namespace vc::drawing::mermaid {
namespace {

constexpr IdRules kEntityIds{
    " style class classdef linkstyle click subgraph end direction title erdiagram one many only"
    " zero to optionally u 1 ",
    true};

std::string attribute_word(std::string_view word) {
  const auto is_plain = [](char byte) {
    return is_ascii_alnum(byte) || static_cast<unsigned char>(byte) >= 0x80 ||
           contains("_-[](),.*", {&byte, 1});
  };
  const bool begins_well = !word.empty() && (is_ascii_letter(word.front()) || word.front() == '_' ||
                                             word.front() == '*');
  if (begins_well && std::ranges::all_of(word, is_plain) &&
      !is_key_list(word.substr(0, word.find_first_of(",.-(["))) &&
      contains(word, "(") == word.ends_with(')')) {
    return std::string(word);
  }
  return "`" + (word.empty() ? "#32;" : escaped_text(word, "", Markdown::in_backticks)) + "`";
}

std::string written_attribute(std::string_view row) {
  const auto [type, name, keys, comment] = Attribute::of(row);
  std::string text = fmt::format("{} {}", attribute_word(type), attribute_word(name));
  if (!keys.empty()) text += " " + keys;
  if (comment.empty()) return text;
  return text + " " + quoted_label(comment.substr(kAttributeComment.size() - 1), Markdown::always);
}

// An end without a crow's foot counts as one.
std::string_view crows_foot(Arrowhead head, std::string_view LineEnd::* side) {
  if (head == Arrowhead::many) head = Arrowhead::zero_or_many;
  const auto* found = std::ranges::find(kCrowsFeet, head, &LineEnd::head);
  return (found != std::end(kCrowsFeet) ? *found : kCrowsFeet[0]).*side;
}

void write_entity(const Node& node, GraphWriter& writer) {
  std::string head = writer.name_of(node.id);
  if (const std::string label = node.label.value_or(node.id); label != head)
    head += "[" + quoted_label(label, Markdown::always) + "]";
  if (node.compartments.empty()) {
    writer.line(head);
    return;
  }
  const auto attributes = [&] {
    for (const std::vector<std::string>& rows : node.compartments) {
      for (const std::string& row : rows) writer.line(written_attribute(row));
    }
  };
  writer.block(head + " {", attributes, "}");
}

}  // namespace

std::string write_er_diagram(const Graph& graph, LayoutDirection direction) {
  GraphWriter writer(graph, kEntityIds);
  if (direction != LayoutDirection::down) writer.direction(direction);
  writer.subgraphs([&](const Node& node) { write_entity(node, writer); });
  for (const Edge& edge : graph.edges) {
    const bool is_broken = edge.line == LineStyle::dashed || edge.line == LineStyle::dotted;
    const std::string& from = writer.name_of(edge.from);
    writer.line(fmt::format("{} {}{}{} {} : \"{}\"", from,
                            crows_foot(edge.heads.start, &LineEnd::left), is_broken ? ".." : "--",
                            crows_foot(edge.heads.end, &LineEnd::right), writer.name_of(edge.to),
                            escaped_text(edge.label, "", Markdown::always)));
  }
  for (const Node& node : graph.nodes) writer.style(node.id, node.color);
  return writer.text("erDiagram");
}

}  // namespace vc::drawing::mermaid
