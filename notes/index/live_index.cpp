#include "notes/index/live_index.h"

#include <algorithm>
#include <exception>

#include "notes/index/store/merge.h"
#include "platform/memory.h"

namespace vc::notes {
namespace {

constexpr auto kProgressInterval = std::chrono::milliseconds(100);
// A read may fail for a passing reason, such as too many open files, that no event will announce.
constexpr auto kReadRetryInterval = std::chrono::seconds(5);
constexpr std::uint64_t kWeightWorthTrimming = 100'000;

std::vector<std::string> failed_reads_in(const Segments& segments) {
  std::vector<std::string> paths;
  for (const auto& segment : segments) {
    for (const IndexedFile& file : segment->files()) {
      if (file.unread == Unread::failed) paths.emplace_back(file.path);
    }
  }
  return paths;
}

}  // namespace

void LiveIndex::start() {
  std::call_once(started_, [&] {
    background_ = std::jthread([this](const std::stop_token& stop) { run_in_background(stop); });
  });
}

void LiveIndex::run_in_background(const std::stop_token& stop) {
  Current first;
  try {
    const platform::LeanAllocation lean;
    first = scan_whole_vault([&](std::size_t files) {
      files_scanned_ += files;
      first_scan_paused_.wait(true);
      return !stop.stop_requested();
    });
  } catch (const std::exception&) {
    first = {};  // the first call scans again, and then has someone to report the failure to
  }
  {
    const std::scoped_lock lock(mutex_);
    first_scan_over_ = true;
    publish(std::move(first));
  }
  platform::return_freed_memory();
  merge_until_stopped(stop);
}

void LiveIndex::merge_until_stopped(const std::stop_token& stop) {
  std::weak_ptr<const Snapshot> seen;
  while (!stop.stop_requested()) {
    std::vector<SnapshotPart> parts;
    {
      std::unique_lock lock(mutex_);
      if (!changed_.wait(lock, stop, [&] { return current_.snapshot != seen.lock(); })) return;
      seen = current_.snapshot;
      if (current_.snapshot) parts = parts_to_merge(*current_.snapshot);
    }
    if (parts.empty()) continue;
    try {
      auto merged = merge_parts(parts, stop);
      const std::scoped_lock lock(mutex_);
      if (!merged || !current_.snapshot) continue;
      current_.snapshot = std::make_shared<const Snapshot>(
          current_.snapshot->with_merged(parts, std::move(merged)));
    } catch (const std::exception&) {
      continue;  // out of memory; the unmerged parts still give the right answers
    }
    const bool was_large = parts.front().live.weight > kWeightWorthTrimming;
    parts.clear();
    if (was_large) platform::return_freed_memory();
  }
}

LiveIndex::Current LiveIndex::scan_whole_vault(const ScanListener& listener) {
  const vault::VaultReader& reader = vault_.reader();
  auto exclusions = std::make_shared<const Exclusions>(reader.settings().app().ignore_filters);
  if (!feed_) feed_ = vault_.watch();
  std::vector<std::string> paths = feed_->all_files();
  std::ranges::sort(paths);  // so that going through the files by path goes through memory in order
  files_to_scan_ = paths.size();
  const Segments segments = scan_files(reader, *exclusions, paths, listener);
  failed_reads_ = failed_reads_in(segments);
  return {std::make_shared<const Snapshot>(Snapshot().changed({}, segments)),
          std::move(exclusions)};
}

std::shared_ptr<const Snapshot> LiveIndex::names_for_first_search() {
  const bool nearly_built = files_scanned_ * 4 > files_to_scan_ * 3;
  if (names_were_given_.exchange(true) || nearly_built) return nullptr;

  struct Pause {
    explicit Pause(std::atomic<bool>& flag) : paused(flag) { paused = true; }
    ~Pause() {
      names = {};
      platform::return_freed_memory();  // before the build needs it
      paused = false;
      paused.notify_all();
    }
    std::atomic<bool>& paused;
    Snapshot names;
  };
  const auto pause = std::make_shared<Pause>(first_scan_paused_);
  const vault::VaultReader& reader = vault_.reader();
  const Exclusions exclusions(reader.settings().app().ignore_filters);
  auto notes = std::make_shared<Segment>();
  for (const std::string& path : vault_.watch()->all_files()) {
    if (file_type(path) == FileType::note && reader.gate().can_read(path) &&
        !exclusions.covers(path)) {
      notes->add_file({.path = path, .type = FileType::note, .is_utf8 = false});
    }
  }
  notes->seal();
  pause->names = Snapshot::of_names(std::move(notes));
  return {pause, &pause->names};
}

void LiveIndex::publish(Current next) {
  current_ = std::move(next);
  changed_.notify_all();
}

void LiveIndex::catch_up() {
  // Should anything below throw, drained changes are lost, and so the next call must start afresh.
  Current last = std::exchange(current_, {});
  const vault::VaultReader& reader = vault_.reader();
  if (!last.snapshot || last.exclusions->filters() != reader.settings().app().ignore_filters) {
    last = {};
    publish(scan_whole_vault({}));
    return;
  }

  std::vector<std::string> stale;
  std::vector<std::string> present;
  for (vault::FileChange& change : feed_->drain()) {
    // A file outside the read scope is never looked at, so only the feed knows that it has gone.
    if (change.event != vault::FileEvent::removed) present.push_back(change.path);
    stale.push_back(std::move(change.path));
  }
  if (const auto now = std::chrono::steady_clock::now(); now >= retry_reads_at_) {
    retry_reads_at_ = now + kReadRetryInterval;
    for (std::string& path : std::exchange(failed_reads_, {})) {
      present.push_back(path);
      stale.push_back(std::move(path));
    }
    std::ranges::sort(present);
    present.erase(std::unique(present.begin(), present.end()), present.end());
  }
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
  names_were_given_ = true;  // this call needs the build, which must then not pause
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
