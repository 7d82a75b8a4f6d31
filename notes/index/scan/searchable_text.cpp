#include "notes/index/scan/searchable_text.h"

#include "base/limits.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/words/substring.h"
#include "notes/links/json_items.h"
#include "notes/parse/note.h"

namespace vc::notes {
namespace {

// Spares the scan of nearly every note.
bool may_be_drawing(std::string_view note) {
  const auto frontmatter = find_frontmatter(note);
  return frontmatter &&
         find_substring(frontmatter->yaml.of(note), "excalidraw-plugin") != std::string_view::npos;
}

}  // namespace

Result<vault::FileInfo> read_file_text(const vault::VaultReader& reader, std::string_view path,
                                       std::string& text) {
  VC_TRY(const policy::ReadPath checked, reader.gate().known_for_read(path));
  const bool is_drawing = ends_with_ignoring_ascii_case(path, ".excalidraw") ||
                          ends_with_ignoring_ascii_case(path, ".excalidraw.md");
  VC_TRY(const vault::FileInfo info,
         reader.read_into(checked, text, is_drawing ? limits::kDrawingBytes : limits::kNoteBytes));
  if (auto decoded = decode_utf16_file(text)) text = std::move(*decoded);
  return info;
}

std::string text_without_scene(const Note& drawing) {
  const std::string_view text = drawing.text();
  if (!drawing.drawing() || !drawing.drawing()->scene_block) return std::string(text);
  const Range scene = *drawing.drawing()->scene_block;
  std::string kept(text.substr(0, scene.begin));
  const std::string_view after = text.substr(scene.end);
  if (after.find_first_not_of("% \t\r\n") == std::string_view::npos) return kept;
  return kept.append(count_utf16_units(scene.of(text)), '\n').append(after);
}

std::string shown_text(FileType type, std::string_view json) {
  std::string text;
  const auto add = [&](const JsonString& shown) {
    if (!shown.text().empty()) text.append(text.empty() ? "" : "\n\n").append(shown.text());
  };
  if (type == FileType::canvas) {
    for (const std::string_view list : {"nodes", "edges"}) {
      for_each_json_item(json, list, [&](const JsonItem& item) {
        add(item.string("text"));
        add(item.string("label"));
      });
    }
    return text;
  }
  for_each_json_item(json, "elements", [&](const JsonItem& element) {
    if (element.is_true("isDeleted")) return;
    const JsonString unwrapped = element.string("originalText");
    add(unwrapped.text().empty() ? element.string("text") : unwrapped);
    add(element.string("name"));
  });
  return text;
}

Result<void> read_searchable_text(const vault::VaultReader& reader, const IndexedFile& file,
                                  std::string& text) {
  if (file.type == FileType::attachment || file.unread != Unread::no) {
    text.clear();
    return {};
  }
  VC_CHECK(read_file_text(reader, file.path, text));
  if (file.type != FileType::note) {
    text = shown_text(file.type, text);
  } else if (may_be_drawing(text)) {
    text = text_without_scene(Note::scan(text));
  }
  return {};
}

}  // namespace vc::notes
