#include "structure/link_places.h"

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::structure {
namespace {

constexpr std::size_t kContextBytesEachSide = 80;
constexpr std::size_t kLongestLinkBytes = 400;

std::string link_context(std::string_view text, Range line, Range link) {
  const std::size_t link_end = std::min(link.end, link.begin + kLongestLinkBytes);
  Range shown{std::max(line.begin, link.begin - std::min(link.begin, kContextBytesEachSide)),
              std::min(line.end, link_end + kContextBytesEachSide)};
  while (shown.begin < link.begin && is_utf8_continuation(text[shown.begin])) ++shown.begin;
  while (shown.end < line.end && is_utf8_continuation(text[shown.end])) ++shown.end;
  std::string context = shown.begin > line.begin ? "…" : "";
  context += trim(without_bom(shown.of(text)));
  if (shown.end < line.end) context += "…";
  return context;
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
