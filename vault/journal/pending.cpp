#include "vault/journal/pending.h"

#include <fmt/format.h>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "platform/process.h"
#include "vault/disk/errors.h"

namespace vc::vault {
namespace {

constexpr const char* kMarkerName = "user.vaultcarver.pending";
constexpr std::string_view kCommittedMark = "committed\n";
constexpr std::string_view kWaveMark = "wave ";

Error unrecoverable_error(const VaultRoot& root, std::string_view journal, std::string_view why) {
  return Error(Errc::recovery_pending,
               fmt::format("A change to this vault was interrupted, and its record in {} {}.",
                           quote(journal), why),
               fmt::format("Start the server that made it, as the same user, and it will recover. "
                           "If that is impossible, check the vault by hand, delete any file named "
                           "\"pending\" in that folder, and run: setfattr -x {} {}",
                           kMarkerName, quote(root.real_root())));
}

Result<void> clear_marker(const VaultRoot& root) {
  return io_result(root.disk().remove_attribute(root.handle(), kMarkerName),
                   "clear the mark of a change on", root.real_root());
}

// A record makes us move and write files, so it must be one that this user's server wrote.
bool is_private_to_us(const FileInfo& file) {
  return platform::belongs_to_us(file) && !file.others_may_write();
}

}  // namespace

bool PendingChange::may_exist(const VaultRoot& root, const Journal& own) {
  return !root.disk().attribute(root.handle(), kMarkerName).error ||
         !root.info(own.pending_path()).error;
}

Result<PendingChange> PendingChange::begin(const VaultRoot& root, const Journal& journal,
                                           Record record) {
  VC_CHECK(journal.make_folders());
  PendingChange pending(root, journal);
  pending.record_ = std::move(record);
  if (auto written = pending.write_record(); !written) {
    if (pending.file_.is_open()) std::ignore = pending.drop();  // else recovery drops it
    return std::move(written).error();
  }
  return pending;
}

Result<void> PendingChange::write_record() {
  Disk& disk = root_->disk();
  const std::string path = journal_.pending_path();
  const std::string bytes = encode_record(record_);
  auto file = root_->create(path, bytes, OpenMode::create_private);
  file_ = std::move(file.value);
  end_ = bytes.size();
  VC_CHECK(io_result(file.error, "write the journal", path));
  VC_CHECK(io_result(disk.sync(file_), "write the journal", path));
  VC_CHECK(io_result(root_->sync_folders({journal_.folder()}), "write the journal", path));

  const std::string marker = record_.summary.id + " " + journal_.folder();
  has_marker_ = !disk.set_attribute(root_->handle(), kMarkerName, marker);
  if (!has_marker_) {
    has_marker_ = !disk.attribute(root_->handle(), kMarkerName).error;  // it may be set even so
    return mark_wave(0);
  }
  stage_ = Stage::running;
  return io_result(disk.sync(root_->handle()), "write to", root_->real_root());
}

Result<std::optional<PendingChange>> PendingChange::load(const VaultRoot& root,
                                                         const Journal& journal) {
  auto file = root.open(journal.pending_path(), OpenMode::update);
  if (file.error == failure::missing) return std::nullopt;
  std::string bytes;
  if (!file.error) file.error = read_whole(root.disk(), file.value, bytes, bytes.max_size()).error;
  // A killed process may have left its last mark in memory only.
  if (!file.error) file.error = root.disk().sync(file.value);
  if (file.error) return unrecoverable_error(root, journal.folder(), "cannot be read");
  const auto header = decode_header(bytes);
  if (header && !header->is_known()) {
    return unrecoverable_error(root, journal.folder(), "is from another version of vaultcarver");
  }

  PendingChange pending(root, journal);
  pending.file_ = std::move(file.value);
  if (auto record = decode_record(bytes)) {
    pending.record_ = std::move(*record);
    pending.end_ = header->end;
    pending.read_marks(std::string_view(bytes).substr(header->end));
  } else if (header && bytes.size() > header->end) {
    return unrecoverable_error(root, journal.folder(), "is damaged");  // torn ones have no marks
  }
  return std::optional(std::move(pending));
}

Result<std::optional<PendingChange>> PendingChange::follow(const VaultRoot& root,
                                                           const Journal& own,
                                                           std::string_view marker) {
  const std::string_view id = marker.substr(0, marker.find(' '));
  const Journal journal(root, std::string(marker.substr(std::min(marker.size(), id.size() + 1))));
  const auto refuse = [&](std::string_view why) {
    return unrecoverable_error(root, journal.folder(), why);
  };
  if (!is_change_id(id) || !journal.folder().starts_with('/')) return refuse("cannot be found");
  if (!root.info(journal.record_path(id)).error) {
    VC_CHECK(clear_marker(root));
    return load(root, own);
  }
  VC_TRY(auto pending, load(root, journal));
  if (!pending || pending->record_.summary.id != id) return refuse("is missing or damaged");
  if (journal.folder() != own.folder()) {
    if (is_within(root.disk().real_path(journal.folder()).value, root.real_root()) ||
        !is_private_to_us(root.disk().info(pending->file_).value)) {
      return refuse("is not this user's own");
    }
    if (pending->record_.vault_path != root.real_root() &&
        pending->record_.vault_inode != root.info("").value.inode) {
      return refuse("belongs to the vault from which this one was copied");
    }
  }
  pending->has_marker_ = true;
  if (pending->stage_ == Stage::not_started) pending->stage_ = Stage::running;
  return pending;
}

Result<std::optional<PendingChange>> PendingChange::find(const VaultRoot& root,
                                                         const Journal& own) {
  const auto marker = root.disk().attribute(root.handle(), kMarkerName);
  if (!marker.error) return follow(root, own, marker.value);
  if (marker.error == failure::device) return io_error(marker.error, "look at", root.real_root());
  if (root.info(own.pending_path()).error == failure::missing) return std::nullopt;
  return load(root, own);
}

void PendingChange::read_marks(std::string_view marks) {
  for (const std::string_view mark : split_lines(marks)) {
    const auto wave = mark.starts_with(kWaveMark) && mark.ends_with('\n')
                          ? parse_integer(trim_end(mark.substr(kWaveMark.size())))
                          : std::nullopt;
    if (mark == kCommittedMark) {
      stage_ = Stage::committed;
    } else if (wave && *wave >= 0 && std::cmp_less_equal(*wave, record_.steps.size())) {
      stage_ = Stage::running;
      wave_ = static_cast<std::uint64_t>(*wave);
    } else {
      return;
    }
    end_ += mark.size();
  }
}

Result<void> PendingChange::append_mark(std::string_view mark) {
  SystemError error = root_->disk().write(file_, end_, mark);
  if (!error) error = root_->disk().sync(file_);
  // After a failure the next mark goes over this one, and what remains of it reads as torn.
  if (!error) end_ += mark.size();
  has_doubtful_mark_ = error != failure::none;
  return io_result(error, "write the journal", journal_.pending_path());
}

Result<void> PendingChange::write_members(std::span<const Record> members) {
  std::vector<Handle> files;
  for (const Record& member : members) {
    const std::string path = journal_.member_path(member.summary.id);
    const std::string bytes = encode_record(member);
    auto file = root_->create(path, bytes, OpenMode::create_private);
    VC_CHECK(io_result(file.error, "write the journal", path));
    files.push_back(std::move(file.value));
    members_size_ += bytes.size();
  }
  std::vector<const Handle*> handles;
  handles.reserve(files.size());
  for (const Handle& file : files) handles.push_back(&file);
  VC_CHECK(io_result(sync_all(root_->disk(), handles), "write the journal", journal_.folder()));
  return io_result(root_->sync_folders({journal_.folder()}), "write the journal",
                   journal_.folder());
}

Result<void> PendingChange::mark_wave(std::uint64_t wave) {
  VC_CHECK(append_mark(fmt::format("{}{}\n", kWaveMark, wave)));
  stage_ = Stage::running;
  wave_ = wave;
  return {};
}

Result<void> PendingChange::mark_committed() {
  VC_CHECK(append_mark(kCommittedMark));
  stage_ = Stage::committed;
  return {};
}

// In order: the last is the one that the marker names, and vouches for the others.
Result<void> PendingChange::keep_members() {
  for (const std::string& id : record_.members) {
    const std::string path = journal_.record_path(id);
    const SystemError error = root_->rename(journal_.member_path(id), path, RenameMode::replace);
    if (error != failure::missing) VC_CHECK(io_result(error, "write the journal", path));
  }
  return io_result(root_->remove(journal_.pending_path(), FileKind::file), "remove",
                   journal_.pending_path());
}

// Nothing here needs a sync: whichever part is lost, recovery finds a committed change again.
Result<void> PendingChange::keep() {
  file_ = {};
  const std::string path = journal_.record_path(record_.summary.id);
  if (record_.members.empty()) {
    VC_CHECK(io_result(root_->rename(journal_.pending_path(), path, RenameMode::replace),
                       "write the journal", path));
  } else {
    VC_CHECK(keep_members());
  }
  return has_marker_ ? clear_marker(*root_) : Result<void>();
}

Result<void> PendingChange::drop() {
  file_ = {};
  if (has_marker_) VC_CHECK(clear_marker(*root_));
  VC_CHECK(io_result(root_->disk().sync(root_->handle()), "write to", root_->real_root()));
  for (const std::string& id : record_.members) {
    const std::string member = journal_.member_path(id);
    VC_CHECK(io_result(root_->remove(member, FileKind::file), "remove", member));
  }
  const std::string path = journal_.pending_path();
  VC_CHECK(io_result(root_->remove(path, FileKind::file), "remove", path));
  return io_result(root_->sync_folders({journal_.folder()}), "remove", path);
}

}  // namespace vc::vault
