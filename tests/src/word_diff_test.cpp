#include "src/tools/view/word_diff.h"

#include <doctest/doctest.h>

#include <array>
#include <random>

#include "base/text/strings.h"

namespace vc::tools {
namespace {

// Rows as "line text", with "|" between them and "/" between hunks.
std::string spelt_diff(const WordDiff& diff) {
  std::vector<std::string> hunks;
  for (const DiffHunk& hunk : diff.hunks) {
    std::vector<std::string> rows;
    for (const DiffRow& row : hunk.rows) {
      std::string& text = rows.emplace_back(std::to_string(row.line) + " ");
      for (const auto& [mark, run] : row.runs) {
        text += mark == DiffMark::kept
                    ? std::string(run)
                    : std::string{'[', static_cast<char>(mark)}.append(run).append("]");
      }
    }
    hunks.push_back(join(rows, "|"));
  }
  return join(hunks, "/") + (diff.is_cut ? "…" : "");
}

TEST_CASE("a diff by words") {
  const struct {
    std::string why, before, after, spelt;
  } cases[] = {
      {"marks whole words", "sow leeks now", "sow leek now", "1 sow [-leeks][+leek] now"},
      {"keeps a phrase whole", "we sow old leeks in March", "we sow new peas in March",
       "1 we sow [-old leeks][+new peas] in March"},
      {"ticks a box", "- [ ] dig", "- [x] dig", "1 - [[- ][+x]] dig"},
      {"shows an addition", "Dig", "Dig the whole bed", "1 Dig[+ the whole bed]"},
      {"shows a long insertion", "Sow the leeks.", "Sow the broad beans under old glass.",
       "1 Sow the [-leeks][+broad beans under old glass]."},
      {"does not knit strangers", "red apples fall", "blue whales sing",
       "1 [-red apples fall]|1 [+blue whales sing]"},
      {"pairs round a new line", "sow leeks now\n", "first\nsow peas now\n",
       "1 [+first]|2 sow [-leeks][+peas] now"},
      {"pairs the likest", "- buy red seeds\n- buy tall canes\n", "- buy tall poles\n",
       "1 [-- buy red seeds]|1 - buy tall [-canes][+poles]"},
      {"parts Chinese", "今天种韭菜", "明天种韭菜", "1 [-今][+明]天种韭菜"},
      {"keeps an accent on", "le café noir", "le cafe noir", "1 le [-café][+cafe] noir"},
      {"keeps an emoji whole", "good 👍🏽 job", "good 👍🏿 job", "1 good [-👍🏽][+👍🏿] job"},
      {"ignores line endings", "a\r\nb\rc", "a\nb\nc\n", ""},
      {"parts far changes", "x\n1\n2\n3\ny", "1\n2\n3", "1 [-x]|1 1/3 3|5 [-y]"},
      {"joins near ones", "x\n1\n2\ny", "1\n2", "1 [-x]|1 1|2 2|4 [-y]"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    CHECK(spelt_diff(diff_by_words(row.before, row.after, {.context_lines = 1})) == row.spelt);
  }
}

TEST_CASE("a diff by words is cut only when there is more") {
  CHECK(spelt_diff(diff_by_words("", "a\nb\n", {.most_rows = 2})) == "1 [+a]|2 [+b]");
  CHECK(spelt_diff(diff_by_words("", "a\nb\nc\n", {.most_rows = 2})) == "1 [+a]|2 [+b]…");
}

TEST_CASE("a diff by words holds both texts whole") {
  std::mt19937 random(19);
  const auto some_text = [&] {
    constexpr std::array kWords = {"sow", "dig", " ", " ", "韭", "é", ".", "\n", "\n"};
    std::string text;
    for (auto left = random() % 40; left > 0; --left) text += kWords.at(random() % kWords.size());
    return text + "\n";
  };
  for (int round = 0; round < 500; ++round) {
    const std::string before = some_text();
    const std::string after = some_text();
    if (before == after) continue;
    const WordDiff diff = diff_by_words(before, after, {.context_lines = 100});
    const auto without = [&](DiffMark other) {
      std::string text;
      for (const DiffRow& row : diff.hunks.at(0).rows) {
        if (row.mark == other) continue;
        for (const DiffRun& run : row.runs) text += run.mark == other ? "" : run.text;
        text += '\n';
      }
      return text;
    };
    CHECK(without(DiffMark::added) == before);
    CHECK(without(DiffMark::removed) == after);
  }
}

}  // namespace
}  // namespace vc::tools
