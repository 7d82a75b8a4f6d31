#include "drawing/mermaid/styles.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/builder.h"
#include "drawing/mermaid/label.h"
#include "drawing/model/palette.h"
#include "drawing/render/color.h"
#include "notes/formats/formats.h"

namespace vc::drawing::mermaid {
namespace {

// Obsidian makes a node of this class a link to the note that its label names.
constexpr std::string_view kNoteLinkClass = "internal-link";
constexpr std::int64_t kThickStroke = 3;

std::string palette_name_or(const std::string& hex, std::string Swatch::* part) {
  const std::string name = color_name_of(hex);
  return !name.empty() && swatch_of(name, "").value().*part == hex ? name : hex;
}

// A node or frame has one colour, its fill. A pale one keeps the sense of a coloured outline.
std::string color_of(const Style& style, std::string otherwise) {
  if (!style.fill.empty()) return palette_name_or(style.fill, &Swatch::fill);
  const auto outline = rendering::parse_color(style.stroke);
  return outline ? opaque_hex(outline->faded(0.25)) : std::move(otherwise);
}

std::int64_t leading_number(std::string_view text) {
  return parse_integer(text.substr(0, text.find_first_not_of("0123456789"))).value_or(0);
}

LineStyle line_for_dashes(std::string_view pattern) {
  const std::int64_t first = leading_number(pattern);
  if (first == 0) return LineStyle::solid;
  return first <= 2 ? LineStyle::dotted : LineStyle::dashed;
}

// Commas part the properties, but also the numbers of rgb() and of a dash pattern.
std::vector<std::string_view> css_declarations(std::string_view text) {
  std::vector<std::string_view> found;
  for (const std::string_view part : split(text, ",")) {
    if (contains(part, ":") || trim(part).empty() || found.empty()) {
      found.push_back(part);
    } else {
      found.back() = {found.back().begin(), part.end()};
    }
  }
  return found;
}

Style read_style(Cursor& cursor, DiagramBuilder& builder, bool for_link) {
  Style style;
  Cursor place = cursor;
  const std::string_view written = cursor.take_line(";");
  if (builder.notation() != Notation::state)
    builder.tolerate_any("()[]{}<>|\"=", place, written, "brackets, quotes and = in a style");
  for (const std::string_view declaration : css_declarations(written)) {
    place = place.at(declaration);
    if (trim(declaration).empty() && !written.empty())
      builder.warn_of_slip(place, "A comma in a style has no property after it.");
    const std::size_t colon = declaration.find(':');
    const std::string_view name = trim(declaration.substr(0, colon));
    std::string_view value = declaration.substr(colon + 1);
    value = trim(value.substr(0, value.find('!')));
    if (name == "fill" || name == "stroke") {
      const std::optional<rendering::Color> color = rendering::parse_color(value);
      if (!color) {
        builder.warn_of_slip(place.at(value),
                             fmt::format("{} is no colour, and is dropped.", quote(value)));
      }
      if (color && color->visible())
        (name == "fill" ? style.fill : style.stroke) = opaque_hex(*color);
    } else if (name == "stroke-dasharray" && for_link) {
      style.line = line_for_dashes(value);
    } else if (name == "stroke-width" && for_link) {
      if (!style.line && leading_number(value) >= kThickStroke) style.line = LineStyle::thick;
    } else if (name == "color") {
      // A label takes whichever ink is readable on its fill.
    } else if (!name.empty()) {
      builder.warn(cursor, fmt::format("The style {} is dropped.", quote(name)));
    }
  }
  return style;
}

void check_styled_name(const Cursor& before, std::string_view name, DiagramBuilder& builder) {
  if (builder.notation() == Notation::flowchart)
    builder.tolerate_any("()[]{}<>|=", before, name, "this sign in the name of a node or class");
}

// "a,b" or "a, b".
Result<std::vector<std::string_view>> read_names(Cursor& cursor, DiagramBuilder& builder) {
  std::vector<std::string_view> names;
  do {
    cursor.skip_spaces();
    const Cursor start = cursor;
    names.push_back(cursor.take_while(
        [](char byte) { return !is_ascii_space(byte) && byte != ',' && byte != ';'; }));
    if (names.back().empty())
      return cursor.expected("a name", "Name what this statement applies to.");
    check_styled_name(start, names.back(), builder);
    cursor.skip_spaces();
  } while (cursor.skip(","));
  return names;
}

Result<void> read_styling(Cursor& cursor, DiagramBuilder& builder, Styles::ByName<Style>& styles) {
  const Cursor start = cursor;
  VC_TRY(const auto names, read_names(cursor, builder));
  const bool for_link = &styles == &builder.styles().of_link;
  if (cursor.skip_keyword("interpolate")) {
    cursor.take_word();
  } else if (cursor.at_line_end() && builder.notation() != Notation::state) {
    builder.tolerate(cursor, "a style without properties");
  }
  const Style style = read_style(cursor, builder, for_link);
  auto& last = builder.styles().last_numbered_link;
  for (const std::string_view name : names) {
    styles[std::string(name)].override_with(style);
    if (!for_link || name == "default") continue;
    const auto number = static_cast<std::size_t>(parse_integer(name).value_or(-1));
    if (!last || number > last->first) last = {number, start.at(name)};
  }
  return {};
}

Result<void> read_class(Cursor& cursor, DiagramBuilder& builder) {
  VC_TRY(const auto ids, read_names(cursor, builder));
  const Cursor start = cursor;
  const std::string_view name = cursor.take_line(";");
  check_styled_name(start, name, builder);
  if (name.empty()) return cursor.expected("a class", "Write it as: class A,B name");
  for (const std::string_view id : ids) {
    for (const std::string_view one : split(name, ",")) builder.styles().add_class(id, trim(one));
  }
  return {};
}

Result<void> skip_description(Cursor& cursor, DiagramBuilder& builder) {
  builder.warn(cursor, "Titles and descriptions for screen readers are dropped.");
  cursor.take_line(":{");
  if (cursor.sees("{")) VC_CHECK(cursor.take_enclosed("{", "}"));
  cursor.take_line();
  return {};
}

// A keyword is also a fine name for a node, as in "style --> done".
bool skip_statement_keyword(Cursor& cursor, std::string_view keyword) {
  Cursor after = cursor;
  if (!after.sees(keyword) || !after.skip_keyword(keyword) || after.at_line_end()) return false;
  const bool is_relation = after.sees("*--") || after.sees("..") || after.sees("o--");
  if (is_relation || contains("-=~<&[({:;", after.rest().substr(0, 1))) return false;
  cursor = after;
  return true;
}

}  // namespace

std::string opaque_hex(rendering::Color color) {
  for (std::uint8_t* channel : {&color.red, &color.green, &color.blue}) {
    *channel = static_cast<std::uint8_t>(255 - std::lround((255 - *channel) * color.alpha));
  }
  return color.hex();
}

void Style::override_with(const Style& later) {
  if (!later.fill.empty()) fill = later.fill;
  if (!later.stroke.empty()) stroke = later.stroke;
  if (later.line) line = later.line;
}

void Styles::add_class(std::string_view id, std::string_view name) {
  classes_of_node[std::string(id)].emplace_back(name);
}

Style Styles::styled(std::string_view id, Style style) const {
  const auto take = [&](const ByName<Style>& styles, std::string_view name) {
    if (const auto found = styles.find(name); found != styles.end())
      style.override_with(found->second);
  };
  if (const auto classes = classes_of_node.find(id); classes != classes_of_node.end()) {
    for (const std::string& name : classes->second) take(of_class, name);
  }
  take(of_node, id);
  return style;
}

void Styles::apply(Frame& frame) const {
  frame.color = color_of(styled(frame.id, {}), "");
}

void Styles::apply(Node& node) const {
  const auto usual = node.color.empty() ? of_class.find("default") : of_class.end();
  node.color =
      color_of(styled(node.id, usual != of_class.end() ? usual->second : Style{}), node.color);
  if (const auto classes = classes_of_node.find(node.id);
      classes != classes_of_node.end() && std::ranges::count(classes->second, kNoteLinkClass) > 0) {
    node.link = "[[" + replace_all(node.label.value_or(node.id), "\n", " ") + "]]";
  }
  if (const auto link = link_of_node.find(node.id); link != link_of_node.end())
    node.link = link->second;
}

void Styles::apply(Edge& edge, std::size_t number) const {
  for (const std::string& name : {std::string("default"), std::to_string(number)}) {
    const auto found = of_link.find(name);
    if (found == of_link.end()) continue;
    if (!found->second.stroke.empty())
      edge.color = palette_name_or(found->second.stroke, &Swatch::line);
    // A width does not make a dashed line solid.
    if (found->second.line != LineStyle::thick || edge.line == LineStyle::solid)
      edge.line = found->second.line.value_or(edge.line);
  }
}

Result<void> read_click(Cursor& cursor, DiagramBuilder& builder) {
  const std::string id(cursor.take_word());
  cursor.skip_keyword("href");
  std::string link;
  if (cursor.sees("\"")) {
    VC_TRY(const std::string_view written, cursor.take_enclosed("\"", "\""));
    link = plain_label(written).text;
  }
  if (link.starts_with("https://") || link.starts_with("http://") || link.starts_with("[[") ||
      (notes::is_note_path(link) && !contains(link, ":"))) {
    builder.styles().link_of_node[id] = link;
  } else {
    builder.warn(cursor, "A click that opens neither a web address nor a note is dropped.");
  }
  // A tooltip or a target may follow.
  for (cursor.take_line(";\""); cursor.sees("\""); cursor.take_line(";\"")) {
    VC_CHECK(cursor.take_enclosed("\"", "\""));
  }
  return {};
}

Result<bool> read_shared_statement(Cursor& cursor, DiagramBuilder& builder) {
  Styles& styles = builder.styles();
  if (skip_statement_keyword(cursor, "style")) {
    VC_CHECK(read_styling(cursor, builder, styles.of_node));
  } else if (skip_statement_keyword(cursor, "classDef")) {
    VC_CHECK(read_styling(cursor, builder, styles.of_class));
  } else if (skip_statement_keyword(cursor, "linkStyle")) {
    VC_CHECK(read_styling(cursor, builder, styles.of_link));
  } else if (skip_statement_keyword(cursor, "class")) {
    VC_CHECK(read_class(cursor, builder));
  } else if (skip_statement_keyword(cursor, "click")) {
    VC_CHECK(read_click(cursor, builder));
  } else if (skip_statement_keyword(cursor, "direction")) {
    if (!builder.read_direction(cursor))
      return cursor.expected("a direction", "Use TB, LR, BT or RL.");
  } else if (skip_statement_keyword(cursor, "title")) {
    if (builder.notation() == Notation::flowchart)
      builder.tolerate(cursor, "a title outside the front matter");
    builder.title() = builder.label(cursor, cursor.take_line());
  } else if (cursor.sees("accTitle") || cursor.sees("accDescr")) {
    VC_CHECK(skip_description(cursor, builder));
  } else {
    return false;
  }
  return true;
}

void read_class_suffix(Cursor& cursor, std::string_view id, DiagramBuilder& builder) {
  cursor.skip_spaces();
  for (bool goes_on = false; cursor.skip(":::") || (goes_on && cursor.skip(",")); goes_on = true) {
    cursor.skip_spaces();
    std::size_t size = 0;
    const auto in_name = [&](std::size_t at) {
      const char byte = cursor.peek(at);
      return is_ascii_alnum(byte) || byte == '_' || static_cast<unsigned char>(byte) >= 0x80;
    };
    while (in_name(size) || (cursor.peek(size) == '-' && in_name(size + 1))) ++size;
    builder.styles().add_class(id, cursor.take(size));
    cursor.skip_spaces();
  }
}

}  // namespace vc::drawing::mermaid
