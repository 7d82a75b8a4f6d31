#include "tests/vault/test_vault.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "base/text/unicode.h"

namespace vc::testing {
namespace {

Result<void> stage_one(vault::Transaction& transaction, const Action& action) {
  if (action.verb == "bookmarks") {
    transaction.edit_settings("bookmarks.json", [&](std::string_view) { return action.argument; });
    return {};
  }
  VC_TRY(const auto path, transaction.gate().for_write(action.path));
  if (action.verb == "write") return transaction.write(path, action.argument);
  if (action.verb == "move") {
    VC_TRY(const auto destination, transaction.gate().for_write(action.argument));
    return transaction.move(path, destination);
  }
  if (action.verb == "folder") {
    VC_CHECK(transaction.make_folder(path));
  } else {
    VC_CHECK(transaction.remove(path, action.verb == "erase"));
  }
  return {};
}

}  // namespace

Result<void> stage(vault::Transaction& transaction, const Actions& actions) {
  for (const Action& action : actions) VC_CHECK(stage_one(transaction, action));
  return {};
}

Files read_layout(const std::string& folder) {
  Files layout;
  if (!std::filesystem::exists(folder)) return layout;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const std::string path = entry.path().string().substr(folder.size() + 1);
    if (entry.is_symlink()) continue;
    if (entry.is_directory()) layout[path + "/"] = "";
    if (entry.is_regular_file()) layout[path] = read_file(entry.path());
  }
  return layout;
}

std::map<std::string, std::uint64_t> read_inodes(const std::string& folder) {
  std::map<std::string, std::uint64_t> inodes;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    struct stat found{};
    if (::lstat(entry.path().c_str(), &found) == 0 && S_ISREG(found.st_mode)) {
      inodes[entry.path().string().substr(folder.size() + 1)] = found.st_ino;
    }
  }
  return inodes;
}

std::string show(const Files& files) {
  std::string text;
  for (const auto& [path, bytes] : files) text += path + "=" + quote(bytes) + " ";
  return text;
}

TempInMemory::TempInMemory() : previous_(std::filesystem::temp_directory_path()) {
  if (::access("/dev/shm", W_OK) == 0) ::setenv("TMPDIR", "/dev/shm", 1);
}

TempInMemory::~TempInMemory() {
  ::setenv("TMPDIR", previous_.c_str(), 1);
}

TestVault::TestVault(const Files& files, vault::VaultOptions options) {
  std::filesystem::create_directories(path(""));
  for (const auto& [relative, bytes] : files) {
    if (relative.ends_with('/')) {
      std::filesystem::create_directories(path(relative));
    } else {
      write(relative, bytes);
    }
  }
  reopen(std::move(options));
}

void TestVault::reopen(vault::VaultOptions options) {
  vault_.reset();
  vault_ = open_another(std::move(options));
}

std::unique_ptr<vault::Vault> TestVault::open_another(vault::VaultOptions options) const {
  options.root = home_ / "vault";
  if (options.state_dir.empty()) options.state_dir = home_ / "state";
  if (options.data_home.empty()) options.data_home = home_ / "data";
  return must(vault::Vault::open(std::move(options)));
}

void TestVault::write(const std::string& relative, std::string_view bytes) const {
  write_file(path(relative), bytes);
}

Result<std::string> TestVault::transact(const vault::Plan& plan) const {
  return testing::transact(*vault_, plan);
}

Result<std::string> TestVault::run(const Actions& actions) const {
  return transact([&](vault::Transaction& transaction) { return stage(transaction, actions); });
}

Result<std::string> TestVault::undo(const std::string& change_id) const {
  return transact(
      [&](vault::Transaction& transaction) { return vault_->stage_undo(transaction, change_id); });
}

Result<std::string> transact(vault::Vault& vault, const vault::Plan& plan) {
  Progress progress;
  VC_TRY(const auto id, vault.transact({.tool = "test"}, plan, progress));
  return id.value_or("");
}

vault::Plan append_plan(const std::string& path, const std::string& text) {
  return [=](vault::Transaction& transaction) -> Result<void> {
    VC_TRY(const auto note, transaction.gate().for_write(path));
    VC_TRY(const auto before, transaction.read(note));
    return transaction.write(note, before + text);
  };
}

}  // namespace vc::testing
