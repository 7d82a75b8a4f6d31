#include <fmt/format.h>

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/kinds/flow_node.h"
#include "drawing/mermaid/kinds/kinds.h"

namespace vc::drawing::mermaid {
namespace {

constexpr std::string_view kRelationRemedy =
    R"(Write a relation as: Whole "1" *-- "many" Part : label. A member is: Name : +member.)";

// Nothing in a member is markup: "__init__" and "List<b>" are code.
std::string member_text(std::string_view written) {
  return with_angle_brackets(plain_label(replace_all(written, "<", "#lt;")).text);
}

// "+area(int n)$ double" as "+area(int n) : double {static}".
std::string shown_member(std::string_view written, bool is_method) {
  std::string_view modifier;
  const auto is_modifier = [&](char mark) {
    const auto* found = std::ranges::find(kMemberModifiers, mark, &Named<char>::second);
    if (found != std::end(kMemberModifiers)) modifier = found->first;
    return found != std::end(kMemberModifiers);
  };
  std::string_view result;
  if (is_method) {
    result = written.substr(written.rfind(')') + 1);
    written.remove_suffix(result.size());
    if (!result.empty() && is_modifier(result.front())) result.remove_prefix(1);
  }
  std::string_view& last = is_method ? result : written;
  if (modifier.empty() && !last.empty() && is_modifier(last.back())) last.remove_suffix(1);
  result = trim(result);
  if (result.starts_with(':')) result = trim(result.substr(1));
  return member_text(result.empty() ? std::string(written)
                                    : fmt::format("{} : {}", written, result))
      .append(modifier);
}

class ClassReader {
 public:
  ClassReader(Cursor cursor, DiagramBuilder& builder) : cursor_(cursor), builder_(builder) {}

  Result<void> read() {
    for (cursor_.skip_blank(); !cursor_.at_end(); cursor_.skip_blank()) {
      if (cursor_.sees(";")) builder_.tolerate(cursor_, "a semicolon between statements");
      if (!cursor_.skip(";")) VC_CHECK(read_statement());
    }
    for (auto& [id, draft] : classes_) {
      Node& node = *builder_.find(id);
      std::string name = draft.label.value_or(id);
      if (!draft.parameters.empty()) name += fmt::format("<{}>", draft.parameters);
      draft.annotations.push_back(std::move(name));
      node.label = join(draft.annotations, "\n");
      for (auto* members : {&draft.attributes, &draft.methods}) {
        if (!members->empty()) node.compartments.push_back(std::move(*members));
      }
    }
    return {};
  }

 private:
  struct Name {
    std::string id;
    std::string parameters{};
  };
  struct ClassDraft {
    std::optional<std::string> label;
    std::string parameters;
    std::vector<std::string> annotations, attributes, methods;
  };

  Result<void> read_statement() {
    const Cursor start = cursor_;
    if (cursor_.skip("}")) return close_namespace(start);
    if (cursor_.sees("<<")) {
      VC_TRY(const std::string_view annotation, cursor_.take_enclosed("<<", ">>"));
      VC_TRY(const Name name, read_name());
      if (!classes_.contains(name.id))
        builder_.tolerate(start, "an annotation before its class is declared");
      VC_TRY(ClassDraft* const draft, declare(name));
      annotate(*draft, annotation);
      return {};
    }
    if (skip_word("class")) return read_class();
    if (skip_word("namespace")) return read_namespace(start);
    if (skip_word("note")) return read_note(start);
    if (skip_word("link") || skip_word("callback")) return read_click(cursor_, builder_);
    if (skip_word("cssClass")) {
      VC_TRY(const std::string ids, take_string());
      const std::string_view style = cursor_.take_line(";");
      for (const std::string_view id : split(ids, ","))
        builder_.styles().add_class(trim(id), style);
      return {};
    }
    VC_TRY(const bool shared, read_shared_statement(cursor_, builder_));
    return shared ? Result<void>() : read_relation_or_member();
  }

  bool skip_word(std::string_view keyword) {
    return cursor_.sees(keyword) && cursor_.skip_keyword(keyword);
  }

  // Empty if no quote is next.
  Result<std::string> take_string() {
    cursor_.skip_spaces();
    if (!cursor_.sees("\"")) return std::string();
    VC_TRY(const std::string_view written, cursor_.take_enclosed("\"", "\""));
    cursor_.skip_spaces();
    return builder_.label(cursor_, written);
  }

  std::string_view take_name_part() {
    const std::string_view text = cursor_.rest();
    std::size_t size = 0;
    while (size < text.size() && !text.substr(size).starts_with("--") &&
           !text.substr(size).starts_with("..")) {
      const Utf8Char next = decode_utf8(text, size);
      if (!is_word_character(next.code_point) && !contains("_-.", text.substr(size, 1))) break;
      size += next.size;
    }
    return cursor_.take(size);
  }

