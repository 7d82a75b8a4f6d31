#include "structure/health/anchors.h"

#include <algorithm>

#include "base/text/strings.h"

namespace vc::structure {

bool AnchorCheck::is_missing(const notes::IndexedFile& target, std::string_view subpath) const {
  const bool is_footnote = subpath.starts_with("[^");
  if (subpath.empty() || is_footnote || target.type != notes::FileType::note || target.is_drawing ||
      target.unread != notes::Unread::no) {
    return false;
  }
  const Keys& keys = keys_of(target);
  if (const auto id = notes::subpath_block_id(subpath))
    return !keys.contains("^" + ascii_lower(*id));
  const std::vector<std::string_view> parts = notes::subpath_parts(subpath);
  const auto is_known = [&](std::string_view part) {
    return keys.contains(notes::heading_key(part));
  };
  if (!std::ranges::all_of(parts, is_known)) return true;
  return parts.size() > 1 && !notes::match_headings(target.headings(), subpath);
}

const AnchorCheck::Keys& AnchorCheck::keys_of(const notes::IndexedFile& note) const {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = keys_.find(&note); known != keys_.end()) return known->second;
  }
  Keys keys;
  for (const notes::HeadingName& heading : note.headings())
    keys.insert(notes::heading_key(heading.text));
  for (const std::string_view id : note.block_ids()) keys.insert("^" + ascii_lower(id));
  const std::scoped_lock lock(mutex_);
  return keys_.try_emplace(&note, std::move(keys)).first->second;
}

}  // namespace vc::structure
