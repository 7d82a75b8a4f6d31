#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "vault/journal/sentences.h"
#include "vault/staging/trees.h"
#include "vault/undo/reversal.h"

namespace vc::vault {
namespace {

// Empty if the trash has been emptied, or has given the name to something else.
Result<Overlay::Tree> tree_in_trash(const Overlay& overlay, const Step& trashed,
                                    const std::string& path) {
  VC_TRY(auto tree, overlay.tree_from(trashed.to, path));
  VC_TRY(const Census census, take_census(overlay, tree));
  if (census != trashed.census) tree.clear();
  return tree;
}

// A step names paths as they were in its time. The files may be elsewhere by now.
class PathReversal {
 public:
  explicit PathReversal(Reversal& reversal)
      : reversal_(reversal), gate_(reversal.stage.staged.gate()), overlay_(reversal.stage.overlay) {
    for (FollowedFile& followed : reversal.files) {
      expected_.emplace(followed.file->path, &followed);
      if (followed.now) at_.emplace(*followed.now, &followed);
    }
  }

  Result<PathsBefore> run() {
    const Record& record = reversal_.kept.record();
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
    VC_CHECK(check_lone_folder_is_gone(record));
    return std::move(starts_);
  }

 private:
  using Members = std::vector<std::pair<std::string, FollowedFile*>>;  // by the rest of the path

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

  // The change's files that it had at or under `path`.
  Members members_of(const std::string& path) const {
    if (const auto own = expected_.find(path); own != expected_.end()) return {{"", own->second}};
    Members members;
    for (auto next = expected_.lower_bound(path + '/');
         next != expected_.end() && is_within(next->first, path); ++next) {
      members.emplace_back(next->first.substr(path.size()), next->second);
    }
    return members;
  }

  Members take_members(const std::string& path) {
    Members members = members_of(path);
    for (const auto& member : members) expected_.erase(path + member.first);
    return members;
  }

  // The folder that holds all of them which are left, each under the same rest of its path.
  static std::optional<std::string> common_place(const Members& members) {
    std::map<std::string, std::size_t> votes;
    std::size_t left = 0;
    for (const auto& [rest, followed] : members) {
      if (!followed->now) continue;
      ++left;
      const std::string& now = *followed->now;
      if (now.ends_with(rest)) ++votes[now.substr(0, now.size() - rest.size())];
    }
    const auto most =
        std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    return most != votes.end() && most->second * 2 >= left ? std::optional(most->first)
                                                           : std::nullopt;
  }

  // Where the file or folder that the change had at `path` is, as a whole.
  Result<std::optional<std::string>> place_of(const std::string& path, const Members& members) {
    if (members.size() == 1 && members.front().first.empty()) return members.front().second->now;
    const auto has_stayed = [&](const auto& member) {
      return member.second->now && is_within(*member.second->now, path);
    };
    if (members.empty() || std::ranges::any_of(members, has_stayed)) return path;
    const auto is_gone = [](const auto& member) { return !member.second->now; };
    const std::optional<std::string> folder =
        std::ranges::all_of(members, is_gone) ? path : common_place(members);
    if (!folder) return std::nullopt;
    // Its files may have been put into a folder that had a life before.
    VC_TRY(const Overlay::Tree tree, overlay_.tree(*folder));
    for (const auto& [below, node] : tree) {
      if (node.kind != FileKind::file || at_.contains(below) || policy::is_hidden_path(below))
        continue;
      VC_TRY(const auto other, overlay_.info(below));
      VC_TRY(const auto top, overlay_.info(*folder));
      const std::int64_t end_ns = reversal_.times.end_ns;
      if (*folder == path ? top->created_ns > end_ns : other->created_ns < end_ns)
        return std::nullopt;
    }
    return tree.empty() ? std::nullopt : folder;
  }

  // What returns to a folder that has been moved since goes to where that folder is.
  Result<std::string> in_todays_folder(const std::string& path) const {
    for (std::string folder(parent_folder(path)); !folder.empty();
         folder.resize(parent_folder(folder).size())) {
      VC_TRY(const auto found, overlay_.info(folder));
      if (found) break;
      const std::string later = common_place(members_of(folder))
                                    .value_or(reversal_.whereabouts.later_path_of_folder(folder));
      if (!gate_.can_write(later)) continue;
      VC_TRY(const auto moved, overlay_.info(later));
      if (moved && moved->is_folder()) return later + path.substr(folder.size());
    }
    return path;
  }

  Result<void> move_back(const std::string& from, const std::string& to) {
    VC_TRY(const std::string destination, in_todays_folder(to));
    const Members members = take_members(from);
    for (const auto& [rest, followed] : members) expected_.insert_or_assign(to + rest, followed);
    VC_TRY(const std::optional<std::string> source, place_of(from, members));
    if (source) return relocate(*source, *source == destination ? to : destination);

    bool is_any_left = false;
    for (const auto& [rest, followed] : members) {
      if (!followed->now) continue;
      is_any_left = true;
      VC_CHECK(relocate(std::string(*followed->now), destination + rest));
    }
    return is_any_left ? Result<void>() : stuck_move(from);
  }

