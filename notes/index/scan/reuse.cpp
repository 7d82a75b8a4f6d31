#include "notes/index/scan/reuse.h"

#include <algorithm>
#include <optional>
#include <span>

#include "base/parallel.h"
#include "vault/watch/file_versions.h"

namespace vc::notes {
namespace {

struct FileInSegment {
  std::size_t segment;
  FileId file;
};

// For one thread.
class EntryFinder {
 public:
  EntryFinder(const Segments& segments, const vault::Vault& vault, const Exclusions& exclusions)
      : segments_(segments),
        gate_(vault.gate()),
        exclusions_(exclusions),
        versions_(vault.file_versions()) {}

  // The entry that a scan of the file would make again.
  std::optional<FileInSegment> find(const std::string& path) {
    const bool hidden = !gate_.can_read(path);
    const std::uint64_t version = hidden ? 0 : versions_.of(path);
    if (!hidden && version == 0) return std::nullopt;
    const bool excluded = !hidden && exclusions_.covers(path);
    const auto is_true = [&](const IndexedFile& file) {
      return file.version == version && file.hidden == hidden && file.excluded == excluded;
    };
    for (std::size_t segment = 0; segment < segments_.size(); ++segment) {
      const std::optional<FileId> file = segments_[segment]->find(path);
      if (file && is_true(segments_[segment]->files()[*file])) return {{segment, *file}};
    }
    return std::nullopt;
  }

 private:
  const Segments& segments_;
  const policy::PathGate& gate_;
  const Exclusions& exclusions_;
  vault::FileVersions versions_;
};

}  // namespace

Reuse reuse_segments(const Segments& segments, const vault::Vault& vault,
                     const Exclusions& exclusions, std::vector<std::string> paths) {
  constexpr std::size_t kPathsInTurn = 256;
  std::vector<std::optional<FileInSegment>> entries(paths.size());
  if (!segments.empty()) {
    std::vector<EntryFinder> finders(worker_count(), EntryFinder(segments, vault, exclusions));
    parallel_for(paths.size(), kPathsInTurn, [&](std::size_t path, std::size_t worker) {
      entries[path] = finders[worker].find(paths[path]);
    });
  }

  Reuse reuse;
  std::vector<std::vector<bool>> is_true;
  for (const auto& segment : segments) is_true.emplace_back(segment->files().size());
  for (std::size_t path = 0; path < paths.size(); ++path) {
    if (const auto& entry = entries[path]) {
      is_true[entry->segment][entry->file] = true;
    } else {
      reuse.to_scan.push_back(std::move(paths[path]));
    }
  }
  // So that going through the files by path goes through memory in order.
  std::ranges::sort(reuse.to_scan);
  for (std::size_t segment = 0; segment < segments.size(); ++segment) {
    reuse.still_true = reuse.still_true.with_some_of(segments[segment], is_true[segment]);
  }
  return reuse;
}

}  // namespace vc::notes
