#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "vault/disk/disk.h"

namespace vc::testing {

// What of the work that was not yet synced survives a power cut.
struct Survival {
  enum class Data : std::uint8_t { kept, torn, lost };

  const char* name;
  double vault_names;    // the share of changes to folders, oldest first, that is kept
  double journal_names;  // the journal is on a file system of its own
  Data data;
};

// Wraps a real disk to fail any call, and to lose what was not synced. It models file systems that
// keep changes to names in order, and write file data back whenever they like.
// For one thread: keep changes below the size at which a commit starts more.
class FaultDisk final : public vault::Disk {
 public:
  struct Call {
    std::string_view name;
    bool alters = false;  // changes the disk, or makes a change durable
    bool needs_space = false;
  };
  // Runs before each call, and gives the error that the call must fail with, or 0.
  using Fault = std::function<vault::Errno(const Call&)>;

  // Everything must happen below `home`, with the journal in `home`/state.
  FaultDisk(std::shared_ptr<vault::Disk> real, const std::string& home);

  void set_fault(Fault fault) { fault_ = std::move(fault); }
  void advance_clock(std::chrono::nanoseconds by) { clock_offset_ += by.count(); }
  void limit_descriptors(std::size_t count) { descriptors_ = count; }
  void ignore_syncs() { ignores_syncs_ = true; }
  void cut_power(const Survival& survival);

  vault::SystemResult<std::string> real_path(const std::string& path) override;
  vault::SystemResult<vault::Handle> open_absolute(const std::string& path,
                                                   vault::OpenMode mode) override;
  vault::SystemResult<vault::Handle> open(const vault::Handle& folder, const std::string& path,
                                          vault::OpenMode mode) override;
  vault::SystemResult<vault::FileInfo> info(const vault::Handle& file) override;
  vault::SystemResult<vault::FileInfo> info_at(const vault::Place& place) override;
  vault::SystemResult<std::vector<vault::FolderEntry>> list(const vault::Handle& folder) override;
  vault::SystemResult<std::string> link_target(const vault::Place& place) override;
  vault::SystemResult<std::size_t> read(const vault::Handle& file, std::uint64_t offset,
                                        std::span<char> into) override;
  vault::Errno write(const vault::Handle& file, std::uint64_t offset,
                     std::string_view bytes) override;
  vault::Errno truncate(const vault::Handle& file, std::uint64_t size) override;
  vault::Errno make_folder(const vault::Place& place, std::uint32_t mode) override;
  vault::Errno rename(const vault::Place& from, const vault::Place& to,
                      vault::RenameMode mode) override;
  vault::Errno remove(const vault::Place& place, vault::FileKind kind) override;
  vault::Errno copy_access(const vault::FileInfo& from, const vault::Handle& to) override;
  vault::Errno copy_attributes(const vault::Handle& from, const vault::Handle& to) override;
  vault::SystemResult<std::string> attribute(const vault::Handle& file,
                                             const std::string& name) override;
  vault::Errno set_attribute(const vault::Handle& file, const std::string& name,
                             std::string_view value) override;
  vault::Errno remove_attribute(const vault::Handle& file, const std::string& name) override;
  vault::Errno sync(const vault::Handle& file) override;
  vault::Errno sync_file_system(const vault::Handle& file) override;
  vault::Errno take_lease(const vault::Handle& file) override;
  bool writer_is_waiting(const vault::Handle& file) override;
  vault::Errno try_lock(const vault::Handle& file) override { return real_->try_lock(file); }
  std::size_t spare_descriptors() override { return descriptors_; }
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

  vault::Errno enter(const Call& call) const { return fault_ ? fault_(call) : 0; }
  FileSystem& system_of(const std::string& path);
  void log_name(const std::vector<std::string>& folders, std::function<void()> forget);
  void log_data(const vault::Handle& file);
  vault::SystemResult<vault::Handle> log_creation(vault::SystemResult<vault::Handle> opened,
                                                  vault::OpenMode mode);
  std::string new_grave();

  std::shared_ptr<vault::Disk> real_;
  std::string home_;
  Fault fault_;
  FileSystem vault_;
  FileSystem journal_;
  bool ignores_syncs_ = false;
  std::size_t graves_ = 0;
  std::size_t descriptors_ = 512;
  std::int64_t clock_offset_ = 0;
};

}  // namespace vc::testing
