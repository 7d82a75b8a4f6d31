#include <fmt/format.h>

#include "structure/delete.h"
#include "structure/health/check.h"
#include "structure/link_graph.h"
#include "tests/structure/workbench.h"

namespace vc::testing {
namespace {

std::string links_around(Workbench& vault, const structure::LinkQuery& query) {
  const structure::LinkListing listing =
      must(structure::list_links(vault.reader(), vault.view(), query));
  std::string text;
  for (const structure::LinkOccurrence& link : listing.links) {
    text += fmt::format("{}:{} {} {}\n", link.source, link.place.line, link.place.text,
                        link.target.value_or("?"));
  }
  return text + std::to_string(listing.total);
}

std::string findings(Workbench& vault, const structure::HealthQuery& query) {
  Progress progress;
  std::string text;
  for (const structure::Finding& found :
       must(structure::check_vault(vault.reader(), vault.view(), query, progress)).findings) {
    text += fmt::format("{} {}:{} [{}]\n", structure::check_name(found.check), found.path,
                        found.line.value_or(0), found.suggestion);
  }
  return text;
}

TEST_CASE("the links around a file") {
  Workbench vault({{"A.md", "---\nup: '[[B]]'\n---\n[[#H]] ![[B]]\r\n[[No]] [u](https://a.b)"},
                   {"B.md", "[[C]] [[A]]"},
                   {"C.md", "[[D]]"},
                   {"Z.md", "[[C]]\n[a](A.md)"}});
  const std::string out =
      "A.md:2 [[B]] B.md\nA.md:4 [[#H]] A.md\nA.md:4 ![[B]] B.md\nA.md:5 [[No]] ?\n";
  const std::string in = "B.md:1 [[A]] A.md\nZ.md:2 [a](A.md) A.md\n";

  CHECK(links_around(vault, {"A.md", structure::LinkDirection::out}) == out + "4");
  CHECK(links_around(vault, {"A.md", structure::LinkDirection::in}) ==
        "A.md:4 [[#H]] A.md\n" + in + "3");
  CHECK(links_around(vault, {"A.md"}) == out + in + "6");
  CHECK(links_around(vault, {"A.md", structure::LinkDirection::both, 2}) ==
        out + in + "B.md:1 [[C]] C.md\nZ.md:1 [[C]] C.md\n8");
  CHECK(links_around(vault, {"A.md", structure::LinkDirection::out, 3, 1}) ==
        "A.md:2 [[B]] B.md\n7");
  CHECK(outcome(structure::list_links(vault.reader(), vault.view(), {"a.md"})) == "note_missing");
}

TEST_CASE("a link's context is its line, cut between characters") {
  std::string accents;
  for (int count = 0; count < 40; ++count) accents += "é";
  Workbench vault(
      {{"A.md", "x\n  - see [[A]]\r\n" + accents + accents + " [[A]] " + accents + accents}});
  const structure::LinkListing listing =
      must(structure::list_links(vault.reader(), vault.view(), {"A.md"}));
  REQUIRE(listing.links.size() == 2);
  CHECK(listing.links[0].place.context == "- see [[A]]");
  CHECK(listing.links[1].place.context == "…" + accents.substr(2) + " [[A]] " + accents + "…");
}

TEST_CASE("health checks") {
  Workbench vault(
      {{"Home.md",
        "[[Recipies]] [[gone/Recipes]] [[Cookbook]] [[Zzz]]\n"
        "[[Recipes#Soups#Stok]] [[Recipes#^a2]] [[Recipes#soups#stock]] [[Recipes#^A1]]\n"
        "[[Log]] [[a/Log]] ![[used.png]] [[Home]] [[doc.pdf#page=2]]"},
       {"Recipes.md", "---\naliases: [Cookbook]\n---\n# Soups\n## Stock\nx ^a1"},
       {"a/Log.md", ""},
       {"bb/Log.md", "---\na: [\n---\n"},
       {"bb/View.base", ""},
       {"bb/used.png", ""},
       {"doc.pdf", ""},
       {"spare.png", ""}});
  CHECK(findings(vault, {.checks = {structure::HealthCheck::broken_link}}) ==
        "broken-link Home.md:1 [Recipes.md]\nbroken-link Home.md:1 [Recipes.md]\n"
        "broken-link Home.md:1 [Recipes.md]\nbroken-link Home.md:1 []\n");
  CHECK(findings(vault, {.offset = 4, .limit = 6}) ==
        "broken-subpath Home.md:2 [#Stock]\nbroken-subpath Home.md:2 [#^a1]\n"
        "ambiguous-link Home.md:3 [a/Log.md]\n"
        "orphan-note Home.md:0 []\norphan-note bb/Log.md:0 []\nunused-attachment spare.png:0 []\n");

  Progress progress;
  const structure::HealthReport report =
      must(structure::check_vault(vault.reader(), vault.view(), {"bb", {}, 0, 1}, progress));
  CHECK(report.counts.size() == structure::kHealthCheckNames.size());
  CHECK(report.counts.at(structure::HealthCheck::unused_attachment) == 0);
  CHECK(report.counts.at(structure::HealthCheck::invalid_frontmatter) == 1);
  CHECK(report.next_offset == 1);

  progress.cancel();
  CHECK(outcome(structure::check_vault(vault.reader(), vault.view(), {}, progress)) == "cancelled");
}

TEST_CASE("a suggestion is a file of the same type, with nearly the same name") {
  const struct {
    std::string link, suggestion;
  } rows[] = {
      {"[[Styling]]", ""},
      {"![[stylings.png]]", "styling.png"},
      {"![[Release 1.2.png]]", ""},
      {"[[Release 1.3]]", "Release 1.2.md"},
      {"[[Meeting]]", "Meeting notes.md"},
      {"![[menu-after-priority.png]]", ""},
  };
  Workbench vault({{"styling.png", ""},
                   {"menu-after-due-date.png", ""},
                   {"Release 1.2.md", ""},
                   {"Meeting notes.md", ""}});
  for (const auto& row : rows) {
    CAPTURE(row.link);
    vault.folder().write("I.md", row.link);
    CHECK(findings(vault, {.checks = {structure::HealthCheck::broken_link}}) ==
          "broken-link I.md:1 [" + row.suggestion + "]\n");
  }
}

TEST_CASE("hidden files make no link ambiguous, no note used, and no suggestion") {
  Workbench vault({{"I.md", "[[N]] [[Diary]] [[Diari]]"},
                   {"a/N.md", "[[I]]"},
                   {"O.md", ""},
                   {"secret/N.md", "[[O]]"},
                   {"secret/Diary.md", ""}},
                  {.deny_paths = {"secret"}});
  CHECK(findings(vault, {}) ==
        "broken-link I.md:1 []\nbroken-link I.md:1 []\norphan-note O.md:0 []\n");
}

TEST_CASE("a delete breaks the links from the files that remain") {
  Workbench vault({{"a/N.md", "[[N]] [[M]]"},
                   {"a/M.md", "[[N]]"},
                   {"b/N.md", "[[N]]"},
                   {"I.md", "[[a/N]] ![[a/N#x]] [[b/N]] [[M]]"}});
  CHECK(structure::count_links_into(vault.view(), "a/N.md") == 3);
  CHECK(structure::count_links_into(vault.view(), "a") == 3);
  CHECK(structure::count_links_into(vault.view(), "I.md") == 0);
}

}  // namespace
}  // namespace vc::testing
