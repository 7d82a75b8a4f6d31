#include "base/limits.h"
#include "base/text/strings.h"
#include "tests/structure/workbench.h"

namespace vc::testing {
namespace {

struct MoveRow {
  std::string why;
  Files files;
  structure::MoveRequest request;
  Files changes;
  std::string result = "ok";
  policy::Scopes scopes{};
};

void check_moves(const std::vector<MoveRow>& rows) {
  for (const MoveRow& row : rows) {
    CAPTURE(row.why);
    Workbench vault(row.files, row.scopes);
    CHECK(outcome(vault.move(row.request)) == row.result);
    CHECK(listed(vault.folder().snapshot()) == listed(changed(row.files, row.changes)));
  }
}

std::string utf16_little_endian(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

constexpr const char* kEmptyDrawing =
    "---\nexcalidraw-plugin: parsed\n---\n%%\n# Excalidraw Data\n\n## Text Elements\n## Drawing\n"
    "```json\n{\"type\":\"excalidraw\",\"version\":2,\"elements\":[],\"appState\":{}}\n```\n%%";

TEST_CASE("a rewritten link keeps its style") {
  check_moves({
      {"a path down from the note stays one",
       {{"a/b/N.md", ""}, {"a/I.md", "[[b/N]]"}},
       {"a/b/N.md", "a/c/d/M.md"},
       {{"a/b/N.md", kGone}, {"a/c/d/M.md", ""}, {"a/I.md", "[[c/d/M]]"}}},
      {"or climbs when it must",
       {{"a/b/N.md", ""}, {"a/I.md", "[x](b/N.md)"}},
       {"a/b/N.md", "z/N.md"},
       {{"a/b/N.md", kGone}, {"z/N.md", ""}, {"a/I.md", "[x](../z/N.md)"}}},
      {"or gains ./ when the root has such a path",
       {{"a/b/N.md", ""}, {"c/N.md", ""}, {"a/I.md", "[[b/N]]"}},
       {"a/b/N.md", "a/c/N.md"},
       {{"a/b/N.md", kGone}, {"a/c/N.md", ""}, {"a/I.md", "[[./c/N]]"}}},
      {"another partial path becomes the shortest",
       {{"a/b/N.md", ""}, {"y/M.md", ""}, {"I.md", "[[b/N]]"}},
       {"a/b/N.md", "p/q/M.md"},
       {{"a/b/N.md", kGone}, {"p/q/M.md", ""}, {"I.md", "[[q/M]]"}}},
      {"a relative link found only by its ending is made exact",
       {{"a/N.md", ""}, {"a/I.md", "[[./N]]"}},
       {"a/N.md", "z/a/N.md"},
       {{"a/N.md", kGone}, {"z/a/N.md", ""}, {"a/I.md", "[[../z/a/N]]"}}},
      {"a name that is decomposed on disk is written composed",
       {{"a/N.md", ""}, {"e\u0301/x.md", ""}, {"I.md", "[[a/N]]"}},
       {"a/N.md", "\u00E9/N.md"},
       {{"a/N.md", kGone}, {"e\u0301/N.md", ""}, {"I.md", "[[\u00E9/N]]"}}},
      {"spaces around the path stay",
       {{"N.md", ""}, {"I.md", "[[ N #h| x ]]"}},
       {"N.md", "M.md"},
       {{"N.md", kGone}, {"M.md", ""}, {"I.md", "[[ M #h| x ]]"}}},
      {"a name that a file of another type has needs its .md",
       {{"N.md", ""}, {"v1.png", ""}, {"I.md", "[[N]]"}},
       {"N.md", "v1.png.md"},
       {{"N.md", kGone}, {"v1.png.md", ""}, {"I.md", "[[v1.png.md]]"}}},
      {"an attachment captures a note's link",
       {{"v1.png.md", ""}, {"x.png", ""}, {"I.md", "[[v1.png]]"}},
       {"x.png", "v1.png"},
       {{"x.png", kGone}, {"v1.png", ""}, {"I.md", "[[v1.png.md]]"}}},
      {"each container gets its own escapes",
       {{"N.md", ""}, {"I.md", "---\na: '[[N]]'\nb: \"[x](N.md)\"\n---\n[y](N.md) [z](<N.md>)"}},
       {"N.md", "It's 5% (é.md"},
       {{"N.md", kGone},
        {"It's 5% (é.md", ""},
        {"I.md",
         "---\na: '[[It''s 5% (é]]'\nb: \"[x](It's%205%25%20%28é.md)\"\n---\n"
         "[y](It's%205%25%20%28é.md) [z](<It's 5% (é.md>)"}}},
      {"a folder that a wikilink cannot name is left out",
       {{"a/N.md", ""}, {"C#/x.md", ""}, {"I.md", "[[a/N]] [m](a/N.md)"}},
       {"a/N.md", "C#/N.md"},
       {{"a/N.md", kGone}, {"C#/N.md", ""}, {"I.md", "[[N]] [m](C%23/N.md)"}}},
      {"links follow a heading that holds a link",
       {{"N.md", ""}, {"H.md", "# On [[N]]\n"}, {"I.md", "[[H#On N]]"}},
       {"N.md", "M.md"},
       {{"N.md", kGone}, {"M.md", ""}, {"H.md", "# On [[M]]\n"}, {"I.md", "[[H#On M]]"}}},
  });
}

TEST_CASE("a move reaches every kind of file") {
  const std::string canvas = R"({"nodes":[{"id":"g","type":"group","background":"a/p.png"}]})";
  const std::string plain =
      R"({"type":"excalidraw","elements":[{"id":"r","type":"rectangle","link":"[[N|n]]"}]})";
  const std::string bookmarks =
      R"({"items":[{"type":"group","title":"a","items":[{"type":"file","path":"a/N.md"}]},)"
      R"({"type":"folder","path" : "a"},{"type":"folder","path":"ab"},{"query":"path"}]})";
  check_moves({
      {"a canvas minds the case of a path",
       {{"a/p.png", "P"}, {"B.canvas", canvas}},
       {"a/p.png", "a/P.png"},
       {{"a/p.png", kGone}, {"a/P.png", "P"}, {"B.canvas", replace_all(canvas, "p.png", "P.png")}}},
      {"a plain drawing",
       {{"N.md", ""}, {"D.excalidraw", plain}},
       {"N.md", "M.md"},
       {{"N.md", kGone}, {"M.md", ""}, {"D.excalidraw", replace_all(plain, "[[N", "[[M")}}},
      {"exports go with their drawing, and links to them follow",
       {{"D.excalidraw.md", kEmptyDrawing},
        {"D.excalidraw.svg", "S"},
        {"D.excalidraw.dark.png", "P"},
        {"I.md", "![[D.excalidraw]] ![[D.excalidraw.svg]]"}},
       {"D.excalidraw.md", "art/E.excalidraw.md"},
       {{"D.excalidraw.md", kGone},
        {"D.excalidraw.svg", kGone},
        {"D.excalidraw.dark.png", kGone},
        {"art/E.excalidraw.md", kEmptyDrawing},
        {"art/E.excalidraw.svg", "S"},
        {"art/E.excalidraw.dark.png", "P"},
        {"I.md", "![[E.excalidraw]] ![[E.excalidraw.svg]]"}}},
      {"an export never replaces a file",
       {{"D.excalidraw.md", kEmptyDrawing}, {"D.excalidraw.png", "1"}, {"E.png", "2"}},
       {"D.excalidraw.md", "E.md"},
       {},
       "destination_exists"},
      {"a picture that only shares the name stays",
       {{"D.md", kEmptyDrawing}, {"D.png", "1"}},
       {"D.md", "E.md"},
       {{"D.md", kGone}, {"E.md", kEmptyDrawing}}},
      {"a plain note has no exports",
       {{"D.md", ""}, {"D.png", "1"}},
       {"D.md", "E.md"},
       {{"D.md", kGone}, {"E.md", ""}}},
      {"bookmarks",
       {{"a/N.md", ""}, {".obsidian/bookmarks.json", bookmarks}},
       {"a", "z"},
       {{"a/N.md", kGone},
        {"z/N.md", ""},
        {".obsidian/bookmarks.json",
         replace_all(replace_all(bookmarks, "a/N", "z/N"), ": \"a\"", ": \"z\"")}}},
      {"Latin-1 keeps its bytes",
       {{"N.md", ""}, {"I.md", "caf\xE9 [[N]] \xFF"}},
       {"N.md", "M.md"},
       {{"N.md", kGone}, {"M.md", ""}, {"I.md", "caf\xE9 [[M]] \xFF"}}},
      {"UTF-16 stays UTF-16",
       {{"N.md", ""}, {"I.md", utf16_little_endian("See [[N]].\r\n")}},
       {"N.md", "More.md"},
       {{"N.md", kGone}, {"More.md", ""}, {"I.md", utf16_little_endian("See [[More]].\r\n")}}},
      {"damaged UTF-16 is not rewritten",
       {{"N.md", ""}, {"I.md", utf16_little_endian("[[N]] ") + std::string("\0\xD8", 2)}},
       {"N.md", "M.md"},
       {},
       "not_utf8"},
  });
}

TEST_CASE("moves that are refused") {
  check_moves({
      {"no link reaches a file without an extension",
       {{"N.md", ""}, {"I.md", "[[N]]"}},
       {"N.md", "M"},
       {},
       "invalid_path"},
      {"unless that is allowed",
       {{"N.md", ""}, {"I.md", "[[N]]"}},
       {"N.md", "M", true},
       {{"N.md", kGone}, {"M", ""}}},
      {"the name would close a code span around the link's start",
       {{"N.md", ""}, {"I.md", "a ` b [[N]]"}},
       {"N.md", "x`y.md"},
       {},
       "invalid_path"},
      {"a text file would become a note that runs a script",
       {{"N.txt", "---\nexcalidraw-plugin: raw\nexcalidraw-onload-script: x\n---\n"}},
       {"N.txt", "N.md"},
       {},
       "drawing_protected"},
      {"the root", {{"N.md", ""}}, {"/", "a"}, {}, "invalid_path"},
      {"onto a folder", {{"N.md", ""}, {"a/M.md", ""}}, {"N.md", "a"}, {}, "destination_exists"},
      {"onto a name in another case",
       {{"N.md", ""}, {"m.md", ""}},
       {"N.md", "M.md"},
       {},
       "destination_exists"},
  });
}

TEST_CASE("a move keeps to the scopes") {
  const policy::Scopes denied{.deny_paths = {"secret"}};
  check_moves({
      {"a hidden namesake calls for the full path",
       {{"secret/b/M.md", ""}, {"x/a/b/N.md", ""}, {"I.md", "[[N]]"}},
       {"x/a/b/N.md", "x/a/b/M.md"},
       {{"x/a/b/N.md", kGone}, {"x/a/b/M.md", ""}, {"I.md", "[[x/a/b/M]]"}},
       "ok",
       denied},
      {"a link to a hidden note is not lengthened into its path",
       {{"secret/M.md", ""}, {"N.md", ""}, {"I.md", "[[M]]"}},
       {"N.md", "M.md"},
       {{"N.md", kGone}, {"M.md", ""}},
       "ok",
       denied},
      {"a hidden note is not rewritten",
       {{"secret/S.md", "[[N]]"}, {"N.md", ""}},
       {"N.md", "M.md"},
       {{"N.md", kGone}, {"M.md", ""}},
       "ok",
       denied},
      {"a folder with a denied one inside",
       {{"a/secret/S.md", ""}, {"a/N.md", ""}},
       {"a", "b"},
       {},
       "path_forbidden",
       {.deny_paths = {"a/secret"}}},
  });
}

TEST_CASE("a move reports what it did and did not do") {
  Workbench vault({{"in/Daily/N.md", "[[in/Daily/N]]"},
                   {"in/I.md", "[[in/Daily/N]] [[N]] [n](Daily/N.md)"},
                   {"in/Huge.md", std::string(limits::kNoteBytes + 1, 'x')},
                   {"out/O.md", "[[in/Daily/N]]"},
                   {".obsidian/daily-notes.json", R"({"folder":"in/Daily"})"}},
                  {.write_paths = {"in"}, .deny_paths = {"secret"}});

  const Result<structure::MoveReport> refused = vault.move({"in/Daily", "in/Days"});
  REQUIRE(outcome(refused) == "path_forbidden");
  CHECK(std::get<std::string>(*refused.error().detail("path")) == "out/O.md");

  const structure::MoveReport report = must(vault.move({"in/Daily", "in/Days", true}));
  CHECK(report.is_folder);
  CHECK(report.files_moved == 1);
  CHECK(report.links.rewritten == structure::PlacesByFile{{"in/Days/N.md", 1}, {"in/I.md", 2}});
  CHECK(report.links.left_broken == structure::PlacesByFile{{"out/O.md", 1}});
  CHECK(join(report.links.notices, "\n") ==
        "Notes outside the read scope were not checked.\n"
        "Not checked, being too large or unreadable: \"in/Huge.md\".");
  CHECK(report.links.references == structure::PlacesByFile{{".obsidian/daily-notes.json", 1}});
  CHECK(outcome(vault.move({"in/Huge.md", "in/Big.md"})) == "ok");
}

TEST_CASE("a backlink saved while the move is being planned is rewritten too") {
  const struct {
    std::string why, before, meanwhile, after;
  } rows[] = {
      {"in a note that had none", "", "[[a/N]]", "[[b/N]]"},
      {"in a note whose links needed nothing", "[[N]]", "[[N]] [[a/N]]", "[[N]] [[b/N]]"},
      {"in a note that was being rewritten", "[[a/N]]", "[[a/N]] new", "[[b/N]] new"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.why);
    Workbench vault({{"a/N.md", ""}, {"I.md", row.before}});
    bool saved = false;
    must(vault.change([&](const structure::PlanContext& context) -> Result<void> {
      VC_CHECK(structure::plan_move(context, {"a/N.md", "b/N.md"}));
      if (!std::exchange(saved, true)) vault.folder().write("I.md", row.meanwhile);
      return {};
    }));
    CHECK(vault.folder().read("I.md") == row.after);
  }
}

TEST_CASE("a cancelled move changes nothing") {
  const Files files{{"N.md", ""}, {"I.md", "[[N]]"}};
  for (const bool after_planning : {false, true}) {
    CAPTURE(after_planning);
    Workbench vault(files);
    Progress progress;
    const auto steps = [&](const structure::PlanContext& context) -> Result<void> {
      if (!after_planning) progress.cancel();
      VC_CHECK(structure::plan_move(context, {"N.md", "M.md"}));
      progress.cancel();
      return {};
    };
    CHECK(outcome(vault.change(steps, progress)) == "cancelled");
    CHECK(vault.folder().snapshot() == files);
  }
}

}  // namespace
}  // namespace vc::testing
