#include <algorithm>
#include <unordered_map>

#include "drawing/canvas/canvas.h"
#include "drawing/canvas/canvas_file.h"
#include "drawing/canvas/fitting.h"
#include "drawing/canvas/memory.h"
#include "drawing/canvas/sides.h"
#include "drawing/geometry/item_box.h"
#include "drawing/scene/graph_view.h"

namespace vc::drawing {
namespace {

template <typename Item>
using ItemsByName = std::unordered_map<std::string_view, const Item*>;

template <typename Item>
ItemsByName<Item> by_name(const std::vector<Item>& items) {
  ItemsByName<Item> found;
  for (const Item& item : items) found.emplace(item.name, &item);
  return found;
}

template <typename Item>
Box whole_box(const Item& item) {
  const Box box = box_of_item(item);
  return {std::round(box.x), std::round(box.y), std::round(box.width), std::round(box.height)};
}

// A value stays as the file spells it, unless its stand-in has changed.
template <typename Item, typename... Fields>
void take_changes(Item& item, const Item& first, const Item& now, Fields... fields) {
  ((first.*fields != now.*fields ? void(item.*fields = now.*fields) : void()), ...);
}

void take_changes(CanvasNode& node, const CanvasNode& first, const CanvasNode& now) {
  take_changes(node, first, now, &CanvasNode::card, &CanvasNode::color);
  take_changes(node.box, first.box, now.box, &Box::x, &Box::y, &Box::width, &Box::height);
}

void take_changes(CanvasEdge& edge, const CanvasEdge& first, const CanvasEdge& now) {
  take_changes(edge, first, now, &CanvasEdge::heads, &CanvasEdge::color, &CanvasEdge::label);
  // A loose end has no name.
  if (now.from != first.from && !now.from.empty()) edge.from = now.from;
  if (now.to != first.to && !now.to.empty()) edge.to = now.to;
}

template <typename Item>
std::vector<Item> merged_items(const std::vector<Item>& stored, const std::vector<Item>& first,
                               const std::vector<Item>& now) {
  const ItemsByName<Item> was = by_name(first);
  const ItemsByName<Item> is = by_name(now);
  std::vector<Item> items;
  for (const Item& item : stored) {
    const auto before = was.find(item.name);
    const auto after = is.find(item.name);
    if (before != was.end() && after == is.end()) continue;
    items.push_back(item);
    if (before != was.end()) take_changes(items.back(), *before->second, *after->second);
  }
  for (const Item& item : now) {
    if (!was.contains(item.name)) items.push_back(item);
  }
  return items;
}

class SideUpdate {
 public:
  SideUpdate(const CanvasContent& stored, const CanvasContent& wanted)
      : old_nodes_(by_name(stored.nodes)),
        old_edges_(by_name(stored.edges)),
        nodes_(by_name(wanted.nodes)) {}

  const Box& box(const std::string& name) const { return nodes_.at(name)->box; }

  // A person's choice of sides holds while the two ends lie much as they did.
  bool needs_sides(const CanvasEdge& edge) const {
    if (!nodes_.contains(edge.from) || !nodes_.contains(edge.to)) return false;
    const auto old = old_edges_.find(edge.name);
    if (old == old_edges_.end() || old->second->from != edge.from || old->second->to != edge.to ||
        !old_nodes_.contains(edge.from) || !old_nodes_.contains(edge.to)) {
      return true;
    }
    if (!edge.from_side && !edge.to_side) return false;
    const Box& from = old_nodes_.at(edge.from)->box;
    const Box& to = old_nodes_.at(edge.to)->box;
    const Point from_moved = box(edge.from).corner() - from.corner();
    const Point to_moved = box(edge.to).corner() - to.corner();
    if (from_moved == to_moved) return false;
    return (from_moved != Point{} && to_moved != Point{}) ||
           facing_sides(from, to) != facing_sides(box(edge.from), box(edge.to));
  }

