#include "drawing/edit/editor.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/limits.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/canvas/fitting.h"
#include "drawing/edit/additions.h"
#include "drawing/edit/by_hand.h"
#include "drawing/edit/fitting_in.h"
#include "drawing/edit/frame_writer.h"
#include "drawing/edit/new_look.h"
#include "drawing/edit/part_writer.h"
#include "drawing/edit/positions.h"
#include "drawing/edit/removal.h"
#include "drawing/edit/title.h"
#include "drawing/layout/kinds.h"

namespace vc::drawing {
namespace {

Result<void> lay_out_everything(OpenEdit& edit, const Progress& progress) {
  VC_TRY(const SceneGeometry geometry, SceneGeometry::of(edit.scene, edit.view));
  const DiagramChanges changes = geometry.changes_of(edit.pending);
  Diagram arranged = geometry.diagram();
  for (const std::size_t node : changes.moved) arranged.nodes[node].pinned = true;
  edit.warn_of(lay_out(arranged, edit.layout, {}, progress));
  VC_CHECK(progress.check());
  return geometry.apply(std::move(arranged), changes);
}

// No route between a node and the frame round it looks like anything.
Result<void> check_no_edge_to_own_frame(const OpenEdit& edit) {
  std::vector<const Element*> arrows(edit.pending.rerouted.begin(), edit.pending.rerouted.end());
  for (const Element* node : edit.pending.resized) {
    const Element* frame = node->is_regrouped() ? edit.scene.frame_of(*node) : nullptr;
    if (frame == nullptr) continue;
    for (const BoundElement& bound : frame->bound_elements())
      arrows.push_back(edit.scene.find(bound.id));
  }
  for (const Element* arrow : arrows) {
    const Element* from =
        arrow != nullptr ? edit.scene.target_of(*arrow, ArrowEnd::start) : nullptr;
    const Element* to = arrow != nullptr ? edit.scene.target_of(*arrow, ArrowEnd::end) : nullptr;
    if (from == nullptr || to == nullptr || arrow->tag(tags::kName).empty() ||
        (edit.scene.frame_of(*from) != to && edit.scene.frame_of(*to) != from)) {
      continue;
    }
    return Error(Errc::invalid_arguments,
                 fmt::format("The edge {} would join a node to the frame that it lies in.",
                             quote(edit.view.name_of(*arrow))),
                 "Join it to another node of that frame, or delete it.");
  }
  return {};
}

// Obsidian follows only the links in the Markdown lists, which have no room for the ids of shapes
// drawn by hand. Callers go on using the id that they know.
void make_listable(OpenEdit& edit) {
  std::vector<Element*> reissued;
  std::unordered_set<const Element*> seen;
  for (Element* element : std::exchange(edit.listed, {})) {
    if (!edit.drawing.file().is_markdown() || !element->is_live() ||
        is_listable_id(element->id()) || !seen.insert(element).second) {
      continue;
    }
    reissued.push_back(element);
    const std::string id(element->id());
    if (edit.view.name_of(*element) == id) edit.view.add_name(*element, id, tags::kFormerId);
  }
  if (!reissued.empty()) edit.scene.reissue_ids(reissued);
}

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

Result<std::vector<std::string>> Editor::add(Graph graph) {
  if (edit_.is_canvas()) VC_CHECK(fit_to_canvas(graph, edit_.warnings));
  VC_CHECK(check_graph_size(graph.nodes.size(), graph.edges.size(), graph.frames.size()));
  edit_.notation = std::max(edit_.notation, graph.notation);
  edit_.follower();
  VC_CHECK(add_frames(edit_, graph.frames));
  std::vector<std::string> names;
  VC_CHECK(add_nodes(edit_, graph, names));
  if (!graph.title.empty()) VC_CHECK(write_title(edit_, graph.title));
  VC_CHECK(add_edges(edit_, graph, names));
  if (!edit_.is_canvas()) VC_CHECK(dress_new_items(edit_, graph));
  VC_CHECK(ask_for_places(edit_, graph, names));
  for (const Frame& frame : graph.frames) names.push_back(frame.id);
  if (edit_.scene.all().size() > limits::kDrawingElements) {
    return limit_error("The drawing", counted(limits::kDrawingElements, "element"), "Split it.");
  }
  return names;
}

Result<std::vector<std::string>> Editor::update(GraphPatch patch) {
  if (edit_.is_canvas()) fit_to_canvas(patch, edit_.warnings);
  VC_CHECK(check_graph_size(patch.nodes.size(), patch.edges.size(), patch.frames.size()));
  std::vector<std::string> names;
  edit_.follower();
  // All are compared with the drawing before any changes it.
  std::vector<std::pair<Element*, NodePatch>> nodes;
  for (const NodePatch& node : patch.nodes) {
    VC_TRY(Element* const element, edit_.view.require(node.id, ItemKind::node, "In nodes"));
    nodes.emplace_back(element, without_repeats(edit_, *element, node));
  }
  for (const auto& [element, node] : nodes) {
    if (element->is_live()) VC_CHECK(change_node(edit_, *element, node));
    names.push_back(node.id);
  }
  for (const EdgePatch& edge : patch.edges) {
    // An arrow with a loose end is no edge yet, but can be made one.
    Element* arrow = edit_.view.find(edge.id);
    if (arrow == nullptr || !arrow->is_arrow()) {
      VC_TRY(arrow, edit_.view.require(edge.id, ItemKind::edge, "In edges"));
    }
    VC_CHECK(change_edge(edit_, *arrow, edge));
    names.push_back(edge.id);
  }
  if (patch.title) VC_CHECK(write_title(edit_, *patch.title));
  for (const FramePatch& frame : patch.frames) {
    names.push_back(frame.id);
    if (Element* shape = edit_.view.find(frame.id); shape != nullptr && shape->is_shape()) {
      const NodePatch as_node{.id = frame.id,
                              .label = frame.label,
                              .color = frame.color,
                              .frame = frame.frame,
                              .x = frame.x,
                              .y = frame.y,
                              .width = frame.width,
                              .height = frame.height};
      VC_CHECK(change_node(edit_, *shape, without_repeats(edit_, *shape, as_node)));
      continue;
    }
    VC_TRY(Element* const element, edit_.view.require(frame.id, ItemKind::frame, "In frames"));
    VC_CHECK(write_frame(edit_, *element, frame));
  }
  return names;
}

Result<std::vector<std::string>> Editor::remove(const std::vector<std::string>& ids) {
  return remove_items(edit_, ids);
}

Result<void> Editor::finish() {
  VC_CHECK(check_no_edge_to_own_frame(edit_));
  if (diagram_kind(edit_.layout.type).branches != nullptr && !edit_.added.empty())
    VC_CHECK(style_branches(edit_));
  // A node that only grew is still where its layout meant it to be.
  std::vector<Element*> placed = edit_.pending.unplaced;
  std::ranges::copy_if(edit_.pending.resized, std::back_inserter(placed), [&](const Element* node) {
    return is_where_placed(*node) &&
           std::ranges::find(edit_.placements, node, &PlaceRequest::node) == edit_.placements.end();
  });
  const bool may_overlap =
      edit_.is_blank
          ? !edit_.pending.moved.empty() || !edit_.placements.empty() || !edit_.frame_boxes.empty()
          : !edit_.added.empty() || !edit_.pending.moved.empty() ||
                !edit_.pending.resized.empty() || !edit_.placements.empty() ||
                !edit_.frame_boxes.empty();
  const Progress unheard;
  VC_CHECK(edit_.is_blank ? lay_out_everything(edit_, progress_ != nullptr ? *progress_ : unheard)
                          : fit_in(edit_, true));
  VC_CHECK(fit_in_the_rest(edit_));
  if (may_overlap) VC_CHECK(warn_of_overlaps(edit_));
  for (Element* node : placed) record_placement(*node, edit_.layout);
  place_title(edit_.scene);
  make_listable(edit_);
  edit_.is_blank = edit_.scene.live().empty();
  edit_.pending = {};
  edit_.following.reset();
  edit_.added.clear();
  return {};
}

}  // namespace vc::drawing
