#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>

#include "query/dataview/syntax/parser.h"

namespace vc::query::dataview {
namespace {

TEST_CASE("dataview: a query that does not parse gives its place and the likely fix") {
  const struct {
    std::string query, place, fix;
  } cases[] = {
      {"", "1, column 1", "Start the query"},
      {"TABEL x", "1, column 1", "\"TABLE\""},
      {"SELECT x", "1, column 1", "TABLE in place of SELECT"},
      {"LIST\nWHERE é == 5", "2, column 10", "one ="},
      {"LIST WHERE a = 'b'", "1, column 16", "double quotes"},
      {"LIST WHERE a && b", "1, column 15", "AND"},
      {"LIST WHERE #tag", "1, column 12", "contains(file.tags"},
      {"LIST WHERE a = \"b", "1, column 16", "double quote"},
      {"LIST WHERE contains(a, b", "1, column 25", "Close the bracket"},
      {"LIST WHERE any(a, x => x)", "1, column 19", "(x) =>"},
      {"LIST WHERE -a", "1, column 12", "0 - x"},
      {"LIST WHERE a FROM #b", "1, column 14", "one FROM"},
      {"LIST FROM Books", "1, column 11", "\"folder\""},
      {"LIST FROM #a ORDER BY b", "1, column 14", "SORT in place"},
      {"LIST FROM #a SORT BY b", "1, column 22", "without BY"},
      {"LIST FROM #a WHRE b", "1, column 14", "\"WHERE\""},
      {"LIST FROM #a GROUP b", "1, column 20", "GROUP BY"},
      {"LIST SORT x", "1, column 11", "FROM \"\""},
      {"LIST a, b", "1, column 7", "Use TABLE"},
      {"TABLE due date", "1, column 11", "row[\"due date\"]"},
      {"TABLE a, FROM #b", "1, column 10", "row[\"FROM\"]"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.query);
    const Result<Query> parsed = parse_query(row.query);
    REQUIRE_FALSE(parsed.ok());
    CAPTURE(parsed.error().message);
    CAPTURE(parsed.error().hint);
    CHECK(parsed.error().code == Errc::query_invalid);
    CHECK(parsed.error().message.starts_with("Line " + row.place));
    CHECK(parsed.error().hint.find(row.fix) != std::string::npos);
  }
}

TEST_CASE("dataview: nesting is limited, but a long flat chain is not") {
  const auto repeated = [](const std::string& part, int count) {
    std::string text;
    while (count-- > 0) text += part;
    return text;
  };
  for (const char* start : {"LIST ", "LIST FROM "}) {
    CHECK(parse_query(start + repeated("(", 5000)).error().code == Errc::limit_exceeded);
    CHECK(parse_query(start + repeated("!", 5000)).error().code == Errc::limit_exceeded);
  }
  CHECK(parse_query("LIST a" + repeated(".a", 5000)).error().code == Errc::limit_exceeded);
  CHECK(parse_query("LIST" + repeated(" GROUP BY a", 5000)).error().code == Errc::limit_exceeded);
  CHECK(parse_query("LIST" + std::string(300'000, ' ')).error().code == Errc::limit_exceeded);
  CHECK(parse_query("LIST a" + repeated(" or a", 1000)).ok());
}

}  // namespace
}  // namespace vc::query::dataview
