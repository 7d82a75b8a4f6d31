#include "structure/restructure/anchor_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::structure {
namespace {

// The parts of a note that must all still be there, each by where it begins.
enum PartKind : std::uint8_t {
  heading_part,
  block_part,
  link_part,
  footnote_part,
  code_part,
  comment_part,
  part_kinds
};
using PartPlaces = std::array<std::vector<std::size_t>, part_kinds>;

PartPlaces part_places(const notes::Note& note) {
  PartPlaces places;
  for (const auto& heading : note.headings())
    places[heading_part].push_back(heading.text.empty() ? heading.range.begin : heading.text.begin);
  for (const auto& block : note.blocks()) places[block_part].push_back(block.id.begin);
  for (const auto& link : note.links()) places[link_part].push_back(link.range.begin);
  for (const auto& use : note.footnote_references())
    places[footnote_part].push_back(use.range.begin);
  for (const auto& code : note.code_blocks())
    places[code_part].push_back(code.info.begin - (code.fenced ? 1 : 0));
  for (const Range comment : note.comment_blocks()) places[comment_part].push_back(comment.begin);
  return places;
}

// The indexes of the places in `range` that pass `counts`.
template <typename Test>
std::vector<std::size_t> places_in(const std::vector<std::size_t>& places, Range range,
                                   Test counts) {
  std::vector<std::size_t> indexes;
  for (auto at = std::ranges::lower_bound(places, range.begin);
       at != places.end() && *at < range.end; ++at) {
    if (counts(*at)) indexes.push_back(static_cast<std::size_t>(at - places.begin()));
  }
  return indexes;
}

bool is_in_any(const std::vector<Range>& ranges, std::size_t at) {
  return item_holding(ranges, at, std::identity()) != nullptr;
}

}  // namespace

Error misread_text_error(const Draft& draft) {
  return Error(Errc::patch_rejected,
               "In " + quote(draft.path()) +
                   ", some text would be read differently afterwards: a code block, comment, "
                   "formula or list would swallow it, or let it go.",
               "Close that block, in the text that moves or above the place where it lands.")
      .with("path", draft.path());
}

AnchorMap::Outline::Outline(const notes::Note& note) {
  titles.reserve(note.headings().size());  // the views below must stay valid
  for (const notes::Heading& heading : note.headings()) {
    headings.push_back({heading.level, titles.emplace_back(note.text(heading.text))});
    parents.push_back(heading.parent);
  }
  for (const notes::Block& block : note.blocks()) block_ids.emplace_back(note.text(block.id));
}

std::optional<std::size_t> AnchorMap::Outline::find_heading(std::string_view subpath) const {
  const auto chain = notes::match_headings(headings, subpath);
  return chain && !chain->empty() ? std::optional(chain->back()) : std::nullopt;
}

// The title, behind as few of its ancestors as it takes.
std::optional<std::string> AnchorMap::Outline::subpath_to(std::size_t heading) const {
  std::string subpath;
  for (std::optional<std::size_t> at = heading; at; at = parents[*at]) {
    const std::string part = notes::heading_in_link(titles[*at]);
    if (part.empty()) continue;
    subpath.insert(0, subpath.empty() ? part : part + "#");
    if (find_heading(subpath) == heading) return subpath;
  }
  return std::nullopt;
}

Result<AnchorMap> AnchorMap::between(const Drafts& drafts) {
  AnchorMap map;
  std::map<const Draft*, PartPlaces> old_places;
  for (const auto& [path, draft] : drafts) {
    old_places.emplace(&draft, part_places(draft.old()));
    map.old_outlines_.try_emplace(&draft, draft.old());
  }
  for (const auto& entry : drafts) {
    const Draft& draft = entry.second;
    const notes::Note note = notes::Note::scan(draft.text());
    map.outlines_.try_emplace(&draft, note);
    const PartPlaces places = part_places(note);
    bool is_intact = note.frontmatter().has_value() == draft.old().frontmatter().has_value();
    // Parts keep their order, so those of one stretch of text pair up by counting.
    const auto pair_up = [&](const Draft& origin, Range old_range, auto was_there, Range range,
                             auto is_there) {
      for (std::size_t kind = 0; kind < part_kinds; ++kind) {
        const auto old = places_in(old_places.at(&origin)[kind], old_range, was_there);
        const auto now = places_in(places[kind], range, is_there);
        is_intact = is_intact && old.size() == now.size();
        for (std::size_t nth = 0; is_intact && kind <= block_part && nth < old.size(); ++nth) {
          map.moved_.try_emplace({&origin, kind == heading_part, old[nth]},
                                 Anchor{&draft, kind == heading_part, now[nth]});
        }
      }
    };
    pair_up(
        draft, {0, draft.old().text().size()},
        [&](std::size_t at) {
          return !is_in_any(draft.departed, at) && !is_in_any(draft.dropped, at);
        },
        {0, draft.text().size()}, [&](std::size_t at) { return draft.arrival_at(at) == nullptr; });
    for (const Arrival& arrival : draft.arrivals()) {
      if (arrival.origin == nullptr) continue;
      pair_up(
          *arrival.origin, arrival.old_range,
          [&](std::size_t at) {
            return arrival.is_definition || !is_in_any(arrival.origin->dropped, at);
          },
          arrival.range, [](std::size_t) { return true; });
    }
    if (!is_intact) return misread_text_error(draft);
  }
  return map;
}

