#include "src/profiles/secondbrain/knowledge/body_edits.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/diff.h"
#include "base/text/strings.h"
#include "notes/parse/characters.h"
#include "notes/parse/line_syntax.h"
#include "notes/parse/note.h"

namespace vc::profiles {
namespace {

// The first line keeps its indentation.
std::string_view without_blank_edges(std::string_view text) {
  text = trim_end(text);
  const std::size_t first = text.size() - trim_start(text).size();
  return text.substr(notes::chars::line_begin(text, first));
}

std::vector<std::string_view> trimmed_lines(std::string_view text) {
  std::vector<std::string_view> lines = split_lines(trim_end(text));
  std::ranges::transform(lines, lines.begin(), trim_end);
  return lines;
}

}  // namespace

std::string with_final_line_break(std::string text, std::string_view line_break) {
  if (!notes::chars::ends_in_line_break(text)) text += line_break;
  return text;
}

Splice replace_body(const notes::Note& note, std::string_view body) {
  const bool fence_is_ended = notes::chars::ends_in_line_break(note.text({0, note.body().begin}));
  return {note.body(),
          with_line_breaks((fence_is_ended ? "" : "\n") + std::string(body), note.line_break())};
}

Splice append_paragraph(const notes::Note& note, std::string_view content,
                        const std::optional<std::string>& section) {
  std::string paragraph(without_blank_edges(content));
  std::size_t end = note.prose_end();
  if (section) {
    // A caller may send the heading's line for its text.
    std::string_view title = trim(*section);
    if (const auto line = notes::line_syntax::hash_heading(title); line && !line->text.empty())
      title = line->text.of(title);
    const auto headings = note.headings();
    const auto found = std::ranges::find_if(headings, [&](const notes::Heading& heading) {
      return heading.range.begin < note.prose_end() && note.text(heading.text) == title;
    });
    if (found == headings.end()) {
      // Marks that end a heading's line are not part of its text, so "C #" needs a second one.
      const std::string_view closing = title.ends_with(" #") ? " #" : "";
      paragraph = fmt::format("## {}{}\n\n{}", title, closing, paragraph);
    } else if (found + 1 != headings.end()) {
      end = std::min(end, (found + 1)->range.begin);
    }
  }
  // The last line that is not blank keeps its trailing spaces.
  const std::size_t last_word = trim_end(note.text({0, end})).size();
  const std::size_t begin = std::min(end, note.text().find_first_of("\r\n", last_word));
  const std::string text =
      (last_word > 0 ? "\n\n" : "") + paragraph + (end < note.text().size() ? "\n\n" : "\n");
  return {{begin, end}, with_line_breaks(text, note.line_break())};
}

std::string whole_line_diff(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = trimmed_lines(before);
  const std::vector<std::string_view> new_lines = trimmed_lines(after);
  std::vector<std::string> shown;
  const auto show = [&](char mark, const std::vector<std::string_view>& lines, Range numbers) {
    for (std::size_t line = numbers.begin; line < numbers.end; ++line)
      shown.push_back(mark + std::string(lines[line]));
  };
  std::size_t done = 0;
  for (const LineChange& change : diff_lines(old_lines, new_lines)) {
    show(' ', old_lines, {done, change.before.begin});
    show('-', old_lines, change.before);
    show('+', new_lines, change.after);
    done = change.before.end;
  }
  show(' ', old_lines, {done, old_lines.size()});
  return join(shown, "\n");
}

}  // namespace vc::profiles
