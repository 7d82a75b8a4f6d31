#include "drawing/mermaid/kinds/flow_node.h"

#include <fmt/format.h>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::drawing::mermaid {
namespace {

constexpr std::string_view kBracketRemedy =
    R"(Close it, and put a label that holds brackets in quotes, as in A["f(x"].)";

struct BracketShape {
  std::string_view open, close;
  NodeShape shape;
  std::string_view approximated;  // its name, if a drawing has no such shape
};

// Longest first.
constexpr BracketShape kBracketShapes[] = {
    {"(((", ")))", NodeShape::ellipse, "double circle"},
    {"((", "))", NodeShape::ellipse, ""},
    {"([", "])", NodeShape::ellipse, "stadium"},
    {"(-", "-)", NodeShape::ellipse, ""},
    {"[[", "]]", NodeShape::rectangle, "subroutine"},
    {"[(", ")]", NodeShape::rectangle, "cylinder"},
    {"[/", "/]", NodeShape::rectangle, "parallelogram"},
    {"[\\", "\\]", NodeShape::rectangle, "parallelogram"},
    {"[/", "\\]", NodeShape::rectangle, "trapezoid"},
    {"[\\", "/]", NodeShape::rectangle, "trapezoid"},
    {"{{", "}}", NodeShape::diamond, "hexagon"},
    {"[", "]", NodeShape::rectangle, ""},
    {"(", ")", NodeShape::rectangle, ""},
    {"{", "}", NodeShape::diamond, ""},
    {">", "]", NodeShape::rectangle, "flag"},
};

// The names of `@{ shape: … }`, each between spaces. All others are near enough to a rectangle.
constexpr struct {
  std::string_view names;
  NodeShape shape;
  bool exact;
} kNamedShapes[] = {
    {" rect rectangle proc process rounded event square ", NodeShape::rectangle, true},
    {" circle circ ellipse ", NodeShape::ellipse, true},
    {" diam diamond decision question ", NodeShape::diamond, true},
    {" text ", NodeShape::text, true},
    {" stadium terminal pill sm-circ small-circle start dbl-circ double-circle fr-circ stop"
     " framed-circle f-circ filled-circle junction cross-circ crossed-circle summary cloud bang ",
     NodeShape::ellipse, false},
    {" hex hexagon prepare tri triangle extract flip-tri flipped-triangle manual-file hourglass "
     "collate ",
     NodeShape::diamond, false},
    {" brace brace-l brace-r braces comment ", NodeShape::text, false},
};

void warn_of_shape(const Cursor& at, std::string_view name, NodeShape drawn,
                   DiagramBuilder& builder) {
  constexpr std::array<std::string_view, 4> kDrawnAs = {"a rectangle", "an ellipse", "a diamond",
                                                        "text"};
  builder.warn(at, fmt::format("The shape {} is drawn as {}.", quote(name),
                               kDrawnAs.at(static_cast<std::size_t>(drawn))));
}

// An id may hold a hyphen, a dot or a colon, but not the start of a link or of a class.
std::string_view take_node_id(Cursor& cursor) {
  const std::string_view text = cursor.rest();
  std::size_t size = 0;
  while (size < text.size()) {
    const std::string_view rest = text.substr(size);
    const Utf8Char next = decode_utf8(rest, 0);
    const auto begins = [&](std::string_view start) { return rest.starts_with(start); };
    constexpr std::array<std::string_view, 9> kStops = {
        "--", "-.", "->", ".-", "==", "=>", "~~", ":::", "%%"};
    const bool inner_only = size == 0 && contains("-&,:=.", rest.substr(0, 1));
    if (is_unicode_space(next.code_point) || next.code_point < ' ' || inner_only ||
        contains("[](){}<>|;\"@", rest.substr(0, 1)) || std::ranges::any_of(kStops, begins)) {
      break;
    }
    size += next.size;
  }
  return cursor.take(size);
}

Result<void> read_brackets(Cursor& cursor, Node& node, DiagramBuilder& builder) {
  const Cursor start = cursor;
  VC_TRY(const std::string_view inside, take_bracketed(cursor));
  const std::string_view whole = start.rest().substr(0, inside.size() + 2);
  for (const auto& [open, close, shape, approximated] : kBracketShapes) {
    const std::size_t brackets = open.size() + close.size();
    if (whole.size() < brackets || !whole.starts_with(open) || !whole.ends_with(close)) continue;
    node.shape = shape;
    node.label = builder.label(start, whole.substr(open.size(), whole.size() - brackets));
    if (!approximated.empty()) warn_of_shape(start, approximated, shape, builder);
    break;
  }
  return {};
}

void set_named_shape(const Cursor& at, std::string_view name, Node& node, DiagramBuilder& builder) {
  const std::string word = fmt::format(" {} ", name);
  const auto* found = std::ranges::find_if(
      kNamedShapes, [&](const auto& row) { return contains(row.names, word); });
  const bool known = found != std::end(kNamedShapes);
  node.shape = known ? found->shape : NodeShape::rectangle;
  if (!known || !found->exact) warn_of_shape(at, name, node.shape, builder);
}

// `@{ shape: diam, label: "Ready?" }`. `node` is null for the properties of a link.
Result<void> read_properties(Cursor& cursor, Node* node, DiagramBuilder& builder) {
  const Cursor start = cursor;
  cursor.take(2);
  for (cursor.skip_blank(); !cursor.skip("}"); cursor.skip_blank()) {
    if (cursor.at_end()) return start.error("This @{ is never closed.", "End it with }.");
    if (cursor.skip(",")) continue;
    const std::string_view key = cursor.take_line(":,}");
    if (!cursor.skip(":"))
      return cursor.expected("a colon", R"(Write it as A@{ shape: rect, label: "Text" }.)");
    cursor.skip_spaces();
    const std::string_view mark = cursor.rest().substr(0, 1);
    VC_TRY(const std::string_view value,
           mark == "\"" || mark == "'" ? cursor.take_enclosed(mark, mark) : cursor.take_line(",}"));
    if (node != nullptr && key == "shape") {
      set_named_shape(cursor, value, *node, builder);
    } else if (node != nullptr && key == "label") {
      node->label = builder.label(cursor, fmt::format("\"{}\"", value));
    } else {
      builder.warn(cursor, fmt::format("The property {} is dropped.", quote(key)));
    }
  }
  return {};
}

}  // namespace

Result<std::string_view> take_bracketed(Cursor& cursor) {
  const std::string_view text = cursor.rest();
  const char open = text.front() == '>' ? '[' : text.front();
  const char close = open == '(' ? ')' : (open == '[' ? ']' : '}');
  const std::size_t label_start = text.find_first_not_of("([{/\\- ", 1);
  std::size_t depth = 1;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (at == label_start && text[at] == '"') {
      Cursor quoted = cursor;
      quoted.take(at);
      VC_TRY(const std::string_view label, quoted.take_enclosed("\"", "\""));
      at += label.size() + 1;
    } else if (text[at] == open) {
      ++depth;
    } else if (text[at] == close && --depth == 0) {
      return cursor.take(at + 1).substr(1, at - 1);
    }
  }
  return cursor.error(fmt::format("This {} is never closed.", text.front()),
                      std::string(kBracketRemedy));
}

Result<std::string> read_flow_node(Cursor& cursor, DiagramBuilder& builder) {
  std::string id(take_node_id(cursor));
  if (id.empty())
    return cursor.expected("a node",
                           "Write a node as an id with an optional label, such as A[Text].");
  if (cursor.sees("@{") && builder.is_link_name(id)) {
    VC_CHECK(read_properties(cursor, nullptr, builder));
    return id;
  }
  VC_TRY(Node* const node, builder.mention(id));
  const bool flag = cursor.sees(">");
  read_class_suffix(cursor, id, builder);
  if (flag || cursor.sees("[") || cursor.sees("(") || cursor.sees("{")) {
    VC_CHECK(read_brackets(cursor, *node, builder));
  }
  read_class_suffix(cursor, id, builder);
  if (cursor.sees("@{")) VC_CHECK(read_properties(cursor, node, builder));
  read_class_suffix(cursor, id, builder);
  return id;
}

}  // namespace vc::drawing::mermaid
