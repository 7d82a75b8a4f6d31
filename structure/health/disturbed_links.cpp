#include "structure/health/disturbed_links.h"

#include <set>
#include <unordered_map>

#include "structure/file_sets.h"
#include "structure/health/anchors.h"

namespace vc::structure {
namespace {

class LinkComparison {
 public:
  LinkComparison(const notes::IndexView& before, const notes::IndexView& after,
                 std::span<const vault::ChangedFile> changes)
      : before_(before), after_(after) {
    for (const vault::ChangedFile& file : changes) {
      if (!file.moved_from.empty()) earlier_paths_.emplace(file.path, file.moved_from);
    }
  }

  std::size_t count_in(const notes::IndexedFile& source) const {
    const notes::IndexedFile* earlier = before_.find(earlier_path(source));
    if (earlier == nullptr) return 0;
    std::set<std::pair<std::string_view, std::string_view>> written_before;
    for (const notes::IndexedLink& link : earlier->links())
      written_before.emplace(link.path, link.subpath);
    std::size_t count = 0;
    for (const notes::IndexedLink& link : source.links()) {
      if (!written_before.contains({link.path, link.subpath})) continue;
      const notes::IndexedFile* was = before_.resolve(earlier->path, link.path);
      if (was != nullptr && !leads_as_before(link, *was, after_.resolve(source.path, link.path))) {
        ++count;
      }
    }
    return count;
  }

 private:
  std::string_view earlier_path(const notes::IndexedFile& file) const {
    const auto moved = earlier_paths_.find(file.path);
    return moved != earlier_paths_.end() ? moved->second : file.path;
  }

  bool leads_as_before(const notes::IndexedLink& link, const notes::IndexedFile& was,
                       const notes::IndexedFile* now) const {
    return now != nullptr && earlier_path(*now) == was.path &&
           (!anchors_.is_missing(*now, link.subpath) || anchors_.is_missing(was, link.subpath));
  }

  const notes::IndexView& before_;
  const notes::IndexView& after_;
  std::unordered_map<std::string_view, std::string_view> earlier_paths_;
  AnchorCheck anchors_;
};

}  // namespace

PlacesByFile disturbed_links(const notes::IndexView& before, const notes::IndexView& after,
                             std::span<const vault::ChangedFile> changes) {
  std::vector<std::string_view> paths;
  for (const vault::ChangedFile& file : changes) {
    paths.push_back(file.path);
    if (!file.moved_from.empty()) paths.push_back(file.moved_from);
  }
  const LinkComparison comparison(before, after, changes);
  PlacesByFile places;
  for (const notes::IndexedFile* source : files_concerned_with(after, paths)) {
    if (const std::size_t count = comparison.count_in(*source)) places.emplace(source->path, count);
  }
  return places;
}

}  // namespace vc::structure
