// The rule that keeps every tool from damaging a drawing, or planting a script in one.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/result.h"

namespace vc::drawing {

// How far into a drawing a write may reach.
enum class DrawingAccess : std::uint8_t {
  back_of_note,  // the frontmatter and the Markdown above the data
  links,         // also the texts, links and embedded files that are listed, for moves and renames
  whole_file,    // any bytes that are a drawing
  scene,         // any bytes: for the drawing tools, and for undo
};

// Checks one write to any file; `before` is empty for a new one. Fails with `drawing_protected`,
// or with `drawing_invalid` for what is written as a drawing and does not parse. A pure function.
Result<void> check_drawing_change(std::string_view path, std::optional<std::string_view> before,
                                  std::string_view after, DrawingAccess access);

}  // namespace vc::drawing
