// Where an Excalidraw drawing keeps its data within a Markdown note.
#pragma once

#include <optional>
#include <string_view>

#include "base/text/splice.h"

namespace vc::notes {

// A section's range runs from just after its heading line to the next data heading, or to the
// `%%` line before the scene.
struct DrawingMap {
  Range back;  // the user's own Markdown, between the frontmatter and `data`
  // All that the plugin regenerates, to the end of the file: from the first data heading, or from
  // the `%%` and lone `#` lines before it. Empty, at the end, if the drawing has no data yet.
  Range data;
  std::optional<Range> text_elements;
  std::optional<Range> element_links;
  std::optional<Range> embedded_files;
  std::optional<Range> scene_block;  // the "Drawing" heading line through the closing fence's line
  Range scene;                       // between the fence lines, or the bare JSON of a very old file
  bool compressed = false;           // the fence says compressed-json
  bool hidden = false;               // `%%` opens before the first data heading
};

// Maps `text` as a drawing whose body starts at `body_begin`, whatever its frontmatter says.
DrawingMap map_drawing(std::string_view text, std::size_t body_begin);

}  // namespace vc::notes
