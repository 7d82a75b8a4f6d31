#pragma once

#include <cstdint>
#include <string_view>

namespace vc::notes {

enum class FileType : std::uint8_t {
  note,           // Markdown, a drawing in Markdown included
  canvas,         // .canvas
  plain_drawing,  // .excalidraw
  attachment      // anything else
};

// By the extension, in any case.
FileType file_type(std::string_view path);

// ".markdown": an attachment to Obsidian, and a note to other programs.
bool is_other_markdown_path(std::string_view path);

}  // namespace vc::notes
