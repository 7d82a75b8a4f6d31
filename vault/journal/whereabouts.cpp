#include "vault/journal/whereabouts.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "base/limits.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "vault/disk/errors.h"
#include "vault/journal/sentences.h"
#include "vault/survey.h"

namespace vc::vault {

// Looks for one file that is not plainly where the journal left it.
class Whereabouts::Search {
 public:
  Search(Whereabouts& known, const RecordSummary& change, std::size_t index)
      : known_(known),
        change_(change),
        file_(change.files[index]),
        mark_(change.mark(index)),
        fate_(known.fate_of(change, file_)),
        times_(known.inquiry_.times) {}

  Place run() {
    const bool is_deleted = fate_.outcome == Outcome::deleted;
    if (is_deleted && file_.action == FileAction::deleted) return {};
    const auto here = known_.root_.info(fate_.path);
    const bool is_here =
        known_.succeeded(here.error) && fate_.outcome == Outcome::there && here.value.is_file();
    if (is_here && (mark_.identifies(here.value) ||
                    (is_written_by_change(here.value) && here.value.created_ns < times_.end_ns))) {
      return at(fate_.path);
    }
    known_.survey();
    if (const Entry* same = find_by_inode()) return at(same->path);
    if (is_deleted) return {};

    known_.list_stirred(change_);
    const std::vector<const Entry*>& out_of_sight = known_.inquiry_.stirred_out_of_sight;
    if (std::ranges::any_of(out_of_sight, [&](const Entry* entry) {
          return entry->info.is_file() &&
                 (entry->info.inode == inode() || is_written_by_change(entry->info));
        })) {
      return {.may_be_hidden = true};
    }
    // Many editors save by putting a new file in the old one's place.
    if (is_here && (!text() || has_its_text(fate_.path))) return at(fate_.path);
    if (const Entry* like = find_by_text()) return at(like->path);
    if (!is_here) return {.may_be_hidden = !out_of_sight.empty()};
    return {fate_.path, std::ranges::any_of(out_of_sight, [&](const Entry* entry) {
              return file_name(entry->path) == file_name(fate_.path);
            })};
  }

 private:
  Place at(const std::string& path) const { return {path, !known_.gate_.can_read(path)}; }

  // The first format has inodes only for edits.
  std::uint64_t inode() {
    if (mark_.inode != 0) return mark_.inode;
    const KeptRecord* record = known_.kept(change_.id);
    const Edit* edit = record != nullptr ? record->edit_of(file_, mark_) : nullptr;
    return edit != nullptr ? edit->inode : 0;
  }

  std::optional<std::string_view> text() {
    const KeptRecord* record = known_.kept(change_.id);
    return record != nullptr ? record->bytes_after(file_, mark_) : std::nullopt;
  }

  bool has_its_text(const std::string& path) {
    std::string bytes;
    const std::size_t most = std::max(limits::kNoteBytes, text()->size());
    return known_.succeeded(known_.root_.read(path, bytes, most).error) &&
           (bytes == *text() || resembles(bytes, *text()));
  }

  bool is_written_by_change(const FileInfo& info) const {
    constexpr std::int64_t kTickNs = 12'000'000;
    return info.created_ns >= times_.since_ns - kTickNs && info.created_ns <= times_.end_ns;
  }

  // An inode alone is soon given to another file. An editor's backup has another extension.
  const Entry* find_by_inode() {
    for (auto [match, end] = known_.by_inode_.equal_range(inode()); match != end; ++match) {
      const Entry& entry = *match->second;
      const bool is_backup = file_name(entry.path).starts_with(file_name(fate_.path)) &&
                             extension(entry.path) != extension(fate_.path);
      if (is_backup) continue;
      if (mark_.identifies(entry.info)) return &entry;
      const bool has_no_birth = entry.info.created_ns == entry.info.modified_ns;
      if ((entry.info.created_ns <= times_.end_ns || (has_no_birth && entry.path == fate_.path)) &&
          fate_.outcome != Outcome::deleted && known_.gate_.can_read(entry.path) && text() &&
          has_its_text(entry.path)) {
        return &entry;
      }
    }
    return nullptr;
  }

