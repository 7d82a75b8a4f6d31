#include "query/render/render.h"

#include <doctest/doctest.h>

#include <string>

#include "base/text/strings.h"
#include "tests/notes/index/indexed_vault.h"

namespace vc::query {
namespace {

Rendered rendered(const std::string& home, testing::Files files = {}) {
  files.insert(
      {{"Home.md", home},
       {"A.md", "---\nn: 1\ntags: [t]\n---\n\nOne `= this.n`\ntwo\n"},
       {"B.md", "# Top\n## Sub\ntext\n# Next\nA line ^p\n\n- a\n  - b ^i\n    - c\n\n- [ ] do\n"},
       {"Loop.md", "in ![[Home]]"},
       {"pic.png", "x"},
       {"V.base",
        "filters: file.hasTag(\"t\")\nviews:\n  - {type: table, name: X}\n"
        "  - {type: table, name: Y, order: [n]}\n"},
       {"Secret/S.md", "#t hidden"}});
  vault::VaultOptions options;
  options.scopes.deny_paths = {"Secret"};
  testing::IndexedVault vault(files, options);
  return testing::must(
      render("Home.md", home, {vault.view(), vault.vault->reader(), vault.progress}));
}

TEST_CASE("rendering shows embeds and queries in their places") {
  const struct {
    std::string why, before, after, notice{};
  } cases[] = {
      {"a note, without its frontmatter and with its own `this`", "---\nn: 5\n---\n![[A]]\n",
       "---\nn: 5\n---\nOne 1\ntwo\n"},
      {"a section", "![](B.md#Top)", "# Top\n## Sub\ntext"},
      {"a block", "See ![[B#^p]].", "See A line."},
      {"a list item, with its children", "![[B#^i]]", "- b\n  - c"},
      {"within a quote, with CRLF", "> ![[A]]\r\n", "> One 1\r\n> two\r\n"},
      {"within a list", "1. ![[A]]\n2. x", "1. One 1\n   two\n2. x"},
      {"within a line", "a![[A]]b", "a\n\nOne 1\ntwo\n\nb"},
      {"within a table", "|h|\n|-|\n|![[A]] `=[[A\\|x]].file.link`|",
       "|h|\n|-|\n|One 1<br>two [[A.md\\|A]]|"},
      {"Dataview, in a callout", "> [!x]\n> ```dataview\n> LIST\n> FROM #t\n> ```\nend",
       "> [!x]\n> \n> - [[A.md|A]]\n>\n> (1 result)\n>\nend"},
      {"no rows", "```dataview\nLIST FROM #none\n```\n", "(0 results)\n"},
      {"a view of a base", "![[V.base#Y]]", "| n |\n| --- |\n| 1 |\n\n(1 result)"},
      {"code, comments and pictures stay", "`= 0` `a` `=> b` ![[pic.png]]\n\n%%\n![[A]]\n%%\n",
       "`= 0` `a` `=> b` ![[pic.png]]\n\n%%\n![[A]]\n%%\n"},
      {"a cycle", "![[Loop]]", "in ![[Home]]", "line 1 of \"Loop.md\" stays as written"},
      {"a section that embeds itself", "# H\n![[#H]]", "# H\n![[#H]]", "cycle"},
      {"a missing heading", "![[B#No]]", "![[B#No]]", "no such heading"},
      {"a hidden note is a missing one", "![[S]]", "![[S]]", "There is no such file."},
      {"JavaScript", "```dataviewjs\nx\n```\n`$= y`", "```dataviewjs\nx\n```\n`$= y`", "line 4"},
      {"a query that fills memory stops no other", "`= \"a\" * 9999999999` `= 1 + 1`",
       "`= \"a\" * 9999999999` 2", "limit"},
      {"rows that were left out", "```dataview\nLIST WITHOUT ID n + 1\n```", "- 2\n\n(1 result)",
       "had 3 problems"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    const Rendered result = rendered(row.before);
    CAPTURE(result.notice);
    CHECK(result.text == row.after);
    CHECK(result.notice.empty() == row.notice.empty());
    CHECK(contains(result.notice, row.notice));
  }
}

TEST_CASE("rendering follows Dataview's prefix for inline queries") {
  CHECK(rendered("`dv: 1` `= 1 + 1`",
                 {{".obsidian/community-plugins.json", R"(["dataview"])"},
                  {".obsidian/plugins/dataview/data.json", R"({"inlineQueryPrefix":"dv:"})"}})
            .text == "1 `= 1 + 1`");
}

TEST_CASE("rendering is bounded in rows, depth and size") {
  const Rendered rows =
      rendered("```dataview\nLIST WITHOUT ID 1 FROM #t FLATTEN split(\"a\" * 60, \"\")\n```");
  CHECK(split_lines(rows.text).size() == 52);
  CHECK(rows.text.ends_with("(The first 50 of 60 results)"));

  testing::Files chain;
  testing::Files bomb = {{"5.md", std::string(100'000, 'x')}};
  for (int level = 1; level < 9; ++level) {
    const std::string next = fmt::format("![[{}]] ", level + 1);
    chain[fmt::format("{}.md", level)] = fmt::format("{} {}", level, next);
    for (int copy = 0; level < 5 && copy < 100; ++copy) bomb[fmt::format("{}.md", level)] += next;
  }
  CHECK(rendered("![[1]]", chain).text == "1 2 3 4 5 ![[6]]");
  const Rendered cut = rendered("![[1]]", bomb);
  CHECK(cut.text.size() < 5'000'000);
  CHECK(contains(cut.notice, "too long"));
}

}  // namespace
}  // namespace vc::query
