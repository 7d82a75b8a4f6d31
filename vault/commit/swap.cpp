#include "vault/commit/swap.h"

#include "base/text/paths.h"
#include "vault/disk/errors.h"

namespace vc::vault {

Swap::Swap(Disk& disk, WriteMode mode, FileReplacement& job,
           const std::shared_ptr<const Handle>& folder, std::atomic<int>& patience)
    : disk_(disk),
      mode_(mode),
      job_(job),
      patience_(patience),
      visible_{folder, std::string(file_name(job.path))},
      hidden_{folder, std::string(file_name(job.stand_in))},
      aside_{folder, std::string(file_name(job.aside))} {}

Result<void> Swap::write_stand_in() {
  VC_CHECK(open(original_, visible_, OpenMode::update));
  VC_CHECK(job_.stand_in_is_original ? open(stand_in_, hidden_, OpenMode::update)
                                     : create_stand_in());
  return fill(stand_in_, stand_in_.info.size);
}

Result<void> Swap::claim() {
  lease(stand_in_);
  lease(original_);
  VC_TRY(const bool is_intact, holds(original_, job_.expected));
  VC_TRY(const bool is_in_place, is_at(visible_, original_));
  if (!is_intact || !is_in_place) return stale_error(job_.path);
  return {};
}

Result<void> Swap::show_stand_in() {
  if (is_wanted(original_)) return stale_error(job_.path);
  const SystemError error = mode_ == WriteMode::exchange ? exchange_names() : failure::unsupported;
  if (error == failure::unsupported) return show_stand_in_by_renaming();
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

Result<void> Swap::rewrite_original() {
  return will_return_ ? fill(original_, job_.expected.size()) : Result<void>();
}

Result<void> Swap::show_original() {
  if (!will_return_) return {};
  if (has_aside_) return show_original_by_renaming();
  VC_TRY(const bool is_ours, is_untouched_at(visible_, stand_in_, job_.content));
  will_return_ = is_ours && !is_wanted(stand_in_);
  if (!will_return_) return {};
  VC_TRY(will_return_, exchange(stand_in_, original_));
  return {};
}

Result<void> Swap::remove_hidden() {
  if (will_return_ && is_wanted(stand_in_) && !is_wanted(original_)) {
    VC_CHECK(exchange(original_, stand_in_));
  }
  if (has_hidden_) VC_CHECK(checked(disk_.remove(hidden_, FileKind::file)));
  close_both();
  return has_aside_ ? checked(disk_.remove(aside_, FileKind::file)) : Result<void>();
}

Result<void> Swap::checked(SystemError error) const {
  if (error == failure::missing || error == failure::is_folder || error == failure::is_link) {
    return stale_error(job_.path);
  }
  return io_result(error, "write", job_.path);
}

Result<void> Swap::open(Inode& inode, const Place& place, OpenMode mode) {
  auto opened = disk_.open(*place.folder, place.name, mode);
  VC_CHECK(checked(opened.error));
  inode.file = std::move(opened.value);
  const auto found = disk_.info(inode.file);
  inode.info = found.value;
  return checked(found.error);
}

Result<void> Swap::create_stand_in() {
  // Most notes have the permissions that any new file gets, and then nothing needs setting.
  const FileInfo& note = original_.info;
  VC_CHECK(open(stand_in_, hidden_,
                note.anyone_may_read() ? OpenMode::create : OpenMode::create_private));
  const FileInfo& made = stand_in_.info;
  if (made.mode != note.mode || made.owner != note.owner || made.group != note.group) {
    VC_CHECK(checked(disk_.copy_access(note, stand_in_.file)));
  }
  return checked(disk_.copy_attributes(original_.file, stand_in_.file));
}

Result<void> Swap::fill(const Inode& inode, std::uint64_t old_size) {
  VC_CHECK(checked(disk_.write(inode.file, 0, job_.content)));
  if (old_size <= job_.content.size()) return {};
  return checked(disk_.truncate(inode.file, job_.content.size()));
}

bool Swap::wait_a_moment() {
  if (patience_-- <= 0) return false;
  disk_.sleep(std::chrono::milliseconds(1));
  return true;
}

// A file that stays open elsewhere, or a system without leases, must not stop the write.
void Swap::lease(Inode& inode) {
  SystemError error = disk_.take_lease(inode.file);
  while (error == failure::busy && wait_a_moment()) error = disk_.take_lease(inode.file);
  inode.leased = !error;
}

Result<bool> Swap::holds(const Inode& inode, std::string_view bytes) const {
  std::string found;
  const SystemError error = read_whole(disk_, inode.file, found, bytes.size()).error;
  if (error != failure::too_large) VC_CHECK(checked(error));
  return !error && found == bytes;
}

// Without a lease, only its bytes can show that nobody has written to it.
Result<bool> Swap::is_untouched_at(const Place& place, const Inode& inode,
                                   std::string_view bytes) const {
  VC_TRY(const bool is_there, is_at(place, inode));
  return is_there && !inode.leased ? holds(inode, bytes) : is_there;
}

bool Swap::is_wanted(const Inode& inode) const {
  return inode.leased && disk_.writer_is_waiting(inode.file);
}

Result<bool> Swap::is_at(const Place& place, const Inode& inode) const {
  const auto found = disk_.info_at(place);
  if (found.error != failure::missing) VC_CHECK(checked(found.error));
  return !found.error && found.value.inode == inode.info.inode;
}

SystemError Swap::exchange_names() {
  const SystemError error = disk_.rename(hidden_, visible_, RenameMode::exchange);
  job_.may_be_lost = error && error != failure::unsupported;
  return error;
}

// False if someone's save had taken the place of `leaving`, and has been given it back.
Result<bool> Swap::exchange(const Inode& leaving, const Inode& coming) {
  VC_CHECK(checked(exchange_names()));
  VC_TRY(const bool went_well, is_at(hidden_, leaving));
  if (!went_well) VC_CHECK(put_back_newest(coming.info.inode));
  return went_well;
}

// An exchange has hidden someone's save and shown the inode `shown`. Exchanges again, and again
// for as long as a still newer save turns out to have landed on top of the one shown.
Result<void> Swap::put_back_newest(std::uint64_t shown) {
  constexpr int kMostRounds = 100;
  for (int round = 0; round < kMostRounds; ++round) {
    // Open, so that a later save cannot be given its inode number.
    Inode saved;
    VC_CHECK(open(saved, hidden_, OpenMode::read));
    VC_CHECK(checked(exchange_names()));
    const auto hidden = disk_.info_at(hidden_);
    VC_CHECK(checked(hidden.error));
    if (hidden.value.inode == shown) break;
    shown = saved.info.inode;
    shown_save_ = std::move(saved.file);
  }
  return {};
}

void Swap::close_both() {
  original_ = {.info = original_.info};
  stand_in_ = {.info = stand_in_.info};
}

// Over SMB, a rename onto a file that anyone has open fails, and removes that file once they close
// it. We close ours first; for theirs, we take the name as soon as it is free.
Result<void> Swap::rename_over(const Place& from) {
  close_both();
  SystemError error = disk_.rename(from, visible_, RenameMode::replace);
  const auto has_gone = [&] {
    return disk_.open(*visible_.folder, visible_.name, OpenMode::read).error == failure::missing;
  };
  while (error && has_gone()) {
    error = disk_.rename(from, visible_, RenameMode::no_replace);
    if (error && !wait_a_moment()) break;
  }
  job_.may_be_lost = error != failure::none;
  return checked(error);
}

// Where names cannot be exchanged, the original waits under another name. With a hard link the
// note's own name is never vacant; without, it is for the moment between two renames.
Result<void> Swap::show_stand_in_by_renaming() {
  VC_TRY(const bool is_ours, is_untouched_at(visible_, original_, job_.expected));
  if (!is_ours) return stale_error(job_.path);
  if (mode_ == WriteMode::rename || job_.stand_in_is_original) {
    VC_CHECK(rename_over(hidden_));
    job_.applied = true;
    return {};
  }
  close_both();
  if (disk_.link(visible_, aside_)) {
    VC_CHECK(checked(disk_.rename(visible_, aside_, RenameMode::no_replace)));
    const SystemError error = disk_.rename(hidden_, visible_, RenameMode::no_replace);
    VC_CHECK(error == failure::exists ? stale_error(job_.path) : checked(error));
  } else {
    VC_TRY(const bool is_in_place, is_at(visible_, original_));
    if (!is_in_place) return stale_error(job_.path);
    VC_CHECK(rename_over(hidden_));
  }
  has_aside_ = true;

  // It was without a lease for a moment.
  VC_CHECK(open(original_, aside_, OpenMode::update));
  lease(original_);
  VC_TRY(will_return_, holds(original_, job_.expected));
  if (!will_return_ || is_wanted(original_)) {
    VC_CHECK(rename_over(aside_));
    return stale_error(job_.path);
  }
  job_.applied = true;
  return {};
}

Result<void> Swap::show_original_by_renaming() {
  if (auto opened = open(stand_in_, visible_, OpenMode::update); !opened) {
    will_return_ = false;
    return opened.error().code == Errc::conflict ? Result<void>() : opened;
  }
  lease(stand_in_);
  VC_TRY(const bool is_intact, holds(stand_in_, job_.content));
  VC_TRY(const bool is_in_place, is_at(visible_, stand_in_));
  will_return_ = is_intact && is_in_place && !is_wanted(stand_in_);
  if (!will_return_) return {};
  has_aside_ = false;
  return rename_over(aside_);
}

}  // namespace vc::vault
