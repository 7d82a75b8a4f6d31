#include "vault/commit/writers.h"

#include <algorithm>
#include <exception>

#include "base/text/paths.h"
#include "vault/disk/errors.h"
#include "vault/journal/summary.h"
#include "vault/staging/effect.h"
#include "vault/staging/provenance.h"
#include "vault/watch/shared_watcher.h"

namespace vc::vault {
namespace {

std::set<std::string> folders_changed_by(const Record& record) {
  std::set<std::string> folders;
  for (const Edit& edit : record.edits) folders.emplace(parent_folder(edit.path));
  for (const Step& step : record.steps) {
    for (const std::string* path : {&step.from, &step.to}) {
      if (!path->empty() && !path->starts_with('/')) folders.emplace(parent_folder(*path));
    }
  }
  return folders;
}

}  // namespace

Result<void> Writers::run_plan(WaitingChange& change, const WritesAhead* ahead) const {
  VC_CHECK(change.progress.check());
  change.transaction = std::make_unique<Transaction>(root_, reader_);
  change.transaction->overlay_->baseline().look_past(ahead);
  VC_CHECK(change.plan(*change.transaction));
  return change.transaction->scripts_->check_outcome();
}

// A small change that only writes plain files, and has read nothing but files: the index, the
// settings and the journal cannot show it the changes ahead of it.
bool Writers::can_share_commit(const Transaction& transaction) {
  constexpr std::size_t kMostFiles = 16;
  constexpr std::size_t kMostBytes = 2 * limits::kMiB;  // before and after
  const Overlay& overlay = *transaction.overlay_;
  const Provenance& provenance = *transaction.provenance_;
  if (!transaction.requirements_.empty() || !provenance.undoes.empty() ||
      !provenance.undoes_in_part.empty() || !overlay.steps().empty() ||
      overlay.nodes().size() > kMostFiles || transaction.empty()) {
    return false;
  }
  std::size_t bytes = 0;
  for (const auto& [path, node] : overlay.nodes()) {
    if (!node || !node->content || policy::is_hidden_path(path)) return false;
    bytes += node->content->size();
    if (node->origin.empty()) continue;
    const FileInfo& original = *overlay.original(*node).info;
    if (original.links > 1) return false;
    bytes += original.size;
  }
  return bytes <= kMostBytes;
}

Record Writers::record_of(const WaitingChange& change) {
  const Transaction& transaction = *change.transaction;
  Record draft = draft_record(*transaction.overlay_);
  RecordSummary& summary = draft.summary;
  summary.label = change.label;
  transaction.provenance_->add_to(draft, *transaction.overlay_, *transaction.scripts_);
  if (!transaction.summary_.empty()) summary.label.summary = transaction.summary_;
  summary.label.summary = summarise_change(draft);
  return draft;
}

Result<std::optional<std::string>> Writers::transact(const ChangeLabel& label, const Plan& plan,
                                                     const Progress& progress) {
  const bool may_write = !reader_.gate().scopes().read_only;
  // Lets a change under way end first, as planning on half of it would be wasted; but not a
  // party's, whose successor this one may join.
  bool overlaps_party = line_.is_busy();
  if (may_write && !overlaps_party && committer_.is_unsettled() && !line_.is_busy()) {
    VC_CHECK(committer_.lock(progress));
  }
  WaitingChange change{label, plan, progress, nullptr};
  Result<void> planned = run_plan(change);
  overlaps_party = overlaps_party || line_.is_busy();

  if (!planned || change.transaction->empty()) {
    // What it saw may be the middle of another change, and not yet durable.
    const auto failed_with = [&](Errc code) { return !planned && planned.error().code == code; };
    const bool may_be_passing =
        may_write && !failed_with(Errc::cancelled) &&
        (overlaps_party || failed_with(Errc::note_missing) || failed_with(Errc::conflict));
    if (may_be_passing) return commit_alone(change, std::move(planned), std::nullopt);
    VC_CHECK(std::move(planned));
    return std::nullopt;
  }
  if (!can_share_commit(*change.transaction)) return commit_alone(change, {}, std::nullopt);

  if (const auto lead = line_.join(change)) {
    VC_TRY(auto lock, committer_.lock(progress));
    const std::vector<WaitingChange*>& party = lead->close();
    if (party.size() == 1) return commit_alone(change, {}, std::move(lock));
    commit_together(party, lock);
  }
  if (!change.outcome) return commit_alone(change, {}, std::nullopt);
  VC_TRY(std::string id, *std::move(change.outcome));
  return std::optional(std::move(id));
}

// `planned` is how the plan ended that made the change's transaction, if it has one.
Result<std::optional<std::string>> Writers::commit_alone(WaitingChange& change,
                                                         Result<void> planned,
                                                         std::optional<CommitLock> lock) {
  constexpr int kMostPlans = 10;
  if (!lock) {
    VC_TRY(lock, committer_.lock(change.progress));
  }
  for (int plans = 1;; ++plans) {
    const bool was_planned_before = change.transaction != nullptr;
    if (!was_planned_before) planned = run_plan(change);
    const bool has_work = planned && !change.transaction->empty();
    const auto stale =
        has_work || was_planned_before ? change.transaction->find_stale() : std::nullopt;
    if (!has_work && !stale) {
      VC_CHECK(std::move(planned));
      return std::nullopt;
    }
    auto id =
        stale ? stale_error(reader_.gate().can_read(*stale) ? *stale : "") : commit(change, *lock);
    if (id) return std::optional(*std::move(id));
    if (id.error().code != Errc::conflict || plans == kMostPlans) return std::move(id).error();
    change.transaction = nullptr;
  }
}

Result<std::string> Writers::commit(const WaitingChange& change, const CommitLock& lock) {
  VC_CHECK(change.progress.check());
  Record draft = record_of(change);
  const bool uses_system_trash =
      std::ranges::count(change.transaction->deletions(), DeleteMethod::system_trash,
                         &Deletion::method) > 0;
  const std::size_t total = draft.edits.size() + draft.steps.size();
  const SettingsFolders::OwnChange own_change(settings_folders_);
  std::set<std::string> folders = folders_changed_by(draft);
  auto id =
      committer_.commit(lock, std::move(draft),
                        uses_system_trash ? DeleteMethod::system_trash : DeleteMethod::local_trash,
                        [&](std::size_t done) {
                          if (total > 1) watcher_.keep_up();
                          change.progress.report("Writing", std::min(done, total), total);
                          return change.progress.check();
                        });
  watcher_.expect_events_in(std::move(folders));
  return id;
}

// A refusal, or "nothing to do", would rest on changes that may yet fail. So such a plan is left
// out, and runs again once their fate is known.
std::optional<Record> Writers::draft_on_top(WaitingChange& change, const WritesAhead& ahead) const {
  try {
    if (change.progress.cancelled()) return std::nullopt;
    const auto baseline = [&]() -> Baseline& { return change.transaction->overlay_->baseline(); };
    if (baseline().is_affected_by(ahead) || change.transaction->find_stale()) {
      if (!run_plan(change, &ahead) || !can_share_commit(*change.transaction)) return std::nullopt;
      const auto was_seen = [&](const std::string& path) { return baseline().has_seen(path); };
      if (std::ranges::any_of(ahead.created, was_seen)) return std::nullopt;
    }
    return record_of(change);
  } catch (const std::exception&) {
    return std::nullopt;  // its own thread will meet the same, and can report it
  }
}

void Writers::commit_together(std::span<WaitingChange* const> party, const CommitLock& lock) {
  ChangeGroup group;
  std::vector<WaitingChange*> members;
  for (WaitingChange* change : party) {
    auto draft = draft_on_top(*change, group.writes());
    change->transaction = nullptr;  // having seen the group, it must never be committed alone
    if (draft && group.add(*std::move(draft))) members.push_back(change);
  }
  if (members.empty()) return;

  const auto tell_all = [&](const std::optional<Result<std::string>>& outcome) {
    for (WaitingChange* member : members) member->outcome = outcome;
  };
  // Stands if the commit throws: to try again could make a change twice.
  tell_all(Error(Errc::io_error, "The change was interrupted.",
                 "The next write or start will recover it. Read the note before trying again."));
  const SettingsFolders::OwnChange own_change(settings_folders_);
  std::set<std::string> folders = folders_changed_by(group.whole);
  const auto ids = committer_.commit(lock, std::move(group), [&](std::size_t) -> Result<void> {
    for (const WaitingChange* member : members) VC_CHECK(member->progress.check());
    return {};
  });
  watcher_.expect_events_in(std::move(folders));
  if (ids) {
    for (std::size_t index = 0; index < members.size(); ++index) {
      members[index]->outcome = (*ids)[index];
    }
  } else if (!committer_.left_in_doubt(lock)) {
    tell_all(std::nullopt);  // each tries alone, so that only the one at fault fails
  }
}

}  // namespace vc::vault
