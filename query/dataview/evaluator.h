#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/calendar/calendar.h"
#include "base/regex.h"
#include "base/result.h"
#include "query/context.h"
#include "query/dataview/syntax/tree.h"
#include "query/dataview/values/pages.h"

namespace vc::query::dataview {

struct Function;

// Works out the expressions of one query. What fails gives an error value, and so does everything
// once the budget is spent. Its values must not outlive it, unless they have been made plain().
class Evaluator {
 public:
  // `source` is the text that the expressions were parsed from.
  Evaluator(const Context& context, std::string_view source)
      : source_(source), now_(context.now().time), pages_(context) {}

  // Call once for each expression, before it is evaluated. Fails with query_invalid for a function
  // that does not exist, or has the wrong number of arguments.
  Result<void> prepare(const Expr& expr);

  Value evaluate(const Expr& expr, const Value& row);
  Value call_lambda(const Value& lambda, std::span<const Value> arguments);

  // Whether an expression names `this`, though the context has no such note.
  bool misses_self() const { return misses_self_; }

  const Context& context() const { return pages_.context(); }
  Budget& budget() const { return context().budget; }
  LocalTime now() const { return now_; }
  Pages& pages() { return pages_; }
  std::string_view own_path() const;  // empty without `this`
  Result<Regex> regex(std::string_view pattern, RegexOptions options = {});

 private:
  struct Prepared {
    const Function* function = nullptr;
    bool is_constant = false;  // the same for every row, and so worked out once
    std::optional<Value> value;
  };

  Result<const Function*> function_called_by(const Expr& call) const;
  Value compute(const Expr& expr, const Value& row);
  Value compute_name(const Expr& name, const Value& row);
  Value compute_chain(const Expr& chain, const Value& row);
  Value compute_from_operands(const Expr& expr, const Value& row);

  std::string_view source_;
  LocalTime now_;
  Pages pages_;
  std::vector<Prepared> prepared_;  // by Expr::id
  std::map<std::string, Regex, std::less<>> regexes_;
  std::size_t depth_ = 0;
  bool misses_self_ = false;
};

bool is_lambda(const Value& value);

}  // namespace vc::query::dataview
