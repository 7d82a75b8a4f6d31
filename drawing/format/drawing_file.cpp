#include "drawing/format/drawing_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/remedy.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/format/lz_string.h"
#include "notes/formats/formats.h"
#include "notes/parse/note.h"

namespace vc::drawing {
namespace {

constexpr std::string_view kPluginProperty = "excalidraw-plugin: parsed\n";
constexpr std::string_view kNewHeader =
    "---\nexcalidraw-plugin: parsed\ntags: [excalidraw]\n---\n\n";
constexpr std::size_t kPackedLineLength = 256;

std::string section_text(std::string_view bytes, std::optional<Range> range) {
  return range ? with_line_breaks(range->of(bytes), "\n") : "";
}

std::string packed_lines(std::string_view json) {
  const std::string packed = lz_compress(json);
  std::string lines;
  for (std::size_t at = 0; at < packed.size(); at += kPackedLineLength) {
    lines.append(at == 0 ? "" : "\n\n").append(packed, at, kPackedLineLength);
  }
  return lines;
}

Result<std::string> unpacked_scene(std::string block, bool compressed) {
  if (compressed) {
    VC_TRY(block, lz_decompress(block, limits::kDrawingBytes));
  }
  if (const std::size_t last = block.rfind('}'); last != std::string::npos) block.resize(last + 1);
  // Very old files wrote '[' so, and the plugin still reads it that way.
  return contains(block, "&#91;") ? replace_all(block, "&#91;", "[") : std::move(block);
}

std::size_t last_section_end(const notes::DrawingMap& map) {
  return std::max({map.text_elements.value_or(Range{}).end, map.element_links.value_or(Range{}).end,
                   map.embedded_files.value_or(Range{}).end});
}

// Whether the data has the parts, in the order, that writing can keep.
bool has_keepable_layout(std::string_view bytes, const notes::DrawingMap& map) {
  if (!map.text_elements) return false;
  const std::size_t first = map.text_elements->begin;
  const std::size_t last = last_section_end(map);
  return map.element_links.value_or(*map.text_elements).begin >= first &&
         map.embedded_files.value_or(*map.text_elements).begin >= first &&
         last <= map.scene.begin && bytes.substr(map.scene.end).starts_with("```") &&
         contains(bytes.substr(last, map.scene.begin - last), "```");
}

}  // namespace

Error damaged_drawing(std::string cause) {
  return {Errc::drawing_invalid, std::move(cause), Remedy::replace_drawing};
}

Error not_a_drawing() {
  return {Errc::drawing_invalid,
          "The file is not a drawing: its frontmatter has no excalidraw-plugin key.",
          Remedy::find_or_create_drawing};
}

Result<DrawingFile> DrawingFile::parse(std::string_view path, std::string_view bytes) {
  return notes::is_note_path(path) ? parse_markdown(bytes) : parse_plain(bytes);
}

DrawingFile DrawingFile::parse_plain(std::string_view bytes) {
  DrawingFile file;
  file.markdown_ = false;
  const std::string_view json = trim(without_bom(bytes));
  file.header_ = bytes.starts_with(kByteOrderMark) ? kByteOrderMark : "";
  file.closing_ = bytes.substr(trim_end(bytes).size());
  file.scene_json_ = without_bom(bytes);
  const std::size_t line_end = json.find('\n');
  file.indent_.clear();
  if (line_end != std::string_view::npos) {
    file.crlf_ = json[line_end - 1] == '\r';
    const std::string_view second = json.substr(line_end + 1);
    const std::size_t depth = std::clamp<std::size_t>(second.find_first_not_of(" \t"), 1, 8);
    file.indent_.assign(depth, second.starts_with('\t') ? '\t' : ' ');
  }
  return file;
}

Result<DrawingFile> DrawingFile::parse_markdown(std::string_view text) {
  const notes::Note note = notes::Note::scan(text);
  const notes::DrawingMap map =
      note.drawing() ? *note.drawing() : notes::map_drawing(text, note.body().begin);
  DrawingFile file;
  file.marked_ = note.drawing().has_value();
  if (!map.scene_block || trim(note.text(map.scene)).empty()) {
    if (!file.marked_) return not_a_drawing();
    return damaged_drawing("The note has no scene: no json block follows a Drawing heading.");
  }
  file.compressed_ = map.compressed;
  file.scene_line_ = 1 + std::ranges::count(text.substr(0, map.scene.begin), '\n');
  auto json = unpacked_scene(std::string(note.text(map.scene)), map.compressed);
  if (!json) {
    Error error = std::move(json).error();
    error.message += fmt::format(" It starts on line {}.", file.scene_line_);
    return error;
  }
  file.scene_json_ = *std::move(json);
  file.lists_ = MarkdownLists::parse(section_text(text, map.text_elements),
                                     section_text(text, map.element_links),
                                     section_text(text, map.embedded_files));
  file.header_ = text.substr(0, map.data.begin);
  const std::string_view properties = text.substr(0, note.body().begin);
  file.shows_markup_ = !contains(properties, "excalidraw-plugin: parsed") &&
                       !contains(properties, "excalidraw-plugin: locked");
  file.crlf_ = contains(note.text(map.data).substr(0, map.scene.begin - map.data.begin), "\r\n");
  const std::string_view closing = text.substr(map.scene.end);
  const bool fenced = contains(note.text({map.scene_block->begin, map.scene.begin}), "```");
  file.loose_fence_ = fenced && !closing.starts_with("```\n") && !closing.starts_with("```\r\n");
  if (has_keepable_layout(text, map) && !file.loose_fence_) {
    file.data_opening_ = section_text(text, Range{map.data.begin, map.text_elements->begin});
    file.scene_opening_ = section_text(text, Range{last_section_end(map), map.scene.begin});
    file.closing_ = closing;
  } else {
    file.use_current_layout(map.hidden);
    // Whatever a person wrote below the data stays there.
    std::string_view rest = trim_start(text.substr(map.scene_block->end));
    if (rest.starts_with("%%")) rest = trim_start(rest.substr(2));
    if (!rest.empty()) file.closing_.append(file.crlf_ ? "\r\n" : "\n").append(rest);
  }
  return file;
}

void DrawingFile::use_current_layout(bool hidden) {
  data_opening_ = fmt::format("{}{}# Excalidraw Data\n\n## Text Elements\n",
                              header_.ends_with('\n') ? "" : "\n", hidden ? "%%\n" : "");
  scene_opening_ = fmt::format("{}## Drawing\n```{}\n", hidden ? "" : "%%\n",
                               compressed_ ? "compressed-json" : "json");
  closing_ = crlf_ ? "```\r\n%%" : "```\n%%";
}

DrawingFile DrawingFile::blank(std::string_view path, bool compressed, std::string_view replaced) {
  DrawingFile file;
  if (!notes::is_note_path(path)) {
    file.markdown_ = false;
    file.indent_ = "  ";
    file.closing_ = "\n";
    return file;
  }
  const notes::Note note = notes::Note::scan(replaced);
  file.header_ = note.drawing() ? replaced.substr(0, note.prose_end()) : kNewHeader;
  file.compressed_ = compressed;
  file.use_current_layout(false);
  return file;
}

bool DrawingFile::mark() {
  const std::optional<notes::Frontmatter> frontmatter = notes::find_frontmatter(header_);
  const std::string line = replace_all(kPluginProperty, "\n", crlf_ ? "\r\n" : "\n");
  if (!frontmatter) {
    const std::string fence = crlf_ ? "---\r\n" : "---\n";
    header_.insert(header_.size() - without_bom(header_).size(), fence + line + fence);
  } else if (contains(header_.substr(0, frontmatter->range.end), "excalidraw-plugin")) {
    return false;
  } else {
    header_.insert(frontmatter->yaml.end, line);
  }
  marked_ = true;
  return true;
}

std::string DrawingFile::write(std::string_view scene_json, const MarkdownLists& lists) const {
  std::string data;
  if (markdown_) {
    // The plugin would read this sequence as '[', wherever in the JSON it stands.
    const std::string json = replace_all(scene_json, "&#91;", "\\u0026#91;");
    data = data_opening_ + lists.write(contains(data_opening_, "## Text") ? "##" : "#");
    data.append(scene_opening_).append(compressed_ ? packed_lines(json) : json).append("\n");
  } else {
    data = scene_json;
  }
  return header_ + (crlf_ ? replace_all(data, "\n", "\r\n") : data) + closing_;
}

}  // namespace vc::drawing
