#include "vault/commit/replace.h"


#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include "base/parallel.h"
#include "base/text/paths.h"
#include "vault/disk/errors.h"

namespace vc::vault {
namespace {

// One file on its way through the phases.
class Swap {
 public:
  Swap(Disk& disk, WriteMode mode, FileReplacement& job,
       const std::shared_ptr<const Handle>& folder)
      : disk_(disk),
        mode_(mode),
        job_(job),
        visible_{folder, std::string(file_name(job.path))},
        hidden_{folder, std::string(file_name(job.stand_in))} {}

  const Handle& original() const { return original_.file; }
  const Handle& stand_in() const { return stand_in_.file; }
  bool will_return() const { return will_return_; }

  Result<void> write_stand_in() {
    VC_CHECK(open(original_, visible_, OpenMode::update));
    VC_CHECK(job_.stand_in_is_original ? open(stand_in_, hidden_, OpenMode::update)
                                       : create_stand_in());
    return fill(stand_in_, stand_in_.info.size);
  }

  // Holds other programs off both inodes, and only then trusts the file's bytes.
  Result<void> claim(std::atomic<int>& patience) {
    lease(stand_in_, patience);
    lease(original_, patience);
    VC_TRY(const bool is_intact, holds(original_, job_.expected));
    VC_TRY(const bool is_in_place, is_at(visible_, original_));
    if (!is_intact || !is_in_place) return stale_error(job_.path);
    return {};
  }

  Result<void> show_stand_in() {
    if (is_wanted(original_)) return stale_error(job_.path);
    const SystemError error = mode_ == WriteMode::exchange
                            ? disk_.rename(hidden_, visible_, RenameMode::exchange)
                            : failure::unsupported;
    if (error == failure::unsupported) return rename_over();
    VC_CHECK(checked(error));
    has_hidden_ = true;
    VC_TRY(const bool is_ours, is_untouched_at(hidden_, original_, job_.expected));
    if (!is_ours) {
      VC_CHECK(put_back_newest(stand_in_.info.inode));
      return stale_error(job_.path);
    }
    job_.applied = true;
    will_return_ = !job_.stand_in_is_original;
    return {};
  }

  Result<void> rewrite_original() {
    return will_return_ ? fill(original_, job_.expected.size()) : Result<void>();
  }

  // Whoever has saved since, or is waiting to, keeps the inode that they chose.
  Result<void> show_original() {
    if (!will_return_) return {};
    VC_TRY(const bool is_ours, is_untouched_at(visible_, stand_in_, job_.content));
    will_return_ = is_ours && !is_wanted(stand_in_);
    if (!will_return_) return {};
    VC_TRY(will_return_, exchange(stand_in_, original_));
    return {};
  }

  Result<void> remove_hidden() {
    if (will_return_ && is_wanted(stand_in_) && !is_wanted(original_)) {
      VC_CHECK(exchange(original_, stand_in_));
    }
    if (has_hidden_) VC_CHECK(checked(disk_.remove(hidden_, FileKind::file)));
    original_ = {};
    stand_in_ = {};
    return {};
  }

 private:
  struct Inode {
    Handle file;
    FileInfo info;
    bool leased = false;
  };

  Result<void> checked(SystemError error) const {
    if (error == failure::missing || error == failure::is_folder || error == failure::is_link) return stale_error(job_.path);
    return io_result(error, "write", job_.path);
  }

  Result<void> open(Inode& inode, const Place& place, OpenMode mode) {
    auto opened = disk_.open(*place.folder, place.name, mode);
    VC_CHECK(checked(opened.error));
    inode.file = std::move(opened.value);
    const auto found = disk_.info(inode.file);
    inode.info = found.value;
    return checked(found.error);
  }

  Result<void> create_stand_in() {
    // Most notes have the permissions that any new file gets, and then nothing needs setting.
    const FileInfo& note = original_.info;
    VC_CHECK(open(stand_in_, hidden_, note.anyone_may_read() ? OpenMode::create : OpenMode::create_private));
    const FileInfo& made = stand_in_.info;
    if (made.mode != note.mode || made.owner != note.owner || made.group != note.group) {
      VC_CHECK(checked(disk_.copy_access(note, stand_in_.file)));
    }
    return checked(disk_.copy_attributes(original_.file, stand_in_.file));
  }

  Result<void> fill(const Inode& inode, std::uint64_t old_size) {
    VC_CHECK(checked(disk_.write(inode.file, 0, job_.content)));
    if (old_size <= job_.content.size()) return {};
    return checked(disk_.truncate(inode.file, job_.content.size()));
  }

