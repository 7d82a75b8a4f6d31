#include <fmt/format.h>

#include <algorithm>

#include "drawing/mermaid/label.h"
#include "drawing/mermaid/shapes.h"
#include "drawing/mermaid/writer.h"

namespace vc::drawing::mermaid {
namespace {

constexpr IdRules kStateIds{
    " state note click href default scale hide direction style class classdef linkstyle title as"
    " root statediagram ",
    true, false};

std::string state_text(std::string_view text) {
  return text.empty() ? "#32;" : escaped_text(text, ":;{}", Markdown::always);
}

class StateWriter {
 public:
  explicit StateWriter(const Graph& graph) : graph_(graph), writer_(graph, kStateIds) {
    std::set<std::pair<std::string_view, Sign>> taken;
    for (const Node& node : graph.nodes) {
      const std::optional<Sign> sign = sign_of(node);
      if (is_terminal(node, sign) && taken.emplace(node.frame, *sign).second)
        terminals_.insert(node.id);
    }
  }

  std::string write(LayoutDirection direction) && {
    if (direction != LayoutDirection::down) writer_.direction(direction);
    write_members("");
    for (const Edge& edge : graph_.edges) {
      if (!terminals_.contains(edge.from) && !terminals_.contains(edge.to)) write_transition(edge);
    }
    for (const Node& node : graph_.nodes) {
      if (sign_of(node) || is_note(node.id)) continue;
      writer_.style(node.id, node.color);
      writer_.click(node, "href ");
    }
    for (const Frame& frame : graph_.frames) {
      if (!is_region(frame)) writer_.style(frame.id, frame.color);
    }
    return writer_.text("stateDiagram-v2");
  }

 private:
  // `[*]` is a start on the left of an arrow and an end on the right, of the state round it.
  bool is_terminal(const Node& node, std::optional<Sign> sign) {
    if (sign != Sign::start && sign != Sign::end) return false;
    const std::vector<const Edge*>& edges = writer_.edges_at(node.id);
    return (sign == Sign::start || !edges.empty()) &&
           std::ranges::all_of(edges, [&](const Edge* edge) {
             const std::string& far = sign == Sign::start ? edge->to : edge->from;
             const Node* other = writer_.node(far);
             return far != node.id && !is_note(far) &&
                    (other == nullptr || other->frame == node.frame ||
                     (!other->frame.empty() && !sign_of(*other)));
           });
  }

  bool is_note(std::string_view id) {
    const Node* node = writer_.node(id);
    return node != nullptr && writer_.is_plain_note(*node);
  }

  bool is_region(const Frame& frame) {
    const auto is_bare = [&](const Frame* one) {
      return one->label == "" && writer_.edges_at(one->id).empty();
    };
    const std::vector<const Frame*>& siblings = writer_.frames_in(frame.frame);
    return is_bare(&frame) && !frame.frame.empty() && writer_.nodes_in(frame.frame).empty() &&
           siblings.size() > 1 && std::ranges::all_of(siblings, is_bare);
  }

  void write_members(std::string_view frame_id) {
    for (const Node* node : writer_.nodes_in(frame_id)) write_state(*node);
    const std::vector<const Frame*>& frames = writer_.frames_in(frame_id);
    for (const Frame* frame : frames) {
      const auto members = [&] {
        writer_.direction(frame->direction);
        write_members(frame->id);
      };
      if (is_region(*frame)) {
        if (frame != frames.front()) writer_.line("--");
        members();
      } else {
        writer_.block(declaration(frame->id, frame->label.value_or(frame->id)) + " {", members,
                      "}");
      }
    }
    for (const Node* node : writer_.nodes_in(frame_id)) {
      if (!terminals_.contains(node->id)) continue;
      if (writer_.edges_at(node->id).empty()) writer_.line("[*]");
      for (const Edge* edge : writer_.edges_at(node->id)) {
        // One between two terminals is written once.
        if (edge->from == node->id || !terminals_.contains(edge->from)) write_transition(*edge);
      }
    }
  }

  std::string declaration(std::string_view id, const std::string& label) {
    const std::string& name = writer_.name_of(id);
    if (label == name) return "state " + name;
    return fmt::format("state \"{}\" as {}", state_text(label), name);
  }

  void write_state(const Node& node) {
    if (terminals_.contains(node.id)) return;
    const std::string& name = writer_.name_of(node.id);
    const std::string label = node.label.value_or(node.id);
    if (is_note(node.id)) {
      if (writer_.edges_at(node.id).empty())
        writer_.line(fmt::format("note \"{}\" as {}", state_text(node.text()), name));
    } else if (sign_of(node) == Sign::choice) {
      writer_.line(fmt::format("state {} <<choice>>", name));
    } else if (sign_of(node) == Sign::bar) {
      const auto arriving = std::ranges::count(writer_.edges_at(node.id), node.id, &Edge::to);
      writer_.line(fmt::format("state {} <<{}>>", name, arriving > 1 ? "join" : "fork"));
    } else {
      const bool is_bare = label == name && node.compartments.empty();
      writer_.line(is_bare ? name : fmt::format("{} : {}", name, state_text(label)));
      for (const std::vector<std::string>& rows : node.compartments) {
        for (const std::string& row : rows)
          writer_.line(fmt::format("{} : {}", name, state_text(row)));
      }
    }
  }

  void write_transition(const Edge& edge) {
    const auto name = [&](const std::string& id) {
      return terminals_.contains(id) ? "[*]" : writer_.name_of(id);
    };
    if (const bool is_left = is_note(edge.from); is_left || is_note(edge.to)) {
      writer_.line(fmt::format("note {} of {} : {}", is_left ? "left" : "right",
                               name(is_left ? edge.to : edge.from),
                               state_text(writer_.node(is_left ? edge.from : edge.to)->text())));
      return;
    }
    writer_.line(fmt::format("{} --> {}{}", name(edge.from), name(edge.to),
                             edge.label.empty() ? "" : " : " + state_text(edge.label)));
  }

  const Graph& graph_;
  GraphWriter writer_;
  std::set<std::string_view> terminals_;
};

}  // namespace

std::string write_state_diagram(const Graph& graph, LayoutDirection direction) {
  return StateWriter(graph).write(direction);
}

}  // namespace vc::drawing::mermaid
