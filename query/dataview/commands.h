// A query's rows, and the commands that work on them.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "query/dataview/evaluator.h"
#include "query/dataview/syntax/tree.h"
#include "query/table.h"

namespace vc::query::dataview {

struct DataRow {
  Value data;                                // what its expressions see
  const notes::IndexedFile* file = nullptr;  // null for a group
  // A group's key, a task's ItemRecord, or the name of a CSV line. Null for a page.
  Value id{};
  std::shared_ptr<const std::vector<DataRow>> members{};  // of a group
};
using DataRows = std::vector<DataRow>;

// Evaluates one clause for row after row. As in Dataview, a row that fails is dropped, and the
// query fails only if all do.
class Clause {
 public:
  // `source` is the query's text.
  Clause(Evaluator& evaluator, std::string_view source, Problems& problems)
      : evaluator_(evaluator), source_(source), problems_(problems) {}

  // Empty if the row is to be dropped.
  std::optional<Value> evaluate(const Expr& expr, const DataRow& row);
  void drop(const Expr& expr, const DataRow& row, std::string_view cause);
  // `count` rows were offered.
  Result<void> finish(std::size_t count);

  Evaluator& evaluator() const { return evaluator_; }
  std::string_view source() const { return source_; }

 private:
  Evaluator& evaluator_;
  std::string_view source_;
  Problems& problems_;
  std::size_t dropped_ = 0;
  std::size_t first_place_ = 0;
  std::string first_cause_;
};

Result<DataRows> run_command(const Command& command, DataRows rows, Clause clause);

}  // namespace vc::query::dataview