  // A file that stays open elsewhere, or a system without leases, must not stop the write.
  void lease(Inode& inode, std::atomic<int>& patience) {
    SystemError error = disk_.take_lease(inode.file);
    while (error == failure::busy && patience-- > 0) {
      disk_.sleep(std::chrono::milliseconds(1));
      error = disk_.take_lease(inode.file);
    }
    inode.leased = !error;
  }

  Result<bool> holds(const Inode& inode, std::string_view bytes) const {
    std::string found;
    const SystemError error = read_whole(disk_, inode.file, found, bytes.size()).error;
    if (error != failure::too_large) VC_CHECK(checked(error));
    return !error && found == bytes;
  }

  // Without a lease, only its bytes can show that nobody has written to it.
  Result<bool> is_untouched_at(const Place& place, const Inode& inode,
                               std::string_view bytes) const {
    VC_TRY(const bool is_there, is_at(place, inode));
    return is_there && !inode.leased ? holds(inode, bytes) : is_there;
  }

  bool is_wanted(const Inode& inode) const {
    return inode.leased && disk_.writer_is_waiting(inode.file);
  }

  Result<bool> is_at(const Place& place, const Inode& inode) const {
    const auto found = disk_.info_at(place);
    if (found.error != failure::missing) VC_CHECK(checked(found.error));
    return !found.error && found.value.inode == inode.info.inode;
  }

  Result<void> rename_over() {
    VC_TRY(const bool is_ours, is_untouched_at(visible_, original_, job_.expected));
    if (!is_ours) return stale_error(job_.path);
    VC_CHECK(checked(disk_.rename(hidden_, visible_, RenameMode::replace)));
    job_.applied = true;
    return {};
  }

  // False if someone's save had taken the place of `leaving`, and has been given it back.
  Result<bool> exchange(const Inode& leaving, const Inode& coming) {
    VC_CHECK(checked(disk_.rename(hidden_, visible_, RenameMode::exchange)));
    VC_TRY(const bool went_well, is_at(hidden_, leaving));
    if (!went_well) VC_CHECK(put_back_newest(coming.info.inode));
    return went_well;
  }

  // An exchange has hidden someone's save and shown the inode `shown`. Exchanges again, and again
  // for as long as a still newer save turns out to have landed on top of the one shown.
  Result<void> put_back_newest(std::uint64_t shown) {
    constexpr int kMostRounds = 100;
    for (int round = 0; round < kMostRounds; ++round) {
      // Open, so that a later save cannot be given its inode number.
      Inode saved;
      VC_CHECK(open(saved, hidden_, OpenMode::read));
      VC_CHECK(checked(disk_.rename(hidden_, visible_, RenameMode::exchange)));
      const auto hidden = disk_.info_at(hidden_);
      VC_CHECK(checked(hidden.error));
      if (hidden.value.inode == shown) break;
      shown = saved.info.inode;
      shown_save_ = std::move(saved.file);
    }
    return {};
  }

  Disk& disk_;
  WriteMode mode_;
  FileReplacement& job_;
  Place visible_;
  Place hidden_;
  Inode original_;
  Inode stand_in_;
  Handle shown_save_;
  bool has_hidden_ = false;
  bool will_return_ = false;  // the original is to be, or has been, shown again
};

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
    swaps_.emplace_back(root_.disk(), mode, job, folder);
    return {};
  }

  Result<void> run() {
    constexpr int kLeaseWaitMilliseconds = 500;
    std::atomic<int> patience = kLeaseWaitMilliseconds;
    VC_CHECK(each(&Swap::write_stand_in));
    VC_CHECK(sync_files(&Swap::stand_in));
    VC_CHECK(each([&](Swap& swap) { return swap.claim(patience); }));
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
    for (const Swap& swap : swaps_) handles.push_back(&(swap.*which)());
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
};

}  // namespace

Result<void> replace_files(const VaultRoot& root, WriteMode mode,
                           std::span<FileReplacement> replacements, const Checkpoint& checkpoint) {
  // Also bounds how long a file stays leased, and how many events one phase causes.
  constexpr std::size_t kMostHandles = 4096;
  const std::size_t budget = std::min(root.disk().spare_handles(), kMostHandles);
  for (std::size_t next = 0; next < replacements.size();) {
    SwapChunk chunk(root, [&checkpoint, done = next] { return checkpoint(done); });
    do {
      VC_CHECK(chunk.add(replacements[next++], mode));
    } while (next < replacements.size() && chunk.handles() + 3 <= budget);
    VC_CHECK(chunk.run());
  }
  return {};
}

}  // namespace vc::vault
