#include "notes/search/query/query.h"

#include <fmt/format.h>

#include <array>
#include <set>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/words/folded_text.h"

namespace vc::notes {
namespace {

constexpr std::size_t kDeepestQuery = 64;

enum class PropertyPart : std::uint8_t { none, key, value };

// What the operators around a place in the query have settled.
struct QueryContext {
  QueryTarget target = QueryTarget::anywhere;
  PropertyPart part = PropertyPart::none;
  bool match_case = false;
  std::size_t depth = 0;
};

constexpr std::array<std::pair<std::string_view, QueryTarget>, 4> kTargetOperators{{
    {"file:", QueryTarget::name},
    {"path:", QueryTarget::path},
    {"content:", QueryTarget::content},
    {"tag:", QueryTarget::tag},
}};

constexpr std::array<std::pair<std::string_view, QueryUnit>, 6> kUnitOperators{{
    {"line:", QueryUnit::line},
    {"block:", QueryUnit::block},
    {"section:", QueryUnit::section},
    {"task:", QueryUnit::task},
    {"task-todo:", QueryUnit::open_task},
    {"task-done:", QueryUnit::done_task},
}};

constexpr std::array<std::pair<std::string_view, QueryKind>, 4> kComparisons{{
    {"<=", QueryKind::at_most},
    {">=", QueryKind::at_least},
    {"<", QueryKind::less},
    {">", QueryKind::greater},
}};

Query query_with_child(QueryKind kind, Query child) {
  Query parent{.kind = kind};
  parent.children.push_back(std::move(child));
  return parent;
}

Query simplified_group(Query group) {
  return group.children.size() == 1 ? std::move(group.children.front()) : std::move(group);
}

Query text_leaf(std::string_view text, const QueryContext& context) {
  Query leaf{.kind = QueryKind::text,
             .target = context.target,
             .match_case = context.match_case,
             .whole = context.part == PropertyPart::key};
  if (context.target == QueryTarget::tag) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.ends_with('/')) text.remove_suffix(1);
    leaf.text = context.match_case ? std::string(text) : fold_case(text);
  } else {
    leaf.text = context.match_case ? std::string(text) : fold_for_search(text);
  }
  return leaf;
}

class QueryParser {
 public:
  explicit QueryParser(std::string_view source) : source_(source) {}

  Result<Query> parse() {
    VC_TRY(Query query, alternatives({}));
    if (!rest().empty()) return error_at(at_, "this ')' closes nothing");
    return query;
  }

 private:
  std::string_view rest() const { return source_.substr(at_); }

  bool take(std::string_view token) {
    if (!equals_ignoring_ascii_case(rest().substr(0, token.size()), token)) return false;
    at_ += token.size();
    return true;
  }

  bool is_space_at(std::size_t offset) const {
    return offset < source_.size() && is_unicode_space(decode_utf8(source_, offset).code_point);
  }

  void skip_spaces() {
    while (is_space_at(at_)) at_ += decode_utf8(source_, at_).size;
  }

  bool ends_group_at(std::size_t offset, const QueryContext& context) const {
    return offset == source_.size() || source_[offset] == ')' ||
           (source_[offset] == ']' && context.part != PropertyPart::none) ||
           (source_[offset] == ':' && context.part == PropertyPart::key);
  }

  bool is_or_at(std::size_t offset, const QueryContext& context) const {
    const std::size_t end = offset + 2;
    return source_.substr(offset).starts_with("OR") &&
           (ends_group_at(end, context) || is_space_at(end) || source_[end] == '(');
  }

  Error error_at(std::size_t offset, std::string_view problem) const {
    const std::size_t position = count_characters(source_.substr(0, offset)) + 1;
    return Error(Errc::invalid_arguments,
                 fmt::format("The query has an error at position {}: {}.", position, problem),
                 "Mend it there. To search for a special character, put it in double quotes.")
        .with("position", static_cast<std::int64_t>(position));
  }

  Result<Query> alternatives(const QueryContext& context) {
    Query any{.kind = QueryKind::any};
    do {
      Query all;
      skip_spaces();
      do {
        VC_TRY(Query term, operand(context));
        all.children.push_back(std::move(term));
        skip_spaces();
      } while (!ends_group_at(at_, context) && !is_or_at(at_, context));
      any.children.push_back(simplified_group(std::move(all)));
    } while (take("OR"));
    return simplified_group(std::move(any));
  }

  Result<Query> operand(QueryContext context) {
    skip_spaces();
    if (++context.depth > kDeepestQuery) return error_at(at_, "it is nested more than 64 deep");
    if (ends_group_at(at_, context) || is_or_at(at_, context)) {
      return error_at(at_, "a word, phrase, regex or group is missing");
    }
    const std::size_t begin = at_;
    if (source_[at_] == '-' && !ends_group_at(at_ + 1, context) && !is_space_at(at_ + 1)) {
      ++at_;
      VC_TRY(Query negated, operand(context));
      return query_with_child(QueryKind::negation, std::move(negated));
    }
    if (take("(")) {
      VC_TRY(Query group, alternatives(context));
      if (!take(")")) return error_at(begin, "this '(' is never closed");
      return group;
    }
    if (take("\"")) return phrase(begin, context);
    if (take("/")) return pattern(begin, context);
    if (take("[[")) return wikilink(begin, context);
    if (context.part == PropertyPart::none && take("[")) return property(begin, context);
    return operator_or_word(context);
  }

