#include "vault/commit/committer.h"

#include <algorithm>

#include "vault/commit/roll_back.h"
#include "vault/commit/schedule.h"
#include "vault/commit/steps.h"
#include "vault/commit/trash.h"

namespace vc::vault {
namespace {

// The cause may name a file that this server's caller must not know of.
Error recovery_error(const Error& cause, const policy::PathGate& gate) {
  if (cause.code == Errc::recovery_pending) return cause;
  const ErrorDetail* path = cause.detail("path");
  const std::string* name = path != nullptr ? std::get_if<std::string>(path) : nullptr;
  const bool may_show = name == nullptr || !gate.restricts_reading() || gate.can_read(*name);
  return Error(Errc::recovery_pending,
               "An interrupted change must be recovered before any other, and that failed." +
                   (may_show ? " " + cause.message : ""),
               cause.hint);
}

}  // namespace

Result<CommitLock> Committer::lock(const Progress& progress) {
  VC_TRY(auto held, CommitLock::acquire(root_, mutex_, progress));
  VC_CHECK(recover());
  return held;
}

Result<void> Committer::settle_if_idle() {
  if (!is_unsettled()) return {};
  const auto held = CommitLock::try_acquire(root_, mutex_);
  if (!held || !is_unsettled()) return {};
  if (!options_.scopes.read_only) return recover();
  return Error(
      Errc::recovery_pending,
      "A change to this vault was interrupted, and a read-only server does not recover it.",
      "Start a server that may write, once.");
}

Result<void> Committer::recover() {
  // There may be two: the one that the vault names, and one of our own that never started.
  while (true) {
    VC_TRY(auto pending, PendingChange::find(root_, journal_));
    if (!pending) return {};
    const auto settled = pending->stage() == PendingChange::Stage::committed
                             ? finish(*pending)
                             : roll_back(root_, options_.write_mode, *pending);
    if (!settled) return recovery_error(settled.error(), policy::PathGate(options_.scopes, root_));
  }
}

Result<std::string> Committer::commit(const CommitLock& /*held*/, Record draft, DeleteMethod trash,
                                      const Checkpoint& checkpoint) {
  const bool wants_system_trash = trash == DeleteMethod::system_trash &&
                                  std::ranges::count(draft.steps, StepKind::trash, &Step::kind) > 0;
  if (const auto system_trash =
          wants_system_trash ? find_system_trash(root_, options_.data_home) : std::nullopt) {
    // Only trying shows whether it works: a bind mount, for one, looks like the same file system.
    auto id = carry_out(prepared(draft, system_trash), {}, checkpoint);
    if (id || id.error().code != Errc::io_error || is_unsettled()) return id;
  }
  return carry_out(prepared(std::move(draft), std::nullopt), {}, checkpoint);
}

Result<std::vector<std::string>> Committer::commit(const CommitLock& /*held*/, ChangeGroup group,
                                                   const Checkpoint& checkpoint) {
  std::vector<std::string> ids;
  for (Record& member : group.members) {
    member = prepared(std::move(member), std::nullopt);
    ids.push_back(member.summary.id);
  }
  Record& whole = group.whole;
  whole.members = ids;
  whole.summary.id = ids.back();
  // One change may have taken back another, and a rollback could not tell the two states apart.
  std::erase_if(whole.edits, [](const Edit& edit) { return edit.before == edit.after; });
  VC_CHECK(carry_out(prepared(std::move(whole), std::nullopt), group.members, checkpoint));
  return ids;
}

Record Committer::prepared(Record draft, const std::optional<platform::SystemTrash>& system_trash) {
  last_change_us_ = std::max(last_change_us_ + 1, root_.disk().now_ns() / 1000);
  if (draft.summary.id.empty()) draft.summary.id = make_change_id(last_change_us_);
  draft.vault_path = root_.real_root();
  draft.vault_inode = root_.info("").value.inode;
  schedule_steps(root_, system_trash, draft);
  return draft;
}

Result<std::string> Committer::carry_out(Record record, std::span<const Record> members,
                                         const Checkpoint& checkpoint) {
  left_in_doubt_ = false;
  VC_TRY(auto pending, PendingChange::begin(root_, journal_, std::move(record)));
  std::vector<FileReplacement> replacements = replacements_for(pending.record());
  if (auto applied = apply(pending, replacements, members, checkpoint); !applied) {
    if (roll_back(root_, options_.write_mode, pending, replacements)) {
      return std::move(applied).error();
    }
    left_in_doubt_ = true;
    Error error = std::move(applied).error();
    error.code = Errc::io_error;
    error.message += " Taking the change back failed too; the next write or start will recover it.";
    return error;
  }
  // The change stands now. If tidying up fails, whoever next takes the lock tries again.
  if (finish(pending)) keep_journal_small(pending.size());
  return pending.record().summary.id;
}

Result<void> Committer::apply(PendingChange& pending, std::span<FileReplacement> replacements,
                              std::span<const Record> members, const Checkpoint& checkpoint) const {
  VC_CHECK(replace_files(root_, options_.write_mode, replacements, checkpoint));
  std::size_t done = replacements.size();
  for (std::uint64_t wave = 0;; ++wave) {
    const auto steps = steps_of_wave(pending.record(), wave);
    if (steps.empty()) break;
    VC_CHECK(checkpoint(done));
    if (wave > 0) VC_CHECK(pending.mark_wave(wave));
    VC_CHECK(apply_wave(root_, steps));
    done += steps.size();
  }
  if (!members.empty()) VC_CHECK(pending.write_members(members));
  return pending.mark_committed();
}

Result<void> Committer::finish(PendingChange& pending) const {
  VC_CHECK(clean_up_steps(root_, pending.record().steps));
  if (!pending.record().erased.empty()) cache_.purge();
  VC_CHECK(pending.journal().purge(pending.record()));
  return pending.keep();
}

// Measuring the journal takes a look at every record, so most commits only keep count.
void Committer::keep_journal_small(std::uint64_t added_bytes) {
  constexpr std::int64_t kHourUs = std::chrono::microseconds(std::chrono::hours(1)).count();
  Retention retention = options_.retention;
  journal_bytes_ += added_bytes;
  if (journal_bytes_ > retention.bytes) {
    retention.bytes -= retention.bytes / 16;
  } else if (last_change_us_ - pruned_us_ < kHourUs) {
    return;
  }
  pruned_us_ = last_change_us_;
  journal_bytes_ = journal_.prune(retention).value_or(0);
}

}  // namespace vc::vault
