#include "notes/files/page.h"

#include <fmt/core.h>

#include <algorithm>

#include "notes/parse/characters.h"

namespace vc::notes {
namespace {

constexpr std::string_view kCutMarker = "[vaultcarver: text cut here; nextLine is ";

std::string cut_marker(TextPlace next) {
  const std::string column =
      next.column > 1 ? fmt::format(" and startColumn {}", next.column) : std::string();
  return fmt::format("{0}{1}. Read on with startLine {1}{2}. This line is not in the note.]",
                     kCutMarker, next.line, column);
}

std::size_t count_cut_markers(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = text.find(kCutMarker); at != std::string_view::npos;
       at = text.find(kCutMarker, at + 1)) {
    if (is_digit(chars::peek(text, at + kCutMarker.size()))) ++count;
  }
  return count;
}

}  // namespace

Page page_of(std::string_view text, Range part, const PageRequest& request) {
  text = text.substr(0, part.end);
  TextPlace place;
  std::size_t begin = 0;
  while (begin < text.size()) {
    const std::size_t next = chars::next_line(text, begin);
    if (place.line >= request.start.line && next > part.begin) break;
    begin = next;
    ++place.line;
  }
  const std::string_view first_line = Range{begin, chars::line_end(text, begin)}.of(text);
  const std::size_t skipped =
      std::max(first_characters(first_line, request.start.column - 1).size(),
               part.begin - std::min(part.begin, begin));
  begin += skipped;

  std::size_t end = begin;
  for (std::size_t characters = 0; end < text.size(); ++place.line) {
    const std::string_view line = Range{end, chars::next_line(text, end)}.of(text);
    characters += count_characters(line);
    if (characters > request.characters && end > begin) break;
    if (characters > request.characters && !request.is_chosen) {
      const std::size_t kept = first_characters(line, request.characters).size();
      if (skipped + kept < first_line.size()) {
        end += kept;
        place.column = count_characters(first_line.substr(0, skipped + kept)) + 1;
        break;
      }
    }
    end += line.size();
  }

  Page page{std::string(Range{begin, end}.of(text)), std::nullopt};
  if (end == text.size()) return page;
  page.next = place;
  if (!request.is_chosen) page.text += (place.column > 1 ? "\n" : "") + cut_marker(place);
  return page;
}

Result<void> check_is_not_cut(std::string_view before, std::string_view after) {
  const std::size_t markers = count_cut_markers(after);
  if (markers == 0 || markers <= count_cut_markers(before)) return {};
  return Error(Errc::conflict,
               "The text holds the marker line of a read that was cut short, so it is only a part.",
               "Edit just the section that changes. To write the whole, read on from nextLine to "
               "the end, and leave the marker lines out.");
}

}  // namespace vc::notes
