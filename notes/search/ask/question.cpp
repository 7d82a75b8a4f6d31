#include "notes/search/ask/question.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "base/parallel.h"
#include "base/text/unicode.h"
#include "notes/index/segment_cache.h"
#include "notes/index/words/words.h"
#include "notes/search/ask/light_words.h"
#include "notes/search/ask/stemmer.h"
#include "notes/search/ask/word_scores.h"
#include "notes/search/ask/word_starts.h"

namespace vc::notes {
namespace {

constexpr std::size_t kMostQuestionTerms = 128;
constexpr std::size_t kTermsOfNote = 20;
// Many Chinese words and Korean nouns are one character, but most characters are part of a word.
constexpr float kLoneCharacterWeight = 0.3F;
constexpr float kLightWordWeight = 0.3F;

bool may_be_a_word_alone(char32_t character) {
  return (character >= 0x3400 && character <= 0xD7FF) || character >= 0x20000;
}

// The language with the most stop words among these; the vault settles a tie.
LanguageId language_of_words(const FoldedText& folded, const Terms& terms,
                             const NoteLanguages& note_languages) {
  std::array<std::size_t, kNoLanguage> votes{};
  for (const Term word : terms.words()) {
    const LanguageSet voted = stop_word_in(word.of(folded));
    for (LanguageId id = 0; voted != 0 && id < kNoLanguage; ++id) votes[id] += voted >> id & 1;
  }
  // One word is no evidence of a language that no note is in: "dan", "die", "man".
  const LanguageSet likely = note_languages.present() | only_language(kEnglish);
  for (LanguageId id = 0; id < kNoLanguage; ++id) {
    const bool by_script = id < languages().size() && languages()[id].first_letter != 0;
    if (by_script || (votes[id] == 1 && (likely & only_language(id)) == 0)) votes[id] = 0;
  }
  const std::size_t most = std::ranges::max(votes);
  LanguageSet leaders = 0;
  for (LanguageId id = 0; id < kNoLanguage; ++id) {
    if (votes[id] == most) leaders |= only_language(id);
  }
  return note_languages.commonest_of(leaders);
}

bool is_stop_word(std::string_view word, LanguageId language) {
  return (stop_word_in(word) & only_language(language_of_script(word).value_or(language))) != 0;
}

std::vector<std::shared_ptr<const WordStarts>> word_starts_of(const Snapshot& snapshot) {
  static SegmentCache<WordStarts> cache;
  return cache.of(snapshot, [](const Segment& segment) {
    return WordStarts(segment.postings(Field::word).terms);
  });
}

class FormFinder {
 public:
  FormFinder(const Snapshot& snapshot, const NoteLanguages& note_languages, LanguageId asked_in)
      : snapshot_(snapshot),
        word_starts_(word_starts_of(snapshot)),
        asked_in_(asked_in),
        usual_(note_languages.commonest_of(kEveryLanguage)),
        languages_(note_languages.present() | only_language(asked_in) | only_language(usual_)) {}

  void add_forms(QuestionTerm& term) {
    forms_ = {{term.text, kEveryLanguage}};
    starting_with_.clear();
    if (term.field == Field::word) {
      add_inflections(term.text);
    } else if (count_characters(term.text) == 1) {
      add_pairs_starting_with(term.text);
    }
    for (const auto& [text, holds_in] : forms_) term.forms.push_back({text, holds_in});
  }

 private:
  void add_pairs_starting_with(std::string_view character) {
    for (const SnapshotPart& part : snapshot_.parts()) {
      const Dictionary& pairs = part.segment->postings(Field::pair).terms;
      for (const TermId id : pairs.holding(character, {.at_start = true})) {
        forms_[std::string(pairs.term(id))] = kEveryLanguage;
      }
    }
  }

  void add_inflections(const std::string& word) {
    if (const auto language = language_of_script(word)) {
      add_same_stem(word, *language, kEveryLanguage);
      return;
    }
    for (LanguageId language = 0; language < kNoLanguage; ++language) {
      if ((languages_ & only_language(language)) == 0) continue;
      const bool assumed = language == asked_in_ || language == usual_;
      add_same_stem(word, language,
                    only_language(language) | (assumed ? only_language(kNoLanguage) : 0));
    }
  }

