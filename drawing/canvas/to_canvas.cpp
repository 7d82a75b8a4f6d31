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
#include "drawing/model/palette.h"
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

// Black and white are only a drawing's ink or paper, and one of Obsidian's themes would hide them.
void drop_plain_color(std::string& color) {
  constexpr double kLeastContrast = 1.1;
  constexpr double kMostContrast = 15;
  if (!color.starts_with('#') || !swatch_of(color, "")) return;
  const double contrast = contrast_between(color, "#ffffff");
  if (contrast < kLeastContrast || contrast > kMostContrast) color.clear();
}

// From top to bottom, with those that stand side by side on one line.
std::string in_reading_order(const GraphView& view, std::vector<Element*> texts) {
  std::ranges::stable_sort(texts, {}, [](const Element* text) { return text->box().y; });
  std::string words;
  for (auto first = texts.begin(); first != texts.end();) {
    const Box line = (*first)->box();
    const auto end = std::find_if(first + 1, texts.end(), [&](const Element* text) {
      return text->box().y > line.y + ((*first)->get(field::kFontSize) / 2);
    });
    std::ranges::stable_sort(first, end, {}, [](const Element* text) { return text->box().x; });
    for (std::string_view gap = "\n"; first != end; ++first)
      words.append(std::exchange(gap, " ")).append(view.label(**first));
  }
  return words;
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
    join_stacked_texts();
    make_labels_literal(graph_);
    for (Node& node : graph_.nodes) drop_plain_color(node.color);
    for (Edge& edge : graph_.edges) drop_plain_color(edge.color);
    for (Frame& frame : graph_.frames) drop_plain_color(frame.color);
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
      std::erase_if(held, [&](const Element* item) {
        return !item->is_text() || seen_.owner_of(*item) != nullptr;
      });
      Element* caption = seen_.caption_of(shape);
      if (caption != nullptr && caption != seen_.inferred_label(shape) &&
          !mentioned_.contains(view_.name_of(*caption))) {
        held.push_back(caption);
      }
      *node.label += in_reading_order(view_, held);
      for (const Element* text : held) gone.insert(view_.name_of(*text));
      // A link card would lose the label.
      if (is_web_address(node.link) && !node.label->empty())
        *node.label += "\n" + std::exchange(node.link, "");
    }
    std::erase_if(graph_.nodes, [&](const Node& node) { return gone.contains(node.id); });
  }

  // A text just under another continues it, and their cards would overlap.
  void join_stacked_texts() {
    std::vector<Node*> texts;
    for (Node& node : graph_.nodes) {
      if (node.shape == NodeShape::text && !is_ours(*view_.find(node.id))) texts.push_back(&node);
    }
    std::ranges::stable_sort(texts, {}, &Node::y);
    SpatialIndex index;
    std::vector<Node*> heads;  // for each text so far, the one that it continues, or itself
    std::unordered_map<std::string, std::string> gone;  // into which
    for (Node* text : texts) {
      const Box box = box_of_item(*text);
      const Box above{box.x, box.y - (kCardInset.y / 2), box.width, kCardInset.y};
      Node* head = text;
      index.each_near(above, [&](std::size_t at) {
        if (box_of_item(*heads[at]).overlaps(above)) head = heads[at];
      });
      index.add(box);
      heads.push_back(head);
      if (head == text) continue;
      *head->label += "\n" + *text->label;
      set_item_box(*head, box_of_item(*head).united(box));
      gone[text->id] = head->id;
    }
    for (Edge& edge : graph_.edges) {
      for (std::string* end : {&edge.from, &edge.to}) {
        if (gone.contains(*end)) *end = gone.at(*end);
      }
    }
    std::erase_if(graph_.nodes, [&](const Node& node) { return gone.contains(node.id); });
  }

  GraphView view_;
  Composition seen_;
  Graph graph_;
  std::unordered_set<std::string> mentioned_;  // by the edges
};

Result<bool> shows_its_words(const CanvasNode& node, double scale) {
  if (node.card.kind != CardKind::text || node.card.content.empty()) return true;
  return card_shows_whole(node.card.content, {node.box.width * scale, node.box.height * scale});
}

// Letters on a canvas have one size and wide margins. All is enlarged until nine cards in ten show
// their words, and the rest grow by themselves.
Result<void> make_room_for_words(std::vector<CanvasNode>& nodes) {
  double scale = 1;
  for (const double tried : {1.0, 1.25, 1.5, 2.0}) {
    scale = tried;
    std::size_t cramped = 0;
    for (const CanvasNode& node : nodes) {
      VC_TRY(const bool fits, shows_its_words(node, scale));
      cramped += fits ? 0 : 1;
    }
    if (cramped <= nodes.size() / 10) break;
  }
  for (CanvasNode& node : nodes) {
    VC_TRY(const bool fits, shows_its_words(node, scale));
    Box box = Box::spanning(node.box.corner() * scale,
                            Point{node.box.right(), node.box.bottom()} * scale);
    if (!fits) {
      VC_TRY(const TextRuler ruler, TextRuler::open(kCardFont));
      const double word = ruler.widest_word(card_words(node.card.content)) + (3 * kCardInset.x);
      VC_TRY(const Size size, card_size(node.card.content, std::max(box.width, word)));
      box = box.united(Box::around(box.centre(), size));
    }
    node.box = Box::spanning(rounded(box.corner()), rounded(Point{box.right(), box.bottom()}));
  }
  return {};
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
  const Chart from_items{std::move(given)};
  VC_TRY(Graph cards, chart_cards(source.chart ? *source.chart : from_items));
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
    set_item_box(node, Box::around(words.centre(), {words.width + (2 * kCardInset.x),
                                                    words.height + kCardInset.y}));
  }
  VC_CHECK(fit_to_canvas(graph, warnings));
  CanvasContent content;
  VC_TRY(content.nodes, canvas_nodes_of(graph, warnings));
  VC_CHECK(make_room_for_words(content.nodes));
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
