#include "notes/index/store/snapshot.h"

#include <algorithm>
#include <ranges>

namespace vc::notes {
namespace {

std::uint64_t merge_weight(const IndexedFile& file) {
  constexpr std::uint64_t kWeightOfAnEmptyFile = 50;
  return kWeightOfAnEmptyFile + file.words;
}

SnapshotPart whole_segment(std::shared_ptr<const Segment> segment) {
  SnapshotPart::Totals totals;
  for (FileId file = 0; file < segment->files().size(); ++file) {
    totals.weight += merge_weight(segment->files()[file]);
    totals.notes += segment->note_length(file) > 0 ? 1 : 0;
    totals.note_length += segment->note_length(file);
  }
  return {.segment = std::move(segment), .live = totals};
}

}  // namespace

FileId Snapshot::id_limit() const {
  return parts_.empty() ? 0 : parts_.back().first_id + parts_.back().segment->files().size();
}

const IndexedFile& Snapshot::file(FileId id) const {
  const SnapshotPart& part =
      *std::prev(std::ranges::upper_bound(parts_, id, {}, &SnapshotPart::first_id));
  return part.segment->files()[id - part.first_id];
}

const IndexedFile* Snapshot::find(std::string_view path) const {
  for (const SnapshotPart& part : parts_) {
    const auto file = part.segment->find(path);
    if (file && part.is_live(*file)) return &part.segment->files()[*file];
  }
  return nullptr;
}

std::vector<const IndexedFile*> Snapshot::starting_with(std::string_view prefix) const {
  std::vector<const IndexedFile*> files;
  // The newest parts are the smallest, so this way round the long runs are merged least often.
  for (const SnapshotPart& part : parts_ | std::views::reverse) {
    const std::ptrdiff_t sorted = std::ssize(files);
    for (const FileId file : part.segment->starting_with(prefix)) {
      if (part.is_live(file)) files.push_back(&part.segment->files()[file]);
    }
    std::ranges::inplace_merge(files, files.begin() + sorted, {}, &IndexedFile::path);
  }
  return files;
}

std::vector<const IndexedFile*> Snapshot::with_term(Field field, std::string_view term) const {
  std::vector<const IndexedFile*> files;
  for_each(field, term, [&](FileId, const IndexedFile& file, Usage) { files.push_back(&file); });
  // A segment's files are mostly in path order already, so merging its runs beats sorting afresh.
  constexpr int kMostRuns = 8;
  auto sorted = std::ranges::is_sorted_until(files, {}, &IndexedFile::path);
  for (int run = 1; run < kMostRuns && sorted != files.end(); ++run) {
    const auto end = std::ranges::is_sorted_until(sorted, files.end(), {}, &IndexedFile::path);
    std::ranges::inplace_merge(files.begin(), sorted, end, {}, &IndexedFile::path);
    sorted = end;
  }
  std::ranges::sort(sorted, files.end(), {}, &IndexedFile::path);
  std::ranges::inplace_merge(files, sorted, {}, &IndexedFile::path);
  return files;
}

void Snapshot::append(SnapshotPart part, std::span<const FileId> newly_gone) {
  if (!newly_gone.empty()) {
    const Segment& segment = *part.segment;
    std::vector<bool> gone = part.gone ? *part.gone : std::vector<bool>(segment.files().size());
    for (const FileId file : newly_gone) {
      if (gone[file]) continue;
      gone[file] = true;
      part.gone_weight += merge_weight(segment.files()[file]);
      part.live.weight -= merge_weight(segment.files()[file]);
      part.live.notes -= segment.note_length(file) > 0 ? 1 : 0;
      part.live.note_length -= segment.note_length(file);
    }
    part.gone = std::make_shared<const std::vector<bool>>(std::move(gone));
  }
  if (part.live.weight == 0) return;
  part.first_id = id_limit();
  parts_.push_back(std::move(part));
}

Snapshot Snapshot::changed(std::span<const std::string> paths, const Segments& added) const {
  Snapshot next;
  for (const SnapshotPart& part : parts_) {
    std::vector<FileId> newly_gone;
    for (const std::string& path : paths) {
      const auto file = part.segment->find(path);
      if (file && part.is_live(*file)) newly_gone.push_back(*file);
    }
    next.append(part, newly_gone);
  }
  for (const auto& segment : added) next.append(whole_segment(segment), {});
  return next;
}

Snapshot Snapshot::with_some_of(std::shared_ptr<const Segment> segment,
                                const std::vector<bool>& marked) const {
  std::vector<FileId> left_out;
  for (FileId file = 0; file < marked.size(); ++file) {
    if (!marked[file]) left_out.push_back(file);
  }
  Snapshot next = *this;
  next.append(whole_segment(std::move(segment)), left_out);
  return next;
}

Snapshot Snapshot::with_merged(std::span<const SnapshotPart> sources,
                               std::shared_ptr<const Segment> merged) const {
  std::vector<FileId> newly_gone;
  FileId merged_id = 0;
  for (const SnapshotPart& then : sources) {
    const auto now = std::ranges::find(parts_, then.segment, &SnapshotPart::segment);
    for (FileId file = 0; file < then.segment->files().size(); ++file) {
      if (!then.is_live(file)) continue;
      if (now == parts_.end() || !now->is_live(file)) newly_gone.push_back(merged_id);
      ++merged_id;
    }
  }
  Snapshot next;
  for (const SnapshotPart& part : parts_) {
    if (std::ranges::find(sources, part.segment, &SnapshotPart::segment) == sources.end()) {
      next.append(part, {});
    }
  }
  next.append(whole_segment(std::move(merged)), newly_gone);
  return next;
}

}  // namespace vc::notes
