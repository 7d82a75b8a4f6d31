// SentencePiece's Unigram, as XLM-RoBERTa has it: each word as its likeliest run of pieces.
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <memory>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/search/model/model_folder.h"
#include "notes/search/model/tokenizer_file.h"

namespace vc::notes {
namespace {

constexpr std::string_view kWordStartMark = "▁";
constexpr std::size_t kLongestPieceBytes = 64;  // 16 characters
constexpr float kUnknownPenalty = 10;

// SentencePiece's usual table: NFKC, with controls dropped and invisible characters as spaces.
std::string normalise_for_unigram(std::string_view text) {
  std::string clean;
  for (std::size_t at = 0; at < text.size(); at += decode_utf8(text, at).size) {
    const char32_t c = decode_utf8(text, at).code_point;
    if (is_unicode_space(c) || (c >= 0x200B && c <= 0x200F) || c == 0xFEFF || c == U'▁' ||
        c == kReplacementCharacter) {
      clean += ' ';
    } else if (c >= ' ' && c != 0x7F) {
      append_utf8(clean, c);
    }
  }
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> normal(
      utf8proc_NFKC(reinterpret_cast<const utf8proc_uint8_t*>(clean.c_str())), std::free);
  return normal ? reinterpret_cast<const char*>(normal.get()) : clean;
}

class Unigram {
 public:
  Unigram(TokenizerFile file, TokenId unknown)
      : vocabulary_(std::move(file.vocabulary)),
        scores_(std::move(file.scores)),
        unknown_(unknown),
        unknown_score_(std::ranges::min(scores_) - kUnknownPenalty) {}

  void split(std::string_view text, Tokens& tokens) const {
    const std::string normal = normalise_for_unigram(text);
    for (const std::string_view word : split_words(normal)) {
      add_word(std::string(kWordStartMark).append(word), tokens);
    }
  }

 private:
  // The best way to some place in the word.
  struct Way {
    double score = -std::numeric_limits<double>::infinity();
    std::size_t from = 0;
    TokenId last = 0;
  };

  void add_word(std::string_view word, Tokens& tokens) const {
    std::vector<Way> ways(word.size() + 1);
    ways[0].score = 0;
    for (std::size_t begin = 0; begin < word.size(); begin += decode_utf8(word, begin).size) {
      for (std::size_t end = begin; end < word.size() && end - begin < kLongestPieceBytes;) {
        const bool is_one_character = end == begin;
        end += decode_utf8(word, end).size;
        auto id = vocabulary_.find(word.substr(begin, end - begin));
        // Special tokens have the score 0.
        if (id && (std::cmp_greater_equal(*id, scores_.size()) || scores_[*id] == 0)) id.reset();
        if (!id && !is_one_character) continue;
        const double score = ways[begin].score + (id ? scores_[*id] : unknown_score_);
        if (score > ways[end].score) ways[end] = {score, begin, id.value_or(unknown_)};
      }
    }
    Tokens backwards;
    for (std::size_t end = word.size(); end > 0; end = ways[end].from) {
      const TokenId id = ways[end].last;
      if (id != unknown_ || backwards.empty() || backwards.back() != id) backwards.push_back(id);
    }
    tokens.insert(tokens.end(), backwards.rbegin(), backwards.rend());
  }

  Vocabulary vocabulary_;
  std::vector<float> scores_;
  TokenId unknown_;
  float unknown_score_;
};

}  // namespace

Result<SplitIntoTokens> unigram_splitter(TokenizerFile file) {
  const auto unknown = parse_integer(file.setting("/model/unk_id"));
  if (!unknown) return unusable_model("its tokenizer has no token for what it does not know");
  return SplitIntoTokens(
      std::bind_front(&Unigram::split, std::make_shared<const Unigram>(std::move(file), *unknown)));
}

}  // namespace vc::notes