 private:
  ItemsByName<CanvasNode> old_nodes_;
  ItemsByName<CanvasEdge> old_edges_;
  ItemsByName<CanvasNode> nodes_;
};

void update_sides(const CanvasContent& stored, const CanvasContent& now, CanvasContent& wanted) {
  const SideUpdate update(stored, wanted);
  const ItemsByName<CanvasEdge> routed = by_name(now.edges);
  SideChooser chooser(wanted.nodes);
  std::vector<CanvasEdge*> open;
  for (CanvasEdge& edge : wanted.edges) {
    if (update.needs_sides(edge)) {
      open.push_back(&edge);
    } else {
      chooser.keep(edge);
    }
  }
  for (CanvasEdge* edge : open) {
    const CanvasEdge& route = *routed.at(edge->name);
    chooser.choose(
        *edge, update.box(edge->from), update.box(edge->to),
        SidePair{route.from_side.value_or(CardSide::top), route.to_side.value_or(CardSide::top)});
  }
}

CanvasEdge stand_in_edge(const Scene& scene, const GraphView& view, const Element& arrow) {
  const std::vector<Point> points = arrow.path().points;
  CanvasEdge edge = canvas_edge({.id = view.name_of(arrow),
                                 .label = view.label(arrow),
                                 .heads = arrow.heads(),
                                 .color = view.color(arrow)});
  if (const Element* from = scene.target_of(arrow, ArrowEnd::start)) {
    edge.from = view.name_of(*from);
    if (!points.empty()) edge.from_side = side_near(from->box(), points.front());
  }
  if (const Element* to = scene.target_of(arrow, ArrowEnd::end)) {
    edge.to = view.name_of(*to);
    if (!points.empty()) edge.to_side = side_near(to->box(), points.back());
  }
  return edge;
}

}  // namespace

CanvasNode canvas_node(const Node& node, Card card) {
  return {node.id, node.id, std::move(card), whole_box(node), canvas_color(node.color)};
}

CanvasNode canvas_node(const Frame& frame) {
  return {frame.id,
          frame.id,
          {CardKind::group, frame.label.value_or(frame.id)},
          whole_box(frame),
          canvas_color(frame.color)};
}

CanvasEdge canvas_edge(const Edge& edge) {
  return {.name = edge.id,
          .id = edge.id,
          .from = edge.from,
          .to = edge.to,
          .heads = edge.heads,
          .color = canvas_color(edge.color),
          .label = edge.label};
}

CanvasContent stand_in_content(const Scene& scene) {
  const GraphView view(scene);
  CanvasContent content;
  for (const Element* item : view.items()) {
    if (item->is_frame()) {
      content.nodes.push_back(canvas_node(view.frame(*item)));
    } else if (item->is_arrow()) {
      content.edges.push_back(stand_in_edge(scene, view, *item));
    } else if (item->is_shape()) {
      content.nodes.push_back(canvas_node(view.node(*item), card_of(*item)));
    }
  }
  return content;
}

std::string saved_canvas(const Drawing& drawing) {
  const Canvas& canvas = *drawing.canvas();
  const CanvasContent now = stand_in_content(drawing.scene());
  CanvasContent wanted{merged_items(canvas.content.nodes, canvas.stand_ins.nodes, now.nodes),
                       merged_items(canvas.content.edges, canvas.stand_ins.edges, now.edges),
                       CanvasMemory::of(GraphView(drawing.scene()),
                                        canvas.is_new || !canvas.content.memory.empty())};
  // An edge that was left loose by a card that went has no place in a canvas.
  const ItemsByName<CanvasNode> had = by_name(canvas.content.nodes);
  const ItemsByName<CanvasNode> has = by_name(wanted.nodes);
  const auto went = [&](const std::string& id) { return had.contains(id) && !has.contains(id); };
  std::erase_if(wanted.edges,
                [&](const CanvasEdge& edge) { return went(edge.from) || went(edge.to); });
  update_sides(canvas.content, now, wanted);
  return rewritten_canvas(canvas.bytes, wanted);
}

}  // namespace vc::drawing
