#include "vault/journal/merge.h"

#include <string>
#include <vector>

#include "tests/support/random.h"
#include "tests/support/results.h"

namespace vc::testing {
namespace {

using vault::Respelt;

struct MergeCase {
  std::string why, before, after, current, reverted;
  Respelt respelt = Respelt::revert;
};

void check_merges(std::initializer_list<MergeCase> cases) {
  for (const MergeCase& row : cases) {
    CAPTURE(row.why);
    CHECK(
        vault::revert_edit(row.before, row.after, row.current, row.respelt).value_or("conflict") ==
        row.reverted);
  }
}

TEST_CASE("an undo never makes a sentence that nobody wrote") {
  check_merges({
      {"words added to a rewritten sentence", "We will not sign the contract.\n",
       "Legal reviews the draft.\n", "Legal reviews the draft before Friday.\n", "conflict"},
      {"far apart in it", "Pay Ann five euros today.", "Pay Bob five euros today.",
       "Pay Bob five euros never.", "conflict"},
      {"words that it only took out", "Do not sign it.", "Do sign it.", "Do sign it now.",
       "conflict"},
      {"a wrapped sentence", "We will not sign\nthe contract.\n", "We will sign\nthe contract.\n",
       "We will sign\nthe lease.\n", "conflict"},
      {"wrapped in a quote, with CRLF", "> We do not\r\n> sign it.\r\n",
       "> We do\r\n> sign it.\r\n", "> We do\r\n> sign that.\r\n", "conflict"},
      {"across an abbreviation", "Never ask Dr. Lee first.", "Always ask Dr. Lee first.",
       "Always ask Dr. Lee last.", "conflict"},
      {"two sentences joined since", "Do not go. Stay.", "Do go. Stay.", "Do go and stay.",
       "conflict"},
      {"in Chinese", "我们 不签 合同。", "我们 签 合同。", "我们 签 合同，周五。", "conflict"},
      {"though it stands elsewhere", "Pay Ann 5.\nx\nPay Ann 6.\n", "Pay Bob 5.\nx\nPay Ann 6.\n",
       "Pay Bob 6.\nx\nPay Ann 6.\n", "conflict"},
      {"a rewritten task that was ticked", "- [ ] Sign it\n", "- [ ] Read it\n", "- [x] Read it\n",
       "conflict"},
      {"a property's value", "due: 2025-01-02\n", "due: 2025-01-03\n", "due: 2025-02-03\n",
       "conflict"},
      {"a link's label", "Do not read [[A|this]].", "Do read [[A|this]].", "Do read [[A|that]].",
       "conflict"},
  });
}

TEST_CASE("an undo keeps later edits that leave its sentences alone") {
  check_merges({
      {"the next sentence", "It is red. We like it.\n", "It is blue. We like it.\n",
       "It is blue. We love it.\n", "It is red. We love it.\n"},
      {"a new sentence", "It is red.\n", "It is blue.\n", "It is blue. Good.\n",
       "It is red. Good.\n"},
      {"in Chinese", "红色。好。", "蓝色。好。", "蓝色。不好。", "红色。不好。"},
      {"a thought to a line", "buy red paint\ncall the shop\n", "buy blue paint\ncall the shop\n",
       "buy blue paint\ncall the bank\n", "buy red paint\ncall the bank\n"},
      {"lines that end in a lone CR", "a b\rc d\r", "A b\rc d\r", "A b\rc D\r", "a b\rc D\r"},
      {"it respelt a link", "See [x](a.md) now.", "See [x](b/c.md) now.", "See [x](b/c.md) soon.",
       "See [x](a.md) soon."},
      {"it respelt a tag", "Go #work now", "Go #job/x now", "Run #job/x now", "Run #work now"},
      {"a link was respelt since", "Ask [[Al]] today.", "Tell [[Al]] today.",
       "Tell [[Alan]] today.", "Ask [[Alan]] today."},
      {"a link that it added was respelt", "a\n", "a\nSee [[B]].\n", "a\nSee [[C]].\n", "a\n"},
      {"and lines were added below", "a\n", "a\nSee [[B]] too.\n",
       "a\nSee [[C]] too.\nMine.\nThis too.\n", "a\nMine.\nThis too.\n"},
      {"the paragraph above it went", "a\n\nb\n", "a\n\nb\n\nc\n", "a\n\nc\n", "a\n"},
      {"a block id was added", "It is red.\n", "It is blue.\n", "It is blue. ^a1\n",
       "It is red. ^a1\n"},
      {"it ticked a task", "- [ ] Call Al\n", "- [x] Call Al\n", "- [x] Call Al back\n",
       "- [ ] Call Al back\n"},
      {"it added a tag", "Call Al\n", "Call Al #x\n", "Ring Al #x\n", "Ring Al\n"},
      {"another cell", "| a | 1 |\n", "| b | 1 |\n", "| b | 2 |\n", "| a | 2 |\n"},
      {"another item", "tags: [a, c]\n", "tags: [b, c]\n", "tags: [b, c, d]\n",
       "tags: [a, c, d]\n"},
      {"a property in the block that it began", "Text.\n", "---\na: 1\n---\nText.\n",
       "---\na: 1\nb: 2\n---\nText.\n", "---\nb: 2\n---\nText.\n"},
      {"another member", R"({"text":"red","x":1})", R"({"text":"blue","x":1})",
       R"({"text":"blue","x":20})", R"({"text":"red","x":20})"},
      {"saved without CRLF or BOM", "\xEF\xBB\xBFz\r\nb\r\n", "\xEF\xBB\xBFz\r\nb\r\nc\r\n",
       "Z\nb\nc\n", "Z\nb\n"},
      {"saved without the last break", "a\n", "a\nb\n", "A\nb", "A"},
      {"part of it was taken back by hand", "a\nb\nc\n", "A\nb\nC\n", "a\nb\nC\n", "a\nb\nc\n"},
  });
}

TEST_CASE("random edits of words merge exactly if they are to different sentences") {
  constexpr std::size_t kSentences = 5;
  constexpr std::size_t kWords = 4;
  constexpr const char* kLineBreaks[] = {"\n", "\r\n", "\r"};
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const std::string line_break = random.pick(kLineBreaks);
    const std::string ends[] = {". ", "?" + line_break, "." + line_break + line_break};
    std::vector<std::string> words;
    std::vector<std::string> gaps;
    for (std::size_t at = 0; at < kSentences * kWords; ++at) {
      words.push_back((at % kWords == 0 ? "Wort" : "слово") + std::to_string(at));
      const bool is_last = at % kWords == kWords - 1;
      gaps.push_back(is_last ? ends[random.below(3)] : (random.one_in(6) ? line_break : " "));
    }
    const std::size_t ours = random.below(words.size());
    const std::size_t theirs = random.below(words.size());
    const auto text = [&](bool with_ours, bool with_theirs) {
      std::string joined;
      for (std::size_t at = 0; at < words.size(); ++at) {
        joined += words[at] + (with_ours && at == ours ? "x" : "") +
                  (with_theirs && at == theirs ? "y" : "") + gaps[at];
      }
      return joined;
    };
    CHECK(vault::revert_edit(text(false, false), text(true, false), text(true, true))
              .value_or("conflict") ==
          (ours / kWords == theirs / kWords ? "conflict" : text(false, true)));
  }
}

TEST_CASE("respelt links in an undo") {
  check_merges({
      {"respelt again", "[[A]]", "[[B]]", "[[C]]", "conflict"},
      {"respelt again, and mended", "[[A]] [[A]]", "[[B]] [[B]]", "[[C]] [[B]]", "[[C]] [[A]]",
       Respelt::revert_or_yield},
      {"deleted", "x\n[[A]]\n", "x\n[[B]]\n", "x\n", "x\n", Respelt::revert_or_yield},
      {"its target stays", "[[A]]\n", "[[B]]\nMore.\n", "[[B]]\nMore.\n", "[[B]]\n", Respelt::keep},
  });
  CHECK(vault::with_mending("[[B]] [[B]]", "[[a]] [[B]]", "[[A]] [[A]]") == "[[a]] [[A]]");
}

}  // namespace
}  // namespace vc::testing
