// The languages whose words are stemmed, and how to tell them. All words here are folded for
// search.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace vc::notes {

using LanguageId = std::uint8_t;    // an index into languages()
using LanguageSet = std::uint32_t;  // a bit for each

inline constexpr LanguageId kEnglish = 0;
inline constexpr LanguageId kNoLanguage = 31;
inline constexpr LanguageSet kEveryLanguage = ~LanguageSet{0};

constexpr LanguageSet only_language(LanguageId language) {
  return LanguageSet{1} << language;
}

// Each list is separated by spaces.
struct Language {
  const char* algorithm;        // Snowball's; null if it has none, and a word's start must do
  std::string_view markers;     // very common here and rare elsewhere: they tell a note's language
  std::string_view stop_words;  // beside the markers, those that say nothing of a topic
  std::string_view endings{};  // with their accents, which Snowball needs and the index has dropped
  char32_t first_letter = 0;   // of its script's block, if the script alone tells the language
  char32_t last_letter = 0;
};

std::span<const Language> languages();

std::optional<LanguageId> language_of_script(std::string_view word);

// The languages in which this is a stop word or a marker.
LanguageSet stop_word_in(std::string_view word);

}  // namespace vc::notes
