#include "notes/search/ranked/variants.h"

#include <algorithm>
#include <cstdint>

#include "base/text/nearest.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/segment_cache.h"

namespace vc::notes {
namespace {

constexpr float kCompletionWeight = 0.5F;
constexpr float kCorrectionWeight = 0.5F;

// A cheap outline of a word. One typo changes its length by one at most, and two of its bits.
struct WordOutline {
  std::uint32_t characters = 0;
  std::uint32_t letters = 0;  // a bit for the last byte of each

  explicit WordOutline(std::string_view word) {
    for (std::size_t at = 0; at < word.size(); ++at) {
      if (at + 1 < word.size() && is_utf8_continuation(word[at + 1])) continue;
      ++characters;
      letters |= std::uint32_t{1} << (static_cast<unsigned char>(word[at]) % 32);
    }
  }

  bool may_be_within(const WordOutline& other, std::size_t typos) const {
    std::uint32_t lacking = letters & ~other.letters;
    std::uint32_t added = other.letters & ~letters;
    for (std::size_t typo = 0; typo < typos; ++typo) {  // each may explain one bit of both
      lacking &= lacking - 1;
      added &= added - 1;
    }
    return (lacking | added) == 0 && characters <= other.characters + typos &&
           other.characters <= characters + typos;
  }
};

std::vector<WordOutline> word_outlines(const Segment& segment) {
  const Dictionary& words = segment.postings(Field::word).terms;
  std::vector<WordOutline> outlines;
  outlines.reserve(words.size());
  for (TermId id = 0; id < words.size(); ++id) outlines.emplace_back(words.term(id));
  return outlines;
}

}  // namespace

bool is_completed(const RankedTerm& term) {
  constexpr std::size_t kShortestCompleted = 3;
  const std::size_t characters = count_characters(term.text);
  if (term.field == Field::pair) return characters == 1;
  return !term.exact && characters >= kShortestCompleted;
}

std::vector<Variant> completions_in(const Dictionary& terms, const RankedTerm& term) {
  std::vector<Variant> variants;
  for (const TermId id :
       terms.holding(term.text, {.at_start = true, .at_end = !is_completed(term)})) {
    const std::size_t size = terms.term(id).size();
    const float share = static_cast<float>(term.text.size()) / static_cast<float>(size);
    const bool is_itself = size == term.text.size() || term.field == Field::pair;
    variants.push_back({id, is_itself ? 1 : kCompletionWeight * share});
  }
  return variants;
}

std::size_t typos_allowed(const RankedTerm& term) {
  constexpr std::size_t kCharactersForEachTypo = 4;
  constexpr std::size_t kLongestCorrected = 40;
  const std::size_t characters = count_characters(term.text);
  if (term.exact || characters > kLongestCorrected || std::ranges::any_of(term.text, is_digit)) {
    return 0;
  }
  return std::min<std::size_t>(characters / kCharactersForEachTypo, 2);
}

std::vector<std::vector<Variant>> corrections_in(const Snapshot& snapshot, std::string_view word,
                                                 std::size_t typos) {
  static SegmentCache<std::vector<WordOutline>> cache;
  const WordOutline wanted(word);
  std::vector<std::vector<Variant>> of_parts;
  for (const auto& outlines : cache.of(snapshot, word_outlines)) {
    const Dictionary& words =
        snapshot.parts()[of_parts.size()].segment->postings(Field::word).terms;
    std::vector<Variant>& variants = of_parts.emplace_back();
    for (TermId id = 0; id < outlines->size(); ++id) {
      if (wanted.may_be_within((*outlines)[id], typos) &&
          edit_distance(word, words.term(id), typos) == typos) {
        variants.push_back({id, kCorrectionWeight / static_cast<float>(typos)});
      }
    }
  }
  return of_parts;
}

}  // namespace vc::notes
