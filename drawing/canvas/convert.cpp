#include "drawing/canvas/convert.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/canvas/canvas.h"
#include "drawing/canvas/canvas_file.h"
#include "drawing/canvas/card_text.h"
#include "drawing/canvas/fitting.h"
#include "drawing/canvas/sides.h"
#include "drawing/edit/link_text.h"
#include "drawing/scene/composition.h"
#include "notes/formats/formats.h"

namespace vc::drawing {
namespace {

constexpr std::size_t kLongestConvertedLabel = 5000;
constexpr double kSmallestConvertedSide = 8;

// A loose text that names a shape or an arrow becomes its label.
Graph graph_as_seen(const Drawing& drawing,
                    const std::function<std::string(const Element&)>& file_of,
                    std::size_t& left_out) {
  const GraphView view(drawing.scene());
  const Composition composition(drawing.scene(), view);
  std::unordered_set<const Element*> labels;
  for (const Element* item : view.items()) {
    if (view.kind_of(*item) != ItemKind::other) labels.insert(composition.inferred_label(*item));
  }
  Graph graph{.title = view.title()};
  for (const Element* item : view.items()) {
    const Element* label = composition.inferred_label(*item);
    const ItemKind kind = view.kind_of(*item);
    if (kind == ItemKind::frame) {
      graph.frames.push_back(view.frame(*item));
    } else if (kind == ItemKind::edge) {
      Edge& edge = graph.edges.emplace_back(view.edge(*item));
      if (label != nullptr) edge.label = view.label(*label);
    } else if (kind != ItemKind::node || (item->is_image() && file_of(*item).empty())) {
      ++left_out;
    } else if (!labels.contains(item)) {
      Node node = view.node(*item);
      if (label != nullptr) node.label = view.label(*label);
      if (item->is_image()) node.file = file_of(*item);
      if (!element_link(node.link)) node.link.clear();
      // A link card would lose the label.
      if (is_web_address(node.link) && !node.label->empty() && !item->is_image())
        *node.label += "\n" + std::exchange(node.link, "");
      if (item->is_text()) {
        const Box card = item->box().grown(kCardPadding.y);
        std::tie(node.x, node.y, node.width, node.height) =
            std::tuple(card.x, card.y, card.width, card.height);
      }
      // A shape round others is a group, which lies below them.
      const auto& held = composition.contents_of(*item);
      if (item->is_shape() &&
          std::ranges::any_of(held, [](const Element* one) { return one->is_shape(); })) {
        graph.frames.push_back(
            {node.id, node.label, "", node.x, node.y, node.width, node.height, node.color});
      } else {
        graph.nodes.push_back(std::move(node));
      }
    }
  }
  return graph;
}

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

Result<std::string> canvas_from(const Drawing& drawing,
                                const std::function<std::string(const Element&)>& file_of,
                                std::vector<std::string>& warnings) {
  std::size_t left_out = 0;
  Graph graph = graph_as_seen(drawing, file_of, left_out);
  VC_CHECK(fit_to_canvas(graph, warnings));
  CanvasContent content;
  for (const Frame& frame : graph.frames) content.nodes.push_back(canvas_node(frame));
  for (const Node& node : graph.nodes) {
    VC_TRY(
        Card card,
        changed_card({}, {.id = node.id, .label = node.label, .link = node.link, .file = node.file},
                     warnings));
    content.nodes.push_back(canvas_node(node, std::move(card)));
  }
  std::unordered_map<std::string_view, Box> boxes;
  for (const CanvasNode& node : content.nodes) boxes[node.id] = node.box;
  SideChooser sides(content.nodes);
  for (const Edge& edge : graph.edges) {
    if (boxes.contains(edge.from) && boxes.contains(edge.to)) {
      sides.choose(content.edges.emplace_back(canvas_edge(edge)), boxes[edge.from], boxes[edge.to]);
    } else {
      ++left_out;
    }
  }
  if (left_out > 0) {
    warnings.push_back(fmt::format(
        "A canvas has no loose lines, strokes or images that are not files: {} left out.",
        counted(left_out, "element")));
  }
  return rewritten_canvas("", content);
}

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
