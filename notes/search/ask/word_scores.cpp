#include "notes/search/ask/word_scores.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/parallel.h"
#include "notes/index/segment_cache.h"
#include "notes/search/ask/passages.h"

namespace vc::notes {
namespace {

// As so many uses in the text.
constexpr float kUsesForName = 4;
constexpr float kUsesForAlias = 3;
constexpr float kUsesForHeading = 2;

constexpr float kShareOfLength = 0.75F;  // BM25's b
// In average lengths. A long note may hold the answer in one passage, and must reach the next
// round.
constexpr float kLongestCounted = 4;
constexpr std::uint32_t kMostWordsInAverage = 2'000;
constexpr std::size_t kTermsScoredTogether = 16;  // bounds the memory for a long question

// One more than its words, or 0 if questions do not cover the file.
std::uint32_t asked_length(const Segment& segment, FileId file) {
  if (const std::uint32_t length = segment.note_length(file)) return length;
  const IndexedFile& other = segment.files()[file];
  return is_asked(other) ? other.words + 1 : 0;
}

std::vector<FileId> asked_documents(const Segment& segment) {
  std::vector<FileId> documents;
  for (FileId file = 0; file < segment.files().size(); ++file) {
    if (segment.note_length(file) == 0 && is_asked(segment.files()[file]))
      documents.push_back(file);
  }
  return documents;
}

float uses_for_places(Usage usage) {
  // Looked up, since these branches are hard to predict.
  static constexpr auto kByPlaces = [] {
    std::array<float, std::size_t{2} * Usage::in_heading> uses{};
    for (std::uint32_t bits = 0; bits < uses.size(); ++bits) {
      const Usage places = Usage::from_bits(bits);
      uses[bits] = (places.is(Usage::in_name) ? kUsesForName : 0) +
                   (places.is(Usage::in_alias) ? kUsesForAlias : 0) +
                   (places.is(Usage::in_heading) ? kUsesForHeading : 0);
    }
    return uses;
  }();
  return kByPlaces[usage.bits() % kByPlaces.size()];
}

struct FileScore {
  FileId id;
  float amount;  // before the term's worth is applied
};

// For one thread. Reuse it for many terms: it keeps its memory.
class TermScorer {
 public:
  TermScorer(const Snapshot& snapshot, const NoteLanguages& note_languages, AskedFiles asked)
      : snapshot_(&snapshot),
        note_languages_(&note_languages),
        per_word_(asked.count / std::max(asked.length, 1.0F)) {}

  // One for each file that holds a form of the term.
  std::vector<FileScore> earnings(const QuestionTerm& term) {
    std::vector<FileScore> earned;
    for (std::size_t number = 0; number < snapshot_->parts().size(); ++number) {
      const SnapshotPart& part = snapshot_->parts()[number];
      const std::span<const FileId> holders =
          sum_usages(term, part, note_languages_->of_part(number));
      std::size_t next = earned.size();
      earned.resize(next + holders.size());
      for (const FileId file : holders) {
        const std::uint32_t words = asked_length(*part.segment, file);
        const Usage usage = std::exchange(usages_[file], {});
        if (words == 0) continue;
        const float lengths = std::min(static_cast<float>(words) * per_word_, kLongestCounted);
        const float in_text =
            static_cast<float>(usage.count()) / (1 - kShareOfLength + kShareOfLength * lengths);
        earned[next++] = {part.first_id + file, earned_by_uses(in_text + uses_for_places(usage))};
      }
      earned.resize(next);
    }
    return earned;
  }

 private:
  // Gives the files whose sums it has filled in.
  std::span<const FileId> sum_usages(const QuestionTerm& term, const SnapshotPart& part,
                                     std::span<const LanguageId> language_of) {
    usages_.resize(std::max(usages_.size(), part.segment->files().size()));
    holders_.resize(usages_.size() + 1);
    std::size_t count = 0;
    for (const TermForm& form : term.forms) {
      const auto found = part.segment->postings(term.field).terms.find(TermKey(form.text));
      if (!found) continue;
      part.for_each(term.field, *found, [&](FileId file, Usage usage) {
        if ((form.languages & only_language(language_of[file])) == 0) return;
        // Without a branch: whether a file has had another form is hard to predict.
        Usage& sum = usages_[file];
        holders_[count] = file;
        count += sum.bits() == 0 ? 1 : 0;
        sum = sum + usage;
      });
    }
    return std::span(holders_).first(count);
  }

  const Snapshot* snapshot_;
  const NoteLanguages* note_languages_;
  float per_word_;

  // Of the term and segment in hand.
  std::vector<Usage> usages_;
  std::vector<FileId> holders_;
};

}  // namespace

AskedFiles count_asked_files(const Snapshot& snapshot) {
  static SegmentCache<std::vector<FileId>> cache;
  const auto documents = cache.of(snapshot, asked_documents);
  std::uint64_t count = 0;
  std::uint64_t length = 0;
  for (std::size_t number = 0; number < documents.size(); ++number) {
    const SnapshotPart& part = snapshot.parts()[number];
    count += part.live.notes;
    length += part.live.note_length;
    for (const FileId file : *documents[number]) {
      if (!part.is_live(file)) continue;
      ++count;
      // A few books must not make every note seem short.
      length += std::min(asked_length(*part.segment, file), kMostWordsInAverage);
    }
  }
  return {static_cast<float>(count), static_cast<float>(length)};
}

Result<WordScores> score_by_words(const Snapshot& snapshot, const NoteLanguages& note_languages,
                                  const Question& question, const Progress& progress) {
  const AskedFiles asked = count_asked_files(snapshot);
  std::vector<TermScorer> scorers(worker_count(), TermScorer(snapshot, note_languages, asked));
  WordScores scores{.of_file = std::vector<float>(snapshot.id_limit())};
  for (std::span<const QuestionTerm> rest = question.terms; !rest.empty();) {
    VC_CHECK(progress.check());
    const std::span<const QuestionTerm> terms =
        rest.first(std::min(kTermsScoredTogether, rest.size()));
    rest = rest.subspan(terms.size());
    std::vector<std::vector<FileScore>> earned(terms.size());
    parallel_for(terms.size(), terms_worth_a_thread(snapshot),
                 [&](std::size_t term, std::size_t worker) {
                   earned[term] = scorers[worker].earnings(terms[term]);
                 });
    // Summed in one order, so that a score is the same on every page.
    for (std::size_t term = 0; term < terms.size(); ++term) {
      const auto holding = static_cast<float>(earned[term].size());
      const float others = std::max(asked.count - holding, 0.0F);
      const float worth = terms[term].weight * std::log1p((others + 0.5F) / (holding + 0.5F));
      scores.of_term.push_back(worth);
      for (const auto [id, amount] : earned[term]) scores.of_file[id] += worth * amount;
    }
  }
  return scores;
}

}  // namespace vc::notes
