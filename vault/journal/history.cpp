#include "vault/journal/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/diff.h"
#include "base/text/decode.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "vault/staging/effect.h"

namespace vc::vault {
namespace {

std::string record_diff(const KeptRecord& kept) {
  const RecordSummary& summary = kept.record().summary;
  std::string diff;
  for (std::size_t index = 0; index < summary.files.size(); ++index) {
    const ChangedFile& file = summary.files[index];
    const FileMark& mark = summary.mark(index);
    const bool was_there = file.action != FileAction::restored;
    diff += file_diff(file, was_there ? kept.bytes_before(file, mark).value_or("") : "",
                      kept.bytes_after(file, mark).value_or(""));
  }
  return diff;
}

std::string folded_for_search(std::string_view bytes) {
  if (bytes.find('\0') != std::string_view::npos) return {};
  const std::optional<DecodedText> decoded = decode_text(bytes);
  return fold_case(decoded ? decoded->text : bytes);
}

bool is_in_changed_lines(std::string_view before, std::string_view after, std::string_view folded) {
  const std::vector<std::string_view> old_lines = split_lines(before);
  const std::vector<std::string_view> new_lines = split_lines(after);
  return std::ranges::any_of(diff_lines(old_lines, new_lines), [&](const LineChange& change) {
    const std::string_view gone = bytes_of_pieces(before, old_lines, change.before).of(before);
    const std::string_view come = bytes_of_pieces(after, new_lines, change.after).of(after);
    return contains(folded_for_search(gone), folded) || contains(folded_for_search(come), folded);
  });
}

HistoryEntry history_entry_of(const RecordSummary& change, const History::Standing& standing) {
  HistoryEntry entry{.change_id = change.id,
                     .time_ms = change_time_us(change.id) / 1000,
                     .label = change.label,
                     .files = change.files,
                     .undone = !standing.undone_by.empty(),
                     .partly_undone = standing.undone_by.empty() && standing.is_partly_undone,
                     .undoable = change.undoable,
                     .undone_by = standing.undone_by};
  const std::string undoes = change.undoes + " " + change.undoes_in_part;
  for (const std::string_view id : split_words(undoes)) entry.undoes.emplace_back(id);
  for (std::size_t index = 0; index < change.files.size(); ++index) {
    entry.only_respelt.push_back(change.mark(index).only_respelt);
  }
  return entry;
}

}  // namespace

Error change_missing_error(std::string_view id) {
  return Error(Errc::change_missing, fmt::format("The journal has no change {}.", quote(id)),
               "List the history for the ids that it has. Old changes expire.")
      .with("changeId", std::string(id));
}

Result<void> History::check_visible(std::string_view id) {
  bool is_visible = false;
  VC_CHECK(visit_changes([&](const RecordSummary& change, const Standing&) {
    is_visible = change.id == id && whereabouts_.is_visible(change);
    return change.id > id;
  }));
  return is_visible ? Result<void>() : change_missing_error(id);
}

Result<Record> History::record(std::string_view id) const {
  VC_TRY(auto found, journal_.record(id));
  if (!found) return change_missing_error(id);
  return std::move(*found);
}

Result<void> History::visit_changes(const Visit& visit) {
  VC_TRY(const auto ids, journal_.ids());
  std::unordered_map<std::string, Standing> standings;
  for (const std::string& id : ids) {
    VC_TRY(const auto summary, journal_.summary(id));
    if (!summary) continue;
    const auto known = standings.extract(id);
    const Standing standing = known ? known.mapped() : Standing();
    if (standing.undone_by.empty()) {
      for (const std::string_view undone : split_words(summary->undoes)) {
        std::string& undone_by = standings[std::string(undone)].undone_by;
        if (undone_by.empty()) undone_by = id;
      }
      for (const std::string_view undone : split_words(summary->undoes_in_part)) {
        standings[std::string(undone)].is_partly_undone = true;
      }
    }
    const Result<bool> goes_on = visit(*summary, standing);
    VC_CHECK(whereabouts_.soundness());
    if (!goes_on) return goes_on.error();
    if (!*goes_on) break;
    whereabouts_.pass(*summary);
  }
  return {};
}

// Whether the file was at or under `path` in that change, or is now. `file` is what is there.
bool History::concerns(const RecordSummary& change, std::size_t index, const std::string& path,
                       const FileInfo* file, bool may_search) {
  const std::string key = policy::name_key(path);
  const auto is_meant = [&](const std::string& name) {
    return !name.empty() && is_within(policy::name_key(name), key);
  };
  const ChangedFile& changed = change.files[index];
  return is_meant(changed.path) || is_meant(changed.moved_from) ||
         is_meant(whereabouts_.last_known_path(change, changed)) ||
         (file != nullptr && (change.mark(index).identifies(*file) ||
                              (may_search && whereabouts_.find(change, index).path == path)));
}

Result<bool> History::mentions(const RecordSummary& change, std::string_view folded) const {
  const auto has_it = [&](std::string_view text) { return contains(fold_case(text), folded); };
  if (folded.empty() || has_it(change.label.summary) || has_it(change.label.client) ||
      std::ranges::any_of(change.files, [&](const ChangedFile& file) {
        return has_it(file.path) || has_it(file.moved_from);
      })) {
    return true;
  }
  VC_TRY(auto whole, journal_.record(change.id));
  if (!whole) return false;
  // By the change's own files, since the record also has edits of settings, which are not shown.
  const KeptRecord kept(std::move(*whole));
  for (std::size_t index = 0; index < change.files.size(); ++index) {
    const FileSides sides = sides_of(kept, index);
    if (is_in_changed_lines(sides.before.value_or(""), sides.after.value_or(""), folded)) {
      return true;
    }
  }
  return false;
}

Result<std::vector<HistoryEntry>> History::list(const HistoryQuery& query) {
  VC_TRY(const auto scope, gate_.for_list(query.path.value_or("")));
  const auto there = root_.info(scope.relative());
  const FileInfo* file = !there.error && there.value.is_file() ? &there.value : nullptr;
  const auto is_in_scope = [&](const RecordSummary& change) {
    for (std::size_t index = 0; index < change.files.size(); ++index) {
      if (concerns(change, index, scope.relative(), file, query.change_id.has_value())) return true;
    }
    return scope.relative().empty();
  };

  const std::string folded = fold_case(query.text);
  std::vector<HistoryEntry> entries;
  VC_CHECK(visit_changes([&](const RecordSummary& change,
                             const Standing& standing) -> Result<bool> {
    if (change.id < query.down_to || (query.is_abandoned && query.is_abandoned())) return false;
    if (!query.older_than.empty() && change.id >= query.older_than) return true;
    if (query.change_id && change.id != *query.change_id) return change.id > *query.change_id;
    if (query.change_id && !whereabouts_.is_visible(change)) return false;  // before any search
    if (entries.size() < query.limit && is_in_scope(change) && whereabouts_.is_visible(change)) {
      VC_TRY(const bool is_wanted, mentions(change, folded));
      if (is_wanted) entries.push_back(history_entry_of(change, standing));
    }
    return !query.change_id && entries.size() < query.limit;
  }));
  if (query.change_id && entries.empty()) return change_missing_error(*query.change_id);
  if (query.change_id && query.with_diff) {
    VC_TRY(Record whole, record(*query.change_id));
    entries.front().diff = record_diff(KeptRecord(std::move(whole)));
  }
  return entries;
}

// The trash may have been emptied, and the name given to something else.
std::optional<std::string> History::bytes_in_trash(const Record& record, const ChangedFile& file,
                                                   const FileMark& mark) const {
  std::string path = file.path;
  for (const Step& step : record.steps) {
    if (step.from.empty() || !is_within(path, step.from)) continue;
    if (step.kind != StepKind::move && step.kind != StepKind::trash) continue;
    const bool is_alone = path == step.from;
    path.replace(0, step.from.size(), step.to);
    if (step.kind == StepKind::move) continue;
    std::string bytes;
    const auto found = root_.read(path, bytes, kLargestEditedFile);
    Census census;
    census.add(found.value);
    const bool is_same =
        is_alone ? census == step.census
                 : static_cast<std::uint64_t>(found.value.modified_ns) == mark.modified_ns;
    return !found.error && is_same ? std::optional(std::move(bytes)) : std::nullopt;
  }
  return std::nullopt;
}

Result<std::optional<std::string>> History::earlier_bytes(std::string_view id,
                                                          std::string_view path) {
  VC_TRY(const auto wanted, gate_.for_list(path));
  const std::string& name = wanted.relative();
  const std::string key = policy::name_key(name);
  std::optional<std::size_t> found;
  bool is_visible = false;
  VC_CHECK(visit_changes([&](const RecordSummary& change, const Standing&) {
    if (change.id != id) return change.id > id;
    is_visible = whereabouts_.is_visible(change);
    if (!is_visible) return false;
    // Where one change gave a file's name to another, the name means the first.
    const auto look_for = [&](auto name_of) {
      for (std::size_t index = 0; !found && index < change.files.size(); ++index) {
        if (policy::name_key(name_of(change.files[index], index)) == key) found = index;
      }
    };
    look_for([](const ChangedFile& file, std::size_t) {
      if (file.action == FileAction::moved) return file.moved_from;
      return file.action == FileAction::created ? std::string() : file.path;
    });
    look_for([](const ChangedFile& file, std::size_t) { return file.path; });
    if (!root_.info(name).value.is_folder()) {
      look_for([&](const ChangedFile& file, std::size_t index) {
        return whereabouts_.find(change, index)
            .path.value_or(whereabouts_.last_known_path(change, file));
      });
    }
    return false;
  }));
  if (!is_visible) return change_missing_error(id);
  if (!found || name.empty()) return std::nullopt;

  VC_TRY(Record whole, record(id));
  return sides_of(KeptRecord(std::move(whole)), *found).before;
}

FileSides History::sides_of(const KeptRecord& kept, std::size_t index) const {
  const RecordSummary& change = kept.record().summary;
  const ChangedFile& file = change.files.at(index);
  const FileMark& mark = change.mark(index);
  // A purge leaves an empty text in the place of a created or discarded file.
  const auto unless_purged = [&](std::optional<std::string_view> bytes) {
    return bytes && (change.undoable || !bytes->empty()) ? std::optional<std::string>(*bytes)
                                                         : std::nullopt;
  };
  FileSides sides{.file = file,
                  .only_respelt = mark.only_respelt,
                  .after = unless_purged(kept.bytes_after(file, mark))};
  if (file.action == FileAction::restored) return sides;
  sides.before = unless_purged(kept.bytes_before(file, mark));
  if (!sides.before && file.action == FileAction::deleted) {
    sides.before = bytes_in_trash(kept.record(), file, mark);
  }
  return sides;
}

}  // namespace vc::vault
