#include "query/dataview/commands.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text/unicode.h"
#include "query/dataview/values/order.h"
#include "query/dataview/values/record.h"
#include "query/dataview/values/text.h"
#include "query/syntax_error.h"

namespace vc::query::dataview {
namespace {

struct OrderKey {
  const Expr& expr;
  bool descending = false;
};

struct Ranking {
  List keys;                       // row after row
  std::vector<std::size_t> order;  // of the rows that did not fail
};

Ranking ranked(const DataRows& rows, std::span<const OrderKey> by, Clause& clause) {
  Budget& budget = clause.evaluator().budget();
  Ranking ranking;
  if (!budget.room_for(static_cast<double>(rows.size() * by.size() * sizeof(Value)))) return {};
  ranking.keys.resize(rows.size() * by.size());
  for (std::size_t row = 0; row < rows.size() && !budget.spent(); ++row) {
    std::size_t filled = 0;
    for (; filled < by.size(); ++filled) {
      std::optional<Value> key = clause.evaluate(by[filled].expr, rows[row]);
      if (!key) break;
      ranking.keys[(row * by.size()) + filled] = *std::move(key);
    }
    if (filled == by.size()) ranking.order.push_back(row);
  }
  std::ranges::stable_sort(ranking.order, [&](std::size_t a, std::size_t b) {
    for (std::size_t index = 0; index < by.size() && budget.step(); ++index) {
      const Value& left = ranking.keys[(a * by.size()) + index];
      const Value& right = ranking.keys[(b * by.size()) + index];
      const int order = by[index].descending ? compare(right, left) : compare(left, right);
      if (order != 0) return order < 0;
    }
    return false;
  });
  return ranking;
}

DataRows sorted_rows(const Command& command, DataRows rows, Clause& clause) {
  std::vector<OrderKey> by;
  by.reserve(command.keys.size());
  for (const SortKey& key : command.keys) by.push_back({key.expr, key.descending});
  DataRows sorted;
  sorted.reserve(rows.size());
  for (const std::size_t row : ranked(rows, by, clause).order)
    sorted.push_back(std::move(rows[row]));
  return sorted;
}

DataRows grouped_rows(const NamedExpr& subject, DataRows rows, Clause& clause) {
  const OrderKey by{subject.expr};
  const Ranking ranking = ranked(rows, {&by, 1}, clause);
  DataRows groups;
  for (auto next = ranking.order.begin(); next != ranking.order.end();) {
    const Value& key = ranking.keys[*next];
    DataRows members;
    List data;
    do {
      data.push_back(rows[*next].data);
      members.push_back(std::move(rows[*next]));
    } while (++next != ranking.order.end() && clause.evaluator().budget().step() &&
             are_equal(key, ranking.keys[*next]));
    groups.push_back(
        {object_of({{"key", key}, {"rows", Value::list(std::move(data))}, {subject.name, key}}),
         nullptr, key, std::make_shared<const DataRows>(std::move(members))});
  }
  return groups;
}

DataRows flattened_rows(const NamedExpr& subject, const DataRows& rows, Clause& clause) {
  Budget& budget = clause.evaluator().budget();
  DataRows flat;
  for (const DataRow& row : rows) {
    const std::optional<Value> value = clause.evaluate(subject.expr, row);
    if (!value) continue;
    const auto members =
        value->is(Kind::list) ? std::span(value->as_list()) : std::span(&*value, 1);
    if (!budget.allows_rows(flat.size() + members.size()) || !budget.step(members.size())) break;
    for (const Value& member : members) {
      flat.push_back(row);
      flat.back().data = with_field(budget, row.data, subject.name, member);
    }
  }
  return flat;
}

Result<DataRows> limited_rows(const Expr& limit, DataRows rows, Clause& clause) {
  const Value count = clause.evaluator().evaluate(limit, {});
  VC_CHECK(clause.evaluator().budget().check());
  if (!count.is(Kind::number)) {
    return syntax_error(clause.source(), limit.range.begin, "The limit is not a number.",
                        "Write LIMIT 10, or LIMIT this.count.");
  }
  const double wanted = count.as_number();
  rows.resize(wanted < 0 ? rows.size() - clamped(-wanted, rows.size())
                         : clamped(wanted, rows.size()));
  return rows;
}

}  // namespace

std::optional<Value> Clause::evaluate(const Expr& expr, const DataRow& row) {
  Value value = evaluator_.evaluate(expr, row.data);
  if (!value.is_error()) return value;
  drop(expr, row, value.as_text());
  return std::nullopt;
}

void Clause::drop(const Expr& expr, const DataRow& row, std::string_view cause) {
  if (evaluator_.budget().spent()) return;
  if (dropped_++ == 0) {
    first_place_ = expr.range.begin;
    first_cause_ = cause;
  }
  problems_.add(
      fmt::format("Left out a row for which {} failed: {}", quote(expr.range.of(source_)), cause),
      row.file == nullptr ? std::string_view() : row.file->path);
}

Result<void> Clause::finish(std::size_t count) {
  VC_CHECK(evaluator_.budget().check());
  if (count == 0 || dropped_ < count) return {};
  return syntax_error(source_, first_place_, "It failed for every row. " + first_cause_,
                      "Check the fields' names, and their types with typeof(field).");
}

Result<DataRows> run_command(const Command& command, DataRows rows, Clause clause) {
  const std::size_t count = rows.size();
  DataRows result;
  switch (command.kind) {
    case CommandKind::limit:
      return limited_rows(command.subject.expr, std::move(rows), clause);
    case CommandKind::where:
      for (DataRow& row : rows) {
        const std::optional<Value> verdict = clause.evaluate(command.subject.expr, row);
        if (verdict && is_truthy(*verdict)) result.push_back(std::move(row));
      }
      break;
    case CommandKind::sort:
      result = sorted_rows(command, std::move(rows), clause);
      break;
    case CommandKind::group:
      result = grouped_rows(command.subject, std::move(rows), clause);
      break;
    case CommandKind::flatten:
      result = flattened_rows(command.subject, rows, clause);
      break;
  }
  VC_CHECK(clause.finish(count));
  return result;
}

}  // namespace vc::query::dataview
