// Previews and exports of the drawings in a vault.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "drawing/files/store.h"
#include "drawing/render/render.h"

namespace vc::drawing {

// Renders with the images that the drawing at `path` takes from the vault.
Result<Picture> render_drawing(const VaultAccess& vault, std::string_view path,
                               const Drawing& drawing, const RenderOptions& options);

std::string placeholders_sentence(const std::vector<Placeholder>& placeholders);

// What the drawing's `excalidraw-export-*` properties ask for.
RenderOptions export_defaults(const Drawing& drawing, PictureFormat format);

// A picture to keep as a file. It remembers options other than the defaults, for its refreshes.
Result<Picture> export_picture(const VaultAccess& vault, std::string_view path,
                               const Drawing& drawing, const RenderOptions& options);

// The scene as a plain .excalidraw file that carries its images. Uses `drawing` up.
Picture export_plain(const VaultAccess& vault, std::string_view path, Drawing drawing);

// The name of a picture beside the drawing, of all of it or of one frame.
std::string picture_path(std::string_view drawing_path, PictureFormat format,
                         const Element* frame = nullptr);

// For a path that has an export's name. "House.png" beside "House.excalidraw" may be a person's
// photograph, so without ".excalidraw." in its name the picture itself must say what it is.
bool is_export(const vault::VaultReader& files, std::string_view path);

// The same, and not an image that the drawing shows. Only such a file is replaced unasked.
bool is_export_of(const vault::VaultReader& files, const Drawing& drawing, std::string_view path);

struct ExportFile {
  std::string path;
  RenderOptions options;
};

// Stages the picture, with the options that an earlier one there remembers. The plugin's export
// stays where ours would show less. Gives a warning of that, or of placeholders.
Result<std::vector<std::string>> write_export(vault::Transaction& transaction,
                                              const VaultAccess& vault, std::string_view path,
                                              const Drawing& drawing, ExportFile file);

// Stages new bytes for each export that exists. Gives a warning for each that falls short.
std::vector<std::string> refresh_exports(vault::Transaction& transaction, const VaultAccess& vault,
                                         std::string_view path, const Drawing& drawing);

}  // namespace vc::drawing
