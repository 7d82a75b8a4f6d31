// The names under which the Obsidian plugin keeps pictures of a drawing, beside it.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/paths.h"
#include "notes/formats/formats.h"

namespace vc::drawing {

inline constexpr std::array<std::string_view, 6> kExportEndings = {
    ".svg", ".png", ".light.svg", ".dark.svg", ".light.png", ".dark.png"};

// "A.excalidraw.md" with ".svg" gives "A.excalidraw.svg". "A.canvas" gives "A.canvas.svg", since
// "A.svg" may be the picture of "A.excalidraw".
inline std::string export_path(std::string_view drawing_path, std::string_view ending) {
  const bool is_canvas = notes::file_type(drawing_path) == notes::FileType::canvas;
  return std::string(is_canvas ? drawing_path : without_extension(drawing_path)).append(ending);
}

// One for each of kExportEndings, whether or not the file exists.
inline std::vector<std::string> export_paths(std::string_view drawing_path) {
  std::vector<std::string> paths;
  paths.reserve(kExportEndings.size());
  for (const std::string_view ending : kExportEndings) {
    paths.push_back(export_path(drawing_path, ending));
  }
  return paths;
}

}  // namespace vc::drawing