  // `Name`, `Name~T~` or any text in backticks.
  Result<Name> read_name() {
    cursor_.skip_spaces();
    VC_TRY(const std::string_view id,
           cursor_.sees("`") ? cursor_.take_enclosed("`", "`") : take_name_part());
    if (trim(id).empty()) return cursor_.expected("a class", std::string(kRelationRemedy));
    Name name{std::string(id)};
    // Mermaid runs the words of a name together.
    for (cursor_.skip_spaces(); !sees_relation(); cursor_.skip_spaces()) {
      const std::string_view more = take_name_part();
      if (more.empty()) break;
      name.id += more;
    }
    if (cursor_.sees("~")) {
      VC_TRY(name.parameters, take_parameters());
    }
    cursor_.skip_spaces();
    return name;
  }

  Result<std::string> take_parameters() {
    const std::string_view text = cursor_.rest();
    std::size_t depth = 0;
    for (std::size_t at = 0; at < text.size() && text[at] != '\n'; ++at) {
      if (text[at] != '~') continue;
      const bool opens = at == 0 || (is_ascii_letter(cursor_.peek(at + 1)) &&
                                     cursor_.peek(at + 2) != '-' && cursor_.peek(at + 2) != '.');
      if (opens) ++depth;
      if (!opens && --depth == 0) return member_text(cursor_.take(at + 1).substr(1, at - 1));
    }
    return cursor_.error("This ~ is never closed.", "Write a generic class as List~T~.");
  }

  Result<ClassDraft*> declare(const Name& name) {
    VC_CHECK(builder_.mention(name.id));
    ClassDraft& draft = classes_[name.id];
    if (draft.parameters.empty()) draft.parameters = name.parameters;
    return &draft;
  }

  void annotate(ClassDraft& draft, std::string_view written) {
    draft.annotations.push_back(fmt::format("«{}»", builder_.label(cursor_, written)));
  }

  // `written` lies ahead of `before`.
  void add_member(ClassDraft& draft, const Cursor& before, std::string_view written) {
    if (!contains(written, "("))
      builder_.tolerate_any(")", before, written, "a bracket that closes nothing in a member");
    if (const std::size_t arrow = std::min(written.find("-->"), written.find("<|--"));
        arrow != std::string_view::npos) {
      builder_.warn_of_slip(before.at(written.substr(arrow)),
                            "A relation within a class is drawn as a member. Put it after the }.");
    }
    if (written.size() >= 4 && written.starts_with("<<") && written.ends_with(">>")) {
      annotate(draft, written.substr(2, written.size() - 4));
    } else if (!written.empty()) {
      const bool is_method = contains(written.substr(1), ")");
      (is_method ? draft.methods : draft.attributes).push_back(shown_member(written, is_method));
    }
  }

  Result<std::optional<std::string>> read_label() {
    if (!cursor_.sees("[")) return std::optional<std::string>();
    const Cursor start = cursor_;
    VC_TRY(const std::string_view written, take_bracketed(cursor_));
    if (!trim(written).starts_with('"')) builder_.tolerate(start, "a label without quotes");
    cursor_.skip_spaces();
    return std::optional(builder_.label(cursor_, written));
  }

  // The brace may stand on the next line.
  std::optional<Cursor> skip_opening_brace() {
    Cursor brace = cursor_;
    brace.skip_blank();
    if (!brace.sees("{")) return std::nullopt;
    cursor_ = brace;
    cursor_.take(1);
    return brace;
  }

  // `class Name["Label"]:::style <<annotation>> { members }`.
  Result<void> read_class() {
    VC_TRY(const Name name, read_name());
    VC_TRY(ClassDraft* const draft, declare(name));
    VC_TRY(const std::optional<std::string> label, read_label());
    if (label) draft->label = label;
    read_class_suffix(cursor_, name.id, builder_);
    for (; cursor_.sees("<<"); cursor_.skip_spaces()) {
      VC_TRY(const std::string_view annotation, cursor_.take_enclosed("<<", ">>"));
      annotate(*draft, annotation);
    }
    const std::optional<Cursor> brace = skip_opening_brace();
    if (!brace) return end_statement("{ or the end of the line");
    for (cursor_.skip_blank(); !cursor_.skip("}"); cursor_.skip_blank()) {
      if (cursor_.at_end()) return brace->error("This { is never closed.", "End it with }.");
      const Cursor line = cursor_;
      add_member(*draft, line, cursor_.take_text("{}"));
      if (cursor_.sees("{")) {
        return cursor_.error(fmt::format("A second {{ opens within the class {}.", quote(name.id)),
                             "Close the class with } first. In a member, write #123; for a brace.");
      }
    }
    return {};
  }

  // The namespace `a.b` is `b` within `a`.
  Result<void> read_namespace(const Cursor& start) {
    VC_TRY(const Name name, read_name());
    VC_TRY(const std::optional<std::string> label, read_label());
    if (!skip_opening_brace()) return cursor_.expected("{", "Write it as: namespace Name {");
    const std::vector<std::string_view> parts = split(name.id, ".");
    for (const std::string_view& part : parts) {
      const Frame* outer = builder_.innermost_frame();
      const std::string path = (outer != nullptr ? outer->id + "." : "") + std::string(part);
      // A class may have the name of its namespace.
      const std::string id = outer != nullptr ? path : "namespace " + path;
      const bool is_new = namespaces_.insert(id).second;
      std::optional<std::string> title = &part == &parts.back() ? label : std::nullopt;
      if (!title && is_new) title = part;
      VC_CHECK(builder_.open_frame(start, id, std::move(title)));
    }
    open_levels_.push_back(parts.size());
    return {};
  }

