// A scene seen as nodes, edges and frames, whoever drew it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/result.h"
#include "drawing/model/graph.h"
#include "drawing/scene/scene.h"
#include "drawing/scene/silhouette.h"
#include "drawing/scene/tags.h"

namespace vc::drawing {

// An edge is an arrow with both ends bound. A label, like any part, belongs to another item.
enum class ItemKind : std::uint8_t { node, edge, frame, label, other };

struct GraphCounts {
  std::size_t nodes = 0;
  std::size_t edges = 0;
  std::size_t frames = 0;
};

// Names are those of the moment at which the view was made, and those added to it since.
class GraphView {
 public:
  explicit GraphView(const Scene& scene);

  ItemKind kind_of(const Element& element) const;
  // The caller's id, or else the element's own.
  std::string name_of(const Element& element) const;
  // By either id. Null if there is no such live element.
  Element* find(std::string_view name) const;
  // Fails with `element_missing`, suggesting near ids.
  Result<Element*> require(std::string_view name) const;
  // Also fails unless the element is of this kind. `role` says where the caller named it.
  Result<Element*> require(std::string_view name, ItemKind kind, std::string_view role) const;
  void add_name(Element& element, std::string_view name, std::string_view tag = tags::kName);

  // All live elements but labels: ours in the order that they were given, then the others.
  std::vector<Element*> items() const;
  GraphCounts counts() const;
  // Round everything that is painted.
  Box bounds() const;
  // The options that last arranged the drawing, if any have.
  LayoutOptions layout(const LayoutOptions& otherwise = {},
                       std::string_view tag = tags::kLayout) const;

  // An image's `file` is left to the caller, who knows the vault.
  Node node(const Element& element) const;
  Edge edge(const Element& arrow) const;
  Frame frame(const Element& element) const;
  // As it was given or typed, link markup included.
  std::string label(const Element& element) const;
  // Empty for a tint that nobody asked for.
  std::string color(const Element& element) const;
  std::string title() const;

 private:
  const Scene* scene_;
  std::unordered_map<std::string, Element*> by_name_;
};

// What a text element says before wrapping, with its link markup.
std::string_view raw_text(const Element& text);

// The text that heads the drawing, or null.
Element* title_element(const Scene& scene);

// Excalidraw's own four sizes.
double pixels_of(FontSize size);
// How a label is aligned unless a caller says otherwise: a list to the left.
Alignment usual_alignment(std::string_view label, NodeShape shape);
// From this stroke width on, a solid line is thick.
inline constexpr double kThickStroke = 4;

// The value of the `layout` tag.
std::string layout_tag(const LayoutOptions& options);

}  // namespace vc::drawing
