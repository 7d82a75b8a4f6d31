#include <doctest/doctest.h>

#include "query/tasks/dates.h"
#include "query/tasks/references.h"
#include "tests/query/tasks/task_vault.h"

namespace vc::testing {
namespace {

const Files kGardenTasks = {{"Garden/Beds.md",
                             "# Spring\n"
                             "- [ ] dig the (north) bed #yard/beds ⏫ 📅 2027-03-10 🆔 dig\n"
                             "\t- [/] rake ⏳ 2027-03-08 #Yard ^r\n"
                             "- [ ] sow 🔁 every Sunday 🛫 2027-03-14 📅 2027-03-21 ⛔ gone, dig\n"
                             "- [x] prune ➕ 2027-01-02 ✅ 2027-03-01 🆔 gone\n"},
                            {"Cafe\u0301.md",
                             "- [ ] brew 📅 2027-03-09 later\r\n- [-] grind ⏬ ❌ 2027-02-01\r\n- "
                             "[?] taste 📅 2027-02-30\r\n"
                             "- plain\r\n```\r\n- [ ] code\r\n```\r\n"}};

struct TaskQueryRow {
  std::string query, rows;
};

TEST_CASE("Tasks: filters") {
  TaskVault vault(kGardenTasks);
  const TaskQueryRow rows[] = {
      {"", "rake dig sow taste brew prune grind"},
      {"done", "prune grind"},
      {"  NOT   Done\n# a comment\n\npath includes garden {{! why }}", "rake dig sow"},
      {"status.type is in_progress", "rake"},
      {"status.type is not TODO\nstatus.name does not include cancel", "rake prune"},
      {"status.name includes unknown", "taste"},
      {"due today", "dig"},
      {"due before tomorrow", "dig"},
      {"due after this week", "sow"},
      {"due on or after 2027-03-10", "dig sow"},
      {"due in or before next week", "dig sow"},
      {"due 2027-03-22 2027-03-11", "sow"},
      {"due in eleven days", "sow"},
      {"done 2027-03\ncreated in 2027-Q1", "prune"},
      {"cancelled last month", "grind"},
      {"has due date", "dig sow taste"},
      {"due date is invalid", "taste"},
      {"starts after 2027-04-01\nnot done", "rake dig taste brew"},
      {"happens 2027-03-14", "sow"},
      {"no happens date\nnot done", "taste brew"},
      {"priority is above none", "dig"},
      {"priority is below low", "grind"},
      {"priority is not none", "dig grind"},
      {"is recurring\nrecurrence includes week on sunday", "sow"},
      {"is blocked", "sow"},
      {"is blocking", "dig"},
      {"has id\nid does not include DIG", "prune"},
      {"has depends on", "sow"},
      {"tags include yard", "rake dig"},
      {"tag regex matches /#yard$/i", "rake"},
      {"tags include #beds", ""},
      {"no tags\nheading includes spr", "sow prune"},
      {"heading does not include spring\nnot done", "taste brew"},
      {"description regex matches /^rake #Yard$/", "rake"},
      {"description includes 📅", "brew"},
      {"filename includes CAFÉ.md\ndone", "grind"},
      {"root regex matches /^/$/\ndone", "grind"},
      {"folder includes Garden/\nexclude sub-items", "dig sow prune"},
      {"(done) OR (is blocked) AND (has id)", "prune grind"},
      {"((done) OR (is blocked)) AND NOT (has id)", "sow grind"},
      {"[done] XOR [has id]", "dig grind"},
      {"NOT ( \\\n  (done)OR(no tags) \\\n)", "rake dig"},
      {"{{done} OR {is blocked}} AND {no id}", "sow grind"},
      {"\"is blocked\" OR \"is blocking\"", "dig sow"},
      {"((description includes (north)) OR (is blocked))", "dig sow"},
      {"description includes \\\\", ""},
  };
  for (const TaskQueryRow& row : rows) {
    CAPTURE(row.query);
    CHECK(vault.rows(row.query) == row.rows);
  }
}

TEST_CASE("Tasks: sorting, grouping and limits") {
  TaskVault vault(kGardenTasks);
  const TaskQueryRow rows[] = {
      {"sort by due", "taste dig sow rake brew prune grind"},
      {"sort by description reverse\nlimit to 3 tasks", "taste sow rake"},
      {"sort by priority\nsort by status reverse", "dig prune rake sow taste brew grind"},
      {"sort by tag\nlimit 2", "rake dig"},
      {"sort by heading\nsort by happens", "taste brew grind rake dig sow prune"},
      {"group by status", "<Done> prune grind <Todo> rake dig sow taste brew"},
      {"group by due\nlimit groups 1",
       "<Invalid due date> taste <2027-03-10 Wednesday> dig <2027-03-21 Sunday> sow <No due date> "
       "rake"},
      {"group by priority reverse\nlimit groups to 1 task",
       "<Lowest priority> grind <Normal priority> rake <High priority> dig"},
      {"has tags\ngroup by tags", "<#Yard> rake <#yard/beds> dig"},
      {"done\ngroup by folder\ngroup by heading",
       "</ › (No heading)> grind <Garden/ › Spring> prune"},
      {"done\ngroup by backlink", "<[[Beds#Spring|Beds > Spring]]> prune <[[Café]]> grind"},
      {"limit 2\ngroup by urgency", "<14.80> dig <6.95> rake"},
      {"has start date\ngroup by recurrence\nview columns by path",
       "<Garden/Beds › every week on Sunday> sow"},
      {"limit 5\nlimit 1\nlimit groups 0", "rake"},
  };
  for (const TaskQueryRow& row : rows) {
    CAPTURE(row.query);
    CHECK(vault.rows(row.query) == row.rows);
  }
  const query::Table page = must(vault.run("", {.offset = 1, .limit = 1}));
  CHECK(page.total == 7);
  REQUIRE(page.rows.size() == 1);
  CHECK(page.rows[0].path == "Garden/Beds.md");
  CHECK(page.rows[0].line == 2);
  CHECK(query::to_markdown(
            must(vault.run("has tags\nshow tree\nhide tags\nhide due date\nhide id"))) ==
        "- [ ] dig the (north) bed ⏫\n\t- [/] rake ⏳ 2027-03-08\n");
}

TEST_CASE("Tasks: dates in words") {
  const LocalDate today = *parse_iso_date("2027-03-10");
  const TaskQueryRow rows[] = {
      {"tuesday", "2027-03-09"},
      {"saturday", "2027-03-13"},
      {"sunday", "2027-03-07"},
      {"next tuesday", "2027-03-16"},
      {"next friday", "2027-03-19"},
      {"this monday", "2027-03-08"},
      {"next sunday", "2027-03-14"},
      {"last wednesday", "2027-03-03"},
      {"14 days ago", "2027-02-24"},
      {"in a month", "2027-04-10"},
      {"+3d", "2027-03-13"},
      {"2 weeks from now", "2027-03-24"},
      {"3 days before 2027-01-01", "2026-12-29"},
      {"25th May 2023", "2023-05-25"},
      {"Friday, October 14, 2022", "2022-10-14"},
      {"14 October", "2027-10-14"},
      {"May", "2027-05-01"},
      {"2027/04/02", "2027-04-02"},
      {"2027-03-01 Monday", "2027-03-01"},
      {"2027-02-30 2027-03-02", "2027-03-02"},
      {"this week", "2027-03-08 2027-03-14"},
      {"last quarter", "2026-10-01 2026-12-31"},
      {"next year", "2028-01-01 2028-12-31"},
      {"2026-W53", "2026-12-28 2027-01-03"},
      {"2028-02", "2028-02-01 2028-02-29"},
      {"1 May 2027 3 May 2027", "2027-05-01 2027-05-03"},
      {"2027-W53", ""},
      {"2027-02-30", ""},
      {"31 April", ""},
      {"next semester", ""},
      {"in", ""},
  };
  for (const TaskQueryRow& row : rows) {
    CAPTURE(row.query);
    const auto range = query::tasks::parse_date_range(row.query, today);
    CHECK((!range ? ""
           : range->first == range->last
               ? iso_date(range->first)
               : iso_date(range->first) + " " + iso_date(range->last)) == row.rows);
  }
}

TEST_CASE("Tasks: a mistake has its place and a fix") {
  TaskVault vault(kGardenTasks);
  const struct {
    std::string query, start, fix;
  } rows[] = {
      {"done\n  not dnoe", "Line 2, column 3", "\"not done\""},
      {"path contains a", "Line 1, column 6", "includes"},
      {"sort by priorty", "Line 1, column 9", "\"priority\""},
      {"(done) OR \\\n  (due soon)", "Line 2, column 8", "next monday"},
      {"(done) or (has id)", "Line 1, column 8", "capitals"},
      {"(done) AND [has id]", "Line 1, column 12", "same kind"},
      {"((done) AND (has id)", "Line 1, column 21", "close each"},
      {"path regex matches a", "Line 1, column 20", "/pattern/"},
      {"limit many", "Line 1, column 7", "limit 10"},
      {"preset this_fiel", "Line 1, column 8", "this_file"},
      {"path includes {{query.file.fileName}}", "Line 1, column 15", "query.file.filename"},
      {"preset this_file", "Line 1, column 8", "`this`"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.query);
    const Error error = vault.run(row.query).error();
    CHECK(error.code == Errc::query_invalid);
    CHECK(error.message.substr(0, row.start.size()) == row.start);
    CHECK_MESSAGE(error.hint.find(row.fix) != std::string::npos, error.hint);
  }
  for (const char* script :
       {"filter by function task.isDone", "(done) OR (filter by function f(x))",
        "sort by function reverse task.urgency", "group by function '{{x}}'"}) {
    CHECK(outcome(vault.run(script)) == "query_unsupported");
  }
  CHECK(outcome(vault.run(std::string(300, '(') + "done" + std::string(300, ')'))) ==
        "limit_exceeded");
}

TEST_CASE("Tasks: the plugin's settings and the query's file") {
  TaskVault vault(
      {{kTasksSettingsPath, R"({"globalFilter": "#t", "taskFormat": "dataview",
      "globalQuery": "path does not include Old\nlimit 2", "useFilenameAsScheduledDate": true,
      "filenameAsScheduledDateFormat": "MMM D YYYY",
      "presets": {"urgent": "priority is high", "all": "ignore global query", "loop": "preset loop",
                  "wide": "{{preset.wide}}{{preset.wide}}"},
      "statusSettings": {"customStatuses": [{"symbol": "~", "name": "Idea", "type": "NON_TASK"}]}})"},
       {"Days/2027-03-09.md",
        "- [ ] a #t\n- [ ] b #t [due:: 2027-04-01], (priority:: high)\n- [ ] untracked\n"},
       {"Days/Mar 1 2027.md", "- [~] c #t #x\n- [ ] d #t 📅 2027-05-01\n"},
       {"Old/e.md", "- [ ] e #t\n"},
       {"Days/Q.md",
        "---\nTQ_extra_instructions: |-\n  not done\nTQ_show_tree: true\nwhen: "
        "2027-03-09\n---\n"}});
  const TaskQueryRow rows[] = {
      {"limit 9", "b a d c"},
      {"", "b a"},
      {"preset all", "b a d e c"},
      {"done\nhas tags", "c"},
      {"scheduled 2027-03-01", "d c"},
      {"has due date", "b"},
      {"description regex matches /^a$/", "a"},
      {"({{preset.urgent}}) OR (done)", "b c"},
  };
  for (const TaskQueryRow& row : rows) {
    CAPTURE(row.query);
    CHECK(vault.rows(row.query) == row.rows);
  }
  CHECK(outcome(vault.run("preset loop")) == "query_invalid");
  CHECK(outcome(vault.run("{{preset.wide}}")) == "query_invalid");
  vault.self = "Days/Q.md";
  CHECK(vault.rows("preset all\nfolder includes {{query.file.folder}}") == "b a d");
  CHECK(vault.rows("scheduled {{ query.file.property('when') }}") == "a");
}

TEST_CASE("Tasks: a hidden task neither shows nor blocks") {
  TaskVault vault({{"A.md", "- [ ] a ⛔ s\n"}, {"Private/S.md", "- [ ] secret 🆔 s\n"}},
                  {.scopes = {.deny_paths = {"Private"}}});
  CHECK(vault.rows("is not blocked") == "a");
}

TEST_CASE("Tasks: what a query names") {
  constexpr const char* kNamed[] = {"link", "file",     "folder", "path", "name",
                                    "tag",  "property", "any",    "root"};
  const TaskQueryRow rows[] = {
      {"path includes Work/Plans \ndescription includes Work", "path:Work/Plans"},
      {"(tags include #a/b) OR NOT (root does not include W/)", "tag:a/b root:W/"},
      {"filename includes N {{! old }}\n# path includes X", "name:N"},
      {"path regex matches /^Work/i", "?path:^Work"},
      {"folder includes {{query.file.folder}}Sub", "?folder:Sub"},
      {"tag includes {{query.file.property('kind')}}", "property:kind"},
      {"path includes Two \\\n words", "?path:Two words"},
      {"description includes #inbox", "?any:#inbox"},
      {"(filter by function a('W')) AND (path includes W)",
       "?any:filter by function a('W') path:W"},
      {"group by function x\npreset p\nsort by due", "?any:group by function x"},
  };
  for (const TaskQueryRow& row : rows) {
    CAPTURE(row.query);
    std::string found;
    for (const notes::Reference& reference : query::tasks::references(row.query)) {
      const bool uncertain = reference.match == notes::Match::uncertain;
      found += fmt::format("{}{}{}:{}", found.empty() ? "" : " ", uncertain ? "?" : "",
                           kNamed[static_cast<int>(reference.named)], reference.name);
      if (!uncertain) CHECK(reference.range.of(row.query) == reference.name);
    }
    CHECK(found == row.rows);
  }
}

}  // namespace
}  // namespace vc::testing
