#include <doctest/doctest.h>

#include "base/json.h"
#include "query/budget.h"
#include "query/frontmatter.h"
#include "query/syntax_error.h"
#include "query/table.h"
#include "tests/notes/index/indexed_vault.h"

namespace vc::query {

TEST_CASE("numbers print as in JavaScript") {
  const std::pair<double, std::string> rows[] = {
      {-0.0, "0"},        {12, "12"},         {-1.5, "-1.5"},
      {1200, "1200"},     {1e21, "1e+21"},    {1e20, "100000000000000000000"},
      {1.5e-7, "1.5e-7"}, {1e-6, "0.000001"}, {0.1 + 0.2, "0.30000000000000004"}};
  for (const auto& [number, text] : rows) CHECK(number_text(number) == text);
}

TEST_CASE("dates are read strictly") {
  const std::pair<std::string, std::string> rows[] = {
      {"2024-02-29", "2024-02-29"},
      {"2024-02-29 09:30", "2024-02-29T09:30:00"},
      {"2024-02-29T09:30:05.25", "2024-02-29T09:30:05"},
      {"2023-02-29", ""},
      {"2024-02-29T24:30", ""},
      {"2024-02-29 and more", ""}};
  for (const auto& [given, read] : rows) {
    const auto date = parse_date(given);
    CHECK((date ? date_text(*date) : "") == read);
  }
  CHECK(parse_date("1970-01-02T02:00+02:00")->time == date_at(86'400'000).time);
}

TEST_CASE("the index keeps the types and shape of frontmatter") {
  testing::IndexedVault vault(
      testing::Files{{"a.md",
                      "---\nn: 0x10\ns: '5'\nb: True\nz:\ne: []\n"
                      "l: [1.5, [x, ~], {k: []}, y]\nm:\n  a: {b: 1}\n  c: ''\n---\n#t"}});
  const notes::IndexView index = vault.view();
  CHECK(dump_json(Table().json(Value::object(frontmatter(*index.find("a.md"), keep_text)))) ==
        R"({"n":16,"s":"5","b":true,"z":null,"e":[],"l":[1.5,["x",null],{"k":[]},"y"],)"
        R"("m":{"a":{"b":1},"c":""}})");
}

TEST_CASE("a value that doubles or deepens for ever spends the budget") {
  const Progress progress;
  for (const std::size_t copies : {1U, 2U}) {
    Budget budget(progress);
    Value value;
    while (budget.step()) value = Value::list(List(copies, value));
    CHECK(budget.check().error().code == Errc::limit_exceeded);
  }
}

TEST_CASE("the budget ends with its time or a cancellation") {
  Progress progress;
  CHECK(testing::outcome(Budget(progress, std::chrono::seconds(-1)).check()) == "limit_exceeded");
  Budget budget(progress);
  CHECK(budget.step());
  progress.cancel();
  CHECK(testing::outcome(budget.check()) == "cancelled");
}

TEST_CASE("cells stay text in Markdown and CSV") {
  Table table{.columns = {{"a", "a|b"}, {"b", "=n"}}};
  table.rows.push_back({.cells = {Value::text("x\\|y\r\nz"), Value::number(-1)}});
  table.rows.push_back({.cells = {Value::text(" =1+1"), Value::text("\"q\"")}});
  CHECK(to_markdown(table) ==
        "| a\\|b | =n |\n| --- | --- |\n| x\\\\\\|y<br>z | -1 |\n|  =1+1 | \"q\" |\n");
  CHECK(to_csv(table) == "a|b,'=n\r\n\"x\\|y\r\nz\",-1\r\n' =1+1,\"\"\"q\"\"\"\r\n");
}

TEST_CASE("a syntax error counts characters, not bytes") {
  CHECK(syntax_error("a\né = 1\nb", 5, "No.", "Fix.").message ==
        "Line 2, column 3, at \"= 1\": No.");
}

}  // namespace vc::query
