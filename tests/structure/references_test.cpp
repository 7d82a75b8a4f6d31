// Moves and renames, for the names that stand outside links.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <functional>

#include "base/text/strings.h"
#include "structure/health/check.h"
#include "tests/structure/workbench.h"

namespace vc::testing {
namespace {

using structure::RenameKind;

// One file before and after a change, and the lines of it that are reported.
struct HolderRow {
  std::string why, path, before, after;
  std::string left_alone{};
};

std::string fenced(std::string_view language, std::string_view code) {
  return fmt::format("```{}\n{}\n```\n", language, code);
}

std::string plugin_data(std::string_view id) {
  return fmt::format(".obsidian/plugins/{}/data.json", id);
}

// Makes one change to a vault with every row's file, then takes it back.
void check_holders(
    Files files, const std::vector<HolderRow>& rows,
    const std::function<Result<structure::RewriteReport>(const structure::PlanContext&)>& plan) {
  for (const HolderRow& row : rows) REQUIRE(files.emplace(row.path, row.before).second);
  Workbench vault(files);
  structure::RewriteReport report;
  const auto id = must(vault.change([&](const structure::PlanContext& context) -> Result<void> {
    VC_TRY(report, plan(context));
    return {};
  }));
  const Files after = vault.folder().snapshot();
  for (const HolderRow& row : rows) {
    CAPTURE(row.why);
    CHECK(after.at(row.path) == (row.after.empty() ? row.before : row.after));
    std::vector<std::string> lines;
    for (const structure::LeftAlone& left : report.left_alone) {
      if (left.path == row.path) lines.push_back(std::to_string(left.line));
    }
    CHECK(join(lines, " ") == row.left_alone);
  }
  REQUIRE(outcome(vault.undo(id.value())) == "ok");
  CHECK(listed(vault.folder().snapshot()) == listed(files));
}

void check_move(const Files& files, const structure::MoveRequest& request,
                const std::vector<HolderRow>& rows) {
  check_holders(files, rows, [&](const auto& context) -> Result<structure::RewriteReport> {
    VC_TRY(structure::MoveReport report, structure::plan_move(context, request));
    return std::move(report.links);
  });
}

void check_rename(const Files& files, const structure::RenameRequest& request,
                  const std::vector<HolderRow>& rows) {
  check_holders(files, rows,
                [&](const auto& context) { return structure::plan_rename(context, request); });
}

// A row in which each "@" is the old name before, and the new one after.
HolderRow follows(const std::string& path, std::string_view text, std::string_view from,
                  std::string_view to) {
  return {path, path, replace_all(text, "@", from), replace_all(text, "@", to)};
}

TEST_CASE("queries follow a folder, through every layer around them") {
  const auto row = [](const std::string& path, std::string_view text) {
    return follows(path, text, "Work", "Areas/Job");
  };
  check_move(
      {{"Work/A.md", ""}, {"Work/p.png", ""}, {"Other/B.md", ""}}, {"Work", "Areas/Job"},
      {row("callout.md", "> [!note]\n> ```dataview\n> LIST\r\n> FROM \"@/A\"\n> ```\n"),
       row("list.md", "- x\n  ```tasks\n  folder includes @/\n  ```\n"),
       row("base.md", fenced("base", "filters: 'file.folder == \"@\"'\nnewItemFolder: @")),
       row("inline.md", "`= [[@/A]].x` `= link(\"@/A\")` `Work/A`\n"),
       row("search.md", fenced("query", "path:@ -path:\"@/A\" Work")),
       row("card.canvas",
           R"({"nodes":[{"type":"text","text":"```base\nfilters: \"file.inFolder(\\\"@\\\")\"\n```"}]})"),
       row("board.md",
           "---\nkanban-plugin: board\n---\n## L\n\n%% kanban:settings\n```\n"
           R"({"new-note-folder":"@","new-note-template":"@/A.md","x":"Work"})"
           "\n```\n%%"),
       row("cover.md", "---\ncover_image: @/p.png\nimages: [\"@/p.png\"]\n---\n"),
       row("template.md", "---\nd: {{date}}: x\nup:\n  - \"[[@/A]]\"\nbanner: @/p.png\n---\n"),
       row("long.markdown", "[[@/A]]"),
       follows("url.md", "[a](obsidian://open?file=@%2FA) <obsidian://open?file=Other%2FB>", "Work",
               "Areas%2FJob"),
       {"another vault's file", "far.md", "obsidian://open?vault=V&file=Far%2FA", ""},
       {"a picture under any key", "any.md", "---\na: 1\nseen: Work/p.png\n---\n", "", "3"},
       {"substrings and regexes", "loose.md",
        fenced("dataview", "LIST\nWHERE contains(file.path, \"Wor\")") +
            fenced("tasks",
                   "path regex matches /^Work\\//\npath includes ork\npath includes Other"),
        "", "3 6 7"},
       {"a regex that spells no name", "regex.md", fenced("tasks", "path regex matches /^W.r/"), "",
        "2"},
       {"scripts", "script.md",
        "`$= dv.page(\"Work/A\")`\n<% tp.file.move(\"/Work/\" + x) %>\n<% Workshop %>\n", "",
        "1 2"},
       {"a script file", "view.js", "const n = 1;\ndv.pages('\"Work\"');\n", "", "2"},
       {"a query that does not parse", "bad.md", fenced("dataview", "LIST FROM \"Work\" WHERE ("),
        "", "2"},
       {"other code", "code.md", fenced("js", "dv.pages('\"Work\"')"), ""}});
}

TEST_CASE("a new name is escaped for each layer, or the place is reported") {
  check_move({{"Work/A.md", ""}}, {"Work", "It's {a}, b (c)"},
             {{"a plain scalar in a flow list gains quotes", "a.base",
               "filters:\n  and: [file.inFolder(\"Work\"), x]\n",
               "filters:\n  and: ['file.inFolder(\"It''s {a}, b (c)\")', x]\n"},
              {"a search word too", "q.md", fenced("query", "path:Work/"),
               fenced("query", "path:\"It's {a}, b (c)/\"")},
              {"HTML", "h.md", "<a href='Work/A.md'>a</a>",
               "<a href='It%27s%20{a},%20b%20(c)/A.md'>a</a>"}});
  check_move({{"Work/A.md", ""}}, {"Work", "a`b"},
             {{"a backtick would end the query", "i.md", "`= link(\"Work/A\")`", "", "1"}});
}

TEST_CASE("a path that others follow to the letter stays exact") {
  check_move({{"img/p.png", ""}}, {"img", "Media/img"},
             {follows("h.md", "---\nbanner: @/p.png\n---\n<img src=\"@/p.png\"> ![[img/p.png]]",
                      "img", "Media/img")});
}

TEST_CASE("a substring is rewritten only if it selects the same files") {
  const std::string query = fenced("tasks", "path includes Work");
  check_move({{"Work/A.md", ""}, {"Homework.md", ""}}, {"Work", "Job"},
             {{"it also fits another file", "q.md", query, "", "2"}});
  check_move({{"Work/A.md", ""}, {"Jobs.md", ""}}, {"Work", "Job"},
             {{"the new one would", "q.md", query, "", "2"}});
  check_move({{"Works/A.md", ""}}, {"Works", "Areas/Works"},
             {{"the root changes", "q.md", fenced("tasks", "root includes Work"), "", "2"}});
  check_move({{"Work/A.md", ""}}, {"Work/A.md", "A.md"},
             {{"a file only leaves the folder", "q.md", query, ""}});
}

TEST_CASE("queries follow a file") {
  const auto row = [](const std::string& path, std::string_view text) {
    return follows(path, text, "Soup", "Broth");
  };
  check_move({{"a/Soup.md", ""}}, {"a/Soup.md", "a/Broth.md"},
             {row("d.md", fenced("dataview",
                                 "LIST FROM \"a/@\" OR \"a/@.md\"\n"
                                 "WHERE file.name = \"@\" AND x = \"Soup\"")),
              row("b.base", "filters: file.path == \"a/@.md\" || file.hasLink(\"@\")\n"),
              row("t.md", fenced("tasks", "filename includes @.md")),
              row(".obsidian/daily-notes.json", R"({"folder":"a/Soup","template":"@"})")});
  check_move(
      {{"Soup.md", ""}, {"Soup/x.md", ""}, {"b/Soup.md", ""}}, {"Soup.md", "Broth.md"},
      {{"the folder wins", "f.md", fenced("dataview", "LIST FROM \"Soup\""), ""},
       {"a shared name", "n.md", fenced("dataview", "LIST WHERE file.name = \"Soup\""), "", "2"}});
}

TEST_CASE("settings follow a folder, under their own keys only") {
  const auto row = [](const std::string& path, std::string_view text) {
    return follows(path, text, "Work", "Job");
  };
  check_move(
      {{"Work/T.md", ""}}, {"Work", "Job"},
      {row(".obsidian/app.json", R"({"attachmentFolderPath":"./Work","newFileFolderPath":"@/New",)"
                                 R"("userIgnoreFilters":["@/","Workshop/"],"x":"Work"})"),
       row(".obsidian/templates.json", R"({"folder":"/@/"})"),
       row(".obsidian/bookmarks.json",
           R"({"items":[{"items":[{"path":"@/T.md","subpath":"#h"},{"query":"path:@"}]}]})"),
       row(".obsidian/graph.json", R"({"colorGroups":[{"query":"path:\"@\"  "}]})"),
       row(plugin_data("templater-obsidian"),
           R"({"folder_templates":[{"folder":"/","template":"@/T.md"}],"startup_templates":["@/T.md"]})"),
       row(plugin_data("periodic-notes"),
           R"({"weekly":{"folder":"@"},"calendarSets":[{"day":{"templatePath":"@/T"}}]})"),
       row(plugin_data("obsidian-tasks-plugin"), R"({"globalQuery":"not done\npath includes @/"})"),
       row(plugin_data("quickadd"), R"({"choices":[{"choices":[{"folder":{"folders":["@"]}}]}]})"),
       row(plugin_data("obsidian-icon-folder"), R"({"settings":{"a":"Work"},"@/T.md":"Star"})"),
       {"the workspace", ".obsidian/workspace.json", "{\n\"lastOpenFiles\":[\"Work/T.md\"]}", "",
        "2"},
       {"an unknown plugin", plugin_data("other"), "{\"a\":[\"Work\"],\n\"b\":\"At Work\"}", "",
        "1"}});
}

