// Edits by the second-brain conventions. Pure functions; added lines end like the note's own.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/text/splice.h"
#include "notes/parse/note.h"

namespace vc::profiles {

std::string with_final_line_break(std::string text, std::string_view line_break);

// The note must have frontmatter, so that `body` cannot be taken for it.
Splice replace_body(const notes::Note& note, std::string_view body);

// Adds `content` between blank lines: at the end, or before the heading that follows the first one
// whose text is `section`. A missing section is added at the end.
Splice append_paragraph(const notes::Note& note, std::string_view content,
                        const std::optional<std::string>& section);

// Every line of both texts, after a space, '-' or '+'.
std::string whole_line_diff(std::string_view before, std::string_view after);

}  // namespace vc::profiles
