// What a person has chosen in the Excalidraw plugin, for the vault and for one drawing.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "drawing/render/render.h"
#include "vault/settings.h"

namespace vc::drawing {

struct ExportOptions : RenderOptions {
  // Whether the picture holds the scene, so that Excalidraw can open it. Absent if nobody minds.
  std::optional<bool> with_scene{};
  // The plugin exports such a drawing as an image cut out by a shape, which we cannot.
  bool is_mask = false;
};

struct PluginSettings {
  std::string folder{};  // for new drawings
  bool compress = false;
  std::optional<PictureFormat> embed_format{};  // absent: a note embeds the drawing itself
  std::optional<int> embed_width{};
  bool exports_both_themes = false;  // as "A.light.svg" and "A.dark.svg", and no "A.svg"
  ExportOptions exports{};           // with the scale of a PNG

  static PluginSettings of(const vault::Settings& settings);

  // With the `excalidraw-export-*` properties in a drawing's frontmatter, which take precedence.
  ExportOptions export_options(std::string_view header, PictureFormat format) const;
};

}  // namespace vc::drawing
