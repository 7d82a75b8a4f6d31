#include "vault/commit/replace.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "base/parallel.h"
#include "vault/commit/swap.h"
#include "vault/disk/errors.h"

namespace vc::vault {
namespace {

// As many files as can be open at once, taken through the phases together with one sync a phase.
class SwapChunk {
 public:
  SwapChunk(const VaultRoot& root, std::function<Result<void>()> checkpoint)
      : root_(root), checkpoint_(std::move(checkpoint)) {}

  std::size_t handles() const { return 2 * swaps_.size() + folders_.size(); }

  Result<void> add(FileReplacement& job, WriteMode mode) {
    auto& folder = folders_[parent_location(job.path)];
    if (!folder) {
      auto place = root_.place(job.path);
      if (place.error == failure::missing) return stale_error(job.path);
      VC_CHECK(io_result(place.error, "write", job.path));
      folder = std::move(place.value.folder);
    }
    if (swaps_.empty()) first_path_ = job.path;
    swaps_.emplace_back(root_.disk(), mode, job, folder, patience_);
    return {};
  }

  Result<void> run() {
    VC_CHECK(each(&Swap::write_stand_in));
    VC_CHECK(sync_files(&Swap::stand_in));
    VC_CHECK(each(&Swap::claim));
    VC_CHECK(each(&Swap::show_stand_in));
    // Until the exchange is durable, a power cut could show the original again, half rewritten.
    VC_CHECK(sync_folders());
    if (std::ranges::any_of(swaps_, &Swap::will_return)) {
      VC_CHECK(each(&Swap::rewrite_original));
      VC_CHECK(sync_files(&Swap::original));
      VC_CHECK(each(&Swap::show_original));
      // This also gives a writer who found the stand-in time to reach its lease.
      VC_CHECK(sync_folders());
    }
    VC_CHECK(each(&Swap::remove_hidden));
    return sync_folders();
  }

 private:
  Result<void> each(const std::function<Result<void>(Swap&)>& phase) {
    constexpr std::size_t kGrain = 64;
    std::mutex mutex;
    std::atomic<bool> failed = false;
    Result<void> outcome;
    parallel_for(swaps_.size(), kGrain, [&](std::size_t index, std::size_t /*worker*/) {
      if (failed) return;
      auto result = phase(swaps_[index]);
      if (result) return;
      const std::lock_guard lock(mutex);
      if (!failed.exchange(true)) outcome = std::move(result);
    });
    return outcome ? checkpoint_() : outcome;
  }

  Result<void> sync_files(const Handle& (Swap::*which)() const) const {
    std::vector<const Handle*> handles;
    handles.reserve(swaps_.size());
    for (const Swap& swap : swaps_) {
      if ((swap.*which)().is_open()) handles.push_back(&(swap.*which)());
    }
    return io_result(sync_all(root_.disk(), handles), "write", first_path_);
  }

  Result<void> sync_folders() const {
    std::vector<const Handle*> handles;
    handles.reserve(folders_.size());
    for (const auto& folder : folders_) handles.push_back(folder.second.get());
    return io_result(sync_all(root_.disk(), handles), "write", first_path_);
  }

  const VaultRoot& root_;
  std::function<Result<void>()> checkpoint_;
  std::map<std::string, std::shared_ptr<const Handle>> folders_;
  std::vector<Swap> swaps_;
  std::string first_path_;
  std::atomic<int> patience_ = 500;
};

}  // namespace

Result<void> replace_files(const VaultRoot& root, WriteMode mode,
                           std::span<FileReplacement> replacements, const Checkpoint& checkpoint) {
  // Also bounds how long a file stays leased, and how many events one phase causes.
  constexpr std::size_t kMostHandles = 4096;
  const std::size_t budget = std::min(root.disk().spare_handles(), kMostHandles);
  std::vector<FileReplacement*> jobs;
  for (FileReplacement& job : replacements) {
    if (!job.is_twin) jobs.push_back(&job);
  }
  for (std::size_t next = 0; next < jobs.size();) {
    SwapChunk chunk(root, [&checkpoint, done = next] { return checkpoint(done); });
    do {
      VC_CHECK(chunk.add(*jobs[next++], mode));
    } while (next < jobs.size() && chunk.handles() + 3 <= budget);
    VC_CHECK(chunk.run());
  }
  for (FileReplacement& job : replacements) {
    if (!job.is_twin) continue;
    job.applied = !job.stand_in_is_original && root.holds(job.path, job.content).value;
    if (job.applied) continue;
    SwapChunk chunk(root, [&] { return checkpoint(jobs.size()); });
    VC_CHECK(chunk.add(job, mode));
    VC_CHECK(chunk.run());
  }
  return {};
}

Result<void> put_back_if_missing(const VaultRoot& root, const FileReplacement& job) {
  const auto exists = [&](const std::string& location) -> Result<bool> {
    const SystemError error = root.info(location).error;
    if (error != failure::missing) VC_CHECK(io_result(error, "put back", job.path));
    return !error;
  };
  // Not by `info`: over SMB, a removed file keeps its entry while anyone has it open.
  if (const SystemError error = root.open(job.path, OpenMode::read).error;
      error != failure::missing) {
    return io_result(error, "put back", job.path);
  }
  VC_TRY(const bool has_aside, exists(job.aside));
  VC_TRY(const bool has_stand_in, exists(job.stand_in));
  const std::string& source = has_aside ? job.aside : job.stand_in;
  // The original is rewritten only after the stand-in has left its hidden name.
  if (!has_aside || !has_stand_in) {
    auto [file, error] = root.create(
        source, job.expected, has_aside || has_stand_in ? OpenMode::update : OpenMode::create);
    if (!error) error = root.disk().truncate(file, job.expected.size());
    if (!error) error = root.disk().sync(file);
    VC_CHECK(io_result(error, "put back", job.path));
  }
  return io_result(root.rename(source, job.path, RenameMode::no_replace), "put back", job.path);
}

}  // namespace vc::vault
