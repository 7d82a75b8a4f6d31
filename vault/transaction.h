#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vault/change.h"
#include "vault/reader.h"

namespace vc {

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
  std::size_t hidden_files = 0;  // dot-files that go with a folder; only for the question
  DeleteMethod method = DeleteMethod::local_trash;
  std::string fingerprint{};  // differs once anything in it has changed
};

class Overlay;

// Changes staged over the vault; nothing reaches the disk until `Vault` commits them. Reads,
// listings and the gate see what is staged. Whatever was read is checked again at the commit.
//
// Take paths from this transaction's own gate. The const members may run side by side; staging
// must not overlap any other call. A staging call that fails stages nothing.
class Transaction final : public VaultReader {
 public:
  Transaction(const VaultRoot& root, const VaultReader& committed);
  ~Transaction() override;

  [[nodiscard]] const PathGate& gate() const override;
  [[nodiscard]] const Settings& settings() const override;
  Result<FileInfo> read_into(const ReadPath& path, std::string& buffer,
                             std::size_t max_bytes) const override;
  [[nodiscard]] Result<std::optional<FileInfo>> stat(const ListPath& path) const override;
  [[nodiscard]] Result<std::vector<FolderEntry>> list(const ListPath& folder) const override;

  // Creates the file and its folders, or replaces its bytes. A new name gives `invalid_path` if it
  // is not valid, and `file_exists` if it differs from a neighbour's only in case or Unicode form.
  Result<void> write(const WritePath& path, std::string content);

  // Makes missing parents too. False if the folder was there already.
  Result<bool> make_folder(const WritePath& path);

  // Moves a file or folder, making missing parents; never overwrites (`destination_exists`).
  Result<void> move(const WritePath& source, const WritePath& destination);

  // Removes a file or folder: for good if `permanent`, else as the vault's trash setting says.
  Result<Deletion> remove(const WritePath& path, bool permanent);

  // Passes the text of Obsidian's bookmarks file through `edit`, if there is such a file. It may
  // name unreadable notes, so it appears in no diff, history or list of changes.
  Result<void> edit_bookmarks(const std::function<std::string(std::string_view)>& edit);

  // Adds a check to run under the lock, just before the commit. False makes the plan run again.
  void require(std::function<bool()> still_true);

  // Replaces the summary given to `Vault::transact`, for one known only once the plan has run.
  void set_summary(std::string summary);

  // Whether a commit would leave the vault as it is.
  [[nodiscard]] bool empty() const;

  // The net effect, file by file, in path order.
  [[nodiscard]] std::vector<ChangedFile> changes() const;
  [[nodiscard]] std::vector<StagedWrite> writes() const;
  [[nodiscard]] const std::vector<Deletion>& deletions() const;

  // Every file path at which something was written, arrived or left, in the order staged, with
  // repeats. It only grows: remember its size, and later look at the new paths alone.
  [[nodiscard]] std::span<const std::string> touched() const;

  // Whether this is the undo of an earlier change, which restores bytes rather than editing them.
  [[nodiscard]] bool is_undo() const;

  // A unified diff of the net effect. Stops early once it is longer than `enough_bytes`.
  [[nodiscard]] std::string diff(std::size_t enough_bytes = std::string::npos) const;

 private:
  friend class Vault;
  std::unique_ptr<Overlay> overlay_;
  const VaultReader* committed_;
  PathGate gate_;
};

}  // namespace vc
