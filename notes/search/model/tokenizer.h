// Splits text into a model's tokens, as its tokenizer.json says: WordPiece, Unigram or byte BPE.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace vc::notes {

using TokenId = std::int64_t;
using Tokens = std::vector<TokenId>;
using SplitIntoTokens = std::function<void(std::string_view valid_utf8, Tokens& tokens)>;

// Immutable; threads may share one.
class Tokenizer {
 public:
  static Result<Tokenizer> parse(std::string_view tokenizer_json);

  // With the tokens that open and close a text, and at most `most` in all. A note that spells out a
  // special token, such as [SEP], gets it as plain text.
  Tokens encode(std::string_view text, std::size_t most) const;

 private:
  SplitIntoTokens split_;
  Tokens opening_;
  Tokens closing_;
};

}  // namespace vc::notes
