#include <fmt/format.h>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/kinds/kinds.h"

namespace vc::drawing::mermaid {
namespace {

constexpr std::size_t kLongestStateName = 200;
constexpr std::string_view kStateNameRemedy =
    R"(A name holds no spaces: declare it as: state "Two words" as Name)";

class StateReader {
 public:
  StateReader(Cursor cursor, DiagramBuilder& builder) : cursor_(cursor), builder_(builder) {}

  Result<void> read() {
    for (cursor_.skip_blank(); !cursor_.at_end(); cursor_.skip_blank()) {
      if (!cursor_.skip(";")) VC_CHECK(read_statement());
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
      if (builder_.innermost_frame() != nullptr) return builder_.divide_frame(start);
      builder_.tolerate(start, "a divider (--) outside any state, which is dropped");
      return {};
    }
    if (skip_word("state")) return read_declaration(start);
    if (skip_word("note")) return read_note(start);
    if (cursor_.sees("#") || skip_word("hide") || skip_word("scale")) {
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

  Result<Node*> read_state(bool is_declared = false) {
    cursor_.skip_spaces();
    std::size_t size = 0;
    for (std::string_view rest = cursor_.rest(); !rest.empty(); rest.remove_prefix(1), ++size) {
      constexpr std::array<std::string_view, 5> kStops = {"--", "->", "%%", "<<", "[["};
      if (is_ascii_space(rest.front()) || contains(":;{}\"", rest.substr(0, 1)) ||
          std::ranges::any_of(kStops, [&](auto stop) { return rest.starts_with(stop); })) {
        break;
      }
    }
    if (size == 0)
      return cursor_.expected("a state", "Write a transition as: First --> Second: label");
    const std::string_view id = cursor_.rest().substr(0, size);
    if (const std::size_t sign = id.find_first_of("()[]|"); sign != std::string_view::npos) {
      builder_.warn_of_slip(cursor_.at(id.substr(sign)),
                            "Brackets and bars are part of a state's name. Write a label as "
                            R"(state "Text" as Name, or as First --> Second: label)");
    }
    if (!is_declared) builder_.tolerate_any("-", cursor_, id, "a hyphen in the id of a state");
    return mention_state(cursor_.take(size));
  }

  Result<Node*> mention_state(std::string_view id) {
    const bool is_new = builder_.find(id) == nullptr;
    VC_TRY(Node* const node, builder_.mention(id));
    if (is_new) {
      node->shape = NodeShape::rounded;
      if (std::string shown = builder_.label(cursor_, id); shown != id) node->label = shown;
    }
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
    builder_.make_sign(*node, leaving ? Sign::start : Sign::end);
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
    if (cursor_.skip("{")) {
      builder_.tolerate(start, "a composite state without the word state");
      return builder_.open_frame(start, from->id, {});
    }
    while (cursor_.skip("-->")) {
      VC_TRY(Node* const to, read_transition_end(false));
      Edge edge{.from = from->id, .to = to->id};
      if (cursor_.skip(":")) edge.label = take_text();
      VC_CHECK(builder_.connect(start, std::move(edge)));
      from = to;
    }
    if (cursor_.at_line_end() || cursor_.sees(";") || cursor_.sees("}")) return {};
    if (cursor_.sees("-") || cursor_.sees("\"") || cursor_.sees("{"))
      return cursor_.expected("--> or a colon", std::string(kStateNameRemedy));
    builder_.warn_of_slip(cursor_,
                          fmt::format("Each word is a state of its own. {}", kStateNameRemedy));
    return {};
  }

  // A semicolon is text, unless another transition follows it.
  std::string take_text() {
    cursor_.skip_spaces();
    const std::string_view line = Cursor(cursor_).take_text();
    std::size_t end = line.find(';');
    // That of an entity, as in "#59;", parts nothing.
    while (end != std::string_view::npos && ends_with_entity(line.substr(0, end)))
      end = line.find(';', end + 1);
    const bool is_shared = line.find("-->", end) != std::string_view::npos;
    const bool is_last = !line.empty() && end == line.size() - 1;
    return builder_.label(cursor_, cursor_.take(is_shared || is_last ? end : line.size()));
  }

  static bool ends_with_entity(std::string_view text) {
    while (!text.empty() && is_ascii_alnum(text.back())) text.remove_suffix(1);
    return text.ends_with('#') || text.ends_with('&');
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
    if (!named && !cursor_.at_line_end() && !cursor_.sees("{") && !cursor_.sees(";"))
      return cursor_.expected("as", std::string(kStateNameRemedy));
    if (!named) builder_.tolerate(cursor_, "a description without as and an id");
    VC_TRY(Node* const node,
           named ? read_state(true) : mention_state(label->empty() ? "state" : *label));
    if (cursor_.skip_keyword("as") && cursor_.sees("\"")) {
      VC_TRY(label, take_quoted());
    }
    if (label && !named) node->label = label;
    if (label && named && node->label != label) describe(*node, *label);
    if (cursor_.skip(":")) describe(*node, take_text());
    if (cursor_.sees("<<") || cursor_.sees("[[")) VC_CHECK(read_stereotype(*node));
    Cursor ahead = cursor_;
    ahead.skip_blank();
    if (!ahead.skip("{")) {
      if (!Cursor(cursor_.rest().substr(0, kLongestStateName)).take_line(";}").ends_with('{'))
        return {};
      return cursor_.expected("{", std::string(kStateNameRemedy));
    }
    cursor_ = ahead;
    return builder_.open_frame(start, node->id, {});
  }

  Result<void> read_stereotype(Node& node) {
    VC_TRY(const std::string_view kind, cursor_.sees("<<") ? cursor_.take_enclosed("<<", ">>")
                                                           : cursor_.take_enclosed("[[", "]]"));
    if (kind == "choice") {
      builder_.make_sign(node, Sign::choice);
    } else if (kind == "fork" || kind == "join") {
      builder_.make_sign(node, Sign::bar);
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

  Result<void> read_note(const Cursor& start) {
    Node* subject = nullptr;
    std::string text;
    const bool is_left = cursor_.skip_keyword("left");
    if (cursor_.sees("\"")) {
      VC_TRY(text, take_quoted());
      cursor_.take_line();
    } else {
      const bool placed = is_left || cursor_.skip_keyword("right");
      if (!placed || !cursor_.skip_keyword("of")) {
        return cursor_.expected("left of or right of", "Write it as: note right of Name: text");
      }
      VC_TRY(subject, read_transition_end(true));
      if (Cursor line = cursor_; line.skip(":"))
        builder_.tolerate_any(":", cursor_, line.take_text(), "a colon in a note of one line");
      VC_TRY(text, cursor_.skip(":") ? take_text() : read_note_lines(start));
    }
    return builder_.add_note(start, std::move(text), subject != nullptr ? subject->id : "",
                             is_left);
  }

  Cursor cursor_;
  DiagramBuilder& builder_;
};

}  // namespace

Result<void> read_state_diagram(Cursor cursor, DiagramBuilder& builder) {
  builder.set_notation(Notation::state);
  cursor.skip_spaces();
  builder.read_direction(cursor);
  return StateReader(cursor, builder).read();
}

}  // namespace vc::drawing::mermaid
