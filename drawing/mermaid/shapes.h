// How Mermaid spells shapes and the ends of lines, for its readers and writers alike.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "drawing/model/graph.h"

namespace vc::drawing::mermaid {

struct BracketShape {
  std::string_view open, close;
  NodeShape shape;
  std::string_view approximated{};  // its name, if a drawing has no such shape
};

// Of flowcharts and of mind maps, longest first.
inline constexpr BracketShape kBracketShapes[] = {
    {"(((", ")))", NodeShape::circle, "double circle"},
    {"((", "))", NodeShape::circle},
    {"([", "])", NodeShape::pill},
    {"(-", "-)", NodeShape::ellipse},
    {"[[", "]]", NodeShape::subroutine},
    {"[(", ")]", NodeShape::cylinder},
    {"[/", "/]", NodeShape::parallelogram},
    {"[\\", "\\]", NodeShape::parallelogram},
    {"[/", "\\]", NodeShape::parallelogram, "trapezoid"},
    {"[\\", "/]", NodeShape::parallelogram, "trapezoid"},
    {"{{", "}}", NodeShape::hexagon},
    {"[", "]", NodeShape::rectangle},
    {"(", ")", NodeShape::rounded},
    {"{", "}", NodeShape::diamond},
    {">", "]", NodeShape::rectangle, "flag"},
};
inline constexpr BracketShape kTopicShapes[] = {
    {"((", "))", NodeShape::circle},  {"))", "((", NodeShape::ellipse, "bang"},
    {"{{", "}}", NodeShape::hexagon}, {"[", "]", NodeShape::rectangle},
    {"(", ")", NodeShape::rounded},   {")", "(", NodeShape::ellipse, "cloud"},
};

// A node that has no text.
enum class Sign : std::uint8_t { start, end, choice, bar };

struct SignLook {
  NodeShape shape;
  double width, height;
  std::string_view color;
};

// In the order of Sign.
inline constexpr std::array<SignLook, 4> kSignLooks = {
    {{NodeShape::ellipse, 28, 28, "#343a40"},
     {NodeShape::ellipse, 28, 28, "gray"},
     {NodeShape::diamond, 48, 48, ""},
     {NodeShape::rectangle, 120, 12, "#343a40"}}};

inline std::optional<Sign> sign_of(const Node& node) {
  if (node.label != "" || !node.compartments.empty()) return std::nullopt;
  if (node.shape == NodeShape::diamond) return Sign::choice;
  const bool is_dark = node.color == kSignLooks.front().color;
  if (node.shape == NodeShape::ellipse) return is_dark ? Sign::start : Sign::end;
  return is_dark && node.shape == NodeShape::rectangle ? std::optional(Sign::bar) : std::nullopt;
}

struct LineEnd {
  std::string_view left, right;  // as written before and after the line
  Arrowhead head;
};

// Longest first. The last is a lollipop.
inline constexpr LineEnd kClassEnds[] = {{"<|", "|>", Arrowhead::hollow_triangle},
                                         {"<", ">", Arrowhead::arrow},
                                         {"*", "*", Arrowhead::diamond},
                                         {"o", "o", Arrowhead::hollow_diamond},
                                         {"()", "()", Arrowhead::hollow_circle}};

inline constexpr LineEnd kCrowsFeet[] = {{"||", "||", Arrowhead::exactly_one},
                                         {"|o", "o|", Arrowhead::zero_or_one},
                                         {"}o", "o{", Arrowhead::zero_or_many},
                                         {"}|", "|{", Arrowhead::one_or_many}};

// What stands for the italics and the underline of a class's member, as UML allows.
inline constexpr Named<char> kMemberModifiers[] = {{" {abstract}", '*'}, {" {static}", '$'}};

}  // namespace vc::drawing::mermaid
