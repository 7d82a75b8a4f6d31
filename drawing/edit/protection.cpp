#include "drawing/edit/protection.h"

#include <algorithm>

#include "base/remedy.h"
#include "base/text/strings.h"
#include "drawing/format/drawing_file.h"
#include "drawing/scene/scene.h"
#include "notes/formats/formats.h"
#include "notes/parse/note.h"
#include "notes/yaml/properties.h"

namespace vc::drawing {
namespace {

constexpr std::string_view kScriptProperty = "excalidraw-onload-script";

// The source of the script property; for YAML that we cannot read but Obsidian might, all of it.
std::string_view onload_script(std::string_view text) {
  const std::optional<notes::Frontmatter> frontmatter = notes::find_frontmatter(text);
  if (!frontmatter) return {};
  const std::string_view yaml = frontmatter->yaml.of(text);
  const bool is_named = contains(ascii_lower(yaml), kScriptProperty);
  // A quoted key can spell the name with escapes.
  if (!is_named && !contains(yaml, "\\")) return {};
  const Result<notes::Properties> properties = notes::Properties::read(text);
  if (!properties) return is_named ? yaml : "";
  if (const notes::YamlNode* script = properties->find(kScriptProperty)) {
    return script->range.empty() ? kScriptProperty : script->range.of(text);
  }
  return is_named && contains(yaml, "<<") ? yaml : "";
}

// The map of a note that is a drawing. Most notes are dismissed by their frontmatter alone.
std::optional<notes::DrawingMap> drawing_map_of(std::string_view text) {
  const std::optional<notes::Frontmatter> frontmatter = notes::find_frontmatter(text);
  if (!frontmatter || !contains(frontmatter->yaml.of(text), "excalidraw-plugin")) return {};
  return notes::Note::scan(text).drawing();
}

// Lines above the data that the plugin would take for a part of it.
std::ptrdiff_t count_data_lookalikes(std::string_view header) {
  return std::ranges::count_if(split_lines(header), [](std::string_view whole_line) {
    const std::string_view line = trim_end(whole_line);
    return line == "# Drawing" || line == "## Drawing" || line.ends_with("```compressed-json") ||
           line.ends_with("# Excalidraw Data") || line.ends_with("# Text Elements");
  });
}

Error protected_data(std::string cause) {
  return {Errc::drawing_protected, std::move(cause), Remedy::edit_drawing,
          "Note tools can edit its frontmatter and the text above the data."};
}

Result<void> check_parses(std::string_view path, std::string_view bytes) {
  VC_TRY(const DrawingFile file, DrawingFile::parse(path, bytes));
  if (!file.is_marked()) return not_a_drawing();
  VC_CHECK(Scene::parse(file.scene_json()));
  return {};
}

Result<void> check_drawing_edit(std::string_view before, const notes::DrawingMap& map,
                                std::string_view after, DrawingAccess access) {
  const std::size_t kept_from = access == DrawingAccess::back_of_note ? map.data.begin
                                : map.scene_block                     ? map.scene_block->begin
                                                                      : before.size();
  const std::string_view kept = before.substr(kept_from);
  if (!after.ends_with(kept)) return protected_data("The edit would change the drawing's data.");
  const std::optional<notes::DrawingMap> new_map = drawing_map_of(after);
  if (!new_map) {
    if (!map.scene_block) return {};
    return protected_data("Without its excalidraw-plugin property the file would be no drawing.");
  }
  const std::string_view header = after.substr(0, after.size() - kept.size());
  if (new_map->scene.size() != map.scene.size() ||
      new_map->text_elements.has_value() != map.text_elements.has_value() ||
      count_data_lookalikes(header) > count_data_lookalikes(before.substr(0, kept_from))) {
    return protected_data(
        "The edit would add or break a heading or fence that marks the drawing's data.");
  }
  return {};
}

Result<void> check_note_change(std::string_view path, std::optional<std::string_view> before,
                               std::string_view after, DrawingAccess access) {
  const std::optional<notes::DrawingMap> map = before ? drawing_map_of(*before) : std::nullopt;
  const std::string_view script = onload_script(after);
  if (!script.empty() &&
      (!before || script != onload_script(*before) || (!map && drawing_map_of(after)))) {
    return Error(Errc::drawing_protected,
                 "The property excalidraw-onload-script runs code when the note is opened.",
                 "Leave it out. Only a person can add or change it, in Obsidian.");
  }
  const bool replaces = !before || access == DrawingAccess::whole_file;
  if (map && !replaces) return check_drawing_edit(*before, *map, after, access);
  const bool is_drawing = (replaces && notes::format_of(path).is_drawing) || drawing_map_of(after);
  return is_drawing ? check_parses(path, after) : Result<void>();
}

Result<void> check_plain_change(std::string_view path, bool exists, std::string_view after,
                                DrawingAccess access) {
  if (!exists || access == DrawingAccess::whole_file) return check_parses(path, after);
  if (access == DrawingAccess::links) return {};
  return protected_data("An .excalidraw file holds nothing but drawing data.");
}

}  // namespace

Result<void> check_drawing_change(std::string_view path, std::optional<std::string_view> before,
                                  std::string_view after, DrawingAccess access) {
  if (access == DrawingAccess::scene || before == after) return {};
  Result<void> verdict;
  if (notes::is_note_path(path)) verdict = check_note_change(path, before, after, access);
  if (notes::file_type(path) == notes::FileType::plain_drawing) {
    verdict = check_plain_change(path, before.has_value(), after, access);
  }
  if (verdict) return {};
  return std::move(verdict).error().with("path", std::string(path));
}

}  // namespace vc::drawing
