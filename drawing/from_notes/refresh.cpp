#include "drawing/from_notes/refresh.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/text/strings.h"
#include "drawing/edit/editor.h"
#include "drawing/edit/positions.h"
#include "drawing/edit/relayout.h"
#include "drawing/edit/tombstones.h"
#include "drawing/from_notes/chart_refresh.h"
#include "drawing/from_notes/deleted.h"
#include "drawing/from_notes/identity.h"
#include "drawing/geometry/item_box.h"

namespace vc::drawing {
namespace {

// The fields of an item that come from the notes, in a fixed order.
using SourceFields = std::vector<std::string>;

SourceFields source_fields(const Node& node) {
  const std::string label = node.label.value_or(node.id);
  std::string rows;
  for (const std::vector<std::string>& lines : node.compartments) rows += join(lines, "\n") + '\f';
  return {label, std::string(name_in(kNodeShapes, node.shape)), node.color, node.frame, node.link,
          rows};
}

SourceFields source_fields(const Edge& edge) {
  const auto form = [](Arrowhead head) {
    return head == Arrowhead::none || head == Arrowhead::arrow
               ? ""
               : std::to_string(static_cast<int>(head));
  };
  return {edge.label,
          std::string(name_in(kLineStyles, edge.line)),
          std::to_string(static_cast<int>(edge.heads.arrow())),
          edge.color,
          form(edge.heads.start),
          form(edge.heads.end),
          edge.start_label,
          edge.end_label};
}

SourceFields source_fields(const Frame& frame) {
  return {frame.label.value_or(frame.id), frame.frame, frame.color};
}

std::string source_tag(SourceFields fields) {
  for (std::string& field : fields) field = short_digest(field);
  return join(fields, " ");
}

// A three-way merge: a field follows the notes if the drawing still has what they last said.
class FieldMerge {
 public:
  template <typename Item>
  FieldMerge(const Element& element, const Item& drawn, const Item& wanted)
      : last_(split_words(element.tag(tags::kSource))),
        drawn_(source_fields(drawn)),
        wanted_(source_fields(wanted)) {}

  template <typename Value>
  std::optional<Value> field(std::size_t index, const Value& value) const {
    // A field that the notes never gave was empty.
    const bool is_untouched =
        index < last_.size() ? last_[index] == short_digest(drawn_[index]) : drawn_[index].empty();
    return is_untouched && drawn_[index] != wanted_[index] ? std::optional(value) : std::nullopt;
  }

  // Whether the notes now say something else than they last did.
  bool has_changed(std::size_t index) const {
    return index < last_.size() && last_[index] != short_digest(wanted_[index]);
  }

