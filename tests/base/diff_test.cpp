#include "base/diff.h"

#include <doctest/doctest.h>

#include "base/text/strings.h"
#include "tests/support/random.h"
#include "tests/support/results.h"

namespace vc {
namespace {

TEST_CASE("a unified diff") {
  const struct {
    std::string why, before, after, hunks;
  } cases[] = {
      {"is empty without a change", "a\n", "a\n", ""},
      {"shows a new file", "", "a\n", "@@ -0,0 +1,1 @@\n+a\n"},
      {"marks a missing newline", "a", "a\n",
       "@@ -1,1 +1,1 @@\n-a\n\\ No newline at end of file\n+a\n"},
      {"separates distant changes", "x\n1\n2\n3\n4\n5\n6\n7\n", "1\n2\n3\n4\n5\n6\n7\ny\n",
       "@@ -1,4 +1,3 @@\n-x\n 1\n 2\n 3\n@@ -6,3 +5,4 @@\n 5\n 6\n 7\n+y\n"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    CHECK(unified_hunks(row.before, row.after) == row.hunks);
  }
}

TEST_CASE("a diff's splices turn one text into the other") {
  testing::Random random(7);
  const auto text = [&](std::size_t most_lines) {
    std::string lines;
    for (std::size_t left = random.below(most_lines); left > 0; --left) {
      lines += static_cast<char>('a' + random.below(5));
      if (!random.one_in(10)) lines += '\n';
    }
    return lines;
  };
  for (int round = 0; round < 500; ++round) {
    const std::size_t most_lines = round % 100 == 0 ? 3000 : 20;
    const std::string before = text(most_lines);
    const std::string after = text(most_lines);
    const auto old_lines = split_lines(before);
    const auto new_lines = split_lines(after);
    const auto changes = diff_lines(old_lines, new_lines);
    REQUIRE(spliced(before, line_splices(before, old_lines, after, new_lines, changes)) == after);
  }
}

}  // namespace
}  // namespace vc
