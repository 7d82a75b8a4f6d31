#include <fmt/format.h>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/charts/charts.h"
#include "drawing/mermaid/kinds/kinds.h"
#include "drawing/mermaid/mermaid.h"
#include "notes/parse/line_syntax.h"
#include "notes/yaml/properties.h"

namespace vc::drawing {
namespace {

namespace syntax = notes::line_syntax;
using mermaid::Cursor;
using mermaid::DiagramBuilder;

constexpr std::string_view kMermaidKinds =
    "flowchart, graph, sequenceDiagram, classDiagram, erDiagram, stateDiagram, mindmap, gantt and "
    "timeline";

bool is_other_mermaid_kind(const std::string& lower_case) {
  constexpr std::string_view kOthers =
      " architecture block gitgraph info journey kanban packet pie quadrantchart radar"
      " requirement sankey treemap xychart zenuml ";
  return contains(kOthers, " " + lower_case + " ") || contains(lower_case, "diagram") ||
         lower_case.ends_with("-beta") || lower_case.starts_with("c4");
}

// Keeps the line of an opening fence, so that errors count lines as the caller does.
std::string without_code_fence(std::string text) {
  const std::string_view body = trim(text);
  if (syntax::opening_fence(body.substr(0, body.find('\n'))) == 0) return text;
  const std::size_t start = body.data() - text.data();
  const std::size_t last_line = body.rfind('\n');
  if (last_line != std::string_view::npos &&
      syntax::closes_fence(trim(body.substr(last_line)), body.substr(0, 3))) {
    text.resize(start + last_line);
  }
  return text.erase(start, text.find('\n', start) - start);
}

// No reader sees the white space at a line's end. A line that has no-break spaces and no others
// was copied from a web page, where they stood for plain ones.
std::string with_plain_spacing(std::string_view text) {
  std::vector<std::string> lines;
  for (std::string_view line : split(text, "\n")) {
    while (!line.empty()) {
      const Utf8Char last = decode_utf8_before(line, line.size());
      if (!is_unicode_space(last.code_point)) break;
      line.remove_suffix(last.size);
    }
    lines.push_back(contains(line, " ") ? std::string(line) : replace_all(line, "\u00A0", " "));
  }
  return join(lines, "\n");
}

// Of its YAML only the title is drawn.
Result<void> read_front_matter(Cursor& cursor, DiagramBuilder& builder) {
  cursor.skip_blank();
  if (!cursor.sees("---")) return {};
  const Cursor start = cursor;
  const std::size_t margin = start.column() - 1;
  std::string yaml = "---\n";
  for (cursor.take_text(), cursor.take(1); Cursor(cursor).take_text() != "---"; cursor.take(1)) {
    if (cursor.at_end())
      return start.error("The front matter is never closed.", "End it with a line of ---.");
    const std::string_view line = cursor.take_while([](char byte) { return byte != '\n'; });
    yaml.append(line.substr(std::min(margin, line.size() - trim_start(line).size()))) += '\n';
  }
  cursor.take_text();
  cursor.skip_blank();
  const Result<notes::Properties> settings = notes::Properties::read(yaml + "---\n");
  if (!settings) {
    builder.tolerate(start, "front matter that is not YAML, which is dropped");
    return {};
  }
  const notes::YamlNode* title = settings->find("title");
  if (title != nullptr) builder.title() = mermaid::plain_label(title->text).text;
  if (settings->keys().size() > (title != nullptr ? 1U : 0U))
    builder.warn(start, "The settings in the front matter are dropped.");
  return {};
}

template <typename Kind>
Result<SourceGraph> chart_source(Result<Kind> content, DiagramBuilder& builder,
                                 std::string_view text, LayoutType layout) {
  if (!content) return std::move(content).error();
  VC_TRY(SourceGraph source, std::move(builder).finish(""));
  source.chart = std::make_shared<Chart>(
      Chart{*std::move(content), std::string(text.substr(text.find_first_not_of('\n')))});
  std::string title = std::move(source.graph.title);
  source.graph = source.chart->graph();
  source.graph.title = std::move(title);
  source.layout.type = layout;
  return source;
}

}  // namespace

Result<SourceGraph> parse_mermaid(std::string_view text) {
  const std::string lines = replace_all(to_valid_utf8(without_bom(text)), "\r\n", "\n");
  const std::string source = without_code_fence(with_plain_spacing(replace_all(lines, "\r", "\n")));
  Cursor cursor(source);
  DiagramBuilder builder;
  VC_CHECK(read_front_matter(cursor, builder));
  const Cursor header = cursor;
  const std::string_view word =
      cursor.take_while([](char byte) { return is_ascii_alnum(byte) || byte == '-'; });
  const std::string kind = ascii_lower(word);

  if (!contains(kMermaidKinds, word.substr(0, word.find('-'))))
    builder.tolerate(header, "other capitals in the name of the kind");

  std::string_view closer = "end";
  if (kind == "graph" || kind == "flowchart" || kind.starts_with("flowchart-")) {
    VC_CHECK(read_flowchart(cursor, builder));
  } else if (kind == "statediagram" || kind == "statediagram-v2") {
    VC_CHECK(read_state_diagram(cursor, builder));
    closer = "}";
  } else if (kind == "classdiagram" || kind == "classdiagram-v2") {
    VC_CHECK(read_class_diagram(cursor, builder));
    closer = "}";
  } else if (kind == "erdiagram") {
    VC_CHECK(read_er_diagram(cursor, builder));
  } else if (kind == "mindmap") {
    VC_CHECK(read_mindmap(cursor, builder));
  } else if (kind == "sequencediagram") {
    return chart_source(read_sequence(cursor, builder), builder, source, LayoutType::sequence);
  } else if (kind == "gantt") {
    return chart_source(read_gantt(cursor, builder), builder, source, LayoutType::grid);
  } else if (kind == "timeline") {
    return chart_source(read_timeline(cursor, builder), builder, source, LayoutType::layered);
  } else if (is_other_mermaid_kind(kind)) {
    return Error(Errc::mermaid_unsupported,
                 fmt::format("A Mermaid {} cannot be drawn. These kinds can: {}.", quote(word),
                             kMermaidKinds),
                 "Rewrite it as a flowchart, or give nodes and edges.");
  } else {
    return header.expected(
        "the kind of diagram",
        fmt::format("Begin with a line such as \"flowchart TD\". These kinds work: {}.",
                    kMermaidKinds));
  }
  return std::move(builder).finish(closer);
}

}  // namespace vc::drawing
