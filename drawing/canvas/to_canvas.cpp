#include "drawing/canvas/to_canvas.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/canvas/canvas.h"
#include "drawing/canvas/canvas_file.h"
#include "drawing/canvas/card_text.h"
#include "drawing/canvas/chart_cards.h"
#include "drawing/canvas/fitting.h"
#include "drawing/canvas/sides.h"
#include "drawing/edit/charts/chart_edits.h"
#include "drawing/edit/charts/sequence_store.h"
#include "drawing/edit/link_text.h"
#include "drawing/geometry/item_box.h"
#include "drawing/mermaid/mermaid.h"
#include "drawing/scene/as_seen.h"

namespace vc::drawing {
namespace {

constexpr std::string_view kChartAsCards =
    "A canvas has no lifelines or time axis: each message, task or period is a card.";
constexpr double kChartCardsGap = 120;

using FileOfImage = std::function<std::string(const Element&)>;

void make_labels_literal(Graph& graph) {
  for (Node& node : graph.nodes) {
    if (node.compartments.empty()) node.label = literal_markdown(node.label.value_or(node.id));
  }
}

// The items of a drawing, other than those of its chart, as what a canvas would make of them.
class SeenCards {
 public:
  explicit SeenCards(const Scene& scene) : view_(scene), seen_(scene, view_) {}

  Graph graph(const FileOfImage& file_of, std::size_t& left_out) && {
    for (const Element* item : seen_.items()) add(*item, file_of);
    complete_as_seen(graph_, view_, seen_);
    for (const Edge& edge : graph_.edges) mentioned_.insert({edge.id, edge.from, edge.to});
    gather_contents();
    make_labels_literal(graph_);
    left_out += std::ranges::count_if(seen_.items(), [&](const Element* item) {
      if (item->is_image()) return file_of(*item).empty();
      return view_.kind_of(*item) == ItemKind::other && seen_.owner_of(*item) == nullptr &&
             !mentioned_.contains(view_.name_of(*item));
    });
    return std::move(graph_);
  }

 private:
  void add(const Element& item, const FileOfImage& file_of) {
    const ItemKind kind = view_.kind_of(item);
    if (kind == ItemKind::frame) graph_.frames.push_back(view_.frame(item));
    if (kind == ItemKind::edge) graph_.edges.push_back(view_.edge(item));
    if (kind != ItemKind::node || item.tag(tags::kRole) == tags::kParticipantRole) return;
    Node node = view_.node(item);
    if (item.is_image()) node.file = file_of(item);
    if (!element_link(node.link)) node.link.clear();
    if (!item.is_image() || !node.file.empty()) graph_.nodes.push_back(std::move(node));
  }

  // Whether it is more than writing on the shape that holds it.
  bool is_card_itself(const Element* item) const {
    const bool is_named_after = seen_.owner_of(*item) != nullptr;
    return view_.kind_of(*item) == ItemKind::node && !is_named_after &&
           (!item->is_text() || is_ours(*item) || mentioned_.contains(view_.name_of(*item)));
  }

  // Cards do not lie on cards: a shape round others is a group, and the writing in any other shape
  // is its text.
  void gather_contents() {
    std::unordered_set<std::string> gone;
    for (Node& node : graph_.nodes) {
      const Element& shape = *view_.find(node.id);
      if (!shape.is_shape()) continue;
      std::vector<Element*> held = seen_.contents_of(shape);
      if (std::ranges::any_of(held, [&](const Element* item) { return is_card_itself(item); })) {
        graph_.frames.push_back(
            {node.id, node.label, "", node.x, node.y, node.width, node.height, node.color});
        gone.insert(node.id);
        continue;
      }
      std::ranges::stable_sort(held, {}, [](const Element* item) { return item->box().y; });
      for (const Element* text : held) {
        if (!text->is_text() || seen_.owner_of(*text) != nullptr) continue;
        *node.label += "\n" + view_.label(*text);
        gone.insert(view_.name_of(*text));
      }
      // A link card would lose the label.
      if (is_web_address(node.link) && !node.label->empty())
        *node.label += "\n" + std::exchange(node.link, "");
    }
    std::erase_if(graph_.nodes, [&](const Node& node) { return gone.contains(node.id); });
  }

