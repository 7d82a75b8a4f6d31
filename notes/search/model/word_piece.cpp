// BERT's tokenizer: words and punctuation, each as the longest pieces that the vocabulary has.
#include <utf8proc.h>

#include <array>
#include <memory>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/search/model/model_folder.h"
#include "notes/search/model/tokenizer_file.h"

namespace vc::notes {
namespace {

constexpr std::size_t kLongestSplitWord = 100;

// Not kana or Hangul.
bool is_han_for_bert(utf8proc_int32_t c) {
  return (c >= 0x4E00 && c <= 0x9FFF) || (c >= 0x3400 && c <= 0x4DBF) ||
         (c >= 0xF900 && c <= 0xFAFF) || (c >= 0x20000 && c <= 0x2A6DF) ||
         (c >= 0x2A700 && c <= 0x2CEAF) || (c >= 0x2F800 && c <= 0x2FA1F);
}

bool is_punctuation_for_bert(utf8proc_int32_t c) {
  if (c < 0x80) return !is_ascii_alnum(static_cast<char>(c));
  return utf8proc_category_string(c)[0] == 'P';
}

class WordPiece {
 public:
  WordPiece(TokenizerFile file, TokenId unknown)
      : vocabulary_(std::move(file.vocabulary)),
        prefix_(file.setting("/model/continuing_subword_prefix")),
        unknown_(unknown),
        lowers_(file.setting_in("/normalizer", "/lowercase") == "true") {
    const std::string_view strips = file.setting_in("/normalizer", "/strip_accents");
    strips_accents_ = strips.empty() ? lowers_ : strips == "true";
  }

  void split(std::string_view text, Tokens& tokens) const {
    std::string word;
    const auto end_word = [&] { add_word(std::exchange(word, {}), tokens); };
    for (const utf8proc_int32_t character : normalise(text)) {
      const bool stands_alone = is_han_for_bert(character) || is_punctuation_for_bert(character);
      if (stands_alone) end_word();
      if (character != ' ') append_utf8(word, static_cast<char32_t>(character));
      if (stands_alone) end_word();
    }
    end_word();
  }

 private:
  std::vector<utf8proc_int32_t> normalise(std::string_view text) const {
    std::vector<utf8proc_int32_t> normal;
    for (std::size_t at = 0; at < text.size(); at += decode_utf8(text, at).size) {
      const auto character = static_cast<utf8proc_int32_t>(decode_utf8(text, at).code_point);
      const char category = utf8proc_category_string(character)[0];
      if (category == 'Z' || character == '\t' || character == '\n' || character == '\r') {
        normal.push_back(' ');
        continue;
      }
      const bool is_control =
          category == 'C' && utf8proc_category(character) != UTF8PROC_CATEGORY_CN;
      if (is_control || character == kReplacementCharacter) continue;
      std::array<utf8proc_int32_t, 8> parts{character};
      const utf8proc_ssize_t count =
          strips_accents_ ? utf8proc_decompose_char(character, parts.data(), parts.size(),
                                                    UTF8PROC_DECOMPOSE, nullptr)
                          : 1;
      for (utf8proc_ssize_t part = 0; part < count; ++part) {
        if (strips_accents_ && utf8proc_category(parts[part]) == UTF8PROC_CATEGORY_MN) continue;
        normal.push_back(lowers_ ? utf8proc_tolower(parts[part]) : parts[part]);
      }
    }
    return normal;
  }

  void add_word(std::string_view word, Tokens& tokens) const {
    const std::size_t before = tokens.size();
    bool is_known = count_characters(word) <= kLongestSplitWord;
    for (std::size_t begin = 0; is_known && begin < word.size();) {
      std::string piece = (begin > 0 ? prefix_ : "") + std::string(word.substr(begin));
      std::size_t end = word.size();
      for (; end > begin && !vocabulary_.find(piece); --end) piece.pop_back();
      is_known = end > begin;
      tokens.push_back(vocabulary_.find(piece).value_or(unknown_));
      begin = end;
    }
    if (is_known) return;
    tokens.resize(before);
    tokens.push_back(unknown_);
  }

  Vocabulary vocabulary_;
  std::string prefix_;
  TokenId unknown_;
  bool lowers_;
  bool strips_accents_;
};

}  // namespace

Result<SplitIntoTokens> word_piece_splitter(TokenizerFile file) {
  const auto unknown = file.vocabulary.find(file.setting("/model/unk_token"));
  if (!unknown) return unusable_model("its tokenizer has no token for what it does not know");
  return SplitIntoTokens(std::bind_front(
      &WordPiece::split, std::make_shared<const WordPiece>(std::move(file), *unknown)));
}

}  // namespace vc::notes
