#include "vault/staging/undo.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "vault/journal/merge.h"
#include "vault/staging/trees.h"

namespace vc::vault {
namespace {

// Goes on past a conflict, so that the error can name them all.
class Reversal {
 public:
  Reversal(const VaultReader& staged, Overlay& overlay, std::vector<Deletion>& deletions)
      : staged_(staged), gate_(staged.gate()), overlay_(overlay), deletions_(deletions) {}

  Result<void> reverse(const Record& record) {
    for (auto step = record.steps.rbegin(); step != record.steps.rend(); ++step) {
      const auto earlier = std::next(step);
      // A case-only rename is recorded as two moves, by way of a hidden name.
      if (step->kind == StepKind::move && policy::is_hidden_path(step->from) &&
          earlier != record.steps.rend()) {
        VC_CHECK(move_back(step->to, earlier->from));
        ++step;
      } else {
        VC_CHECK(reverse_step(*step));
      }
    }
    for (const Edit& edit : record.edits) {
      auto reverted = reverse_edit(edit);
      if (!policy::is_hidden_path(edit.path)) VC_CHECK(std::move(reverted));
    }
    VC_CHECK(check_lone_folder_is_gone(record));
    // Obsidian rewrites its bookmarks at will, which must not stand in the way of an undo.
    std::erase_if(conflicts_, policy::is_hidden_path);
    return conflicts_.empty() ? Result<void>() : conflict_error();
  }

 private:
  Result<void> reverse_step(const Step& step) {
    switch (step.kind) {
      case StepKind::make_folder:
        return remove_if_empty(step.to);
      case StepKind::remove_folder:
        return make_folder_again(step.from);
      case StepKind::move:
        return move_back(step.to, step.from);
      case StepKind::create:
        return discard(step);
      case StepKind::trash:
        return restore(step);
      case StepKind::restore:
        return trash_again(step.to);
      case StepKind::discard:
        return create_again(step);
      case StepKind::erase:
        break;
    }
    return conflict(step.from);
  }

  Result<void> reverse_edit(const Edit& edit) {
    if (!policy::is_hidden_path(edit.path)) VC_CHECK(gate_.known_for_write(edit.path));
    VC_TRY(const auto current, current_bytes(edit.path));
    if (!current) return conflict(edit.path);
    if (current == edit.before) return {};
    auto reverted = revert_edit(edit.before, edit.after, *current);
    return reverted ? overlay_.write(edit.path, std::move(*reverted)) : conflict(edit.path);
  }

  Result<void> remove_if_empty(const std::string& folder) {
    if (!gate_.can_list(folder)) return {};
    VC_TRY(auto tree, overlay_.tree(folder));
    if (tree.size() == 1 && tree.front().second.kind == FileKind::folder) {
      overlay_.remove(std::move(tree), {.kind = StepKind::remove_folder});
    }
    return {};
  }

  // A folder made on the way to a file may stay. One that was the whole change may not.
  Result<void> check_lone_folder_is_gone(const Record& record) {
    const auto makes_folder = [](const Step& step) { return step.kind == StepKind::make_folder; };
    if (record.steps.empty() || !record.edits.empty() ||
        !std::ranges::all_of(record.steps, makes_folder)) {
      return {};
    }
    const std::string& folder = record.steps.back().to;
    VC_TRY(const auto found, overlay_.info(folder));
    return found ? conflict(folder) : Result<void>();
  }

  Result<void> make_folder_again(const std::string& folder) {
    VC_CHECK(gate_.known_for_list(folder));
    VC_TRY(const auto found, overlay_.info(folder));
    if (found && found->is_folder()) return {};
    VC_TRY(const bool is_free, clear_the_way(folder));
    if (is_free) overlay_.make_folder(folder);
    return {};
  }

  Result<void> move_back(const std::string& from, const std::string& to) {
    VC_TRY(auto tree, overlay_.tree(from));
    VC_CHECK(check_writable(tree, from));
    VC_CHECK(check_writable(tree, to));
    if (tree.empty()) return conflict(from);
    VC_TRY(const bool is_free, clear_the_way(to, from));
    if (is_free) overlay_.move(std::move(tree), to);
    return {};
  }

