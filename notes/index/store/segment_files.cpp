#include "notes/index/store/segment_files.h"

#include <utf8proc.h>

#include <algorithm>
#include <functional>

#include "base/parallel.h"
#include "platform/process.h"

namespace vc::notes {
namespace {

constexpr std::string_view kIndexSection = "index";

}  // namespace

SegmentFiles::SegmentFiles(const vault::Cache& cache) : cache_(cache) {
  // What a segment holds depends on every parser, so no number raised by hand could be trusted.
  const std::string build = cache.program_build();
  if (build.empty()) return;
  format_ = build + utf8proc_version();
  section_ = cache.section(kIndexSection);
}

std::shared_ptr<const Segment> SegmentFiles::read(const std::string& name) const {
  vault::CachedBytes image = section_.read(name, format_);
  if (!image) return nullptr;
  return std::make_shared<const Segment>(ImageReader(image.bytes), std::move(image.owner));
}

Segments SegmentFiles::load() {
  const std::vector<std::string> names = section_.names();
  Segments segments(names.size());
  parallel_for(names.size(), 1,
               [&](std::size_t file, std::size_t) { segments[file] = read(names[file]); });
  for (std::size_t file = 0; file < names.size(); ++file) {
    if (segments[file]) {
      entries_.push_back({segments[file], names[file]});
    } else {
      section_.remove(names[file]);
    }
  }
  std::erase(segments, nullptr);
  // Stable, so that servers which start together agree on the copy to keep.
  std::ranges::stable_sort(segments, std::greater(),
                           [](const auto& segment) { return segment->files().size(); });
  return segments;
}

std::shared_ptr<const Segment> SegmentFiles::save(std::shared_ptr<const Segment> segment) {
  if (!can_save()) return segment;
  std::string name = platform::random_hex(8) + ".segment";
  const bool is_written = segment->with_image([&](std::span<const std::string_view> pieces) {
    return section_.write(name, format_, pieces);
  });
  if (!is_written) {
    name.clear();
  } else if (auto mapped = read(name)) {
    segment = std::move(mapped);
  }
  const std::scoped_lock lock(saving_);
  entries_.push_back({segment, std::move(name)});
  return segment;
}

bool SegmentFiles::has_dealt_with(const std::shared_ptr<const Segment>& segment) const {
  return std::ranges::any_of(entries_,
                             [&](const Entry& entry) { return entry.segment.lock() == segment; });
}

void SegmentFiles::keep_only(const Snapshot& snapshot) {
  std::erase_if(entries_, [&](const Entry& entry) {
    if (std::ranges::count(snapshot.parts(), entry.segment.lock(), &SnapshotPart::segment) > 0) {
      return false;
    }
    // Where a mapped file cannot be removed, a later start finds it of no use and tries again.
    if (!entry.name.empty()) section_.remove(entry.name);
    return true;
  });
}

bool SegmentFiles::renew_if_purged() {
  if (!section_.is_purged()) return false;
  section_ = cache_.section(kIndexSection);
  entries_.clear();
  return true;
}

}  // namespace vc::notes
