// The second round of a question: reads a file, and finds the passage that answers best.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "notes/index/words/words.h"
#include "notes/search/ask/passages.h"
#include "notes/search/ask/question.h"
#include "vault/reader.h"

namespace vc::notes {

struct CloseReading {
  std::string text;
  Passage best;
  float score = 0;             // of that passage, by words
  std::vector<Range> matches;  // in it and its heading's line, in order and not overlapping
  std::vector<std::string> found_words;
  bool has_other_form = false;
  std::vector<std::uint16_t> topic;  // a small hash of each word in and near it, sorted
};

inline constexpr std::size_t kTopicHashes = 1 << 13;

// The question's forms, for finding them in a text. Threads may share one.
class FormTable {
 public:
  struct Entry {
    std::size_t term;
    LanguageSet languages;
  };

  // Both must outlive it.
  FormTable(const Question& question, std::span<const float> worth_of_term);

  std::span<const Entry> find(std::string_view word) const;
  const Question& question() const { return question_; }
  float worth(std::size_t term) const { return worth_[term]; }

 private:
  const Question& question_;
  std::span<const float> worth_;
  std::unordered_map<std::string_view, std::vector<Entry>> entries_;
  std::array<std::uint64_t, 256> sizes_by_first_byte_{};  // spares most words a look-up
};

// For one thread. Reuse it for many files: it keeps its memory.
class CloseReader {
 public:
  CloseReader(const vault::VaultReader& files, const FormTable& forms)
      : files_(&files), forms_(&forms) {}

  // `nearness` is from 0 to 1 for each passage, by meaning, or empty. A file that has just gone
  // reads as empty.
  CloseReading read(const IndexedFile& file, LanguageId language, std::span<const float> nearness);

 private:
  struct Found {
    Range range;  // in the source
    std::size_t term;
    std::string_view form;
  };

  std::vector<Found> find_terms(std::string_view text, LanguageId language);
  float score(const Passage& passage, std::span<const Found> found, std::span<const Found> in_name);
  std::vector<std::uint16_t> topic_round(std::string_view text, Range passage);

  const vault::VaultReader* files_;
  const FormTable* forms_;
  FoldedText folded_;
  Terms terms_;

  struct Tally {
    float uses = 0;
    std::size_t last_end = 0;
    bool follows_as_asked = false;
  };
  std::vector<Tally> tallies_;  // by term
};

}  // namespace vc::notes
