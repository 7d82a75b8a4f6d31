#include <fmt/format.h>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/kinds/kinds.h"

namespace vc::drawing::mermaid {
namespace {

constexpr double kTerminalSize = 28;
constexpr double kChoiceSize = 48;
constexpr double kBarLength = 120;
constexpr double kBarThickness = 12;
constexpr std::string_view kMarkColor = "#343a40";

// A state that is a sign, with no text.
void make_sign(Node& node, NodeShape shape, double width, double height, std::string_view color) {
  node.label = "";
  node.compartments.clear();
  node.shape = shape;
  node.width = width;
  node.height = height;
  node.color = color;
}

class StateReader {
 public:
  StateReader(Cursor cursor, DiagramBuilder& builder) : cursor_(cursor), builder_(builder) {}

  Result<void> read() {
    for (cursor_.skip_blank(); !cursor_.at_end(); cursor_.skip_blank()) {
      if (!cursor_.skip(";")) VC_CHECK(read_statement());
    }
    // The direction may be given anywhere, and the bars lie across it.
    const LayoutDirection direction = builder_.layout().direction;
    if (direction == LayoutDirection::left || direction == LayoutDirection::right) {
      for (Node* bar : bars_) std::swap(bar->width, bar->height);
    }
    return {};
  }

 private:
  Result<void> read_statement() {
    const Cursor start = cursor_;
    if (cursor_.skip("}")) {
      if (builder_.close_frame()) return {};
      return start.error("This } closes no state.", "Remove it, or open a state as: state Name {");
    }
    if (cursor_.sees("--") && !cursor_.sees("-->")) {
      cursor_.take_while([](char byte) { return byte == '-'; });
      builder_.warn(start, "Concurrent regions (--) are drawn without a line between them.");
      return {};
    }
    if (skip_word("state")) return read_declaration(start);
    if (skip_word("note")) return read_note(start);
    if (skip_word("hide") || skip_word("scale")) {
      cursor_.take_line();
      return {};
    }
    VC_TRY(const bool shared, read_shared_statement(cursor_, builder_));
    if (shared) return {};
    return read_transitions();
  }

  // A keyword, unless it is the name of a state here.
  bool skip_word(std::string_view keyword) {
    Cursor after = cursor_;
    if (!after.skip_keyword(keyword) || after.at_line_end() || after.sees("-") || after.sees(":"))
      return false;
    cursor_ = after;
    return true;
  }

  Result<Node*> read_state() {
    cursor_.skip_spaces();
    std::size_t size = 0;
    for (std::string_view rest = cursor_.rest(); !rest.empty(); rest.remove_prefix(1), ++size) {
      const bool stops = is_ascii_space(rest.front()) || contains(":;{}<>[]\"", rest.substr(0, 1));
      if (stops || rest.starts_with("--") || rest.starts_with("->") || rest.starts_with("%%"))
        break;
    }
    if (size == 0)
      return cursor_.expected("a state", "Write a transition as: First --> Second: label");
    VC_TRY(Node* const node, builder_.mention(cursor_.take(size)));
    read_class_suffix(cursor_, node->id, builder_);
    return node;
  }

  // A state, or the `[*]` at which its scope starts or ends.
  Result<Node*> read_transition_end(bool leaving) {
    cursor_.skip_spaces();
    if (!cursor_.skip("[*]")) return read_state();
    const Frame* scope = builder_.innermost_frame();
    VC_TRY(Node* const node,
           builder_.mention(terminal_state_id(scope != nullptr ? scope->id : "root", leaving)));
    make_sign(*node, NodeShape::ellipse, kTerminalSize, kTerminalSize,
              leaving ? kMarkColor : "gray");
    read_class_suffix(cursor_, node->id, builder_);
    return node;
  }

  // `A --> B: label`, `A: description` or `A` alone.
  Result<void> read_transitions() {
    const Cursor start = cursor_;
    VC_TRY(Node * from, read_transition_end(true));
    if (cursor_.skip(":")) {
      describe(*from, take_text());
      return {};
    }
    if (cursor_.skip("{")) return builder_.open_frame(start, from->id, {});
    while (cursor_.skip("-->")) {
      VC_TRY(Node* const to, read_transition_end(false));
      Edge edge{.from = from->id, .to = to->id};
      if (cursor_.skip(":")) edge.label = take_text();
      VC_CHECK(builder_.connect(start, std::move(edge)));
      from = to;
    }
    if (cursor_.at_line_end() || cursor_.sees(";") || cursor_.sees("}")) return {};
    return cursor_.expected("--> or a colon",
                            R"(A name holds no spaces: declare it as: state "Two words" as Name)");
  }