  Result<void> discard(const Step& created) {
    VC_CHECK(gate_.known_for_write(created.to));
    VC_TRY(const auto current, current_bytes(created.to));
    if (current != created.content) return conflict(created.to);
    VC_TRY(auto tree, overlay_.tree(created.to));
    overlay_.remove(std::move(tree), {.kind = StepKind::discard, .content = created.content});
    return {};
  }

  Result<void> create_again(const Step& discarded) {
    VC_CHECK(gate_.known_for_write(discarded.from));
    VC_TRY(const bool is_free, clear_the_way(discarded.from));
    return is_free ? overlay_.write(discarded.from, discarded.content) : Result<void>();
  }

  Result<void> restore(const Step& trashed) {
    VC_TRY(auto tree, overlay_.tree_from(trashed.to, trashed.from));
    VC_CHECK(check_writable(tree, trashed.from));
    // The trash may have been emptied, and the name given to something else.
    VC_TRY(const Census census, take_census(overlay_, tree));
    if (tree.empty() || census != trashed.census) {
      lost_from_trash_ = true;
      return conflict(trashed.from);
    }
    VC_TRY(const bool is_free, clear_the_way(trashed.from));
    if (is_free) overlay_.restore(std::move(tree));
    return {};
  }

  Result<void> trash_again(const std::string& path) {
    VC_TRY(auto tree, overlay_.tree(path));
    VC_CHECK(check_writable(tree, path));
    if (tree.empty()) return conflict(path);
    const bool is_system = staged_.settings().app().delete_method == DeleteMethod::system_trash;
    VC_CHECK(stage_removal(overlay_, std::move(tree),
                           is_system ? DeleteMethod::system_trash : DeleteMethod::local_trash,
                           deletions_));
    return {};
  }

  // Nothing if it is no longer a file that we could have written.
  Result<std::optional<std::string>> current_bytes(const std::string& path) const {
    std::string bytes;
    const auto read = overlay_.read(path, bytes, kLargestEditedFile);
    if (read) return bytes;
    if (read.error().code == Errc::io_error) return read.error();
    return std::nullopt;
  }

  Result<void> check_writable(const Overlay::Tree& tree, const std::string& top) const {
    VC_TRY(const auto path, gate_.known_for_write(top));
    return tree.empty() ? Result<void>() : check_tree_writable(gate_, tree, path);
  }

  // Makes the folders that `path` lacks. False, and a conflict, if something else is there.
  Result<bool> clear_the_way(const std::string& path, std::string_view leaving = {}) {
    const auto folders = missing_parents(overlay_, path, Errc::conflict);
    if (!folders && folders.error().code != Errc::conflict) return folders.error();
    VC_TRY(const auto neighbours, overlay_.paths_like(path));
    const auto is_other = [&](const std::string& neighbour) { return neighbour != leaving; };
    // On a disk that ignores case, a look at `path` may find the very file that is leaving.
    VC_TRY(const auto found, overlay_.info(path));
    if (!folders || (found && std::ranges::any_of(neighbours, is_other))) {
      conflicts_.insert(path);
      return false;
    }
    for (const std::string& folder : *folders) overlay_.make_folder(folder);
    return true;
  }

  Result<void> conflict(const std::string& path) {
    conflicts_.insert(path);
    return {};
  }

  Error conflict_error() const {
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
                 "Undo the later changes to them first, or edit them by hand with the change's "
                 "diff from the history as a guide.")
        .with("path", *conflicts_.begin())
        .with("files", std::move(files));
  }

  const VaultReader& staged_;
  const policy::PathGate& gate_;
  Overlay& overlay_;
  std::vector<Deletion>& deletions_;
  std::set<std::string> conflicts_;
  bool lost_from_trash_ = false;
};

}  // namespace

Result<void> stage_reverse(const Record& record, const VaultReader& staged, Overlay& overlay,
                           std::vector<Deletion>& deletions) {
  return Reversal(staged, overlay, deletions).reverse(record);
}

}  // namespace vc::vault
