#include "base/text/unicode.h"
#include "tests/notes/index/indexed_vault.h"

namespace vc::testing {
namespace {

const std::string kSearchedDrawing =
    "---\nexcalidraw-plugin: parsed\n---\n# Excalidraw Data\n## Text Elements\nBoiler ^abcd1234\n\n"
    "%%\n## Drawing\n```json\n{\"type\":\"excalidraw\",\"strokeColor\":\"é\"}\n```\n%%\n";

std::string utf16_file(std::string_view text) {
  const std::u16string units = to_utf16("\uFEFF" + std::string(text));
  return {reinterpret_cast<const char*>(units.data()), units.size() * 2};
}

TEST_CASE("text search") {
  IndexedVault vault({{"Tea.md", "Nothing."},
                      {"b.md", "steam, TEA and teapots"},
                      {"a.md", "tea tea\ntea, Crème c++ a->b"},
                      {"c.md", "我们的知识管理系统。知识，管理 한국어를"},
                      {"d.md", "知识识管管理"},
                      {"Plan.excalidraw.md", kSearchedDrawing},
                      {"wide.md", utf16_file("Kettle")},
                      {"tea.txt", "tea"},
                      {"e.canvas", R"({"nodes":[{"type":"text","text":"tea"}]})"}});
  const struct {
    std::string why, query, found;
  } cases[] = {
      {"the name first, then the most matches", "tea", "Tea.md b.md a.md"},
      {"every word, in the name or the text", "nothing TEA", "Tea.md"},
      {"accents", "creme", "a.md"},
      {"punctuation within a word", "c++", "a.md"},
      {"punctuation alone", "->", "a.md"},
      {"inside a Chinese sentence", "知识管理", "c.md"},
      {"one Chinese character", "统", "c.md"},
      {"inside a Korean word", "국어", "c.md"},
      {"a drawing's text", "boiler", "Plan.excalidraw.md"},
      {"not a drawing's scene", "strokeColor", ""},
      {"a note in UTF-16", "kettle", "wide.md"},
      {"not the extension", ".md", ""},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    CHECK(vault.found(row.query) == row.found);
  }
}

TEST_CASE("matches are merged, and placed in UTF-16 units") {
  IndexedVault vault(Files{{"My café.md", "😀😀 Cafe\u0301\r\n au 😀😀 au."}});
  const notes::IndexView view = vault.view();
  const auto hits = vault.hits(view, notes::words_query("au café"), 50, {.context_length = 4});
  REQUIRE(hits.size() == 1);
  std::string shown;
  for (const notes::MatchInContext& match : hits[0].matches) {
    shown += fmt::format("<{}|{}-{}|{}-{}>", match.context, match.in_file.begin, match.in_file.end,
                         match.in_context.begin, match.in_context.end);
  }
  CHECK(shown == "<My café|3-7|3-7><😀 Cafe\u0301\r\n au 😀|5-15|3-13><😀 au.|21-23|3-5>");
}

TEST_CASE("Obsidian's search language") {
  IndexedVault vault({
      {"Work/a.md",
       "---\nstatus: In progress\ndue date: 2025-03-01\nsize: 12\nkinds: [red, blue]\nnone:\n---\n"
       "# One\nmix flour\nwith Sugar\n\nsalt #food/sweet\n# Two\n- [ ] buy milk\n- [x] fix tap\n"},
      {"b.md",
       "---\nsize: 3\nnone: \"\"\ntags: [Food]\n---\nflour and sugar, say \"hi\" [[a]] 10:30"},
      {"c.md", "`#food` milk\n- one\n- two\n"},
      {"Work/photo.png", ""},
      {"board.canvas", R"({"nodes":[{"type":"text","text":"flour"}]})"},
  });
  const std::pair<std::string, std::string> cases[] = {
      {"flour milk", "Work/a.md"},
      {"flour salt OR two", "Work/a.md c.md"},
      {"flour (salt OR hi)", "Work/a.md b.md"},
      {"flour -salt", "b.md board.canvas"},
      {"-(flour milk)", "b.md board.canvas c.md"},
      {R"("flour and")", "b.md"},
      {R"("say \"hi\"")", "b.md"},
      {"/^with s[u/]gar$/", "Work/a.md"},
      {"[[a]] 10:30", "b.md"},
      {"file:b.md", "b.md"},
      {"path:work/", "Work/a.md Work/photo.png"},
      {"file:photo", "Work/photo.png"},
      {"photo", ""},
      {"file:.png", "Work/photo.png"},
      {"file:.canvas flour", "board.canvas"},
      {"content:c", ""},
      {"match-case:Sugar", "Work/a.md"},
      {"match-case:(ignore-case:SUGAR and)", "b.md"},
      {"tag:#food", "Work/a.md b.md"},
      {"tag:food/sweet", "Work/a.md"},
      {"tag:(foo OR sweet)", ""},
      {"line:(flour sugar)", "b.md"},
      {"line:(flour -sugar)", "Work/a.md board.canvas"},
      {"line:(tag:food salt)", "Work/a.md"},
      {"block:(mix sugar)", "Work/a.md"},
      {"block:(mix salt)", ""},
      {"block:(one two)", ""},
      {"section:(mix salt)", "Work/a.md"},
      {"section:(mix milk)", ""},
      {"task:milk", "Work/a.md"},
      {"task-todo:(buy OR fix)", "Work/a.md"},
      {"task-todo:fix", ""},
      {"task-done:\"\"", "Work/a.md"},
      {"[STATUS]", "Work/a.md"},
      {"[stat]", ""},
      {"[status OR tags]", "Work/a.md b.md"},
      {"[/^si/:3]", "b.md"},
      {"[status:\"in prog\"]", "Work/a.md"},
      {"[kinds:red blue]", "Work/a.md"},
      {"[kinds:-red]", ""},
      {"[none:null]", "Work/a.md"},
      {"[size:<5]", "b.md"},
      {"[size:>5]", "Work/a.md"},
      {"[due date:>=2025-03-01]", "Work/a.md"},
      {"-[size]", "board.canvas c.md"},
  };
  for (const auto& [query, found] : cases) {
    CAPTURE(query);
    CHECK(vault.found(must(notes::parse_query(query))) == found);
  }
}

TEST_CASE("dates compare only with dates, and a BOM is no part of the first line") {
  IndexedVault vault({{"blank.md", "---\ndue: \"\"\n---\n"},
                      {"words.md", "---\ndue: TBD\n---\n"},
                      {"timed.md", "---\ndue: 2025-04-01T10:00\n---\n"},
                      {"marked.md", "\uFEFF# Head"}});
  const std::pair<std::string, std::string> cases[] = {
      {"[due:<2025-04-01]", ""},
      {"[due:>2025-04-01]", ""},
      {"[due:<=2025-04-01]", "timed.md"},
      {"/^# Head/", "marked.md"},
  };
  for (const auto& [query, found] : cases) {
    CAPTURE(query);
    CHECK(vault.found(must(notes::parse_query(query))) == found);
  }
}

TEST_CASE("a syntax error says where it is") {
  const std::pair<std::string, std::int64_t> cases[] = {
      {"é (a b", 3}, {"a b)", 4},
      {"a \"b", 3},  {"a /b", 3},
      {"a /(/", 3},  {"a OR", 5},
      {"OR a", 1},   {"a tag:", 7},
      {"[a:b", 1},   {"[a:>]", 5},
      {"()", 2},     {"/a\\", 1},
      {"x [[a", 3},  {std::string(500, '('), 65},
  };
  for (const auto& [query, position] : cases) {
    CAPTURE(query);
    const Result<notes::Query> parsed = notes::parse_query(query);
    REQUIRE(outcome(parsed) == "invalid_arguments");
    CHECK(std::get<std::int64_t>(*parsed.error().detail("position")) == position);
  }
}

TEST_CASE("a cursor serves only the search that gave it, and only whole") {
  const std::string cursor = notes::encode_cursor({2.5, "a:b/é.md"}, "key");
  const notes::HitPlace place = must(notes::decode_cursor(cursor, "key"));
  CHECK(place.rank == 2.5);
  CHECK(place.path == "a:b/é.md");
  CHECK(outcome(notes::decode_cursor(cursor, "other")) == "invalid_arguments");
  for (std::size_t size = 0; size < cursor.size(); ++size) {
    CHECK(outcome(notes::decode_cursor(cursor.substr(0, size), "key")) == "invalid_arguments");
  }
}

TEST_CASE("a cancelled search stops") {
  IndexedVault vault(Files{{"a.md", "word"}});
  const notes::IndexView view = vault.view();
  vault.progress.cancel();
  CHECK(outcome(notes::search_by_query({view, vault.vault->reader(), vault.progress},
                                       notes::words_query("word"), "", {},
                                       [](notes::QueryHit&&) { return true; })) == "cancelled");
}

}  // namespace
}  // namespace vc::testing
