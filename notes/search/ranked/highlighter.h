// Shows why a file is a hit of the `omnisearch` mode.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "notes/index/words/folded_text.h"
#include "notes/search/ranked/ranked_query.h"
#include "notes/search/ranked/ranked_search.h"

namespace vc::notes {

// For one thread. All that it is given must outlive it.
class Highlighter {
 public:
  Highlighter(const vault::VaultReader& files, const RankedQuery& query,
              const std::set<std::string_view>& corrections, const Excerpting& excerpting);

  RankedHit hit(const IndexedFile& file, float score);

 private:
  enum class Reach : std::uint8_t { whole_word, word_start, anywhere };

  struct Sought {
    std::string_view text;
    Reach reach;
  };

  // The matches in `text`, in order and not overlapping. Adds their words to `found_words`.
  std::vector<Range> find(std::string_view text, std::vector<std::string>& found_words);
  std::string excerpt(const std::vector<Range>& matches) const;

  const vault::VaultReader& files_;
  const Excerpting& excerpting_;
  std::vector<Sought> sought_;
  std::string text_;
  FoldedText folded_;
};

}  // namespace vc::notes
