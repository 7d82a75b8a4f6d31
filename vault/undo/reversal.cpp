#include "vault/undo/reversal.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::vault {
namespace {

// A folder counts as one move if all that it held has gone along.
std::vector<PathMove> net_moves(const PathsBefore& starts) {
  std::map<std::string, std::string> ends;
  for (const auto& [end, start] : starts) {
    if (!start.empty() && !policy::is_hidden_path(start)) ends.emplace(start, end);
  }
  std::vector<PathMove> moves;
  for (auto next = ends.begin(); next != ends.end(); ++next) {
    const std::string& start = next->first;
    const std::string& end = next->second;
    const auto first = ends.lower_bound(start + '/');
    const auto last = ends.lower_bound(start + '0');
    if (!std::all_of(first, last, [&](const auto& below) {
          return below.second == end + below.first.substr(start.size());
        })) {
      continue;
    }
    ends.erase(first, last);
    if (start != end) moves.push_back({start, end});
  }
  return moves;
}

// A script may go back to where it ran, if nobody has written to it meanwhile.
void trust_returning_scripts(Reversal& reversal) {
  const RecordSummary& change = reversal.kept.record().summary;
  for (std::size_t index = 0; index < change.files.size(); ++index) {
    const ChangedFile& file = change.files[index];
    const FileMark& mark = change.mark(index);
    if (!mark.was_script) continue;
    const std::string& path = file.moved_from.empty() ? file.path : file.moved_from;
    const std::optional<std::string> origin = reversal.stage.overlay.origin_of(path);
    const auto bytes = reversal.bytes_at(path).value_or(std::nullopt);
    if (!origin || !bytes) continue;
    const FileInfo info =
        reversal.stage.overlay.baseline().info(*origin).value.value_or(FileInfo());
    const Edit* edit = reversal.kept.edit_of(file, mark);
    const bool is_unwritten =
        edit != nullptr
            ? *bytes == edit->after
            : mark.identifies(info) &&
                  (static_cast<std::uint64_t>(info.modified_ns) == mark.modified_ns ||
                   reversal.whereabouts.had_bytes(*origin, *bytes, reversal.times.since_ns));
    if (is_unwritten) reversal.stage.scripts.trust_arrival(*origin, path);
  }
}

// Takes changes back one after another, newest first.
class Undoing {
 public:
  Undoing(const UndoStage& stage, History& history, const UndoRequest& request,
          UndoAdvisor& advisor)
      : stage_(stage), history_(history), request_(request), advisor_(advisor) {}

  // False once the change that was asked for has been reached.
  Result<bool> visit(const RecordSummary& change, const History::Standing& standing) {
    if (change.id < request_.change_id) return false;
    const bool is_last = change.id == request_.change_id;
    if (!is_last && !request_.through) return true;
    if (!history_.whereabouts().is_visible(change)) return !is_last;
    is_found_ = is_last;
    since_ns_ = history_.whereabouts().times_of(change).since_ns;
    if (request_.through && cancels_out(change, standing)) return !is_last;

    for (const ChangedFile& file : change.files) {
      VC_CHECK(stage_.staged.gate().known_for_write(file.path));
      if (!file.moved_from.empty()) VC_CHECK(stage_.staged.gate().known_for_write(file.moved_from));
    }
    if (!change.undoable) {
      if (!request_.through || !request_.skip_conflicts) return erased_error(change.id);
      for (const ChangedFile& file : change.files) conflicts_.insert(file.path);
      return !is_last;
    }
    if (!request_.through && !standing.undone_by.empty()) {
      return Error(Errc::conflict, fmt::format("The change {} is undone already.", change.id),
                   fmt::format("To bring it back, undo {}.", standing.undone_by))
          .with("changeId", change.id);
    }
    VC_CHECK(reverse(change.id, standing));
    if (!conflicts_.empty() && !request_.skip_conflicts) return conflict_error(change.id);
    return !is_last;
  }

  Result<UndoOutcome> finish(const std::shared_ptr<History>& history) {
    if (!is_found_) return change_missing_error(request_.change_id);
    UndoOutcome outcome{.changes = std::move(changes_),
                        .skipped = {conflicts_.begin(), conflicts_.end()}};
    for (const auto& [path, node] : stage_.overlay.nodes()) {
      if (node && merged_origins_.contains(node->origin)) outcome.merged.push_back(path);
    }
    for (const auto& [earlier, now] : history_.whereabouts().later_paths()) {
      if (stage_.overlay.origin_of(now) == now) outcome.later_moves.push_back({earlier, now});
    }
    outcome.is_as_before = [history, &overlay = stage_.overlay, since_ns = since_ns_,
                            restored = std::move(restored_origins_)](const std::string& path) {
      const std::optional<std::string> origin = overlay.origin_of(path);
      std::string bytes;
      return !origin || restored.contains(*origin) ||
             (overlay.read(path, bytes, kLargestEditedFile) &&
              history->whereabouts().had_bytes(*origin, bytes, since_ns));
    };
    return outcome;
  }

 private:
  // A change and its undo are left as they are if both are in reach: reversing them would delete
  // again what the undo brought back.
  bool cancels_out(const RecordSummary& change, const History::Standing& standing) {
    if (cancelled_.contains(change.id)) return true;
    const std::vector<std::string_view> undone = split_words(change.undoes);
    if (undone.empty() || !change.undoes_in_part.empty() || !standing.undone_by.empty() ||
        std::ranges::min(undone) < request_.change_id) {
      return false;
    }
    for (const std::string_view id : undone) cancelled_.emplace(id);
    return true;
  }

