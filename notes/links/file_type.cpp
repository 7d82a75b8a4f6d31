#include "notes/links/file_type.h"

#include "base/text/paths.h"
#include "base/text/strings.h"

namespace vc::notes {

bool is_other_markdown_path(std::string_view path) {
  return ends_with_ignoring_ascii_case(path, ".markdown");
}

FileType file_type(std::string_view path) {
  if (is_markdown_path(path)) return FileType::note;
  if (ends_with_ignoring_ascii_case(path, ".canvas")) return FileType::canvas;
  if (ends_with_ignoring_ascii_case(path, ".excalidraw")) return FileType::plain_drawing;
  return FileType::attachment;
}

}  // namespace vc::notes
