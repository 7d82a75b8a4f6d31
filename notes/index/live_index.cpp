#include "notes/index/live_index.h"

#include <algorithm>
#include <exception>

#include "notes/index/scan/reuse.h"
#include "notes/index/store/merge.h"
#include "notes/index/store/segment_files.h"
#include "platform/memory.h"

namespace vc::notes {
namespace {

constexpr auto kProgressInterval = std::chrono::milliseconds(100);
// A read may fail for a passing reason, such as too many open files, that no event will announce.
constexpr auto kReadRetryInterval = std::chrono::seconds(5);
constexpr std::uint64_t kWeightWorthTrimming = 100'000;
// About fifty notes. Fewer cost the next start less than saving them would cost each edit.
constexpr std::uint64_t kWeightWorthSaving = 25'000;

std::vector<std::string> failed_reads_in(const Segments& segments) {
  std::vector<std::string> paths;
  for (const auto& segment : segments) {
    for (const IndexedFile& file : segment->files()) {
      if (file.unread == Unread::failed) paths.emplace_back(file.path);
    }
  }
  return paths;
}

std::vector<std::string> judged_otherwise(const Snapshot& snapshot, const Exclusions& exclusions) {
  std::vector<std::string> paths;
  snapshot.for_each_file([&](FileId, const IndexedFile& file) {
    if (!file.hidden && file.excluded != exclusions.covers(file.path))
      paths.emplace_back(file.path);
  });
  return paths;
}

}  // namespace

void LiveIndex::start() {
  std::call_once(started_, [&] {
    background_ = std::jthread([this](const std::stop_token& stop) { run_in_background(stop); });
  });
}

void LiveIndex::run_in_background(const std::stop_token& stop) {
  SegmentFiles saved(vault_.cache());
  Current first = load_or_build(saved, stop);
  std::weak_ptr<const Snapshot> seen = first.snapshot;
  {
    const std::scoped_lock lock(mutex_);
    first_scan_over_ = true;
    publish(std::move(first));
  }
  platform::return_freed_memory();
  vault_.cache().tidy();
  // At least once, or a run of short commands would leave a file each.
  while (true) {
    try {
      tend(saved, stop);
    } catch (const std::exception&) {
      platform::return_freed_memory();  // the parts as they are still give the right answers
    }
    std::unique_lock lock(mutex_);
    changed_.wait(lock, stop, [&] { return current_.snapshot != seen.lock(); });
    if (stop.stop_requested()) return;
    seen = current_.snapshot;
  }
}

LiveIndex::Current LiveIndex::load_or_build(SegmentFiles& saved, const std::stop_token& stop) {
  std::atomic<bool> abandoned = false;
  const ScanListener listener{
      .on_progress =
          [&](std::size_t files) {
            files_scanned_ += files;
            if (stop.stop_requested()) abandoned = true;
            return !abandoned;
          },
      // Before the first answer, since a client may end the process right after it.
      .on_segment =
          [&](std::shared_ptr<const Segment>& segment) { segment = saved.save(segment); }};
  try {
    const platform::LeanAllocation lean;
    Current built =
        scan_whole_vault(std::async(std::launch::async, &SegmentFiles::load, &saved), listener);
    // Of an abandoned scan, the segments that were saved stay for the next start.
    return abandoned ? Current() : built;
  } catch (const std::exception&) {
    return {};  // the first call scans again, and then has someone to report the failure to
  }
}

LiveIndex::Current LiveIndex::scan_whole_vault(std::future<Segments> earlier,
                                               const ScanListener& listener) {
  const vault::VaultReader& reader = vault_.reader();
  auto exclusions = std::make_shared<const Exclusions>(reader.settings().app().ignore_filters);
  // The watch comes before the look at each file, so that no change falls between them.
  if (!feed_) feed_ = vault_.watch();
  std::vector<std::string> paths = feed_->all_files();
  const Reuse reuse = reuse_segments(earlier.valid() ? earlier.get() : Segments(), vault_,
                                     *exclusions, std::move(paths));
  files_to_scan_ = reuse.to_scan.size();
  const Segments segments = scan_files(reader, *exclusions, reuse.to_scan, listener);
  failed_reads_ = failed_reads_in(segments);
  return {std::make_shared<const Snapshot>(reuse.still_true.changed({}, segments)),
          std::move(exclusions)};
}

void LiveIndex::tend(SegmentFiles& saved, const std::stop_token& stop) {
  const bool was_purged = saved.renew_if_purged();
  saves_small_parts_ = saves_small_parts_ || was_purged;
  std::unique_lock lock(mutex_);
  // What was erased must be known to have gone before anything is saved again.
  if (was_purged && current_.snapshot) catch_up();
  std::shared_ptr<const Snapshot> snapshot = current_.snapshot;
  lock.unlock();
  if (!snapshot) return;
  saved.keep_only(*snapshot);

  const auto is_saved = [&](const SnapshotPart& part) {
    return saved.has_dealt_with(part.segment);
  };
  const auto is_worth_saving = [&](std::uint64_t weight) {
    return saved.can_save() && (saves_small_parts_ || weight >= kWeightWorthSaving);
  };
  std::vector<SnapshotPart> parts = parts_to_merge(*snapshot);
  for (const SnapshotPart& part : snapshot->parts()) {
    if (parts.empty() && is_worth_saving(part.live.weight) && !is_saved(part)) parts = {part};
  }
  snapshot.reset();
  if (parts.empty()) {
    saves_small_parts_ = false;
    return;
  }

  std::uint64_t weight = 0;
  for (const SnapshotPart& part : parts) weight += part.live.weight;
  const bool is_large = weight > kWeightWorthTrimming;
  // A merge leaves out what has gone, so that is never written.
  std::shared_ptr<const Segment> segment =
      parts.size() == 1 && !parts.front().gone
          ? parts.front().segment
          : merge_parts(parts, is_large ? stop : std::stop_token());
  if (!segment) return;
  if (is_worth_saving(weight) || std::ranges::any_of(parts, is_saved)) {
    segment = saved.save(std::move(segment));
  }

  lock.lock();
  if (!current_.snapshot) return;
  snapshot = std::make_shared<const Snapshot>(current_.snapshot->with_merged(parts, segment));
  current_.snapshot = snapshot;
  lock.unlock();
  saved.keep_only(*snapshot);
  parts.clear();
  if (is_large) platform::return_freed_memory();
}

void LiveIndex::rescan(std::string path) {
  const std::scoped_lock lock(rescans_mutex_);
  rescans_.push_back(std::move(path));
}

void LiveIndex::publish(Current next) {
  current_ = std::move(next);
  changed_.notify_all();
}

void LiveIndex::catch_up() {
  // Should anything below throw, drained changes are lost, and so the next call must start afresh.
  Current last = std::exchange(current_, {});
  const vault::VaultReader& reader = vault_.reader();
  if (!last.snapshot) {
    publish(scan_whole_vault({}, {}));
    return;
  }

  std::vector<std::string> present;
  {
    const std::scoped_lock lock(rescans_mutex_);
    present.swap(rescans_);
  }
  if (auto filters = reader.settings().app().ignore_filters;
      filters != last.exclusions->filters()) {
    last.exclusions = std::make_shared<const Exclusions>(std::move(filters));
    std::ranges::move(judged_otherwise(*last.snapshot, *last.exclusions),
                      std::back_inserter(present));
  }
  if (const auto now = std::chrono::steady_clock::now(); now >= retry_reads_at_) {
    retry_reads_at_ = now + kReadRetryInterval;
    std::ranges::move(std::exchange(failed_reads_, {}), std::back_inserter(present));
  }
  std::vector<std::string> stale = present;
  for (vault::FileChange& change : feed_->drain()) {
    // A file outside the read scope is never looked at, so only the feed knows that it has gone.
    if (change.event != vault::FileEvent::removed) present.push_back(change.path);
    stale.push_back(std::move(change.path));
  }
  std::ranges::sort(present);
  present.erase(std::unique(present.begin(), present.end()), present.end());
  if (stale.empty()) {
    current_ = std::move(last);
    return;
  }
  const Segments segments = scan_files(reader, *last.exclusions, present);
  std::ranges::move(failed_reads_in(segments), std::back_inserter(failed_reads_));
  publish(
      {std::make_shared<const Snapshot>(last.snapshot->changed(stale, segments)), last.exclusions});
}

Result<LiveIndex::Current> LiveIndex::current(const Progress& progress) {
  start();
  std::unique_lock lock(mutex_);
  while (!changed_.wait_for(lock, kProgressInterval, [&] { return first_scan_over_; })) {
    lock.unlock();
    VC_CHECK(progress.check());
    progress.report("Indexing the vault", files_scanned_, files_to_scan_);
    lock.lock();
  }
  catch_up();
  return current_;
}

}  // namespace vc::notes
