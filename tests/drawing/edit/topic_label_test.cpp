#include "drawing/from_notes/topic_label.h"

#include <doctest/doctest.h>

#include "drawing/canvas/card_text.h"

namespace vc::drawing {
namespace {

TEST_CASE("a topic's label reads as the note does") {
  const struct {
    std::string markdown, label;
  } rows[] = {
      {"Plan %%secret%% <!-- too --> now", "Plan now"},
      {"List<T>, 100%% \\*sure\\*", "List<T>, 100%% *sure*"},
      {"*a* **b _c_** ~~d~~ ==e== <b>f</b><br>g", "a b c d e f g"},
      {"if a == b, 2 ** 3 and snake_case_name", "if a == b, 2 ** 3 and snake_case_name"},
      {"`__init__` and ``a`%%b`` and `", "__init__ and a`%%b and `"},
      {"[**a**](<b c.md>) [d](https://e.org/f_(g)) ![h](https://e.org/i.png)", "a d h"},
      {"![[a.png|300]] ![b](c.png) [[_d_#e]]", "a.png b _d_#e"},
      {"$5-$10, a == b == c and ~/x~", "$5-$10, a == b == c and ~/x~"},
      {"Pass `*args` to f(a*b)", "Pass *args to f(a*b)"},
      {"[a](https://e.org/*b) c*d and *`e`*", "a c*d and e"},
      {"see [[Note|this]] ^id", "see this"},
  };
  for (const auto& row : rows) CHECK(topic_label(row.markdown) == row.label);
}

TEST_CASE("a card's words are those that Obsidian shows") {
  const struct {
    std::string markdown, words;
  } rows[] = {
      {"a %%b%%<!-- c -->~~d~~ ==e== $f$ ``g`h``", "a d e f g`h"},
      {"[[x|__init__ List<T>]]", "__init__ List<T>"},
      {"List<T> [**a**](b.md) ![c](d.png) \\[e](f)", "List a d.png [e](f)"},
  };
  for (const auto& row : rows) {
    CHECK(card_words(row.markdown) == row.words);
  }
  CHECK(card_words(literal_markdown("~~a~~ <!-- b --> ==c==")) == "~~a~~ <!-- b --> ==c==");
}

}  // namespace
}  // namespace vc::drawing