  // A semicolon is text, unless another transition follows it.
  std::string take_text() {
    const std::string_view line = Cursor(cursor_).take_line();
    const bool is_shared = line.find("-->", line.find(';')) != std::string_view::npos;
    return builder_.label(cursor_, cursor_.take_line(is_shared ? ";" : ""));
  }

  static void describe(Node& node, const std::string& text) {
    if (node.label.value_or("").empty()) {
      node.label = text;
    } else {
      node.compartments.resize(1);
      node.compartments.front().push_back(text);
    }
  }

  Result<std::string> take_quoted() {
    VC_TRY(const std::string_view written, cursor_.take_enclosed("\"", "\""));
    cursor_.skip_spaces();
    return builder_.label(cursor_, written);
  }

  // `state "Text" as Id`, `state Id <<choice>>` or `state Id {`.
  Result<void> read_declaration(const Cursor& start) {
    std::optional<std::string> label;
    if (cursor_.sees("\"")) {
      VC_TRY(label, take_quoted());
    }
    const bool named = !label || cursor_.skip_keyword("as");
    VC_TRY(Node* const node,
           named ? read_state() : builder_.mention(label->empty() ? "state" : *label));
    if (cursor_.skip_keyword("as") && cursor_.sees("\"")) {
      VC_TRY(label, take_quoted());
    }
    if (label) {
      node->label = label;
      node->compartments.clear();
    }
    if (cursor_.skip(":")) describe(*node, take_text());
    if (cursor_.sees("<<") || cursor_.sees("[[")) VC_CHECK(read_stereotype(*node));
    Cursor ahead = cursor_;
    ahead.skip_blank();
    if (!ahead.skip("{")) return {};
    cursor_ = ahead;
    return builder_.open_frame(start, node->id, {});
  }

  Result<void> read_stereotype(Node& node) {
    VC_TRY(const std::string_view kind, cursor_.sees("<<") ? cursor_.take_enclosed("<<", ">>")
                                                           : cursor_.take_enclosed("[[", "]]"));
    if (kind == "choice") {
      make_sign(node, NodeShape::diamond, kChoiceSize, kChoiceSize, "");
    } else if (kind == "fork" || kind == "join") {
      make_sign(node, NodeShape::rectangle, kBarLength, kBarThickness, kMarkColor);
      bars_.insert(&node);
    } else {
      builder_.warn(cursor_,
                    fmt::format("The kind of state {} is drawn as a plain one.", quote(kind)));
    }
    return {};
  }

  Result<std::string> read_note_lines(const Cursor& start) {
    std::string lines;
    for (cursor_.skip_blank(); !cursor_.skip_keyword("end note"); cursor_.skip_blank()) {
      if (cursor_.at_end())
        return start.error("This note is never closed.",
                           "Close it with a line that says end note.");
      lines.append(cursor_.take_line()).push_back('\n');
    }
    return builder_.label(start, lines);
  }

  // A yellow box on a dotted line.
  Result<void> read_note(const Cursor& start) {
    Node* subject = nullptr;
    std::string text;
    if (cursor_.sees("\"")) {
      VC_TRY(text, take_quoted());
      cursor_.take_line();
    } else {
      const bool placed = cursor_.skip_keyword("left") || cursor_.skip_keyword("right");
      if (!placed || !cursor_.skip_keyword("of")) {
        return cursor_.expected("left of or right of", "Write it as: note right of Name: text");
      }
      VC_TRY(subject, read_transition_end(true));
      VC_TRY(text, cursor_.skip(":") ? take_text() : read_note_lines(start));
    }
    VC_TRY(
        Node* const note,
        builder_.mention(builder_.unused_id(subject != nullptr ? subject->id + "_note" : "note")));
    note->label = std::move(text);
    note->color = "yellow";
    builder_.warn(start, "Notes are drawn as yellow nodes, placed like any other.");
    if (subject == nullptr) return {};
    return builder_.connect(
        start, {.from = subject->id, .to = note->id, .line = LineStyle::dotted, .heads = kNoHeads});
  }

  Cursor cursor_;
  DiagramBuilder& builder_;
  std::set<Node*> bars_;
};

}  // namespace

Result<void> read_state_diagram(Cursor cursor, DiagramBuilder& builder) {
  cursor.skip_spaces();
  builder.read_direction(cursor);
  return StateReader(cursor, builder).read();
}

}  // namespace vc::drawing::mermaid
