#include <algorithm>
#include <filesystem>

#include "base/limits.h"
#include "notes/index/scan/file_scanner.h"
#include "notes/index/store/merge.h"
#include "notes/links/resolver.h"
#include "tests/notes/index/indexed_vault.h"

namespace vc::testing {
namespace {

std::string tag_list(const notes::IndexView& view) {
  std::set<std::string> tags;
  for (const notes::TagCount& tag : view.tag_counts()) {
    tags.insert(fmt::format("{}={}/{}", tag.name, tag.occurrences, tag.notes));
  }
  return fmt::format("{}", fmt::join(tags, " "));
}

TEST_CASE("the index holds each note's facts") {
  IndexedVault vault({{"a/N.md",
                       "---\ntags: [x]\naliases: [Other]\nup: \"[[M#h]]\"\nempty:\n---\n\n"
                       "# Title\n- [ ] one ^b1\n- [x] two #y ![p](p.png)\n"},
                      {"M.md", "---\n[broken\n---\n"},
                      {"p.png", "bytes"}});
  const notes::IndexView view = vault.view();
  CHECK(path_list(view.files()) == "M.md a/N.md p.png");
  CHECK(path_list(view.files_under("a")) == "a/N.md");
  CHECK(view.find("M.md")->invalid_frontmatter);
  CHECK(view.find("p.png")->size == 5);

  const notes::IndexedFile& note = *view.find("a/N.md");
  REQUIRE(note.links().size() == 2);
  CHECK(note.links()[0].subpath == "h");
  CHECK(note.links()[0].property == "up");
  CHECK(note.links()[1].embed);
  REQUIRE(note.tags().size() == 2);
  CHECK(note.tags()[0].in_frontmatter);
  CHECK(note.tags()[1].name == "y");
  REQUIRE(note.properties().size() == 4);
  CHECK(note.properties()[1].values == note.aliases());
  CHECK(note.properties()[3].is_null);
  CHECK(note.headings().at(0).text == "Title");
  CHECK(note.block_ids().at(0) == "b1");
  CHECK(note.first_line() == "# Title");
  CHECK(note.open_tasks == 1);
  CHECK(note.done_tasks == 1);
  CHECK(path_list(view.outgoing(note)) == "M.md p.png");
  CHECK(path_list(view.with_tasks()) == "a/N.md");
  CHECK(path_list(view.with_property("UP")) == "a/N.md");
  CHECK(path_list(view.with_alias("other")) == "a/N.md");
}

TEST_CASE("backlinks come from every kind of file, and only from links that lead there") {
  IndexedVault vault({{"a/N.md", "[[#Self]] [[N]]"},
                      {"b/N.md", ""},
                      {"b/Near.md", "[[N]]"},
                      {"Path.md", "[x](a/n.md)"},
                      {"Code.md", "`[[a/N]]`"},
                      {"B.canvas", R"({"nodes":[{"type":"file","file":"a/N.md"}]})"},
                      {"D.excalidraw", R"({"elements":[{"link":"[[a/N]]"}]})"}});
  const notes::IndexView view = vault.view();
  CHECK(path_list(view.backlinks("a/N.md")) == "B.canvas D.excalidraw Path.md");
  CHECK(path_list(view.linking_to_name("x/n.md")) ==
        "B.canvas D.excalidraw Path.md a/N.md b/Near.md");
}

TEST_CASE("tags are counted with their parents, under their most used spelling") {
  IndexedVault vault({{"1.md", "#Work/a #Work #x"}, {"2.md", "---\ntags: work\n---\n#X #x"}});
  CHECK(tag_list(vault.view()) == "Work/a=1/1 Work=3/2 x=3/2");
  CHECK(path_list(vault.view().with_tag("WORK")) == "1.md 2.md");
}

TEST_CASE("a file outside the read scope takes part in resolution and never shows") {
  IndexedVault vault({{"N.md", "#secret word [[S]]"}, {"open/N.md", ""}, {"open/S.md", "[[N]]"}},
                     {.scopes = {.read_paths = {"open"}}});
  const notes::IndexView view = vault.view();
  CHECK(notes::resolve_link(view, "open/S.md", "N")->path == "N.md");
  CHECK(view.resolve("open/S.md", "N") == nullptr);
  CHECK(view.find("N.md") == nullptr);
  CHECK(path_list(view.files()) == "open/N.md open/S.md");
  CHECK(view.backlinks("open/S.md").empty());
  CHECK(view.backlinks("N.md").empty());
  CHECK(view.tag_counts().empty());
  CHECK(vault.found(must(notes::parse_query("word OR -zzz OR file:N"))) == "open/N.md open/S.md");

  std::filesystem::remove(vault.folder / "N.md");
  CHECK(path_list(vault.view().backlinks("open/N.md")) == "open/S.md");
}

TEST_CASE("excluded files keep their links but leave search and tag counts, at once") {
  IndexedVault vault({{"Old/a.md", "word #t [[c]]"}, {"b.tmp.md", "word"}, {"c.md", "word"}});
  CHECK(vault.found("word") == "Old/a.md b.tmp.md c.md");
  vault.folder.write(".obsidian/app.json", R"({"userIgnoreFilters":["old/","/\\.tmp/","/(/"]})");
  CHECK(vault.found("word") == "c.md");
  CHECK(vault.view().tag_counts().empty());
  CHECK(path_list(vault.view().backlinks("c.md")) == "Old/a.md");
}

TEST_CASE("a note past the size limit is listed and reported, but not read") {
  IndexedVault vault(Files{{"Huge.md", "word"}});
  std::filesystem::resize_file(vault.folder / "Huge.md", limits::kNoteBytes + 1);
  CHECK(path_list(vault.view().unread()) == "Huge.md");
  CHECK(vault.found("word").empty());
  CHECK(vault.found("huge") == "Huge.md");
}

TEST_CASE("a view stays as it was, and one edit rescans one note") {
  IndexedVault vault({{"A.md", "[[B]]"}, {"B.md", ""}});
  const notes::IndexView before = vault.view();
  vault.folder.write("A.md", "no link");
  const notes::IndexView after = vault.view();
  CHECK(path_list(before.backlinks("B.md")) == "A.md");
  CHECK(after.backlinks("B.md").empty());
  CHECK(after.snapshot().parts().back().segment->files().size() == 1);
}

TEST_CASE("a transaction's view sees what is staged, and no other does") {
  IndexedVault vault({{"a/N.md", "#t"}, {"Gone.md", "[[N]]"}});
  must(vault.vault->rehearse([&](vault::Transaction& staged) -> Result<void> {
    const auto writable = [&](const char* path) { return must(staged.gate().for_write(path)); };
    const auto view = [&] { return must(vault.index.view(staged, vault.progress)); };
    VC_CHECK(stage_write(staged, "New.md", "[[N]]"));
    CHECK(path_list(view().backlinks("a/N.md")) == "Gone.md New.md");
    VC_CHECK(staged.remove(writable("Gone.md"), false));
    VC_CHECK(staged.move(writable("a"), writable("b")));
    CHECK(path_list(view().backlinks("b/N.md")) == "New.md");
    CHECK(path_list(view().with_tag("t")) == "b/N.md");
    CHECK(path_list(vault.view().files()) == "Gone.md a/N.md");
    return {};
  }));
}

TEST_CASE("a commit plans again only if an answer of the index has changed") {
  const struct {
    std::string why, path, text;
    int plans;
  } cases[] = {
      {"a new backlink", "Other.md", "[[N]]", 2},
      {"a new namesake", "x/N.md", "", 2},
      {"a linking note links otherwise", "S.md", "[[a/N]]", 2},
      {"an unrelated note", "Other.md", "[[S]]", 1},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    IndexedVault vault({{"a/N.md", ""}, {"S.md", "[[N]]"}});
    int plans = 0;
    vault.change([&](vault::Transaction& staged) -> Result<void> {
      VC_TRY(const notes::IndexView view, vault.index.view(staged, vault.progress));
      const std::string linking = path_list(view.backlinks("a/N.md"));
      if (++plans == 1) vault.folder.write(row.path, row.text);
      return stage_write(staged, "Report.md", linking);
    });
    CHECK(plans == row.plans);
    CHECK(vault.folder.read("Report.md") == path_list(vault.view().backlinks("a/N.md")));
  }
}

TEST_CASE("merging keeps segments few and waste small, whatever changes meanwhile") {
  constexpr int kNotes = 40;
  IndexedVault vault({});
  notes::Snapshot snapshot;
  const auto save = [&](int turn) {
    const std::vector<std::string> paths{fmt::format("{}.md", turn % kNotes)};
    vault.folder.write(paths[0], fmt::format("word turn{}", turn));
    snapshot = snapshot.changed(
        paths, notes::scan_files(vault.vault->reader(), notes::Exclusions(), paths));
  };
  constexpr int kTurns = 600;
  for (int turn = 0; turn < kTurns; turn += 2) {
    save(turn);
    const std::vector<notes::SnapshotPart> parts = notes::parts_to_merge(snapshot);
    save(turn + 1);
    if (!parts.empty()) snapshot = snapshot.with_merged(parts, notes::merge_parts(parts));
    REQUIRE(snapshot.parts().size() < 16);
    REQUIRE(snapshot.id_limit() < 2 * kNotes);
  }
  CHECK(snapshot.with_term(notes::Field::word, "word").size() == kNotes);
  for (int turn = 0; turn < kTurns; ++turn) {
    REQUIRE(path_list(snapshot.with_term(notes::Field::word, fmt::format("turn{}", turn))) ==
            (turn < kTurns - kNotes ? "" : fmt::format("{}.md", turn % kNotes)));
  }
}

}  // namespace
}  // namespace vc::testing
