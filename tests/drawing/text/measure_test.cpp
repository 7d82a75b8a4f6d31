#include "drawing/text/measure.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <thread>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "tests/support/random.h"
#include "tests/support/results.h"

namespace vc::drawing {
namespace {

TextRuler ruler_of(int family = font_family::kExcalifont) {
  return testing::must(TextRuler::open({.family = family}));
}

TEST_CASE("text is as wide as in Excalidraw") {
  const struct {
    int family;
    std::string text;
    double width;
  } cases[] = {
      {font_family::kVirgil, "Hello, World", 109.94},
      {font_family::kCascadia, "Hello, World", 140.63},
      {font_family::kExcalifont, "Hello, World", 108.30},
      {font_family::kNunito, "Hello, World", 115.60},
      {font_family::kLilitaOne, "Hello, World", 107.58},
      {font_family::kComicShanns, "Hello, World", 132.00},
      {font_family::kLiberationSans, "Hello, World", 108.55},
      {font_family::kHelvetica, "Hello, World", 108.55},
      {font_family::kExcalifont, "AVATAR", 78.66},
      {font_family::kExcalifont, "AV\u2060ATAR", 78.66},
      {font_family::kLiberationSans, "A Y A T. V", 91.14},
      {font_family::kExcalifont, "你 好", 48},
      {font_family::kExcalifont, "\t", 64},
      {font_family::kExcalifont, "", 8},
      {font_family::kExcalifont, "a\r\nAVATAR\nb", 78.66},
  };
  for (const auto& row : cases) {
    CAPTURE(row.family);
    CAPTURE(row.text);
    CHECK(std::abs(ruler_of(row.family).measure(row.text).width - row.width) < 0.015);
  }
}

TEST_CASE("text that no bundled font covers is measured by a fixed rule") {
  const struct {
    std::string why, text;
    double width;
  } cases[] = {
      {"an emoji", "😀", 25},
      {"a joined emoji", "👩‍👩‍👧", 25},
      {"a flag", "🇸🇪", 25},
      {"a keycap", "1️⃣", 25},
      {"wide letters", "你好", 40},
      {"other letters, without their marks", "กิน", 24},
      {"covered text beside it", "Hello, World😀", 134.94},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    const TextRuler ruler = ruler_of(font_family::kVirgil);
    CHECK(ruler.measure(row.text).width == doctest::Approx(row.width));
    CHECK_FALSE(ruler.is_exact(row.text));
  }
  CHECK(ruler_of().is_exact("Zażółć\n你好 мир"));
  CHECK_FALSE(ruler_of(font_family::kHelvetica).is_exact("a"));
}

TEST_CASE("height and baseline follow the line height") {
  CHECK(ruler_of().measure("a\r\nb\n").height == 75);
  CHECK(ruler_of().baseline() == doctest::Approx(17.62));
}

TEST_CASE("wrapping") {
  const struct {
    std::string why, text;
    double room;
    std::string wrapped;
  } cases[] = {
      {"leaves what fits", "one two  \n\nthree", 120, "one two  \n\nthree"},
      {"drops the spaces at a break", "one two   three", 96, "one two\nthree"},
      {"breaks after a hyphen", "well-known", 72, "well-\nknown"},
      {"splits a word that is too long", "abcdefgh i", 48, "abcd\nefgh\ni"},
      {"keeps the last spaces that fit", "ab      ", 48, "ab  "},
      {"breaks between brackets", "f(ab)(cd)", 72, "f(ab)\n(cd)"},
      {"breaks between CJK letters", "你好世界", 45, "你好\n世界"},
      {"keeps CJK marks with their letter", "你好。「世界」", 50, "你\n好。\n「世\n界」"},
      {"keeps an emoji whole", "a👩‍👩‍👧b", 10, "a\n👩‍👩‍👧\nb"},
      {"ignores a negative room", "one two", -1, "one two"},
  };
  const TextRuler twelve_a_letter = ruler_of(font_family::kCascadia);
  for (const auto& row : cases) {
    CAPTURE(row.why);
    CHECK(twelve_a_letter.wrap(row.text, row.room) == row.wrapped);
  }
}

TEST_CASE("wrapping keeps every letter, and any word whole that has the room") {
  const std::vector<std::string> parts = {"a",  "Wave", " ", "-", "\n",  "你",
                                          "。", "😀",   "é", "(", "\xff"};
  const auto letters = [](const std::string& text) { return join(split_words(text), ""); };
  testing::Random random(5);
  for (int round = 0; round < 300; ++round) {
    std::string text;
    for (std::size_t count = random.below(30); count > 0; --count) text += random.pick(parts);
    CAPTURE(text);
    const TextRuler ruler = ruler_of();
    CHECK(letters(ruler.wrap(text, static_cast<double>(random.below(200)))) == letters(text));
    const double room = std::max(ruler.widest_word(text), 8.0);
    CHECK(ruler.measure(ruler.wrap(text, room)).width <= room + 2);
    const std::string longer = text + " Whole";
    CHECK(ruler.wrap(longer, ruler.widest_word(longer)).ends_with("Whole"));
  }
}

TEST_CASE("threads may measure at once") {
  std::array<double, 4> totals{};
  {
    std::vector<std::jthread> threads;
    threads.reserve(totals.size());
    for (double& total : totals) {
      threads.emplace_back([&total, ruler = ruler_of(font_family::kNunito)] {
        for (int number = 0; number < 500; ++number)
          total += ruler.measure(std::to_string(number)).width;
      });
    }
  }
  CHECK(totals[0] > 0);
  CHECK(std::ranges::count(totals, totals[0]) == 4);
}

}  // namespace
}  // namespace vc::drawing
