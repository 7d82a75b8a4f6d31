#include "base/text/strings.h"
#include "drawing/format/drawing_file.h"
#include "drawing/format/label_text.h"
#include "drawing/format/lz_string.h"
#include "tests/support/random.h"
#include "tests/support/results.h"

namespace vc::drawing {

using testing::must;
using testing::outcome;

TEST_CASE("LZ-String agrees with the JavaScript library") {
  const struct {
    std::string text, packed;
  } cases[] = {
      {"", "Q==="},
      {R"({"a":1})", "N4IghiBcCMC+Q==="},
      {"é你😀", "JeA3lLwbgAe0A==="},
      {"aaaaaaaaaaaaaaaa", "IY1/EA=="},
      {"abababab abab ab 你你你你", "IYI15ACDqwDeQXIA"},
  };
  for (const auto& row : cases) {
    CHECK(lz_compress(row.text) == row.packed);
    CHECK(must(lz_decompress(row.packed, 100)) == row.text);
  }
  CHECK(must(lz_decompress("ESXg3k==", 100)) == R"("\ud83d")");
}

TEST_CASE("LZ-String gives back any text") {
  const std::vector<std::string> pieces = {"a", "b", "ab", "\n\t", "\"type\"", "é", "你", "😀"};
  testing::Random random(3);
  for (std::size_t count = 0; count < 20'000; count += 1 + (count / 8)) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += random.pick(pieces);
    REQUIRE(must(lz_decompress(lz_compress(text), text.size())) == text);
  }
}

TEST_CASE("LZ-String refuses a stream that is cut short, damaged or too large") {
  const std::string packed = lz_compress(std::string(100'000, 'x') + "end");
  CHECK(must(lz_decompress(packed, 100'003)).ends_with("xend"));
  CHECK(outcome(lz_decompress(packed, 100'002)) == "limit_exceeded");
  CHECK(outcome(lz_decompress(packed.substr(0, 40), 100'003)) == "drawing_invalid");
  CHECK(outcome(lz_decompress("N4Ig*hiB", 100)) == "drawing_invalid");
  CHECK(outcome(lz_decompress("////", 100)) == "drawing_invalid");
}

TEST_CASE("a drawing file is written back in the form that it has") {
  const std::string front = "---\nexcalidraw-plugin: parsed\n---\n";
  const std::string scene = "## Drawing\n```json\n{}\n```\n%%";
  const std::string usual = "# Excalidraw Data\n\n## Text Elements\nHi ^12345678\n\n%%\n" + scene;
  const struct {
    std::string why, before, after{};
  } cases[] = {
      {"the usual form", front + "Back\n" + usual},
      {"text after the data", front + usual + "\nMore\n"},
      {"hidden data",
       front + "#\n%%\n# Excalidraw Data\n## Text Elements\nHi ^12345678\n\n" + scene},
      {"old headings", front +
                           "# Text Elements\nHi ^12345678\n\n# Element Links\nabcdefgh: [[A]]\n\n"
                           "%%\n# Drawing\n```json\n{}\n```\n%%"},
      {"a formula over two lines",
       front + "# Excalidraw Data\n## Text Elements\n## Embedded Files\nf1: $$a\nb: c$$\n\n%%\n" +
           scene},
      {"a BOM and CRLF", "\xEF\xBB\xBF" + replace_all(front + usual, "\n", "\r\n")},
      {"no fence", front + "# Text Elements\nHi ^12345678\n\n# Drawing\n{}", front + usual},
      {"no data section", front + "%%\n" + scene,
       front + replace_all(usual, "Hi ^12345678\n\n", "")},
      {"a link in front of a text",
       front + replace_all(usual, "Hi", "%%***>>>text element-link:[[A]]<<<***%%Hi"),
       front + replace_all(usual, "%%\n", "## Element Links\n12345678: [[A]]\n\n%%\n")},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    const DrawingFile file = must(DrawingFile::parse("a.md", row.before));
    CHECK(file.scene_json() == "{}");
    CHECK(file.write("{}", file.lists()) == (row.after.empty() ? row.before : row.after));
  }
}

TEST_CASE("any label survives the Markdown lists, and reads back as given") {
  const std::vector<std::string> pieces = {
      "\n",  " ",    "^",  "^12345678", "%%", "%", "```", "`", "#", "## Drawing", "# Element Links",
      "---", "json", "你", "a"};
  testing::Random random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string label;
    for (std::size_t count = 1 + random.below(6); count > 0; --count) label += random.pick(pieces);
    CAPTURE(label);
    const MarkdownLists lists{.texts = {{"abcdefgh", escaped_label(label)}, {"ijklmnop", "next"}}};
    const std::string bytes = DrawingFile::blank("a.md", false).write("{}", lists);
    REQUIRE(must(DrawingFile::parse("a.md", bytes)).lists().texts == lists.texts);
    REQUIRE(unescaped_label(lists.texts[0].value) == label);
    REQUIRE_FALSE(contains(lists.texts[0].value, "%%"));
    REQUIRE_FALSE(contains(lists.texts[0].value, "```"));
  }
  CHECK(escaped_label("C# and 2^8 at 50% - #tag") == "C# and 2^8 at 50% - #tag");
}

TEST_CASE("links in a text show as the plugin shows them") {
  CHECK(shown_text("[[a|b]] [[c]] [d](http://e) \\[f] [g] [[") == "b c d [f] [g] [[");
}

}  // namespace vc::drawing
