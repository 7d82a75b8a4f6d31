#include "drawing/from_notes/topic_label.h"

#include <doctest/doctest.h>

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
      {"see [[Note|this]] ^id", "see this"},
  };
  for (const auto& row : rows) CHECK(topic_label(row.markdown) == row.label);
}

}  // namespace
}  // namespace vc::drawing
