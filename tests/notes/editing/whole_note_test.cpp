// Pages of a text, and joining the properties of two notes.
#include <doctest/doctest.h>

#include "base/text/unicode.h"
#include "notes/files/page.h"
#include "notes/yaml/merge.h"
#include "tests/notes/editing/note_samples.h"

namespace vc::notes {
namespace {

TEST_CASE("pages without their markers add up to the text") {
  testing::Random random(3);
  for (int round = 0; round < 300; ++round) {
    const std::string text =
        testing::random_text(random, {"a", "é读", "\n", "\r\n", "\r", "long word"}, 30);
    CAPTURE(text);
    std::string joined;
    for (std::optional<TextPlace> place = TextPlace{}; place;) {
      Page page = page_of(text, {0, text.size()}, {*place, 8, false});
      place = page.next;
      CHECK(check_is_not_cut(text, page.text).ok() == !place);
      if (place) page.text.resize(page.text.rfind("[vaultcarver") - (place->column > 1 ? 1 : 0));
      REQUIRE(count_characters(page.text) <= 10);
      joined += page.text;
    }
    REQUIRE(joined == text);
  }
}

TEST_CASE("joining properties") {
  const auto yaml = [](const std::string& lines) { return "---\n" + lines + "\n---\nb\n"; };
  const struct {
    std::string why, own, other, after;
  } rows[] = {
      {"as they are written", yaml("a: 1"), yaml("# c\nb: 1.50 # d"),
       yaml("a: 1\n# c\nb: 1.50 # d")},
      {"into a note without", "b\n", yaml("a: 'x'"), yaml("a: 'x'")},
      {"lists", yaml("a: [x, y]"), yaml("a:\n  - y\n  - z"), yaml("a: [x, y, z]")},
      {"tags in any case and form", yaml("Tags: x"), yaml("tags: z"), yaml("Tags:\n  - x\n  - z")},
      {"an empty value", yaml("a:\nb: 2"), yaml("a: 1\nb:"), yaml("a: 1\nb: 2")},
      {"from JSON", yaml("a: 1"), yaml(R"({"b": 2})"), yaml("a: 1\nb: 2")},
      {"a clash", yaml("a: 1"), yaml("a: 2"), "!conflict"}};
  for (const auto& row : rows) {
    CAPTURE(row.why);
    const auto joined = with_properties_of(row.own, row.other, PropertyClash::refuse);
    CHECK((joined ? *joined : "!" + std::string(reason_name(joined.error().code))) == row.after);
  }
}

}  // namespace
}  // namespace vc::notes
