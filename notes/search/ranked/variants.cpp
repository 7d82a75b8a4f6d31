#include "notes/search/ranked/variants.h"

#include <algorithm>
#include <bit>

#include "base/text/nearest.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::notes {
namespace {

constexpr float kCompletionWeight = 0.5F;
constexpr float kCorrectionWeight = 0.5F;

// A cheap outline of a word. One typo changes its length by one at most, and two of its bits.
struct WordOutline {
  std::size_t characters = 0;
  std::uint64_t letters = 0;  // a bit for the last byte of each

  explicit WordOutline(std::string_view word) {
    for (std::size_t at = 0; at < word.size(); ++at) {
      if (at + 1 < word.size() && is_utf8_continuation(word[at + 1])) continue;
      ++characters;
      letters |= std::uint64_t{1} << (static_cast<unsigned char>(word[at]) % 64);
    }
  }

  bool may_be_within(const WordOutline& other, std::size_t typos) const {
    const auto lacking = [](std::uint64_t bits) -> std::size_t { return std::popcount(bits); };
    return characters <= other.characters + typos && other.characters <= characters + typos &&
           lacking(letters & ~other.letters) <= typos && lacking(other.letters & ~letters) <= typos;
  }
};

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

std::vector<Variant> corrections_in(const Dictionary& terms, std::string_view word,
                                    std::size_t typos) {
  const WordOutline wanted(word);
  std::vector<Variant> variants;
  for (TermId id = 0; id < terms.size(); ++id) {
    const std::string_view term = terms.term(id);
    if (term.size() + typos < wanted.characters || term.size() > word.size() + 4 * typos) continue;
    if (wanted.may_be_within(WordOutline(term), typos) &&
        edit_distance(word, term, typos) == typos) {
      variants.push_back({id, kCorrectionWeight / static_cast<float>(typos)});
    }
  }
  return variants;
}

}  // namespace vc::notes
