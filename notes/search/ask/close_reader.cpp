#include "notes/search/ask/close_reader.h"

#include <algorithm>

#include "base/hash.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/index/scan/searchable_text.h"
#include "notes/search/ask/word_scores.h"
#include "notes/search/excerpts.h"

namespace vc::notes {
namespace {

constexpr float kUsesForOwnHeading = 2;
constexpr float kUsesForContext = 0.5F;         // a heading further up, or the file's name
constexpr float kPhraseWorth = 0.5F;            // of the commoner of two terms that stand as asked
constexpr std::size_t kLongestGapInPhrase = 8;  // " of the "
constexpr float kFrontmatterDoubt = 0.6F;       // it repeats the name, and seldom answers
constexpr std::size_t kMostWordsNamed = 20;
constexpr std::size_t kTopicReach = 400;

std::uint64_t size_bit(std::string_view word) {
  return std::uint64_t{1} << (word.size() % 64);
}

template <typename Found>
std::span<const Found> found_within(std::span<const Found> found, Range range) {
  const auto begin_of = [](const Found& each) { return each.range.begin; };
  return {std::ranges::lower_bound(found, range.begin, {}, begin_of),
          std::ranges::lower_bound(found, range.end, {}, begin_of)};
}

}  // namespace

FormTable::FormTable(const Question& question, std::span<const float> worth_of_term)
    : question_(question), worth_(worth_of_term) {
  for (std::size_t term = 0; term < question.terms.size(); ++term) {
    for (const TermForm& form : question.terms[term].forms) {
      entries_[form.text].push_back({term, form.languages});
      sizes_by_first_byte_[static_cast<std::uint8_t>(form.text[0])] |= size_bit(form.text);
    }
  }
}

std::span<const FormTable::Entry> FormTable::find(std::string_view word) const {
  if ((sizes_by_first_byte_[static_cast<std::uint8_t>(word[0])] & size_bit(word)) == 0) return {};
  const auto found = entries_.find(word);
  return found == entries_.end() ? std::span<const Entry>() : found->second;
}

std::vector<CloseReader::Found> CloseReader::find_terms(std::string_view text,
                                                        LanguageId language) {
  folded_.assign(text);
  terms_.assign(folded_);
  std::vector<Found> found;
  for (const std::span<const Term> terms : {terms_.words(), terms_.pairs()}) {
    const auto earlier = static_cast<std::ptrdiff_t>(found.size());
    for (const Term word : terms) {
      for (const FormTable::Entry entry : forms_->find(word.of(folded_))) {
        if ((entry.languages & only_language(language)) == 0) continue;
        const QuestionTerm& term = forms_->question().terms[entry.term];
        Range range = word.range();
        if (term.field == Field::pair) range.end = range.begin + term.text.size();
        found.push_back({folded_.source(range), entry.term, range.of(folded_.text())});
      }
    }
    std::inplace_merge(
        found.begin(), found.begin() + earlier, found.end(),
        [](const Found& a, const Found& b) { return a.range.begin < b.range.begin; });
  }
  return found;
}

float CloseReader::score(const Passage& passage, std::span<const Found> found,
                         std::span<const Found> in_name) {
  const std::span<const Found> in_text = found_within(found, passage.range);
  const std::vector<QuestionTerm>& terms = forms_->question().terms;
  tallies_.assign(terms.size(), {});
  const auto count = [&](std::span<const Found> some, float uses) {
    if (some.empty()) return;
    for (Tally& tally : tallies_) tally.last_end = 0;
    for (const Found& each : some) {
      Tally& tally = tallies_[each.term];
      if (const auto before = terms[each.term].follows; before && tallies_[*before].last_end > 0) {
        tally.follows_as_asked |=
            each.range.begin <= tallies_[*before].last_end + kLongestGapInPhrase;
      }
      tally.uses += uses;
      tally.last_end = each.range.end;
    }
  };
  count(in_name, kUsesForContext);
  for (const Range& heading : passage.trail) {
    const bool is_own = &heading == &passage.trail.back() && !passage.range.empty();
    count(found_within(found, heading), is_own ? kUsesForOwnHeading : kUsesForContext);
  }
  // Passages are much of a size, so length counts for less than it does for files.
  count(in_text, 1 / (0.6F + 0.6F * static_cast<float>(passage.range.size()) / kLongestPassage));

  float sum = 0;
  for (std::size_t term = 0; term < terms.size(); ++term) {
    sum += forms_->worth(term) * earned_by_uses(tallies_[term].uses);
    if (const auto before = terms[term].follows; before && tallies_[term].follows_as_asked) {
      sum += kPhraseWorth * std::min(forms_->worth(term), forms_->worth(*before));
    }
  }
  return passage.is_frontmatter ? sum * kFrontmatterDoubt : sum;
}

std::vector<std::uint16_t> CloseReader::topic_round(std::string_view text, Range passage) {
  folded_.assign(
      with_context(text, passage, {kTopicReach, kTopicReach, Reach::Unit::byte}).of(text));
  terms_.assign(folded_);
  std::vector<std::uint16_t> topic;
  for (const std::span<const Term> terms : {terms_.words(), terms_.pairs()}) {
    for (const Term term : terms) {
      // Short words are mostly grammar, and six letters do for a stem.
      const std::string_view word = term.of(folded_);
      if (word.size() < 4) continue;
      const std::size_t stem_bytes = static_cast<std::uint8_t>(word[0]) < 0x80 ? 6 : 12;
      topic.push_back((stable_hash(word.substr(0, stem_bytes)) >> 20) % kTopicHashes);
    }
  }
  std::ranges::sort(topic);
  return topic;
}

CloseReading CloseReader::read(const IndexedFile& file, LanguageId language,
                               std::span<const float> nearness) {
  CloseReading reading;
  if (!read_searchable_text(*files_, file, reading.text)) reading.text.clear();
  const auto name_words = [&](std::span<const Found> some) {
    for (const Found& each : some) {
      reading.has_other_form |= each.form != forms_->question().terms[each.term].text;
      std::vector<std::string>& named = reading.found_words;
      if (named.size() < kMostWordsNamed && std::ranges::count(named, each.form) == 0) {
        named.emplace_back(each.form);
      }
    }
  };
  const std::vector<Found> in_name = find_terms(base_name(file.path), language);
  name_words(in_name);
  const std::vector<Found> found = find_terms(reading.text, language);
  name_words(found);

  std::vector<Passage> passages = passages_of(file, reading.text);
  if (passages.empty()) return reading;
  std::vector<float> scores;
  scores.reserve(passages.size());
  for (const Passage& passage : passages) scores.push_back(score(passage, found, in_name));
  reading.score = std::ranges::max(scores);
  for (std::size_t index = 0; index < passages.size(); ++index) {
    if (reading.score > 0) scores[index] /= reading.score;
    if (index < nearness.size()) scores[index] += nearness[index];
    // Where nothing speaks for any passage, the first that has prose is shown.
    if (!passages[index].is_frontmatter && !passages[index].range.empty()) scores[index] += 1e-3F;
  }
  reading.best = std::move(passages[std::ranges::max_element(scores) - scores.begin()]);

  for (const Range part : {reading.best.heading_line, reading.best.range}) {
    for (const Found& each : found_within<Found>(found, part)) {
      if (reading.matches.empty() || reading.matches.back().end < each.range.begin) {
        reading.matches.push_back(each.range);
      }
      reading.matches.back().end = std::max(reading.matches.back().end, each.range.end);
    }
  }
  reading.topic = topic_round(reading.text, reading.best.range);
  return reading;
}

}  // namespace vc::notes
