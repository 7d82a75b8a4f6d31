#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "query/dataview/syntax/cursor.h"
#include "query/dataview/syntax/tree.h"

namespace vc::query::dataview {

// Reads the expressions of one query, and leaves the cursor just after each.
class ExpressionParser {
 public:
  explicit ExpressionParser(Cursor& cursor) : cursor_(cursor) {}

  Result<Expr> expression();
  // A name or a string, as after AS or in an object.
  Result<std::string> label();

 private:
  enum class Level : std::uint8_t { junction, comparison, sum, product };

  std::optional<Operator> take_operator(Level level);
  Result<Expr> chain(Level level);
  Result<Expr> chain_operand(Level level);
  Result<Expr> postfixed();
  Result<void> add_postfix(Expr& outer);
  Result<Expr> atom();
  Result<void> read_atom(Expr& expr);
  Result<void> read_word(Expr& expr);
  Result<void> read_object(Expr& expr);
  bool take_parameters(std::vector<std::string>& names);
  Result<void> add_operand(Expr& outer);
  Result<void> add_operands(Expr& outer, std::string_view closer);
  Result<void> close(std::string_view closer);
  Result<void> finish(Expr& expr, std::size_t begin);

  Cursor& cursor_;
  std::size_t depth_ = 0;
  std::uint32_t next_id_ = 0;
};

}  // namespace vc::query::dataview
