// Snowball's stemmers, for words that are folded for search.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "notes/search/ask/languages.h"

struct sb_stemmer;

namespace vc::notes {

// For one thread.
class Stemmer {
 public:
  explicit Stemmer(LanguageId language);

  // Equal for the forms of one word.
  std::string stem(std::string_view word);

  // What all the forms that have this word's stem begin with, as near as can be said.
  std::string common_start(std::string_view word);

 private:
  std::string stem_once(std::string word);

  LanguageId language_;
  std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)> snowball_;
  std::vector<std::pair<std::string, std::string_view>> endings_;  // folded, and with accents
};

}  // namespace vc::notes
