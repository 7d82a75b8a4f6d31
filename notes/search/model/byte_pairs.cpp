// Byte-level BPE: a regex cuts the text, and in each cut the pair with the lowest id joins first.
#include <algorithm>
#include <array>
#include <chrono>
#include <limits>
#include <memory>

#include "base/regex.h"
#include "base/text/unicode.h"
#include "notes/search/model/model_folder.h"
#include "notes/search/model/tokenizer_file.h"

namespace vc::notes {
namespace {

// GPT-2's, which a file that names no pattern means.
constexpr std::string_view kUsualCuts =
    R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)";

// The vocabulary writes each byte as a visible character: itself, or else the next from U+0100.
std::array<std::string, 256> byte_spellings() {
  std::array<std::string, 256> spellings;
  char32_t stand_in = 0x100;
  for (char32_t byte = 0; byte < spellings.size(); ++byte) {
    const bool is_visible = (byte > ' ' && byte < 0x7F) || (byte > 0xA0 && byte != 0xAD);
    append_utf8(spellings[byte], is_visible ? byte : stand_in++);
  }
  return spellings;
}

class BytePairs {
 public:
  BytePairs(TokenizerFile file, Regex cuts)
      : vocabulary_(std::move(file.vocabulary)),
        cuts_(std::move(cuts)),
        composes_(file.has_step("/normalizer", "NFC")),
        adds_space_(file.setting_in("/pre_tokenizer", "/add_prefix_space") == "true") {}

  void split(std::string_view given, Tokens& tokens) const {
    std::string text = composes_ ? to_nfc(given) : std::string(given);
    if (adds_space_ && !text.starts_with(' ')) text.insert(0, " ");
    // A thread of low priority may be kept waiting for long.
    const RegexBudget budget(std::chrono::minutes(1), std::chrono::minutes(1));
    std::ignore = cuts_.for_each_match(text, budget, [&](const RegexMatch& match) {
      add_cut(match.range.of(text), tokens);
      return true;
    });
  }

 private:
  static constexpr TokenId kNoToken = std::numeric_limits<TokenId>::max();

  void add_cut(std::string_view cut, Tokens& tokens) const {
    std::string spelt;
    std::vector<std::size_t> edges{0};
    for (const char byte : cut) {
      spelt += spellings_[static_cast<std::uint8_t>(byte)];
      edges.push_back(spelt.size());
    }
    const auto id_between = [&](std::size_t first, std::size_t last) {
      return vocabulary_.find(Range{edges[first], edges[last]}.of(spelt)).value_or(kNoToken);
    };
    if (id_between(0, cut.size()) != kNoToken) edges = {0, spelt.size()};

    std::vector<TokenId> joined;  // what each piece would be with the next
    for (std::size_t at = 0; at + 2 < edges.size(); ++at) joined.push_back(id_between(at, at + 2));
    while (!joined.empty()) {
      const auto best = std::ranges::min_element(joined);
      if (*best == kNoToken) break;
      const auto at = static_cast<std::size_t>(best - joined.begin());
      edges.erase(edges.begin() + (best - joined.begin()) + 1);
      joined.erase(best);
      if (at > 0) joined[at - 1] = id_between(at - 1, at + 1);
      if (at < joined.size()) joined[at] = id_between(at, at + 2);
    }
    for (std::size_t at = 0; at + 1 < edges.size(); ++at) {
      if (const TokenId id = id_between(at, at + 1); id != kNoToken) tokens.push_back(id);
    }
  }

  Vocabulary vocabulary_;
  Regex cuts_;
  bool composes_;
  bool adds_space_;
  std::array<std::string, 256> spellings_ = byte_spellings();
};

}  // namespace

Result<SplitIntoTokens> byte_pair_splitter(TokenizerFile file) {
  const std::string_view pattern = file.setting_in("/pre_tokenizer", "/pattern/Regex");
  Result<Regex> cuts = Regex::compile(pattern.empty() ? kUsualCuts : pattern);
  if (!cuts) return unusable_model("its tokenizer's pattern is not understood");
  return SplitIntoTokens(std::bind_front(
      &BytePairs::split, std::make_shared<const BytePairs>(std::move(file), *std::move(cuts))));
}

}  // namespace vc::notes
