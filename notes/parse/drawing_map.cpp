#include "notes/parse/drawing_map.h"

#include <algorithm>
#include <array>

#include "notes/parse/characters.h"

namespace vc::notes {

using namespace chars;

namespace {

std::string_view trimmed_line_at(std::string_view text, std::size_t begin) {
  return slice(text, {begin, skip_back(text, begin, next_line(text, begin), is_ascii_space)});
}

// The first line from `line` on that starts with `mark`, or the end of the text.
std::size_t find_line_starting(std::string_view text, std::size_t line, std::string_view mark) {
  std::size_t at = text.find(mark, line);
  while (at != std::string_view::npos && !is_line_break(text[at - 1])) at = text.find(mark, at + 1);
  return std::min(at, text.size());
}

// The title of a heading of the first or second level, as the plugin writes them.
std::string_view data_heading_title(std::string_view line) {
  if (line.starts_with("## ")) return line.substr(3);
  return line.starts_with("# ") ? line.substr(2) : std::string_view();
}

// Moves back from a line's start over blank lines and one line that is `wanted`, if there is one.
std::size_t include_line_before(std::string_view text, std::size_t floor, std::size_t begin,
                                std::string_view wanted) {
  const std::size_t end = skip_back(text, floor, begin, is_ascii_space);
  const std::size_t previous = std::max(floor, line_begin(text, end));
  return slice(text, {previous, end}) == wanted ? previous : begin;
}

// Where the scene or its fence starts, if one follows the heading that starts at `heading`.
std::optional<std::size_t> scene_opener(std::string_view text, std::size_t heading) {
  const std::size_t first = skip(text, next_line(text, heading), is_ascii_space);
  if (peek(text, first) == '{') return first;
  const std::string_view line = trimmed_line_at(text, first);
  return line == "```json" || line == "```compressed-json" ? std::optional(first) : std::nullopt;
}

void map_scene_at(std::string_view text, std::size_t heading, std::size_t first, DrawingMap& map) {
  if (text[first] == '{') {
    const std::size_t end = find_line_starting(text, next_line(text, first), "%%");
    map.scene = trim_range(text, {first, end});
    map.scene_block = Range{heading, next_line(text, map.scene.end)};
    return;
  }
  map.compressed = trimmed_line_at(text, first) != "```json";
  const std::size_t begin = next_line(text, first);
  map.scene = {begin, find_line_starting(text, begin, "```")};
  map.scene_block = Range{heading, next_line(text, map.scene.end)};
}

// The last "Drawing" heading with a scene under it, since the back of the note may show another.
void map_scene(std::string_view text, std::size_t floor, DrawingMap& map) {
  std::optional<Range> last;  // from the heading to the opener
  for (std::size_t hit = text.find("# Drawing", floor); hit != std::string_view::npos;
       hit = text.find("# Drawing", next_line(text, hit))) {
    const std::size_t begin = std::max(floor, line_begin(text, hit));
    if (data_heading_title(trimmed_line_at(text, begin)) != "Drawing") continue;
    if (const auto opener = scene_opener(text, begin)) last = Range{begin, *opener};
  }
  if (last) map_scene_at(text, last->begin, last->end, map);
}

// The plugin also takes this heading when it is glued to the end of a line.
std::optional<std::size_t> find_data_heading(std::string_view text, std::size_t floor) {
  constexpr std::string_view kHeading = "# Excalidraw Data";
  for (std::size_t hit = text.find(kHeading, floor); hit != std::string_view::npos;
       hit = text.find(kHeading, hit + 1)) {
    const std::size_t after = skip(text, hit + kHeading.size(), is_space_or_tab);
    if (after == text.size() || is_line_break(text[after])) {
      return skip_back(text, floor, hit, [](char c) { return c == '#'; });
    }
  }
  return std::nullopt;
}

// Without a data heading the sections start here. One above it with such a title is the person's.
std::optional<std::size_t> find_text_elements(std::string_view text, std::size_t floor) {
  for (std::size_t line = floor; line < text.size(); line = next_line(text, line)) {
    if (data_heading_title(trimmed_line_at(text, line)) == "Text Elements") return line;
  }
  return std::nullopt;
}

// Maps the sections from `begin` to the end of `text`, and returns where the first one starts.
std::size_t map_data_sections(std::string_view text, std::size_t begin, DrawingMap& map) {
  std::size_t first = text.size();
  Range* open = nullptr;
  for (std::size_t line = begin; line < text.size(); line = next_line(text, line)) {
    const std::string_view title = data_heading_title(trimmed_line_at(text, line));
    std::optional<Range>* section = nullptr;
    if (title == "Text Elements") section = &map.text_elements;
    if (title == "Element Links") section = &map.element_links;
    if (title == "Embedded Files" || title == "Embedded files") section = &map.embedded_files;
    if (section == nullptr || section->has_value()) continue;
    if (open != nullptr) open->end = line;
    open = &section->emplace(Range{next_line(text, line), text.size()});
    first = std::min(first, line);
  }
  return first;
}

}  // namespace

DrawingMap map_drawing(std::string_view text, std::size_t body_begin) {
  DrawingMap map;
  map.scene = {text.size(), text.size()};
  map_scene(text, body_begin, map);
  const std::size_t sections_end =
      map.scene_block ? include_line_before(text, body_begin, map.scene_block->begin, "%%")
                      : text.size();
  const std::string_view above_scene = text.substr(0, sections_end);
  const std::optional<std::size_t> data_heading = find_data_heading(above_scene, body_begin);
  const std::size_t first_section = map_data_sections(
      above_scene,
      data_heading ? *data_heading
                   : find_text_elements(above_scene, body_begin).value_or(body_begin),
      map);

  std::size_t begin = data_heading.value_or(first_section);
  if (begin < sections_end) {
    const std::size_t opener = include_line_before(text, body_begin, begin, "%%");
    // If the scene has its own `%%`, this one closes a comment of the user's.
    map.hidden = opener < begin && (!map.scene_block || sections_end == map.scene_block->begin);
    if (map.hidden) begin = opener;
  }
  if (begin < text.size()) begin = include_line_before(text, body_begin, begin, "#");
  map.back = {body_begin, begin};
  map.data = {begin, text.size()};
  return map;
}

}  // namespace vc::notes
