// The colours and sizes of what was given none, so that a drawing looks designed. They are noted in
// tags, and do not read back as anybody's choice.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/result.h"
#include "drawing/scene/graph_view.h"

namespace vc::drawing {

inline constexpr double kLightStroke = 1.5;

class DefaultLook {
 public:
  DefaultLook(const Scene& scene, const GraphView& view);

  // Each gets another hue than the one before.
  void tint_frame(Element& frame);
  // By its shape and its frame. Where colours were asked for they mean something, and the other
  // nodes are grey.
  void tint_node(Element& node, bool is_among_colours) const;
  // Dark, among the colours of its branches.
  void tint_root(Element& node) const;
  // Lighter than the nodes, which are what a diagram is about.
  void tint_edge(Element& arrow) const;

 private:
  const Scene& scene_;
  const GraphView& view_;
  std::size_t tinted_frames_ = 0;
};

// Whether the node still has the colour that DefaultLook gave it.
bool is_tinted(const Scene& scene, const Element& node);
// Whether somebody chose the colour of a labelled shape.
bool has_chosen_colours(const Scene& scene, const GraphView& view);
// The palette's name for a frame's own tint or colour, or nothing.
std::string hue_of_frame(const Element& frame);

// Gives new shapes the size that others of their kind have, or else one size for each kind. Those
// whose labels need much more than the rest share a larger one.
Result<void> even_out_sizes(const Scene& scene, const std::vector<Element*>& shapes);
// That size, if the shape still has it.
std::optional<Size> shared_size(const Element& shape);

}  // namespace vc::drawing
