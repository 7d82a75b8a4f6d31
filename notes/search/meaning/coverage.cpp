#include "notes/search/meaning/coverage.h"

#include <bit>
#include <utility>

#include "base/hash.h"
#include "base/text/paths.h"
#include "notes/index/segment_cache.h"
#include "notes/search/ask/passages.h"

namespace vc::notes {
namespace {

struct KeyedFile {
  std::uint64_t key;
  FileId file;
};

using KeyedFiles = std::vector<KeyedFile>;

KeyedFiles keyed_files_of(const Segment& segment) {
  KeyedFiles keyed;
  for (FileId id = 0; id < segment.files().size(); ++id) {
    const IndexedFile& file = segment.files()[id];
    if (is_asked(file)) keyed.push_back({vector_key(file), id});
  }
  return keyed;
}

// A hash table of the files that still lack vectors. Every question fills one, so it is flat.
class UncoveredFiles {
 public:
  explicit UncoveredFiles(FileId id_limit)
      : first_(std::bit_ceil(2 * std::size_t{id_limit}), kNone), entries_(id_limit) {}

  void add(FileId id, std::uint64_t key) {
    entries_[id] = {key, std::exchange(first_with(key), id), true};
  }

  // Calls `visit(id)` for each file with the key, and removes it.
  template <typename Visit>
  void take(std::uint64_t key, Visit visit) {
    for (FileId* link = &first_with(key); *link != kNone;) {
      Entry& entry = entries_[*link];
      if (entry.key == key) {
        entry.is_held = false;
        visit(std::exchange(*link, entry.next));
      } else {
        link = &entry.next;
      }
    }
  }

  std::vector<FileId> rest() const {
    std::vector<FileId> ids;
    for (FileId id = 0; id < entries_.size(); ++id) {
      if (entries_[id].is_held) ids.push_back(id);
    }
    return ids;
  }

 private:
  static constexpr FileId kNone = ~FileId{0};

  struct Entry {
    std::uint64_t key = 0;
    FileId next = kNone;
    bool is_held = false;
  };

  FileId& first_with(std::uint64_t key) { return first_[(key ^ key >> 32) & (first_.size() - 1)]; }

  std::vector<FileId> first_;
  std::vector<Entry> entries_;  // by id
};

}  // namespace

std::uint64_t vector_name(const IndexedFile& file) {
  return stable_hash(base_name(file.path));
}

std::uint64_t vector_key(const IndexedFile& file) {
  return vector_name(file) ^ file.text_hash;
}

Coverage coverage_of(const Snapshot& snapshot, std::span<const VectorBlock> blocks) {
  static SegmentCache<KeyedFiles> cache;
  const auto keyed = cache.of(snapshot, keyed_files_of);
  UncoveredFiles uncovered(snapshot.id_limit());
  for (std::size_t number = 0; number < keyed.size(); ++number) {
    const SnapshotPart& part = snapshot.parts()[number];
    for (const auto [key, file] : *keyed[number]) {
      if (part.is_live(file)) uncovered.add(part.first_id + file, key);
    }
  }
  Coverage coverage;
  coverage.covered.reserve(snapshot.id_limit());
  for (std::uint32_t block = 0; block < blocks.size(); ++block) {
    for (const NoteRecord& record : blocks[block].notes()) {
      uncovered.take(record.key,
                     [&](FileId id) { coverage.covered.push_back({id, block, &record}); });
    }
  }
  coverage.missing = uncovered.rest();
  return coverage;
}

}  // namespace vc::notes
