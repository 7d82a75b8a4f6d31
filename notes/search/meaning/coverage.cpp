#include "notes/search/meaning/coverage.h"

#include <algorithm>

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
  std::ranges::sort(keyed, {}, &KeyedFile::key);
  return keyed;
}

// The first with at least that key. Quick whether it is near or far.
template <typename Iterator>
Iterator gallop_to(Iterator from, Iterator end, std::uint64_t key) {
  std::ptrdiff_t step = 1;
  for (; step < end - from && from[step].key < key; step *= 2) from += step;
  return std::partition_point(from, from + std::min(step, end - from),
                              [&](const auto& item) { return item.key < key; });
}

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
  Coverage coverage;
  std::vector<bool> is_covered(snapshot.id_limit());
  for (std::uint32_t block = 0; block < blocks.size(); ++block) {
    const std::span<const NoteRecord> records = blocks[block].notes();
    for (std::size_t number = 0; number < keyed.size(); ++number) {
      const SnapshotPart& part = snapshot.parts()[number];
      auto record = records.begin();
      for (auto file = keyed[number]->begin(), end = keyed[number]->end();
           file != end && record != records.end();) {
        if (file->key < record->key) {
          file = gallop_to(file, end, record->key);
        } else if (record->key < file->key) {
          record = gallop_to(record, records.end(), file->key);
        } else {
          const FileId id = part.first_id + file->file;
          if (part.is_live(file->file) && !is_covered[id]) {
            is_covered[id] = true;
            coverage.covered.push_back({id, block, &*record});
          }
          ++file;
        }
      }
    }
  }
  for (std::size_t number = 0; number < keyed.size(); ++number) {
    const SnapshotPart& part = snapshot.parts()[number];
    for (const KeyedFile& each : *keyed[number]) {
      const FileId id = part.first_id + each.file;
      if (!is_covered[id] && part.is_live(each.file)) coverage.missing.push_back(id);
    }
  }
  return coverage;
}

}  // namespace vc::notes
