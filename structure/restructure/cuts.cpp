#include "structure/restructure/cuts.h"

#include <algorithm>

#include "notes/edit/section.h"
#include "notes/parse/characters.h"

namespace vc::structure {
namespace {

namespace chars = notes::chars;

constexpr std::string_view kLinkStandIn = "link";

Range whole_lines(const notes::Note& note, Range range) {
  return {std::max(chars::line_begin(note.text(), range.begin), note.body().begin),
          chars::next_line(note.text(), range.end - 1)};
}

// What to take out for these lines: neighbours go as one, so that they leave one gap.
std::vector<Range> removals(const notes::Note& note, std::vector<Range> lines) {
  std::ranges::sort(lines, {}, &Range::begin);
  std::vector<Range> joined;
  for (const Range range : lines) {
    if (!joined.empty() &&
        chars::skip(note.text(), joined.back().end, is_ascii_space) >= range.begin) {
      joined.back().end = range.end;
    } else {
      joined.push_back(range);
    }
  }
  for (Range& range : joined) range = notes::remove_lines(note, range).range;
  return joined;
}

DraftEdit stand_in_for(const notes::Note& note, const Passage& passage, bool follows_gap) {
  const std::string_view text = note.text();
  const Range lines = own_lines(text, passage.lines);
  const std::string_view line_break = note.line_break();
  const auto is_blank_line = [text](std::size_t at) {
    return trim(Range{chars::line_begin(text, at), chars::next_line(text, at)}.of(text)).empty();
  };
  // Within a list the link is an item too, or the items below it would lose their parent.
  const auto item =
      std::ranges::lower_bound(note.list_items(), lines.begin, {}, &notes::ListItem::marker);
  const bool is_nested = item != note.list_items().end() && item->depth > 0 &&
                         item->marker < chars::next_line(text, lines.begin);
  std::string link;
  if (is_nested) {
    const std::size_t end =
        chars::skip(text, item->marker, [](char c) { return !is_ascii_space(c); });
    link.append(note.text({lines.begin, end})) += ' ';
  } else if (lines.begin > note.body().begin && !follows_gap && !is_blank_line(lines.begin - 1)) {
    link = line_break;
  }
  const Range place{link.size(), link.size() + kLinkStandIn.size()};
  link += kLinkStandIn;
  if (chars::ends_in_line_break(note.text(lines))) link += line_break;
  if (!is_nested && lines.end < text.size() && !is_blank_line(lines.end)) link += line_break;
  return {{lines, std::move(link)}, {{.range = place, .left_by = &passage}}};
}

}  // namespace

Range own_lines(std::string_view text, Range lines) {
  const Range core = chars::trim_range(text, lines);
  if (core.empty()) return core;
  return {std::max(lines.begin, chars::line_begin(text, core.begin)),
          std::min(lines.end, chars::next_line(text, core.end))};
}

std::vector<DraftEdit> cuts_for(const Draft& draft, std::span<const Passage* const> passages) {
  const notes::Note& note = draft.old();
  std::vector<DraftEdit> edits;
  std::vector<Range> gone;
  for (const Passage* passage : passages) {
    if (passage->leave == Leave::nothing) {
      gone.push_back(passage->lines);
    } else {
      const bool follows_gap =
          !edits.empty() && edits.back().splice.range.end == passage->lines.begin;
      edits.push_back(stand_in_for(note, *passage, follows_gap));
    }
  }
  for (const Range definition : draft.dropped) {
    if (item_holding(passages, definition.begin, &Passage::lines) == nullptr) {
      gone.push_back(whole_lines(note, definition));
    }
  }
  for (const Range range : removals(note, std::move(gone))) edits.push_back({{range, ""}});
  return edits;
}

std::vector<Range> kept_parts(const Draft& draft, Range lines) {
  std::vector<Range> gone;
  for (auto at = std::ranges::lower_bound(draft.dropped, lines.begin, {}, &Range::begin);
       at != draft.dropped.end() && at->begin < lines.end; ++at) {
    gone.push_back(whole_lines(draft.old(), *at));
  }
  std::vector<Range> parts;
  for (const Range range : removals(draft.old(), std::move(gone))) {
    parts.push_back({lines.begin, std::max(lines.begin, range.begin)});
    lines.begin = std::min(range.end, lines.end);
  }
  parts.push_back(lines);
  return parts;
}

}  // namespace vc::structure
