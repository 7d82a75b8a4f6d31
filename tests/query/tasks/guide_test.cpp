// The Tasks plugin's user guide, read as tests.
#include <doctest/doctest.h>

#include "base/text/strings.h"
#include "notes/tasks/task_change.h"
#include "tests/query/tasks/task_vault.h"

namespace vc::testing {
namespace {

// Also those that stand in another block, a quote or an indented example.
std::vector<std::string> guide_blocks(std::string_view page, std::string_view language) {
  std::vector<std::string> blocks;
  bool inside = false;
  for (std::string_view line : split(page, "\n")) {
    line.remove_prefix(std::min(line.find_first_not_of("> "), line.size()));
    if (line.starts_with("```")) {
      inside = trim(line) == "```" + std::string(language);
      if (inside) blocks.emplace_back();
    } else if (inside) {
      blocks.back().append(line) += '\n';
    }
  }
  return blocks;
}

std::optional<Files> tasks_guide() {
  const auto folder = samples("tasks-docs-vault");
  return folder ? std::optional(read_tree(*folder)) : std::nullopt;
}

TEST_CASE("Tasks guide: every query runs, unless it needs JavaScript") {
  const auto guide = tasks_guide();
  if (!guide) return;
  TaskVault vault({{"2027-03-10.md", "---\nlevel_1_group: due\n---\n- [ ] a\n"},
                   {kTasksSettingsPath, R"({"presets": {"this_file": "",
      "overdue_tasks": "", "today_tasks": ""}})"}});
  vault.self = "2027-03-10.md";
  std::vector<std::string> queries;
  for (const auto& [path, page] : *guide) {
    for (std::string& block : guide_blocks(page, "tasks")) queries.push_back(std::move(block));
  }
  for (const char* page :
       {"Queries/Regular Expressions.md", "Queries/Views.md", "Queries/Combining Filters.md"}) {
    for (std::string& block : guide_blocks(guide->at(page), "text")) {
      const bool is_prose = contains(block, "^1") || contains(block, "+--") ||
                            contains(block, "xplanation") || contains(block, "Tasks query:") ||
                            contains(block, "AND {") || contains(block, "AND \"");
      if (!is_prose) queries.push_back(std::move(block));
    }
  }
  const auto spans = split(guide->at("Quick Reference.md"), "`");
  for (std::size_t at = 3; at < spans.size(); at += 2) {
    const std::string_view span = spans[at];
    if (span.find_first_of("(<") == span.npos && !span.starts_with("...") &&
        !span.starts_with("task.") && !span.starts_with("query.")) {
      queries.emplace_back(span);
    }
  }
  CHECK(queries.size() > 150);
  for (const std::string& source : queries) {
    CAPTURE(source);
    const auto table = vault.run(source);
    const bool is_script = contains(source, "by function") && outcome(table) == "query_unsupported";
    CHECK_MESSAGE((table.ok() || is_script), (table ? "" : table.error().message));
  }
}

TEST_CASE("Tasks guide: the coming seven days") {
  const auto guide = tasks_guide();
  if (!guide) return;
  const std::string& page = guide->at("How To/Find tasks for coming 7 days.md");
  const auto texts = guide_blocks(page, "text");
  const auto queries = guide_blocks(page, "tasks");
  TaskVault vault({{"A.md", texts.at(0)}});
  vault.today = "2022-09-08";
  REQUIRE(queries.size() == 2);
  for (std::size_t at = 0; at < queries.size(); ++at) {
    const query::Table table = must(vault.run(queries[at]));
    std::string shown;
    for (const query::Row& row : table.rows) shown.append(row.cells[0].as_text()) += '\n';
    CHECK(fmt::format("{}{} tasks\n", shown, table.total) ==
          replace_all(texts.at(at + 1), "\n\n", "\n"));
  }
}

TEST_CASE("Tasks guide: the table of urgencies") {
  const auto guide = tasks_guide();
  if (!guide) return;
  const auto scores = split(guide->at("Advanced/Urgency.md"), "<code>");
  std::string tasks, wanted;
  // The second score is for 7 days ago. A low priority adds nothing.
  for (int row = 2; row <= 23; ++row) {
    tasks += fmt::format("- [ ] t{} 🔽 📅 {}\n", row,
                         iso_date(*parse_iso_date("2027-03-10") + std::chrono::days(row - 9)));
    wanted += fmt::format("{}<{:.2f}> t{}", row == 2 ? "" : " ",
                          std::stod(std::string(scores.at(static_cast<std::size_t>(row)))), row);
  }
  CHECK(TaskVault({{"A.md", tasks}}).rows("group by urgency") == wanted);
}

TEST_CASE("Tasks guide: the table of status types") {
  const auto guide = tasks_guide();
  if (!guide) return;
  TaskVault vault({{"A.md", "- [ ] 2\n- [/] 3\n- [h] 4\n- [x] 5\n- [-] 6\n- [~] 7\n"},
                   {kTasksSettingsPath, R"({"statusSettings": {"customStatuses": [
      {"symbol": "/", "name": "In Progress", "type": "IN_PROGRESS"}, {"symbol": "h", "name": "On Hold", "type": "ON_HOLD"},
      {"symbol": "-", "name": "Cancelled", "type": "CANCELLED"}, {"symbol": "~", "name": "Mine", "type": "NON_TASK"}]}})"}});
  int checked = 0;
  for (const std::string_view line :
       split(guide->at("Getting Started/Statuses/Status Types.md"), "\n")) {
    if (!line.starts_with("| Matches `")) continue;
    const auto cells = split(line, "|");
    std::vector<std::string> wanted;
    for (std::size_t cell = 2; cell < cells.size(); ++cell) {
      if (trim(cells[cell]) == "YES") wanted.push_back(std::to_string(cell));
    }
    CHECK(vault.rows(std::string(split(line, "`")[1]) + "\nsort by description") ==
          join(wanted, " "));
    ++checked;
  }
  CHECK(checked > 10);
}

TEST_CASE("Tasks guide: each occurrence follows from the one below it") {
  const auto guide = tasks_guide();
  if (!guide) return;
  int checked = 0;
  for (const std::string& block :
       guide_blocks(guide->at("Getting Started/Recurring Tasks.md"), "markdown")) {
    const notes::Note note = notes::Note::scan(block);
    for (std::size_t at = 1; at < note.tasks().size(); ++at) {
      const auto undone = [&](std::size_t task) {
        return split(note.text(note.tasks()[task].text), " ✅ ");
      };
      const notes::TaskSettings settings{.enabled = true,
                                         .sets_created_date = contains(block, "➕")};
      const auto changed =
          must(notes::change_task({" ", std::string(undone(at)[0])}, {.mark = "x"}, settings,
                                  parse_iso_date(undone(at).at(1)).value()));
      CHECK(changed.line.text == note.text(note.tasks()[at].text));
      CHECK(changed.next.value().text == undone(at - 1)[0]);
      ++checked;
    }
  }
  CHECK(checked > 15);
}

}  // namespace
}  // namespace vc::testing
