// A vault to run bases in, with answers as short text.
#pragma once

#include <string>
#include <string_view>

#include "base/json.h"
#include "query/bases/run.h"
#include "tests/notes/index/indexed_vault.h"

namespace vc::testing {

class BaseVault {
 public:
  explicit BaseVault(const Files& files, vault::VaultOptions options = {})
      : vault(files, std::move(options)), index(vault.view()) {}

  Result<query::Table> run(std::string_view source, std::string_view view = {},
                           query::Window window = {}) {
    query::Budget budget(vault.progress);
    return query::bases::run(
        source, {index, vault.vault->reader(), budget, now_ms, index.find(self), view, window});
  }

  // The paths of the rows; or the failure.
  std::string rows(std::string_view source, query::Window window = {}) {
    const Result<query::Table> table = run(source, {}, window);
    if (!table) return outcome(table) + ": " + table.error().message;
    std::string paths;
    for (const query::Row& row : table->rows) {
      paths.append(paths.empty() ? "" : " ");
      if (row.group) paths.append(table->text(*row.group)) += ':';
      paths.append(row.path);
    }
    return paths;
  }

  // A table of one cell: the expression, for the file at `path`.
  Result<query::Table> cell(std::string_view expression, const std::string& path,
                            Json formulas = Json::object()) {
    formulas["cell"] = expression;
    Json base =
        Json::parse(R"({"views": [{"type": "table", "name": "V", "order": ["formula.cell"]}]})");
    base["filters"] = "file.path == " + dump_json(path);
    base["formulas"] = std::move(formulas);
    return run(dump_json(base));
  }

  IndexedVault vault;
  notes::IndexView index;
  std::string self;
  std::int64_t now_ms = to_epoch_ms(query::parse_date("2026-06-10T12:00")->time);
};

}  // namespace vc::testing
