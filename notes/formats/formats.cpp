#include "notes/formats/formats.h"

#include <array>

#include "base/limits.h"
#include "base/text/strings.h"
#include "notes/formats/format_readers.h"

namespace vc::notes {
namespace {

References base_file_references(std::string_view yaml, const Reading& reading) {
  return reading.base(yaml);
}

References script_file_references(std::string_view code, const Reading& /*reading*/) {
  References references;
  add_uncertain_lines(references, code, {0, code.size()});
  return references;
}

constexpr Format picture_format(std::string_view suffix,
                                Extraction extraction = Extraction::image) {
  return {.suffix = suffix, .is_picture = true, .extraction = extraction};
}

// The first row that fits counts.
constexpr std::array kFormats{
    Format{".excalidraw.md", FileType::note, keep_note_text, note_references, true},
    Format{".md", FileType::note, keep_note_text, note_references},
    Format{".markdown", FileType::note, keep_note_text, note_references},
    Format{".canvas", FileType::canvas, keep_canvas_text, canvas_references},
    Format{".excalidraw", FileType::plain_drawing, keep_scene_text, scene_references, true},
    Format{".base", FileType::base, nullptr, base_file_references},
    Format{".js", FileType::attachment, nullptr, script_file_references},
    Format{.suffix = ".pdf", .extraction = Extraction::pdf},
    picture_format(".png"),
    picture_format(".jpg"),
    picture_format(".jpeg"),
    picture_format(".gif"),
    picture_format(".webp"),
    picture_format(".avif", Extraction::none),
    picture_format(".bmp"),
    picture_format(".svg", Extraction::none),
};
constexpr Format kOtherFormat;

}  // namespace

std::size_t Format::most_bytes() const {
  return is_drawing || type == FileType::attachment ? limits::kDrawingBytes : limits::kNoteBytes;
}

const Format& format_of(std::string_view path) {
  for (const Format& format : kFormats) {
    if (ends_with_ignoring_ascii_case(path, format.suffix)) return format;
  }
  return kOtherFormat;
}

References unread_query(std::string_view /*text*/) {
  return {{.named = Named::anything, .match = Match::uncertain}};
}

References references_in(std::string_view path, std::string_view text, const Reading& reading) {
  const Format& format = format_of(path);
  return format.references != nullptr ? format.references(text, reading) : References();
}

References links_in_file(std::string_view path, std::string_view text) {
  References links = references_in(path, text, {});
  std::erase_if(links, [](const Reference& reference) { return !reference.is_link; });
  return links;
}

}  // namespace vc::notes
