#include "vault/watch/shared_watcher.h"

#include <algorithm>
#include <chrono>
#include <exception>

namespace vc::vault {
namespace {

std::vector<FileChange> take_changes(ChangeFeed::Inbox& inbox) {
  std::vector<FileChange> changes;
  if (inbox.changes.empty()) return changes;
  changes.reserve(inbox.changes.size());
  for (const auto& [path, event] : std::exchange(inbox.changes, {})) {
    changes.push_back({path, event});
  }
  return changes;
}

}  // namespace

void Watcher::deliver(const std::string& path, FileEvent event) {
  for (ChangeFeed::Inbox* inbox : inboxes_) {
    if (std::exchange(inbox->is_waiting, false)) inbox->bell->ring();
    const auto [earlier, is_first] = inbox->changes.try_emplace(path, event);
    if (is_first) continue;
    if (earlier->second != FileEvent::added) {
      earlier->second = event == FileEvent::removed ? event : FileEvent::modified;
    } else if (event == FileEvent::removed) {
      inbox->changes.erase(earlier);
    }
  }
}

void Watcher::wake_feeds() {
  for (ChangeFeed::Inbox* inbox : inboxes_) {
    if (std::exchange(inbox->is_waiting, false)) inbox->bell->ring();
  }
}

void Watcher::keep_up() {
  // Whoever holds the mutex is reading the queue, and may be waiting for one of our leases.
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || !table_) return;
  table_->collect_events();
  if (table_->has_collected_events()) wake_feeds();
}

void Watcher::expect_events_in(std::set<std::string> folders) {
  const std::lock_guard lock(expected_mutex_);
  expected_.merge(folders);
}

void Watcher::refresh() {
  {
    const std::lock_guard lock(expected_mutex_);
    for (const std::string& folder : std::exchange(expected_, {})) table_->expect_event_in(folder);
  }
  table_->refresh();
  if (std::chrono::steady_clock::now() < next_audit_) return;
  auditor_ = std::jthread([this](const std::stop_token& stop) {
    try {
      audit(stop);
    } catch (const std::exception&) {
      return;  // out of memory, which the next call will meet too and can report
    }
  });
  next_audit_ = std::chrono::steady_clock::time_point::max();
}

// Folder by folder, leaving the table to the calls for half of the time.
void Watcher::audit(const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  const auto began = Clock::now();
  std::unique_lock lock(mutex_);
  for (const std::string& folder : table_->folders()) {
    if (stop.stop_requested()) return;
    const auto turn_began = Clock::now();
    table_->audit(folder);
    if (table_->has_collected_events()) wake_feeds();
    lock.unlock();
    std::this_thread::sleep_for(Clock::now() - turn_began);
    lock.lock();
  }
  const auto now = Clock::now();
  next_audit_ = now + std::max<Clock::duration>(std::chrono::seconds(30), 50 * (now - began));
}

ChangeFeed::ChangeFeed(Watcher& watcher) : watcher_(&watcher), inbox_(std::make_unique<Inbox>()) {
  const std::lock_guard lock(watcher.mutex_);
  if (watcher.table_) {
    watcher.table_->refresh();
  } else {
    watcher.table_.emplace(
        watcher.root_, watcher.make_events_(), watcher.audits_.few_files,
        [&watcher](const std::string& path, FileEvent event) { watcher.deliver(path, event); });
    watcher.next_audit_ = std::chrono::steady_clock::now() + watcher.audits_.first_after;
  }
  watcher.inboxes_.push_back(inbox_.get());
}

ChangeFeed::~ChangeFeed() {
  const std::lock_guard lock(watcher_->mutex_);
  std::erase(watcher_->inboxes_, inbox_.get());
}

std::vector<std::string> ChangeFeed::all_files() {
  const std::lock_guard lock(watcher_->mutex_);
  watcher_->table_->refresh();
  inbox_->changes = {};
  return watcher_->table_->files();
}

std::vector<FileChange> ChangeFeed::drain() {
  const std::lock_guard lock(watcher_->mutex_);
  watcher_->refresh();
  return take_changes(*inbox_);
}

std::vector<FileChange> ChangeFeed::wait(const std::stop_token& stop) {
  using namespace std::chrono;
  std::unique_lock lock(watcher_->mutex_);
  const platform::Bell& bell = inbox_->bell ? *inbox_->bell : inbox_->bell.emplace();
  const std::stop_callback on_stop(stop, [&] { bell.ring(); });
  FileTable& table = *watcher_->table_;
  while (!stop.stop_requested()) {
    const auto began = steady_clock::now();
    table.refresh();
    if (!inbox_->changes.empty()) return take_changes(*inbox_);
    if (table.has_collected_events()) continue;  // by an audit, so the system's queue is empty

    // Sweeping takes at most a fiftieth of the time.
    const auto pause =
        std::max<milliseconds>(1s, 50 * ceil<milliseconds>(steady_clock::now() - began));
    const bool must_poll = table.needs_sweeps() || !bell.works();
    inbox_->is_waiting = true;
    lock.unlock();
    table.wait(bell, must_poll ? platform::Timeout(pause) : std::nullopt);
    bell.silence();
    lock.lock();
    inbox_->is_waiting = false;
  }
  return {};
}

}  // namespace vc::vault
