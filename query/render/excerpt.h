#pragma once

#include <optional>
#include <string_view>

#include "notes/parse/note.h"

namespace vc::query {

// The part of a note that an embed shows.
struct Excerpt {
  Range range;
  Range block_id{};  // with the space before it, if that lies within
};

// The body for an empty subpath, a heading with all below it, or a block; a list item comes with
// its children. Empty if the note has no such place.
std::optional<Excerpt> excerpt_of(const notes::Note& note, std::string_view subpath);

}  // namespace vc::query
