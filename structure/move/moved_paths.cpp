#include "structure/move/moved_paths.h"

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "policy/names.h"
#include "structure/references/path_text.h"

namespace vc::structure {
namespace {

using notes::Named;

// Scripts have many lines, and the files of a folder all change in the same part of their path.
constexpr std::size_t kMovesTried = 64;

constexpr std::string_view kSharedName = "Another file has the old or the new name too.";

// The new file name, with its extension only if the reference has the old one's.
std::string file_name_like(const notes::Reference& reference, const FileMove& move) {
  const bool has_extension = is_same_name(reference, reference.name, file_name(move.from));
  return policy::normal_name(has_extension ? file_name(move.to) : base_name(move.to));
}

// How many files a query that tests `name` could mean.
std::size_t count_named(const notes::FileNames& names, std::string_view name,
                        std::string_view path) {
  const std::string key = policy::name_key(name);
  const std::string own_ending = policy::name_key(extension(path));
  std::size_t count = names.named(key).size() + names.named(key + own_ending).size();
  if (own_ending != notes::kImpliedExtension) {
    count += names.named(key + std::string(notes::kImpliedExtension)).size();
  }
  return count;
}

// For a reference that may be a regular expression.
bool matches_change(const notes::Reference& reference, std::span<const FileMove> moves) {
  const PossiblePattern pattern(reference.name);
  return std::ranges::any_of(moves, [&](const FileMove& move) {
    return pattern.tells_apart(move.from, move.to) ||
           pattern.tells_apart(parent_folder(move.from), parent_folder(move.to)) ||
           pattern.tells_apart(base_name(move.from), base_name(move.to));
  });
}

}  // namespace

MovedPaths::MovedPaths(const notes::IndexView& before, std::span<const FileMove> named,
                       const Relocation& files)
    : before_(before), named_(named), files_(files) {
  for (const FileMove& move : named) {
    const std::string_view from = notes::without_implied_extension(move.from);
    by_old_key_.emplace(policy::name_key(move.from), &move);
    if (from != move.from && before.find(move.from) != nullptr) {
      by_old_key_.emplace(policy::name_key(from), &move);
    }
    const bool keeps_name = file_name(move.from) == file_name(move.to);
    mentions_.emplace_back(keeps_name ? from : file_name(from));
    // Dataview names a view without its ".js".
    if (before.find(move.from) != nullptr && from == move.from && contains(from, "/")) {
      mentions_.emplace_back(without_extension(from));
    }
  }
}

Verdict MovedPaths::judge(const notes::Reference& reference) const {
  if (reference.match == notes::Match::uncertain) {
    const auto is_in_it = [&](const Mention& old) { return old.is_in(reference.name); };
    if (std::ranges::any_of(mentions_, is_in_it)) return {.why_left = kUncertainName};
    // A string from a query may be any part of a path. A line of code is none.
    if (reference.named == Named::anything &&
        (reference.name.size() < 2 ||
         reference.name.find_first_of("{};=\"'") != std::string::npos)) {
      return {};
    }
  }
  if (reference.match != notes::Match::whole) return judge_part(reference);
  if (reference.named == Named::file_name) return judge_file_name(reference);
  return {.name = new_path(reference)};
}

std::optional<std::string> MovedPaths::new_path(const notes::Reference& reference) const {
  const Range inside = without_outer_slashes(reference.name);
  const std::string_view path = inside.of(reference.name);
  for (std::string_view start = path; !start.empty(); start = parent_folder(start)) {
    const auto [first, last] = by_old_key_.equal_range(policy::name_key(start));
    for (auto entry = first; entry != last; ++entry) {
      const FileMove& move = *entry->second;
      const bool is_file = before_.find(move.from) != nullptr;
      const bool is_exact = is_same_name(reference, start, move.from);
      std::string moved = policy::normal_name(move.to);
      if (!is_file) {
        if (!is_exact || (start == path && reference.named == Named::file)) continue;
      } else if (start != path || reference.named == Named::folder) {
        continue;
      } else if (!is_exact) {
        // Without its ".md", a note yields to a folder of the same name.
        const auto yields = [&](std::string_view name) {
          return reference.named == Named::folder_or_file && !before_.files_under(name).empty();
        };
        const std::string_view from = notes::without_implied_extension(move.from);
        if (!is_same_name(reference, start, from) || yields(from)) continue;
        const std::string_view to = notes::without_implied_extension(move.to);
        if (!yields(to)) moved = policy::normal_name(to);
      }
      if (moved == start) return std::nullopt;
      return spliced(reference.name, {{{inside.begin, inside.begin + start.size()}, moved}});
    }
  }
  return std::nullopt;
}

const FileMove* MovedPaths::renamed_file(const notes::Reference& reference) const {
  for (const FileMove& move : named_) {
    if ((is_same_name(reference, reference.name, file_name(move.from)) ||
         is_same_name(reference, reference.name, base_name(move.from))) &&
        file_name_like(reference, move) != reference.name &&
        file_name(move.from) != file_name(move.to) && before_.find(move.from) != nullptr) {
      return &move;
    }
  }
  return nullptr;
}

Verdict MovedPaths::judge_file_name(const notes::Reference& reference) const {
  const FileMove* move = renamed_file(reference);
  if (move == nullptr) return {};
  std::string name = file_name_like(reference, *move);
  if (count_named(before_, reference.name, move->from) > 1 ||
      count_named(files_.after(), name, move->to) > 1) {
    return {.why_left = kSharedName};
  }
  return {.name = std::move(name)};
}

Verdict MovedPaths::judge_part(const notes::Reference& reference) const {
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = part_verdicts_.try_emplace(
      {reference.named, reference.match, reference.fold != nullptr, reference.name});
  Verdict& verdict = entry->second;
  if (!is_new) return verdict;

  std::span<const FileMove> tried = files_.moves();
  if (reference.named == Named::anything) tried = tried.first(std::min(tried.size(), kMovesTried));
  if (reference.match == notes::Match::uncertain) {
    if (selection_changes(reference, tried) || matches_change(reference, tried)) {
      verdict.why_left = kUncertainName;
    }
    return verdict;
  }
  std::optional<std::string> text;
  if (reference.named != Named::file_name) {
    text = new_path(reference);
  } else if (const FileMove* move = renamed_file(reference)) {
    text = file_name_like(reference, *move);
  }
  if (text && selects_alike(reference, *text)) {
    verdict.name = std::move(text);
  } else if (text || selection_changes(reference, tried)) {
    verdict.why_left = kOtherSelection;
  }
  return verdict;
}

bool MovedPaths::selects_alike(const notes::Reference& reference,
                               const std::string& new_text) const {
  const PartTest old_test(reference, reference.name);
  const PartTest new_test(reference, new_text);
  return std::ranges::all_of(before_.files(), [&](const notes::IndexedFile* file) {
    const std::string_view now = files_.new_path(file->path);
    return old_test.holds_for(file->path, file->key) ==
           (now == file->path ? new_test.holds_for(now, file->key)
                              : new_test.holds_for(now, policy::name_key(now)));
  });
}

// Files that merely enter or leave a folder that the reference names are no fault of it.
bool MovedPaths::selection_changes(const notes::Reference& reference,
                                   std::span<const FileMove> moves) const {
  const PartTest test(reference, reference.name);
  const std::string folder =
      policy::name_key(without_outer_slashes(reference.name).of(reference.name)) + '/';
  return std::ranges::any_of(moves, [&](const FileMove& move) {
    const std::string from = policy::name_key(move.from);
    const std::string to = policy::name_key(move.to);
    return test.holds_for(move.from, from) != test.holds_for(move.to, to) &&
           !to.starts_with(folder) && !(from.starts_with(folder) && !new_path(reference));
  });
}

}  // namespace vc::structure
