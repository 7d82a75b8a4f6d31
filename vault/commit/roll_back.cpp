#include "vault/commit/roll_back.h"

#include <deque>
#include <unordered_map>

#include "base/text/paths.h"
#include "vault/commit/steps.h"
#include "vault/disk/errors.h"
#include "vault/journal/merge.h"
#include "vault/staging/overlay.h"

namespace vc::vault {
namespace {

// Works out what must be written to take a record's edits back, from the disk as it is now.
class EditRollback {
 public:
  explicit EditRollback(const VaultRoot& root) : root_(root) {}

  // `is_after_crash`: we do not know how far `forward` got, or what failed.
  Result<void> add(const Edit& edit, const FileReplacement& forward, bool was_applied,
                   bool is_after_crash) {
    VC_TRY(auto leftovers, find_leftovers(forward));
    std::string current;
    auto visible = root_.read(edit.path, current, kLargestEditedFile);
    // A note that someone has moved or deleted stays so, unless it may have been our rename.
    if (visible.error == failure::missing &&
        (forward.may_be_lost || leftovers.aside || (is_after_crash && leftovers.stand_in))) {
      VC_CHECK(put_back_if_missing(root_, forward));
      VC_TRY(leftovers, find_leftovers(forward));
      visible = root_.read(edit.path, current, kLargestEditedFile);
    }
    const SystemError error = visible.error;
    if (error != failure::missing && error != failure::is_folder && error != failure::too_large) {
      VC_CHECK(io_result(error, "read", edit.path));
    }

    const bool is_before = !error && current == edit.before;
    const bool is_after = !error && current == edit.after;
    FileReplacement back{edit.path, forward.stand_in, forward.aside};
    back.is_twin = forward.is_twin;
    if (!leftovers.stand_in && leftovers.aside) {
      std::swap(back.stand_in, back.aside);
      std::swap(leftovers.stand_in, leftovers.aside);
    }
    back.stand_in_is_original = (is_before || is_after) && leftovers.stand_in == edit.inode &&
                                visible.value.inode != edit.inode;
    if (leftovers.aside) VC_CHECK(remove(back.aside, edit));
    if (leftovers.stand_in && !back.stand_in_is_original) VC_CHECK(remove(back.stand_in, edit));
    if (!back.stand_in_is_original) {
      back.stand_in = forward.stand_in;
      back.aside = forward.aside;
    }

    if (is_after || back.stand_in_is_original) {
      back.expected = is_after ? edit.after : edit.before;
      back.content = edit.before;
      jobs_.push_back(std::move(back));
    } else if (!error && !is_before && was_applied) {
      if (auto reverted = revert_edit(edit.before, edit.after, current)) {
        back.expected = texts_.emplace_back(std::move(current));
        back.content = texts_.emplace_back(std::move(*reverted));
        jobs_.push_back(std::move(back));
      }
    }
    return {};
  }

  std::vector<FileReplacement>& jobs() { return jobs_; }

 private:
  // The inodes at an edit's two hidden names.
  struct Leftovers {
    std::optional<std::uint64_t> stand_in;
    std::optional<std::uint64_t> aside;
  };

  Result<Leftovers> find_leftovers(const FileReplacement& job) const {
    const auto inode_at = [&](const std::string& location) -> Result<std::optional<std::uint64_t>> {
      const auto found = root_.info(location);
      if (found.error == failure::missing) return std::nullopt;
      VC_CHECK(io_result(found.error, "put back", job.path));
      return std::optional(found.value.inode);
    };
    VC_TRY(const auto stand_in, inode_at(job.stand_in));
    VC_TRY(const auto aside, inode_at(job.aside));
    return Leftovers{stand_in, aside};
  }

  Result<void> remove(const std::string& location, const Edit& edit) const {
    return io_result(root_.remove(location, FileKind::file), "put back", edit.path);
  }

  const VaultRoot& root_;
  std::vector<FileReplacement> jobs_;
  std::deque<std::string> texts_;
};

Result<void> roll_back_edits(const VaultRoot& root, WriteMode mode, const Record& record,
                             std::span<const FileReplacement> attempted) {
  if (record.edits.empty()) return {};
  const bool is_after_crash = attempted.empty();
  const std::vector<FileReplacement> planned =
      is_after_crash ? replacements_for(record) : std::vector<FileReplacement>();
  const std::span<const FileReplacement> forward = is_after_crash ? std::span(planned) : attempted;
  std::set<std::string> folders;
  for (const Edit& edit : record.edits) folders.insert(parent_location(edit.path));
  const auto sync = [&] {
    return io_result(root.sync_folders(folders), "put back", record.edits.front().path);
  };
  std::set<std::string> still_applied;
  for (const FileReplacement& job : attempted) {
    if (job.applied) still_applied.insert(job.path);
  }

  constexpr int kMostAttempts = 50;
  for (int attempt = 1;; ++attempt) {
    // An exchange that is not yet durable must be, before its hidden side is written to.
    VC_CHECK(sync());
    EditRollback rollback(root);
    for (std::size_t index = 0; index < forward.size(); ++index) {
      const Edit& edit = record.edits[index];
      VC_CHECK(
          rollback.add(edit, forward[index], still_applied.contains(edit.path), is_after_crash));
    }
    auto written =
        replace_files(root, mode, rollback.jobs(), [](std::size_t) { return Result<void>(); });
    if (written) return sync();
    for (const FileReplacement& job : rollback.jobs()) {
      if (job.may_be_lost) VC_CHECK(put_back_if_missing(root, job));
      if (job.applied) still_applied.erase(job.path);
    }
    if (written.error().code != Errc::conflict || attempt == kMostAttempts) return written;
  }
}

}  // namespace

std::vector<FileReplacement> replacements_for(const Record& record) {
  std::vector<FileReplacement> jobs;
  jobs.reserve(record.edits.size());
  std::unordered_map<std::uint64_t, const Edit*> first_by_inode;
  for (const Edit& edit : record.edits) {
    const auto hidden = [&](char purpose) {
      return scratch_path(parent_folder(edit.path), record.summary.id, purpose, jobs.size());
    };
    const auto [first, is_first] = first_by_inode.try_emplace(edit.inode, &edit);
    jobs.push_back({.path = edit.path,
                    .stand_in = hidden('e'),
                    .aside = hidden('o'),
                    .expected = edit.before,
                    .content = edit.after,
                    .is_twin = !is_first && first->second->before == edit.before});
  }
  return jobs;
}

Result<void> roll_back(const VaultRoot& root, WriteMode mode, PendingChange& pending,
                       std::span<const FileReplacement> attempted) {
  if (pending.stage() == PendingChange::Stage::not_started) return pending.drop();
  // Overrules any mark that was written but reported as failed.
  if (pending.has_doubtful_mark()) VC_CHECK(pending.mark_wave(pending.wave()));
  while (true) {
    VC_CHECK(roll_back_wave(root, steps_of_wave(pending.record(), pending.wave())));
    if (pending.wave() == 0) break;
    VC_CHECK(pending.mark_wave(pending.wave() - 1));
  }
  VC_CHECK(roll_back_edits(root, mode, pending.record(), attempted));
  return pending.drop();
}

}  // namespace vc::vault