  // The index has no stems, so the words that begin alike are stemmed now. They are few.
  void add_same_stem(const std::string& word, LanguageId language, LanguageSet holds_in) {
    Stemmer& stemmer = stemmers_.try_emplace(language, language).first->second;
    const std::string stem = stemmer.stem(word);
    std::vector<std::string> starts{stemmer.common_start(word)};
    if (count_characters(starts[0]) < 2) return;
    // Some languages inflect at the front too.
    if (!word.starts_with(starts[0])) starts.push_back(word);
    if (language == language_of_script("ال")) {
      for (const char* article : {"ال", "وال", "بال", "لل"}) starts.push_back(article + stem);
    }
    for (const std::string& start : starts) {
      for (const std::string_view other : words_starting_with(start)) {
        if (stemmer.stem(other) == stem) forms_[std::string(other)] |= holds_in;
      }
    }
  }

  const std::vector<std::string_view>& words_starting_with(const std::string& start) {
    const auto [entry, is_new] = starting_with_.try_emplace(start);
    std::vector<std::string_view>& found = entry->second;
    if (!is_new) return found;
    // Thousands of words begin with two or three letters, and the long ones are other words.
    const std::size_t letters = count_characters(start);
    const std::size_t longest = letters == 2 ? 5 : letters == 3 ? 8 : SIZE_MAX;
    std::unordered_set<std::string_view> seen;
    for (const auto& of_segment : word_starts_) {
      for (const std::string_view word : of_segment->starting_with(start)) {
        if (word.size() > longest && count_characters(word) > longest) continue;
        if (seen.insert(word).second) found.push_back(word);
      }
    }
    return found;
  }

  const Snapshot& snapshot_;
  std::vector<std::shared_ptr<const WordStarts>> word_starts_;
  LanguageId asked_in_;
  LanguageId usual_;
  LanguageSet languages_;
  std::map<LanguageId, Stemmer> stemmers_;

  // Of the term in hand.
  std::map<std::string, LanguageSet> forms_;
  std::map<std::string, std::vector<std::string_view>> starting_with_;
};

void add_forms_to_all(Question& question, const Snapshot& snapshot,
                      const NoteLanguages& note_languages, LanguageId asked_in) {
  std::vector<std::optional<FormFinder>> finders(worker_count());
  parallel_for(question.terms.size(), terms_worth_a_thread(snapshot),
               [&](std::size_t term, std::size_t worker) {
                 std::optional<FormFinder>& finder = finders[worker];
                 if (!finder) finder.emplace(snapshot, note_languages, asked_in);
                 finder->add_forms(question.terms[term]);
               });
}

// Its place among the terms. A repeat adds nothing.
std::optional<std::size_t> add_question_term(Question& question, QuestionTerm term) {
  const auto known = std::ranges::find(question.terms, term.text, &QuestionTerm::text);
  if (known != question.terms.end()) return known - question.terms.begin();
  if (question.terms.size() == kMostQuestionTerms) return std::nullopt;
  question.terms.push_back(std::move(term));
  return question.terms.size() - 1;
}

void add_unspaced_terms(Question& question, const FoldedText& folded, std::span<const Term> pairs) {
  std::optional<std::size_t> previous;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    const std::string_view pair = pairs[index].of(folded);
    const bool continues_run = index > 0 && pairs[index - 1].end > pairs[index].begin;
    if (continues_run && count_characters(pair) == 1) continue;
    previous = add_question_term(question, {.text = std::string(pair),
                                            .field = Field::pair,
                                            .weight = is_light_pair(pair) ? kLightWordWeight : 1,
                                            .follows = continues_run ? previous : std::nullopt});
  }
  for (const Term pair : pairs) {
    const Utf8Char first = decode_utf8(pair.of(folded), 0);
    const std::string_view character = pair.of(folded).substr(0, first.size);
    if (!may_be_a_word_alone(first.code_point) || is_light_pair(character)) continue;
    add_question_term(
        question,
        {.text = std::string(character), .field = Field::pair, .weight = kLoneCharacterWeight});
  }
}

std::size_t count_holders(const Snapshot& snapshot, const QuestionTerm& term) {
  const TermKey key(term.text);
  std::size_t holders = 0;
  for (const SnapshotPart& part : snapshot.parts()) {
    const Postings& postings = part.segment->postings(term.field);
    const auto id = postings.terms.find(key);
    if (!id) continue;
    // A long list has two bytes a file, near enough.
    constexpr std::size_t kLongList = 2'000;
    if (const std::size_t bytes = postings.starts[*id + 1] - postings.starts[*id];
        bytes > kLongList) {
      holders += bytes / 2;
    } else {
      part.for_each(term.field, *id, [&](FileId, Usage) { ++holders; });
    }
  }
  return holders;
}

void keep_weightiest(std::vector<QuestionTerm>& terms, std::size_t count) {
  std::ranges::sort(terms, [](const QuestionTerm& a, const QuestionTerm& b) {
    // Of words that are used as often, the longer are the rarer.
    return std::tuple(b.weight, b.text.size(), std::string_view(a.text)) <
           std::tuple(a.weight, a.text.size(), std::string_view(b.text));
  });
  if (terms.size() > count) terms.resize(count);
}

}  // namespace

