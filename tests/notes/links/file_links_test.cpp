#include <doctest/doctest.h>

#include "notes/formats/file_references.h"
#include "notes/links/resolver.h"
#include "tests/support/random.h"

namespace vc::notes {
namespace {

std::string with_every_path(std::string_view name, std::string_view bytes, std::string_view path) {
  const References links = links_in_file(name, bytes);
  std::vector<Respelling> changes;
  for (const Reference& link : links) changes.push_back({&link, std::string(path)});
  return spliced(bytes, respell(changes).value());
}

TEST_CASE("replacing the path of every link in a file") {
  const struct {
    std::string why, name, before, path, after;
  } cases[] = {
      {"wikilinks keep the rest", "n.md", "![[ A #h|x]] `[[A]]`", "B c", "![[ B c #h|x]] `[[A]]`"},
      {"a destination is encoded", "n.md", "[x](A.md \"t\") [y](<A.md>)", "é (1) 5%).md",
       "[x](é%20(1)%205%25%29.md \"t\") [y](<é (1) 5%).md>)"},
      {"quotes in properties", "n.md", "---\na: '[[A]]'\nb: [\"[[A]]\"]\n---\n", "It's \"x\"",
       "---\na: '[[It''s \"x\"]]'\nb: [\"[[It's \\\"x\\\"]]\"]\n---\n"},
      {"an anchored value once", "n.md", "---\na: &x \"[[A]]\"\nb: *x\n---\n", "B",
       "---\na: &x \"[[B]]\"\nb: *x\n---\n"},
      {"a canvas", "b.canvas",
       R"({"nodes":[{"file":"a\/A.md","subpath":"#h","type":"file"},)"
       R"({"type":"text","text":"\ud83d\ude00\n\"[[\u0041]]\" `[[A]]`"},)"
       R"({"type":"group","label":"[[A]]","background":"A.png"},)"
       R"({"type":"link","url":"[[A]]","x":{"type":"file","file":"A.md"}}],)"
       R"("edges":[{"type":"file","file":"A.md"}]})",
       "B\"",
       R"({"nodes":[{"file":"B\"","subpath":"#h","type":"file"},)"
       R"({"type":"text","text":"\ud83d\ude00\n\"[[B\"]]\" `[[A]]`"},)"
       R"({"type":"group","label":"[[A]]","background":"B\""},)"
       R"({"type":"link","url":"[[A]]","x":{"type":"file","file":"A.md"}}],)"
       R"("edges":[{"type":"file","file":"A.md"}]})"},
      {"a plain drawing", "d.excalidraw",
       R"({"elements": [{"link": "[[A]]", "points": [[0, -1.5]]}, {"link": null},)"
       R"( {"link": "https://a.example/A"}, {"link": "[[A]]", "isDeleted": true}]})",
       "B",
       R"({"elements": [{"link": "[[B]]", "points": [[0, -1.5]]}, {"link": null},)"
       R"( {"link": "https://a.example/A"}, {"link": "[[A]]", "isDeleted": true}]})"},
      {"an attachment has none", "a.txt", "[[A]]", "B", "[[A]]"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    CHECK(with_every_path(row.name, row.before, row.path) == row.after);
  }
}

TEST_CASE("a link knows its property and its subpath") {
  const std::string note = "---\na: 1\nup.to:\n  x: [\"[[A#h]]\"]\nz: 2\n---\n[x](B%20c.md#D%20e)";
  const auto links = links_in_file("n.md", note);
  REQUIRE(links.size() == 2);
  CHECK(links[0].property == "up.to");
  CHECK(links[1].name == "B c.md");
  CHECK(links[1].subpath == "D e");
  const Respelling change{.reference = &links[1], .subpath = "F#G h"};
  CHECK(spliced(note, respell({&change, 1}).value()).ends_with("(B%20c.md#F#G%20h)"));
}

TEST_CASE("a canvas names a file by its full path") {
  const auto links = links_in_file("b.canvas", R"({"nodes":[{"type":"file","file":"N.md"}]})");
  REQUIRE(links.size() == 1);
  CHECK_FALSE(resolve_link(FileNameList({"a/N.md"}), "b.canvas", links[0].link_path()));
  CHECK(resolve_link(FileNameList({"N.md"}), "b.canvas", links[0].link_path()));
}

TEST_CASE("any path that can be written reads back the same") {
  const std::string pieces[] = {"a", "é", " ", "%", "%20", "(", ")", "#", "'", "\"", "<",
                                ">", ":", "|", "[", "]",   "&", "^", "_", "*", "/b"};
  const std::pair<std::string, std::string> files[] = {
      {"n.md", "[[A]]"},
      {"n.md", "[x](A)"},
      {"n.md", "[x](<A>)"},
      {"n.md", "[x]: A"},
      {"n.md", "<img src=\"A\">"},
      {"n.md", "<a href='A'>x</a>"},
      {"n.md", "---\na: '[x](A)'\n---\n"},
      {"n.md", "---\na: \"[[A]]\"\n---\n"},
      {"b.canvas", R"j({"nodes":[{"type":"text","text":"[x](A)"}]})j"},
      {"b.canvas", R"({"nodes":[{"type":"file","file":"A"}]})"}};
  testing::Random random(1);
  int written = 0;
  for (int turn = 0; turn < 2'000; ++turn) {
    std::string path = "a";
    for (std::size_t left = random.below(5); left > 0; --left) path += random.pick(pieces);
    path += ".md";
    const auto& [name, before] = random.pick(files);
    if (!links_in_file(name, before).at(0).spell(path)) continue;
    const std::string after = with_every_path(name, before, path);
    CAPTURE(after);
    const auto links = links_in_file(name, after);
    REQUIRE(links.size() == 1);
    REQUIRE(links[0].name == path);
    ++written;
  }
  CHECK(written > 500);
}

TEST_CASE("a canvas that is cut short anywhere gives only links that lie inside it") {
  const std::string whole =
      R"({"nodes":[{"type":"text","text":"\u00e9\\ [[A]]"},{"type":"file"}]})";
  for (std::size_t size = 0; size <= whole.size(); ++size) {
    const std::string cut = whole.substr(0, size);
    const auto links = links_in_file("b.canvas", cut);
    REQUIRE(links.size() == (size > whole.find('}') ? 1 : 0));
    for (const Reference& link : links) CHECK(link.place().of(cut) == "[[A]]");
  }
}

}  // namespace
}  // namespace vc::notes
