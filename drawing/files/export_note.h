// A line of text inside an exported picture that says how it was made, so that a refresh can make
// it the same way. Pure functions.
#pragma once

#include <string>
#include <string_view>

#include "drawing/render/render.h"

namespace vc::drawing {

// As a text chunk of a PNG, or a comment after an SVG. Options that equal the drawing's `usual`
// ones are not written down, so that the picture follows when those change.
void add_export_note(std::string& picture, const RenderOptions& options,
                     const RenderOptions& usual);

bool has_export_note(std::string_view picture);
// Whether the picture says that we, or Excalidraw, exported it.
bool says_it_is_exported(std::string_view picture);

// Sets the scale, theme and transparency, if the picture has a note.
void read_export_note(std::string_view picture, RenderOptions& options);

}  // namespace vc::drawing
