#include "query/dataview/syntax/parser.h"

#include <string>
#include <utility>
#include <vector>

#include "base/limits.h"
#include "base/text/nearest.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "query/dataview/syntax/cursor.h"
#include "query/dataview/syntax/expression_parser.h"
#include "query/dataview/syntax/tokens.h"
#include "query/syntax_error.h"

namespace vc::query::dataview {
namespace {

Result<void> check_query_size(std::string_view text) {
  if (trim_start(text).size() <= limits::kQueryBytes) return {};
  return limit_error("The query", "256 KiB", "Shorten it.");
}

// An expression's text on one line.
std::string default_name(std::string_view written) {
  std::string name;
  for (const std::string_view line : split_lines(written)) name += trim(line);
  return name;
}

class QueryParser {
 public:
  explicit QueryParser(std::string_view text) : cursor_(text) {
    if (text.starts_with(kByteOrderMark)) cursor_.move_to(kByteOrderMark.size());
  }

  Result<Query> read() && {
    cursor_.skip_space_and_comments();
    VC_CHECK(read_header());
    cursor_.skip_space_and_comments();
    if (cursor_.take_word("from")) {
      VC_TRY(query_.source, source_chain(0));
    }
    for (cursor_.skip_space_and_comments(); !cursor_.rest().empty();
         cursor_.skip_space_and_comments()) {
      VC_CHECK(read_command());
    }
    return std::move(query_);
  }

 private:
  std::string_view next_word() const {
    return cursor_.ahead().substr(0, name_size(cursor_.ahead()));
  }

  std::string with_guess(std::string fix, const std::vector<std::string>& words) const {
    constexpr std::size_t kShortestTypo = 3;
    if (next_word().size() < kShortestTypo) return fix;
    return fix += did_you_mean(nearest_names(next_word(), words, 1));
  }

  Result<void> read_header() {
    if (cursor_.take_word("task")) {
      query_.kind = QueryKind::task;
      return {};
    }
    if (cursor_.take_word("calendar")) {
      query_.kind = QueryKind::calendar;
      VC_TRY(query_.columns.emplace_back(), named());
      return {};
    }
    if (cursor_.take_word("table")) {
      query_.kind = QueryKind::table;
    } else if (!cursor_.take_word("list")) {
      return cursor_.unexpected(
          "TABLE, LIST, TASK or CALENDAR",
          with_guess("Start the query with one of them.", {"TABLE", "LIST", "TASK", "CALENDAR"}));
    }
    const std::size_t after_kind = cursor_.at();
    query_.without_id = cursor_.take_word("without") && cursor_.take_word("id");
    if (!query_.without_id) cursor_.move_to(after_kind);
    const std::string_view next = cursor_.ahead();
    if (next.empty() || next.starts_with("//") || is_reserved_word(next_word())) return {};
    if (query_.kind == QueryKind::list) {
      VC_TRY(query_.columns.emplace_back(), unnamed());
      return {};
    }
    do {
      VC_TRY(query_.columns.emplace_back(), named());
    } while (cursor_.take(","));
    return {};
  }

  Result<NamedExpr> unnamed() {
    cursor_.skip_space();
    const std::size_t begin = cursor_.at();
    VC_TRY(Expr expr, expressions_.expression());
    const std::string written = default_name(cursor_.since(begin));
    return NamedExpr{std::move(expr), written, written, {begin, cursor_.at()}};
  }

  Result<NamedExpr> named() {
    VC_TRY(NamedExpr column, unnamed());
    if (cursor_.take_word("as")) {
      VC_TRY(column.name, expressions_.label());
      column.range.end = cursor_.at();
    }
    return column;
  }

  Result<void> read_command() {
    // Each can wrap the rows in one more level.
    if (query_.commands.size() == limits::kExpressionDepth) return too_deep();
    Command command;
    if (cursor_.take_word("where")) {
      VC_TRY(command.subject, unnamed());
    } else if (cursor_.take_word("limit")) {
      command.kind = CommandKind::limit;
      VC_TRY(command.subject, unnamed());
    } else if (cursor_.take_word("flatten")) {
      command.kind = CommandKind::flatten;
      VC_TRY(command.subject, named());
    } else if (cursor_.take_word("group")) {
      command.kind = CommandKind::group;
      if (!cursor_.take_word("by")) return cursor_.unexpected("BY", "Write GROUP BY.");
      VC_TRY(command.subject, named());
    } else if (cursor_.take_word("sort")) {
      command.kind = CommandKind::sort;
      VC_CHECK(read_sort_keys(command.keys));
    } else {
      return cursor_.unexpected("WHERE, SORT, GROUP BY, FLATTEN or LIMIT", fix_for_stray_text());
    }
    query_.commands.push_back(std::move(command));
    return {};
  }

