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
class FaultDisk final : public Disk {
 public:
  struct Call {
    std::string_view name;
    bool alters = false;  // changes the disk, or makes a change durable
    bool needs_space = false;
  };
  // Runs before each call, and gives the error that the call must fail with, or 0.
  using Fault = std::function<Errno(const Call&)>;

  // Everything must happen below `home`, with the journal in `home`/state.
  FaultDisk(std::shared_ptr<Disk> real, const std::string& home);

  void set_fault(Fault fault) { fault_ = std::move(fault); }
  void advance_clock(std::chrono::nanoseconds by) { clock_offset_ += by.count(); }
  void limit_descriptors(std::size_t count) { descriptors_ = count; }
  void ignore_syncs() { ignores_syncs_ = true; }
  void cut_power(const Survival& survival);

  SystemResult<std::string> real_path(const std::string& path) override;
  SystemResult<Handle> open_absolute(const std::string& path, OpenMode mode) override;
  SystemResult<Handle> open(const Handle& folder, const std::string& path, OpenMode mode) override;
  SystemResult<FileInfo> info(const Handle& file) override;
  SystemResult<FileInfo> info_at(const Place& place) override;
  SystemResult<std::vector<FolderEntry>> list(const Handle& folder) override;
  SystemResult<std::string> link_target(const Place& place) override;
  SystemResult<std::size_t> read(const Handle& file, std::uint64_t offset,
                                 std::span<char> into) override;
  Errno write(const Handle& file, std::uint64_t offset, std::string_view bytes) override;
  Errno truncate(const Handle& file, std::uint64_t size) override;
  Errno make_folder(const Place& place, std::uint32_t mode) override;
  Errno rename(const Place& from, const Place& to, RenameMode mode) override;
  Errno remove(const Place& place, FileKind kind) override;
  Errno copy_access(const FileInfo& from, const Handle& to) override;
  Errno copy_attributes(const Handle& from, const Handle& to) override;
  SystemResult<std::string> attribute(const Handle& file, const std::string& name) override;
  Errno set_attribute(const Handle& file, const std::string& name, std::string_view value) override;
  Errno remove_attribute(const Handle& file, const std::string& name) override;
  Errno sync(const Handle& file) override;
  Errno sync_file_system(const Handle& file) override;
  Errno take_lease(const Handle& file) override;
  bool writer_is_waiting(const Handle& file) override;
  Errno try_lock(const Handle& file) override { return real_->try_lock(file); }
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

  Errno enter(const Call& call) const { return fault_ ? fault_(call) : 0; }
  FileSystem& system_of(const std::string& path);
  void log_name(const std::vector<std::string>& folders, std::function<void()> forget);
  void log_data(const Handle& file);
  SystemResult<Handle> log_creation(SystemResult<Handle> opened, OpenMode mode);
  std::string new_grave();

  std::shared_ptr<Disk> real_;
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
