// What a person sees in a scene although no field says so: what is drawn in which shape, which
// loose text names which shape or line, and what the loose ends of lines touch.
#pragma once

#include <cstddef>
#include <unordered_map>
#include <vector>

#include "drawing/geometry/spatial_index.h"
#include "drawing/scene/graph_view.h"

namespace vc::drawing {

// A snapshot: it keeps its answers while the scene is edited. Each is null or empty for an element
// that has come since.
class Composition {
 public:
  Composition(const Scene& scene, const GraphView& view);

  const std::vector<Element*>& items() const { return items_; }
  std::optional<Box> box_of(const Element& item) const;

  // The smallest shape or image that it is drawn in.
  Element* holder_of(const Element& item) const { return part(item).holder; }
  // What is drawn directly in it, and at any depth.
  const std::vector<Element*>& contents_of(const Element& shape) const;
  std::vector<Element*> all_within(const Element& shape) const;

  // The loose text that names a shape or a line without a label.
  Element* inferred_label(const Element& item) const { return part(item).label; }
  // The shape that this text names or stands just above, or the line that this text or mark is on.
  Element* owner_of(const Element& item) const { return part(item).owner; }

  // The text just above a shape without a label, whether or not it names the shape.
  Element* caption_of(const Element& shape) const { return part(shape).caption; }
  // Whether it stands where it does for the sake of others: an arrow, a line that meets something,
  // a caption, or a line's label or mark.
  bool is_follower(const Element& item) const;

  // The node or frame that this end of an arrow or line is bound to, or else touches.
  Element* met_by(const Element& line, ArrowEnd end) const;

  // Forgets that the item is another's label, caption or mark.
  void detach(const Element& item);

 private:
  struct Part {
    Element* element = nullptr;
    Box box{};
    Box bounds{};
    bool is_node = false;
    bool is_arrow_end = false;
    Element* holder = nullptr;
    Element* label = nullptr;
    Element* caption = nullptr;
    Element* owner = nullptr;
    Element* start = nullptr;
    Element* end = nullptr;
    std::vector<Element*> contents{};
  };

  const Part& part(const Element& item) const;
  Part& part(const Element* item) { return parts_[indices_.at(item)]; }
  // For a spot or a strip. Nobody can tell what belongs to what in a deeper pile, and looking
  // through it for each of its items would take quadratic time.
  template <typename Visit>
  void each_at(const Box& place, const Visit& visit) const {
    constexpr int kDeepestPile = 500;
    int seen = 0;
    index_.any_near(place, [&](std::size_t item) { return visit(item), ++seen == kDeepestPile; });
  }
  void find_holders();
  void find_ends();
  Element* touched_by(const Part& line, Point tip, double reach) const;

  // In composition_labels.cpp.
  void find_labels();
  bool is_loose_text(const Part& part) const;
  Element* caption_above(const Part& shape) const;
  Element* headline_in(const Part& shape) const;
  bool is_only_headline(const Part& shape, const Element& text) const;
  void label_lines();
  void find_marks();
  void name(Part& item, Element* text);

  const Scene* scene_;
  std::vector<Element*> items_;
  std::vector<Part> parts_;
  std::unordered_map<const Element*, std::size_t> indices_;
  SpatialIndex index_;  // of the parts' bounds
};

// Whether a caller of ours made it, and not a person.
bool is_ours(const Element& element);

}  // namespace vc::drawing