  Result<void> read_sort_keys(std::vector<SortKey>& keys) {
    do {
      SortKey& key = keys.emplace_back();
      VC_TRY(key.expr, expressions_.expression());
      key.descending = cursor_.take_word("desc") || cursor_.take_word("descending");
      if (!key.descending && !cursor_.take_word("asc")) cursor_.take_word("ascending");
    } while (cursor_.take(","));
    return {};
  }

  std::string fix_for_stray_text() const {
    if (equals_ignoring_ascii_case(next_word(), "from")) {
      return "A query has one FROM, straight after its first line's columns. Join sources with AND "
             "or OR.";
    }
    const bool in_header = !query_.source && query_.commands.empty();
    if (in_header && !query_.columns.empty()) {
      if (equals_ignoring_ascii_case(query_.columns.back().name, "sort")) {
        return "Dataview takes this SORT for a field. Put FROM \"\" before it.";
      }
      if (query_.kind == QueryKind::list &&
          (cursor_.rest().starts_with(',') || equals_ignoring_ascii_case(next_word(), "as"))) {
        return "LIST shows one value, without a name. Use TABLE for columns.";
      }
    }
    if (!query_.commands.empty() && query_.commands.back().kind == CommandKind::sort &&
        equals_ignoring_ascii_case(query_.commands.back().keys[0].expr.text, "by")) {
      return "Write SORT without BY.";
    }
    return with_guess(
        "Check for a missing comma or operator. A name with spaces is row[\"due date\"], or after "
        "AS \"Due date\".",
        {"FROM", "WHERE", "SORT", "GROUP", "FLATTEN", "LIMIT", "DESC"});
  }

  Result<Source> source_chain(std::size_t depth) {
    Source chain{.kind = SourceKind::chain};
    VC_TRY(chain.operands.emplace_back(), source_atom(depth));
    while (const std::optional<Operator> junction = cursor_.take_junction()) {
      chain.operators.push_back(*junction);
      VC_TRY(chain.operands.emplace_back(), source_atom(depth));
    }
    if (chain.operators.empty()) return std::move(chain.operands[0]);
    return chain;
  }

  Result<Source> source_atom(std::size_t depth) {
    if (depth == limits::kExpressionDepth) return too_deep();
    if (cursor_.take("-") || cursor_.take("!")) {
      Source negation{.kind = SourceKind::negation};
      VC_TRY(negation.operands.emplace_back(), source_atom(depth + 1));
      return negation;
    }
    if (cursor_.take("(")) return closed(source_chain(depth + 1));
    if (cursor_.take("outgoing(")) return closed(source_leaf(SourceKind::outgoing, link_size));
    if (cursor_.take("csv(")) return closed(source_leaf(SourceKind::csv, string_size));
    if (cursor_.ahead().starts_with('#')) return source_leaf(SourceKind::tag, tag_size);
    if (cursor_.ahead().starts_with('[')) return source_leaf(SourceKind::incoming, link_size);
    return source_leaf(SourceKind::path, string_size);
  }

  Result<Source> source_leaf(SourceKind kind, std::size_t (*size_of)(std::string_view)) {
    const std::size_t size = size_of(cursor_.ahead());
    if (size == 0) {
      return cursor_.unexpected("a source",
                                "Write a \"folder\" in double quotes, a #tag, a [[link]], "
                                "outgoing([[link]]) or csv(\"file.csv\").");
    }
    cursor_.skip_space();
    const std::string_view token = cursor_.take_bytes(size);
    Source leaf{.kind = kind, .range = {cursor_.at() - size, cursor_.at()}};
    leaf.text = token[0] == '"' ? string_in(token) : token.substr(token[0] == '#' ? 1 : 0);
    return leaf;
  }

  Result<Source> closed(Result<Source> inner) {
    if (!inner || cursor_.take(")")) return inner;
    return cursor_.unexpected("\")\"", "Close the bracket, or join sources with AND or OR.");
  }

  Cursor cursor_;
  ExpressionParser expressions_{cursor_};
  Query query_;
};

}  // namespace

Result<Query> parse_query(std::string_view text) {
  VC_CHECK(check_query_size(text));
  return QueryParser(text).read();
}

Result<Expr> parse_expression(std::string_view text) {
  VC_CHECK(check_query_size(text));
  Cursor cursor(text);
  VC_TRY(Expr expr, ExpressionParser(cursor).expression());
  if (cursor.ahead().empty()) return expr;
  return cursor.unexpected("an operator", "An inline query is one expression, such as this.due.");
}

}  // namespace vc::query::dataview
