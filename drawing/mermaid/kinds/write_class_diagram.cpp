#include <fmt/format.h>

#include <algorithm>

#include "base/text/strings.h"
#include "drawing/mermaid/label.h"
#include "drawing/mermaid/shapes.h"
#include "drawing/mermaid/writer.h"

namespace vc::drawing::mermaid {
namespace {

constexpr IdRules kClassIds{
    " class classDef cssClass classDiagram namespace note for link callback click call href style"
    " linkStyle direction title o _self _blank _parent _top "};

// Tildes stand for angle brackets only where those pair up.
std::string generic_text(std::string_view text, std::string_view reserved) {
  const bool is_generic = std::ranges::count(text, '<') == std::ranges::count(text, '>') &&
                          text.find('<') < text.find('>');
  const std::string marked =
      is_generic ? replace_all(replace_all(text, "<", "~"), ">", "~") : std::string(text);
  return escaped_text(marked, reserved, Markdown::in_backticks);
}

std::string written_member(std::string_view shown) {
  std::string modifier;
  for (const auto& [words, mark] : kMemberModifiers) {
    if (!shown.ends_with(words)) continue;
    shown.remove_suffix(words.size());
    modifier = mark;
  }
  std::string member(shown);
  if (const std::size_t end = member.rfind(") : "); end != std::string::npos)
    member.erase(end + 1, 2);
  return generic_text(member, "{}") + modifier;
}

std::string_view class_end(Arrowhead head, std::string_view LineEnd::* side) {
  if (head == Arrowhead::none) return "";
  if (head == Arrowhead::triangle) head = Arrowhead::hollow_triangle;
  const auto* found = std::ranges::find(kClassEnds, head, &LineEnd::head);
  return (found != std::end(kClassEnds) ? *found : kClassEnds[1]).*side;
}

class ClassWriter {
 public:
  explicit ClassWriter(const Graph& graph) : graph_(graph), writer_(graph, kClassIds) {}

  std::optional<std::string> write(LayoutDirection direction) && {
    if (direction != LayoutDirection::down) writer_.direction(direction);
    write_members("");
    for (const Edge& edge : graph_.edges) {
      const Node* from = writer_.node(edge.from);
      const Node* to = writer_.node(edge.to);
      if (from == nullptr || to == nullptr) return std::nullopt;
      write_relation(*from, edge, *to);
    }
    for (const Node& node : graph_.nodes) {
      if (writer_.is_plain_note(node) || is_lollipop(node)) continue;
      writer_.style(node.id, node.color);
      writer_.click(node, "href ");
    }
    return writer_.text("classDiagram");
  }

 private:
  bool is_lollipop(const Node& node) {
    const std::vector<const Edge*>& edges = writer_.edges_at(node.id);
    if (node.shape != NodeShape::text || edges.size() != 1) return false;
    const EdgeHeads heads = edges.front()->heads;
    return edges.front()->from == node.id
               ? heads == EdgeHeads{Arrowhead::hollow_circle, Arrowhead::none}
               : heads == EdgeHeads{Arrowhead::none, Arrowhead::hollow_circle};
  }

  void write_members(std::string_view frame_id) {
    for (const Node* node : writer_.nodes_in(frame_id)) {
      if (!writer_.is_plain_note(*node)) {
        if (!is_lollipop(*node)) write_class(*node);
      } else if (writer_.edges_at(node->id).empty()) {
        writer_.line("note " + quoted_label(node->text(), Markdown::always));
      }
    }
    for (const Frame* frame : writer_.frames_in(frame_id)) {
      const std::string title = frame->label.value_or(frame->id);
      const std::string& name = writer_.name_of(frame->id, title);
      writer_.block(
          fmt::format("namespace {}{} {{", name, label_suffix(name, title)),
          [&] { write_members(frame->id); }, "}");
    }
  }

  static std::string label_suffix(std::string_view name, std::string_view label) {
    return label == name ? "" : "[" + quoted_label(label, Markdown::always) + "]";
  }

  void write_class(const Node& node) {
    const std::string whole = node.label.value_or(node.id);
    std::string_view label = whole;
    std::vector<std::string> body;
    constexpr std::string_view kOpen = "«";
    constexpr std::string_view kClose = "»\n";
    for (; label.starts_with(kOpen) && contains(label, kClose);
         label.remove_prefix(label.find(kClose) + kClose.size())) {
      const std::string_view word = label.substr(0, label.find(kClose)).substr(kOpen.size());
      body.push_back(fmt::format("<<{}>>", escaped_text(word, "{}", Markdown::always)));
    }
    for (const std::vector<std::string>& rows : node.compartments) {
      for (const std::string& row : rows) body.push_back(written_member(row));
    }
    const std::string& name = writer_.name_of(node.id);
    const bool is_generic = label.starts_with(name + "<") && label.ends_with('>') &&
                            std::ranges::count(label, '<') == 1 &&
                            std::ranges::count(label, '>') == 1 && !contains(label, "~");
    const std::string head =
        "class " + (is_generic ? generic_text(label, "") : name + label_suffix(name, label));
    if (body.empty()) {
      writer_.line(head);
      return;
    }
    const auto members = [&] {
      for (const std::string& member : body) writer_.line(member);
    };
    writer_.block(head + " {", members, "}");
  }

  void write_relation(const Node& from, const Edge& edge, const Node& to) {
    const auto name = [&](const Node& node) {
      return is_lollipop(node) ? "`" + replace_all(node.text(), "`", "'") + "`"
                               : writer_.name_of(node.id);
    };
    if (const bool leads = writer_.is_plain_note(from); leads || writer_.is_plain_note(to)) {
      writer_.line(fmt::format("note for {} {}", name(leads ? to : from),
                               quoted_label((leads ? from : to).text(), Markdown::always)));
      return;
    }
    const auto cardinality = [](const std::string& text) {
      return text.empty() ? " " : " " + quoted_label(text, Markdown::always) + " ";
    };
    const bool is_broken = edge.line == LineStyle::dashed || edge.line == LineStyle::dotted;
    writer_.line(fmt::format(
        "{}{}{}{}{}{}{}{}", name(from), cardinality(edge.start_label),
        class_end(edge.heads.start, &LineEnd::left), is_broken ? ".." : "--",
        class_end(edge.heads.end, &LineEnd::right), cardinality(edge.end_label), name(to),
        edge.label.empty() ? "" : " : " + escaped_text(edge.label, ":;", Markdown::always)));
  }

  const Graph& graph_;
  GraphWriter writer_;
};

}  // namespace

std::optional<std::string> write_class_diagram(const Graph& graph, LayoutDirection direction) {
  return ClassWriter(graph).write(direction);
}

}  // namespace vc::drawing::mermaid
