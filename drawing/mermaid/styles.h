// The statements that the kinds of graph share: style, classDef, class, linkStyle,
// click, direction and the titles for screen readers.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "drawing/mermaid/cursor.h"
#include "drawing/model/graph.h"
#include "drawing/render/color.h"

namespace vc::drawing::mermaid {

class DiagramBuilder;

// What a drawing can keep of a list of CSS properties. Colours are #rrggbb or empty.
struct Style {
  std::string fill{};
  std::string stroke{};
  std::optional<LineStyle> line{};

  void override_with(const Style& later);
};

// They may be declared before or after what they apply to.
struct Styles {
  template <typename Value>
  using ByName = std::map<std::string, Value, std::less<>>;

  ByName<Style> of_class, of_node, of_link;  // a link goes by its number, or is "default"
  ByName<std::vector<std::string>> classes_of_node;
  ByName<std::string> link_of_node;
  std::optional<std::pair<std::size_t, Cursor>> last_numbered_link;  // the highest in `of_link`

  void add_class(std::string_view id, std::string_view name);
  void apply(Node& node) const;
  void apply(Edge& edge, std::size_t number) const;
  void apply(Frame& frame) const;

 private:
  // `style`, under those of the item's classes and its own.
  Style styled(std::string_view id, Style style) const;
};

// As it looks on white.
std::string opaque_hex(rendering::Color color);

// Reads one such statement, if one begins at the cursor.
Result<bool> read_shared_statement(Cursor& cursor, DiagramBuilder& builder);

// Reads what follows `click`: an id, and what it opens.
Result<void> read_click(Cursor& cursor, DiagramBuilder& builder);

// Reads `:::name` after a node, if it is there.
void read_class_suffix(Cursor& cursor, std::string_view id, DiagramBuilder& builder);

}  // namespace vc::drawing::mermaid