  std::vector<FollowedFile> follow_files(const KeptRecord& kept) const {
    std::unordered_map<std::string_view, std::string_view> staged_paths;
    for (const auto& [path, node] : stage_.overlay.nodes()) {
      if (node && !node->origin.empty()) staged_paths.emplace(node->origin, path);
    }
    const RecordSummary& change = kept.record().summary;
    std::vector<FollowedFile> files;
    for (std::size_t index = 0; index < change.files.size(); ++index) {
      const ChangedFile& file = change.files[index];
      if (file.is_folder || file.action == FileAction::deleted) continue;
      const FileMark& mark = change.mark(index);
      FollowedFile followed{&file, &mark, kept.edit_of(file, mark)};
      const auto staged = stage_.overlay.nodes().find(file.path);
      const bool has_come_back = staged != stage_.overlay.nodes().end() && staged->second &&
                                 staged->second->kind == FileKind::file &&
                                 (staged->second->restored || staged->second->origin.empty());
      if (has_come_back) {
        followed.now = file.path;
      } else if (auto on_disk = history_.whereabouts().find(change, index).path) {
        if (const auto moved = staged_paths.find(*on_disk); moved != staged_paths.end()) {
          followed.now = moved->second;
        } else if (stage_.overlay.origin_of(*on_disk) == on_disk) {
          followed.now = std::move(on_disk);
        }
      }
      // What a later change could not give up, an earlier one must not take from under it.
      followed.is_held = followed.now && conflicts_.contains(*followed.now);
      files.push_back(std::move(followed));
    }
    return files;
  }

  Result<void> reverse(const std::string& id, const History::Standing& standing) {
    VC_TRY(Record record, history_.record(id));
    const KeptRecord kept(std::move(record));
    const RecordSummary& change = kept.record().summary;
    Reversal reversal{.stage = stage_,
                      .whereabouts = history_.whereabouts(),
                      .advisor = advisor_,
                      .kept = kept,
                      .times = history_.whereabouts().times_of(change),
                      .skips_conflicts = request_.skip_conflicts,
                      .is_retry = standing.is_partly_undone,
                      .files = follow_files(kept)};
    if (request_.skip_conflicts) VC_CHECK(hold_moved_text(reversal));
    VC_TRY(const PathsBefore starts, reverse_paths(reversal));
    trust_returning_scripts(reversal);
    VC_CHECK(reverse_texts(reversal, net_moves(starts)));

    changes_.push_back(id);
    Provenance& provenance = stage_.provenance;
    (reversal.conflicts.empty() ? provenance.undoes : provenance.undoes_in_part).push_back(id);
    conflicts_.merge(reversal.conflicts);
    for (const std::string& origin : reversal.merged_origins) restored_origins_.erase(origin);
    merged_origins_.merge(reversal.merged_origins);
    restored_origins_.merge(reversal.restored_origins);
    lost_from_trash_ = lost_from_trash_ || reversal.lost_from_trash;
    return {};
  }

  static Error erased_error(const std::string& id) {
    return Error(Errc::change_missing,
                 fmt::format("The change {} cannot be undone: one of its files was deleted "
                             "permanently, and no copy of it is kept.",
                             id),
                 "Restore the file from a backup of your own.")
        .with("changeId", id);
  }

  Error conflict_error(const std::string& id) const {
    constexpr std::size_t kNamedInMessage = 10;
    std::vector<std::string> files;
    std::vector<std::string> quoted;
    for (const std::string& path : conflicts_) {
      if (files.size() < limits::kListedEntries) files.push_back(path);
      if (quoted.size() < kNamedInMessage) quoted.push_back(quote(path));
    }
    if (conflicts_.size() > quoted.size()) {
      quoted.push_back(fmt::format("and {} more", conflicts_.size() - quoted.size()));
    }
    return Error(Errc::conflict,
                 fmt::format("Nothing was undone, because these have changed since{}: {}.",
                             lost_from_trash_ ? " or are no longer in the trash" : "",
                             join(quoted, ", ")),
                 "Undo the later changes to them first, or undo the rest with skipConflicts. The "
                 "history has each file's earlier text: ask with this changeId and its path.")
        .with("changeId", id)
        .with("path", *conflicts_.begin())
        .with("files", std::move(files));
  }

  const UndoStage& stage_;
  History& history_;
  const UndoRequest& request_;
  UndoAdvisor& advisor_;
  bool is_found_ = false;
  std::int64_t since_ns_ = 0;
  std::unordered_set<std::string> cancelled_;
  std::vector<std::string> changes_;
  std::set<std::string> conflicts_;
  std::set<std::string> merged_origins_;
  std::set<std::string> restored_origins_;
  bool lost_from_trash_ = false;
};

}  // namespace

Result<std::optional<std::string>> Reversal::bytes_at(const std::string& path) const {
  std::string bytes;
  const auto read = stage.overlay.read(path, bytes, kLargestEditedFile);
  if (read) return bytes;
  if (read.error().code == Errc::io_error) return read.error();
  return std::nullopt;
}

Result<UndoOutcome> stage_reversal(const UndoStage& stage, const std::shared_ptr<History>& history,
                                   const UndoRequest& request) {
  UndoAdvisor plain;
  Undoing undoing(stage, *history, request, request.advisor != nullptr ? *request.advisor : plain);
  VC_CHECK(history->visit_changes([&](const RecordSummary& change, const History::Standing& is) {
    return undoing.visit(change, is);
  }));
  return undoing.finish(history);
}

}  // namespace vc::vault
