#include "query/dataview/references.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>
#include <string>
#include <vector>

#include "notes/parse/note.h"

namespace vc::query {
namespace {

std::string listed(const notes::References& references) {
  constexpr std::array kNamed = {"link", "file", "folder", "path", "name", "tag", "field", "any"};
  constexpr std::array kMatch = {"", "^", "~", "?"};
  std::vector<std::string> parts;
  for (const notes::Reference& reference : references) {
    parts.push_back(fmt::format("{}{}:{}", kNamed.at(std::size_t(reference.named)),
                                kMatch.at(std::size_t(reference.match)), reference.name));
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

std::string renamed(const std::string& text, const notes::References& references,
                    const std::string& from, const std::string& to) {
  std::vector<notes::Respelling> changes;
  for (const notes::Reference& reference : references) {
    const bool same = reference.name == (reference.fold ? reference.fold(from) : from);
    if (same && reference.match != notes::Match::uncertain) changes.push_back({&reference, to});
  }
  const auto splices = notes::respell(changes);
  return splices ? spliced(text, *splices) : "unwritable";
}

TEST_CASE("dataview: a query names what its syntax says, and no plain string") {
  const struct {
    std::string query, names;
  } cases[] = {
      {R"(LIST FROM "A/B" and -#c/d or [[E#h|x]] or outgoing([[]]) or csv("f.csv") or "")",
       "path:A/B tag:c/d link:E file:f.csv"},
      {R"(LIST WHERE area = "Work" AND a = link("B#h") AND b = ![[C]])",
       "field:area field:a link:B field:b link:C"},
      {R"(LIST WHERE file.folder = "A" OR "B.md" != file.path OR this.file.name = "C")",
       "folder:A file:B.md name:C"},
      {R"(LIST WHERE startswith(file.path, "A/") OR contains(file.folder, "B"))",
       "path^:A/ any?:B"},
      {R"(LIST WHERE contains(file.tags, "#a") OR econtains(file.etags, "#b"))", "tag~:a tag:b"},
      {R"(LIST WHERE any(file.tags, (t) => t = "#a") OR contains(tags, "b"))",
       "tag:a field:tags tag~:b"},
      {R"(LIST link("A/" + x) WHERE lower(file.name) = "b" OR regextest("^C", file.path))",
       "any?:A/ field:x any?:b any?:^C"},
      {R"(LIST WHERE contains(list("A", "B"), file.folder))", "any?:A any?:B"},
      {R"(TABLE this.a, row["b c"], [[D]].e, f.g, file.frontmatter.h, file.mtime.year)",
       "field:a field:b c link:D field:e field:f field?:g field:h"},
      {"LIST map(file.tasks, (a) => a.b + a.text + c)", "field:b field:c"},
      {"TABLE a, rows.a, rows.b, key FLATTEN c AS b GROUP BY d AS a", "field:a field:c field:d"},
      {R"(TASK WHERE status = "x" AND who AND due AND path = "A.md")",
       "field:who field?:due file:A.md"},
      {R"(TASK WHERE contains(text, "who::"))", "any?:who::"},
      {"LIST file.day", "field?:date field?:day"},
      {"LIST FROM Books", "any?:LIST FROM Books"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.query);
    CHECK(listed(dataview_references(row.query)) == row.names);
  }
  CHECK(listed(inline_dataview_references(" this.a + [[B]].c + d")) == "field:a link:B field:c");
}

TEST_CASE("dataview: a new name is spelt as its place needs") {
  const struct {
    std::string before, from, to, after;
  } cases[] = {
      {R"(LIST FROM "A")", "A", R"(B "b")", R"(LIST FROM "B \"b\"")"},
      {"LIST FROM #a", "A", "b/c", "LIST FROM #b/c"},
      {R"(LIST link("A#h", "A"))", "A", "B", R"(LIST link("B#h", "A"))"},
      {R"(TABLE a, this.a, row["a"] SORT a)", "a", "b c",
       R"(TABLE row["b c"], this["b c"], row["b c"] SORT row["b c"])"},
      {"LIST a", "a", "from", R"(LIST row["from"])"},
      {"LIST due-date", "Due Date", "when", "LIST when"},
      {"LIST a FLATTEN a", "a", "b c", R"(LIST row["b c"] FLATTEN row["b c"] AS "b c")"},
      {R"(LIST row["b c"] FLATTEN row["b c"] AS "b c")", "b c", "a", R"(LIST row["a"] FLATTEN a)"},
      {"LIST a GROUP BY a", "a", "b", "LIST b GROUP BY b"},
      {"LIST a", "a", "file", "unwritable"},
      {"TASK WHERE a", "a", "status", "unwritable"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.before);
    CHECK(renamed(row.before, dataview_references(row.before), row.from, row.to) == row.after);
  }
  const std::string note = "**a**:: 1\n- [ ] x [a:: 2]\n\n```\na::b\n```\n";
  const notes::References fields = inline_field_references(notes::Note::scan(note));
  CHECK(renamed(note, fields, "a", "b c") == "**b c**:: 1\n- [ ] x [b c:: 2]\n\n```\na::b\n```\n");
  CHECK(renamed(note, fields, "a", "b?") == "unwritable");
}

}  // namespace
}  // namespace vc::query
