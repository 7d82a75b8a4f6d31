#include "drawing/edit/new_look.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "drawing/edit/node_writer.h"
#include "drawing/edit/paint.h"
#include "drawing/edit/part_writer.h"
#include "drawing/layout/kinds.h"
#include "drawing/model/palette.h"

namespace vc::drawing {
namespace {

constexpr double kRootFontSize = 28;

}  // namespace

Result<void> dress_new_items(OpenEdit& edit, const Graph& graph) {
  const auto has_tint = [&](const Element* node) {
    return node->is_live() && is_tinted(edit.scene, *node);
  };
  const bool tints = edit.is_blank || std::ranges::any_of(edit.scene.all(), has_tint);
  const bool has_branches = diagram_kind(edit.layout.type).branches != nullptr;
  const bool is_among_colours = has_branches || has_chosen_colours(edit.scene, edit.view);
  std::vector<Element*> unsized;
  for (const Node& node : graph.nodes) {
    Element* element = edit.view.find(node.id);
    if (tints) edit.look().tint_node(*element, is_among_colours);
    if (!node.x && !node.width && !node.height && !has_branches) unsized.push_back(element);
  }
  for (Element* arrow : edit.added) {
    if (tints && !has_branches && arrow->is_arrow()) edit.look().tint_edge(*arrow);
  }
  return even_out_sizes(edit.scene, unsized);
}

Result<void> style_branches(OpenEdit& edit) {
  VC_TRY(const SceneGeometry geometry, SceneGeometry::of(edit.scene, edit.view));
  const Diagram& diagram = geometry.diagram();
  const auto branches = diagram_kind(edit.layout.type).branches(diagram);
  const std::unordered_set<const Element*> is_added(edit.added.begin(), edit.added.end());
  std::unordered_map<std::size_t, std::string> colors;  // a branch has that of its first node
  for (std::size_t i = 0; i < branches.size(); ++i) {
    Element* node = geometry.node_element(i);
    if (!branches[i] || !diagram.nodes[i].solid) continue;
    const std::string own = edit.view.node(*node).color;
    const bool is_plain = own.empty() && is_added.contains(node);
    const auto [entry, is_first] =
        colors.try_emplace(*branches[i], is_plain ? branch_color(*branches[i]) : own);
    const std::string& color = entry->second;
    if (!is_plain || color.empty()) continue;
    VC_CHECK(write_color(edit, *node, color));
    if (!is_first && node->is_shape())
      apply_swatch(edit.scene, *node, tint_of(color, edit.scene.background()));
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
      VC_CHECK(write_color(edit, arrow, colors[*branch]));
    }
  }
  for (Element* root : roots) {
    if (is_added.contains(root) && !root->is_frame()) {
      VC_CHECK(enlarge_label(edit, *root, kRootFontSize));
      if (is_tinted(edit.scene, *root)) edit.look().tint_root(*root);
    }
  }
  return {};
}

}  // namespace vc::drawing
