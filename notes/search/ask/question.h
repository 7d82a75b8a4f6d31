// A question as the terms that it is about, each with the forms in which the vault has it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notes/index/store/snapshot.h"
#include "notes/search/ask/note_languages.h"

namespace vc::notes {

struct TermForm {
  std::string text;
  LanguageSet languages;  // of the notes in which it is a form of the term
};

struct QuestionTerm {
  std::string text;  // folded for search
  Field field = Field::word;
  float weight = 1;
  std::optional<std::size_t> follows;  // the term that stands before it in the question
  std::vector<TermForm> forms;
};

struct Question {
  std::vector<QuestionTerm> terms;
};

// The grain at which to share out work on the terms of a question.
std::size_t terms_worth_a_thread(const Snapshot& snapshot);

// Any text is one. Stop words are dropped, unless there is nothing else.
Question question_from_words(const Snapshot& snapshot, const NoteLanguages& note_languages,
                             std::string_view words);

// The words that set this text apart from the rest of the vault.
Question question_from_note(const Snapshot& snapshot, const NoteLanguages& note_languages,
                            std::string_view text);

}  // namespace vc::notes
