// A tokenizer.json, read without a tree: it may hold a million strings.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "notes/search/model/tokenizer.h"

namespace vc::notes {

class Vocabulary {
 public:
  void add(std::string piece, TokenId id) { ids_.try_emplace(std::move(piece), id); }

  std::optional<TokenId> find(std::string_view piece) const {
    const auto found = ids_.find(piece);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)
  };

  std::unordered_map<std::string, TokenId, Hash, std::equal_to<>> ids_;
};

struct TokenizerFile {
  static std::optional<TokenizerFile> parse(std::string_view json);

  // By a path such as "/model/type". Empty if there is none, or it is null.
  std::string_view setting(const std::string& path) const;
  // The first in or below `section` whose path ends so.
  std::string_view setting_in(const std::string& section, std::string_view ending) const;
  // Whether a step of that type is in or below `section`.
  bool has_step(const std::string& section, std::string_view type) const;

  std::map<std::string, std::string> settings;
  Vocabulary vocabulary;
  std::vector<float> scores;  // by id, for Unigram
};

Result<SplitIntoTokens> word_piece_splitter(TokenizerFile file);
Result<SplitIntoTokens> unigram_splitter(TokenizerFile file);
Result<SplitIntoTokens> byte_pair_splitter(TokenizerFile file);

}  // namespace vc::notes
