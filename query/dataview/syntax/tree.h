// A Dataview query as it is written. Every range is bytes of the query's text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/text/splice.h"

namespace vc::query::dataview {

enum class Operator : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  modulo,
  equal,
  not_equal,
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  both,
  either,
};

enum class ExprKind : std::uint8_t {
  null,
  boolean,   // `number` is 0 or 1
  number,    //
  string,    // `text` is unescaped
  link,      // `text` is all of it, with its brackets and any '!'
  date,      // `text` is what stands in date( )
  duration,  // and in dur( )
  name,      // `text`
  list,      // the operands
  object,    // a name for each operand
  lambda,    // the names are its parameters, and the operand its body
  member,    // operand.text
  index,     // first[second]
  call,      // first(the rest)
  negation,  // !operand
  chain,     // operands with an operator between each two, to be applied from the left
};

// At most limits::kExpressionDepth high, so walking it recursively is safe.
struct Expr {
  ExprKind kind = ExprKind::null;
  Range range{};
  std::uint32_t id = 0;  // unique within its query, and counted from 0
  std::uint32_t height = 1;
  double number = 0;
  std::string text{};
  std::vector<std::string> names{};
  std::vector<Operator> operators{};
  std::vector<Expr> operands{};
};

enum class SourceKind : std::uint8_t { tag, path, csv, incoming, outgoing, negation, chain };

// What follows FROM.
struct Source {
  SourceKind kind = SourceKind::path;
  std::string text{};  // a tag without '#', an unescaped path, or a link with its brackets
  Range range{};       // of that, as it is written
  std::vector<Operator> operators{};  // `both` or `either`
  std::vector<Source> operands{};
};

struct NamedExpr {
  Expr expr;
  std::string written;  // its text, on one line
  std::string name;     // after AS, or else that text
  Range range{};        // with any AS
};

struct SortKey {
  Expr expr;
  bool descending = false;
};

enum class CommandKind : std::uint8_t { where, sort, group, flatten, limit };

struct Command {
  CommandKind kind = CommandKind::where;
  NamedExpr subject{};  // of all but SORT
  std::vector<SortKey> keys{};
};

enum class QueryKind : std::uint8_t { list, table, task, calendar };

struct Query {
  QueryKind kind = QueryKind::list;
  bool without_id = false;
  std::vector<NamedExpr> columns;
  std::optional<Source> source;
  std::vector<Command> commands;
};

}  // namespace vc::query::dataview
