#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "platform/disk.h"
#include "vault/file_info.h"

namespace vc::testing {

// What of the work that was not yet synced survives a power cut.
struct Survival {
  enum class Data : std::uint8_t { kept, torn, lost };

  const char* name;
  double vault_names;    // the share of changes to folders, oldest first, that is kept
  double journal_names;  // the journal is on a file system of its own
  Data data;
};

inline constexpr Survival kSurvivals[] = {
    {"a kill", 1, 1, Survival::Data::kept},
    {"nothing survives", 0, 0, Survival::Data::lost},
    {"only the vault's names survive", 1, 0, Survival::Data::lost},
    {"torn data survives without its names", 0, 1, Survival::Data::torn},
    {"half of everything survives", 0.5, 0.5, Survival::Data::torn},
};

// Wraps a real disk to fail any call, and to lose what was not synced. It models file systems that
// keep changes to names in order, and write file data back whenever they like.
// For one thread: keep changes below the size at which a commit starts more.
class FaultDisk final : public platform::Disk {
 public:
  struct Call {
    std::string_view name;
    bool alters = false;  // changes the disk, or makes a change durable
    bool needs_space = false;
  };
  // What a call that is made to fail does before it says so.
  enum class Damage : std::uint8_t { none, has_effect, removes_target };
  // Runs before each call, and gives the error that the call must fail with, if any.
  using Fault = std::function<platform::SystemError(const Call&)>;

  // Everything must happen below `home`, with the journal in `home`/state.
  FaultDisk(std::shared_ptr<platform::Disk> real, const std::string& home);

  void set_fault(Fault fault) { fault_ = std::move(fault); }
  void advance_clock(std::chrono::nanoseconds by) { clock_offset_ += by.count(); }
  void limit_descriptors(std::size_t count) { descriptors_ = count; }
  void set_damage(Damage damage) { damage_ = damage; }
  void refuse_links() { has_links_ = false; }
  void ignore_syncs() { ignores_syncs_ = true; }
  // While it is held, whoever asks for the lock sleeps. Any thread may call this.
  void hold_lock(bool is_held) {
    lock_is_held_ = is_held;
    lock_is_held_.notify_all();
  }
  void cut_power(const Survival& survival);

  platform::SystemResult<std::string> real_path(const std::string& path) override;
  platform::SystemResult<platform::Handle> open_absolute(const std::string& path,
                                                         platform::OpenMode mode) override;
  platform::SystemResult<platform::Handle> open(const platform::Handle& folder,
                                                const std::string& path,
                                                platform::OpenMode mode) override;
  platform::SystemResult<vault::FileInfo> info(const platform::Handle& file) override;
  platform::SystemResult<vault::FileInfo> info_at(const platform::Place& place) override;
  platform::SystemResult<std::vector<vault::FolderEntry>> list(
      const platform::Handle& folder) override;
  platform::SystemResult<std::string> link_target(const platform::Place& place) override;
  platform::SystemResult<std::size_t> read(const platform::Handle& file, std::uint64_t offset,
                                           std::span<char> into) override;
  platform::SystemError write(const platform::Handle& file, std::uint64_t offset,
                              std::string_view bytes) override;
  platform::SystemError truncate(const platform::Handle& file, std::uint64_t size) override;
  platform::SystemError make_folder(const platform::Place& place, std::uint32_t mode) override;
  platform::SystemError rename(const platform::Place& from, const platform::Place& to,
                               platform::RenameMode mode) override;
  platform::SystemError link(const platform::Place& from, const platform::Place& to) override;
  platform::SystemError remove(const platform::Place& place, vault::FileKind kind) override;
  platform::SystemError copy_access(const vault::FileInfo& from,
                                    const platform::Handle& to) override;
  platform::SystemError copy_attributes(const platform::Handle& from,
                                        const platform::Handle& to) override;
  platform::SystemResult<std::string> attribute(const platform::Handle& file,
                                                const std::string& name) override;
  platform::SystemError set_attribute(const platform::Handle& file, const std::string& name,
                                      std::string_view value) override;
  platform::SystemError remove_attribute(const platform::Handle& file,
                                         const std::string& name) override;
  platform::SystemError sync(const platform::Handle& file) override;
  platform::SystemError sync_file_system(const platform::Handle& file) override;
  platform::SystemError take_lease(const platform::Handle& file) override;
  bool writer_is_waiting(const platform::Handle& file) override;
  platform::SystemError try_lock(const platform::Handle& file) override {
    lock_is_held_.wait(true);
    return real_->try_lock(file);
  }
  std::size_t spare_handles() override { return descriptors_; }
  std::int64_t now_ns() override { return real_->now_ns() + clock_offset_; }
  void sleep(std::chrono::microseconds /*duration*/) override {}

 private:
  struct NameChange {
    std::set<std::uint64_t> folders;  // by inode
    std::function<void()> forget;
  };
  struct FileSystem {
    std::vector<NameChange> names;
    std::map<std::uint64_t, std::string> synced_data;  // by inode, for files written since
  };

  platform::SystemError enter(const Call& call) const {
    return fault_ ? fault_(call) : platform::failure::none;
  }
  // Runs a call that changes the disk, unless it is to fail without effect.
  platform::SystemError alter(const Call& call,
                              const std::function<platform::SystemError()>& effect) const;
  platform::SystemResult<platform::Handle> open_by(
      platform::OpenMode mode,
      const std::function<platform::SystemResult<platform::Handle>()>& real_open);
  FileSystem& system_of(const std::string& path);
  void log_name(const std::vector<std::string>& folders, std::function<void()> forget);
  void log_data(const platform::Handle& file);
  std::string new_grave();
  void bury(const std::string& path);

  std::shared_ptr<platform::Disk> real_;
  std::string home_;
  Fault fault_;
  FileSystem vault_;
  FileSystem journal_;
  Damage damage_ = Damage::none;
  std::atomic<bool> lock_is_held_ = false;
  bool has_links_ = true;
  bool ignores_syncs_ = false;
  std::size_t graves_ = 0;
  std::size_t descriptors_ = 512;
  std::int64_t clock_offset_ = 0;
};

}  // namespace vc::testing
