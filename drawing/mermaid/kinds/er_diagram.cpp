#include <fmt/format.h>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/kinds/flow_node.h"
#include "drawing/mermaid/kinds/kinds.h"
#include "drawing/model/attributes.h"

namespace vc::drawing::mermaid {
namespace {

constexpr std::string_view kRelationshipRemedy =
    "Write a relationship as: CUSTOMER ||--o{ ORDER : places. Put a name with spaces in quotes.";
constexpr std::string_view kAttributeRemedy = R"(Write an attribute as: type name PK "comment")";

// Longest first.
constexpr Named<Arrowhead> kCardinalityWords[] = {{"one or zero", Arrowhead::zero_or_one},
                                                  {"zero or one", Arrowhead::zero_or_one},
                                                  {"one or more", Arrowhead::one_or_many},
                                                  {"one or many", Arrowhead::one_or_many},
                                                  {"zero or more", Arrowhead::zero_or_many},
                                                  {"zero or many", Arrowhead::zero_or_many},
                                                  {"many(0)", Arrowhead::zero_or_many},
                                                  {"many(1)", Arrowhead::one_or_many},
                                                  {"only one", Arrowhead::exactly_one},
                                                  {"many", Arrowhead::zero_or_many},
                                                  {"one", Arrowhead::exactly_one},
                                                  {"0+", Arrowhead::zero_or_many},
                                                  {"1+", Arrowhead::one_or_many},
                                                  {"1", Arrowhead::exactly_one},
                                                  {"u", Arrowhead::hollow_diamond}};

constexpr Named<LineStyle> kRelationshipLines[] = {
    {"--", LineStyle::solid},  {"..", LineStyle::dashed}, {".-", LineStyle::dashed},
    {"-.", LineStyle::dashed}, {"to", LineStyle::solid},  {"optionally to", LineStyle::dashed}};

bool is_key(std::string_view word) {
  return word.size() == 2 && contains(" pk fk uk ", " " + ascii_lower(word) + " ");
}

class EntityReader {
 public:
  EntityReader(Cursor cursor, DiagramBuilder& builder) : cursor_(cursor), builder_(builder) {}

  Result<void> read() {
    for (cursor_.skip_blank(); !cursor_.at_end(); cursor_.skip_blank()) {
      if (cursor_.sees(";")) builder_.tolerate(cursor_, "a semicolon between statements");
      if (!cursor_.skip(";")) VC_CHECK(read_statement());
    }
    return {};
  }

 private:
  Result<void> read_statement() {
    const Cursor start = cursor_;
    if (builder_.innermost_frame() != nullptr && cursor_.skip_keyword("end")) {
      builder_.close_frame();
      return {};
    }
    if (cursor_.skip_keyword("subgraph")) return read_subgraph(cursor_, start, builder_);
    if (!is_keyword_an_entity()) {
      VC_TRY(const bool shared, read_shared_statement(cursor_, builder_));
      if (shared) return {};
    }
    VC_TRY(Node* const entity, read_entity());
    if (Cursor brace = cursor_; brace.skip_blank(), brace.sees("{")) {
      cursor_ = brace;
      return read_attributes(*entity);
    }
    Edge edge{.from = entity->id};
    if (const auto head = skip_cardinality()) {
      edge.heads.start = *head;
      return read_relationship(start, std::move(edge));
    }
    if (cursor_.at_line_end() || cursor_.sees(";")) return {};
    if (cursor_.sees("\"") ||
        (is_name_byte(cursor_.peek()) && !cursor_.sees("-") && !cursor_.sees("."))) {
      builder_.warn_of_slip(
          cursor_, fmt::format("Each word is an entity of its own. {}", kRelationshipRemedy));
      return {};
    }
    return cursor_.expected("a cardinality, such as ||", std::string(kRelationshipRemedy));
  }

  // As in "title ||--o{ edition".
  bool is_keyword_an_entity() const {
    Cursor ahead = cursor_;
    ahead.take_word();
    return ahead.sees("|") || ahead.sees("}");
  }

  static bool is_name_byte(char byte) {
    return is_ascii_alnum(byte) || static_cast<unsigned char>(byte) >= 0x80 ||
           (byte != '\0' && contains("_-*.", {&byte, 1}));
  }

  // `NAME["Alias"]:::style`.
  Result<Node*> read_entity() {
    cursor_.skip_spaces();
    VC_TRY(const std::string_view id, cursor_.sees("\"") ? cursor_.take_enclosed("\"", "\"")
                                                         : cursor_.take_while(is_name_byte));
    if (trim(id).empty()) return cursor_.expected("an entity", std::string(kRelationshipRemedy));
    VC_TRY(Node* const node, builder_.mention(id));
    cursor_.skip_spaces();
    if (cursor_.sees("[")) {
      VC_TRY(const std::string_view alias, take_bracketed(cursor_));
      node->label = builder_.label(cursor_, alias);
    } else if (!node->label) {
      node->label = builder_.label(cursor_, id);
    }
    read_class_suffix(cursor_, node->id, builder_);
    return node;
  }

  // In any case, and not as the start of a longer word.
  bool skip_phrase(std::string_view phrase) {
    const char after = cursor_.peek(phrase.size());
    if (!equals_ignoring_ascii_case(cursor_.rest().substr(0, phrase.size()), phrase) ||
        (is_ascii_alnum(phrase.back()) && (is_ascii_alnum(after) || after == '_') &&
         !contains(phrase, "|") && !contains(phrase, "}"))) {
      return false;
    }
    cursor_.take(phrase.size());
    cursor_.skip_spaces();
    return true;
  }

