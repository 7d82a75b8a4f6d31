// The new name of a property within one note: its frontmatter key, and its inline fields.
#pragma once

#include <string_view>

#include "structure/rewrite/rewriter.h"

namespace vc::structure {

// The notes with a key or inline field of exactly this spelling.
notes::IndexedFiles notes_with_key(const notes::IndexView& view, std::string_view key);

// Gives `destination_exists` if the note has both names, and `invalid_arguments` if one of its
// fields cannot have the new one.
Result<TextEdit> with_property_renamed(std::string_view note_text, std::string_view from,
                                       std::string_view to);

}  // namespace vc::structure
