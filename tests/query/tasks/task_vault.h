// A vault to run Tasks queries in, with answers as short text.
#pragma once

#include <string>
#include <string_view>

#include "base/calendar/calendar.h"
#include "query/tasks/run.h"
#include "tests/notes/index/indexed_vault.h"

namespace vc::testing {

inline const std::string kTasksSettingsPath = ".obsidian/plugins/obsidian-tasks-plugin/data.json";

class TaskVault {
 public:
  explicit TaskVault(const Files& files, vault::VaultOptions options = {})
      : vault(files, std::move(options)), index(vault.view()) {}

  Result<query::Table> run(std::string_view source, query::Window window = {}) {
    query::Budget budget(vault.progress);
    const std::int64_t noon = to_epoch_ms(parse_iso_date(today).value() + std::chrono::hours(12));
    return query::tasks::run(
        source, {index, vault.vault->reader(), budget, noon, index.find(self), {}, window});
  }

  // The first word of each task, after its group where a new one begins; or the failure.
  std::string rows(std::string_view source) {
    const Result<query::Table> table = run(source);
    if (!table) return outcome(table) + ": " + table.error().message;
    std::string words, group;
    for (const query::Row& row : table->rows) {
      words.append(words.empty() ? "" : " ");
      if (row.group && table->text(*row.group) != group) {
        group = table->text(*row.group);
        words += "<" + group + "> ";
      }
      const std::string_view text = row.cells.at(0).as_text();
      words += text.substr(0, text.find(' '));
    }
    return words;
  }

  IndexedVault vault;
  notes::IndexView index;
  std::string self;
  std::string today = "2027-03-10";  // a Wednesday
};

}  // namespace vc::testing
