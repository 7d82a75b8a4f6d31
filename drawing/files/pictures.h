// Previews and exports of the drawings in a vault.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "drawing/files/plugin_settings.h"
#include "drawing/files/store.h"

namespace vc::drawing {

// Renders with the images that the drawing at `path` takes from the vault.
Result<Picture> render_drawing(const VaultAccess& vault, std::string_view path,
                               const Drawing& drawing, const RenderOptions& options);

std::string placeholders_sentence(const std::vector<Placeholder>& placeholders);

// What the plugin's settings and the drawing's properties ask for.
ExportOptions export_defaults(const vault::VaultReader& files, const Drawing& drawing,
                              PictureFormat format);

// A picture to keep as a file. It remembers options other than the `usual`, for its refreshes.
Result<Picture> export_picture(const VaultAccess& vault, std::string_view path,
                               const Drawing& drawing, const ExportOptions& options,
                               const ExportOptions& usual);

// The scene as a plain .excalidraw file that carries its images.
Picture export_plain(const VaultAccess& vault, std::string_view path, const Drawing& drawing);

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
  ExportOptions options;
};

// The picture that a note should embed: the one that the plugin too keeps up to date.
ExportFile embeddable_export(const vault::VaultReader& files, std::string_view path,
                             const Drawing& drawing, PictureFormat format, const Element* frame);

// Stages the picture, with the options that an earlier one there remembers. The plugin's export
// stays where ours would show less. Gives a warning of that, or of placeholders.
Result<std::vector<std::string>> write_export(vault::Transaction& transaction,
                                              const VaultAccess& vault, std::string_view path,
                                              const Drawing& drawing, const ExportFile& file);

// Stages new bytes for each export that exists, and is not `kept`. Gives a warning for each that
// falls short.
std::vector<std::string> refresh_exports(vault::Transaction& transaction, const VaultAccess& vault,
                                         std::string_view path, const Drawing& drawing,
                                         const std::vector<std::string>& kept = {});

}  // namespace vc::drawing
