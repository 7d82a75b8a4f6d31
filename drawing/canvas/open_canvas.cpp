#include <algorithm>
#include <unordered_map>

#include "base/limits.h"
#include "base/text/unicode.h"
#include "drawing/canvas/canvas.h"
#include "drawing/canvas/canvas_file.h"
#include "drawing/canvas/fitting.h"
#include "drawing/canvas/memory.h"
#include "drawing/canvas/sides.h"
#include "drawing/edit/editor.h"
#include "drawing/scene/parts.h"

namespace vc::drawing {
namespace {

// A stand-in needs no more of a label, and the rest stays in the file.
constexpr std::size_t kLongestStandInLabel = 5000;

double card_area(const CanvasNode& node) {
  return node.box.width * node.box.height;
}

Drawing stand_in_drawing(Canvas canvas) {
  Drawing drawing = Drawing::blank("canvas.excalidraw", false);
  drawing.stand_for(std::make_shared<const Canvas>(std::move(canvas)));
  return drawing;
}

class StandIns {
 public:
  StandIns(Drawing& drawing, const CanvasContent& content)
      : scene_(drawing.scene()), editor_(drawing), content_(content) {}

  // The editor is never finished, so nothing is laid out.
  Result<void> add_all() {
    const std::vector<std::optional<std::size_t>> groups = groups_round(content_.nodes);
    Graph frames;
    std::vector<Node> cards;
    for (std::size_t at = 0; at < groups.size(); ++at) {
      const CanvasNode& node = content_.nodes[at];
      const std::string frame = groups[at] ? content_.nodes[*groups[at]].name : "";
      const std::string color = palette_color(node.color);
      if (node.card.kind == CardKind::group) {
        frames.frames.push_back(
            {.id = node.name, .label = cut(node.card.content), .frame = frame, .color = color});
      } else {
        cards.push_back({.id = node.name, .label = "", .color = color, .frame = frame});
      }
      if (!node.id.empty()) by_id_.emplace(node.id, &node);
    }
    VC_CHECK(editor_.add(frames));
    VC_CHECK(add_in_batches(cards, &Graph::nodes));
    for (const CanvasNode& node : content_.nodes) {
      Element& element = *editor_.view().find(node.name);
      if (node.card.kind != CardKind::group) store_card(element, node.card);
      element.set_box(node.box);
      VC_CHECK(refit_frame(scene_, element));
    }
    return add_edges();
  }

  // All is a person's work, unless the canvas remembers it as drawn from notes.
  void hand_over() {
    const CanvasMemory memory(content_.memory);
    std::size_t order = 0;
    const auto mark = [&](const std::string& name) {
      Element& element = *named_.at(name);
      element.set_tag(tags::kOrder, std::to_string(order++));
      const bool is_ours = memory.recall(name, element);
      element.set_tag(tags::kName, is_ours ? name : "");
      element.set_tag(tags::kFormerId, is_ours ? "" : name);
    };
    for (const CanvasNode& node : content_.nodes) {
      named_[node.name] = editor_.view().find(node.name);
      mark(node.name);
    }
    for (const CanvasEdge& edge : content_.edges) mark(edge.name);
  }

 private:
  static std::string cut(std::string_view label) {
    return std::string(first_characters(label, kLongestStandInLabel));
  }

  // A canvas may hold more than one call can add.
  template <typename Item>
  Result<void> add_in_batches(const std::vector<Item>& items, std::vector<Item> Graph::* list) {
    Graph batch;
    for (const Item& item : items) {
      (batch.*list).push_back(item);
      if ((batch.*list).size() == limits::kGraphNodes || &item == &items.back())
        VC_CHECK(editor_.add(std::exchange(batch, {})));
    }
    return {};
  }

  const CanvasNode* end_node(const std::string& id) const {
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? nullptr : found->second;
  }

  Result<void> add_edges() {
    std::vector<Edge> edges;
    for (const CanvasEdge& edge : content_.edges) {
      if (end_node(edge.from) == nullptr || end_node(edge.to) == nullptr) continue;
      edges.push_back({.id = edge.name,
                       .from = edge.from,
                       .to = edge.to,
                       .label = cut(edge.label),
                       .heads = edge.heads,
                       .color = palette_color(edge.color)});
    }
    VC_CHECK(add_in_batches(edges, &Graph::edges));
    for (const CanvasEdge& edge : content_.edges) {
      Element* arrow = editor_.view().find(edge.name);
      named_[edge.name] = arrow != nullptr ? arrow : &add_dangling(edge);
      if (arrow == nullptr) continue;
      const std::vector<Point> curve =
          edge_curve(edge, end_node(edge.from)->box, end_node(edge.to)->box);
      arrow->set_path({{curve.front(), curve[curve.size() / 2], curve.back()}});
      refit_parts(scene_, *arrow);
    }
    return {};
  }

  // An arrow with a loose end, which can be deleted or given a new end.
  Element& add_dangling(const CanvasEdge& edge) {
    Element& arrow = scene_.create(edge.name, ElementType::arrow);
    arrow.set_heads(edge.heads);
    Point at = content_.nodes.empty() ? Point{} : content_.nodes.front().box.corner();
    for (const ArrowEnd end : {ArrowEnd::start, ArrowEnd::end}) {
      const CanvasNode* node = end_node(end == ArrowEnd::start ? edge.from : edge.to);
      if (node == nullptr) continue;
      Element& target = *editor_.view().find(node->name);
      arrow.set_binding(end, Binding{std::string(target.id())});
      target.list(arrow.id(), "arrow");
      at = node->box.corner();
    }
    arrow.set_path({{at, at + Point{1, 0}}});
    return arrow;
  }

  Scene& scene_;
  Editor editor_;
  const CanvasContent& content_;
  std::unordered_map<std::string_view, const CanvasNode*> by_id_;
  std::unordered_map<std::string_view, Element*> named_;
};

}  // namespace

std::vector<std::optional<std::size_t>> groups_round(const std::vector<CanvasNode>& nodes) {
  std::vector<std::size_t> groups;
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    if (nodes[at].card.kind == CardKind::group) groups.push_back(at);
  }
  std::ranges::stable_sort(groups, {}, [&](std::size_t at) { return card_area(nodes[at]); });
  std::vector<std::optional<std::size_t>> round(nodes.size());
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    const CanvasNode& node = nodes[at];
    const auto smallest = std::ranges::find_if(groups, [&](std::size_t group) {
      return nodes[group].box.holds(node.box) &&
             (node.card.kind != CardKind::group || card_area(nodes[group]) > card_area(node));
    });
    if (smallest != groups.end()) round[at] = *smallest;
  }
  return round;
}

Drawing blank_canvas() {
  Drawing drawing = stand_in_drawing({.is_new = true});
  drawing.rewrite();
  return drawing;
}

Result<Drawing> open_canvas(std::string_view bytes) {
  VC_TRY(CanvasContent content, read_canvas(bytes));
  const auto groups = std::ranges::count(content.nodes, CardKind::group,
                                         [](const CanvasNode& node) { return node.card.kind; });
  VC_CHECK(check_graph_size(0, 0, static_cast<std::size_t>(groups)));
  Drawing drawing = stand_in_drawing({});
  StandIns stand_ins(drawing, content);
  VC_CHECK(stand_ins.add_all());
  stand_ins.hand_over();
  drawing.scene().seal();
  CanvasContent first = stand_in_content(drawing.scene());
  drawing.stand_for(std::make_shared<const Canvas>(
      Canvas{std::string(bytes), std::move(content), std::move(first)}));
  return drawing;
}

}  // namespace vc::drawing
