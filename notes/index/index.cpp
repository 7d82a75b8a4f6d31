#include "notes/index/index.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "notes/documents/documents.h"
#include "notes/index/dependencies.h"
#include "notes/index/live_index.h"
#include "notes/index/store/merge.h"
#include "vault/transaction.h"

namespace vc::notes {
namespace {

// What one transaction sees. Its base stays the same throughout, so that each step of a batch has
// only the files of the step before to scan; the commit checks that the base was good enough.
class StagedIndex {
 public:
  explicit StagedIndex(LiveIndex::Current base)
      : base_(std::move(base)), snapshot_(base_.snapshot) {}

  IndexView view(const vault::Transaction& transaction) {
    const std::span<const std::string> touched = transaction.touched().subspan(touched_seen_);
    if (!touched.empty()) {
      std::vector<std::string> paths(touched.begin(), touched.end());
      std::ranges::sort(paths);
      paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
      snapshot_ = std::make_shared<const Snapshot>(
          snapshot_->changed(paths, scan_files(transaction, *base_.exclusions, paths)));
      touched_seen_ += touched.size();
      keep_parts_few();
    }
    return IndexView(snapshot_, dependencies_);
  }

  bool holds_in(const Snapshot& now) const { return dependencies_->hold(*base_.snapshot, now); }

 private:
  // Each step adds a part, and each question looks in every part.
  void keep_parts_few() {
    constexpr std::size_t kMostNewParts = 16;
    while (snapshot_->parts().size() > base_.snapshot->parts().size() + kMostNewParts) {
      const std::vector<SnapshotPart> parts = parts_to_merge(*snapshot_);
      if (parts.empty()) return;
      snapshot_ =
          std::make_shared<const Snapshot>(snapshot_->with_merged(parts, merge_parts(parts)));
    }
  }

  LiveIndex::Current base_;
  std::shared_ptr<const Snapshot> snapshot_;
  std::size_t touched_seen_ = 0;
  std::shared_ptr<Dependencies> dependencies_ = std::make_shared<Dependencies>();
};

}  // namespace

class Index::State {
 public:
  explicit State(vault::Vault& vault) : live_(vault) {}

  LiveIndex& live() { return live_; }

  Result<std::shared_ptr<StagedIndex>> staged(vault::Transaction& transaction,
                                              const Progress& progress) {
    {
      const std::scoped_lock lock(mutex_);
      std::erase_if(staged_, [](const auto& entry) { return entry.second.expired(); });
      const auto known = staged_.find(&transaction);
      if (known != staged_.end()) return known->second.lock();
    }
    VC_TRY(LiveIndex::Current base, live_.current(progress));
    auto fresh = std::make_shared<StagedIndex>(std::move(base));
    transaction.require([this, fresh] {
      const auto now = live_.current(Progress());
      return now && fresh->holds_in(*now->snapshot);
    });
    const std::scoped_lock lock(mutex_);
    staged_[&transaction] = fresh;
    return fresh;
  }

 private:
  LiveIndex live_;
  std::mutex mutex_;
  // Each is owned by its transaction's check, and so ends before the address can be used again.
  std::map<const vault::Transaction*, std::weak_ptr<StagedIndex>> staged_;
};

Index::Index(vault::Vault& vault)
    : state_(std::make_unique<State>(vault)),
      documents_(std::make_unique<Documents>(vault.reader(), *this)) {}

Index::~Index() = default;

Documents& Index::documents() {
  return *documents_;
}

void Index::start() {
  state_->live().start();
}

Result<IndexView> Index::view(Progress& progress) {
  VC_TRY(LiveIndex::Current current, state_->live().current(progress));
  return IndexView(std::move(current.snapshot));
}

void Index::rescan(std::string path) {
  state_->live().rescan(std::move(path));
}

Result<IndexView> Index::view(vault::Transaction& transaction, Progress& progress) {
  VC_TRY(const auto staged, state_->staged(transaction, progress));
  return staged->view(transaction);
}

}  // namespace vc::notes
