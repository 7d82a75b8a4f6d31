#include "structure/rewrite/subpath_rule.h"

#include <algorithm>

#include "notes/links/subpath.h"
#include "notes/parse/note.h"
#include "structure/rewrite/redirect.h"

namespace vc::structure {

ReferenceRule subpath_rule(const notes::IndexView& view, const SubpathMapping& mapping) {
  return redirect_rule(
      view, view, [mapping](std::string_view target, std::string_view old) -> std::optional<Place> {
        std::optional<std::string> subpath = old.empty() ? std::nullopt : mapping(target, old);
        if (!subpath) return std::nullopt;
        return Place{std::string(target), std::move(*subpath)};
      });
}

std::optional<HeadingChanges> HeadingChanges::between(std::string_view before,
                                                      std::string_view after) {
  const notes::Note old_note = notes::Note::scan(before);
  const notes::Note new_note = notes::Note::scan(after);
  if (old_note.headings().size() != new_note.headings().size()) return std::nullopt;
  HeadingChanges changes;
  for (std::size_t at = 0; at < old_note.headings().size(); ++at) {
    const std::string_view old_text = old_note.text(old_note.headings()[at].text);
    const std::string_view new_text = new_note.text(new_note.headings()[at].text);
    if (old_text != new_text) changes.old_keys_.insert(notes::heading_key(old_text));
    changes.headings_.push_back(
        {old_note.headings()[at].level, std::string(old_text), std::string(new_text)});
  }
  if (changes.old_keys_.empty()) return std::nullopt;
  return changes;
}

std::optional<std::string> HeadingChanges::follow(std::string_view subpath) const {
  const std::vector<std::string_view> parts = notes::subpath_parts(subpath);
  const auto is_old = [&](std::string_view part) {
    return old_keys_.contains(notes::heading_key(part));
  };
  if (notes::subpath_block_id(subpath) || std::ranges::none_of(parts, is_old)) return std::nullopt;

  std::vector<notes::HeadingName> names;
  names.reserve(headings_.size());
  for (const Heading& heading : headings_) names.push_back({heading.level, heading.before});
  const auto matched = notes::match_headings(names, subpath);
  if (!matched) return std::nullopt;

  std::vector<Splice> splices;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const Heading& heading = headings_[(*matched)[part]];
    if (heading.before == heading.after) continue;
    const auto begin = static_cast<std::size_t>(parts[part].data() - subpath.data());
    splices.push_back({{begin, begin + parts[part].size()}, notes::heading_in_link(heading.after)});
  }
  if (splices.empty()) return std::nullopt;
  return spliced(subpath, std::move(splices));
}

}  // namespace vc::structure