TEST_CASE("a setting's text is not shown under a read scope") {
  Workbench vault(
      {{"Work/T.md", ""}, {".obsidian/app.json", R"({"userIgnoreFilters":["/Work|Secret/"]})"}},
      {.deny_paths = {"Secret"}});
  const structure::MoveReport report = must(vault.move({"Work", "Job"}));
  REQUIRE(report.links.left_alone.size() == 1);
  CHECK(report.links.left_alone[0].text.empty());
}

TEST_CASE("a setting that Obsidian holds in memory asks for a restart") {
  Workbench vault({{"Work/T.md", ""}, {plugin_data("calendar"), R"({"weeklyNoteFolder":"Work"})"}});
  CHECK(join(must(vault.move({"Work", "Job"})).links.notices, "\n") ==
        "If Obsidian is open, restart it: it holds the old values of plugins/calendar/data.json in "
        "memory.");
}

TEST_CASE("queries and settings follow a tag") {
  const auto row = [](const std::string& path, std::string_view text) {
    return follows(path, text, "a/book", "read");
  };
  const Files files{{"N.md", "#a/book #a/book/new #other"}};
  check_rename(files, {RenameKind::tag, "a/book", "read"},
               {row("t.md", fenced("tasks", "tags include #@")),
                row("s.md", fenced("query", "tag:#@/new tag:@")),
                row("c.canvas", R"({"nodes":[{"type":"text","text":"x\n#@"}]})"),
                row(plugin_data("obsidian-tasks-plugin"), R"({"globalFilter":"#@"})"),
                row(plugin_data("obsidian-kanban"), R"({"tag-colors":[{"tagKey":"#@"}]})"),
                {"its old parent", "p.md", fenced("dataview", "LIST FROM #a"), "", "2"},
                {"a script", "j.md", fenced("dataviewjs", "x\ndv.pages('#a/book')"), "", "3"}});
  check_rename(files, {RenameKind::tag, "a/book", "read", "N.md"},
               {{"kept to one note", "d.md", fenced("dataview", "LIST FROM #a/book"), "", "2"}});
}

TEST_CASE("queries, fields and settings follow a property") {
  const auto row = [](const std::string& path, std::string_view text) {
    return follows(path, text, "due", "due date");
  };
  const Files files{{"N.md", "---\ndue: 1\n---\n"}};
  check_rename(files, {RenameKind::property, "due", "due date"},
               {row("f.md", "**@**:: 1\n- [ ] x [@:: 2] (Due:: 3)\n"),
                row("s.md", fenced("query", "[@:due] due")),
                row(".obsidian/types.json", R"({"types":{"@":"date","x":"due"}})"),
                {"a base", "b.base", "filters: due > 1\n", "filters: note[\"due date\"] > 1\n"},
                {"a script", "j.md", "`$= dv.current().due`", "", "1"}});
  check_rename(files, {RenameKind::property, "due", "end"},
               {{"a key is not repeated", ".obsidian/types.json",
                 R"({"types":{"due":"date","end":"text"}})", "", "1"}});
  Workbench vault(testing::Files{{"N.md", "---\nend: 1\n---\ndue:: 2\n"}});
  CHECK(outcome(vault.rename({RenameKind::property, "due", "end"})) == "destination_exists");
  CHECK(outcome(vault.rename({RenameKind::property, "due", "it's"})) == "invalid_arguments");
}

TEST_CASE("queries and URLs follow a heading") {
  check_rename({{"N.md", "# Old\n"}}, {RenameKind::heading, "Old", "New one", "N.md"},
               {follows("d.md", fenced("dataview", "LIST WHERE x = [[N#@]]"), "Old", "New one"),
                follows("u.md", "<obsidian://open?file=N%23@>", "Old", "New%20one"),
                {"a script", "j.md", "`$= dv.span('![[N#Old]]')`", "", "1"}});
}

std::string findings_of(const Files& files, structure::HealthCheck check,
                        const policy::Scopes& scopes = {}) {
  Workbench vault(files, scopes);
  Progress progress;
  std::string found;
  const structure::HealthReport report =
      must(structure::check_vault(vault.reader(), vault.view(), {.checks = {check}}, progress));
  for (const structure::Finding& finding : report.findings) {
    found += fmt::format("{}:{} ", finding.path, finding.line.value_or(0));
  }
  return found;
}

TEST_CASE("a query or setting that names a missing path is found") {
  const Files files{
      {"Work/A.md", "[[Planned]]"},
      {"Secret/S.md", ""},
      {"b.base", "filters:\n  or:\n    - file.inFolder(\"Work\")\n    - file.inFolder(\"Gone\")\n"},
      {"q.md", fenced("dataview",
                      "LIST FROM \"Work/A\" OR [[Planned]] OR \"Secret\"\nOR [[Gone]]\n"
                      "OR \"Secret/Gone\"") +
                   fenced("tasks", "path includes work\npath includes Gone/")},
      {".obsidian/daily-notes.json", "{\"folder\":\"Work\",\n\"template\":\"Work/Gone\"}"},
      {".obsidian/workspace.json", R"({"lastOpenFiles":["Gone.md"]})"}};
  const auto check = structure::HealthCheck::broken_reference;
  CHECK(findings_of(files, check) == ".obsidian/daily-notes.json:2 b.base:4 q.md:3 q.md:4 q.md:8 ");
  CHECK(findings_of(files, check, {.deny_paths = {"Secret"}}) ==
        ".obsidian/daily-notes.json:2 b.base:4 q.md:3 ");
}

TEST_CASE("a file that any reference names is not unused") {
  Files files{
      {"n.md", "---\nseen: a.png\n---\n<obsidian://open?file=b.pdf>\n" +
                   fenced("dataview", "LIST FROM csv(\"c.csv\")") + "`$= dv.span('![[d.png|9]]')`"},
      {"m.markdown", "![[e.png]]"},
      {"t.md", "---\nd: {{date}}: x\ncover: \"[[f.png]]\"\n---\n"},
      {plugin_data("other"), R"({"logo":"g.png"})"}};
  for (const char* path :
       {"a.png", "b.pdf", "c.csv", "d.png", "e.png", "f.png", "g.png", "z.png"}) {
    files[path] = "";
  }
  CHECK(findings_of(files, structure::HealthCheck::unused_attachment) == "z.png:0 ");
}

}  // namespace
}  // namespace vc::testing
