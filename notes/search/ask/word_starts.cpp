#include "notes/search/ask/word_starts.h"

#include <numeric>

#include "base/hash.h"
#include "base/text/unicode.h"

namespace vc::notes {
namespace {

constexpr std::size_t kStartGroups = 1'024;

struct FirstLetters {
  std::uint16_t group;
  std::uint8_t third;  // 0 if there is none
};

FirstLetters first_letters_of(std::string_view word) {
  const auto after_letter = [&](std::size_t at) {
    if (at < word.size()) ++at;
    while (at < word.size() && is_utf8_continuation(word[at])) ++at;
    return at;
  };
  const std::size_t two = after_letter(after_letter(0));
  return {static_cast<std::uint16_t>(stable_hash(word.substr(0, two)) % kStartGroups),
          static_cast<std::uint8_t>(two < word.size() ? word[after_letter(two) - 1] : 0)};
}

}  // namespace

WordStarts::WordStarts(const Dictionary& words)
    : words_(&words),
      group_begins_(kStartGroups + 1),
      ids_(words.size()),
      third_letters_(words.size()) {
  std::vector<FirstLetters> letters(words.size());
  for (TermId id = 0; id < letters.size(); ++id) {
    letters[id] = first_letters_of(words.term(id));
    ++group_begins_[letters[id].group + 1];
  }
  std::partial_sum(group_begins_.begin(), group_begins_.end(), group_begins_.begin());
  std::vector<std::uint32_t> next = group_begins_;
  for (TermId id = 0; id < letters.size(); ++id) {
    const std::uint32_t place = next[letters[id].group]++;
    ids_[place] = id;
    third_letters_[place] = letters[id].third;
  }
}

std::vector<std::string_view> WordStarts::starting_with(std::string_view start) const {
  const auto [group, third] = first_letters_of(start);
  std::vector<std::string_view> found;
  for (std::uint32_t place = group_begins_[group]; place < group_begins_[group + 1]; ++place) {
    if (third == 0 || third_letters_[place] == third) found.push_back(words_->term(ids_[place]));
  }
  // Apart from that loop, so that the waits for memory overlap.
  std::erase_if(found, [&](std::string_view word) { return !word.starts_with(start); });
  return found;
}

}  // namespace vc::notes
