#include "query/dataview/evaluator.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "base/text/nearest.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "query/dataview/functions/function.h"
#include "query/dataview/time/dates.h"
#include "query/dataview/time/durations.h"
#include "query/dataview/values/links.h"
#include "query/dataview/values/operators.h"
#include "query/dataview/values/order.h"
#include "query/dataview/values/record.h"
#include "query/syntax_error.h"

namespace vc::query::dataview {
namespace {

struct Lambda final : Custom {
  Lambda(const Expr& written, Value around) : expr(written), row(std::move(around)) {}
  std::string text() const override { return "<function>"; }

  const Expr& expr;
  Value row;
};

// A bare name before "(" is always a function's, never a field's.
bool calls_by_name(const Expr& expr) {
  return expr.kind == ExprKind::call && expr.operands[0].kind == ExprKind::name;
}

std::span<const Expr> evaluated_operands(const Expr& expr) {
  return std::span(expr.operands).subspan(calls_by_name(expr) ? 1 : 0);
}

}  // namespace

Result<void> Evaluator::prepare(const Expr& expr) {
  Prepared entry;
  if (calls_by_name(expr)) {
    VC_TRY(entry.function, function_called_by(expr));
  }
  const bool is_this = expr.kind == ExprKind::name && expr.text == "this";
  misses_self_ |= is_this && context().self == nullptr;
  entry.is_constant = is_this || (expr.kind != ExprKind::name && expr.kind != ExprKind::lambda);
  for (const Expr& operand : evaluated_operands(expr)) {
    VC_CHECK(prepare(operand));
    entry.is_constant &= prepared_[operand.id].is_constant;
  }
  prepared_.resize(std::max<std::size_t>(prepared_.size(), expr.id + 1UL));
  prepared_[expr.id] = std::move(entry);
  return {};
}

Result<const Function*> Evaluator::function_called_by(const Expr& call) const {
  const Expr& name = call.operands[0];
  const Function* function = find_function(name.text);
  if (function == nullptr) {
    return syntax_error(source_, name.range.begin,
                        fmt::format("There is no function {}.", quote(name.text)),
                        "Use one of Dataview's functions; their names are in lower case." +
                            did_you_mean(nearest_names(name.text, function_names(), 3)));
  }
  const std::size_t count = call.operands.size() - 1;
  if (takes_count(*function, count)) return function;
  return syntax_error(source_, name.range.begin,
                      fmt::format("{}() does not take {}.", name.text, counted(count, "argument")),
                      fmt::format("Write {}.", usage_of(*function)));
}

Value Evaluator::evaluate(const Expr& expr, const Value& row) {
  Prepared& entry = prepared_[expr.id];
  if (entry.value) return *entry.value;
  if (!budget().step() || !budget().allows_depth(depth_)) return Value::error("Stopped.");
  ++depth_;
  Value value = compute(expr, row);
  --depth_;
  if (entry.is_constant) entry.value = value;
  return value;
}

Value Evaluator::compute(const Expr& expr, const Value& row) {
  switch (expr.kind) {
    case ExprKind::null:
      return {};
    case ExprKind::boolean:
      return Value::boolean(expr.number != 0);
    case ExprKind::number:
      return Value::number(expr.number);
    case ExprKind::string:
      return Value::text(expr.text);
    case ExprKind::link:
      return query_link(pages_.targets(), parse_wikilink(expr.text, own_path()).value_or(Link()));
    case ExprKind::date:
      return Value::date(parse_date_literal(expr.text, now_).value_or(Date()));
    case ExprKind::duration:
      return Value::duration(parse_duration(expr.text).value_or(Duration()));
    case ExprKind::name:
      return compute_name(expr, row);
    case ExprKind::lambda:
      return Value::custom(std::make_shared<Lambda>(expr, row), row.depth());
    case ExprKind::chain:
      return compute_chain(expr, row);
    case ExprKind::member:
    case ExprKind::negation: {
      Value operand = evaluate(expr.operands[0], row);
      if (operand.is_error()) return operand;
      if (expr.kind == ExprKind::member) return member_of(operand, expr.text, pages_);
      return Value::boolean(!is_truthy(operand));
    }
    default:
      return compute_from_operands(expr, row);
  }
}

Value Evaluator::compute_name(const Expr& name, const Value& row) {
  if (name.text == "this") return context().self ? pages_.page(*context().self) : Value();
  if (std::optional<Value> field = field_of(row, name.text)) return *std::move(field);
  return name.text == "row" ? row : Value();
}

Value Evaluator::compute_chain(const Expr& chain, const Value& row) {
  Value result = evaluate(chain.operands[0], row);
  for (std::size_t index = 0; index < chain.operators.size() && !result.is_error(); ++index) {
    // Dataview never skips the right side, so one that fails there fails the row.
    Value next = evaluate(chain.operands[index + 1], row);
    if (next.is_error() || !budget().step()) return next;
    result = apply(chain.operators[index], result, next, budget());
  }
  return result;
}

Value Evaluator::compute_from_operands(const Expr& expr, const Value& row) {
  List values;
  values.reserve(expr.operands.size());
  for (const Expr& operand : evaluated_operands(expr)) {
    values.push_back(evaluate(operand, row));
    if (values.back().is_error()) return values.back();
  }
  if (expr.kind == ExprKind::list) return Value::list(std::move(values));
  if (expr.kind == ExprKind::index) return element_of(values[0], values[1], pages_);
  if (expr.kind == ExprKind::object) {
    Members members;
    for (std::size_t index = 0; index < values.size(); ++index) {
      members.emplace_back(expr.names[index], std::move(values[index]));
    }
    return object_of(std::move(members));
  }
  if (const Function* function = prepared_[expr.id].function) {
    return call_function(*function, *this, values);
  }
  return call_lambda(values[0], std::span(values).subspan(1));
}

Value Evaluator::call_lambda(const Value& lambda, std::span<const Value> arguments) {
  const auto* callee = lambda.as<Lambda>();
  if (callee == nullptr) {
    return Value::error("Only a function can be called. Write f(x, y) in place of x.f(y).");
  }
  if (!budget().step()) return Value::error("Stopped.");
  Value scope = callee->row;
  const std::vector<std::string>& names = callee->expr.names;
  for (std::size_t index = 0; index < std::min(names.size(), arguments.size()); ++index) {
    scope = with_field(budget(), std::move(scope), names[index], arguments[index]);
  }
  return evaluate(callee->expr.operands[0], scope);
}

std::string_view Evaluator::own_path() const {
  return context().self == nullptr ? std::string_view() : context().self->path;
}

Result<Regex> Evaluator::regex(std::string_view pattern, RegexOptions options) {
  constexpr std::size_t kKept = 64;
  std::string key = (options.whole_word ? "w" : "-") + std::string(pattern);
  if (const auto known = regexes_.find(key); known != regexes_.end()) return known->second;
  VC_TRY(Regex compiled, Regex::compile(pattern, options));
  if (regexes_.size() == kKept) regexes_.clear();
  return regexes_.emplace(std::move(key), std::move(compiled)).first->second;
}

bool is_lambda(const Value& value) {
  return value.as<Lambda>() != nullptr;
}

}  // namespace vc::query::dataview