std::optional<AnchorMap::Anchor> AnchorMap::old_anchor(const Draft& note,
                                                       std::string_view subpath) const {
  const Outline& outline = old_outlines_.at(&note);
  if (const auto id = notes::subpath_block_id(subpath)) {
    for (std::size_t index = 0; index < outline.block_ids.size(); ++index) {
      if (equals_ignoring_ascii_case(outline.block_ids[index], *id))
        return Anchor{&note, false, index};
    }
    return std::nullopt;
  }
  const auto heading = outline.find_heading(subpath);
  return heading ? std::optional(Anchor{&note, true, *heading}) : std::nullopt;
}

std::optional<AnchorMap::Anchor> AnchorMap::anchor_of(const Draft& source, const Passage& passage) {
  const notes::Note& note = source.old();
  const auto heading = note.heading_at(passage.lines.begin);
  if (heading && note.headings()[*heading].range.begin == passage.lines.begin) {
    return Anchor{&source, true, *heading};
  }
  // The last that starts on the first line encloses any others.
  std::optional<Anchor> found;
  for (std::size_t index = 0; index < note.blocks().size(); ++index) {
    const Range range = note.blocks()[index].range;
    if (passage.lines.contains(range) &&
        note.line_of(range.begin) == note.line_of(passage.lines.begin)) {
      found = Anchor{&source, false, index};
    }
  }
  return found;
}

std::vector<std::string> AnchorMap::number_namesakes(Drafts& drafts, const notes::IndexView& before,
                                                     std::span<const Passage> passages) {
  std::set<Anchor> linked;
  const auto add = [&](const std::optional<Anchor>& old) {
    if (old && old->is_heading) linked.insert(moved_.at(*old));
  };
  for (const Passage& passage : passages) {
    if (passage.leave == Leave::nothing || drafts.at(passage.destination).is_new()) continue;
    add(anchor_of(drafts.at(passage.source), passage));
  }
  for (const auto& [path, draft] : drafts) {
    const notes::IndexedFile* target = before.find(path);
    if (target == nullptr) continue;
    notes::IndexedFiles files = before.backlinks(path);
    files.push_back(target);
    std::set<std::string_view> subpaths;
    for (const notes::IndexedFile* file : files) {
      for (const notes::IndexedLink& link : file->links()) {
        if (!link.subpath.empty() && before.resolve(file->path, link.path) == target)
          subpaths.insert(link.subpath);
      }
    }
    for (const std::string_view subpath : subpaths) {
      if (follow(draft, subpath)) add(old_anchor(draft, subpath));
    }
  }

  std::vector<std::string> notices;
  for (const Anchor& anchor : linked) {
    const Outline& outline = outlines_.at(anchor.note);
    if (outline.subpath_to(anchor.index)) continue;
    const std::string title = outline.titles[anchor.index];
    std::string suffix = " 2";
    for (int number = 3; outline.find_heading(notes::heading_in_link(title + suffix)); ++number) {
      suffix = " " + std::to_string(number);
    }
    Draft& draft = drafts.at(anchor.note->path());
    const std::size_t end = notes::Note::scan(draft.text()).headings()[anchor.index].text.end;
    // Its last byte is replaced, so that the suffix is part of any arrival that ends with it.
    draft.apply({{{{end - 1, end}, draft.text()[end - 1] + suffix}}});
    outlines_.erase(&draft);
    outlines_.try_emplace(&draft, notes::Note::scan(draft.text()));
    notices.push_back(
        fmt::format("A heading {} in {} is now {}, as no link could tell it from its namesake.",
                    quote(title), quote(draft.path()), quote(title + suffix)));
  }
  return notices;
}

std::string AnchorMap::subpath_to(const Anchor& now) const {
  const Outline& outline = outlines_.at(now.note);
  if (!now.is_heading) return "^" + outline.block_ids[now.index];
  return outline.subpath_to(now.index).value_or(notes::heading_in_link(outline.titles[now.index]));
}

std::optional<Place> AnchorMap::follow(const Draft& old_note, std::string_view subpath) const {
  const std::optional<Anchor> old = old_anchor(old_note, subpath);
  if (!old) return std::nullopt;
  const Anchor& now = moved_.at(*old);
  const Outline& outline = outlines_.at(now.note);
  const bool still_fits = now.is_heading ? outline.find_heading(subpath) == now.index
                                         : outline.block_ids[now.index] ==
                                               old_outlines_.at(&old_note).block_ids[old->index];
  if (still_fits && now.note == &old_note) return std::nullopt;
  return Place{now.note->path(), still_fits ? std::string(subpath) : subpath_to(now)};
}

std::string AnchorMap::subpath_of(const Draft& source, const Passage& passage) const {
  const std::optional<Anchor> old = anchor_of(source, passage);
  return old ? subpath_to(moved_.at(*old)) : "";
}

}  // namespace vc::structure
