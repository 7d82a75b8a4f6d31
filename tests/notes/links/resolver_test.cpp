#include "notes/links/resolver.h"

#include <doctest/doctest.h>

#include "notes/links/new_link.h"
#include "notes/links/subpath.h"
#include "vault/settings.h"

namespace vc::notes {
namespace {

using Paths = std::vector<std::string>;

TEST_CASE("resolving a link") {
  const struct {
    std::string why;
    Paths files;
    std::string source, link, target;
  } cases[] = {
      {"an empty path is the linking note", {"a/S.md"}, "a/S.md", "", "a/S.md"},
      {"a bare name in any folder", {"x/y/N.md"}, "S.md", "N", "x/y/N.md"},
      {"with its extension", {"x/N.md"}, "S.md", "N.md", "x/N.md"},
      {"in any case", {"x/Été.MD"}, "S.md", "éTÉ", "x/Été.MD"},
      {"decomposed on disk", {"Cafe\u0301.md"}, "S.md", "Café", "Cafe\u0301.md"},
      {"a no-break space is a space",
       {"at 9\u202FAM.png"},
       "S.md",
       "at 9 AM.png",
       "at 9\u202FAM.png"},
      {"a dot in a note's name", {"v1.2.md"}, "S.md", "v1.2", "v1.2.md"},
      {"the very name before adding .md", {"v1.2", "v1.2.md"}, "S.md", "v1.2", "v1.2"},
      {"an attachment needs its extension", {"pic.png"}, "S.md", "pic", ""},
      {"a file without an extension is out of reach", {"LICENSE"}, "S.md", "LICENSE", ""},
      {"the root wins beside a neighbour", {"N.md", "a/N.md"}, "a/S.md", "N", "N.md"},
      {"./ is the note's folder", {"N.md", "a/N.md"}, "a/S.md", "./N", "a/N.md"},
      {"../ goes up", {"a/N.md", "b/N.md"}, "a/S.md", "../b/N.md", "b/N.md"},
      {"extra .. stop at the root", {"N.md"}, "a/S.md", "../../../N", "N.md"},
      {"a relative path carries on as an ending", {"x/b/N.md"}, "a/S.md", "../b/N", "x/b/N.md"},
      {"a leading slash is exact", {"a/N.md"}, "S.md", "/N", ""},
      {"repeated slashes", {"a/N.md"}, "S.md", "/a//N", "a/N.md"},
      {"an ending", {"a/b/N.md", "c/N.md"}, "S.md", "b/N", "a/b/N.md"},
      {"endings are whole segments", {"ab/N.md"}, "S.md", "b/N", ""},
      {"below the note's folder first", {"b/N.md", "a/deep/N.md"}, "a/S.md", "N", "a/deep/N.md"},
      {"folders are whole segments", {"b/N.md", "ab/N.md"}, "a/S.md", "N", "b/N.md"},
      {"a parent earns nothing", {"long/N.md", "z/N.md"}, "long/x/S.md", "N", "z/N.md"},
      {"shortest, not shallowest", {"longer/N.md", "a/b/N.md"}, "S.md", "N", "a/b/N.md"},
      {"by characters, not bytes", {"abc/N.md", "日本/N.md"}, "S.md", "N", "日本/N.md"},
      {"then the exact case", {"a/N.md", "b/n.md"}, "S.md", "n", "b/n.md"},
      {"then byte order", {"b/N.md", "a/N.md"}, "S.md", "N", "a/N.md"},
      {"only slashes", {"N.md"}, "S.md", "//", ""},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    const FileNameList names(row.files);
    CHECK(resolve_link(names, row.source, row.link).value_or(Resolution()).path == row.target);
  }
}

TEST_CASE("a link is ambiguous when it fits several files") {
  const FileNameList names({"a/N.md", "b/N.md", "c/a/N.md", "Only.md"});
  CHECK(resolve_link(names, "S.md", "N")->ambiguous);
  CHECK_FALSE(resolve_link(names, "S.md", "a/N")->ambiguous);
  CHECK_FALSE(resolve_link(names, "S.md", "Only")->ambiguous);
}

TEST_CASE("names after a move") {
  const FileNameList before({"a/N.md", "b/M.md"});
  ChangedFileNames after(before);
  after.remove("a/N.md");
  after.add("a/M.md");
  CHECK_FALSE(resolve_link(after, "S.md", "N"));
  CHECK(resolve_link(after, "S.md", "M")->path == "a/M.md");
  CHECK(resolve_link(before, "S.md", "M")->path == "b/M.md");
}

TEST_CASE("paths for a link") {
  const FileNameList names(
      {"x/Only.md", "a/b/N.md", "c/d/N.md", "e/d/N.md", "N.md", "v1.2", "v1.2.md"});
  CHECK(shortest_unambiguous_path(names, "x/Only.md") == "Only.md");
  CHECK(shortest_unambiguous_path(names, "a/b/N.md") == "b/N.md");
  CHECK(shortest_unambiguous_path(names, "c/d/N.md") == "c/d/N.md");
  CHECK(shortest_unambiguous_path(names, "N.md") == "N.md");
  CHECK(relative_link_path("a/S.md", "a/b/N.md") == "./b/N.md");
  CHECK(relative_link_path("a/b/S.md", "ab/N.md") == "../../ab/N.md");
  CHECK(relative_link_path("S.md", "N.md") == "./N.md");
  CHECK(without_note_extension(names, "S.md", "Only.md") == "Only");
  CHECK(without_note_extension(names, "S.md", "v1.2.md") == "v1.2.md");
}

TEST_CASE("a new link follows the vault's settings") {
  const FileNameList names({"a/S.md", "a/My note.md", "b/N.md", "N.md", "a/N.md"});
  const struct {
    vault::LinkFormat format;
    bool markdown;
    NewLink link;
    std::string text;
  } cases[] = {
      {vault::LinkFormat::shortest, false, {.target = "a/My note.md"}, "[[My note]]"},
      {vault::LinkFormat::shortest, false, {.target = "b/N.md", .subpath = "H"}, "[[b/N#H]]"},
      {vault::LinkFormat::shortest,
       false,
       {.target = "c/new.png", .display = "400", .embed = true},
       "![[new.png|400]]"},
      {vault::LinkFormat::shortest, false, {.target = "C# (1.md"}, "[C# (1](C%23%20%281.md)"},
      {vault::LinkFormat::absolute, false, {.target = "a/My note.md"}, "[[a/My note]]"},
      {vault::LinkFormat::relative, false, {.target = "a/My note.md"}, "[[My note]]"},
      {vault::LinkFormat::relative, false, {.target = "a/N.md"}, "[[./N]]"},
      {vault::LinkFormat::relative,
       true,
       {.target = "b/N.md", .display = "[x]"},
       R"([\[x\]](../b/N.md))"},
      {vault::LinkFormat::shortest,
       true,
       {.target = "a/My note.md", .subpath = "A b"},
       "[My note](My%20note.md#A%20b)"},
      {vault::LinkFormat::shortest, true, {.target = "N.md", .always_wikilink = true}, "[[N]]"},
  };
  for (const auto& row : cases) {
    NewLink link = row.link;
    link.source = "a/S.md";
    const vault::AppSettings settings{.new_link_format = row.format,
                                      .use_markdown_links = row.markdown};
    CHECK(new_link_text(names, settings, link) == row.text);
  }
}

TEST_CASE("matching a subpath") {
  const HeadingName headings[] = {{1, "Plan"},  {2, "Costs: 2025 (draft)"},
                                  {1, "Other"}, {2, "Notes"},
                                  {1, "Plan"},  {3, "Notes"}};
  using Chain = std::vector<std::size_t>;
  CHECK(match_headings(headings, "plan") == Chain{0});
  CHECK(match_headings(headings, "Costs 2025  draft") == Chain{1});
  CHECK(match_headings(headings, "Notes") == Chain{3});
  CHECK(match_headings(headings, "Plan#Notes") == Chain{4, 5});
  CHECK_FALSE(match_headings(headings, "Other#Plan"));
  CHECK_FALSE(match_headings(headings, "Costs-2025-draft"));

  const std::string_view blocks[] = {"Ab-1"};
  CHECK(subpath_exists(headings, blocks, "^ab-1"));
  CHECK_FALSE(subpath_exists(headings, blocks, "^ab"));
  CHECK(heading_in_link("See [[A|b]] #1 [x]") == "See A b 1 [x");
}

}  // namespace
}  // namespace vc::notes