  Result<void> close_namespace(const Cursor& start) {
    if (open_levels_.empty()) return start.error("This } closes nothing.", "Remove it.");
    for (std::size_t level = 0; level < open_levels_.back(); ++level) builder_.close_frame();
    open_levels_.pop_back();
    return {};
  }

  Result<void> read_note(const Cursor& start) {
    Name subject;
    if (skip_word("for")) {
      VC_TRY(subject, read_name());
      if (builder_.find(subject.id) == nullptr) VC_CHECK(declare(subject));
    }
    if (!cursor_.sees("\""))
      return cursor_.expected("a text in quotes", R"(Write it as: note for Name "Text")");
    VC_TRY(std::string text, take_string());
    return builder_.add_note(start, std::move(text), subject.id, true);
  }

  static Arrowhead skip_end(Cursor& cursor) {
    for (const auto& [left, right, head] : kClassEnds) {
      const bool begins_name =
          left == "o" && (is_ascii_alnum(cursor.peek(1)) || cursor.peek(1) == '_' ||
                          static_cast<unsigned char>(cursor.peek(1)) >= 0x80);
      if (begins_name || !(cursor.skip(left) || cursor.skip(right))) continue;
      cursor.skip_spaces();
      return head;
    }
    return Arrowhead::none;
  }

  bool sees_relation() const {
    Cursor ahead = cursor_;
    skip_end(ahead);
    return ahead.sees("--") || ahead.sees("..");
  }

  // The rest of the line, after a colon.
  std::string_view take_after_colon() {
    const Cursor start = cursor_;
    const std::string_view text = cursor_.take_text();
    builder_.tolerate_any(":;", start, text, "a colon or a semicolon in the text after a colon");
    return text;
  }

  Result<void> read_relation_or_member() {
    const Cursor start = cursor_;
    if (!open_levels_.empty())
      builder_.tolerate(start, "anything but classes and notes in a namespace");
    VC_TRY(const Name left, read_name());
    if (cursor_.sees(":") && !cursor_.sees(":::")) {
      cursor_.take(1);
      VC_TRY(ClassDraft* const draft, declare(left));
      if (cursor_.at_line_end()) builder_.warn_of_slip(cursor_, "No member follows this colon.");
      add_member(*draft, start, take_after_colon());
      return {};
    }
    read_class_suffix(cursor_, left.id, builder_);
    if (cursor_.at_line_end()) {
      builder_.warn_of_slip(start, "A name alone draws nothing. Declare it as: class Name");
      return {};
    }
    Edge edge;
    VC_TRY(edge.start_label, take_string());
    if (!sees_relation()) return cursor_.expected("a relation", std::string(kRelationRemedy));
    edge.heads.start = skip_end(cursor_);
    if (cursor_.take(2) == "..") edge.line = LineStyle::dashed;
    cursor_.skip_spaces();
    edge.heads.end = skip_end(cursor_);
    VC_TRY(edge.end_label, take_string());
    VC_TRY(const Name right, read_name());
    read_class_suffix(cursor_, right.id, builder_);
    if (cursor_.skip(":")) edge.label = builder_.label(start, take_after_colon());
    VC_TRY(edge.from, relation_end(left, edge.heads.start, edge.heads.end));
    VC_TRY(edge.to, relation_end(right, edge.heads.end, edge.heads.start));
    VC_CHECK(builder_.connect(start, std::move(edge)));
    return end_statement("a colon or the end of the line");
  }

  // The name at a lollipop is no class, but a caption of its own each time.
  Result<std::string> relation_end(const Name& name, Arrowhead head, Arrowhead other) {
    if (head != Arrowhead::hollow_circle || other != Arrowhead::none) {
      VC_CHECK(declare(name));
      return name.id;
    }
    VC_TRY(Node* const caption, builder_.mention(builder_.unused_id(name.id + "_interface")));
    caption->label = name.id;
    caption->shape = NodeShape::text;
    return caption->id;
  }

  Result<void> end_statement(std::string_view wanted) {
    if (cursor_.at_line_end() || cursor_.sees(";") || cursor_.sees("}")) return {};
    return cursor_.expected(wanted, "Put a name with other signs than _ and - in backticks.");
  }

  Cursor cursor_;
  DiagramBuilder& builder_;
  std::map<std::string, ClassDraft> classes_;
  std::set<std::string> namespaces_;
  std::vector<std::size_t> open_levels_;  // how many frames each open namespace took
};

}  // namespace

Result<void> read_class_diagram(Cursor cursor, DiagramBuilder& builder) {
  builder.set_notation(Notation::classes);
  cursor.skip_spaces();
  builder.read_direction(cursor);
  return ClassReader(cursor, builder).read();
}

}  // namespace vc::drawing::mermaid
