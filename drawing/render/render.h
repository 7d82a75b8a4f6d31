// Draws an Excalidraw scene as a PNG or an SVG that looks like Excalidraw's own export.
// Reads no file of the vault and fetches nothing. May be called from any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/progress.h"
#include "base/result.h"

namespace vc::drawing {

class Scene;

enum class PictureFormat : std::uint8_t { png, svg };
enum class Theme : std::uint8_t { light, dark };

// What an image element shows.
struct ImageSource {
  std::string bytes{};  // PNG, JPEG, SVG, WebP, GIF or BMP; empty if there is nothing to show
  std::string label{};  // names it on a placeholder: a file name, an address or a formula
};

// Asked once for each `fileId` in the picture. If it gives no bytes, the data URL under the
// scene's `files` is used, and failing that a placeholder is drawn.
using ImageLoader = std::function<ImageSource(std::string_view file_id)>;

struct RenderOptions {
  PictureFormat format = PictureFormat::png;
  // Ids of elements or frames. The picture is cropped to these with their labels, and shows
  // whatever else lies there. Empty: the whole scene.
  std::vector<std::string> ids{};
  double scale = 1;
  int max_size = 0;              // if not 0, `scale` is lowered until the longer side fits
  std::size_t max_bytes = 0;     // if not 0, a PNG is made smaller until it fits
  std::optional<Theme> theme{};  // the scene's own if absent
  bool transparent = false;
  double padding = 10;
  const Progress* progress = nullptr;
};

// An element that is drawn as a labelled box.
struct Placeholder {
  std::string element_id{};
  std::string label{};

  bool operator==(const Placeholder&) const = default;
};

struct Picture {
  std::string bytes{};
  int width = 0;
  int height = 0;
  double scale = 1;  // pixels for each unit of the scene
  std::vector<Placeholder> placeholders{};
  double left = 0;  // of its corner, in the scene
  double top = 0;
};

Theme theme_of(const Scene& scene, const RenderOptions& options);

// Elements that Excalidraw would drop are left out. The same input gives the same bytes. Fails with
// `element_missing` (one of `ids`), `invalid_arguments` (an option), `cancelled` or
// `limit_exceeded` (too many pixels or too much detail).
Result<Picture> render_scene(const Scene& scene, const RenderOptions& options = {},
                             const ImageLoader& load_image = {});

}  // namespace vc::drawing
