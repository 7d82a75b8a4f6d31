// The first round of a question: BM25F over whole files, from the index alone.
#pragma once

#include <vector>

#include "base/progress.h"
#include "base/result.h"
#include "notes/search/ask/question.h"

namespace vc::notes {

struct WordScores {
  std::vector<float> of_file;  // by id; 0 for a file with none of the terms
  std::vector<float> of_term;  // its weight times its rarity
};

// BM25's curve: what so many uses of a term earn, where one earns 1.
constexpr float earned_by_uses(float uses) {
  constexpr float kSaturation = 1.2F;
  return uses * (kSaturation + 1) / (uses + kSaturation);
}

// The notes and documents that questions cover, and their words.
struct AskedFiles {
  float count = 0;
  float length = 0;
};

AskedFiles count_asked_files(const Snapshot& snapshot);

Result<WordScores> score_by_words(const Snapshot& snapshot, const NoteLanguages& note_languages,
                                  const Question& question, const Progress& progress);

}  // namespace vc::notes
