// Facts that one feature derives from every file, kept for as long as the index keeps the files.
#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "notes/index/store/snapshot.h"

namespace vc::notes {

// A segment never changes, so what is derived from it stays true, and an edit costs only the small
// segment that it adds. Safe to use from any thread.
template <typename Derived>
class SegmentCache {
 public:
  // One value for each of the snapshot's parts. `derive(segment)` makes those that are missing.
  template <typename Derive>
  std::vector<std::shared_ptr<const Derived>> of(const Snapshot& snapshot, Derive derive) {
    const std::lock_guard lock(mutex_);
    std::erase_if(entries_, [](const Entry& entry) { return entry.first.expired(); });
    std::vector<std::shared_ptr<const Derived>> values;
    for (const SnapshotPart& part : snapshot.parts()) {
      auto entry = entries_.begin();
      while (entry != entries_.end() && entry->first.lock() != part.segment) ++entry;
      if (entry == entries_.end()) {
        entry = entries_.emplace(entry, part.segment,
                                 std::make_shared<const Derived>(derive(*part.segment)));
      }
      values.push_back(entry->second);
    }
    return values;
  }

 private:
  using Entry = std::pair<std::weak_ptr<const Segment>, std::shared_ptr<const Derived>>;

  std::mutex mutex_;
  std::vector<Entry> entries_;
};

}  // namespace vc::notes