  Result<void> relocate(const std::string& from, const std::string& to) {
    if (from == to) return {};
    VC_TRY(auto tree, overlay_.tree(from));
    VC_CHECK(check_writable(tree, from));
    VC_CHECK(check_writable(tree, to));
    if (tree.empty() || is_within(to, from)) return stuck_move(from);
    VC_TRY(const bool is_free, clear_the_way(to, from));
    if (!is_free) return stuck_move(to);
    if (!std::exchange(has_moved_, true)) VC_CHECK(reversal_.advisor.prepare_for_moves());
    for (const auto& [path, node] : tree) {
      std::string arrival = to + path.substr(from.size());
      const auto start = starts_.extract(path);
      starts_.insert_or_assign(arrival, start ? start.mapped() : path);
      if (const auto own = at_.extract(path)) {
        own.mapped()->now = arrival;
        at_.emplace(std::move(arrival), own.mapped());
      }
    }
    overlay_.move(std::move(tree), to);
    return {};
  }

  void forget(const Overlay::Tree& tree) {
    for (const auto& item : tree) {
      starts_.erase(item.first);
      if (const auto own = at_.extract(item.first)) own.mapped()->now.reset();
    }
  }

  Result<void> remove_if_empty(const std::string& folder) {
    if (!gate_.can_list(folder)) return {};
    VC_TRY(auto tree, overlay_.tree(folder));
    if (tree.size() == 1 && tree.front().second.kind == FileKind::folder) {
      forget(tree);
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

  Result<void> discard(const Step& created) {
    const Members members = take_members(created.to);
    if (members.empty() || !members.front().second->now) return {};  // it has been deleted since
    const std::string path = *members.front().second->now;
    VC_CHECK(gate_.known_for_write(path));
    VC_TRY(const auto current, reversal_.bytes_at(path));
    const bool has_no_work =
        current && (differs_only_in_names(trim_end(*current), trim_end(created.content)) ||
                    reversal_.advisor.is_same(path, created.content, *current));
    if (!has_no_work || members.front().second->is_held) return conflict(path);

    VC_TRY(auto tree, overlay_.tree(path));
    forget(tree);
    return stage_discard(overlay_, std::move(tree), reversal_.stage.provenance);
  }

  Result<void> create_again(const Step& discarded) {
    VC_TRY(const std::string path, in_todays_folder(discarded.from));
    VC_CHECK(gate_.known_for_write(path));
    VC_TRY(const auto current, reversal_.bytes_at(path));
    if (reversal_.is_retry && current == discarded.content) return {};
    VC_TRY(const bool is_free, clear_the_way(path));
    if (!is_free) return {};
    starts_.insert_or_assign(path, "");
    return overlay_.write(path, discarded.content);
  }

  Result<void> restore(const Step& trashed) {
    VC_TRY(const std::string path, in_todays_folder(trashed.from));
    VC_TRY(auto tree, tree_in_trash(overlay_, trashed, path));
    VC_CHECK(check_writable(tree, path));
    if (tree.empty()) {
      VC_TRY(const auto found, overlay_.info(path));
      if (found && reversal_.is_retry) return {};
      reversal_.lost_from_trash = true;
      return conflict(path);
    }
    VC_TRY(const bool is_free, clear_the_way(path));
    if (!is_free) return {};
    for (const auto& item : tree) starts_.insert_or_assign(item.first, "");
    overlay_.restore(std::move(tree));
    return {};
  }

  Result<void> trash_again(const std::string& restored) {
    const Members members = take_members(restored);
    VC_TRY(const std::optional<std::string> path, place_of(restored, members));
    if (!path) {
      const bool is_gone = std::ranges::none_of(
          members, [](const auto& member) { return member.second->now.has_value(); });
      return is_gone ? Result<void>() : conflict(restored);
    }
    VC_TRY(auto tree, overlay_.tree(*path));
    VC_CHECK(check_writable(tree, *path));
    const auto is_held = [](const auto& member) { return member.second->is_held; };
    if (tree.empty() || std::ranges::any_of(members, is_held)) return conflict(*path);
    const bool is_system =
        reversal_.stage.staged.settings().app().delete_method == DeleteMethod::system_trash;
    forget(tree);
    VC_CHECK(stage_removal(overlay_, std::move(tree),
                           is_system ? DeleteMethod::system_trash : DeleteMethod::local_trash,
                           reversal_.stage.deletions));
    return {};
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
      reversal_.conflicts.insert(path);
      return false;
    }
    for (const std::string& folder : *folders) overlay_.make_folder(folder);
    return true;
  }

  Result<void> stuck_move(const std::string& path) {
    reversal_.has_stuck_move = true;
    return conflict(path);
  }

  Result<void> conflict(const std::string& path) {
    reversal_.conflicts.insert(path);
    return {};
  }

  Reversal& reversal_;
  const policy::PathGate& gate_;
  Overlay& overlay_;
  bool has_moved_ = false;
  std::map<std::string, FollowedFile*> expected_;      // by the path that the next step knows
  std::unordered_map<std::string, FollowedFile*> at_;  // by staged path
  PathsBefore starts_;
};

}  // namespace

Result<PathsBefore> reverse_paths(Reversal& reversal) {
  return PathReversal(reversal).run();
}

Result<bool> can_bring_back(const Reversal& reversal, const Step& step) {
  const Overlay& overlay = reversal.stage.overlay;
  VC_TRY(const auto in_the_way, overlay.info(step.from));
  const auto will_leave = [&](const FollowedFile& followed) {
    return followed.file->action != FileAction::modified && followed.file->path == step.from;
  };
  if (in_the_way && std::ranges::none_of(reversal.files, will_leave)) return false;
  if (step.kind != StepKind::trash) return true;
  VC_TRY(const Overlay::Tree tree, tree_in_trash(overlay, step, step.from));
  return !tree.empty();
}

}  // namespace vc::vault
