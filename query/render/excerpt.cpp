#include "query/render/excerpt.h"

#include <algorithm>
#include <vector>

#include "base/text/strings.h"
#include "notes/links/subpath.h"

namespace vc::query {
namespace {

std::optional<Excerpt> block_excerpt(const notes::Note& note, std::string_view id) {
  const auto block = std::ranges::find_if(note.blocks(), [&](const notes::Block& candidate) {
    return equals_ignoring_ascii_case(note.text(candidate.id), id);
  });
  if (block == note.blocks().end()) return std::nullopt;
  for (const notes::ListItem& item : note.list_items()) {
    if (item.text.begin == block->text.begin && item.end > block->id.end) {
      return Excerpt{{item.marker, item.end}, {block->text.end, block->id.end}};
    }
  }
  return Excerpt{{block->range.begin, block->text.end}};
}

}  // namespace

std::optional<Excerpt> excerpt_of(const notes::Note& note, std::string_view subpath) {
  if (const auto id = notes::subpath_block_id(subpath)) return block_excerpt(note, *id);
  if (notes::subpath_parts(subpath).empty()) return Excerpt{{note.body().begin, note.prose_end()}};
  std::vector<notes::HeadingName> names;
  for (const notes::Heading& heading : note.headings()) {
    names.push_back({heading.level, note.text(heading.text)});
  }
  const auto found = notes::match_headings(names, subpath);
  if (!found) return std::nullopt;
  const notes::Heading& heading = note.headings()[found->back()];
  return Excerpt{{heading.range.begin, heading.section_end}};
}

}  // namespace vc::query
