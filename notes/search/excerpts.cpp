#include "notes/search/excerpts.h"

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::notes {

std::size_t Utf16Offsets::of(std::size_t byte_offset) {
  units_ += count_utf16_units(text_.substr(bytes_, byte_offset - bytes_));
  bytes_ = byte_offset;
  return units_;
}

Range with_context(std::string_view text, Range range, Reach reach) {
  // Takes the character out of what is left, if it fits.
  const auto fits = [reach](Utf8Char character, std::size_t& left) {
    const std::size_t units = reach.unit == Reach::Unit::utf16 && character.size == 4 ? 2 : 1;
    const std::size_t needed = reach.unit == Reach::Unit::byte ? character.size : units;
    if (needed > left) return false;
    left -= needed;
    return true;
  };
  for (std::size_t left = reach.before; range.begin > 0;) {
    const Utf8Char before = decode_utf8_before(text, range.begin);
    if (!fits(before, left)) break;
    range.begin -= before.size;
  }
  for (std::size_t left = reach.after; range.end < text.size();) {
    const Utf8Char after = decode_utf8(text, range.end);
    if (reach.unit == Reach::Unit::byte && left > 0) left = std::max<std::size_t>(left, after.size);
    if (!fits(after, left)) break;
    range.end += after.size;
  }
  return range;
}

std::string excerpt_of(std::string_view text, Range match, Reach reach, const char* ellipsis) {
  const Range shown = with_context(text, match, reach);
  return (shown.begin > 0 ? ellipsis : "") + std::string(trim(without_bom(shown.of(text)))) +
         (shown.end < text.size() ? ellipsis : "");
}

std::string with_marks(std::string_view text, Range shown, std::span<const Range> matches) {
  std::string marked;
  std::size_t done = shown.begin;
  for (const Range match : matches) {
    if (match.begin < done || match.end > shown.end) continue;
    marked.append(text, done, match.begin - done).append("<mark>");
    marked.append(match.of(text)).append("</mark>");
    done = match.end;
  }
  return marked.append(text, done, shown.end - done);
}

}  // namespace vc::notes
