// One state of the index: its segments, and which of their files have since changed or gone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "notes/index/store/segment.h"

namespace vc::notes {

using Segments = std::vector<std::shared_ptr<const Segment>>;

// A segment as one snapshot sees it.
struct SnapshotPart {
  struct Totals {
    std::uint64_t weight = 0;  // about proportional to memory, and to the time a merge takes
    std::uint64_t notes = 0;   // that search covers
    std::uint64_t note_length = 0;
  };

  std::shared_ptr<const Segment> segment;
  std::shared_ptr<const std::vector<bool>> gone;  // null while no file is
  FileId first_id = 0;                            // of the segment's file 0, in the snapshot
  Totals live;
  std::uint64_t gone_weight = 0;

  bool is_live(FileId file) const { return !gone || !(*gone)[file]; }

  // Calls `visit(file, usage)`, with the segment's own numbers, for the live files with the term.
  template <typename Visit>
  void for_each(Field field, TermId term, Visit visit) const {
    segment->postings(field).for_each(term, [&](FileId file, Usage usage) {
      if (is_live(file)) visit(file, usage);
    });
  }
};

// Immutable, so any number of threads may read one while its successors are made.
class Snapshot {
 public:
  std::span<const SnapshotPart> parts() const { return parts_; }

  // File numbers are below this, with gaps where files have gone.
  FileId id_limit() const;
  const IndexedFile& file(FileId id) const;

  // These three include the files outside the read scope. The lists are in path order.
  const IndexedFile* find(std::string_view path) const;
  std::vector<const IndexedFile*> starting_with(std::string_view prefix) const;
  std::vector<const IndexedFile*> with_term(Field field, std::string_view term) const;

  // Calls `visit(id, file)` for every file, by rising id.
  template <typename Visit>
  void for_each_file(Visit visit) const {
    for (const SnapshotPart& part : parts_) {
      for (FileId file = 0; file < part.segment->files().size(); ++file) {
        if (part.is_live(file)) visit(part.first_id + file, part.segment->files()[file]);
      }
    }
  }

  // Calls `visit(id, file, usage)` for each file with the term, by rising id.
  template <typename Visit>
  void for_each(Field field, std::string_view term, Visit visit) const {
    const TermKey key(term);
    for (const SnapshotPart& part : parts_) {
      const auto found = part.segment->postings(field).terms.find(key);
      if (!found) continue;
      part.for_each(field, *found, [&](FileId file, Usage usage) {
        visit(part.first_id + file, part.segment->files()[file], usage);
      });
    }
  }

  // Without the files at these paths, and with those of the new segments.
  Snapshot changed(std::span<const std::string> paths, const Segments& added) const;

  // With those of the segment's files that are marked, none of which it has yet.
  Snapshot with_some_of(std::shared_ptr<const Segment> segment,
                        const std::vector<bool>& marked) const;

  // With `merged` in the place of `sources`, which are parts of an earlier snapshot. What has gone
  // from them since then is gone from it too.
  Snapshot with_merged(std::span<const SnapshotPart> sources,
                       std::shared_ptr<const Segment> merged) const;

 private:
  void append(SnapshotPart part, std::span<const FileId> newly_gone);

  std::vector<SnapshotPart> parts_;
};

}  // namespace vc::notes
