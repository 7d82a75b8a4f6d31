#include "notes/search/ask/word_scores.h"

#include <algorithm>
#include <cmath>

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
  return (usage.is(Usage::in_name) ? kUsesForName : 0) +
         (usage.is(Usage::in_alias) ? kUsesForAlias : 0) +
         (usage.is(Usage::in_heading) ? kUsesForHeading : 0);
}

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
  const float per_word = asked.count / std::max(asked.length, 1.0F);

  WordScores scores{.of_file = std::vector<float>(snapshot.id_limit())};
  std::vector<Usage> usages(snapshot.id_limit());
  std::vector<std::pair<FileId, std::uint32_t>> holders;  // with their lengths
  for (const QuestionTerm& term : question.terms) {
    VC_CHECK(progress.check());
    holders.clear();
    for (const TermForm& form : term.forms) {
      const TermKey key(form.text);
      for (std::size_t number = 0; number < snapshot.parts().size(); ++number) {
        const SnapshotPart& part = snapshot.parts()[number];
        const auto found = part.segment->postings(term.field).terms.find(key);
        if (!found) continue;
        const std::vector<LanguageId>& language_of = note_languages.of_part(number);
        part.for_each(term.field, *found, [&](FileId file, Usage usage) {
          const std::uint32_t words = asked_length(*part.segment, file);
          if (words == 0 || (form.languages & only_language(language_of[file])) == 0) return;
          Usage& sum = usages[part.first_id + file];
          if (sum.bits() == 0) holders.emplace_back(part.first_id + file, words);
          sum = sum + usage;
        });
      }
    }
    const auto holding = static_cast<float>(holders.size());
    const float others = std::max(asked.count - holding, 0.0F);
    const float worth = term.weight * std::log1p((others + 0.5F) / (holding + 0.5F));
    scores.of_term.push_back(worth);
    for (const auto& [id, words] : holders) {
      const Usage usage = std::exchange(usages[id], {});
      const float lengths = std::min(static_cast<float>(words) * per_word, kLongestCounted);
      const float in_text =
          static_cast<float>(usage.count()) / (1 - kShareOfLength + kShareOfLength * lengths);
      scores.of_file[id] += worth * earned_by_uses(in_text + uses_for_places(usage));
    }
  }
  return scores;
}

}  // namespace vc::notes
