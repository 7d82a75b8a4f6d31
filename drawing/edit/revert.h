// Takes back an edit of a drawing's elements. Its earlier bytes would not do: an open Obsidian
// merges by element, keeps the higher version, and saves back what is merely absent. Pure
// functions.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vc::drawing {

// Whether these are two states of a drawing that only `revert_drawing` can lead back between.
// False for any other file, for a respelt link, and for an edit of the back of the note.
bool edits_elements(std::string_view path, std::string_view before, std::string_view after);

// `current` without that edit: earlier values under a higher version, and tombstones for what it
// added. Later work stays. Nothing if that changed the same values, or builds on what would go.
std::optional<std::string> revert_drawing(std::string_view path, std::string_view before,
                                          std::string_view after, std::string_view current);

// Whether both are the same drawing, but for versions, tombstones and the state of the view.
bool is_same_drawing(std::string_view path, std::string_view one, std::string_view other);

}  // namespace vc::drawing
