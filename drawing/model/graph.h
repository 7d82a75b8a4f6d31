// What is connected to what: the one model that formats read into and write from. Plain values that
// know no format and no layout. An empty string means "not given".
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "drawing/model/layout_options.h"

namespace vc::drawing {

enum class NodeShape : std::uint8_t {
  rectangle,
  ellipse,
  diamond,
  text,
  image,
  rounded,
  pill,
  circle,
  cylinder,
  hexagon,
  parallelogram,
  subroutine,
  document,
  note,
  actor,
};
inline constexpr Named<NodeShape> kNodeShapes[] = {{"rectangle", NodeShape::rectangle},
                                                   {"ellipse", NodeShape::ellipse},
                                                   {"diamond", NodeShape::diamond},
                                                   {"text", NodeShape::text},
                                                   {"image", NodeShape::image},
                                                   {"rounded", NodeShape::rounded},
                                                   {"pill", NodeShape::pill},
                                                   {"circle", NodeShape::circle},
                                                   {"cylinder", NodeShape::cylinder},
                                                   {"hexagon", NodeShape::hexagon},
                                                   {"parallelogram", NodeShape::parallelogram},
                                                   {"subroutine", NodeShape::subroutine},
                                                   {"document", NodeShape::document},
                                                   {"note", NodeShape::note},
                                                   {"actor", NodeShape::actor}};

enum class FontSize : std::uint8_t { small, medium, large, extra_large };
inline constexpr Named<FontSize> kFontSizes[] = {{"s", FontSize::small},
                                                 {"m", FontSize::medium},
                                                 {"l", FontSize::large},
                                                 {"xl", FontSize::extra_large}};

// Left or top, centre, and right or bottom.
enum class Alignment : std::uint8_t { start, middle, end };
inline constexpr Named<Alignment> kTextAlignments[] = {
    {"left", Alignment::start}, {"center", Alignment::middle}, {"right", Alignment::end}};

enum class LineStyle : std::uint8_t { solid, dashed, dotted, thick };
inline constexpr Named<LineStyle> kLineStyles[] = {{"solid", LineStyle::solid},
                                                   {"dashed", LineStyle::dashed},
                                                   {"dotted", LineStyle::dotted},
                                                   {"thick", LineStyle::thick}};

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

// By Excalidraw's names.
inline constexpr Named<Arrowhead> kArrowheadNames[] = {
    {"arrow", Arrowhead::arrow},
    {"none", Arrowhead::none},
    {"bar", Arrowhead::bar},
    {"circle", Arrowhead::circle},
    {"circle_outline", Arrowhead::hollow_circle},
    {"triangle", Arrowhead::triangle},
    {"triangle_outline", Arrowhead::hollow_triangle},
    {"diamond", Arrowhead::diamond},
    {"diamond_outline", Arrowhead::hollow_diamond},
    {"crowfoot_one", Arrowhead::one},
    {"crowfoot_many", Arrowhead::many},
    {"crowfoot_one_or_many", Arrowhead::one_or_many},
    {"cardinality_exactly_one", Arrowhead::exactly_one},
    {"cardinality_zero_or_one", Arrowhead::zero_or_one},
    {"cardinality_zero_or_many", Arrowhead::zero_or_many}};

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

// Beside which node another is to stand: one of the four holds its id.
struct Place {
  std::string left_of{}, right_of{}, above{}, below{};

  bool operator==(const Place&) const = default;
};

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
  std::optional<FontSize> font_size{};
  std::optional<Alignment> align{};  // a list to the left, and all else in the middle, if absent
  std::optional<Place> place{};
  std::string between{};  // the edge that a new node splits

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
  std::string start_label{}, end_label{};  // beside its ends, such as "1" and "0..*"
  std::string before{}, after{};  // in a sequence, the message next to which a new one goes

  bool operator==(const Edge&) const = default;
};

struct Frame {
  std::string id{};
  std::optional<std::string> label{};  // the id if absent
  std::string frame{};                 // its parent, which comes before it in the graph
  std::optional<double> x{}, y{}, width{}, height{};  // as read; its members decide them
  std::string color{};                                // a tint of its own is chosen if empty
  std::optional<LayoutDirection> direction{};         // of its members, if not the drawing's

  bool operator==(const Frame&) const = default;
};

// The conventions that a graph was written in, and is written back in.
enum class Notation : std::uint8_t { flowchart, state, classes, entities, mindmap };
inline constexpr Named<Notation> kNotations[] = {{"flowchart", Notation::flowchart},
                                                 {"state", Notation::state},
                                                 {"class", Notation::classes},
                                                 {"er", Notation::entities},
                                                 {"mindmap", Notation::mindmap}};

// Nodes, edges and frames share one namespace of ids.
struct Graph {
  std::vector<Node> nodes{};
  std::vector<Edge> edges{};
  std::vector<Frame> frames{};
  std::string title{};
  Notation notation = Notation::flowchart;

  bool operator==(const Graph&) const = default;
};

struct Chart;

// What a reader makes of a Mermaid text, of notes or of a request.
struct SourceGraph {
  Graph graph{};
  LayoutOptions layout{};                // what it asks for, or what suits it
  std::size_t omitted = 0;               // nodes past a limit
  std::vector<std::string> warnings{};   // what was dropped or approximated
  std::shared_ptr<const Chart> chart{};  // where the graph is only a part of what was read
};

}  // namespace vc::drawing
