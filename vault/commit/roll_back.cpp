#include "vault/commit/roll_back.h"

#include <deque>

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

  Result<void> add(const Edit& edit, const FileReplacement& forward, bool was_applied) {
    std::string current;
    const SystemError error = root_.read(edit.path, current, kLargestEditedFile).error;
    if (error != failure::missing && error != failure::is_folder && error != failure::too_large) {
      VC_CHECK(io_result(error, "read", edit.path));
    }
    const auto hidden = root_.info(forward.stand_in);
    if (hidden.error != failure::missing) VC_CHECK(io_result(hidden.error, "put back", edit.path));

    const bool is_before = !error && current == edit.before;
    const bool is_after = !error && current == edit.after;
    const bool original_is_hidden =
        (is_before || is_after) && !hidden.error && hidden.value.inode == edit.inode;
    if (!hidden.error && !original_is_hidden) {
      VC_CHECK(io_result(root_.remove(forward.stand_in, FileKind::file), "put back", edit.path));
    }
    if (is_after || original_is_hidden) {
      jobs_.push_back({edit.path, forward.stand_in, is_after ? edit.after : edit.before,
                       edit.before, original_is_hidden});
    } else if (!error && !is_before && was_applied) {
      if (auto reverted = revert_edit(edit.before, edit.after, current)) {
        jobs_.push_back({edit.path, forward.stand_in, texts_.emplace_back(std::move(current)),
                         texts_.emplace_back(std::move(*reverted))});
      }
    }
    return {};
  }

  std::vector<FileReplacement>& jobs() { return jobs_; }

 private:
  const VaultRoot& root_;
  std::vector<FileReplacement> jobs_;
  std::deque<std::string> texts_;
};

Result<void> roll_back_edits(const VaultRoot& root, WriteMode mode, const Record& record,
                             std::span<const FileReplacement> attempted) {
  if (record.edits.empty()) return {};
  const std::vector<FileReplacement> forward = replacements_for(record);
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
      VC_CHECK(rollback.add(edit, forward[index], still_applied.contains(edit.path)));
    }
    auto written =
        replace_files(root, mode, rollback.jobs(), [](std::size_t) { return Result<void>(); });
    if (written) return sync();
    if (written.error().code != Errc::conflict || attempt == kMostAttempts) return written;
    for (const FileReplacement& job : rollback.jobs()) {
      if (job.applied) still_applied.erase(job.path);
    }
  }
}

}  // namespace

std::vector<FileReplacement> replacements_for(const Record& record) {
  std::vector<FileReplacement> jobs;
  jobs.reserve(record.edits.size());
  for (const Edit& edit : record.edits) {
    jobs.push_back({edit.path,
                    scratch_path(parent_folder(edit.path), record.summary.id, 'e', jobs.size()),
                    edit.before, edit.after});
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
