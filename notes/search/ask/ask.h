// The `ask` mode: the files that best answer a question, or are most like a note.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "notes/search/ranked/ranked_search.h"
#include "notes/search/search.h"

namespace vc::notes {

class Meaning;

struct AskRequest {
  std::string_view question;
  const IndexedFile* like = nullptr;               // in the place of a question; never a hit itself
  std::function<bool(const IndexedFile&)> admits;  // empty admits all
  Meaning* meaning = nullptr;                      // null without a model
  std::size_t matches_per_hit = 10;
};

struct AskHit {
  RankedHit found;  // its excerpt is the best passage, and its score is at most 1
  std::string heading;
  std::size_t line = 1;
  std::optional<std::size_t> page;
  bool has_other_form = false;  // of a word of the question
  float closeness =
      0;  // by meaning, as Likeness gives it: unlike the score, not a share of the best
};

struct AskOutcome {
  SearchOutcome hits;
  bool used_meaning = false;
  std::string notice;  // why meaning covers less than the whole vault
};

Result<AskOutcome> ask(const Search& search, const AskRequest& request,
                       const TakeHit<AskHit>& take);

}  // namespace vc::notes
