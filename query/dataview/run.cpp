#include "query/dataview/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text/strings.h"
#include "query/dataview/commands.h"
#include "query/dataview/csv.h"
#include "query/dataview/evaluator.h"
#include "query/dataview/sources.h"
#include "query/dataview/syntax/parser.h"
#include "query/dataview/task_rows.h"
#include "query/dataview/values/items.h"
#include "query/dataview/values/links.h"
#include "query/dataview/values/text.h"
#include "query/syntax_error.h"

namespace vc::query::dataview {
namespace {

// A row outside the window counts unless a column fails for it, which these cannot.
bool cannot_fail(const Expr& expr) {
  return expr.kind == ExprKind::name;
}

// "- [[a]]: 1", with the members of a list as items below.
std::string list_markdown(const List& cells) {
  std::string text = "- ";
  if (cells.size() == 2) text += to_text(cells[0]) + ":";
  if (cells.size() == 2 && cells[1].is(Kind::list)) {
    for (const Value& member : cells[1].as_list()) {
      text += "\n    - " + with_line_breaks(to_text(member), "\n      ");
    }
    return text;
  }
  if (cells.size() == 2) text += ' ';
  return text + with_line_breaks(to_text(cells.back()), "\n  ");
}

class QueryRun {
 public:
  QueryRun(const Query& query, std::string_view source, const Context& context)
      : query_(query), source_(source), context_(context), evaluator_(context, source) {}

  Result<Table> run() && {
    VC_CHECK(prepare());
    VC_TRY(DataRows rows, first_rows());
    for (const Command& command : query_.commands) {
      VC_TRY(DataRows next, run_command(command, std::move(rows), clause()));
      rows = std::move(next);
    }
    table_.text_of = to_text;
    table_.shape = query_.kind == QueryKind::table ? Shape::table : Shape::list;
    if (query_.kind == QueryKind::task) {
      table_.columns = {{"text", "Task"}};
      add_task_rows(table_, rows, context_);
    } else {
      add_columns();
      VC_CHECK(add_rows(rows));
    }
    VC_CHECK(context_.budget.check());
    return std::move(table_);
  }

 private:
  Clause clause() { return {evaluator_, source_, table_.problems}; }

  Result<void> prepare() {
    for (const NamedExpr& column : query_.columns) VC_CHECK(evaluator_.prepare(column.expr));
    for (const Command& command : query_.commands) {
      for (const SortKey& key : command.keys) VC_CHECK(evaluator_.prepare(key.expr));
      if (command.keys.empty()) VC_CHECK(evaluator_.prepare(command.subject.expr));
    }
    if (evaluator_.misses_self()) {
      table_.problems.add("The query uses `this`, which is null since no note was given for it.");
    }
    return {};
  }

  Result<DataRows> first_rows() {
    VC_TRY(const notes::IndexedFiles files,
           select_files(query_.source, source_, evaluator_, table_.problems));
    DataRows rows;
    rows.reserve(files.size());
    for (const notes::IndexedFile* file : files) {
      if (is_note(file)) {
        add_rows_of_note(rows, *file);
      } else if (query_.kind != QueryKind::task) {
        VC_TRY(List lines, read_csv(*file, evaluator_.pages(), table_.problems));
        for (std::size_t line = 0; line < lines.size(); ++line) {
          rows.push_back(
              {std::move(lines[line]), file, Value::text(fmt::format("{}#{}", file->path, line))});
        }
      }
      if (!context_.budget.step() || !context_.budget.allows_rows(rows.size())) break;
    }
    VC_CHECK(context_.budget.check());
    return rows;
  }

  void add_rows_of_note(DataRows& rows, const notes::IndexedFile& note) {
    if (note.unread != notes::Unread::no) {
      table_.problems.add("A note is too large or could not be read, and so has no fields.",
                          note.path);
    } else if (note.invalid_frontmatter) {
      table_.problems.add("A note's frontmatter is not valid, and so gives no fields.", note.path);
    }
    Value page = evaluator_.pages().page(note);
    if (query_.kind != QueryKind::task) return rows.push_back({std::move(page), &note});
    for (const Value& task : list_items(evaluator_.pages(), note, true)) {
      rows.push_back({with_fallback(context_.budget, task, page), &note, task});
    }
  }

  bool shows_id() const { return !query_.without_id || query_.columns.empty(); }

  void add_columns() {
    if (shows_id()) table_.columns.push_back({"file.link", "File"});
    for (const Command& command : query_.commands) {
      if (shows_id() && command.kind == CommandKind::group) {
        table_.columns[0] = {"key", command.subject.name};
      }
    }
    for (const NamedExpr& column : query_.columns) {
      table_.columns.push_back({column.written, column.name});
    }
  }

  // Empty if the row is left out.
  std::optional<List> values_of(const DataRow& row, bool is_wanted, Clause& columns) const {
    const bool is_calendar = query_.kind == QueryKind::calendar;
    List values;
    for (const NamedExpr& column : query_.columns) {
      if (!is_wanted && !is_calendar && cannot_fail(column.expr)) continue;
      std::optional<Value> value = columns.evaluate(column.expr, row);
      if (!value) return std::nullopt;
      if (is_calendar && !value->is(Kind::date)) {
        if (!value->is_null()) columns.drop(column.expr, row, "It is not a date.");
        return std::nullopt;
      }
      values.push_back(*std::move(value));
    }
    return values;
  }

  Result<void> add_rows(const DataRows& rows) {
    const Window& window = context_.window;
    Clause columns = clause();
    double bytes = 0;
    for (const DataRow& row : rows) {
      if (!context_.budget.step() || !context_.budget.room_for(bytes)) break;
      const bool is_wanted = table_.total >= window.offset && table_.rows.size() < window.limit;
      const std::optional<List> values = values_of(row, is_wanted, columns);
      if (!values) continue;
      ++table_.total;
      if (!is_wanted) continue;
      Row& shown = table_.rows.emplace_back();
      if (row.file != nullptr) shown.path = row.file->path;
      if (shows_id()) shown.cells.push_back(is_note(row.file) ? link_to(*row.file) : plain(row.id));
      for (const Value& value : *values) shown.cells.push_back(plain(value));
      if (table_.shape == Shape::list) shown.item = list_markdown(shown.cells);
      for (const Value& cell : shown.cells) bytes += static_cast<double>(cell.weight());
    }
    return columns.finish(rows.size());
  }

  const Query& query_;
  std::string_view source_;
  const Context& context_;
  Evaluator evaluator_;
  Table table_;
};

}  // namespace

Result<Table> run(std::string_view source, const Context& context) {
  VC_TRY(const Query query, parse_query(source));
  return QueryRun(query, source, context).run();
}

Result<std::string> run_inline(std::string_view expression, const Context& context) {
  VC_TRY(const Expr expr, parse_expression(expression));
  Evaluator evaluator(context, expression);
  VC_CHECK(evaluator.prepare(expr));
  const Value value = evaluator.evaluate(expr, {});
  std::string text = to_text(plain(value));
  VC_CHECK(context.budget.check());
  if (!value.is_error()) return text;
  return syntax_error(expression, expr.range.begin, text,
                      "The note's own fields are this.name, and another's [[Note]].name.");
}

}  // namespace vc::query::dataview
