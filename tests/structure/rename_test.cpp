#include "base/text/strings.h"
#include "tests/structure/workbench.h"

namespace vc::testing {
namespace {

struct RenameRow {
  std::string why;
  Files files;
  structure::RenameRequest request;
  Files changes;
  std::string result = "ok";
  policy::Scopes scopes{};
};

void check_renames(const std::vector<RenameRow>& rows) {
  for (const RenameRow& row : rows) {
    CAPTURE(row.why);
    Workbench vault(row.files, row.scopes);
    CHECK(outcome(vault.rename(row.request)) == row.result);
    CHECK(listed(vault.folder().snapshot()) == listed(changed(row.files, row.changes)));
  }
}

TEST_CASE("renaming a heading") {
  constexpr auto kind = structure::RenameKind::heading;
  const std::string twins = "# A\n## X\n# B\n## X\n";
  const std::string canvas =
      R"({"nodes":[{"type":"file","file":"N.md","subpath":"#A"},{"type":"text","text":"[[N#A]]"}]})";
  check_renames({
      {"only the links that mean this twin",
       {{"N.md", twins}, {"I.md", "[[N#X]] [[N#A#X]] [[N#B#X]]"}},
       {kind, "B::X", "Y", "N.md"},
       {{"N.md", "# A\n## X\n# B\n## Y\n"}, {"I.md", "[[N#X]] [[N#A#X]] [[N#B#Y]]"}}},
      {"its block id stays",
       {{"N.md", "# A ^id\n"}, {"I.md", "[[N#^id]] [[N#A id]]"}},
       {kind, "A ^id", "B", "N.md"},
       {{"N.md", "# B ^id\n"}, {"I.md", "[[N#^id]] [[N#B id]]"}}},
      {"as a parent, in any spelling",
       {{"N.md", "Why?\r\n===\r\n## X ##\r\n"}, {"I.md", "[[N#why#X]]"}},
       {kind, "Why?", "How", "N.md"},
       {{"N.md", "How\r\n===\r\n## X ##\r\n"}, {"I.md", "[[N#How#X]]"}}},
      {"what would end the link stays out of it",
       {{"N.md", "# A\n"}, {"I.md", "[[N#A]]"}},
       {kind, "A", "C# | [[F]]", "N.md"},
       {{"N.md", "# C# | [[F]]\n"}, {"I.md", "[[N#C F]]"}}},
      {"in properties and canvases",
       {{"N.md", "# A\n"}, {"I.md", "---\nup: '[[N#A]]'\n---\n"}, {"C.canvas", canvas}},
       {kind, "A", "It's", "N.md"},
       {{"N.md", "# It's\n"},
        {"I.md", "---\nup: '[[N#It''s]]'\n---\n"},
        {"C.canvas", replace_all(canvas, "#A", "#It's")}}},
      {"not a namesake's heading",
       {{"a/N.md", "# A\n"}, {"b/N.md", "# A\n"}, {"b/I.md", "[[N#A]]"}},
       {kind, "A", "B", "a/N.md"},
       {{"a/N.md", "# B\n"}}},
      {"a link in another heading, and the links to that",
       {{"N.md", "# A\n# See [[#A]]\n[[#See A]]"}},
       {kind, "A", "B", "N.md"},
       {{"N.md", "# B\n# See [[#B]]\n[[#See B]]"}}},
      {"only its case",
       {{"N.md", "# a\n[[#a]]"}},
       {kind, "a", "A", "N.md"},
       {{"N.md", "# A\n[[#A]]"}}},
      {"to itself", {{"N.md", "# A\n[[#a]]"}}, {kind, "A", "A", "N.md"}, {}},
      {"onto another", {{"N.md", twins}}, {kind, "A", "b!", "N.md"}, {}, "destination_exists"},
      {"an ambiguous one", {{"N.md", twins}}, {kind, "X", "Y", "N.md"}, {}, "ambiguous_section"},
      {"a missing one", {{"N.md", twins}}, {kind, "Q", "Y", "N.md"}, {}, "section_target_missing"},
      {"to two lines", {{"N.md", twins}}, {kind, "A", "Y\nZ", "N.md"}, {}, "invalid_arguments"},
      {"to a whole heading line",
       {{"N.md", twins}},
       {kind, "A", "## Y", "N.md"},
       {},
       "invalid_arguments"},
      {"without a note", {{"N.md", twins}}, {kind, "A", "Y"}, {}, "invalid_arguments"},
      {"with a link that cannot be rewritten",
       {{"a/N.md", "# A\n"}, {"I.md", "[[N#A]]"}},
       {kind, "A", "B", "a/N.md"},
       {},
       "path_forbidden",
       {.write_paths = {"a"}}},
  });
}

TEST_CASE("renaming a block id") {
  constexpr auto kind = structure::RenameKind::block;
  check_renames({
      {"with or without the caret, in any case",
       {{"N.md", "- x ^a\n\n[[#^A]]"}, {"I.md", "![[N#^a|x]] [m](N.md#^a) [[N#a]]"}},
       {kind, "^a", "^b", "N.md"},
       {{"N.md", "- x ^b\n\n[[#^b]]"}, {"I.md", "![[N#^b|x]] [m](N.md#^b) [[N#a]]"}}},
      {"onto another",
       {{"N.md", "x ^a\n\ny ^b"}},
       {kind, "a", "B", "N.md"},
       {},
       "destination_exists"},
      {"to no id", {{"N.md", "x ^a"}}, {kind, "a", "b c", "N.md"}, {}, "invalid_arguments"},
  });
}

TEST_CASE("bookmarks follow a renamed heading or block") {
  const std::string file = ".obsidian/bookmarks.json";
  const auto bookmarks = [](const std::string& heading, const std::string& block) {
    return R"({"items":[{"type":"group","title":"{#A","items":[{"subpath" : "#)" + heading +
           R"(","path":"Caf\u00e9.md"}]},{"path":"Caf\u00e9.md","subpath":"#^)" + block +
           R"("},{"path":"O.md","subpath":"#A"},{"path":"Gone.md","subpath":"#A"},{"path":"O)";
  };
  const std::string note = "Cafe\u0301.md";
  const Files files{{note, "# A\ntext ^b\n"}, {"O.md", "# A\n"}, {file, bookmarks("A", "b")}};
  check_renames({
      {"a heading",
       files,
       {structure::RenameKind::heading, "A", "Say \"B\"", note},
       {{note, "# Say \"B\"\ntext ^b\n"}, {file, bookmarks(R"(Say \"B\")", "b")}}},
      {"a block",
       files,
       {structure::RenameKind::block, "b", "c", note},
       {{note, "# A\ntext ^c\n"}, {file, bookmarks("A", "c")}}},
  });
}

TEST_CASE("renaming a tag") {
  constexpr auto kind = structure::RenameKind::tag;
  check_renames({
      {"a merge leaves no repeat in a list",
       {{"N.md", "---\ntags:\n  - work\n  - Job\n  - work/a\n  - WORK/a\n---\n#work #job"}},
       {kind, "#work", "#job", "", true},
       {{"N.md", "---\ntags:\n  - Job\n  - job/a\n---\n#job #job"}}},
      {"a lone string and a '#' stay as they are",
       {{"A.md", "---\ntags: work\n---\n"}, {"B.md", "---\ntags: ['#work']\n---\n"}},
       {kind, "work", "job"},
       {{"A.md", "---\ntags: job\n---\n"}, {"B.md", "---\ntags: ['#job']\n---\n"}}},
      {"in any script and case",
       {{"N.md", "#ÉTÉ/Plage #étés"}},
       {kind, "été", "夏"},
       {{"N.md", "#夏/Plage #étés"}}},
      {"only its case", {{"N.md", "#a #A/b"}}, {kind, "a", "A"}, {{"N.md", "#A #A/b"}}},
      {"to its own parent", {{"N.md", "#a/b #a/b/c"}}, {kind, "a/b", "a"}, {{"N.md", "#a #a/c"}}},
      {"onto a tag that has only children",
       {{"N.md", "#a #b/c"}},
       {kind, "a", "b"},
       {},
       "destination_exists"},
      {"within a folder, whatever lies outside",
       {{"f/N.md", "#a"}, {"fg/N.md", "#a #b"}},
       {kind, "a", "b", "f"},
       {{"f/N.md", "#b"}}},
      {"in excluded files too",
       {{".obsidian/app.json", R"({"userIgnoreFilters":["old/"]})"}, {"old/N.md", "#a"}},
       {kind, "a", "b"},
       {{"old/N.md", "#b"}}},
      {"below broken YAML",
       {{"N.md", "---\ntags: [a\n---\n#a"}},
       {kind, "a", "b"},
       {{"N.md", "---\ntags: [a\n---\n#b"}}},
      {"in a heading that is linked to",
       {{"N.md", "# Plans #a\n"}, {"I.md", "[[N#Plans a]]"}},
       {kind, "a", "b"},
       {{"N.md", "# Plans #b\n"}, {"I.md", "[[N#Plans b]]"}}},
      {"a hidden note neither changes nor stands in the way",
       {{"secret/N.md", "#a #b"}, {"N.md", "#a"}},
       {kind, "a", "b"},
       {{"N.md", "#b"}},
       "ok",
       {.deny_paths = {"secret"}}},
      {"to no tag", {{"N.md", "#a"}}, {kind, "a", "2025"}, {}, "invalid_arguments"},
      {"in a missing folder", {{"N.md", "#a"}}, {kind, "a", "b", "f"}, {}, "note_missing"},
  });
}

TEST_CASE("renaming a property") {
  constexpr auto kind = structure::RenameKind::property;
  check_renames({
      {"the exact key, quoted if need be",
       {{"A.md", "---\ndue: 1\n---\n"}, {"B.md", "---\nDue: 1\n---\n"}},
       {kind, "due", "due: date"},
       {{"A.md", "---\n\"due: date\": 1\n---\n"}}},
      {"a note without the old key may have the new one",
       {{"A.md", "---\na: 1\n---\n"}, {"B.md", "---\nb: 2\n---\n"}},
       {kind, "a", "b"},
       {{"A.md", "---\nb: 1\n---\n"}}},
      {"one note with both stops all",
       {{"A.md", "---\na: 1\n---\n"}, {"B.md", "---\na: 1\nb: 2\n---\n"}},
       {kind, "a", "b", "", true},
       {},
       "destination_exists"},
  });
}

}  // namespace
}  // namespace vc::testing
