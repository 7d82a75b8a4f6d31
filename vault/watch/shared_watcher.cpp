#include "vault/watch/shared_watcher.h"

#include <algorithm>
#include <chrono>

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

void Watcher::keep_up() {
  // Whoever holds the mutex is reading the queue, and may be waiting for one of our leases.
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || !table_) return;
  table_->collect_events();
  if (!table_->has_collected_events()) return;
  for (ChangeFeed::Inbox* inbox : inboxes_) {
    if (std::exchange(inbox->is_waiting, false)) inbox->bell->ring();
  }
}

ChangeFeed::ChangeFeed(Watcher& watcher) : watcher_(&watcher), inbox_(std::make_unique<Inbox>()) {
  const std::lock_guard lock(watcher.mutex_);
  if (watcher.table_) {
    watcher.table_->refresh();
  } else {
    watcher.table_.emplace(
        watcher.root_, watcher.make_events_(),
        [&watcher](const std::string& path, FileEvent event) { watcher.deliver(path, event); });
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
  watcher_->table_->refresh();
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
