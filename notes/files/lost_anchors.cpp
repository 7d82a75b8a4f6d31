#include "notes/files/lost_anchors.h"

#include <algorithm>

#include "notes/links/subpath.h"
#include "notes/parse/characters.h"
#include "notes/parse/line_syntax.h"
#include "notes/parse/note.h"

namespace vc::notes {

namespace {

struct NoteAnchors {
  explicit NoteAnchors(const Note& note) {
    for (const Heading& heading : note.headings()) {
      headings.push_back({heading.level, note.text(heading.text)});
    }
    for (const Block& block : note.blocks()) block_ids.push_back(note.text(block.id));
  }

  std::vector<HeadingName> headings;
  std::vector<std::string_view> block_ids;
};

// Whether the lines that differ, or an underline below them, look like a heading or hold an id.
bool touches_anchor(std::string_view before, std::string_view after) {
  const auto same_start =
      static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  const std::string_view old_rest = before.substr(same_start);
  const std::string_view new_rest = after.substr(same_start);
  const auto old_end =
      std::mismatch(old_rest.rbegin(), old_rest.rend(), new_rest.rbegin(), new_rest.rend()).first;
  const std::size_t end = same_start + static_cast<std::size_t>(old_rest.rend() - old_end);
  if (old_rest.empty() && chars::ends_in_line_break(before)) return false;
  const Range lines{chars::line_begin(before, same_start),
                    chars::next_line(before, chars::next_line(before, end))};
  return std::ranges::any_of(
      split_lines(without_bom(lines.of(before))), [](std::string_view whole) {
        const std::string_view line = trim(whole);
        return line_syntax::hash_heading(line) || line_syntax::underline_level(line) > 0 ||
               line_syntax::trailing_block_id(line);
      });
}

}  // namespace

bool may_lose_anchors(std::string_view before, std::string_view after) {
  if (!touches_anchor(before, after)) return false;
  const NoteAnchors old(Note::scan(before));
  const NoteAnchors now(Note::scan(after));
  const auto same = [](const HeadingName& a, const HeadingName& b) {
    return a.level == b.level && a.text == b.text;
  };
  return old.block_ids != now.block_ids || !std::ranges::equal(old.headings, now.headings, same);
}

std::size_t count_links_to_lost_anchors(const IndexView& view, std::string_view path,
                                        std::string_view before) {
  const IndexedFile* note = view.find(path);
  if (note == nullptr) return 0;
  const NoteAnchors old(Note::scan(before));
  const std::vector<HeadingName> headings = note->headings();
  const std::vector<std::string_view> block_ids = note->block_ids();
  IndexedFiles sources = view.backlinks(path);
  sources.push_back(note);
  std::size_t count = 0;
  for (const IndexedFile* source : sources) {
    for (const IndexedLink& link : source->links()) {
      if (!link.subpath.empty() && view.resolve(source->path, link.path) == note &&
          !subpath_exists(headings, block_ids, link.subpath) &&
          subpath_exists(old.headings, old.block_ids, link.subpath)) {
        ++count;
      }
    }
  }
  return count;
}

}  // namespace vc::notes
