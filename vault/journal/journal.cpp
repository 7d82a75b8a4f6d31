#include "vault/journal/journal.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/text/paths.h"
#include "vault/disk/errors.h"
#include "vault/journal/summary.h"

namespace vc::vault {
namespace {

using PathSet = std::unordered_set<std::string>;
using Identities = std::set<std::pair<std::uint64_t, std::uint64_t>>;  // inode and birth

// Obsidian's moves are not in the journal, so a file may have had a name that nothing leads to.
void match_identities(const RecordSummary& summary, PathSet& tracked,
                      const Identities& identities) {
  for (std::size_t index = 0; index < summary.files.size(); ++index) {
    const FileMark& mark = summary.mark(index);
    const ChangedFile& file = summary.files[index];
    if (mark.inode == 0 || file.is_folder) continue;
    if (identities.contains({mark.inode, mark.created_ns})) tracked.insert(file.path);
  }
}

// Turns `tracked` into the names that those files had before the change, and gives every name by
// which the change knows one of them.
PathSet trace_back(const RecordSummary& summary, PathSet& tracked) {
  std::vector<const ChangedFile*> hits;
  for (const ChangedFile& file : summary.files) {
    if (tracked.contains(file.path)) hits.push_back(&file);
  }
  PathSet names;
  for (const ChangedFile* file : hits) {
    if (file->action == FileAction::moved) tracked.erase(file->path);
  }
  for (const ChangedFile* file : hits) {
    names.insert(file->action == FileAction::moved ? file->moved_from : file->path);
  }
  tracked.insert(names.begin(), names.end());
  // Before its creation the name was another file's, unless an undo only brought it back.
  for (const ChangedFile* file : hits) {
    if (file->action == FileAction::created && !summary.is_undo()) tracked.erase(file->path);
  }
  for (const ChangedFile* file : hits) {
    const FileMark& mark = summary.mark(static_cast<std::size_t>(file - summary.files.data()));
    if (!mark.kept_as.empty()) names.insert(mark.kept_as);
  }
  return names;
}

bool strip_contents(Record& record, const PathSet& names) {
  bool stripped =
      std::erase_if(record.edits, [&](const Edit& edit) { return names.contains(edit.path); }) > 0;
  for (Step& step : record.steps) {
    if ((step.kind == StepKind::create && names.contains(step.to)) ||
        (step.kind == StepKind::discard && names.contains(step.from))) {
      step.content.clear();
      stripped = true;
    }
  }
  return stripped;
}

}  // namespace

std::string Journal::record_path(std::string_view id) const {
  return join_path(changes_folder(), id);
}

Result<void> Journal::make_folders() const {
  const SystemError error = root_->make_folders(changes_folder(), kPrivateFolderMode);
  if (!error) return {};
  Error failure = io_error(error, "make the journal's folder", folder_);
  failure.hint += " No change is made without a journal; --state-dir puts it elsewhere.";
  return failure;
}

Result<std::vector<std::string>> Journal::ids() const {
  auto entries = root_->list(changes_folder());
  if (entries.error != failure::missing)
    VC_CHECK(io_result(entries.error, "list the journal", folder_));
  std::vector<std::string> found;
  for (FolderEntry& entry : entries.value) {
    if (is_change_id(entry.name)) found.push_back(std::move(entry.name));
  }
  std::ranges::reverse(found);
  return found;
}

// File times are coarse, so a recent one may stand for two changes.
Result<std::string> Journal::stamp() const {
  constexpr std::int64_t kCoarsestTickNs = 3'000'000'000;
  const std::int64_t modified_ns = root_->info(changes_folder()).value.modified_ns;
  if (modified_ns < root_->disk().now_ns() - kCoarsestTickNs) return std::to_string(modified_ns);
  VC_TRY(const auto all, ids());
  return all.empty() ? std::string() : all.front() + " " + std::to_string(all.size());
}

Result<std::optional<RecordSummary>> Journal::summary(std::string_view id) const {
  if (!is_change_id(id)) return std::nullopt;
  const auto file = root_->open(record_path(id), OpenMode::read);
  if (file.error == failure::missing) return std::nullopt;
  VC_CHECK(io_result(file.error, "read", record_path(id)));

  // Doubling, so that a damaged length cannot make us allocate more than the file holds.
  std::string bytes;
  for (std::size_t wanted = 4096;; wanted = bytes.size() * 2) {
    const std::size_t filled = bytes.size();
    bytes.resize(wanted);
    const auto count = root_->disk().read(file.value, filled, std::span(bytes).subspan(filled));
    VC_CHECK(io_result(count.error, "read", record_path(id)));
    bytes.resize(filled + count.value);
    const auto header = decode_header(bytes);
    if (count.value == 0 || !header || header->body_begin <= bytes.size()) break;
  }
  return decode_summary(bytes);
}

Result<std::optional<Record>> Journal::record(std::string_view id) const {
  if (!is_change_id(id)) return std::nullopt;
  std::string bytes;
  const SystemError error = root_->read(record_path(id), bytes, std::string::npos).error;
  if (error == failure::missing) return std::nullopt;
  VC_CHECK(io_result(error, "read", record_path(id)));
  return decode_record(bytes);
}

Result<void> Journal::rewrite(const Record& record) const {
  const std::string draft = changes_folder() + "/draft";
  const std::string path = record_path(record.summary.id);
  VC_CHECK(io_result(root_->remove(draft, FileKind::file), "remove", draft));
  auto file = root_->create(draft, encode_record(record), OpenMode::create_private);
  VC_CHECK(io_result(file.error, "write", draft));
  VC_CHECK(io_result(root_->disk().sync(file.value), "write", draft));
  file.value = {};
  SystemError error = root_->rename(draft, path, RenameMode::replace);
  // The failure may have removed the record, of which the draft is then the only copy.
  if (error && !root_->rename(draft, path, RenameMode::no_replace)) error = {};
  return io_result(error, "replace", path);
}

Result<void> Journal::purge(const Record& erasing) const {
  if (erasing.erased.empty()) return {};
  PathSet tracked(erasing.erased.begin(), erasing.erased.end());
  Identities identities;
  for (std::size_t index = 0; index < erasing.summary.files.size(); ++index) {
    const ChangedFile& file = erasing.summary.files[index];
    const FileMark& mark = erasing.summary.mark(index);
    if (file.action == FileAction::deleted && tracked.contains(file.path)) {
      identities.emplace(mark.inode, mark.created_ns);
    }
  }
  VC_TRY(const auto all, ids());
  for (const std::string& id : all) {
    VC_TRY(const auto listed, summary(id));
    if (listed) match_identities(*listed, tracked, identities);
    const PathSet names = listed ? trace_back(*listed, tracked) : PathSet();
    if (names.empty()) continue;
    VC_TRY(auto whole, record(id));
    if (!whole) {
      VC_CHECK(
          io_result(root_->remove(record_path(id), FileKind::file), "remove", record_path(id)));
      continue;
    }
    std::string& line = whole->summary.label.summary;
    line = without_excerpts(line);
    const bool is_stripped = strip_contents(*whole, names);
    if (is_stripped) whole->summary.undoable = false;
    if (is_stripped || line != listed->label.summary) VC_CHECK(rewrite(*whole));
  }
  return io_result(root_->sync_folders({changes_folder()}), "write", changes_folder());
}

Result<std::uint64_t> Journal::prune(const Retention& retention) const {
  using std::chrono::microseconds;
  const std::int64_t oldest_us =
      root_->disk().now_ns() / 1000 - microseconds(retention.age).count();
  VC_TRY(const auto all, ids());
  std::uint64_t kept = 0;
  bool is_full = false;
  for (const std::string& id : all) {
    const std::string path = record_path(id);
    const std::uint64_t size = root_->info(path).value.size;
    is_full = is_full || change_time_us(id) < oldest_us ||
              (id != all.front() && kept + size > retention.bytes);
    if (is_full) {
      VC_CHECK(io_result(root_->remove(path, FileKind::file), "remove", path));
    } else {
      kept += size;
    }
  }
  return kept;
}

}  // namespace vc::vault
