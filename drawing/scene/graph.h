// What is connected to what: the form in which a caller describes a drawing and reads it back.
// Plain values with no geometry to speak of. An empty string means "not given".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace vc::drawing {

enum class NodeShape : std::uint8_t { rectangle, ellipse, diamond, text, image };
enum class EdgeLine : std::uint8_t { solid, dashed, dotted };
enum class EdgeArrow : std::uint8_t { end, start, both, none };

struct Node {
  std::string id{};
  std::optional<std::string> label{};  // the id if absent; empty for a shape without text
  NodeShape shape = NodeShape::rectangle;
  std::string color{};  // a palette name or #rrggbb
  std::string link{};   // a vault path, [[wikilink]] or http(s) URL
  std::string file{};   // an image in the vault
  std::string frame{};  // the id of a Frame
  std::string group{};  // nodes with the same name are selected and dragged together
  std::optional<double> x{}, y{}, width{}, height{};

  bool operator==(const Node&) const = default;
};

struct Edge {
  std::string id{};  // "from->to", then "from->to#2", if empty
  std::string from{};
  std::string to{};
  std::string label{};
  EdgeLine line = EdgeLine::solid;
  EdgeArrow arrow = EdgeArrow::end;
  std::string color{};

  bool operator==(const Edge&) const = default;
};

struct Frame {
  std::string id{};
  std::optional<std::string> label{};                 // the id if absent
  std::optional<double> x{}, y{}, width{}, height{};  // as read; its members decide them

  bool operator==(const Frame&) const = default;
};

// Nodes, edges and frames share one namespace of ids.
struct Graph {
  std::vector<Node> nodes{};
  std::vector<Edge> edges{};
  std::vector<Frame> frames{};

  bool operator==(const Graph&) const = default;
};

}  // namespace vc::drawing
