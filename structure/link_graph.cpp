#include "structure/link_graph.h"

#include <unordered_map>
#include <unordered_set>

#include "structure/existing.h"
#include "structure/file_sets.h"

namespace vc::structure {
namespace {

struct LinkEdge {
  const notes::IndexedFile* source;
  std::size_t ordinal;
  notes::IndexedLink link;
  const notes::IndexedFile* target;
};

// Walks outwards from one file, a ring of files at a time.
class LinkWalk {
 public:
  LinkWalk(const notes::IndexView& view, const notes::IndexedFile& start) : view_(view) {
    reach(&start);
  }

  void widen(LinkDirection direction) {
    notes::IndexedFiles ring = std::exchange(next_ring_, {});
    make_unique_files(ring);
    const std::unordered_set<const notes::IndexedFile*> in_ring(ring.begin(), ring.end());
    if (direction != LinkDirection::in) {
      for (const notes::IndexedFile* file : ring) take_links(*file, nullptr);
    }
    if (direction != LinkDirection::out) {
      for (const notes::IndexedFile* file : files_concerned_with(view_, paths_of(ring))) {
        take_links(*file, &in_ring);
      }
    }
  }

  const std::vector<LinkEdge>& edges() const { return edges_; }

 private:
  // All the file's links, or those that lead to one of `targets`.
  void take_links(const notes::IndexedFile& source,
                  const std::unordered_set<const notes::IndexedFile*>* targets) {
    const std::vector<notes::IndexedLink> links = source.links();
    std::vector<bool>& taken = taken_[&source];
    taken.resize(links.size());
    for (std::size_t ordinal = 0; ordinal < links.size(); ++ordinal) {
      if (taken[ordinal]) continue;
      const notes::IndexedFile* target = view_.resolve(source.path, links[ordinal].path);
      if (targets != nullptr && !targets->contains(target)) continue;
      taken[ordinal] = true;
      edges_.push_back({&source, ordinal, links[ordinal], target});
      reach(&source);
      reach(target);
    }
  }

  void reach(const notes::IndexedFile* file) {
    if (file != nullptr && reached_.insert(file).second) next_ring_.push_back(file);
  }

  const notes::IndexView& view_;
  notes::IndexedFiles next_ring_;
  std::unordered_set<const notes::IndexedFile*> reached_;
  std::unordered_map<const notes::IndexedFile*, std::vector<bool>> taken_;
  std::vector<LinkEdge> edges_;
};

}  // namespace

Result<LinkListing> list_links(const vault::VaultReader& reader, const notes::IndexView& view,
                               const LinkQuery& query) {
  VC_TRY(const policy::ReadPath path, reader.gate().for_read(query.path));
  VC_CHECK(existing_file(reader, path));
  LinkListing listing{path.relative()};
  const notes::IndexedFile* start = view.find(path.relative());
  if (start == nullptr) return listing;
  if (start->unread != notes::Unread::no) listing.notice = unread_notice({start});

  LinkWalk walk(view, *start);
  for (std::size_t ring = 0; ring < query.depth; ++ring) walk.widen(query.direction);
  listing.total = walk.edges().size();

  std::optional<LinkPlaces> places;
  const notes::IndexedFile* open = nullptr;
  for (const LinkEdge& edge : walk.edges()) {
    if (listing.links.size() == query.limit) break;
    if (std::exchange(open, edge.source) != edge.source) places.emplace(reader, *edge.source);
    std::optional<LinkPlace> place = places->find(edge.ordinal);
    if (!place) continue;
    listing.links.push_back(
        {std::string(edge.source->path),
         edge.target != nullptr ? std::optional<std::string>(edge.target->path) : std::nullopt,
         std::string(edge.link.subpath), edge.link.embed, std::move(*place)});
  }
  return listing;
}

}  // namespace vc::structure