  std::optional<Arrowhead> skip_cardinality() {
    for (const auto& [left, right, head] : kCrowsFeet) {
      if (skip_phrase(left) || skip_phrase(right)) return head;
    }
    for (const auto& [words, head] : kCardinalityWords) {
      if (skip_phrase(words)) return head;
    }
    return std::nullopt;
  }

  Result<void> read_relationship(const Cursor& start, Edge edge) {
    const auto* line = std::ranges::find_if(
        kRelationshipLines, [&](const auto& row) { return skip_phrase(row.first); });
    if (line == std::end(kRelationshipLines))
      return cursor_.expected("-- or ..", std::string(kRelationshipRemedy));
    edge.line = line->second;
    const std::optional<Arrowhead> head = skip_cardinality();
    if (!head)
      return cursor_.expected("a cardinality, such as o{", std::string(kRelationshipRemedy));
    edge.heads.end = *head;
    VC_TRY(const Node* const other, read_entity());
    edge.to = other->id;
    if (!cursor_.skip(":"))
      return cursor_.expected("a colon and a label", R"(For no label, end the line with : "")");
    cursor_.skip_spaces();
    if (cursor_.at_line_end()) return cursor_.expected("a label", R"(For none, write "".)");
    const Cursor label = cursor_;
    VC_TRY(const std::string_view role,
           cursor_.sees("\"") ? cursor_.take_enclosed("\"", "\"") : cursor_.take_line(";"));
    if (!label.sees("\"")) {
      builder_.tolerate_any("!\"#$%&'()+/:<=>?@[\\]^{|}", label, role,
                            "this sign in a label that has no quotes");
    }
    edge.label = builder_.label(cursor_, role);
    return builder_.connect(start, std::move(edge));
  }

  // A type or a name, such as "decimal(10, 2)" or "List~int~".
  Result<std::string> take_attribute_word() {
    if (cursor_.sees("`")) {
      VC_TRY(const std::string_view word, cursor_.take_enclosed("`", "`"));
      return plain_label(word).text;
    }
    const Cursor start = cursor_;
    constexpr std::string_view kStops = "\n{}\"";
    const std::string_view text = cursor_.rest();
    std::size_t size = 0;
    for (bool in_brackets = false; size < text.size(); ++size) {
      const char byte = text[size];
      if (contains(kStops, {&byte, 1})) break;
      if (!in_brackets && (is_ascii_space(byte) || (byte == ',' && is_key(text.substr(0, size)))))
        break;
      if (byte == '(' || byte == ')') in_brackets = byte == '(';
      // All up to the line's last tilde is one generic type.
      if (byte == '~') size = text.rfind('~', text.find_first_of(kStops, size));
    }
    if (size == 0) return cursor_.expected("an attribute or }", std::string(kAttributeRemedy));
    const std::string_view word = cursor_.take(size);
    if (!contains(word, "~")) {
      constexpr std::string_view kMistake = "this sign in a type or name that has no backticks";
      builder_.tolerate_any("0123456789", start, word.substr(0, 1), kMistake);
      builder_.tolerate_any(" !#$%&'+/:;<=>?@\\^|", start, word, kMistake);
    }
    return with_angle_brackets(std::string(word));
  }

  // Mermaid pairs words off across lines. Rows follow the lines, which is what their writer meant.
  Result<void> read_attributes(Node& entity) {
    const Cursor brace = cursor_;
    cursor_.take(1);
    std::vector<std::string> rows;
    std::size_t words = 0;
    std::size_t row_line = 0;
    std::optional<Cursor> unpaired;
    bool follows_key = false;
    bool follows_comma = false;
    for (cursor_.skip_blank(); !cursor_.skip("}"); cursor_.skip_blank()) {
      const Cursor start = cursor_;
      if (cursor_.at_end()) return brace.error("This { is never closed.", "End it with }.");
      if (cursor_.skip(",")) {
        follows_comma = true;
        continue;
      }
      const bool is_listed = std::exchange(follows_comma, false);
      if (cursor_.sees("\"") && !rows.empty()) {
        VC_TRY(const std::string_view written, cursor_.take_enclosed("\"", "\""));
        const std::string comment = builder_.label(start, written);
        if (!comment.empty()) rows.back().append(kAttributeComment).append(comment);
        continue;
      }
      VC_TRY(const std::string word, take_attribute_word());
      if (is_key(word) && !start.sees("`") && !rows.empty() && start.line() == row_line) {
        if (follows_key && !is_listed) builder_.tolerate(start, "keys without a comma between");
        rows.back().append(std::exchange(follows_key, true) ? "," : " ").append(word);
        continue;
      }
      follows_key = false;
      if (start.line() != row_line || (row_line == brace.line() && words % 2 == 0)) {
        rows.push_back(word);
        row_line = start.line();
        if (words % 2 == 0) unpaired = start;
      } else {
        rows.back().append(" ").append(word);
      }
      ++words;
    }
    if (words % 2 != 0)
      return unpaired->error("An attribute needs one type and one name.",
                             std::string(kAttributeRemedy));
    if (rows.empty()) return {};
    entity.compartments.resize(1);
    entity.compartments[0].insert(entity.compartments[0].end(), rows.begin(), rows.end());
    return {};
  }

  Cursor cursor_;
  DiagramBuilder& builder_;
};

}  // namespace

Result<void> read_er_diagram(Cursor cursor, DiagramBuilder& builder) {
  builder.set_notation(Notation::entities);
  return EntityReader(cursor, builder).read();
}

}  // namespace vc::drawing::mermaid
