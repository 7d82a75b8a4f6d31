#include "drawing/edit/editor.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/limits.h"
#include "base/remedy.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/canvas/fitting.h"
#include "drawing/edit/paint.h"
#include "drawing/edit/title.h"
#include "drawing/layout/kinds.h"
#include "drawing/model/palette.h"
#include "drawing/scene/parts.h"

namespace vc::drawing {
namespace {

constexpr double kRootFontSize = 28;

std::string placement_of(const Element& node) {
  return fmt::format("{:.0f},{:.0f}", node.get(field::kX) + 0.0, node.get(field::kY) + 0.0);
}

// For an Edge or an EdgePatch.
template <typename Item>
Result<void> check_not_ordered(const Item& edge) {
  if (edge.before.empty() && edge.after.empty()) return {};
  return Error(Errc::invalid_arguments, "Only the messages of a sequence diagram have an order.",
               "Leave out `before` and `after`.");
}

// Hands out "a->b", "a->b#2" and so on, passing over the ids that are taken.
class EdgeNamer {
 public:
  EdgeNamer(const GraphView& view, const std::vector<Edge>& edges) : view_(view) {
    for (const Edge& edge : edges) reserved_.insert(edge.id);
  }

  std::string name(const Edge& edge) {
    if (!edge.id.empty()) return edge.id;
    const std::string stem = edge.from + "->" + edge.to;
    for (std::size_t& number = used_[stem];;) {
      std::string name = ++number == 1 ? stem : fmt::format("{}#{}", stem, number);
      if (view_.find(name) == nullptr && !reserved_.contains(name)) return name;
    }
  }

