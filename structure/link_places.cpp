#include "structure/link_places.h"

#include <algorithm>

#include "base/text/unicode.h"
#include "notes/search/excerpts.h"

namespace vc::structure {
namespace {

std::string link_context(std::string_view text, Range line, Range link) {
  constexpr std::size_t kLongestLink = 400;
  const std::size_t end =
      std::min(link.begin + first_characters(link.of(text), kLongestLink).size(), line.end);
  return notes::excerpt_of(line.of(text),
                           {std::min(link.begin, end) - line.begin, end - line.begin},
                           {80, 80, notes::Reach::Unit::byte}, "…");
}

}  // namespace

LinkPlaces::LinkPlaces(const vault::VaultReader& reader, const notes::IndexedFile& file)
    : indexed_(file.links()) {
  if (!file_.read(reader, file.path)) return;
  const std::string_view text = file_.text();
  links_ = notes::links_in_file(file.path, text);
  lines_ = notes::Note::scan(text);
}

std::optional<LinkPlace> LinkPlaces::find(std::size_t ordinal) const {
  if (ordinal >= links_.size() || ordinal >= indexed_.size()) return std::nullopt;
  const notes::Reference& link = links_[ordinal];
  if (!indexed_[ordinal].path.ends_with(link.name)) return std::nullopt;

  const Range place = link.place();
  const std::size_t line = lines_.line_of(place.begin);
  return LinkPlace{link.text, line, link_context(file_.text(), lines_.line(line), place)};
}

}  // namespace vc::structure
