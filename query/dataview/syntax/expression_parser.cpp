#include "query/dataview/syntax/expression_parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "base/text/strings.h"
#include "query/dataview/syntax/tokens.h"
#include "query/dataview/time/dates.h"
#include "query/dataview/time/durations.h"
#include "query/syntax_error.h"

namespace vc::query::dataview {

Result<Expr> ExpressionParser::expression() {
  return chain(Level::junction);
}

Result<std::string> ExpressionParser::label() {
  cursor_.skip_space();
  if (const std::size_t size = string_size(cursor_.rest())) {
    return string_in(cursor_.take_bytes(size));
  }
  if (const std::size_t size = name_size(cursor_.rest())) {
    return std::string(cursor_.take_bytes(size));
  }
  return cursor_.unexpected("a name", "Write one word, or text in double quotes.");
}

std::optional<Operator> ExpressionParser::take_operator(Level level) {
  static constexpr struct {
    Level level;
    std::string_view symbol;
    Operator meaning;
  } kSymbols[] = {
      {Level::comparison, "<=", Operator::less_or_equal},
      {Level::comparison, ">=", Operator::greater_or_equal},
      {Level::comparison, "!=", Operator::not_equal},
      {Level::comparison, "<", Operator::less},
      {Level::comparison, ">", Operator::greater},
      {Level::comparison, "=", Operator::equal},
      {Level::sum, "+", Operator::add},
      {Level::sum, "-", Operator::subtract},
      {Level::product, "*", Operator::multiply},
      {Level::product, "/", Operator::divide},
      {Level::product, "%", Operator::modulo},
  };
  if (level == Level::junction) return cursor_.take_junction();
  if (cursor_.ahead().starts_with("//")) return std::nullopt;
  for (const auto& row : kSymbols) {
    if (row.level == level && cursor_.take(row.symbol)) return row.meaning;
  }
  return std::nullopt;
}

Result<Expr> ExpressionParser::chain_operand(Level level) {
  return level == Level::product ? postfixed()
                                 : chain(static_cast<Level>(static_cast<int>(level) + 1));
}

Result<Expr> ExpressionParser::chain(Level level) {
  cursor_.skip_space();
  const std::size_t begin = cursor_.at();
  Result<Expr> result = chain_operand(level);
  std::optional<Operator> next = result ? take_operator(level) : std::nullopt;
  if (!next) return result;
  Expr whole{.kind = ExprKind::chain};
  whole.operands.push_back(std::move(*result));
  for (; next; next = take_operator(level)) {
    result = chain_operand(level);
    if (!result) return result;
    whole.operators.push_back(*next);
    whole.operands.push_back(std::move(*result));
  }
  VC_CHECK(finish(whole, begin));
  return whole;
}

Result<Expr> ExpressionParser::postfixed() {
  if (depth_ == limits::kExpressionDepth) return too_deep();
  ++depth_;
  cursor_.skip_space();
  const std::size_t begin = cursor_.at();
  Result<Expr> result = atom();
  while (result && cursor_.rest().substr(0, 1).find_first_of(".[(") == 0) {
    Expr outer;
    outer.operands.push_back(std::move(*result));
    VC_CHECK(add_postfix(outer));
    VC_CHECK(finish(outer, begin));
    result = std::move(outer);
  }
  --depth_;
  return result;
}

Result<void> ExpressionParser::add_postfix(Expr& outer) {
  if (cursor_.take("(")) {
    outer.kind = ExprKind::call;
    return add_operands(outer, ")");
  }
  if (cursor_.take("[")) {
    outer.kind = ExprKind::index;
    VC_CHECK(add_operand(outer));
    return close("]");
  }
  cursor_.take(".");
  outer.kind = ExprKind::member;
  outer.text = cursor_.take_bytes(name_size(cursor_.rest()));
  if (!outer.text.empty()) return {};
  return cursor_.unexpected("a field's name",
                            "Write x[0] for a position, and x[\"a b\"] for a key.");
}

Result<Expr> ExpressionParser::atom() {
  const std::size_t begin = cursor_.at();
  Expr expr;
  if (take_parameters(expr.names)) {
    expr.kind = ExprKind::lambda;
    VC_CHECK(add_operand(expr));
  } else if (cursor_.take("(")) {
    Result<Expr> inner = expression();
    if (inner) VC_CHECK(close(")"));
    return inner;
  } else {
    VC_CHECK(read_atom(expr));
  }
  VC_CHECK(finish(expr, begin));
  return expr;
}

Result<void> ExpressionParser::read_atom(Expr& expr) {
  const std::string_view rest = cursor_.rest();
  std::size_t size = 0;
  if ((size = link_size(rest)) > 0) {
    expr.kind = ExprKind::link;
    expr.text = cursor_.take_bytes(size);
  } else if ((size = number_size(rest)) > 0) {
    expr.kind = ExprKind::number;
    expr.number = number_in(cursor_.take_bytes(size));
  } else if ((size = string_size(rest)) > 0) {
    expr.kind = ExprKind::string;
    expr.text = string_in(cursor_.take_bytes(size));
  } else if (cursor_.take("!")) {
    expr.kind = ExprKind::negation;
    VC_TRY(expr.operands.emplace_back(), postfixed());
  } else if (cursor_.take("[")) {
    expr.kind = ExprKind::list;
    return add_operands(expr, "]");
  } else if (cursor_.take("{")) {
    return read_object(expr);
  } else {
    return read_word(expr);
  }
  return {};
}

Result<void> ExpressionParser::read_word(Expr& expr) {
  const std::string_view rest = cursor_.rest();
  const std::string_view word = rest.substr(0, name_size(rest));
  if (rest.starts_with('"')) {
    return cursor_.error_at(cursor_.at(), "The text is never closed.",
                            "End it with a double quote.");
  }
  if (is_reserved_word(word)) {
    return cursor_.unexpected("a value", fmt::format("Give the clause before it a value, or write "
                                                     "row[\"{}\"] for a field of that name.",
                                                     word));
  }
  if (word.empty()) {
    return cursor_.unexpected("a value", rest.starts_with('-')
                                             ? "Write 0 - x to negate a field."
                                             : "Write a field, a number, \"text\" or a function.");
  }
  cursor_.take_bytes(word.size());
  if (word == "null") return {};
  if (word == "true" || word == "True" || word == "false" || word == "False") {
    expr.kind = ExprKind::boolean;
    expr.number = ascii_lower(word[0]) == 't' ? 1 : 0;
    return {};
  }
  if ((word == "date" || word == "dur") && cursor_.rest().starts_with('(')) {
    const std::size_t end = rest.find_first_of("()\"", word.size() + 1);
    const bool is_bare = end != std::string_view::npos && rest[end] == ')';
    const std::string_view inner =
        is_bare ? trim(rest.substr(word.size() + 1, end - word.size() - 1)) : "";
    if (word == "date" ? is_date_literal(inner) : parse_duration(inner).has_value()) {
      expr.kind = word == "date" ? ExprKind::date : ExprKind::duration;
      expr.text = inner;
      cursor_.take_bytes(end + 1 - word.size());
      return {};
    }
  }
  expr.kind = ExprKind::name;
  expr.text = word;
  return {};
}

Result<void> ExpressionParser::read_object(Expr& expr) {
  expr.kind = ExprKind::object;
  if (cursor_.take("}")) return {};
  do {
    VC_TRY(expr.names.emplace_back(), label());
    if (!cursor_.take(":")) return cursor_.unexpected("a colon", "Write { key: value }.");
    VC_CHECK(add_operand(expr));
  } while (cursor_.take(","));
  return close("}");
}

// "(a, b) =>"
bool ExpressionParser::take_parameters(std::vector<std::string>& names) {
  const std::size_t begin = cursor_.at();
  if (!cursor_.take("(")) return false;
  do {
    cursor_.skip_space();
    const std::size_t size = name_size(cursor_.rest());
    if (size == 0) break;
    names.emplace_back(cursor_.take_bytes(size));
  } while (cursor_.take(","));
  if (cursor_.take(")") && cursor_.take("=>")) return true;
  names.clear();
  cursor_.move_to(begin);
  return false;
}

Result<void> ExpressionParser::add_operand(Expr& outer) {
  if (cursor_.ahead().substr(name_size(cursor_.ahead())).starts_with(" =>")) {
    cursor_.skip_space();
    return cursor_.error_at(cursor_.at(), "A parameter lacks its parentheses.", "Write (x) => ...");
  }
  VC_TRY(outer.operands.emplace_back(), expression());
  return {};
}

Result<void> ExpressionParser::add_operands(Expr& outer, std::string_view closer) {
  if (cursor_.take(closer)) return {};
  do {
    VC_CHECK(add_operand(outer));
  } while (cursor_.take(","));
  return close(closer);
}

Result<void> ExpressionParser::close(std::string_view closer) {
  if (cursor_.take(closer)) return {};
  return cursor_.unexpected(fmt::format("\"{}\"", closer),
                            "Close the bracket, or add the comma or operator that is missing.");
}

Result<void> ExpressionParser::finish(Expr& expr, std::size_t begin) {
  expr.range = {begin, cursor_.at()};
  expr.id = next_id_++;
  for (const Expr& operand : expr.operands) expr.height = std::max(expr.height, operand.height + 1);
  if (expr.height > limits::kExpressionDepth) return too_deep();
  return {};
}

}  // namespace vc::query::dataview
