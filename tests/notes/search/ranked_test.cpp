#include "base/text/strings.h"
#include "tests/notes/index/indexed_vault.h"

namespace vc::testing {
namespace {

TEST_CASE("ranked search") {
  IndexedVault vault({
      {"Garden.md", "Beds."},
      {"Garden tools list.md", "Beds."},
      {"alias.md", "---\naliases: [garden]\n---\nBeds."},
      {"heading.md", "# Garden\nBeds."},
      {"twice.md", "garden beds garden"},
      {"x/once.md", "garden roses here"},
      {"long.md", "garden with a great many other words, roses too"},
      {"prefix.md", "gardening"},
      {"receipt.md", "Café receive 知识管理 🚀"},
      {"toy.md", "cube, vitamin c"},
      {"cluster.md", "kubernetes in C++"},
      {"pairs.md", "知识识管管理"},
      {"b.canvas", R"({"nodes":[{"type":"text","text":"roses"}]})"},
      {"d.excalidraw", R"({"elements":[{"text":"roses"},{"text":"beds","isDeleted":true}]})"},
  });
  const struct {
    std::string why, query, found;
  } cases[] = {
      {"name, alias, heading, frequency, shortness, then completions", "garden",
       "Garden.md Garden tools list.md alias.md heading.md twice.md x/once.md long.md prefix.md"},
      {"every word", "roses garden", "x/once.md long.md"},
      {"a phrase", "\"garden roses\"", "x/once.md"},
      {"an unclosed curly quote", "“garden roses", "x/once.md"},
      {"an unwanted word is a whole one", "garden -beds -her -many", "x/once.md prefix.md"},
      {"an unwanted phrase", "roses -\"roses too\"", "x/once.md"},
      {"a path", "garden path:X/", "x/once.md"},
      {"an unwanted path", "roses -path:x/", "long.md"},
      {"a filter alone", "path:x/", "x/once.md"},
      {"other types", "roses ext:canvas,.excalidraw", "b.canvas d.excalidraw"},
      {"not a deleted element", "beds ext:excalidraw", ""},
      {"a swap", "recieve", "receipt.md"},
      {"two typos in a long word", "gardxnxng", "prefix.md"},
      {"a completion before a typo", "kube", "cluster.md toy.md"},
      {"a name that ends in symbols", "C++", "cluster.md"},
      {"none in a short one", "bds", ""},
      {"none in a phrase", "\"recieve\"", ""},
      {"accents and stray punctuation", "CAFE & receive?", "receipt.md"},
      {"a Chinese word, not just its pairs", "知识管理", "receipt.md"},
      {"an emoji", "🚀", "receipt.md"},
      {"only punctuation", "&&", ""},
  };
  const notes::IndexView view = vault.view();
  for (const auto& row : cases) {
    CAPTURE(row.why);
    std::vector<std::string> paths;
    for (const notes::RankedHit& hit : vault.ranked(view, row.query, 3)) paths.push_back(hit.path);
    CHECK(join(paths, " ") == row.found);
  }
}

TEST_CASE("a ranked hit shows what was found") {
  IndexedVault vault(
      Files{{"a/Roses.md", "---\nk: garden\n---\n😀 The Gardens of 知识, ungarden.\n"}});
  const auto hits = vault.ranked(vault.view(), "garden rosse 知识");
  REQUIRE(hits.size() == 1);
  CHECK(hits[0].basename == "Roses");
  CHECK(join(hits[0].found_words, " ") == "roses 知识 garden gardens");
  CHECK(hits[0].excerpt == "😀 The <mark>Gardens</mark> of <mark>知识</mark>, ungarden.");
  REQUIRE(hits[0].matches.size() == 3);
  CHECK(hits[0].matches[1].text == "Gardens");
  CHECK(hits[0].matches[1].offset == 25);
}

}  // namespace
}  // namespace vc::testing
