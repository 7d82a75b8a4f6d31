#include "drawing/canvas/content.h"

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "drawing/model/palette.h"
#include "notes/links/resolver.h"
#include "notes/parse/note.h"

namespace vc::drawing {
namespace {

// A preset reads back as the first of its names.
constexpr Named<std::string_view> kCanvasColors[] = {
    {"red", "1"},    {"orange", "2"}, {"yellow", "3"}, {"green", "4"},     {"teal", "5"},
    {"violet", "6"}, {"blue", "5"},   {"pink", "1"},   {"gray", "#868e96"}};

}  // namespace

Card Card::of_file(std::string_view path_and_subpath) {
  const std::string_view all = path_and_subpath;
  std::size_t mark = all.find('#');
  while (mark != std::string_view::npos && extension(all.substr(0, mark)).empty())
    mark = all.find('#', mark + 1);
  mark = std::min(mark, all.size());
  return {CardKind::file, std::string(all.substr(0, mark)), std::string(all.substr(mark))};
}

std::string Card::label() const {
  if (kind == CardKind::unknown) return "(" + content + ")";
  if (kind != CardKind::file) return content;
  return std::string(notes::without_implied_extension(file_name(content))) + subpath;
}

std::string Card::link() const {
  if (kind == CardKind::link) return content;
  if (kind == CardKind::file) return "[[" + file() + "]]";
  if (kind != CardKind::text || !contains(content, "[[")) return {};
  const notes::Note note = notes::Note::scan(content);
  for (const notes::Link& link : note.links()) {
    if (link.form == notes::LinkForm::wikilink && !link.embed)
      return "[[" + std::string(note.text({link.path.begin, link.subpath.end})) + "]]";
  }
  return {};
}

std::string canvas_color(std::string_view color) {
  const std::string lower = ascii_lower(color);
  for (const auto& [name, preset] : kCanvasColors) {
    if (name == lower) return std::string(preset);
  }
  return std::string(color);
}

std::string palette_color(std::string_view canvas_color) {
  for (const auto& [name, preset] : kCanvasColors) {
    if (preset == canvas_color) return std::string(name);
  }
  return std::string(canvas_color.starts_with('#') && swatch_of(canvas_color, "") ? canvas_color
                                                                                  : "");
}

bool is_web_address(std::string_view link) {
  const std::string start = ascii_lower(trim(link).substr(0, 8));
  return start.starts_with("http://") || start.starts_with("https://");
}

}  // namespace vc::drawing