 private:
  const GraphView& view_;
  std::unordered_set<std::string_view> reserved_;
  std::unordered_map<std::string, std::size_t> used_;
};

}  // namespace

Result<void> check_graph_size(std::size_t nodes, std::size_t edges, std::size_t frames) {
  if (nodes <= limits::kGraphNodes && edges <= limits::kGraphEdges &&
      frames <= limits::kGraphNodes) {
    return {};
  }
  return limit_error("The graph",
                     fmt::format("{} nodes and {} edges", limits::kGraphNodes, limits::kGraphEdges),
                     "Split it into several drawings.");
}

void record_placement(Element& node, const LayoutOptions& layout) {
  if (node.tag(tags::kName).empty()) return;
  node.set_tag(tags::kLayout, layout_tag(layout));
  node.set_tag(tags::kPlaced, placement_of(node));
}

bool is_where_placed(const Element& node) {
  return node.tag(tags::kPlaced) == placement_of(node);
}

Editor::Editor(Drawing& drawing, ImageFinder find_image)
    : drawing_(drawing),
      scene_(drawing.scene()),
      view_(scene_),
      find_image_(std::move(find_image)),
      style_(ElementStyle::of_scene(scene_)),
      layout_(view_.layout()),
      is_blank_(scene_.live().empty()),
      pending_{.moved = drawing.outgrown()} {
  for (const Element* element : scene_.live()) {
    const std::int64_t order = parse_integer(element->tag(tags::kOrder)).value_or(-1);
    next_order_ = std::max(next_order_, std::min<std::int64_t>(order, INT32_MAX) + 1);
    notation_ = std::max(notation_, value_in(kNotations, element->tag(tags::kNotation)));
  }
}

void Editor::start_over(DrawingStyle style) {
  for (Element* element : scene_.live()) element->set(field::kIsDeleted, true);
  style_ = ElementStyle::of_style(style);
  look_.reset();
  notation_ = Notation::flowchart;
  is_blank_ = true;
  next_order_ = 0;
  pending_ = {};
  follower_.reset();
}

Result<Element*> Editor::create(std::string_view name, ElementType type) {
  if (name.empty()) {
    return Error(Errc::invalid_arguments, "An id is empty.", "Give each node and frame an id.");
  }
  if (view_.find(name) != nullptr) {
    return Error(Errc::duplicate_id, fmt::format("The id {} is in use already.", quote(name)),
                 Remedy::edit_drawing, "Nodes, edges and frames each need an id of their own.")
        .with("id", std::string(name));
  }
  Element& element = scene_.create(name, type);
  style_.apply(element);
  view_.add_name(element, name);
  element.set_tag(tags::kOrder, std::to_string(next_order_++));
  added_.push_back(&element);
  return &element;
}

Result<void> Editor::add_node(const Node& node) {
  if (node.x.has_value() != node.y.has_value()) {
    return Error(Errc::invalid_arguments,
                 fmt::format("The node {} has only one of x and y.", quote(node.id)),
                 "Give both to place it, or neither to have it placed.");
  }
  const bool is_picture = !is_canvas() && !node.file.empty() && node.shape == NodeShape::rectangle;
  const NodeShape shape = is_picture ? NodeShape::image : node.shape;
  VC_TRY(Element* const element, create(node.id, element_type(shape)));
  const auto given = [](const std::string& value) {
    return value.empty() ? std::nullopt : std::optional(value);
  };
  if (!node.x) pending_.unplaced.push_back(element);
  return write_node(*element,
                    {node.id, node.label, shape, node.color, given(node.link), given(node.file),
                     given(node.frame), given(node.group), node.x, node.y, node.width, node.height,
                     node.compartments, node.font_size, node.align},
                    true);
}

Result<void> Editor::add_edge(const Edge& edge, std::string_view name) {
  VC_CHECK(check_not_ordered(edge));
  VC_TRY(Element* const arrow, create(name, ElementType::arrow));
  arrow->set_heads(edge.heads);
  return write_edge(*arrow,
                    {std::string(name), edge.from, edge.to, edge.label, edge.line, std::nullopt,
                     edge.color, std::nullopt, std::nullopt, edge.start_label, edge.end_label});
}

DefaultLook& Editor::look() {
  if (!look_) look_.emplace(scene_, view_);
  return *look_;
}

// What is added to a drawing without tints stays as plain as the rest.
Result<void> Editor::dress_new_items(const Graph& graph) {
  const auto has_tint = [&](const Element* node) {
    return node->is_live() && is_tinted(scene_, *node);
  };
  const bool tints = is_blank_ || std::ranges::any_of(scene_.all(), has_tint);
  const bool has_branches = diagram_kind(layout_.type).branches != nullptr;
  const bool is_among_colours = has_branches || has_chosen_colours(scene_, view_);
  std::vector<Element*> unsized;
  for (const Node& node : graph.nodes) {
    Element* element = view_.find(node.id);
    if (tints) look().tint_node(*element, is_among_colours);
    if (!node.x && !node.width && !node.height && !has_branches) unsized.push_back(element);
  }
  for (Element* arrow : added_) {
    if (tints && !has_branches && arrow->is_arrow()) look().tint_edge(*arrow);
  }
  return even_out_sizes(scene_, unsized);
}

Result<std::vector<std::string>> Editor::add(Graph graph) {
  if (is_canvas()) VC_CHECK(fit_to_canvas(graph, warnings_));
  VC_CHECK(check_graph_size(graph.nodes.size(), graph.edges.size(), graph.frames.size()));
  notation_ = std::max(notation_, graph.notation);
  follower();
  VC_CHECK(add_frames(graph.frames));
  std::vector<std::string> names;
  for (const Node& node : graph.nodes) {
    VC_CHECK(add_node(node));
    names.push_back(node.id);
    if (graph.notation != Notation::flowchart)
      view_.find(node.id)->set_tag(tags::kNotation, name_in(kNotations, graph.notation));
  }
  if (!graph.title.empty()) VC_CHECK(write_title(graph.title));
  EdgeNamer namer(view_, graph.edges);
  for (const Edge& edge : graph.edges) {
    names.push_back(namer.name(edge));
    VC_CHECK(add_edge(edge, names.back()));
  }
  if (!is_canvas()) VC_CHECK(dress_new_items(graph));
  VC_CHECK(ask_for_places(graph, names));
  for (const Frame& frame : graph.frames) names.push_back(frame.id);
  if (scene_.all().size() > limits::kDrawingElements) {
    return limit_error("The drawing", counted(limits::kDrawingElements, "element"), "Split it.");
  }
  return names;
}

Result<std::vector<std::string>> Editor::update(GraphPatch patch) {
  if (is_canvas()) fit_to_canvas(patch, warnings_);
  VC_CHECK(check_graph_size(patch.nodes.size(), patch.edges.size(), patch.frames.size()));
  std::vector<std::string> names;
  follower();
  // All are compared with the drawing before any changes it.
  std::vector<std::pair<Element*, NodePatch>> nodes;
  for (const NodePatch& node : patch.nodes) {
    VC_TRY(Element* const element, view_.require(node.id, ItemKind::node, "In nodes"));
    nodes.emplace_back(element, without_repeats(*element, node));
  }
  for (const auto& [element, node] : nodes) {
    if (element->is_live()) VC_CHECK(change_node(*element, node));
    names.push_back(node.id);
  }
  for (const EdgePatch& edge : patch.edges) {
    VC_CHECK(check_not_ordered(edge));
    // An arrow with a loose end is no edge yet, but can be made one.
    Element* arrow = view_.find(edge.id);
    if (arrow == nullptr || !arrow->is_arrow()) {
      VC_TRY(arrow, view_.require(edge.id, ItemKind::edge, "In edges"));
    }
    VC_CHECK(change_edge(*arrow, edge));
    names.push_back(edge.id);
  }
  if (patch.title) VC_CHECK(write_title(*patch.title));
  for (const FramePatch& frame : patch.frames) {
    names.push_back(frame.id);
    if (Element* shape = view_.find(frame.id); shape != nullptr && shape->is_shape()) {
      const NodePatch as_node{.id = frame.id,
                              .label = frame.label,
                              .color = frame.color,
                              .frame = frame.frame,
                              .x = frame.x,
                              .y = frame.y,
                              .width = frame.width,
                              .height = frame.height};
      VC_CHECK(change_node(*shape, without_repeats(*shape, as_node)));
      continue;
    }
    VC_TRY(Element* const element, view_.require(frame.id, ItemKind::frame, "In frames"));
    VC_CHECK(write_frame(*element, frame));
  }
  return names;
}

Result<std::vector<std::string>> Editor::remove(const std::vector<std::string>& ids) {
  const Composition& before = follower().before();
  std::vector<Element*> deleted;
  std::unordered_set<const Element*> is_deleted;
  const auto mark_deleted = [&](Element* element) {
    if (is_deleted.insert(element).second) deleted.push_back(element);
  };
  for (const std::string& id : ids) {
    VC_TRY(Element* const element, view_.require(id));
    mark_deleted(element);
    if (Element* label = before.inferred_label(*element)) mark_deleted(label);
  }
  // By what the arrows and labels say, since a shape's own list may be incomplete.
  const std::vector<Element*> live = scene_.live();
  for (Element* element : live) {
    if (element->is_arrow() && (is_deleted.contains(scene_.target_of(*element, ArrowEnd::start)) ||
                                is_deleted.contains(scene_.target_of(*element, ArrowEnd::end)))) {
      mark_deleted(element);
    }
  }
  for (Element* element : live) {
    const Element* line = before.owner_of(*element);
    if (line != nullptr && line->is_linear() && is_deleted.contains(line)) mark_deleted(element);
  }
  std::vector<std::string> names;
  names.reserve(deleted.size());
  for (const Element* element : deleted) names.push_back(view_.name_of(*element));
  for (Element* element : live) {
    if (is_deleted.contains(scene_.container_of(*element))) mark_deleted(element);
  }
  leave_tombstones(scene_, deleted);
  return names;
}

// Gives a new root large letters, and each new node the colour of its branch.
Result<void> Editor::style_branches() {
  VC_TRY(const SceneGeometry geometry, SceneGeometry::of(scene_, view_));
  const Diagram& diagram = geometry.diagram();
  const auto branches = diagram_kind(layout_.type).branches(diagram);
  const std::unordered_set<const Element*> is_added(added_.begin(), added_.end());
  std::unordered_map<std::size_t, std::string> colors;  // a branch has that of its first node
  for (std::size_t i = 0; i < branches.size(); ++i) {
    Element* node = geometry.node_element(i);
    if (!branches[i] || !diagram.nodes[i].solid) continue;
    const std::string own = view_.node(*node).color;
    const bool is_plain = own.empty() && is_added.contains(node);
    const auto [entry, is_first] =
        colors.try_emplace(*branches[i], is_plain ? branch_color(*branches[i]) : own);
    const std::string& color = entry->second;
    if (!is_plain || color.empty()) continue;
    VC_CHECK(write_color(*node, color));
    if (!is_first && node->is_shape())
      apply_swatch(scene_, *node, tint_of(color, scene_.background()));
  }
  std::unordered_set<Element*> roots;
  for (std::size_t i = 0; i < diagram.edges.size(); ++i) {
    const std::size_t from = diagram.edges[i].from;
    const std::size_t to = diagram.edges[i].to;
    if (branches[from].has_value() != branches[to].has_value()) {
      roots.insert(geometry.node_element(branches[from] ? to : from));
    }
    Element& arrow = geometry.edge_element(i);
    const std::optional<std::size_t> branch = branches[to] ? branches[to] : branches[from];
    if (branch && is_added.contains(&arrow) && arrow.tag(tags::kColor).empty()) {
      VC_CHECK(write_color(arrow, colors[*branch]));
    }
  }
  for (Element* root : roots) {
    if (is_added.contains(root) && !root->is_frame()) {
      VC_CHECK(enlarge_label(*root, kRootFontSize));
      if (is_tinted(scene_, *root)) look().tint_root(*root);
    }
  }
  return {};
}

void Editor::warn_of(LayoutOutcome outcome) {
  if (outcome == LayoutOutcome::as_asked) return;
  warn(
      "The nodes are in layers instead: the graph is far from a tree, or its frames cut across the "
      "branches.");
}

Result<void> Editor::lay_out_everything() {
  VC_TRY(const SceneGeometry geometry, SceneGeometry::of(scene_, view_));
  const DiagramChanges changes = geometry.changes_of(pending_);
  Diagram arranged = geometry.diagram();
  for (const std::size_t node : changes.moved) arranged.nodes[node].pinned = true;
  const Progress unheard;
  const Progress& progress = progress_ != nullptr ? *progress_ : unheard;
  warn_of(lay_out(arranged, layout_, {}, progress));
  VC_CHECK(progress.check());
  return geometry.apply(std::move(arranged), changes);
}

// No route between a node and the frame round it looks like anything.
Result<void> Editor::check_no_edge_to_own_frame() const {
  std::vector<const Element*> arrows(pending_.rerouted.begin(), pending_.rerouted.end());
  for (const Element* node : pending_.resized) {
    const Element* frame = node->is_regrouped() ? scene_.frame_of(*node) : nullptr;
    if (frame == nullptr) continue;
    for (const BoundElement& bound : frame->bound_elements())
      arrows.push_back(scene_.find(bound.id));
  }
  for (const Element* arrow : arrows) {
    const Element* from = arrow != nullptr ? scene_.target_of(*arrow, ArrowEnd::start) : nullptr;
    const Element* to = arrow != nullptr ? scene_.target_of(*arrow, ArrowEnd::end) : nullptr;
    if (from == nullptr || to == nullptr || arrow->tag(tags::kName).empty() ||
        (scene_.frame_of(*from) != to && scene_.frame_of(*to) != from)) {
      continue;
    }
    return Error(Errc::invalid_arguments,
                 fmt::format("The edge {} would join a node to the frame that it lies in.",
                             quote(view_.name_of(*arrow))),
                 "Join it to another node of that frame, or delete it.");
  }
  return {};
}

// Obsidian follows only the links in the Markdown lists, which have no room for the ids of shapes
// drawn by hand. Callers go on using the id that they know.
void Editor::make_listable() {
  std::vector<Element*> reissued;
  std::unordered_set<const Element*> seen;
  for (Element* element : std::exchange(listed_, {})) {
    if (!drawing_.file().is_markdown() || !element->is_live() || is_listable_id(element->id()) ||
        !seen.insert(element).second) {
      continue;
    }
    reissued.push_back(element);
    const std::string id(element->id());
    if (view_.name_of(*element) == id) view_.add_name(*element, id, tags::kFormerId);
  }
  if (!reissued.empty()) scene_.reissue_ids(reissued);
}

Result<void> Editor::finish() {
  VC_CHECK(check_no_edge_to_own_frame());
  if (diagram_kind(layout_.type).branches != nullptr && !added_.empty()) VC_CHECK(style_branches());
  // A node that only grew is still where its layout meant it to be.
  std::vector<Element*> placed = pending_.unplaced;
  std::ranges::copy_if(pending_.resized, std::back_inserter(placed), [&](const Element* node) {
    return is_where_placed(*node) &&
           std::ranges::find(placements_, node, &Placement::node) == placements_.end();
  });
  const bool may_overlap =
      is_blank_ ? !pending_.moved.empty() || !placements_.empty() || !frame_boxes_.empty()
                : !added_.empty() || !pending_.moved.empty() || !pending_.resized.empty() ||
                      !placements_.empty() || !frame_boxes_.empty();
  VC_CHECK(is_blank_ ? lay_out_everything() : fit_in(true));
  VC_CHECK(fit_in_the_rest());
  if (may_overlap) VC_CHECK(warn_of_overlaps());
  for (Element* node : placed) record_placement(*node, layout_);
  place_title(scene_);
  make_listable();
  is_blank_ = scene_.live().empty();
  pending_ = {};
  follower_.reset();
  added_.clear();
  return {};
}

void leave_tombstones(const Scene& scene, const std::vector<Element*>& elements) {
  std::unordered_set<std::string> ids;
  std::vector<Element*> all = elements;
  for (const Element* element : elements) {
    std::ranges::copy(scene.parts(*element), std::back_inserter(all));
    if (!element->is_box()) continue;
    for (Element* member : scene.live()) {
      if (member->links().box == element) set_frame(scene, *member, scene.frame_of(*element));
    }
  }
  for (Element* element : all) {
    element->set(field::kIsDeleted, true);
    ids.emplace(element->id());
  }
  const auto is_deleted = [&](std::string_view id) {
    return !id.empty() && ids.contains(std::string(id));
  };
  for (Element* element : scene.live()) {
    std::vector<BoundElement> bound = element->bound_elements();
    if (std::erase_if(bound, [&](const BoundElement& item) { return is_deleted(item.id); }) > 0) {
      element->set_bound_elements(bound);
    }
    if (is_deleted(element->get(field::kFrameId))) element->set(field::kFrameId, "");
    for (const ArrowEnd end : {ArrowEnd::start, ArrowEnd::end}) {
      if (is_deleted(element->bound_to(end))) element->set_binding(end, std::nullopt);
    }
  }
}

}  // namespace vc::drawing
