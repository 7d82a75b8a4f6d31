#include <doctest/doctest.h>

#include "base/text/strings.h"
#include "tests/query/bases/base_vault.h"

namespace vc::testing {
namespace {

const Files kViewFiles = {
    {"a9.md", "---\nn: 3\nkind: '[[Z]]'\ndone: true\nday: 2024-01-01\n---\n#book"},
    {"A10.md",
     "---\nn: 10\nkind: '[[z|other]]'\ndone: false\nday: 2024-01-04\n---\n#book/new [[b]]"},
    {"in/b.md", "---\nn: many\nkind: film\n---\n[[#Top]]"},
    {"in/c.png", ""},
    {"Z.md", "#other"},
    {"skipped/d.md", "#book"},
    {".obsidian/app.json", R"({"userIgnoreFilters": ["skipped/"]})"}};

std::string view_with(std::string_view keys) {
  return "views:\n- {type: table, name: V, " + std::string(keys) + "}\n";
}

TEST_CASE("bases: the rows of a view") {
  BaseVault vault(kViewFiles);
  vault.self = "in/b.md";
  const std::pair<std::string, std::string> rows[] = {
      {"", "a9.md A10.md in/b.md in/c.png Z.md"},
      {"\xEF\xBB\xBF"
       "filters:\r\n  or:\r\n  - n == 3",
       "a9.md"},
      {"filters:\r  or:\r  - n == 3\r", "a9.md"},
      {"filters: file.hasTag('#Book')", "a9.md A10.md"},
      {"filters: {or: ['file.hasTag(\"book/new\", \"other\")', 'file.inFolder(\"in\")']}",
       "A10.md in/b.md in/c.png Z.md"},
      {"filters: file.hasTag('other') || n == 3", "a9.md Z.md"},
      {"filters: file.tags.contains('book') && n > 5", "A10.md"},
      {"filters: file.hasLink(this)", "A10.md in/b.md"},
      {"filters: {not: [file.hasTag('book'), kind.contains('film')]}", "in/c.png Z.md"},
      {"filters: '!kind.contains(\"film\")'", "a9.md A10.md"},
      {"filters: n\n" + view_with("filters: n != 3"), "A10.md in/b.md"},
      {view_with("sort: [{property: n, direction: ASC}]"), "a9.md A10.md in/b.md Z.md in/c.png"},
      {view_with("sort: [{column: note.day, direction: DESC}]"),
       "A10.md a9.md Z.md in/b.md in/c.png"},
      {view_with("sort: [{property: done, direction: DESC}], limit: 3"), "a9.md A10.md Z.md"},
      {view_with("sort: [{property: n, direction: desc}], limit: 2"), "a9.md A10.md"},
      {view_with("groupBy: {property: kind, direction: DESC}, limit: 4"),
       "film:in/b.md [[Z]]:a9.md [[Z]]:A10.md :in/c.png"},
      {view_with("groupBy: {property: kind, direction: ASC}, groupOrder: [null, film]"),
       ":in/c.png :Z.md film:in/b.md"},
      {"views: [{type: kanban, name: K, limit: 3, groupBy: {property: done, direction: ASC}}]",
       ":in/b.md false:A10.md true:a9.md"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.first);
    CHECK(vault.rows(row.first) == row.second);
    std::vector<std::string> pages;
    for (std::size_t offset = 0; offset < must(vault.run(row.first)).total; offset += 2) {
      pages.push_back(vault.rows(row.first, {offset, 2}));
    }
    CHECK(join(pages, " ") == row.second);
  }
}

TEST_CASE("bases: a bad row is counted, and hides no other") {
  BaseVault vault(kViewFiles);
  const query::Table table = must(vault.run("filters: n * 2 > 0 || kind * 2\n"));
  CHECK(table.total == 2);
  REQUIRE(table.problems.entries().size() == 1);
  CHECK(table.problems.entries()[0].path == "in/b.md");
}

TEST_CASE("bases: columns and summaries") {
  BaseVault vault(kViewFiles);
  const auto summary = [&](const std::string& pair) {
    const query::Table table = must(
        vault.run("summaries: {Top: values.max() + 1}\n" + view_with("summaries: {" + pair + "}"),
                  "v", {0, 1}));
    return table.text(table.summaries.at(0).value);
  };
  const std::pair<std::string, std::string> rows[] = {{"n: Sum", "13"},
                                                      {"n: Average", "6.5"},
                                                      {"n: Stddev", "3.5"},
                                                      {"n: Median", "6.5"},
                                                      {"n: Min", "3"},
                                                      {"n: Max", "10"},
                                                      {"n: Range", "7"},
                                                      {"day: Range", "3 days"},
                                                      {"day: Earliest", "2024-01-01"},
                                                      {"day: Latest", "2024-01-04"},
                                                      {"done: Checked", "1"},
                                                      {"done: Unchecked", "1"},
                                                      {"n: Empty", "2"},
                                                      {"n: Filled", "3"},
                                                      {"file.ext: Unique", "2"},
                                                      {"kind: Sum", ""},
                                                      {"n: Top", "11"}};
  for (const auto& [pair, value] : rows) CHECK(summary(pair) == value);

  const query::Table table = must(vault.run(
      "properties: {note.n: {displayName: Count}}\nfilters: done != null\n" +
      view_with("order: [file.name, n], summaries: {note.n: Sum}, groupBy: {property: done}")));
  CHECK(query::to_csv(table) == "Group,file name,Count\r\nfalse,A10,10\r\ntrue,a9,3\r\n");
  REQUIRE(table.summaries.size() == 3);
  CHECK(table.summaries[0].column == "n");
  CHECK(table.summaries[2].value.as_number() == 3);
}

TEST_CASE("bases: what does not parse says where, and how to mend it") {
  const struct {
    std::string source, place, fix;
  } rows[] = {
      {"filters: a = 1", "Line 1, column 12", "=="},
      {"filters:\n  and:\n    - 'é == ''x'' and b'", "Line 3, column 19", "&&"},
      {"filters: a ==\n", "Line 1, column 14", "Finish"},
      {"filters: a > now() - 7d", "Line 1, column 22", "\"7d\""},
      {"filters: a == “x”", "Line 1, column 15", "straight"},
      {"filters:\n\u00A0\u00A0and:\n  - a\nviews:\n\u00A0\u00A0- type: table\n\u00A0 name: a",
       "Line 2, column 1", "plain spaces"},
      {"filters:\u00A0a\nviews: []", "Line 1, column 9", "plain spaces"},
      {"filters: /(/.matches(a)", "Line 1, column 10", ""},
      {"filters:\n  and:\n    - !done", "Line 3, column 7", "single quotes"},
      {"filters:\n  and:\n    - !file.hasTag(\"a\")", "Line 3", "single quotes"},
      {"filters: not(empty(note.last))", "Line 1, column 10", "`!note.last.isEmpty()`"},
      {"filters: a && tagged_with(file.file, 'x')", "Line 1, column 15", "`a && file.hasTag('x')`"},
      {"formulas: {f: '`a b`'}", "Line 1, column 16", "note[\"a b\"]"},
      {"filters: {and: [a], or: [b]}", "Line 1, column 10", "Nest"},
      {"views:\n  - type: table", "Line 2, column 5", "name: All"},
      {"views: []\nviews: []", "Line 2, column 1", "Merge"},
      {"a: [\nb: 'c", "Line 2", "quotes"},
      {"LIST FROM #a", "Line 1, column 1", "key: value"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.source);
    const Result<void> checked = query::bases::check(row.source);
    REQUIRE(outcome(checked) == "query_invalid");
    CHECK(checked.error().message.substr(0, row.place.size()) == row.place);
    CHECK(contains(checked.error().hint, row.fix));
  }
}

TEST_CASE("bases: only a fault in its own filters stops a view") {
  BaseVault vault(kViewFiles);
  const std::string base =
      "formulas: {f: 1 +, g: n.uper()}\nviews:\n- {type: t, name: A, order: [formula.f]}\n"
      "- {type: t, name: B, filters: a =}";
  const query::Table table = must(vault.run(base));
  CHECK(table.rows.at(0).cells.at(0).is_null());
  CHECK(table.problems.entries().size() == 2);
  CHECK(outcome(vault.run(base, "B")) == "query_invalid");
  CHECK(vault.run(base, "C").error().message == R"(The base has no view "C". It has "A", "B".)");
}

TEST_CASE("bases: backlinks are the same for few rows and for many") {
  Files files;
  for (int at = 0; at < 150; ++at) {
    files[fmt::format("{}/n{}.md", at % 2, at / 2)] =
        fmt::format("[[n{0}]] [[n{0}]] [[./n0]]", at % 7);
  }
  BaseVault vault(files);
  const query::Table table = must(vault.run(
      view_with("order: [file.backlinks], sort: [{property: file.name, direction: DESC}]")));
  for (const query::Row& row : table.rows) {
    CHECK(row.cells[0].as_list().size() == vault.index.backlinks(row.path).size());
  }
}

TEST_CASE("bases: every view of a real vault runs, but the one in old syntax") {
  const auto folder = samples("bases-vault");
  if (!folder) return;
  const Files files = read_tree(*folder);
  BaseVault vault(files);
  std::size_t bases = 0;
  std::vector<std::string> faults;
  for (const auto& [path, source] : files) {
    if (!path.ends_with(".base")) continue;
    ++bases;
    vault.self = path;
    const std::vector<std::string> views = query::bases::view_names(source);
    CHECK(!views.empty());
    for (const std::string& view : views) {
      const auto table = vault.run(source, view);
      if (!table) faults.push_back(table.error().hint);
      CHECK((!table || table->problems.entries().empty()));
    }
  }
  CHECK(bases == 30);
  CHECK(join(faults, "\n") == "Write `!note.last.isEmpty()`, in YAML quotes.");
}

}  // namespace
}  // namespace vc::testing
