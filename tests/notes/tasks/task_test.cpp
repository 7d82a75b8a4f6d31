#include <doctest/doctest.h>

#include "notes/tasks/recurrence.h"
#include "notes/tasks/task_change.h"
#include "notes/tasks/task_list.h"
#include "tests/support/results.h"

namespace vc::notes {
namespace {

TEST_CASE("a recurrence's next day and standard wording") {
  const struct {
    std::string rule, last, next, text{};
  } rows[] = {
      {"every 3 days", "2027-02-27", "2027-03-02"},
      {"every weekday", "2027-03-12", "2027-03-15"},
      {"Every Sunday", "2027-03-10", "2027-03-14", "every week on Sunday"},
      {"every fri and tue", "2027-03-09", "2027-03-12", "every week on Tuesday, Friday"},
      {"every 3 weeks on Friday", "2027-03-12", "2027-04-02"},
      {"every 2 weeks on Monday", "2027-03-14", "2027-03-22"},
      {"every 3 months", "2027-01-31", "2027-04-30"},
      {"every month on the 31st", "2027-01-31", "2027-03-31"},
      {"every month on the last", "2028-01-31", "2028-02-29"},
      {"every month on the 2nd last Friday", "2027-03-19", "2027-04-23"},
      {"every 6 months on the 2nd Wednesday", "2027-03-10", "2027-09-08"},
      {"every February on the last", "2027-02-28", "2028-02-29"},
      {"every April and December on the 1st and 24th", "2027-04-24", "2027-12-01"},
      {"every year when done", "2028-02-29", "2029-02-28"},
      {"every February on the 30th", "2027-01-01", ""},
      {"every week until March 10, 2027", "2027-03-03", "2027-03-10"},
      {"every week until March 10, 2027", "2027-03-04", ""},
      {"every 9999 years", "2027-01-01", ""},
  };
  for (const auto& row : rows) {
    CAPTURE(row.rule);
    const Recurrence rule = Recurrence::parse(row.rule).value();
    const auto next = rule.after(*parse_iso_date(row.last));
    CHECK((next ? iso_date(*next) : "") == row.next);
    CHECK(rule.text() == (row.text.empty() ? row.rule : row.text));
  }
  for (const char* rule : {"", "daily", "every", "every 0 days", "every other week"}) {
    CHECK_FALSE(Recurrence::parse(rule).has_value());
  }
}

TEST_CASE("changing a task") {
  const TaskSettings plugin{.enabled = true};
  const TaskChange tick{.mark = "x"};
  const struct {
    std::string why, before;
    TaskChange change;
    TaskSettings settings;
    std::string after;
  } rows[] = {
      {"without the plugin only the mark changes",
       "- [ ] a 🔁 every day\n",
       tick,
       {},
       "- [x] a 🔁 every day\n"},
      {"the done date goes before the block id", "- [ ] a #t ^b  \r\n", tick, plugin,
       "- [x] a #t ✅ 2027-03-10 ^b  \r\n"},
      {"reopening takes it away",
       "- [x] a ✅ 2027-01-01 #t\n",
       {.mark = " "},
       plugin,
       "- [ ] a #t\n"},
      {"cancelling swaps it, and does not recur",
       "- [x] a 🔁 every day ✅ 2027-01-01\n",
       {.mark = "-"},
       plugin,
       "- [-] a 🔁 every day ❌ 2027-03-10\n"},
      {"ticking twice recurs once", "- [x] a 🔁 every day\n", tick, plugin,
       "- [x] a 🔁 every day\n"},
      {"the next one has no ids, and dates keep their distance",
       "> 1. [/] a 🆔 i ⛔ j 🔁 every week ➕ 2027-01-01 🛫 2027-03-01 📅 2027-03-03 ^b", tick,
       plugin,
       "> 1. [ ] a 🔁 every week 🛫 2027-03-08 📅 2027-03-10\n"
       "> 1. [x] a 🆔 i ⛔ j 🔁 every week ➕ 2027-01-01 🛫 2027-03-01 📅 2027-03-03 ✅ 2027-03-10 "
       "^b"},
      {"a BOM stays first", "\xEF\xBB\xBF- [ ] a 🔁 every day\r", tick, plugin,
       "\xEF\xBB\xBF- [ ] a 🔁 every day\r- [x] a 🔁 every day ✅ 2027-03-10\r"},
      {"below, created, and without its scheduled date",
       "- [ ] a 🔁 every day when done 🛫 2027-01-01 ⏳ 2027-01-05",
       tick,
       {.enabled = true,
        .sets_created_date = true,
        .sets_done_date = false,
        .next_goes_below = true,
        .next_drops_scheduled = true},
       "- [x] a 🔁 every day when done 🛫 2027-01-01 ⏳ 2027-01-05\n- [ ] a 🔁 every day when done "
       "➕ 2027-03-10 🛫 2027-03-11"},
      {"in Dataview's format",
       "- [ ] a (repeat:: every day), [due:: 2027-03-01]\n",
       tick,
       {.enabled = true, .format = TaskFormat::dataview},
       "- [ ] a (repeat:: every day), [due:: 2027-03-02]\n- [x] a (repeat:: every day), [due:: "
       "2027-03-01]  [completion:: 2027-03-10]\n"},
      {"outside the global filter it is a plain box",
       "- [ ] a 🔁 every day\n",
       tick,
       {.enabled = true, .global_filter = "#task"},
       "- [x] a 🔁 every day\n"},
      {"a rule that cannot go on is not deleted", "- [ ] a 🔁 every day 🏁 delete 📅 2027-02-30\n",
       tick, plugin, "- [x] a 🔁 every day 🏁 delete 📅 2027-02-30 ✅ 2027-03-10\n"},
      {"delete", "- [ ] a 🏁 delete\n- b\n", tick, plugin, "- b\n"},
      {"delete leaves the next one", "- [ ] a 🔁 every day 🏁 delete ⏳ 2027-03-01\n\t- c\n", tick,
       plugin, "- [ ] a 🔁 every day 🏁 delete ⏳ 2027-03-02\n\t- c\n"},
      {"delete lifts the children", "- [ ] a 🏁 delete\n\t- b\n\t\t- c\n- d\n", tick, plugin,
       "- b\n\t- c\n- d\n"},
      {"delete loses no further line", "- [ ] a 🏁 delete\n  more\n", tick, plugin,
       "- [x] a 🏁 delete ✅ 2027-03-10\n  more\n"},
      {"fields go in the plugin's order",
       "- [ ] a 📆 2027-01-01\n",
       {.due = "2027-04-01", .scheduled = "2027-03-30", .priority = Priority::high},
       plugin,
       "- [ ] a ⏫ ⏳ 2027-03-30 📆 2027-04-01\n"},
      {"and away",
       "- [ ] a ⏬\uFE0F 📅 2027-01-01\n",
       {.due = "", .priority = Priority::none},
       plugin,
       "- [ ] a\n"},
      {"a date that the plugin misses moves to where it reads",
       "- [ ] a [due:: 2027-01-01] b\n",
       {.due = "2027-04-01"},
       plugin,
       "- [ ] a b 📅 2027-04-01\n"},
      {"so does one after a no-break space",
       "- [ ] a 📅\u00A02027-01-01\n",
       {.due = "2027-04-01"},
       plugin,
       "- [ ] a 📅 2027-04-01\n"},
      {"without the plugin a line keeps its format",
       "- [ ] a [due:: 2027-01-01]\n",
       {.due = "2027-04-01"},
       {},
       "- [ ] a [due:: 2027-04-01]\n"},
      {"new words keep the fields and the id",
       "- [ ] a 📅 2027-01-01 ^b\n",
       {.text = "c"},
       plugin,
       "- [ ] c 📅 2027-01-01 ^b\n"},
      {"unless they bring fields",
       "- [ ] a 📅 2027-01-01\n",
       {.text = "c ⏫"},
       plugin,
       "- [ ] c ⏫\n"},
      {"an empty task takes words", "- [ ] \n", {.text = "c"}, plugin, "- [ ] c\n"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.why);
    const Note note = Note::scan(row.before);
    REQUIRE_FALSE(note.tasks().empty());
    const Task& task = note.tasks()[0];
    ChangedTask changed = testing::must(change_task(task_line(note, task), row.change, row.settings,
                                                    *parse_iso_date("2027-03-10")));
    CHECK(spliced(row.before, write_changed_task(note, task, changed, row.settings)) == row.after);
  }
  for (const TaskChange& bad :
       {TaskChange{.mark = "xx"}, TaskChange{.text = "a\rb"}, TaskChange{.due = "2027-02-30"}}) {
    CHECK(testing::outcome(change_task({" ", "a"}, bad, plugin, {})) == "invalid_arguments");
  }
}

TEST_CASE("the next occurrence is open, whatever follows done") {
  const TaskSettings settings{.statuses = {{"x", "Done", "-", StatusType::done},
                                           {"-", "Dropped", "/", StatusType::cancelled},
                                           {"/", "Begun", "!", StatusType::in_progress},
                                           {"!", "Next", "x", StatusType::todo},
                                           {"d", "Filed", "d", StatusType::done}}};
  CHECK(settings.mark_after("x") == "!");
  CHECK(settings.mark_after("d") == " ");
}

TEST_CASE("where a list takes a new item") {
  const std::string board = "---\nkanban-plugin: board\n---\n\n";
  const struct {
    std::string why, before, heading, after;
    std::string item = "- [ ] n";
  } rows[] = {
      {"an empty note", "", "", "- [ ] n\n"},
      {"after prose", "Text.", "", "Text.\n\n- [ ] n"},
      {"after the tasks, not the later bullets", "* [x] a\r\n\t- b\r\n* c\r\n\r\nText\r\n- d\r\n",
       "", "* [x] a\r\n\t- b\r\n* c\r\n* [ ] n\r\n\r\nText\r\n- d\r\n"},
      {"numbered, with its children under it", "9. [ ] a\n", "", "9. [ ] a\n10. [ ] n\n    - c\n",
       "    - [ ] n\n      - c"},
      {"in a callout", "> [!todo]\n> - [ ] a\n\nText\n", "",
       "> [!todo]\n> - [ ] a\n> - [ ] n\n>     - c\n\nText\n", "\t- [ ] n\n\t\t- c"},
      {"out of a callout", "- a\n", "", "- a\n- [ ] n\n\t- c\n", "> - [ ] n\n> \t- c"},
      {"above a subsection", "# A\n- [ ] a\n## B\n- [ ] b\n", "A",
       "# A\n- [ ] a\n- [ ] n\n## B\n- [ ] b\n"},
      {"an empty section", "# A\n\n# B\n", "A", "# A\n\n- [ ] n\n\n# B\n"},
      {"a heading that ends the note", "# A", "A", "# A\n- [ ] n"},
      {"the first lane", board + "## A\n\n\n\n## B\n\n- [ ] b\n", "",
       board + "## A\n\n- [ ] n\n\n\n## B\n\n- [ ] b\n"},
      {"the last lane", board + "## A\n\n**Complete**\n\n\n%% kanban:settings\n```\n{}\n```\n%%",
       "A", board + "## A\n\n**Complete**\n- [ ] n\n\n\n%% kanban:settings\n```\n{}\n```\n%%"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.why);
    const auto section =
        row.heading.empty() ? std::nullopt : std::optional(Section{.target = row.heading});
    ListEnd end = testing::must(ListEnd::find(Note::scan(row.before), section));
    CHECK(spliced(row.before, {end.insert(end.fit(row.item, row.item.find('-')))}) == row.after);
  }
}

}  // namespace
}  // namespace vc::notes
