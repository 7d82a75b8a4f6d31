#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vault/change.h"
#include "vault/reader.h"

namespace vc::vault {

// New bytes for one file. The views last until the transaction next stages something.
struct StagedWrite {
  std::string path;
  std::optional<std::string_view> before;  // empty for a new file
  std::string_view after;
};

// The removal of something that a person had in the vault, for which they must be asked.
struct Deletion {
  std::string path{};
  bool is_folder = false;
  std::size_t files = 0;
  std::uint64_t bytes = 0;
  std::size_t hidden_files = 0;  // dot-files and dot-folders that go too; only for the question
  DeleteMethod method = DeleteMethod::local_trash;
  std::string fingerprint{};  // differs once anything in it has changed
};

class Overlay;
class ScriptGuard;
struct Provenance;

// Changes staged over the vault; nothing reaches the disk until `Vault` commits them. Reads,
// listings and the gate see what is staged. Whatever was read is checked again at the commit.
//
// Take paths from this transaction's own gate. The const members may run side by side; staging
// must not overlap any other call. A staging call that fails stages nothing.
class Transaction final : public VaultReader {
 public:
  Transaction(const VaultRoot& root, const VaultReader& committed);
  ~Transaction() override;

  const policy::PathGate& gate() const override;
  const Settings& settings() const override;
  ExtractedTexts& extracted_texts() const override { return committed_->extracted_texts(); }
  Result<FileInfo> read_into(const policy::ReadPath& path, std::string& buffer,
                             std::size_t max_bytes) const override;
  Result<std::optional<FileInfo>> stat(const policy::ListPath& path) const override;
  Result<std::vector<FolderEntry>> list(const policy::ListPath& folder) const override;

  // Creates the file and its folders, or replaces its bytes. A new name gives `invalid_path` if it
  // is not valid, and `file_exists` if it differs from a neighbour's only in case or Unicode form.
  // A file that a plugin runs as code gives `path_forbidden`, as does a move onto one.
  Result<void> write(const policy::WritePath& path, std::string content);

  // The same for new bytes in which only references are spelled anew, which such a file may get.
  Result<void> respell(const policy::WritePath& path, std::string content);

  // Makes missing parents too. False if the folder was there already.
  Result<bool> make_folder(const policy::WritePath& path);

  // Moves a file or folder, making missing parents; never overwrites (`destination_exists`).
  Result<void> move(const policy::WritePath& source, const policy::WritePath& destination);

  // Removes a file or folder: for good if `permanent`, else as the vault's trash setting says.
  Result<Deletion> remove(const policy::WritePath& path, bool permanent);

  // Removes a file whose text has gone into another. That is no deletion: the journal keeps its
  // bytes, and nobody is asked.
  Result<void> absorb(const policy::WritePath& file);

  // Passes a file of the settings folder in use, such as "bookmarks.json", through `edit`. False
  // if it is missing, read-only, or shared with other vaults by a symbolic link. It may name
  // unreadable notes, so it appears in no diff, history or list of changes.
  bool edit_settings(std::string_view name,
                     const std::function<std::string(std::string_view)>& edit);

  // From now on `write` first shows `guard` the bytes staged so far and the new ones, and stages
  // nothing if it objects. Replaces any earlier guard. An undo does not pass it.
  void guard_writes(std::function<Result<void>(const StagedWrite&)> guard);

  // Adds a check to run under the lock, just before the commit. False makes the plan run again.
  void require(std::function<bool()> still_true);

  // Replaces the summary given to `Vault::transact`, for one known only once the plan has run.
  void set_summary(std::string summary);

  // Lets an undo take along references made to the new name since. Only for a name that nothing
  // had before.
  void note_renaming(Renaming renaming);

  // Whether a commit would leave the vault as it is.
  bool empty() const;

  // The net effect, file by file, in path order.
  std::vector<ChangedFile> changes() const;
  // The same with their bytes. The result lasts until something is next staged.
  ChangeContents contents() const;
  const std::vector<Deletion>& deletions() const;

  // Every file path at which something was written, arrived or left, in the order staged, with
  // repeats. It only grows: remember its size, and later look at the new paths alone.
  std::span<const std::string> touched() const;

  // A unified diff of the net effect. Stops early once it is longer than `enough_bytes`.
  std::string diff(std::size_t enough_bytes = std::string::npos) const;

 private:
  friend class Vault;
  friend class Writers;

  // Checks that `path` is free and its new names are sound, and gives the folders that it lacks.
  // `leaving` is the path being moved there, whose own name is no obstacle.
  Result<std::vector<std::string>> check_arrival(const std::string& path, Errc taken,
                                                 std::string_view leaving = {}) const;

  Result<void> stage_bytes(const policy::WritePath& path, std::string content, bool is_respelling);

  // A location that is no longer as the plan saw it; "" if it cannot say which.
  std::optional<std::string> find_stale() const;

  std::unique_ptr<Overlay> overlay_;
  const VaultReader* committed_;
  policy::PathGate gate_;
  std::unique_ptr<ScriptGuard> scripts_;
  std::vector<Deletion> deletions_;
  std::vector<std::function<bool()>> requirements_;
  std::function<Result<void>(const StagedWrite&)> guard_;
  std::string summary_;
  std::unique_ptr<Provenance> provenance_;
};

}  // namespace vc::vault