 private:
  std::vector<std::string_view> last_;
  SourceFields drawn_;
  SourceFields wanted_;
};

void name_edges(Graph& graph) {
  std::unordered_map<std::string, std::size_t> uses;
  for (const Node& node : graph.nodes) uses[node.id] = 1;
  for (Edge& edge : graph.edges) {
    if (!edge.id.empty()) continue;
    edge.id = edge.from + "->" + edge.to;
    if (const std::size_t number = ++uses[edge.id]; number > 1)
      edge.id += fmt::format("#{}", number);
  }
}

template <typename Visit>
void for_each_item(const Graph& graph, Visit visit) {
  for (const Node& node : graph.nodes) visit(node, ItemKind::node);
  for (const Edge& edge : graph.edges) visit(edge, ItemKind::edge);
  for (const Frame& frame : graph.frames) visit(frame, ItemKind::frame);
}

std::vector<std::string> names_to_report(const Scene& scene, const GraphView& view,
                                         const std::vector<Element*>& items) {
  const std::unordered_set<const Element*> is_listed(items.begin(), items.end());
  std::vector<std::string> names;
  for (const Element* item : items) {
    if (!is_listed.contains(scene.target_of(*item, ArrowEnd::start)) &&
        !is_listed.contains(scene.target_of(*item, ArrowEnd::end)))
      names.push_back(view.name_of(*item));
  }
  return names;
}

// A person's arrow to such an element stays, with a loose end.
std::vector<std::string> delete_vanished(const Scene& scene, const GraphView& view,
                                         const Graph& graph) {
  std::unordered_set<const Element*> wanted;
  for_each_item(graph, [&](const auto& item, ItemKind kind) {
    const Element* element = view.find(item.id);
    if (element != nullptr && view.kind_of(*element) == kind) wanted.insert(element);
  });
  std::vector<Element*> vanished;
  for (Element* element : view.items()) {
    if (!is_from_notes(view, *element) || wanted.contains(element)) continue;
    vanished.push_back(element);
  }
  std::vector<std::string> names = names_to_report(scene, view, vanished);
  for (const Element* element : std::vector(vanished)) {
    if (Element* label = scene.label_of(*element)) vanished.push_back(label);
  }
  leave_tombstones(scene, vanished);
  return names;
}

Graph missing_items(const GraphView& view, Graph graph) {
  const auto is_drawn = [&](const auto& item) { return view.find(item.id) != nullptr; };
  std::erase_if(graph.nodes, is_drawn);
  std::erase_if(graph.edges, is_drawn);
  std::erase_if(graph.frames, is_drawn);
  return graph;
}

// "[[Note" of "[[Note#Heading]]".
std::string_view linked_note(std::string_view link) {
  return link.substr(0, link.find_first_of("#|]"));
}

// The note that most nodes link to, if there is one: the source of an outline or a Mermaid block.
std::string drawn_source(const GraphView& view) {
  std::unordered_map<std::string_view, std::size_t> uses;
  std::size_t nodes = 0;
  for (const Element* item : view.items()) {
    if (view.kind_of(*item) != ItemKind::node || !is_from_notes(view, *item)) continue;
    ++uses[linked_note(item->get(field::kLink))];
    ++nodes;
  }
  for (const auto& [note, count] : uses) {
    if (count > 1 && 2 * count > nodes && note.starts_with("[[")) return std::string(note);
  }
  return {};
}

GraphPatch changed_fields(const GraphView& view, const Graph& graph) {
  const auto drawn = [&](std::string_view id, ItemKind kind) -> const Element* {
    const Element* element = view.find(id);
    const bool stays =
        element != nullptr && is_from_notes(view, *element) && view.kind_of(*element) == kind;
    return stays ? element : nullptr;
  };
  const std::string source = drawn_source(view);
  GraphPatch patch;
  for (const Node& node : graph.nodes) {
    const Element* element = drawn(node.id, ItemKind::node);
    if (element == nullptr) continue;
    const FieldMerge merge(*element, view.node(*element), node);
    // A move or a rename may have respelt the links to the old source, which is no person's choice.
    const bool has_new_source = !source.empty() &&
                                linked_note(element->get(field::kLink)) == source &&
                                linked_note(node.link) != source && merge.has_changed(4);
    patch.nodes.push_back({.id = node.id,
                           .label = merge.field(0, node.label.value_or(node.id)),
                           .shape = merge.field(1, node.shape),
                           .color = merge.field(2, node.color),
                           .link = has_new_source ? node.link : merge.field(4, node.link),
                           .frame = merge.field(3, node.frame),
                           .compartments = merge.field(5, node.compartments)});
  }
  for (const Edge& edge : graph.edges) {
    const Element* arrow = drawn(edge.id, ItemKind::edge);
    if (arrow == nullptr) continue;
    const Edge now = view.edge(*arrow);
    const FieldMerge merge(*arrow, now, edge);
    // An end is named again, since its node may be about to become a frame, or the reverse.
    patch.edges.push_back({.id = edge.id,
                           .from = now.from == edge.from ? std::optional(edge.from) : std::nullopt,
                           .to = now.to == edge.to ? std::optional(edge.to) : std::nullopt,
                           .label = merge.field(0, edge.label),
                           .line = merge.field(1, edge.line),
                           .arrow = merge.field(2, edge.heads.arrow()),
                           .color = merge.field(3, edge.color),
                           .start_head = merge.field(4, edge.heads.start),
                           .end_head = merge.field(5, edge.heads.end),
                           .start_label = merge.field(6, edge.start_label),
                           .end_label = merge.field(7, edge.end_label)});
  }
  for (const Frame& frame : graph.frames) {
    const Element* element = drawn(frame.id, ItemKind::frame);
    if (element == nullptr) continue;
    const FieldMerge merge(*element, view.frame(*element), frame);
    patch.frames.push_back({.id = frame.id,
                            .label = merge.field(0, frame.label.value_or(frame.id)),
                            .frame = merge.field(1, frame.frame),
                            .color = merge.field(2, frame.color)});
  }
  if (graph.title != view.title() && has_title_from_notes(view)) patch.title = graph.title;
  return patch;
}

void record_sources(const GraphView& view, const Graph& graph,
                    const std::vector<std::string>& added, const LayoutOptions& asked) {
  const std::unordered_set<std::string_view> is_added(added.begin(), added.end());
  std::size_t order = 0;
  for_each_item(graph, [&](const auto& item, ItemKind kind) {
    Element& element = *view.find(item.id);
    if (!is_added.contains(item.id) && !is_from_notes(view, element)) return;
    element.set_tag(tags::kSource, source_tag(source_fields(item)));
    if (kind == ItemKind::node) element.set_tag(tags::kAsked, layout_tag(asked));
    element.set_tag(tags::kOrder, std::to_string(order++));
  });
}

std::unordered_set<const Element*> moved_by_hand(const GraphView& view) {
  std::unordered_set<const Element*> moved;
  for (const Element* item : view.items()) {
    if (!is_where_placed(*item)) moved.insert(item);
  }
  return moved;
}

// For the cards and groups of a chart on a canvas.
template <typename Item>
Result<void> put_in_boxes(const Scene& scene, const GraphView& view, const std::vector<Item>& items,
                          const std::unordered_set<const Element*>& moved,
                          const LayoutOptions& layout) {
  for (const Item& item : items) {
    Element& element = *view.find(item.id);
    if (moved.contains(&element)) continue;
    element.set_box(box_of_item(item));
    VC_CHECK(refit_frame(scene, element));
    record_placement(element, layout);
  }
  return {};
}

}  // namespace

LayoutOptions refreshed_layout(const GraphView& view, const LayoutOptions& asked) {
  const LayoutOptions drawn = view.layout(asked);
  const LayoutOptions last = view.layout(asked, tags::kAsked);
  return {drawn.type == last.type ? asked.type : drawn.type,
          drawn.direction == last.direction ? asked.direction : drawn.direction, drawn.spacing};
}

Result<Refreshed> refresh_drawing(Drawing& drawing, Graph graph, const RefreshOptions& options,
                                  const Progress& progress) {
  const auto& [layout, asked, is_outline] = options;
  const Scene& scene = drawing.scene();
  erase_chart_from_notes(scene);
  const GraphView before(scene);
  const std::vector<Node> as_given = graph.nodes;
  adopt_drawn_ids(before, graph, is_outline);
  name_edges(graph);
  const std::string inventory = inventory_of(graph, as_given);
  Refreshed result{.kept_out = drop_deleted(before, graph)};
  const LayoutOptions last_layout = before.layout(layout);
  // First, or leaving a frame that vanishes would look like a person's change.
  const GraphPatch patch = changed_fields(before, graph);
  result.removed = delete_vanished(scene, before, graph);

  const bool has_boxes = !graph.nodes.empty() && graph.nodes.front().x;
  const std::unordered_set<const Element*> moved = moved_by_hand(before);
  Editor editor(drawing);
  const bool is_blank = scene.live().empty();
  editor.use_layout(layout);
  editor.report_to(progress);
  const GraphView& view = editor.view();
  // Edges last: one may end on the frame that its other end is about to leave.
  Graph missing = missing_items(view, graph);
  if (!is_blank) missing.title.clear();
  const Graph edges{.edges = std::exchange(missing.edges, {})};
  VC_TRY(std::vector<std::string> added, editor.add(missing));
  VC_CHECK(editor.update(patch));
  VC_TRY(const std::vector<std::string> added_edges, editor.add(edges));
  added.insert(added.end(), added_edges.begin(), added_edges.end());
  VC_CHECK(editor.finish());
  record_sources(view, graph, added, asked);
  record_inventory(view, inventory);
  std::vector<Element*> fresh;
  fresh.reserve(added.size());
  for (const std::string& name : added) fresh.push_back(view.find(name));
  result.added = names_to_report(scene, view, fresh);
  if (has_boxes) {
    VC_CHECK(put_in_boxes(scene, view, graph.nodes, moved, layout));
    VC_CHECK(put_in_boxes(scene, view, graph.frames, moved, layout));
    return result;
  }
  if (is_blank || (last_layout == layout && result.removed.empty() && added.empty())) return result;

  RelayoutStart start{.layout = last_layout, .fresh = {fresh.begin(), fresh.end()}};
  for (const Element* item : view.items()) {
    if (!is_from_notes(view, *item) ||
        (view.kind_of(*item) == ItemKind::node && !is_where_placed(*item)))
      start.pinned.insert(item);
  }
  VC_CHECK(lay_out_from(scene, view, layout, start, progress));
  for (Element* item : view.items()) {
    if (!item->tag(tags::kLayout).empty()) item->set_tag(tags::kLayout, layout_tag(layout));
  }
  return result;
}

}  // namespace vc::drawing
