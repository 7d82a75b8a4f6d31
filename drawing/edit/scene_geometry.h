// The link between a scene and the pure geometry that layout and routing work on.
#pragma once

#include <cstddef>
#include <unordered_map>
#include <vector>

#include "base/result.h"
#include "drawing/geometry/diagram.h"
#include "drawing/layout/settle.h"
#include "drawing/scene/graph_view.h"

namespace vc::drawing {

// Elements whose geometry is yet to be fitted in; see DiagramChanges.
struct PendingChanges {
  std::vector<Element*> unplaced{};
  std::vector<Element*> resized{};
  std::vector<Element*> moved{};
  std::vector<Element*> rerouted{};
  std::vector<Element*> relabelled{};
  std::vector<Element*> riders{};  // in nobody's way, since they will follow a rerouted arrow
};

// A snapshot: make another after `apply`. Every arrow is an edge of the diagram, and every other
// element but frames and labels is a node.
class SceneGeometry {
 public:
  static Result<SceneGeometry> of(const Scene& scene, const GraphView& view);

  // With labels as on the shortest arrows, and with labels as wide as they are now.
  const Diagram& diagram() const { return diagram_; }
  Diagram as_drawn() const;
  // A frame where an arrow ends on one, and null for the loose end of an arrow.
  Element* node_element(std::size_t node) const { return nodes_[node]; }
  Element& edge_element(std::size_t edge) const { return *edges_[edge]; }
  Element& frame_element(std::size_t frame) const { return *frames_[frame]; }
  // Leaves out elements that are no longer there.
  DiagramChanges changes_of(const PendingChanges& pending) const;

  // Writes whatever differs in `arranged` to the scene: boxes, labels, routes and bindings. The
  // arrows that `changes` concern are bound anew even if their route is the same.
  Result<void> apply(Diagram arranged, const DiagramChanges& changes = {}) const;

 private:
  explicit SceneGeometry(const Scene& scene) : scene_(&scene) {}
  std::size_t end_node(const Element& arrow, ArrowEnd end, const ArrowPath& path);
  Result<void> add_edge(Element& arrow);
  void write_route(const Diagram& arranged, std::size_t edge) const;
  Result<void> fit_edge_label(Diagram& arranged, std::size_t edge) const;
  void put_end_labels(const Diagram& arranged, const std::vector<std::size_t>& edges) const;
  void frame_edge(const Diagram& arranged, std::size_t edge) const;

  const Scene* scene_;
  Diagram diagram_;
  std::vector<Element*> nodes_;
  std::vector<Element*> edges_;
  std::vector<Element*> frames_;
  std::unordered_map<const Element*, std::size_t> node_indices_;
  std::unordered_map<const Element*, std::size_t> edge_indices_;
  std::unordered_map<const Element*, std::size_t> frame_indices_;
};

// Places, and routes round, what is pending. Nothing else moves.
Result<void> settle_changes(const Scene& scene, const GraphView& view,
                            const PendingChanges& pending, const LayoutOptions& options);

// Its box and its title, without its parent.
Result<DiagramFrame> diagram_frame(const Scene& scene, const Element& frame);
// Has its title and its tint follow its box.
Result<void> refit_frame(const Scene& scene, const Element& frame);

// How the end of `path` meets `target`.
Binding binding_to(const Element& target, const ArrowPath& path, ArrowEnd end);

}  // namespace vc::drawing
