#include "query/dataview/inline_query.h"

#include <algorithm>
#include <span>
#include <vector>

#include "base/json.h"
#include "base/text/strings.h"
#include "query/dataview/syntax/parser.h"
#include "vault/settings.h"

namespace vc::query::dataview {
namespace {

// An inline query has no row, so a bare field in it could only be null.
bool names_bare_field(const Expr& expr) {
  if (expr.kind == ExprKind::name) return expr.text != "this";
  if (expr.kind == ExprKind::lambda) return false;
  return std::ranges::any_of(std::span(expr.operands).subspan(expr.kind == ExprKind::call ? 1 : 0),
                             names_bare_field);
}

bool is_plainly_query(std::string_view expression) {
  if (contains(expression, "this.")) return true;
  const Result<Expr> expr = parse_expression(expression);
  return expr && !names_bare_field(*expr) &&
         (!expr->operands.empty() || expr->kind == ExprKind::date ||
          expr->kind == ExprKind::duration);
}

}  // namespace

InlineQueries::InlineQueries(const vault::Settings& settings) {
  const std::vector<std::string> enabled = settings.enabled_plugins();
  has_plugin_ = std::ranges::find(enabled, "dataview") != enabled.end();
  const Json saved = settings.plugin("dataview");
  const auto take_prefix = [&](std::string_view key, std::string& prefix) {
    const Json& value = member(saved, key);
    if (value.is_string() && !value.get_ref<const std::string&>().empty())
      prefix = value.get<std::string>();
  };
  take_prefix("inlineQueryPrefix", prefix_);
  take_prefix("inlineJsQueryPrefix", script_prefix_);
  is_on_ = member(saved, "enableInlineDataview") != false;
}

std::optional<std::string_view> InlineQueries::expression_in(std::string_view span) const {
  span = trim(span);
  if (!is_on_ || !span.starts_with(prefix_) || is_script(span)) return std::nullopt;
  span.remove_prefix(prefix_.size());
  if (span.empty() || (!has_plugin_ && !is_plainly_query(span))) return std::nullopt;
  return span;
}

bool InlineQueries::is_script(std::string_view span) const {
  span = trim(span);
  return span.starts_with(script_prefix_) && span.size() > script_prefix_.size();
}

}  // namespace vc::query::dataview
