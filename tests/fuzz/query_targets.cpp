#include "tests/fuzz/query_targets.h"

#include <chrono>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/json.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/index.h"
#include "notes/tasks/task_change.h"
#include "platform/process.h"
#include "query/bases/references.h"
#include "query/bases/run.h"
#include "query/dataview/references.h"
#include "query/dataview/run.h"
#include "query/dataview/syntax/parser.h"
#include "query/tasks/references.h"
#include "query/tasks/run.h"
#include "vault/vault.h"

namespace vc::testing {
namespace {

void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

struct SampleVault {
  ~SampleVault() {
    std::error_code ignored;
    std::filesystem::remove_all(state, ignored);
  }

  std::string state =
      (std::filesystem::temp_directory_path() / ("fuzz-" + platform::random_hex(8))).string();
  std::unique_ptr<vault::Vault> vault = *vault::Vault::open({.root = "fixtures/vault",
                                                             .scopes = {.read_only = true},
                                                             .state_dir = state,
                                                             .data_home = state});
  Progress progress;
  notes::Index index{*vault};
  notes::IndexView view = *index.view(progress);
};

void fuzz_language(std::string_view bytes,
                   Result<query::Table> (*run)(std::string_view, const query::Context&),
                   notes::References (*references)(std::string_view)) {
  static const SampleVault sample;
  query::Budget budget(sample.progress, std::chrono::milliseconds(200));
  const std::string source = with_line_breaks(without_bom(bytes), "\n");
  const auto table =
      run(source, {sample.view, sample.vault->reader(), budget, 0, sample.view.find("Home.md")});
  require(table || !table.error().hint.empty(), "a refusal names a remedy");
  if (table) {
    require(table->rows.size() == table->total, "every row is counted");
    for (const query::Row& row : table->rows) {
      require(row.cells.size() == table->columns.size(), "a row has a cell for each column");
      for (const query::Value& cell : row.cells) dump_json(table->json(cell));
    }
    to_markdown(*table);
    to_csv(*table);
  }
  for (const notes::Reference& reference : references(bytes)) {
    require(Range{0, bytes.size()}.contains(reference.place()), "a name lies in its query");
  }
}

}  // namespace

void fuzz_bases(std::string_view bytes) {
  fuzz_language(bytes, query::bases::run, query::base_references);
  // As a formula, any bytes get past the YAML.
  const std::string base = "views: [{type: t, name: n, order: [formula.f]}]\nformulas:\n  f: " +
                           dump_json(Json(std::string(bytes)));
  fuzz_language(base, query::bases::run, query::base_references);
  if (!query::bases::check(base)) return;
  for (const notes::Reference& reference : query::base_references(base)) {
    if (reference.match == notes::Match::uncertain) continue;
    const notes::Respelling change{&reference, "a \"new\" name's"};
    const auto splices = notes::respell({&change, 1});
    require(splices && query::bases::check(spliced(base, *splices)), "a respelt base still parses");
  }
}

void fuzz_dataview(std::string_view bytes) {
  fuzz_language(bytes, query::dataview::run, query::dataview_references);
  if (!query::dataview::parse_query(bytes)) return;
  for (const notes::Reference& reference : query::dataview_references(bytes)) {
    if (reference.match == notes::Match::uncertain) continue;
    const notes::Respelling change{&reference, "new"};
    const auto splices = notes::respell({&change, 1});
    require(splices.has_value(), "a plain name can be written anywhere");
    const auto again = query::dataview::parse_query(spliced(bytes, *splices));
    require(again.ok(), "a respelt query still parses");
  }
}

void fuzz_tasks(std::string_view bytes) {
  fuzz_language(bytes, query::tasks::run, query::tasks::references);
  const std::string_view line = trim(bytes.substr(0, bytes.find_first_of("\r\n")));
  for (const auto format : {notes::TaskFormat::emoji, notes::TaskFormat::dataview}) {
    const auto changed =
        notes::change_task({" ", std::string(line)}, {.mark = "x", .due = "2027-01-31"},
                           {.enabled = true, .format = format}, LocalDate());
    require(
        notes::TaskText(changed->line.text, format).value(notes::TaskField::due) == "2027-01-31",
        "a field that was set reads back");
  }
}

}  // namespace vc::testing
