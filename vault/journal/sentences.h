#pragma once

// What a merge needs to know of prose, in whatever format it is kept.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace vc::vault {

// The length of the link target or tag that starts at `offset`, with its opening marks, or 0.
std::size_t reference_size(std::string_view text, std::size_t offset);

// Whether the texts differ at most in the names that their links and tags spell.
bool differs_only_in_names(std::string_view one, std::string_view other);

// Whether `merged`, made by taking the edit from `before` to `after` out of `current`, has a
// sentence that nobody wrote: one whose words the edit changed, and which was edited again.
bool invents_sentence(std::string_view before, std::string_view after, std::string_view current,
                      std::string_view merged);

// The words of each sentence, without marks, tags or the names in links.
std::vector<std::string> wordings_of(std::string_view text);

// Whether at least half of the words of `earlier` are in `text`.
bool resembles(std::string_view text, std::string_view earlier);

}  // namespace vc::vault
