#include "query/dataview/run.h"

#include <doctest/doctest.h>

#include <chrono>
#include <string>

#include "base/calendar/calendar.h"
#include "base/json.h"
#include "base/text/strings.h"
#include "tests/notes/index/indexed_vault.h"

namespace vc::query::dataview {
namespace {

class DataviewVault {
 public:
  explicit DataviewVault(const testing::Files& files, vault::VaultOptions options = {})
      : vault_(files, std::move(options)), index_(vault_.view()) {}

  Result<Table> table(const std::string& source, std::string_view self = "", Window window = {}) {
    Budget budget(vault_.progress);
    Context context = context_for(budget, self);
    context.window = window;
    return run(source, context);
  }

  std::string markdown(const std::string& source, std::string_view self = "") {
    const Result<Table> result = table(source, self);
    return result ? to_markdown(*result) : testing::outcome(result);
  }

  std::string shown(const std::string& expression,
                    std::chrono::milliseconds time = limits::kQueryTime) {
    Budget budget(vault_.progress, time);
    const Result<std::string> text = run_inline(expression, context_for(budget, "A.md"));
    return text ? *text : testing::outcome(text);
  }

 private:
  Context context_for(Budget& budget, std::string_view self) const {
    // A Wednesday.
    const LocalTime now = *parse_iso_date("2024-02-14") + std::chrono::minutes(570);
    return {index_, vault_.vault->reader(), budget, to_epoch_ms(now), index_.find(self)};
  }