  GraphView view_;
  Composition seen_;
  Graph graph_;
  std::unordered_set<std::string> mentioned_;  // by the edges
};

// Letters on a canvas have one size and wide margins, so all may have to grow for them.
Result<double> scale_for_words(const std::vector<CanvasNode>& nodes) {
  constexpr double kScaleStep = 0.25;
  constexpr double kLargestScale = 2;
  double scale = 1;
  for (const CanvasNode& node : nodes) {
    if (node.card.kind != CardKind::text || node.card.content.empty()) continue;
    while (scale < kLargestScale) {
      VC_TRY(const bool fits, card_shows_whole(node.card.content,
                                               {node.box.width * scale, node.box.height * scale}));
      if (fits) break;
      scale += kScaleStep;
    }
  }
  return scale;
}

Result<std::vector<CanvasNode>> canvas_nodes_of(const Graph& graph,
                                                std::vector<std::string>& warnings) {
  std::vector<CanvasNode> nodes;
  nodes.reserve(graph.frames.size() + graph.nodes.size());
  for (const Frame& frame : graph.frames) nodes.push_back(canvas_node(frame));
  for (const Node& node : graph.nodes) {
    VC_TRY(
        Card card,
        changed_card({}, {.id = node.id, .label = node.label, .link = node.link, .file = node.file},
                     warnings));
    nodes.push_back(canvas_node(node, std::move(card)));
  }
  return nodes;
}

Result<Graph> cards_of_drawn_chart(const Scene& scene) {
  const GraphView view(scene);
  if (Sequence sequence = sequence_as_seen(scene, view); !sequence.participants.empty())
    return chart_cards({std::move(sequence)});
  VC_TRY(const SourceGraph source, parse_mermaid(chart_mermaid(scene, {})));
  return source.chart ? chart_cards(*source.chart) : Graph{};
}

// To the right of what is there.
Result<void> add_chart_cards(const Scene& scene, CanvasContent& content, std::vector<Edge>& edges,
                             std::vector<std::string>& warnings) {
  VC_TRY(Graph graph, cards_of_drawn_chart(scene));
  warnings.emplace_back(kChartAsCards);
  VC_CHECK(fit_to_canvas(graph, warnings));
  VC_TRY(const std::vector<CanvasNode> cards, canvas_nodes_of(graph, warnings));
  std::optional<Box> taken;
  for (const CanvasNode& node : content.nodes) include(taken, node.box);
  const Point shift = taken ? Point{taken->right() + kChartCardsGap, taken->y} : Point{};
  std::unordered_set<std::string_view> ids;
  for (const CanvasNode& card : cards) {
    ids.insert(card.id);
    content.nodes.push_back(card);
    content.nodes.back().box = card.box.moved(shift);
  }
  std::erase_if(edges, [&](const Edge& edge) { return ids.contains(edge.id); });
  edges.insert(edges.end(), graph.edges.begin(), graph.edges.end());
  for (Edge& edge : edges) {
    if (edge.id.empty()) edge.id = edge.from + "->" + edge.to;
  }
  return {};
}

}  // namespace

Result<void> prepare_for_canvas(SourceGraph& source, LayoutOptions& layout, bool are_markdown) {
  if (!is_chart(source, layout)) {
    if (!are_markdown) make_labels_literal(source.graph);
    return {};
  }
  Sequence given{source.graph.nodes, source.graph.frames};
  for (const Edge& edge : source.chart ? std::vector<Edge>() : source.graph.edges) {
    for (const std::string& end : {edge.from, edge.to}) {
      if (std::ranges::find(given.participants, end, &Node::id) != given.participants.end())
        continue;
      return Error(Errc::element_missing, fmt::format("There is no participant {}.", quote(end)),
                   "Give it in nodes.")
          .with("id", end);
    }
    given.steps.push_back({edge});
  }
  VC_TRY(Graph cards, chart_cards(source.chart ? *source.chart : Chart{std::move(given)}));
  cards.title = source.graph.title;
  source.graph = std::move(cards);
  source.chart.reset();
  source.omitted = 0;
  source.warnings.emplace_back(kChartAsCards);
  layout.type = source.layout.type = LayoutType::layered;
  return {};
}

Result<std::string> canvas_from(const Drawing& drawing, const FileOfImage& file_of,
                                std::vector<std::string>& warnings) {
  const Scene& scene = drawing.scene();
  std::size_t left_out = 0;
  Graph graph = SeenCards(scene).graph(file_of, left_out);
  graph.title = GraphView(scene).title();
  for (Node& node : graph.nodes) {
    if (node.shape != NodeShape::text) continue;
    const Box words = box_of_item(node);
    set_item_box(node, Box::around(words.centre(), {words.width + (2 * kCardPadding.x),
                                                    words.height + kCardPadding.y}));
  }
  VC_CHECK(fit_to_canvas(graph, warnings));
  CanvasContent content;
  VC_TRY(content.nodes, canvas_nodes_of(graph, warnings));
  VC_TRY(const double scale, scale_for_words(content.nodes));
  for (CanvasNode& node : content.nodes) {
    node.box = Box::spanning(rounded(node.box.corner() * scale),
                             rounded(Point{node.box.right(), node.box.bottom()} * scale));
  }
  if (holds_chart(scene)) VC_CHECK(add_chart_cards(scene, content, graph.edges, warnings));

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

}  // namespace vc::drawing
