#include "notes/search/query/units.h"

#include <algorithm>

#include "base/text/strings.h"
#include "notes/parse/note.h"

namespace vc::notes {
namespace {

std::vector<Range> ranges_between(std::vector<std::size_t> cuts, std::size_t size) {
  cuts.push_back(size);
  std::ranges::sort(cuts);
  std::vector<Range> ranges;
  std::size_t begin = 0;
  for (const std::size_t cut : cuts) {
    if (cut > begin) ranges.push_back({begin, cut});
    begin = cut;
  }
  return ranges;
}

// A paragraph, list item, heading, table, quote or code block, or the frontmatter.
std::vector<Range> blocks_of(const Note& note) {
  std::vector<std::size_t> cuts{note.body().begin};
  const auto cut_out = [&](Range range) { cuts.insert(cuts.end(), {range.begin, range.end}); };
  for (const Heading& heading : note.headings()) cut_out(heading.range);
  for (const CodeBlock& code : note.code_blocks()) cut_out(code.range);
  for (const ListItem& item : note.list_items()) cuts.push_back(item.marker);

  auto code = note.code_blocks().begin();
  for (std::size_t number = 1; number <= note.line_count(); ++number) {
    const Range line = note.line(number);
    while (code != note.code_blocks().end() && code->range.end <= line.begin) ++code;
    const bool in_code = code != note.code_blocks().end() && code->range.contains(line.begin);
    if (!in_code && line.begin >= note.body().begin && trim(note.text(line)).empty()) cut_out(line);
  }
  std::vector<Range> blocks = ranges_between(std::move(cuts), note.text().size());
  std::erase_if(blocks, [&](Range block) { return trim(note.text(block)).empty(); });
  return blocks;
}

}  // namespace

std::vector<Range> units_of(const Note& note, QueryUnit unit) {
  if (unit == QueryUnit::block) return blocks_of(note);
  if (unit == QueryUnit::section) {
    std::vector<std::size_t> cuts;
    for (const Heading& heading : note.headings()) cuts.push_back(heading.range.begin);
    return ranges_between(std::move(cuts), note.text().size());
  }
  std::vector<Range> units;
  if (unit == QueryUnit::line) {
    for (std::size_t line = 1; line <= note.line_count(); ++line) units.push_back(note.line(line));
    return units;
  }
  for (const Task& task : note.tasks()) {
    const bool open = note.text(task.mark) == " ";
    if (unit == QueryUnit::task || open == (unit == QueryUnit::open_task)) {
      units.push_back(task.text);
    }
  }
  return units;
}

}  // namespace vc::notes
