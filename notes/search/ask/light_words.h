// Words that are mostly grammar, but now and then the point of a question: "before", "not",
// "other". A small vault has too few uses of them for their rarity to tell.
#pragma once

#include <string_view>

#include "notes/search/ask/languages.h"

namespace vc::notes {

// Both take text that is folded for search.
bool is_light_word(std::string_view word, LanguageId language);
// For one or two characters of a script without spaces.
bool is_light_pair(std::string_view pair);

}  // namespace vc::notes
