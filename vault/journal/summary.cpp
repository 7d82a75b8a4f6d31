#include "vault/journal/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "base/diff.h"
#include "base/limits.h"
#include "base/text/shorten.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::vault {
namespace {

constexpr std::string_view kExcerptOpens = " “";
constexpr std::string_view kExcerptCloses = "”";

std::string main_file_of(const std::vector<ChangedFile>& files) {
  if (files.empty()) return {};
  // A move that rewrites links is first of all a move.
  const auto other = std::ranges::find_if(
      files, [](const ChangedFile& file) { return file.action != FileAction::modified; });
  const ChangedFile& lead = other != files.end() ? *other : files.front();
  return fmt::format("{} {}{}{}", action_name(lead.action),
                     lead.moved_from.empty() ? "" : lead.moved_from + " to ", lead.path,
                     files.size() > 1 ? ", with " + counted(files.size() - 1, "other file") : "");
}

// The start of `text`, or of the word in it where it parts from `other`.
std::string excerpt_of(std::string_view text, std::string_view other) {
  constexpr std::size_t kCharacters = 48;
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(text, other).in1 - text.begin());
  const std::size_t from =
      same < kCharacters / 2 ? 0 : text.substr(0, same).find_last_of(" \n") + 1;
  std::vector<std::string_view> words = split_words(text.substr(from, kCharacters * 8));
  std::erase(words, "---");
  const std::string line = replace_all(to_valid_utf8(join(words, " ")), kExcerptCloses, "\"");
  if (line.empty()) return {};
  return fmt::format("{}{}{}{}", kExcerptOpens, from > 0 ? "…" : "", shortened(line, kCharacters),
                     kExcerptCloses);
}

std::string describe_edit(std::string_view before, std::string_view after) {
  if (std::max(before.size(), after.size()) > limits::kMiB ||
      after.find('\0') != std::string_view::npos) {
    return counted(after.size(), "byte");
  }
  const std::vector<std::string_view> old_lines = split_lines(before);
  const std::vector<std::string_view> new_lines = split_lines(after);
  std::size_t added = 0;
  std::size_t removed = 0;
  std::string excerpt;
  for (LineChange change : diff_lines(old_lines, new_lines)) {
    // A last line that only gained its break has not changed.
    if (!change.before.empty() && !change.after.empty() &&
        trim_end(old_lines[change.before.begin]) == trim_end(new_lines[change.after.begin])) {
      ++change.before.begin;
      ++change.after.begin;
    }
    added += change.after.size();
    removed += change.before.size();
    if (!excerpt.empty() || after.starts_with('{')) continue;
    const std::string_view gone = bytes_of_pieces(before, old_lines, change.before).of(before);
    const std::string_view come = bytes_of_pieces(after, new_lines, change.after).of(after);
    excerpt = trim(come).empty() ? excerpt_of(gone, "") : excerpt_of(come, gone);
  }
  if (added == 0) return "-" + counted(removed, "line") + excerpt;
  if (removed == 0) return "+" + counted(added, "line") + excerpt;
  return fmt::format("+{} -{} lines{}", added, removed, excerpt);
}

// Empty for a step that only serves another.
std::string describe_step(const Step& step) {
  switch (step.kind) {
    case StepKind::move:
      return fmt::format("moved {} to {}", step.from, step.to);
    case StepKind::restore:
      return "restored " + step.to;
    case StepKind::trash:
    case StepKind::erase:
    case StepKind::discard:
      return "deleted " + step.from;
    default:
      return {};
  }
}

}  // namespace

std::string summarise_change(const Record& draft) {
  constexpr std::size_t kMostParts = 3;
  const RecordSummary& summary = draft.summary;
  if (summary.label.summary.empty()) return main_file_of(summary.files);
  const std::string label = summary.label.summary + ";";
  // Where its name ends in the label, or 0.
  const auto name_end = [&](const std::string& path) -> std::size_t {
    if (const auto at = label.find(" " + path + ";"); at != std::string::npos)
      return at + 1 + path.size();
    const auto at = label.find(quote(path));
    return at != std::string::npos ? at + quote(path).size() : 0;
  };
  std::unordered_set<std::string_view> rewritten;
  for (std::size_t index = 0; index < summary.files.size(); ++index) {
    const ChangedFile& file = summary.files[index];
    if (summary.mark(index).only_respelt) continue;
    rewritten.insert(file.moved_from.empty() ? file.path : file.moved_from);
  }

  std::vector<Splice> details;  // of the files that the label names
  std::vector<std::string> parts;
  std::size_t unsaid = 0;
  const auto has_room = [&] {
    unsaid += parts.size() < kMostParts ? 0 : 1;
    return parts.size() < kMostParts;
  };
  const auto add_edit = [&](std::string_view verb, const std::string& path, std::string_view before,
                            std::string_view after) {
    if (const std::size_t end = name_end(path); end != 0) {
      details.push_back({{end, end}, " (" + describe_edit(before, after) + ")"});
    } else if (has_room()) {
      parts.push_back(fmt::format("{} {} ({})", verb, path, describe_edit(before, after)));
    }
  };
  for (const Edit& edit : draft.edits) {
    if (rewritten.contains(edit.path)) add_edit("edited", edit.path, edit.before, edit.after);
  }
  for (const Step& step : draft.steps) {
    if (step.kind == StepKind::create) add_edit("created", step.to, "", step.content);
    std::string part = name_end(step.from) != 0 ? "" : describe_step(step);
    if (!part.empty() && has_room()) parts.push_back(std::move(part));
  }
  if (unsaid > 0) parts.push_back(fmt::format("and {} more", unsaid));
  if (parts.empty() && summary.is_undo()) parts = {main_file_of(summary.files)};
  return spliced(summary.label.summary, std::move(details)) + (parts.empty() ? "" : ": ") +
         join(parts, "; ");
}

std::string without_excerpts(std::string_view summary) {
  std::string rest;
  for (std::size_t open = 0; (open = summary.find(kExcerptOpens)) != std::string_view::npos;) {
    rest += summary.substr(0, open);
    const std::size_t close = summary.find(kExcerptCloses, open);
    summary.remove_prefix(close == std::string_view::npos ? summary.size()
                                                          : close + kExcerptCloses.size());
  }
  return rest.append(summary);
}

}  // namespace vc::vault