std::size_t terms_worth_a_thread(const Snapshot& snapshot) {
  constexpr std::size_t kFilesWorthAThreadForOneTerm = 10'000;
  return kFilesWorthAThreadForOneTerm / (1 + std::size_t{snapshot.id_limit()});
}

Question question_from_words(const Snapshot& snapshot, const NoteLanguages& note_languages,
                             std::string_view words) {
  const FoldedText folded(words);
  const Terms terms(folded);
  const LanguageId language = language_of_words(folded, terms, note_languages);
  const auto says_nothing = [&](Term word) {
    // In capitals it is a name: IT, WHO, US.
    const std::string_view written = folded.source(word.range()).of(words);
    const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    const bool is_name = written.size() > 1 && std::ranges::all_of(written, is_capital) &&
                         std::ranges::any_of(words, [](char c) { return c >= 'a' && c <= 'z'; });
    return !is_name && is_stop_word(word.of(folded), language);
  };
  const bool keep_all = terms.pairs().empty() && std::ranges::all_of(terms.words(), says_nothing);

  Question question;
  std::optional<std::size_t> previous;
  for (const Term word : terms.words()) {
    if (!keep_all && says_nothing(word)) continue;
    previous = add_question_term(
        question, {.text = std::string(word.of(folded)),
                   .weight = is_light_word(word.of(folded), language) ? kLightWordWeight : 1,
                   .follows = previous});
  }
  add_unspaced_terms(question, folded, terms.pairs());
  add_forms_to_all(question, snapshot, note_languages, language);
  return question;
}

Question question_from_note(const Snapshot& snapshot, const NoteLanguages& note_languages,
                            std::string_view text) {
  const FoldedText folded(text);
  const Terms terms(folded);
  const LanguageId language = language_of_words(folded, terms, note_languages);
  Question question;
  for (const Field field : {Field::word, Field::pair}) {
    std::unordered_map<std::string_view, float> counts;
    for (const Term term : field == Field::word ? terms.words() : terms.pairs()) {
      ++counts[term.of(folded)];
    }
    for (const auto& [word, count] : counts) {
      if (count_characters(word) < 2 || is_stop_word(word, language)) continue;
      if (field == Field::word ? is_light_word(word, language) : is_light_pair(word)) continue;
      question.terms.push_back(
          {.text = std::string(word), .field = field, .weight = 1 + std::log(count)});
    }
  }
  keep_weightiest(question.terms, kMostQuestionTerms);

  const float files = 1 + count_asked_files(snapshot).count;
  for (QuestionTerm& term : question.terms) {
    const auto holders = static_cast<float>(count_holders(snapshot, term));
    // A word that only this note has leads to no other, unless in another form.
    term.weight *= holders > 1 ? std::log1p(files / holders) : 0.1F;
  }
  keep_weightiest(question.terms, kTermsOfNote);
  const float most = question.terms.empty() ? 1 : question.terms.front().weight;
  for (QuestionTerm& term : question.terms) term.weight /= most;
  add_forms_to_all(question, snapshot, note_languages, language);
  return question;
}

}  // namespace vc::notes
