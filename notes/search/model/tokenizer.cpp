#include "notes/search/model/tokenizer.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/search/model/model_folder.h"
#include "notes/search/model/tokenizer_file.h"

namespace vc::notes {
namespace {

void add_if_token(std::string_view id, Tokens& tokens) {
  if (const auto number = parse_integer(id)) tokens.push_back(*number);
}

void read_frame(const TokenizerFile& file, Tokens& opening, Tokens& closing) {
  const auto of_processor = [&](const std::string& ending) {
    return file.setting_in("/post_processor", ending);
  };
  add_if_token(of_processor("/cls/1"), opening);
  add_if_token(of_processor("/sep/1"), closing);
  Tokens* side = &opening;
  for (std::size_t place = 0;; ++place) {
    const auto special = of_processor(fmt::format("/single/{}/SpecialToken/id", place));
    if (!special.empty()) {
      add_if_token(of_processor(fmt::format("/special_tokens/{}/ids/0", special)), *side);
    } else if (!of_processor(fmt::format("/single/{}/Sequence/id", place)).empty()) {
      side = &closing;
    } else {
      return;
    }
  }
}

Result<SplitIntoTokens> splitter_for(TokenizerFile file) {
  // Old files do not name their type.
  if (!file.scores.empty()) return unigram_splitter(std::move(file));
  if (file.has_step("/pre_tokenizer", "ByteLevel")) return byte_pair_splitter(std::move(file));
  if (file.has_step("/pre_tokenizer", "BertPreTokenizer")) {
    return word_piece_splitter(std::move(file));
  }
  return unusable_model("its tokenizer is not WordPiece, Unigram or byte-level BPE");
}

}  // namespace

Result<Tokenizer> Tokenizer::parse(std::string_view tokenizer_json) {
  std::optional<TokenizerFile> file = TokenizerFile::parse(tokenizer_json);
  if (!file) return unusable_model("its tokenizer.json is not JSON");
  Tokenizer tokenizer;
  read_frame(*file, tokenizer.opening_, tokenizer.closing_);
  VC_TRY(tokenizer.split_, splitter_for(*std::move(file)));
  return tokenizer;
}

Tokens Tokenizer::encode(std::string_view text, std::size_t most) const {
  Tokens tokens = opening_;
  split_(to_valid_utf8(text), tokens);
  tokens.resize(std::min(tokens.size(), most - std::min(most, closing_.size())));
  tokens.insert(tokens.end(), closing_.begin(), closing_.end());
  return tokens;
}

}  // namespace vc::notes
