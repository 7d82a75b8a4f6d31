#include <fmt/format.h>

#include <utility>

#include "base/text/strings.h"
#include "drawing/mermaid/kinds/flow_node.h"
#include "drawing/mermaid/kinds/kinds.h"

namespace vc::drawing::mermaid {
namespace {

constexpr std::string_view kLinkRemedy =
    "Write a link as -->, ---, -.-> or ==>, with a label as -->|text| or -- text -->. "
    "An id holds no spaces: put the text in brackets, as in A[Two words].";

// A run of dashes, dots, equals signs or tildes, with what ends it.
struct Shaft {
  std::size_t size = 0;
  char stroke = '-';      // '-', '.', '=' or '~'
  char head = '\0';       // '>', 'x', 'o' or none
  bool complete = false;  // if not, a label and another shaft follow
};

Shaft shaft_at(std::string_view text) {
  const auto run_from = [&](std::size_t start, char mark) {
    return std::min(text.find_first_not_of(mark, start), text.size());
  };
  Shaft shaft;
  if (text.starts_with("-.") || text.starts_with('.')) {
    const std::size_t dots_end = run_from(1, '.');
    const bool closed = text.substr(dots_end).starts_with('-');
    if (!closed && text.starts_with('.')) return {};
    shaft = {dots_end + (closed ? 1 : 0), '.', '\0', closed};
    if (!closed) return shaft;
  } else if (text.starts_with("--") || text.starts_with("==") || text.starts_with("~~~")) {
    const std::size_t size = run_from(0, text.front());
    shaft = {size, text.front(), '\0', size >= 3};
  } else {
    return {};
  }
  if (shaft.stroke != '~' && shaft.size < text.size() &&
      contains(">xo", text.substr(shaft.size, 1))) {
    shaft.head = text[shaft.size++];
    shaft.complete = true;
  }
  return shaft;
}

struct FlowLink {
  Edge edge;
  bool visible = true;
};

// The text of `-- text -->`, up to the shaft that ends it.
Result<std::string_view> take_inner_label(Cursor& cursor, const Cursor& link, char stroke) {
  cursor.skip_spaces();
  const std::string_view text = cursor.rest();
  std::size_t size = 0;
  if (cursor.sees("\"")) {
    VC_TRY(const std::string_view quoted, Cursor(cursor).take_enclosed("\"", "\""));
    size = quoted.size() + 2;
  }
  while (size < text.size() && text[size] != '\n') {
    const Shaft shaft = shaft_at(text.substr(size));
    if (shaft.complete && shaft.stroke == stroke) return cursor.take(size);
    // Past a whole run at once, but its last dash may begin the shaft.
    const std::size_t run_end = std::min(text.find_first_not_of(text[size], size), text.size());
    size = text[size] == '.' ? run_end : std::max(size + 1, run_end - 1);
  }
  return link.error("This link is not complete.", std::string(kLinkRemedy));
}

Result<std::string_view> take_piped_label(Cursor& cursor) {
  Cursor ahead = cursor;
  ahead.take(1);
  ahead.skip_spaces();
  if (ahead.sees("\"")) VC_CHECK(ahead.take_enclosed("\"", "\""));
  const std::string_view words = ahead.take_while([](char byte) { return byte != '|'; });
  // A label may have several lines, but one that takes in the next link has lost its end.
  const std::string_view later = words.substr(std::min(words.find('\n'), words.size()));
  if (!ahead.skip("|") || contains(later, "--") || contains(later, ".-") || contains(later, "=="))
    return cursor.error("This | is never closed.", "End the link's label with |.");
  const std::string_view piped = cursor.take(cursor.rest().size() - ahead.rest().size());
  return piped.substr(1, piped.size() - 2);
}

// The `e1@` that names the link after it.
void skip_link_name(Cursor& cursor, DiagramBuilder& builder) {
  Cursor ahead = cursor;
  if (shaft_at(cursor.rest()).size > 0) return;
  const std::string_view name = ahead.take_while(
      [](char byte) { return !is_ascii_space(byte) && !contains("@\"|[(<>;", {&byte, 1}); });
  if (name.empty() || !ahead.skip("@")) return;
  builder.add_link_name(name);
  cursor = ahead;
}

Arrowhead head_of(char mark) {
  if (mark == 'o') return Arrowhead::circle;
  if (mark == 'x') return Arrowhead::bar;
  return mark == '\0' ? Arrowhead::none : Arrowhead::arrow;
}

LineStyle line_of(char stroke) {
  if (stroke == '=') return LineStyle::thick;
  return stroke == '.' ? LineStyle::dashed : LineStyle::solid;
}

Result<FlowLink> read_link(Cursor& cursor, DiagramBuilder& builder) {
  const Cursor start = cursor;
  skip_link_name(cursor, builder);
  const char tail =
      cursor.sees("<") || cursor.sees("x") || cursor.sees("o") ? cursor.take(1).front() : '\0';
  Shaft shaft = shaft_at(cursor.rest());
  if (shaft.size == 0)
    return start.expected("a link or the end of the statement", std::string(kLinkRemedy));
  cursor.take(shaft.size);

  std::string_view label;
  if (!shaft.complete) {
    VC_TRY(label, take_inner_label(cursor, start, shaft.stroke));
    if (!label.starts_with('"') && !has_harmless_quotes(label))
      builder.tolerate_any("\"", start, label, "a quote within a label (write #quot;)");
    shaft = shaft_at(cursor.rest());
    cursor.take(shaft.size);
  }
  cursor.skip_spaces();
  if (cursor.sees("|")) {
    VC_TRY(label, take_piped_label(cursor));
    check_flow_label(start, label, builder);
  }
  if (tail == 'x' || shaft.head == 'x')
    builder.warn(start, "A cross at the end of a link is drawn as a bar.");
  return FlowLink{{.label = builder.label(start, label),
                   .line = line_of(shaft.stroke),
                   .heads = {head_of(tail), head_of(shaft.head)}},
                  shaft.stroke != '~'};
}

// `A & B[Text]`.
Result<std::vector<std::string>> read_node_group(Cursor& cursor, DiagramBuilder& builder) {
  std::vector<std::string> ids;
  do {
    cursor.skip_spaces();
    VC_TRY(std::string id, read_flow_node(cursor, builder));
    ids.push_back(std::move(id));
    cursor.skip_spaces();
  } while (cursor.skip("&"));
  return ids;
}

// A chain may go on with a link at the start of the next line.
bool goes_on_to_link(Cursor& cursor) {
  if (cursor.sees(";")) return false;
  if (!cursor.at_line_end()) return true;
  Cursor ahead = cursor;
  ahead.skip_blank();
  if (shaft_at(ahead.rest().substr(ahead.sees("<") ? 1 : 0)).size == 0) return false;
  cursor = ahead;
  return true;
}

Result<void> read_chain(Cursor& cursor, DiagramBuilder& builder) {
  VC_TRY(std::vector<std::string> sources, read_node_group(cursor, builder));
  while (goes_on_to_link(cursor)) {
    const Cursor at = cursor;
    VC_TRY(FlowLink link, read_link(cursor, builder));
    // The target may be on the next line, but a link to nothing is reported on its own line.
    Cursor ahead = cursor;
    ahead.skip_blank();
    if (!ahead.at_end() && !Cursor(ahead).skip_keyword("end")) cursor = ahead;
    VC_TRY(std::vector<std::string> targets, read_node_group(cursor, builder));
    for (const std::string& from : sources) {
      for (const std::string& to : targets) {
        link.edge.from = from;
        link.edge.to = to;
        VC_CHECK(builder.connect(at, link.edge, link.visible));
      }
    }
    sources = std::move(targets);
  }
  if (cursor.sees("%%") && !cursor.sees("%%{"))
    builder.tolerate(cursor, "a comment that is not on a line of its own");
  return {};
}

Result<void> read_flow_statement(Cursor& cursor, DiagramBuilder& builder) {
  const Cursor start = cursor;
  if (Cursor after = cursor;
      after.sees("end") && after.skip_keyword("end") && shaft_at(after.rest()).size == 0) {
    cursor = after;
    if (builder.close_frame()) return {};
    return start.error("This end closes no subgraph.", "Remove it. To name a node so, write End.");
  }
  if (cursor.sees("subgraph") && cursor.skip_keyword("subgraph"))
    return read_subgraph(cursor, start, builder);
  VC_TRY(const bool shared, read_shared_statement(cursor, builder));
  if (shared) return {};
  return read_chain(cursor, builder);
}

}  // namespace

Result<void> read_flowchart(Cursor cursor, DiagramBuilder& builder) {
  cursor.skip_spaces();
  const Cursor start = cursor;
  const bool has_direction = builder.read_direction(cursor);
  if (!cursor.at_line_end() && !cursor.sees(";")) {
    if (!has_direction) {
      return cursor.expected("a direction",
                             "Use TD, TB, LR, BT or RL, and begin the nodes on a new line.");
    }
    builder.tolerate(cursor, "a statement on the line of the direction");
  }
  if (has_direction)
    builder.tolerate_any("tdblr", start, start.rest().substr(0, 2), "a direction in small letters");
  for (cursor.skip_blank(); !cursor.at_end(); cursor.skip_blank()) {
    if (!cursor.skip(";")) VC_CHECK(read_flow_statement(cursor, builder));
  }
  return {};
}

}  // namespace vc::drawing::mermaid
