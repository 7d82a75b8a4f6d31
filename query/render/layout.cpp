#include "query/render/layout.h"

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/parse/line_syntax.h"

namespace vc::query {
namespace {

struct Margin {
  std::string text;  // what a line needs to go on in the same quotes and list items
  bool opens_item = false;
  bool is_all = false;  // nothing else stands before the place
};

Margin margin_before(const notes::Note& note, std::size_t at) {
  const std::string_view whole = note.text(note.line(note.line_of(at)));
  std::string_view rest = without_bom(whole);
  const char* const place = note.text().data() + at;
  Margin margin;
  while (rest.data() < place && !rest.empty()) {
    std::size_t size = notes::line_syntax::list_marker(rest);
    if (size > 0) {
      margin.text.append(size, ' ');
      margin.opens_item = true;
    } else if (rest[0] == '>' || is_space_or_tab(rest[0])) {
      margin.text += rest[0];
      size = 1;
    } else {
      break;
    }
    rest.remove_prefix(size);
  }
  margin.is_all = rest.data() >= place;
  return margin;
}

bool has_text_on(const notes::Note& note, std::size_t line) {
  return line >= 1 && line <= note.line_count() && note.line(line).end > note.body().begin &&
         note.text(note.line(line)).find_first_not_of("> \t") != std::string_view::npos;
}

}  // namespace

bool is_in_table(const notes::Note& note, Range place) {
  const auto table = std::ranges::partition_point(
      note.tables(), [&](const notes::Table& earlier) { return earlier.range.end <= place.begin; });
  return table != note.tables().end() && table->range.contains(place);
}

std::string fitted_inline(const notes::Note& note, Range place, std::string_view content) {
  const std::string line = with_line_breaks(content, "<br>");
  return is_in_table(note, place) ? replace_all(replace_all(line, "\\|", "|"), "|", "\\|") : line;
}

std::string fitted(const notes::Note& note, Range place, std::string_view content,
                   std::size_t most_bytes) {
  if (content.find_first_of("\r\n") == std::string_view::npos || is_in_table(note, place)) {
    return fitted_inline(note, place, content);
  }
  const Margin margin = margin_before(note, place.begin);
  const std::string line_break(note.line_break());
  const std::string blank = line_break + std::string(trim_end(margin.text));
  const std::string next = line_break + margin.text;
  std::string text;
  if (!margin.is_all) {
    text = blank + next;
  } else if (!margin.opens_item && has_text_on(note, note.line_of(place.begin) - 1)) {
    text = next;
  }
  bool is_first = true;
  for (const std::string_view line : split_lines(content)) {
    const std::string_view bare = line.substr(0, line.find_first_of("\r\n"));
    if (!is_first) text += bare.empty() ? blank : next;
    text += bare;
    is_first = false;
    if (text.size() > most_bytes) break;
  }
  const std::size_t last = note.line_of(place.end - 1);
  if (!trim(note.text({place.end, std::max(place.end, note.line(last).end)})).empty()) {
    text += blank + next;
  } else if (!margin.opens_item && has_text_on(note, last + 1)) {
    text += blank;
  }
  return text;
}

std::string without_margin(const notes::Note& note, std::size_t begin, std::string_view part) {
  const std::string margin = margin_before(note, begin).text;
  std::string text;
  for (const std::string_view line : split_lines(part)) {
    const auto common = std::ranges::mismatch(line, text.empty() ? std::string_view() : margin);
    text.append(common.in1, line.end());
  }
  return text;
}

}  // namespace vc::query
