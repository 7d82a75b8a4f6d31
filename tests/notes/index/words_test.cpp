#include "notes/index/words/words.h"

#include <doctest/doctest.h>

#include "base/text/strings.h"
#include "notes/index/words/substring.h"
#include "tests/support/random.h"

namespace vc::notes {
namespace {

std::string terms_as_text(std::span<const Term> terms, const FoldedText& text) {
  std::vector<std::string_view> parts;
  for (const Term term : terms) parts.push_back(term.of(text));
  return join(parts, " ");
}

TEST_CASE("folding text for search") {
  const std::pair<std::string, std::string> cases[] = {
      {"Plain ASCII, long enough for a VECTOR or two!",
       "plain ascii, long enough for a vector or two!"},
      {"Crème BRÛLÉE", "creme brulee"},
      {"Cre\u0300me", "creme"},
      {"Straße Łódź İstanbul Søren", "strasse lodz istanbul soren"},
      {"ЁЛКА ΟΔΌΣ οδός", "елка οδοσ οδοσ"},
      {"a\u00A0b\u3000c", "a b c"},
      {"が か\u3099 한 \u1112\u1161\u11AB", "が が 한 한"},
      {"don’t \u09AC\u09C7\u09BE", "don't \u09AC\u09CB"},
      {"हिंदी ≠", "हिंदी ≠"},
      {"a\xFF\xC3", "a\uFFFD\uFFFD"},
  };
  for (const auto& [text, folded] : cases) CHECK(fold_for_search(text) == folded);
}

TEST_CASE("a folded range leads back to whole characters") {
  const std::string text = "É ße\u0301 \xFF x";
  const FoldedText folded(text);
  REQUIRE(folded.text() == "e sse \uFFFD x");
  CHECK(folded.source({0, 1}).of(text) == "É");
  CHECK(folded.source({2, 3}).of(text) == "ß");
  CHECK(folded.source({3, 5}).of(text) == "ße\u0301");
  CHECK(folded.source({10, 11}).of(text) == "x");
}

TEST_CASE("splitting text into terms") {
  const FoldedText text("It's snake_case2 — мир…知识管理ok。猫 😀z");
  const Terms terms(text);
  CHECK(terms_as_text(terms.words(), text) == "it s snake case2 мир ok z");
  CHECK(terms_as_text(terms.pairs(), text) == "知识 识管 管理 理 猫");
  CHECK(count_word_units("It's snake_case2 мир 知识かな한 ok") == 9);
}

TEST_CASE("the vector loops agree with plain ones at any length") {
  const std::string pieces[] = {"a", "b", "ab", "Z9", " ", " ", "\n"};
  testing::Random random(2);
  FoldedText folded;
  Terms terms;
  for (int turn = 0; turn < 1'000; ++turn) {
    std::string text;
    for (std::size_t left = random.below(150); left > 0; --left) text += random.pick(pieces);
    folded.assign(text);
    terms.assign(folded);
    REQUIRE(terms_as_text(terms.words(), folded) == join(split_words(ascii_lower(text)), " "));
    REQUIRE(count_word_units(text) == terms.words().size());

    const std::string part = text.substr(random.below(text.size() + 1), random.below(80));
    const std::size_t from = random.below(text.size() + 2);
    REQUIRE(find_substring(text, part, from) == text.find(part, from));
  }
}

}  // namespace
}  // namespace vc::notes