  testing::IndexedVault vault_;
  notes::IndexView index_;
};

// The recorded rows give links without labels.
Value unlabelled(const Value& value) {
  if (value.is(Kind::link)) {
    return Value::link({.path = value.as_link().path, .subpath = value.as_link().subpath});
  }
  if (!value.is(Kind::list)) return value;
  List items;
  for (const Value& item : value.as_list()) items.push_back(unlabelled(item));
  return Value::list(items);
}

TEST_CASE("dataview: every recorded query gives the rows that the plugin gave") {
  const auto path = testing::samples("dataview-results.json");
  if (!path) return;
  const Json recorded = testing::must(parse_json(testing::read_file(*path)));
  DataviewVault vault(recorded["files"].get<testing::Files>());
  REQUIRE_FALSE(recorded["cases"].empty());
  for (const Json& row : recorded["cases"]) {
    const std::string source = row["source"];
    CAPTURE(source);
    const Result<Table> table = vault.table(source, row.value("this", ""));
    CHECK(testing::outcome(table) == (row.contains("error") ? "query_invalid" : "ok"));
    if (!table || row.contains("error")) continue;
    Json rows = Json::array();
    for (const Row& found : table->rows) {
      rows.push_back(table->json(unlabelled(Value::list(found.cells))));
    }
    // In a std::map, the order of an object's keys does not count.
    CHECK(nlohmann::json::parse(dump_json(rows)).dump() ==
          nlohmann::json::parse(dump_json(row["rows"])).dump());
  }
}

TEST_CASE("dataview: expressions") {
  DataviewVault vault({{"A.md", "---\nDue Date: 2024-03-05\nday: 1\n---\n[[B|bee]] [[#Top]]\n"},
                       {"In/B.md", "n:: 2\nDay:: [[2020-01-02]]\n- a #t [[A]] ^id\n"},
                       {".obsidian/bookmarks.json",
                        R"({"items":[{"type":"group","items":[{"path":"In/B.md"}]}]})"}});
  const std::pair<std::string, std::string> cases[] = {
      {"this.due-date", "March 05, 2024"},
      {"[[B]].n + 1", "3"},
      {"[[B]].file.day", "January 02, 2020"},
      {"[this.file.starred, [[B]].file.starred]", "false, true"},
      {"this.file.outlinks", "[[In/B.md|bee]], [[A.md#Top|A > Top]]"},
      {"this.file.inlinks", "[[A.md|A]], [[In/B.md|B]]"},
      {"map([[B]].file.lists, (l) => [l.link, l.tags, l.outlinks, l.position.start.line])",
       "[[[In/B.md#^id|B > id]], [#t], [[[A.md|A]]], 2]"},
      {"[meta([[B]]).path, [[B]] = link(\"In/B\"), this.file = [[]].file]", "B, true, true"},
      {"date(now)", "9:30 AM - February 14, 2024"},
      {"dateformat([date(sow), date(eom), date(\"tomorrow\"), date(soy)], \"MM-dd T\")",
       "02-12 00:00, 02-29 23:59, 02-15 00:00, 01-01 00:00"},
      {"dateformat(date(2024-01-05T15), \"DDDD 'at' t, q o yy YYYY\")",
       "Friday, January 5, 2024 at 3:00 PM, 1 5 24 YYYY"},
      {"date(\"5 mar 99 12:07 am\", \"d MMM yy h:mm a\")", "12:07 AM - March 05, 1999"},
      {"date(\"2024-W01\", \"kkkk-'W'WW\")", "January 01, 2024"},
      {"[date(\"31/06/2024\", \"dd/MM/yyyy\"), date(\"2023-02-29\")]", "\\-, \\-"},
      {"date(\"86400\", \"X\") = date(1970-01-02T02:00:00+02:00)", "true"},
      {"(date(2024-03-31) - date(2024-03-01)).days", "32"},
      {"date(2024-01-31) + dur(1.5 days) + dur(1 month)", "12:00 PM - March 01, 2024"},
      {"date(today) + dur(99999999 years)", "query_invalid"},
      {"[dur(30 days), dur(1h) = dur(60m), dur(1h) - dur(90m)]",
       "1 month, 2 days, false, -30 minutes"},
      {"durationformat(dur(365 days 5 hours), \"yyyy ddd hh'h'\")", "0001 000 05h"},
      {"[round(2.5), round(-2.5), round(1.005, 2), round(0.125, 2), 1 / 0]",
       "3, -2, 1, 0.13, Infinity"},
      {"currencyformat(1234.565, \"EUR\")", "€1,234.57"},
      {"[number(\"about -1.5 m\"), number(\"x\")]", "-1.5, \\-"},
      {"sort(split(\"f b é A a10 a9 B a\", \" \"))", "a, A, a10, a9, b, B, é, f"},
      {"[split(\"a b\", \"( )(x)?\"), split(\"ab\", \"\"), split(\"a,b,c\", \",\", 2)]",
       "[a,  , , b], [a, b], [a, b]"},
      {"[length(\"é😀\"), substring(\"héllo\", 3, 1), upper(\"ß\"), reverse(\"aé\")]",
       "3, él, SS, éa"},
      {"[padleft(\"7\", 4, \"ab\"), padright(\"a\", 2), truncate(\"Hello there\", 8)]",
       "aba7, a , Hello..."},
      {"[replace(\"a.b.\", \".\", \"-\"), replace(\"ab\", \"\", \"-\"), \"ab\" * 2.5]",
       "a-b-, a-b, abab"},
      {"containsword([\"Ein Wört\", \"Wörter\"], \"wört\")", "true, false"},
      {"[icontains(\"ÉCOLE\", \"éc\"), \"e\xCC\x81\" = \"é\"]", "true, true"},
      {"display(\"**a** [b](c) [[d|e]] f_g_h\")", "a b e f_g_h"},
      {"elink(\"https://a.b/c d\", \"e\")", "[e](https://a.b/c%20d)"},
      {"((x) => {a: 1, \"b c\": 2}[x])(\"b c\")", "2"},
      {"reduce([1, 2, 3], (a, b) => a * 10 + b)", "123"},
      {"[min(3, null, 2), maxby([1, 2], (x) => 0 - x), none([0]), sort([1, 2], (x) => 0 - x)]",
       "2, 1, true, [2, 1]"},
      {"[hash(\"a\", \"b\") = hash(\"a\", \"b\"), hash(\"a\", \"b\") = hash(\"a\", \"c\")]",
       "true, false"},
      {"regextest(\"(\", \"a\")", "query_invalid"},
      {"lower(1)", "query_invalid"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.first);
    CHECK(vault.shown(row.first) == row.second);
  }
}

const testing::Files kDataviewFiles = {
    {"A.md", "---\nn: 1\nkind: x\ntags: [a]\n---\n- [ ] one\n\t- note\n\t\t- [ ] two\n"},
    {"B.md",
     "\xEF\xBB\xBFn::\xC2\xA0"
     "2\r\nkind:: x\r\non:: 2024-01-02\r\n\r\n- [x] three\r\n"},
    {"Cafe\xCC\x81/C.md", "---\ntags: b, a/c\non: soon\n---\n[[Secret/D]]\n"},
    {"Secret/D.md", "n:: 4\n#a [[A]]\n- [ ] four\n"},
    {"Secret/d.csv", "n\n1\n"},
    {"t.csv",
     "\xEF\xBB\xBF"
     "sep=;\r\nFull Name; n\r\n\"Kim; \"\"K\"\"\";2\r\n# gone\r\n\r\n  \r\nLee;1E+1\r\n"}};

TEST_CASE("dataview: queries as Markdown, within the read scope") {
  vault::VaultOptions options;
  options.scopes.deny_paths = {"Secret"};
  DataviewVault vault(kDataviewFiles, options);
  const std::pair<std::string, std::string> cases[] = {
      {"TABLE n AS N WHERE n",
       "| File | N |\n| --- | --- |\n| [[A.md\\|A]] | 1 |\n"
       "| [[B.md\\|B]] | 2 |\n"},
      {"LIST rows.n WHERE n GROUP BY kind", "- x:\n    - 1\n    - 2\n"},
      {"TABLE length(rows) WHERE n GROUP BY kind AS K",
       "| K | length(rows) |\n| --- | --- |\n| x | 2 |\n"},
      {"LIST WITHOUT ID file.name FROM #A", "- A\n- C\n"},
      {"LIST WITHOUT ID file.folder FROM \"Café\"", "- Café\n"},
      {"CALENDAR on", "- [[B.md|B]]: January 02, 2024\n"},
      {"TASK WHERE !completed", "- [ ] one\n    - note\n        - [ ] two\n"},
      {"TASK WHERE text != \"one\" GROUP BY n", "#### 1\n\n- [ ] two\n\n#### 2\n\n- [x] three\n"},
      {"TASK WHERE completed FLATTEN upper(text) AS visual", "- [x] THREE\n"},
      {"LIST WITHOUT ID full-name FROM csv(\"t.csv\") SORT n DESC", "- Lee\n- Kim; \"K\"\n"},
      {"LIST WITHOUT ID [file.inlinks, [[Secret/D]].n] FROM \"A\"", "- [], \\-\n"},
      {"LIST WITHOUT ID file.outlinks FROM [[Secret/D]]", "- [[Secret/D|D]]\n"},
      {"LIST FROM \"Secret\"", ""},
      {"LIST FROM outgoing([[Secret/D]])", "query_invalid"},
      {"LIST FROM csv(\"Secret/d.csv\")", "query_invalid"},
      {"LIST FROM csv(\"https://example.org/a.csv\")", "query_unsupported"},
      {"LIST FROM [[]]", "query_invalid"},
      {"LIST LIMIT \"a\"", "query_invalid"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.first);
    CHECK(vault.markdown(row.first) == row.second);
  }
}

TEST_CASE("dataview: a bad row is counted, and the query fails only if all are bad") {
  DataviewVault vault(kDataviewFiles);
  const Table table = testing::must(vault.table("TABLE n + 1", "", {.offset = 1, .limit = 1}));
  CHECK(table.total == 3);
  REQUIRE(table.rows.size() == 1);
  CHECK(table.rows[0].path == "B.md");
  REQUIRE(table.problems.entries().size() == 1);
  CHECK(table.problems.entries()[0].path == "Cafe\xCC\x81/C.md");
  CHECK(contains(table.problems.entries()[0].detail, "null + number"));

  CHECK(vault.table("LIST\nWHERE missing + 1").error().message.starts_with("Line 2, column 7"));
  CHECK(contains(vault.table("LIST dateFormat(a, b)").error().hint, "\"dateformat\""));
  CHECK(contains(vault.table("LIST round()").error().hint, "round(number, number)"));
  CHECK(testing::must(vault.table("TASK")).rows[1].line == 8);
}

TEST_CASE("dataview: a query that runs away stops at a limit") {
  DataviewVault vault(kDataviewFiles);
  const std::string many = "split(\"a\" * 2000, \"\")";
  for (const std::string& expression : std::vector<std::string>{
           "\"a\" * 100000000000", "padleft(\"a\", 100000000000)",
           "((f) => [f][0](f))((f) => [f][0](f))", "reduce(" + many + ", (a, b) => (x) => a)",
           "reduce(" + many + ", (a, b) => [a, a])"}) {
    CAPTURE(expression);
    CHECK(vault.shown(expression) == "limit_exceeded");
  }
  const std::string loop = "(x) => any(" + many + ", ";
  CHECK(vault.shown("(" + loop + loop + loop + "(x) => false))))(1)",
                    std::chrono::milliseconds(20)) == "limit_exceeded");
}

}  // namespace
}  // namespace vc::query::dataview
