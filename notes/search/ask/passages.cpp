#include "notes/search/ask/passages.h"

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/indexed_file.h"
#include "notes/parse/characters.h"
#include "notes/parse/note.h"

namespace vc::notes {
namespace {

constexpr std::size_t kShortestCut = kLongestPassage / 3;

// The size of the first passage of a text that is too long to be one.
std::size_t first_cut(std::string_view text) {
  const std::string_view most = text.substr(0, kLongestPassage);
  // The earliest paragraph's end, not the latest: after an edit the cuts soon fall as before.
  for (std::size_t at = kShortestCut; (at = most.find('\n', at)) != std::string_view::npos;) {
    const std::size_t next = most.find_first_not_of(" \t\r", ++at);
    if (next != std::string_view::npos && most[next] == '\n') return next;
  }
  // What is left should not be a scrap.
  const std::string_view room = most.substr(0, text.size() - kShortestCut);
  for (const std::string_view ending : {"\n", "\r", ". ", "。", "? ", "! ", "। ", "，", " "}) {
    const std::size_t at = room.rfind(ending);
    if (at != std::string_view::npos && at >= kShortestCut) return at + ending.size();
  }
  std::size_t cut = room.size();
  while (cut > kShortestCut && is_utf8_continuation(text[cut])) --cut;
  return cut;
}

// `first` has the whole section as its range.
void add_section(std::string_view text, Passage first, std::vector<Passage>& passages) {
  Range rest = chars::trim_range(text, first.range);
  if (rest.empty() && first.heading_line.empty()) return;
  for (; rest.size() > kLongestPassage; first.heading_line = {}) {
    const std::size_t cut = rest.begin + first_cut(rest.of(text));
    first.range = chars::trim_range(text, {rest.begin, cut});
    passages.push_back(first);
    rest = chars::trim_range(text, {cut, rest.end});
  }
  first.range = rest;
  passages.push_back(std::move(first));
}

}  // namespace

std::vector<Passage> markdown_passages(std::string_view text) {
  const Note note = Note::scan(text);
  std::vector<Passage> passages;
  if (note.frontmatter()) {
    add_section(text, {.range = note.frontmatter()->yaml, .is_frontmatter = true}, passages);
  }
  const std::span<const Heading> headings = note.headings();
  const auto start_of = [&](std::size_t heading) {
    return heading < headings.size() ? headings[heading].range.begin : text.size();
  };
  add_section(text, {.range = {note.body().begin, start_of(0)}}, passages);
  for (std::size_t index = 0; index < headings.size(); ++index) {
    Passage section{.range = {headings[index].range.end, start_of(index + 1)},
                    .heading_line = headings[index].range};
    for (std::optional<std::size_t> above = index; above; above = headings[*above].parent) {
      section.trail.push_back(headings[*above].text);
    }
    std::ranges::reverse(section.trail);
    add_section(text, std::move(section), passages);
  }
  return passages;
}

std::vector<Passage> plain_passages(std::string_view text) {
  std::vector<Passage> passages;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find('\f', begin), text.size());
    add_section(text, {.range = {begin, end}}, passages);
    begin = end + 1;
  }
  return passages;
}

std::vector<Passage> passages_of(const IndexedFile& file, std::string_view text) {
  return file.type == FileType::note ? markdown_passages(text) : plain_passages(text);
}

bool is_asked(const IndexedFile& file) {
  return !file.hidden && !file.excluded &&
         (file.type == FileType::note || (file.type == FileType::attachment && file.words > 0));
}

}  // namespace vc::notes
