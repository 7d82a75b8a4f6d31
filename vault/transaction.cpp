#include "vault/transaction.h"

#include <fmt/format.h>

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "vault/disk/errors.h"
#include "vault/staging/effect.h"
#include "vault/staging/overlay.h"
#include "vault/staging/provenance.h"
#include "vault/staging/trees.h"

namespace vc::vault {
namespace {

Error taken_error(Errc reason, const std::string& wanted, const std::string& existing) {
  const std::string message =
      wanted == existing
          ? fmt::format("{} already exists.", quote(existing))
          : fmt::format("{} already exists, and {} differs from it only in case or Unicode form.",
                        quote(existing), quote(wanted));
  return Error(reason, message, "Choose another name, or use the existing one as it is spelled.")
      .with("path", wanted);
}

// The tree that a move or removal takes, if all of it may be taken.
Result<Overlay::Tree> departing_tree(const Overlay& overlay, const policy::PathGate& gate,
                                     const policy::WritePath& path) {
  if (path.relative().empty()) {
    return Error(Errc::invalid_path, "The vault's root cannot be moved or deleted.",
                 "Name a file or folder in the vault.");
  }
  if (path.is_link_target()) {
    return Error(Errc::invalid_path,
                 fmt::format("The path is a symbolic link to {}.", quote(path.relative())),
                 "Name that target to move or delete it. Links themselves are left alone.");
  }
  VC_TRY(auto tree, overlay.tree(path.relative()));
  if (tree.empty() || tree.front().second.kind == FileKind::special) {
    return missing_error("file or folder", path.relative());
  }
  VC_CHECK(check_tree_writable(gate, tree, path));
  return tree;
}

}  // namespace

Transaction::Transaction(const VaultRoot& root, const VaultReader& committed)
    : overlay_(std::make_unique<Overlay>(root)),
      committed_(&committed),
      gate_(committed.gate(), *overlay_),
      scripts_(std::make_unique<ScriptGuard>(committed.settings(), *overlay_)),
      provenance_(std::make_unique<Provenance>()) {}

Transaction::~Transaction() = default;

const policy::PathGate& Transaction::gate() const {
  return gate_;
}

const Settings& Transaction::settings() const {
  return committed_->settings();
}

Result<FileInfo> Transaction::read_into(const policy::ReadPath& path, std::string& buffer,
                                        std::size_t max_bytes) const {
  return overlay_->read(path.relative(), buffer, max_bytes);
}

Result<std::optional<FileInfo>> Transaction::stat(const policy::ListPath& path) const {
  VC_TRY(const auto found, overlay_->info(path.relative()));
  return found ? visible_info(path, *found) : std::nullopt;
}

Result<std::vector<FolderEntry>> Transaction::list(const policy::ListPath& folder) const {
  VC_TRY(auto entries, overlay_->list(folder.relative()));
  return visible_entries(folder, std::move(entries));
}

Result<std::vector<std::string>> Transaction::check_arrival(const std::string& path, Errc taken,
                                                            std::string_view leaving) const {
  VC_TRY(auto folders, missing_parents(*overlay_, path, taken));
  for (const std::string& folder : folders) VC_CHECK(policy::check_new_name(folder));
  // A file may keep an odd name that it already has.
  if (file_name(path) != file_name(leaving)) VC_CHECK(policy::check_new_name(path));

  const std::string& first_new = folders.empty() ? path : folders.front();
  VC_TRY(const auto neighbours, overlay_->paths_like(first_new));
  for (const std::string& neighbour : neighbours) {
    const bool is_respelling = neighbour == leaving && folders.empty() && path != leaving;
    if (!is_respelling) return taken_error(taken, first_new, neighbour);
  }
  return folders;
}

Result<void> Transaction::write(const policy::WritePath& path, std::string content) {
  VC_CHECK(scripts_->check_write(path.relative()));
  return stage_bytes(path, std::move(content), false);
}

Result<void> Transaction::respell(const policy::WritePath& path, std::string content) {
  VC_CHECK(scripts_->check_respelling(path.relative(), content));
  return stage_bytes(path, std::move(content), true);
}

Result<void> Transaction::stage_bytes(const policy::WritePath& path, std::string content,
                                      bool is_respelling) {
  VC_TRY(const auto found, overlay_->info(path.relative()));
  if (found && found->is_folder()) return folder_error(path.relative());
  StagedWrite staged{path.relative(), std::nullopt, content};
  std::string before;
  std::vector<std::string> folders;
  if (!found || !found->is_file()) {
    VC_TRY(folders, check_arrival(path.relative(), Errc::file_exists));
  } else if (guard_) {
    VC_CHECK(overlay_->read(path.relative(), before, kLargestEditedFile));
    staged.before = before;
  }
  if (guard_) VC_CHECK(guard_(staged));
  for (const std::string& folder : folders) overlay_->make_folder(folder);
  provenance_->note_write(overlay_->origin_of(path.relative()).value_or(""), is_respelling);
  return overlay_->write(path.relative(), std::move(content));
}

Result<bool> Transaction::make_folder(const policy::WritePath& path) {
  VC_TRY(const auto found, overlay_->info(path.relative()));
  if (found && found->is_folder()) return false;
  VC_TRY(const auto folders, check_arrival(path.relative(), Errc::file_exists));
  for (const std::string& folder : folders) overlay_->make_folder(folder);
  overlay_->make_folder(path.relative());
  return true;
}

Result<void> Transaction::move(const policy::WritePath& source,
                               const policy::WritePath& destination) {
  VC_TRY(auto tree, departing_tree(*overlay_, gate_, source));
  const std::string& from = source.relative();
  const std::string& to = destination.relative();
  if (to.empty()) {
    return Error(Errc::invalid_path, "The destination is the vault's root.",
                 "Give the full new path, including the name.");
  }
  if (tree.front().second.kind == FileKind::folder &&
      is_within(policy::name_key(parent_folder(to)), policy::name_key(from))) {
    return Error(Errc::invalid_path, fmt::format("{} cannot move into itself.", quote(from)),
                 "Choose a destination outside that folder.")
        .with("path", to);
  }
  if (destination.is_link_target()) return taken_error(Errc::destination_exists, to, to);
  VC_CHECK(check_tree_writable(gate_, tree, destination));
  VC_CHECK(scripts_->check_move(tree, to));
  VC_TRY(const auto folders, check_arrival(to, Errc::destination_exists, from));
  for (const std::string& folder : folders) overlay_->make_folder(folder);
  overlay_->move(std::move(tree), to);
  return {};
}

Result<Deletion> Transaction::remove(const policy::WritePath& path, bool permanent) {
  VC_TRY(auto tree, departing_tree(*overlay_, gate_, path));
  const DeleteMethod method = permanent ? DeleteMethod::permanent : settings().app().delete_method;
  return stage_removal(*overlay_, std::move(tree), method, deletions_);
}

Result<void> Transaction::absorb(const policy::WritePath& file) {
  VC_TRY(auto tree, departing_tree(*overlay_, gate_, file));
  if (tree.front().second.kind != FileKind::file) return folder_error(file.relative());
  VC_CHECK(scripts_->check_write(file.relative()));  // an undo could not put it back
  return stage_discard(*overlay_, std::move(tree), *provenance_);
}

bool Transaction::edit_settings(std::string_view name,
                                const std::function<std::string(std::string_view)>& edit) {
  const auto file = policy::clean_path(name);
  if (!file || gate_.scopes().read_only) return false;
  const std::string path = join_path(settings().folder(), *file);
  std::string text;
  return overlay_->read(path, text, limits::kNoteBytes) && overlay_->write(path, edit(text));
}

void Transaction::guard_writes(std::function<Result<void>(const StagedWrite&)> guard) {
  guard_ = std::move(guard);
}

void Transaction::require(std::function<bool()> still_true) {
  requirements_.push_back(std::move(still_true));
}

void Transaction::set_summary(std::string summary) {
  summary_ = std::move(summary);
}

void Transaction::note_renaming(Renaming renaming) {
  renaming.path = overlay_->origin_of(renaming.path).value_or(renaming.path);
  provenance_->renamings.push_back(std::move(renaming));
}

std::optional<std::string> Transaction::find_stale() const {
  for (const auto& still_true : requirements_) {
    if (!still_true()) return "";
  }
  return overlay_->baseline().find_stale();
}

bool Transaction::empty() const {
  return changes_nothing(*overlay_);
}

std::vector<ChangedFile> Transaction::changes() const {
  return changed_files(*overlay_);
}

ChangeContents Transaction::contents() const {
  ChangeContents contents;
  for (ChangedFile& file : changes()) {
    const auto origin =
        file.action == FileAction::deleted ? std::nullopt : overlay_->origin_of(file.path);
    const auto respelt = provenance_->only_respelt.find(origin.value_or(""));
    const bool only_respelt =
        origin && respelt != provenance_->only_respelt.end() && respelt->second;
    contents.files.push_back({std::move(file), only_respelt});
  }
  contents.with_bytes = [this, files = contents.files](std::size_t index) {
    FileSides change = files.at(index);
    const StagedSides sides = staged_sides(*overlay_, change.file);
    change.before = sides.before;
    change.after = sides.after;
    return change;
  };
  return contents;
}

const std::vector<Deletion>& Transaction::deletions() const {
  return deletions_;
}

std::span<const std::string> Transaction::touched() const {
  return overlay_->touched();
}

std::string Transaction::diff(std::size_t enough_bytes) const {
  return staged_diff(*overlay_, enough_bytes);
}

}  // namespace vc::vault
