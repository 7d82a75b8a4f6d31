// Splits folded text into the terms that the index holds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "notes/index/words/folded_text.h"

namespace vc::notes {

struct Term {
  std::uint32_t begin;
  std::uint32_t end;

  Range range() const { return {begin, end}; }
  std::string_view of(const FoldedText& text) const {
    return {text.text().data() + begin, end - begin};
  }
};

// Reuse one for many texts: it keeps its memory. Both lists are in the order of the text.
class Terms {
 public:
  Terms() = default;
  explicit Terms(const FoldedText& text) { assign(text); }

  void assign(const FoldedText& folded);

  // The runs of letters and digits.
  std::span<const Term> words() const { return words_; }

  // In unspaced scripts, one term for each character: it with the next, or alone at a run's end.
  // A character then occurs exactly as often as the terms that start with it.
  std::span<const Term> pairs() const { return pairs_; }

 private:
  void split_beyond_ascii(std::string_view text, Term run);

  std::vector<std::uint32_t> edges_;
  std::vector<Term> words_;
  std::vector<Term> pairs_;
};

// One for each run of ASCII letters, digits and '_', and one for each Han, kana or Hangul
// character: the measure of length that note counters for Chinese and English share.
std::size_t count_word_units(std::string_view text);

}  // namespace vc::notes
