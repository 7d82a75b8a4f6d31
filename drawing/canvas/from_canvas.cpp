#include "drawing/canvas/from_canvas.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/canvas/canvas.h"
#include "drawing/canvas/card_text.h"
#include "drawing/edit/link_text.h"
#include "notes/formats/formats.h"

namespace vc::drawing {
namespace {

constexpr std::size_t kLongestConvertedLabel = 5000;
constexpr double kSmallestConvertedSide = 8;

Node drawn_node(const CanvasNode& item, const ImageFinder& find_image) {
  const Card& card = item.card;
  Node node{.id = item.name,
            .label = std::string(first_characters(
                card.kind == CardKind::text ? card_words(card.content) : card.label(),
                kLongestConvertedLabel)),
            .color = palette_color(item.color),
            .link = element_link(card.kind == CardKind::file && card.subpath.empty() ? card.content
                                                                                     : card.link())
                        .value_or(""),
            .x = item.box.x,
            .y = item.box.y,
            .width = std::max(item.box.width, kSmallestConvertedSide),
            .height = std::max(item.box.height, kSmallestConvertedSide),
            .font_size = FontSize::small};
  if (contains(*node.label, "\n")) node.align = Alignment::start;
  if (card.kind == CardKind::file && notes::format_of(card.content).is_picture &&
      find_image(card.content)) {
    node.shape = NodeShape::image;
    node.file = card.content;
    node.label.reset();
    node.font_size.reset();
    node.link.clear();
  }
  return node;
}

}  // namespace

Result<void> draw_canvas(const CanvasContent& content, Drawing& drawing,
                         const ImageFinder& find_image, std::vector<std::string>& warnings) {
  const std::vector<std::optional<std::size_t>> groups = groups_round(content.nodes);
  std::unordered_map<std::string_view, std::size_t> places;
  Graph graph;
  for (std::size_t at = 0; at < groups.size(); ++at) {
    const CanvasNode& item = content.nodes[at];
    if (!item.id.empty()) places.emplace(item.id, at);
    Node node = drawn_node(item, find_image);
    if (groups[at]) node.frame = content.nodes[*groups[at]].name;
    if (item.card.kind == CardKind::group) {
      graph.frames.push_back(
          {node.id, node.label, node.frame, node.x, node.y, node.width, node.height, node.color});
    } else {
      graph.nodes.push_back(std::move(node));
    }
  }
  const auto lies_in = [&](std::string_view inner, std::string_view outer) {
    std::optional<std::size_t> at = groups[places[inner]];
    while (at && at != places[outer]) at = groups[*at];
    return at.has_value();
  };
  for (const CanvasEdge& edge : content.edges) {
    if (!places.contains(edge.from) || !places.contains(edge.to) || lies_in(edge.from, edge.to) ||
        lies_in(edge.to, edge.from)) {
      warnings.push_back(fmt::format(
          "The edge {} is left out: it leads nowhere, or from within a group to that group.",
          quote(edge.name)));
      continue;
    }
    graph.edges.push_back(
        {.id = edge.name,
         .from = edge.from,
         .to = edge.to,
         .label = std::string(first_characters(edge.label, kLongestConvertedLabel)),
         .heads = edge.heads,
         .color = palette_color(edge.color)});
  }
  Editor editor(drawing, find_image);
  editor.start_over(DrawingStyle::clean);
  VC_CHECK(editor.add(graph));
  VC_CHECK(editor.finish());
  warnings.insert(warnings.end(), editor.warnings().begin(), editor.warnings().end());
  return {};
}

}  // namespace vc::drawing
