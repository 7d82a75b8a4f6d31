#include "base/regex.h"

#include <doctest/doctest.h>

#include "tests/support/results.h"

namespace vc {
namespace {

using testing::must;
using testing::outcome;

TEST_CASE("patterns and replacements mean what they do in ECMAScript") {
  const struct {
    std::string pattern, text, replacement, expected;
    RegexOptions options = {};
  } cases[] = {
      {"(a)(b)?", "a ab", "[$2$1$3$$$&]", "[a$3$a] [ba$3$ab]"},
      {"(?<x>b)", "abc", "$<x>$`$'$<y>$10", "abacb0c"},
      {"x*", "é😀", "-", "-é-😀-"},
      {"a$", "a\na\n", "!", "a\na\n"},
      {"a$", "a\r\na", "!", "!\r\n!", {.multiline = true}},
      {".+", "a\r\nb", "!", "!\r\n!"},
      {R"(\s)", "a\u00A0b\u3000c", "_", "a_b_c"},
      {R"([\w-.]+)", "a-b.c d", "_", "_ _"},
      {R"(\A\h\u00e9)", "Ahé", "_", "_"},
      {R"(\ud83d\ude00+)", "a😀😀", "_", "a_"},
      {"[[:a:]]", "a]", "_", "_"},
      {"[^]", "a\n", "_", "__"},
      {"é",
       "É\xFF"
       "é",
       "e",
       "e\xFF"
       "e",
       {.ignore_case = true}},
      {"кот|caf", "кот котик café", "_", "_ котик café", {.whole_word = true}},
      {Regex::escape("a.(b)"), "a.(b) ax(b)", "_", "_ ax(b)"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.pattern);
    const Regex regex = must(Regex::compile(row.pattern, row.options));
    std::vector<Splice> splices;
    must(regex.for_each_match(row.text, RegexBudget(), [&](const RegexMatch& match) {
      splices.push_back({match.range, regex.expand(row.replacement, row.text, match)});
      return true;
    }));
    CHECK(spliced(row.text, splices) == row.expected);
  }
}

TEST_CASE("bad patterns are refused") {
  CHECK(Regex::compile(R"(\s(a)").error().message.starts_with(
      R"(The pattern "\\s(a" is invalid at character 4)"));
  CHECK(outcome(Regex::compile("(*ACCEPT)")) == "regex_invalid");
  CHECK(outcome(Regex::compile_guarded("(a+)+", 256)) == "regex_unsafe");
  CHECK(outcome(Regex::compile_guarded("abc", 2)) == "regex_unsafe");
  CHECK(outcome(Regex::compile_guarded("(ab)+", 256)) == "ok");
}

TEST_CASE("a match that would never end stops at its deadline") {
  const Regex regex = must(Regex::compile("^(a|aa)+$"));
  const RegexBudget budget(std::chrono::milliseconds(5));
  CHECK(outcome(regex.test(std::string(200, 'a') + "b", budget)) == "regex_unsafe");
}

}  // namespace
}  // namespace vc
