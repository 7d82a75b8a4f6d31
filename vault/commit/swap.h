#pragma once

#include <atomic>
#include <memory>

#include "vault/commit/replace.h"

namespace vc::vault {

// One file on its way to new bytes (docs/safety.md). The phases come in the order declared, and
// the caller syncs between them.
class Swap {
 public:
  // `patience` is how many more milliseconds all swaps together may wait for other programs.
  Swap(Disk& disk, WriteMode mode, FileReplacement& job,
       const std::shared_ptr<const Handle>& folder, std::atomic<int>& patience);

  // Either may be closed, and then has nothing to sync.
  const Handle& original() const { return original_.file; }
  const Handle& stand_in() const { return stand_in_.file; }
  bool will_return() const { return will_return_; }

  Result<void> write_stand_in();
  // Holds other programs off both inodes, and only then trusts the file's bytes.
  Result<void> claim();
  Result<void> show_stand_in();
  Result<void> rewrite_original();
  // Whoever has saved since, or is waiting to, keeps the inode that they chose.
  Result<void> show_original();
  Result<void> remove_hidden();

 private:
  struct Inode {
    Handle file;
    FileInfo info;
    bool leased = false;
  };

  Result<void> checked(SystemError error) const;
  Result<void> open(Inode& inode, const Place& place, OpenMode mode);
  Result<void> create_stand_in();
  Result<void> fill(const Inode& inode, std::uint64_t old_size);
  bool wait_a_moment();
  void lease(Inode& inode);
  Result<bool> holds(const Inode& inode, std::string_view bytes) const;
  Result<bool> is_untouched_at(const Place& place, const Inode& inode,
                               std::string_view bytes) const;
  bool is_wanted(const Inode& inode) const;
  Result<bool> is_at(const Place& place, const Inode& inode) const;

  SystemError exchange_names();
  Result<bool> exchange(const Inode& leaving, const Inode& coming);
  Result<void> put_back_newest(std::uint64_t shown);

  void close_both();
  Result<void> rename_over(const Place& from);
  Result<void> show_stand_in_by_renaming();
  Result<void> show_original_by_renaming();

  Disk& disk_;
  WriteMode mode_;
  FileReplacement& job_;
  std::atomic<int>& patience_;
  Place visible_;
  Place hidden_;
  Place aside_;
  Inode original_;
  Inode stand_in_;
  Handle shown_save_;
  bool has_hidden_ = false;
  bool has_aside_ = false;
  bool will_return_ = false;  // the original is to be, or has been, shown again
};

}  // namespace vc::vault
