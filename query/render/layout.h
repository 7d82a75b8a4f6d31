// Fits what an embed or a query shows into the Markdown around it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/text/splice.h"
#include "notes/parse/note.h"

namespace vc::query {

// The text that takes the place of `place`. It stays inside its quote, list item or table cell,
// and several lines become a block of their own. It breaks off once it has passed `most_bytes`.
std::string fitted(const notes::Note& note, Range place, std::string_view content,
                   std::size_t most_bytes);

// The same for what must stay on its line.
std::string fitted_inline(const notes::Note& note, Range place, std::string_view content);

bool is_in_table(const notes::Note& note, Range place);

// A part of the note that began at `begin`, without the quote marks and indentation that its later
// lines had there.
std::string without_margin(const notes::Note& note, std::size_t begin, std::string_view part);

}  // namespace vc::query