  // A sync service moves a file by making a new one.
  bool may_be_it(const Entry& entry) {
    const FileInfo& info = entry.info;
    const bool has_its_name = file_name(entry.path) == file_name(fate_.path);
    if (!info.is_file() || extension(entry.path) != extension(fate_.path)) return false;
    if (is_written_by_change(info) ||
        static_cast<std::uint64_t>(info.created_ns) == mark_.created_ns) {
      return has_its_name || info.changed_ns >= times_.end_ns;
    }
    // Any note that is new from the same template has a created note's bytes.
    return info.created_ns >= times_.since_ns &&
           (has_its_name || (file_.action != FileAction::created && info.size == text()->size()));
  }

  // Nothing unless just one fits.
  const Entry* find_by_text() {
    if (!text()) return nullptr;
    const Entry* found = nullptr;
    for (const Entry* entry : *known_.inquiry_.stirred_in_sight) {
      if (!may_be_it(*entry) || !has_its_text(entry->path)) continue;
      if (found != nullptr) return nullptr;
      found = entry;
    }
    return found;
  }

  Whereabouts& known_;
  const RecordSummary& change_;
  const ChangedFile& file_;
  const FileMark& mark_;
  Fate fate_;
  CommitTimes times_;
};

Whereabouts::Fate Whereabouts::fate_of(const RecordSummary& change, const ChangedFile& file) const {
  if (file.action == FileAction::deleted) {
    if (const auto known = returns_.find(file.path); known != returns_.end()) {
      for (const Return& back : known->second) {
        if (contains(back.undone_ids, change.id)) return back.fate;
      }
    }
    return {file.path, Outcome::deleted};
  }
  const auto later = fates_.find(file.path);
  return later != fates_.end() ? later->second : Fate{file.path};
}

void Whereabouts::pass(const RecordSummary& change) {
  std::vector<Fate> fates;
  fates.reserve(change.files.size());
  for (const ChangedFile& file : change.files) fates.push_back(fate_of(change, file));

  // First the names that it filled, since it may have emptied the same ones.
  for (std::size_t index = 0; index < fates.size(); ++index) {
    const ChangedFile& file = change.files[index];
    if (file.action == FileAction::modified || file.action == FileAction::deleted) continue;
    fates_.insert_or_assign(file.path, Fate{file.path, Outcome::displaced});
    if (file.action != FileAction::moved && change.is_undo()) {
      returns_[file.path].push_back({fates[index], change.undoes + change.undoes_in_part});
    }
  }
  for (std::size_t index = 0; index < fates.size(); ++index) {
    const ChangedFile& file = change.files[index];
    if (file.action == FileAction::created || file.action == FileAction::restored) continue;
    const std::string& earlier = file.action == FileAction::moved ? file.moved_from : file.path;
    const FileMark& mark = change.mark(index);
    if (mark.inode != 0 && fates[index].outcome == Outcome::there) {
      next_changes_.insert_or_assign(
          fates[index].path,
          NextChange{change.id, earlier, static_cast<std::int64_t>(mark.modified_ns)});
    }
    if (file.action != FileAction::modified) fates_.insert_or_assign(earlier, fates[index]);
  }
  if (std::ranges::count(change.files, FileAction::moved, &ChangedFile::action) > 0) {
    later_moves_.push_back(change.id);
  }
}

std::string Whereabouts::last_known_path(const RecordSummary& change,
                                         const ChangedFile& file) const {
  return fate_of(change, file).path;
}

CommitTimes Whereabouts::times_of(const RecordSummary& change) {
  // A record is last written as its change commits, unless it was copied or purged since.
  constexpr std::int64_t kLongestCommitNs = 600'000'000'000;
  constexpr std::int64_t kLatestUs = INT64_MAX / 2000;
  const std::int64_t start = std::min(change_time_us(change.id), kLatestUs) * 1000;
  const auto record = root_.info(journal_.record_path(change.id));
  const std::int64_t marked = succeeded(record.error) ? record.value.modified_ns : start;
  const bool is_plausible = marked > start - kLongestCommitNs && marked < start + kLongestCommitNs;
  return is_plausible ? CommitTimes{std::min(start, marked), marked} : CommitTimes{start, start};
}

Whereabouts::Place Whereabouts::find(const RecordSummary& change, std::size_t index) {
  if (change.files[index].is_folder) {
    const Fate fate = fate_of(change, change.files[index]);
    return {fate.path, !gate_.can_read(fate.path)};
  }
  if (inquiry_.id != change.id) inquiry_ = {change.id, times_of(change)};
  return Search(*this, change, index).run();
}

bool Whereabouts::is_visible(const RecordSummary& change) {
  const bool were_readable = std::ranges::all_of(change.files, [&](const ChangedFile& file) {
    return gate_.can_read(file.path) && gate_.can_read(last_known_path(change, file)) &&
           (file.moved_from.empty() || gate_.can_read(file.moved_from));
  });
  if (!were_readable || !gate_.restricts_reading()) return were_readable;
  for (std::size_t index = 0; index < change.files.size(); ++index) {
    if (find(change, index).may_be_hidden) return false;
  }
  return true;
}

std::map<std::string, std::string> Whereabouts::later_paths() const {
  std::map<std::string, std::string> paths;
  for (const auto& [earlier, fate] : fates_) {
    if (fate.outcome == Outcome::there && fate.path != earlier && gate_.can_read(earlier) &&
        gate_.can_read(fate.path)) {
      paths.emplace(earlier, fate.path);
    }
  }
  return paths;
}

std::string Whereabouts::later_path_of_folder(std::string folder) {
  for (const std::string& id : std::views::reverse(later_moves_)) {
    const std::optional<Record> record = read_record(id);
    if (!record) continue;
    for (const Step& step : record->steps) {
      if (step.kind == StepKind::move && is_within(folder, step.from)) {
        folder.replace(0, step.from.size(), step.to);
      }
    }
  }
  return folder;
}

bool Whereabouts::had_bytes(const std::string& path, std::string_view bytes,
                            std::int64_t since_ns) {
  const auto now = root_.info(path);
  if (!succeeded(now.error)) return false;
  const auto next = next_changes_.find(path);
  if (next == next_changes_.end()) {
    // What a sync service brings keeps its own time of writing; a trash keeps what it was given.
    const bool is_in_trash = path.starts_with('/') || path.starts_with(".trash/");
    return (is_in_trash ? now.value.modified_ns : now.value.changed_ns) < since_ns;
  }
  if (next->second.modified_ns >= since_ns) return false;
  const KeptRecord* record = kept(next->second.id);
  const Edit* edit = record != nullptr ? record->edit_at(next->second.path) : nullptr;
  return edit != nullptr ? edit->before == bytes : now.value.modified_ns < since_ns;
}

// The error names no file, since that may be out of scope.
bool Whereabouts::succeeded(SystemError error) {
  const bool tells_of_file = error == failure::missing || error == failure::too_large ||
                             error == failure::denied || error == failure::is_folder;
  if (error && !tells_of_file)
    soundness_ = io_error(error, "find the change's files in", root_.real_root());
  return !error;
}

std::optional<Record> Whereabouts::read_record(const std::string& id) {
  auto record = journal_.record(id);
  if (!record) soundness_ = record.error();
  return std::move(record).value_or(std::nullopt);
}

const KeptRecord* Whereabouts::kept(const std::string& id) {
  if (!kept_ || kept_->record().summary.id != id) {
    kept_.reset();
    if (auto record = read_record(id)) kept_.emplace(std::move(*record));
  }
  return kept_ ? &*kept_ : nullptr;
}

void Whereabouts::survey() {
  if (entries_) return;
  entries_.emplace();
  std::unordered_map<std::string, std::int64_t> folders_stirred;
  for (policy::VaultEntry& found : list_everything(root_)) {
    const auto info = root_.info(found.path);
    if (!succeeded(info.error)) continue;
    const std::int64_t stirred =
        std::max(info.value.changed_ns, folders_stirred[std::string(parent_folder(found.path))]);
    if (found.is_folder) folders_stirred[found.path] = stirred;
    entries_->push_back({std::move(found.path), info.value, stirred});
  }
  for (const Entry& entry : *entries_) {
    if (entry.info.is_file() && entry.info.inode != 0) by_inode_.emplace(entry.info.inode, &entry);
  }
}

// What may have arrived since the change, apart from its other files.
void Whereabouts::list_stirred(const RecordSummary& change) {
  if (inquiry_.stirred_in_sight) return;
  inquiry_.stirred_in_sight.emplace();
  std::unordered_set<std::string> own;
  for (const ChangedFile& file : change.files) own.insert(last_known_path(change, file));
  for (const Entry& entry : *entries_) {
    if (entry.stirred_ns < inquiry_.times.since_ns || own.contains(entry.path)) continue;
    const bool is_in_sight =
        entry.info.is_folder() ? gate_.can_list(entry.path) : gate_.can_read(entry.path);
    (is_in_sight ? *inquiry_.stirred_in_sight : inquiry_.stirred_out_of_sight).push_back(&entry);
  }
}

}  // namespace vc::vault
