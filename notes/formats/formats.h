// The one table from a file's name to its format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace vc::notes {

struct Reading;
struct Reference;

enum class FileType : std::uint8_t {
  note,           // Markdown, a drawing in Markdown included
  canvas,         // .canvas
  plain_drawing,  // .excalidraw
  base,           // .base
  attachment      // anything else
};

// How another program gets the text out of a file. That text is plain, not Markdown.
enum class Extraction : std::uint8_t {
  none,
  pdf,   // a form feed ends each page
  image  // by OCR
};

struct Format {
  std::string_view suffix{};  // in lower case; matches in any
  FileType type = FileType::attachment;
  // The text by which a file is found, from its source. The index reads only formats that have one.
  void (*keep_searchable_text)(std::string& source) = nullptr;
  std::vector<Reference> (*references)(std::string_view source, const Reading& reading) = nullptr;
  bool is_drawing = false;  // by its name; any other note is one if its frontmatter says so
  bool is_picture = false;
  Extraction extraction = Extraction::none;

  std::size_t most_bytes() const;
};

const Format& format_of(std::string_view path);

inline FileType file_type(std::string_view path) {
  return format_of(path).type;
}

inline bool is_note_path(std::string_view path) {
  return file_type(path) == FileType::note;
}

}  // namespace vc::notes
