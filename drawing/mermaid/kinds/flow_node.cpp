#include "drawing/mermaid/kinds/flow_node.h"

#include <fmt/format.h>

#include <utility>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/shapes.h"

namespace vc::drawing::mermaid {
namespace {

constexpr std::string_view kBracketRemedy =
    R"(Close it, and put a label that holds brackets in quotes, as in A["f(x"].)";

// The names of `@{ shape: … }`, each between spaces.
constexpr struct {
  std::string_view names;
  NodeShape shape;
  bool exact;
} kNamedShapes[] = {
    {" rect rectangle proc process ", NodeShape::rectangle, true},
    {" rounded event state ", NodeShape::rounded, true},
    {" stadium terminal pill ", NodeShape::pill, true},
    {" circle circ ", NodeShape::circle, true},
    {" diam diamond decision question choice ", NodeShape::diamond, true},
    {" hex hexagon prepare ", NodeShape::hexagon, true},
    {" cyl cylinder db database ", NodeShape::cylinder, true},
    {" lean-r lean-right in-out ", NodeShape::parallelogram, true},
    {" fr-rect framed-rectangle subproc subprocess subroutine ", NodeShape::subroutine, true},
    {" doc document ", NodeShape::document, true},
    {" note ", NodeShape::note, true},
    {" person ", NodeShape::actor, true},
    {" text ", NodeShape::text, true},
    {" delay half-rounded-rectangle curv-trap curved-trapezoid display ", NodeShape::pill, false},
    {" dbl-circ double-circle doublecircle cross-circ crossed-circle summary ", NodeShape::circle,
     false},
    {" cloud bang ", NodeShape::ellipse, false},
    {" tri triangle extract flip-tri flipped-triangle manual-file hourglass collate ",
     NodeShape::diamond, false},
    {" notch-pent notched-pentagon loop-limit ", NodeShape::hexagon, false},
    {" h-cyl horizontal-cylinder das lin-cyl lined-cylinder disk datastore data-store bucket"
     " bow-rect bow-tie-rectangle stored-data ",
     NodeShape::cylinder, false},
    {" lean-l lean-left out-in trap-b trapezoid trapezoid-bottom priority trap-t trapezoid-top"
     " inv-trapezoid manual sl-rect sloped-rectangle manual-input ",
     NodeShape::parallelogram, false},
    {" lin-rect lined-rectangle lined-process lin-proc shaded-process st-rect stacked-rectangle"
     " procs processes ",
     NodeShape::subroutine, false},
    {" docs documents st-doc stacked-document lin-doc lined-document tag-doc tagged-document flag"
     " paper-tape ",
     NodeShape::document, false},
    {" notch-rect notched-rectangle card tag-rect tagged-rectangle tag-proc tagged-process ",
     NodeShape::note, false},
    {" bolt com-link lightning-bolt browser console folder directory odd div-rect div-proc"
     " divided-rectangle divided-process win-pane internal-storage window-pane icon anchor ",
     NodeShape::rectangle, false},
    {" brace brace-l brace-r braces comment ", NodeShape::text, false},
};

// Mermaid shows no label on these.
constexpr Named<Sign> kNamedSigns[] = {
    {" sm-circ small-circle start f-circ filled-circle junction ", Sign::start},
    {" fr-circ framed-circle stop ", Sign::end},
    {" fork join ", Sign::bar}};

void warn_of_shape(const Cursor& at, std::string_view name, NodeShape drawn,
                   DiagramBuilder& builder) {
  builder.warn(at, fmt::format("The shape {} is drawn as the nearest: {}.", quote(name),
                               name_in(kNodeShapes, drawn)));
}

// Outside brackets and quotes, Mermaid knows letters and most of ASCII, but no emoji or arrows.
void check_bare_words(const Cursor& start, std::string_view words, std::string_view mistake,
                      DiagramBuilder& builder) {
  for (std::size_t at = 0; at < words.size();) {
    const auto [character, size] = decode_utf8(words, at);
    if (size == 1 ? contains("()]{}<>|~", words.substr(at, 1))
                  : !is_word_character(character) && !is_unicode_space(character)) {
      builder.tolerate(start.at(words.substr(at)), mistake);
      return;
    }
    at += size;
  }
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
    const bool inner_only = size == 0 && contains("-&,:=", rest.substr(0, 1));
    if (is_unicode_space(next.code_point) || next.code_point < ' ' || inner_only ||
        contains("[](){}<>|;\"@", rest.substr(0, 1)) || std::ranges::any_of(kStops, begins)) {
      break;
    }
    size += next.size;
  }
  return cursor.take(size);
}

void check_node_id(const Cursor& start, std::string_view id, DiagramBuilder& builder) {
  constexpr std::array<std::string_view, 9> kKeywords = {"end",      "graph",     "flowchart",
                                                         "subgraph", "style",     "class",
                                                         "classDef", "linkStyle", "interpolate"};
  if (std::ranges::count(kKeywords, id.substr(0, id.find_first_of("-."))) > 0)
    builder.tolerate(start, "a keyword as an id");
  check_bare_words(start, id, "a symbol in an id", builder);
}

Result<void> read_brackets(Cursor& cursor, Node& node, DiagramBuilder& builder) {
  const Cursor start = cursor;
  VC_TRY(const std::string_view inside, take_bracketed(cursor));
  const std::string_view whole = start.rest().substr(0, inside.size() + 2);
  for (const auto& [open, close, shape, approximated] : kBracketShapes) {
    const std::size_t brackets = open.size() + close.size();
    if (whole.size() < brackets || !whole.starts_with(open) || !whole.ends_with(close)) continue;
    node.shape = shape;
    const std::string_view written = whole.substr(open.size(), whole.size() - brackets);
    node.label = builder.label(start, written);
    check_flow_label(start, written, builder);
    if (open == "[" && (written.starts_with('/') || written.starts_with('\\')))
      builder.tolerate(start.at(written), "a slash at the start of a label that has no quotes");
    if (!approximated.empty()) warn_of_shape(start, approximated, shape, builder);
    break;
  }
  return {};
}

void set_named_shape(const Cursor& at, std::string_view name, Node& node, DiagramBuilder& builder) {
  const std::string word = fmt::format(" {} ", name);
  for (const auto& [names, sign] : kNamedSigns) {
    if (!contains(names, word)) continue;
    builder.make_sign(node, sign);
    return;
  }
  const auto* found = std::ranges::find_if(
      kNamedShapes, [&](const auto& row) { return contains(row.names, word); });
  const bool known = found != std::end(kNamedShapes);
  node.shape = known ? found->shape : NodeShape::rectangle;
  if (!known) builder.tolerate(at, "a shape that it does not know");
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
      node->label =
          builder.label(cursor, fmt::format("\"{}\"", replace_all(value, "\"", "#quot;")));
    } else {
      builder.warn(cursor, fmt::format("The property {} is dropped.", quote(key)));
    }
  }
  return {};
}

}  // namespace

