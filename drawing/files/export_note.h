// What an exported picture carries beside its pixels: a line of text that says how it was made, so
// that a refresh can make it the same way, and perhaps the scene. Pure functions.
#pragma once

#include <string>
#include <string_view>

#include "drawing/files/plugin_settings.h"

namespace vc::drawing {

// In the form in which Excalidraw opens a picture as a drawing.
void add_scene(std::string& picture, PictureFormat format, std::string_view scene_json);

// As a text chunk of a PNG, or a comment after an SVG. An option that equals the `usual` one is not
// written down, so that the picture follows when that changes.
void add_export_note(std::string& picture, const ExportOptions& options,
                     const ExportOptions& usual);

bool has_export_note(std::string_view picture);
// Whether the picture says that we, or Excalidraw, exported it.
bool says_it_is_exported(std::string_view picture);

// The options with which to replace `picture`. A scene that someone else put there is kept.
ExportOptions remembered_options(std::string_view picture, ExportOptions usual);

}  // namespace vc::drawing
