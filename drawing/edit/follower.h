// Brings along what hangs on the nodes and frames that an edit moves: arrows, loose lines with
// their marks and labels, and captions.
#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "drawing/scene/composition.h"

namespace vc::drawing {

// Make it before the edit. The arguments must outlive it.
class Follower {
 public:
  Follower(const Scene& scene, const GraphView& view);

  // The scene as it was then.
  const Composition& before() const { return before_; }
  // The caller has said where this one goes.
  void leave(const Element& item) { left_.insert(&item); }
  // A caption or a label that is to go elsewhere is one no longer.
  void detach(const Element& item) { before_.detach(item); }
  bool is_left(const Element& item) const { return left_.contains(&item); }

  // Once the nodes are in place. A line whose ends went the same way keeps its form. Gives the
  // arrows that need a new route, and binds their loose ends to the moved shapes that they touched.
  std::vector<Element*> follow_nodes();
  // The same for plain lines alone, where a layout has seen to the rest.
  void follow_layout();
  // The loose labels and marks of these arrows, but for those that were told where to go.
  std::vector<Element*> riders_of(const std::vector<Element*>& arrows) const;
  // Once the arrows are routed.
  void follow_lines();

 private:
  bool has_changed(const Element* item) const;
  Point motion_at(const Element* item, Point point) const;
  Point motion_of_end(const Element& line, ArrowEnd end, Point tip) const;
  void follow_captions();
  bool follow_ends(Element& line, const ArrowPath& path);
  bool ends_on_a_line(const Element& line, Point tip) const;
  void add_buried_edges(std::vector<Element*>& rerouted) const;

  const Scene& scene_;
  const GraphView& view_;
  Composition before_;
  std::unordered_map<const Element*, ArrowPath> paths_;
  std::unordered_set<const Element*> left_;
};

// Makes a binding of a loose end that touches `target`. It has no geometry until it is routed.
void bind_end(Element& arrow, ArrowEnd end, Element& target);

}  // namespace vc::drawing
