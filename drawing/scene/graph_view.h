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

namespace vc::drawing {

// The keys under which an element keeps what Excalidraw has no field for.
namespace tags {
inline constexpr std::string_view kNotation = "notation";  // that it was written in
inline constexpr std::string_view kName = "id";            // the caller's id
inline constexpr std::string_view kFormerId = "formerId";  // by which callers know it
inline constexpr std::string_view kOrder = "order";        // its place among the caller's items
inline constexpr std::string_view kColor = "color";        // as the caller spelt it
inline constexpr std::string_view kLabel = "label";     // where no text element holds it as given
inline constexpr std::string_view kFile = "file";       // an image that a plain file has copied
inline constexpr std::string_view kLayout = "layout";   // the options that placed it
inline constexpr std::string_view kPlaced = "placed";   // where they placed it
inline constexpr std::string_view kSource = "source";   // a digest of what a note made of it
inline constexpr std::string_view kAsked = "asked";     // the layout that its notes asked for
inline constexpr std::string_view kInventory = "roll";  // a digest of each item that the notes gave
}  // namespace tags

// An edge is an arrow with both ends bound. A label belongs to its node or edge.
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
  std::string color(const Element& element) const;

 private:
  const Scene* scene_;
  std::unordered_map<std::string, Element*> by_name_;
};

// What a text element says before wrapping, with its link markup.
std::string_view raw_text(const Element& text);

ElementType element_type(NodeShape shape);

// The value of the `layout` tag.
std::string layout_tag(const LayoutOptions& options);

}  // namespace vc::drawing
