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
  line_starts_.push_back(0);
  for (std::size_t feed = text.find('\n'); feed != std::string_view::npos;
       feed = text.find('\n', feed + 1)) {
    line_starts_.push_back(feed + 1);
  }
}

std::optional<LinkPlace> LinkPlaces::find(std::size_t ordinal) const {
  if (ordinal >= links_.size() || ordinal >= indexed_.size()) return std::nullopt;
  const notes::FileLink& link = links_[ordinal];
  if (!indexed_[ordinal].path.ends_with(link.path)) return std::nullopt;

  const auto next = std::ranges::upper_bound(line_starts_, link.range.begin);
  const Range line{*(next - 1), next == line_starts_.end() ? file_.text().size() : *next - 1};
  return LinkPlace{link.text, static_cast<std::size_t>(next - line_starts_.begin()),
                   link_context(file_.text(), line, link.range)};
}

}  // namespace vc::structure
