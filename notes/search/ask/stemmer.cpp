#include "notes/search/ask/stemmer.h"

#include <libstemmer.h>

#include <algorithm>
#include <new>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/words/folded_text.h"

namespace vc::notes {
namespace {

constexpr std::size_t kLettersInPlaceOfStem = 5;
constexpr std::size_t kShortestStem = 3;

}  // namespace

Stemmer::Stemmer(LanguageId language) : language_(language), snowball_(nullptr, sb_stemmer_delete) {
  const Language& row = languages()[language];
  if (row.algorithm != nullptr) snowball_.reset(sb_stemmer_new(row.algorithm, "UTF_8"));
  for (const std::string_view ending : split_words(row.endings)) {
    endings_.emplace_back(fold_for_search(ending), ending);
  }
}

std::string Stemmer::stem_once(std::string word) {
  for (const auto& [folded, accented] : endings_) {
    if (!word.ends_with(folded)) continue;
    word.replace(word.size() - folded.size(), folded.size(), accented);
    break;
  }
  const sb_symbol* stem =
      sb_stemmer_stem(snowball_.get(), reinterpret_cast<const sb_symbol*>(word.data()),
                      static_cast<int>(word.size()));
  if (stem == nullptr) throw std::bad_alloc();
  const std::string_view text(reinterpret_cast<const char*>(stem),
                              static_cast<std::size_t>(sb_stemmer_length(snowball_.get())));
  return is_ascii(text) ? std::string(text) : fold_for_search(text);
}

std::string Stemmer::stem(std::string_view word) {
  if (std::ranges::any_of(word, is_digit)) return std::string(word);
  if (!snowball_) return std::string(first_characters(word, kLettersInPlaceOfStem));
  std::string stem = stem_once(std::string(word));
  if (language_ == kEnglish) return stem;
  // Without its accents an ending may come off only in part, and the rest then comes off now.
  std::string shorter = stem_once(stem);
  return count_characters(shorter) >= kShortestStem ? shorter : stem;
}

std::string Stemmer::common_start(std::string_view word) {
  std::string start = stem(word);
  // As in happy and happiness, or use and using.
  const bool last_letter_varies =
      language_ == kEnglish && (start.ends_with('i') || start.ends_with('e'));
  if (last_letter_varies && start.size() >= kShortestStem) start.pop_back();
  return start;
}

}  // namespace vc::notes