bool has_harmless_quotes(std::string_view written) {
  return contains(written, R"(=")") || contains(written, R"(\")");
}

void check_flow_label(const Cursor& before, std::string_view written, DiagramBuilder& builder) {
  if (written.empty() || written == R"("")") builder.tolerate(before, "an empty label");
  if (has_harmless_quotes(written)) return;
  if (written.starts_with('"'))
    written.remove_prefix(std::min(written.find('"', 1), written.size() - 1) + 1);
  builder.tolerate_any("\"", before, written, "a quote within a label (write #quot;)");
  builder.tolerate_any("()[]{}|", before, written, "a bracket or | in a label that has no quotes");
}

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

// A title alone is the id too.
Result<void> read_subgraph(Cursor& cursor, const Cursor& start, DiagramBuilder& builder) {
  const auto is_in_title = [](char byte) { return !contains("[;:%\n", {&byte, 1}); };
  const bool is_quoted = cursor.sees("\"");
  VC_TRY(const std::string_view name,
         is_quoted ? cursor.take_enclosed("\"", "\"") : cursor.take_line("[;"));
  const bool is_checked = builder.notation() == Notation::flowchart;
  if (is_checked && !is_quoted && !name.empty())
    check_bare_words(start, name, "a symbol in a title that has no quotes", builder);
  std::string id = builder.label(start, name);
  if (is_quoted) id += with_entities_decoded(trim_end(cursor.take_while(is_in_title)));
  std::optional<std::string> title;
  cursor.skip_spaces();
  if (cursor.sees("[")) {
    VC_TRY(const std::string_view written, take_bracketed(cursor));
    title = builder.label(start, written);
    if (is_checked) check_flow_label(start, written, builder);
  }
  if (id.empty() || contains(id, "\n")) {
    title = title.value_or(id);
    id = builder.unused_id("subgraph");
  } else if (!title && contains(id, " ")) {
    // Words are a title, which two subgraphs may share.
    if (std::string free = builder.unused_id(id); free != id)
      title = std::exchange(id, std::move(free));
  }
  read_class_suffix(cursor, id, builder);
  return builder.open_frame(start, id, std::move(title));
}

Result<std::string> read_flow_node(Cursor& cursor, DiagramBuilder& builder) {
  const Cursor start = cursor;
  const std::string_view written = take_node_id(cursor);
  std::string id(written);
  if (id.empty())
    return cursor.expected("a node",
                           "Write a node as an id with an optional label, such as A[Text].");
  if (cursor.sees("@{") && builder.is_link_name(id)) {
    VC_CHECK(read_properties(cursor, nullptr, builder));
    return id;
  }
  check_node_id(start, written, builder);
  VC_TRY(Node* const node, builder.mention(id));
  const Cursor after_id = cursor;
  read_class_suffix(cursor, id, builder);
  if (after_id.sees(">") || cursor.sees("[") || cursor.sees("(") || cursor.sees("{")) {
    if (after_id.peek() != cursor.peek())
      builder.tolerate(after_id, "a space or a class between an id and its bracket");
    VC_CHECK(read_brackets(cursor, *node, builder));
  }
  read_class_suffix(cursor, id, builder);
  if (cursor.sees("@{")) VC_CHECK(read_properties(cursor, node, builder));
  read_class_suffix(cursor, id, builder);
  return id;
}

}  // namespace vc::drawing::mermaid