  Result<Query> operator_or_word(QueryContext context) {
    if (const bool match_case = take("match-case:"); match_case || take("ignore-case:")) {
      context.match_case = match_case;
      return operand(context);
    }
    if (context.part == PropertyPart::value) return value_test(context);
    if (context.part == PropertyPart::key) return written_leaf(key_words(context), context);
    for (const auto& [name, target] : kTargetOperators) {
      if (!take(name)) continue;
      context.target = target;
      return operand(context);
    }
    for (const auto& [name, unit] : kUnitOperators) {
      if (!take(name)) continue;
      context.target = QueryTarget::content;
      VC_TRY(Query inside, operand(context));
      Query within = query_with_child(QueryKind::within, std::move(inside));
      within.unit = unit;
      return within;
    }
    return written_leaf(word(context), context);
  }

  // `written` is a part of the source.
  Query written_leaf(std::string_view written, const QueryContext& context) const {
    Query leaf = text_leaf(written, context);
    leaf.source.begin = static_cast<std::size_t>(written.data() - source_.data());
    leaf.source.end = leaf.source.begin + written.size();
    return leaf;
  }

  std::string_view word(const QueryContext& context) {
    const std::size_t begin = at_;
    while (!ends_group_at(at_, context) && !is_space_at(at_) && source_[at_] != '(') ++at_;
    return source_.substr(begin, at_ - begin);
  }

  // A key may hold spaces, and no key is two words at once.
  std::string_view key_words(const QueryContext& context) {
    const std::size_t begin = at_;
    std::size_t end = at_;
    for (; !is_or_at(at_, context) && !word(context).empty(); skip_spaces()) end = at_;
    return source_.substr(begin, end - begin);
  }

  Result<Query> value_test(const QueryContext& context) {
    for (const auto& [sign, kind] : kComparisons) {
      if (!take(sign)) continue;
      skip_spaces();
      const std::string_view bound = word(context);
      if (bound.empty()) return error_at(at_, "the number or date to compare with is missing");
      return Query{.kind = kind, .target = context.target, .text = std::string(bound)};
    }
    const std::string_view text = word(context);
    return text == "null" ? Query{.kind = QueryKind::no_value} : text_leaf(text, context);
  }

  Result<Query> phrase(std::size_t begin, const QueryContext& context) {
    std::string text;
    while (!take("\"")) {
      if (rest().empty()) return error_at(begin, "this quote is never closed");
      if (rest().starts_with("\\\"") || rest().starts_with("\\\\")) ++at_;
      text += source_[at_++];
    }
    Query leaf = text_leaf(text, context);
    leaf.source = {begin + 1, at_ - 1};
    return leaf;
  }

  // No property is named "[x]", so this can only be a search for the link.
  Result<Query> wikilink(std::size_t begin, const QueryContext& context) {
    const std::size_t close = source_.find("]]", at_);
    if (close == std::string_view::npos) return error_at(begin, "this '[[' is never closed");
    at_ = close + 2;
    return written_leaf(source_.substr(begin, at_ - begin), context);
  }

  Result<Query> pattern(std::size_t begin, const QueryContext& context) {
    for (bool in_class = false; in_class || !take("/"); ++at_) {
      if (rest().starts_with('\\')) {
        ++at_;
      } else if (rest().starts_with('[') || rest().starts_with(']')) {
        in_class = rest().starts_with('[');
      }
      if (rest().empty()) return error_at(begin, "this regex has no closing '/'");
    }
    const std::string_view source = source_.substr(begin + 1, at_ - begin - 2);
    auto regex = Regex::compile(source, {.ignore_case = !context.match_case, .multiline = true});
    if (!regex) {
      std::string_view cause = regex.error().message;
      if (cause.ends_with('.')) cause.remove_suffix(1);
      return error_at(begin, cause);
    }
    return Query{.kind = QueryKind::regex,
                 .target = context.target,
                 .text = ascii_lower(source),
                 .regex = *std::move(regex),
                 .source = {begin + 1, at_ - 1}};
  }

  Result<Query> property(std::size_t begin, QueryContext context) {
    context.target = QueryTarget::given;
    context.part = PropertyPart::key;
    VC_TRY(Query key, alternatives(context));
    Query test = query_with_child(QueryKind::property, std::move(key));
    if (take(":")) {
      context.part = PropertyPart::value;
      VC_TRY(Query value, alternatives(context));
      test.children.push_back(std::move(value));
    }
    if (!take("]")) return error_at(begin, "this '[' is never closed");
    return test;
  }

  std::string_view source_;
  std::size_t at_ = 0;
};

}  // namespace

Query substring_query(std::string_view text, QueryTarget target) {
  return text_leaf(text, {.target = target});
}

Query words_query(std::string_view words) {
  const std::string folded = fold_for_search(words);
  const std::vector<std::string_view> repeated = split_words(folded);
  Query all;
  for (const std::string_view word : std::set(repeated.begin(), repeated.end())) {
    all.children.push_back({.kind = QueryKind::text, .text = std::string(word)});
  }
  return all;
}

Result<Query> parse_query(std::string_view source) {
  VC_TRY(Query query, QueryParser(source).parse());
  query.beyond_notes = true;
  return query;
}

}  // namespace vc::notes
