#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/files.h"
#include "tests/support/results.h"
#include "vault/vault.h"

namespace vc::testing {

// One staging call, written as data: "write", "folder", "move", "trash", "erase" or "bookmarks".
struct Action {
  std::string verb;
  std::string path;
  std::string argument{};
};
using Actions = std::vector<Action>;

Result<void> stage(vault::Transaction& transaction, const Actions& actions);

// Everything below a folder. A folder's path ends in a slash, and it has no bytes.
Files read_layout(const std::string& folder);
std::map<std::string, std::uint64_t> read_inodes(const std::string& folder);
// On one line, for a failing check to show.
std::string show(const Files& files);

// While it lasts, temporary folders are made in memory where that is possible: for tests that make
// thousands of vaults, and simulate what a disk would lose.
class TempInMemory {
 public:
  TempInMemory();
  TempInMemory(const TempInMemory&) = delete;
  TempInMemory& operator=(const TempInMemory&) = delete;
  ~TempInMemory();

 private:
  std::string previous_;
};

// A real vault in a temporary folder, with its journal and system trash beside it.
class TestVault {
 public:
  // A path ending in a slash is an empty folder.
  explicit TestVault(const Files& files = {}, vault::VaultOptions options = {});

  // As after a restart. Only the folders are carried over.
  void reopen(vault::VaultOptions options = {});
  // Another server on the same folders.
  std::unique_ptr<vault::Vault> open_another(vault::VaultOptions options = {}) const;

  vault::Vault& operator*() const { return *vault_; }
  vault::Vault* operator->() const { return vault_.get(); }
  const TempFolder& home() const { return home_; }
  std::string path(const std::string& relative) const { return home_ / ("vault/" + relative); }
  void write(const std::string& relative, std::string_view bytes) const;
  std::string read(const std::string& relative) const { return read_file(path(relative)); }
  Files files() const { return read_tree(home_ / "vault"); }
  Files layout() const { return read_layout(home_ / "vault"); }
  std::map<std::string, std::uint64_t> inodes() const { return read_inodes(home_ / "vault"); }

  // These give the change's id, or "" if nothing changed.
  Result<std::string> transact(const vault::Plan& plan) const;
  Result<std::string> run(const Actions& actions) const;
  Result<std::string> undo(const std::string& change_id) const;

 private:
  TempFolder home_;
  std::unique_ptr<vault::Vault> vault_;
};

Result<std::string> transact(vault::Vault& vault, const vault::Plan& plan);
vault::Plan append_plan(const std::string& path, const std::string& text);

}  // namespace vc::testing
