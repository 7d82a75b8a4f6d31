// What is connected to what: the one model that formats read into and write from. Plain values that
// know no format and no layout. An empty string means "not given".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "drawing/model/layout_options.h"

namespace vc::drawing {

enum class NodeShape : std::uint8_t { rectangle, ellipse, diamond, text, image };
inline constexpr Named<NodeShape> kNodeShapes[] = {{"rectangle", NodeShape::rectangle},
                                                   {"ellipse", NodeShape::ellipse},
                                                   {"diamond", NodeShape::diamond},
                                                   {"text", NodeShape::text},
                                                   {"image", NodeShape::image}};

enum class LineStyle : std::uint8_t { solid, dashed, dotted };
inline constexpr Named<LineStyle> kLineStyles[] = {
    {"solid", LineStyle::solid}, {"dashed", LineStyle::dashed}, {"dotted", LineStyle::dotted}};

// What an edge has at one end. From `one` on, they are the marks of entity-relationship diagrams.
enum class Arrowhead : std::uint8_t {
  none,
  arrow,
  bar,
  circle,
  hollow_circle,
  triangle,
  hollow_triangle,
  diamond,
  hollow_diamond,
  one,
  many,
  one_or_many,
  exactly_one,
  zero_or_one,
  zero_or_many,
};

// Which ends have a head.
enum class EdgeArrow : std::uint8_t { end, start, both, none };
inline constexpr Named<EdgeArrow> kEdgeArrows[] = {{"end", EdgeArrow::end},
                                                   {"start", EdgeArrow::start},
                                                   {"both", EdgeArrow::both},
                                                   {"none", EdgeArrow::none}};

struct EdgeHeads {
  Arrowhead start = Arrowhead::none;
  Arrowhead end = Arrowhead::arrow;

  EdgeArrow arrow() const;
  // A head that is there and stays keeps its form.
  EdgeHeads with(EdgeArrow arrow) const;
  bool operator==(const EdgeHeads&) const = default;
};

inline constexpr EdgeHeads kNoHeads{Arrowhead::none, Arrowhead::none};

struct Node {
  std::string id{};
  std::optional<std::string> label{};  // the id if absent; empty for a shape without text
  NodeShape shape = NodeShape::rectangle;
  std::string color{};  // a palette name or #rrggbb
  std::string link{};   // a vault path, [[wikilink]] or http(s) URL
  std::string file{};   // an image in the vault
  std::string frame{};  // the id of the innermost Frame round it
  std::string group{};  // nodes with the same name are selected and dragged together
  std::optional<double> x{}, y{}, width{}, height{};
  std::vector<std::vector<std::string>> compartments{};  // under the label, each with its lines

  // The label and then all lines, for a format that draws no compartments.
  std::string text() const;
  bool operator==(const Node&) const = default;
};

struct Edge {
  std::string id{};    // "from->to", then "from->to#2", if empty
  std::string from{};  // a node or a frame, as is `to`
  std::string to{};
  std::string label{};
  LineStyle line = LineStyle::solid;
  EdgeHeads heads{};
  std::string color{};

  bool operator==(const Edge&) const = default;
};

struct Frame {
  std::string id{};
  std::optional<std::string> label{};  // the id if absent
  std::string frame{};                 // its parent, which comes before it in the graph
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

// What a reader makes of a Mermaid text, of notes or of a request.
struct SourceGraph {
  Graph graph{};
  LayoutOptions layout{};               // what it asks for, or what suits it
  std::size_t omitted = 0;              // nodes past a limit
  std::vector<std::string> warnings{};  // what was dropped or approximated
};

}  // namespace vc::drawing
