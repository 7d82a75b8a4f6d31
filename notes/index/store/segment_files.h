// The segments that outlast a process, each a file in the vault's cache.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "notes/index/store/snapshot.h"
#include "vault/cache/cache.h"

namespace vc::notes {

// No list says which files make up the index, and no lock guards them: a segment records the
// version of each file that it was made from, so any set of them can be checked against the vault.
// For one thread, but several may `save` at once.
class SegmentFiles {
 public:
  explicit SegmentFiles(const vault::Cache& cache);

  // Whatever any server has left, the largest first. Removes the files that cannot be used.
  Segments load();

  // Gives the same segment as it lies in its file, or else the one given. No file in it may have
  // left the vault before this object was made or last renewed.
  std::shared_ptr<const Segment> save(std::shared_ptr<const Segment> segment);
  // Whether it came from a file, or saving it was tried.
  bool has_dealt_with(const std::shared_ptr<const Segment>& segment) const;
  bool can_save() const { return section_.exists(); }

  // Removes the files that were loaded or saved here, but for those of this snapshot's segments.
  void keep_only(const Snapshot& snapshot);

  // After a purge nothing counts as saved.
  bool renew_if_purged();

 private:
  struct Entry {
    std::weak_ptr<const Segment> segment;
    std::string name;  // empty if saving failed
  };

  std::shared_ptr<const Segment> read(const std::string& name) const;

  const vault::Cache& cache_;
  std::string format_;
  vault::CacheSection section_;
  std::mutex saving_;
  std::vector<Entry> entries_;
};

}  // namespace vc::notes
