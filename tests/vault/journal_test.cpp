#include <sys/stat.h>
#include <sys/xattr.h>

#include <filesystem>

#include "base/hash.h"
#include "base/text/strings.h"
#include "tests/vault/fault_disk.h"
#include "tests/vault/test_vault.h"
#include "vault/journal/record.h"

namespace vc::testing {
namespace {

using namespace std::chrono_literals;

std::string summaries(const vault::Vault& vault, const vault::HistoryQuery& query = {}) {
  std::vector<std::string> lines;
  for (const vault::HistoryEntry& entry : must(vault.history(query))) {
    lines.push_back(entry.label.summary + (entry.undone ? " (undone)" : ""));
  }
  return join(lines, "; ");
}

std::shared_ptr<FaultDisk> use_fault_disk(TestVault& vault, vault::VaultOptions options = {}) {
  auto disk = std::make_shared<FaultDisk>(platform::make_native_disk(), vault.home().path());
  options.disk = disk;
  vault.reopen(options);
  return disk;
}

// Leaves A.md edited and moved to B.md, uncommitted. False if the vault could not be marked.
bool crash_during_move(TestVault& vault) {
  use_fault_disk(vault)->set_fault([&](const FaultDisk::Call&) {
    return std::filesystem::exists(vault.path("B.md")) ? platform::failure::device
                                                       : platform::failure::none;
  });
  REQUIRE_FALSE(vault.run({{"write", "A.md", "edited"}, {"move", "A.md", "B.md"}}));
  if (::getxattr(vault.path("").c_str(), "user.vaultcarver.pending", nullptr, 0) > 0) return true;
  MESSAGE("SKIPPED: the temporary folder has no extended attributes");
  return false;
}

TEST_CASE("history lists readable changes, newest first") {
  TestVault vault({{"A.md", "a\n"}, {"Private/D.md", "d"}});
  const std::string edit = must(vault.run({{"write", "A.md", "b\n"}}));
  const std::string move = must(vault.run({{"move", "A.md", "Work/B.md"}}));
  const std::string mixed = must(vault.run({{"folder", "C"}, {"write", "Private/D.md", "e"}}));
  const std::string undo = must(vault.undo(move));
  CHECK(summaries(*vault) ==
        "moved Work/B.md to A.md; created C, with 1 other file; moved A.md to Work/B.md (undone); "
        "modified A.md");
  must(vault.undo(undo));
  CHECK(summaries(*vault, {.path = "work"}) ==
        "moved A.md to Work/B.md; moved Work/B.md to A.md (undone); moved A.md to Work/B.md; "
        "modified A.md");
  CHECK(must(vault->history({.limit = 2})).size() == 2);
  CHECK(must(vault->history({.change_id = edit})).at(0).diff ==
        "diff --git a/A.md b/A.md\n--- a/A.md\n+++ b/A.md\n@@ -1,1 +1,1 @@\n-a\n+b\n");

  must(vault.run({{"write", "E.md", "e"}}));
  vault.reopen({.scopes = {.deny_paths = {"Private", "Work"}}});
  CHECK(summaries(*vault) == "created E.md");  // A.md has gone into Work, and its past with it
  CHECK(outcome(vault->history({.change_id = mixed})) == "change_missing");
  CHECK(outcome(vault->history({.path = "Private"})) == "path_forbidden");
}

TEST_CASE("the vault's own trash numbers clashing names") {
  const TestVault vault({{"a/N.md", "1"}, {"b/N.md", "2"}, {"v1.2/x", "3"}, {".trash/v1.2/", ""}});
  must(vault.run({{"trash", "a/N.md"}, {"trash", "b/N.md"}, {"trash", "v1.2"}}));
  CHECK(vault.files() ==
        Files{{".trash/N.md", "1"}, {".trash/N 1.md", "2"}, {".trash/v1.2 1/x", "3"}});
}

TEST_CASE("the system trash") {
  const std::string long_name = std::string(250, 'n') + ".md";
  TestVault vault({{".obsidian/", ""}, {"My 50%.md", "note"}, {long_name, "long"}});
  const std::string trash = vault.home() / "data/Trash";
  const std::string id = must(vault.run({{"trash", "My 50%.md"}}));
  CHECK(read_file(trash + "/files/My 50%.md") == "note");
  CHECK(read_file(trash + "/info/My 50%.md.trashinfo")
            .starts_with("[Trash Info]\nPath=" + vault.path("My%2050%25.md") + "\nDeletionDate=2"));

  SUBCASE("gives a file back, with no trace left") {
    must(vault.undo(id));
    must(vault.undo(must(vault.run({{"trash", long_name}}))));
    CHECK(vault.files() == Files{{"My 50%.md", "note"}, {long_name, "long"}});
    CHECK(read_tree(trash).empty());
  }
  SUBCASE("never gives back another file of that name") {
    write_file(trash + "/files/My 50%.md", "a stranger");
    CHECK(outcome(vault.undo(id)) == "conflict");
  }
  SUBCASE("makes way for the vault's own when it cannot be used") {
    vault.home().write("blocked", "a file");
    vault.reopen({.data_home = vault.home() / "blocked"});
    must(vault.run({{"trash", long_name}}));
    CHECK(vault.files() == Files{{".trash/" + std::string(200, 'n') + ".md", "long"}});
  }
}

TEST_CASE("a permanent delete leaves no version in the journal, under any earlier name") {
  const TestVault vault(Files{{"Other.md", "other"}});
  const std::string created = must(vault.run({{"write", "A.md", "secret 1"}}));
  must(vault.undo(must(vault.undo(created))));
  must(vault.run({{"write", "A.md", "secret 2"}, {"move", "A.md", "Box/B.md"}}));
  must(vault.run({{"write", "Box/B.md", "secret 3"}}));
  const std::string namesake = must(vault.run({{"write", "A.md", "innocent"}}));
  const std::string erased = must(vault.run({{"erase", "Box"}}));

  for (const auto& [path, bytes] : vault.home().snapshot()) CHECK_FALSE(contains(bytes, "secret"));
  CHECK(must(vault->history({})).size() == 7);
  CHECK(outcome(vault.undo(erased)) == "change_missing");
  CHECK(outcome(vault.undo(created)) == "change_missing");
  must(vault.undo(namesake));
  CHECK(vault.layout() == Files{{"Other.md", "other"}});
}

TEST_CASE("a permanent delete also finds a name that the note lost in Obsidian") {
  const TestVault vault;
  must(vault.run({{"write", "A.md", "secret 1"}}));
  must(vault.run({{"write", "A.md", "secret 2"}}));
  std::filesystem::rename(vault.path("A.md"), vault.path("B.md"));
  must(vault.run({{"erase", "B.md"}}));
  for (const auto& [path, bytes] : vault.home().snapshot()) CHECK_FALSE(contains(bytes, "secret"));
}

TEST_CASE("a file saved into a folder that is being erased stops the delete") {
  TestVault vault(Files{{"Box/A.md", "a"}});
  use_fault_disk(vault)->set_fault([&, saved = false](const FaultDisk::Call& call) mutable {
    if (call.name == "rename" && !std::exchange(saved, true)) vault.write("Box/B.md", "b");
    return platform::failure::none;
  });
  std::string confirmed;
  CHECK(outcome(vault.transact([&](vault::Transaction& staged) -> Result<void> {
          VC_CHECK(stage(staged, {{"erase", "Box"}}));
          if (confirmed.empty()) confirmed = staged.deletions().at(0).fingerprint;
          if (confirmed == staged.deletions().at(0).fingerprint) return {};
          return Error(Errc::cancelled, "Not what was confirmed.", "Ask again.");
        })) == "cancelled");
  CHECK(vault.files() == Files{{"Box/A.md", "a"}, {"Box/B.md", "b"}});
}

TEST_CASE("the journal is private, and keeps to its age and size") {
  TestVault vault(Files{{"A.md", ""}});
  const auto disk = use_fault_disk(vault, {.retention = {.age = 48h, .bytes = 20'000}});
  const std::string folder = vault->status().journal_folder;
  CHECK(std::filesystem::status(folder).permissions() == std::filesystem::perms::owner_all);
  for (char fill = 'a'; fill <= 'z'; ++fill) {
    must(vault.run({{"write", "A.md", std::string(1000, fill)}}));
    std::size_t bytes = 0;
    for (const auto& file : read_tree(folder)) bytes += file.second.size();
    CHECK(bytes <= 20'000);
  }
  CHECK(must(vault->history({})).size() >= 7);
  disk->advance_clock(49h);
  must(vault.run({{"write", "A.md", "later"}}));
  CHECK(must(vault->history({})).size() == 1);
}

TEST_CASE("an edit makes the same disk calls however large the vault and its journal are") {
  const TempInMemory in_memory;
  const auto calls_among = [](int notes) {
    TestVault vault(Files{{"A.md", "a"}});
    const auto disk = use_fault_disk(vault);
    for (int note = 0; note < notes; ++note) {
      must(vault.run({{"write", std::to_string(note) + ".md", "text"}}));
    }
    const auto feed = vault->watch();
    disk->advance_clock(1min);  // so that the note's times are old enough to go by
    std::string calls;
    disk->set_fault([&](const FaultDisk::Call& call) {
      calls.append(call.name).append(" ");
      return platform::failure::none;
    });
    must(vault.transact(append_plan("A.md", "!")));
    CHECK(feed->drain().size() == 1);
    return calls;
  };
  const std::string calls = calls_among(1);
  CHECK(calls == calls_among(100));
  CHECK_FALSE(contains(calls, "list"));
}

TEST_CASE("a failing disk never makes an undo take a file for gone") {
  const TempInMemory in_memory;
  for (int failing = 0, calls = 0; failing <= calls; ++failing) {
    CAPTURE(failing);
    TestVault vault;
    const auto disk = use_fault_disk(vault);
    const std::string id = must(vault.run({{"write", "A.md", "a"}, {"write", "B.md", "b"}}));
    calls = 0;
    disk->set_fault([&](const FaultDisk::Call&) {
      return calls++ == failing ? platform::failure::device : platform::failure::none;
    });
    std::ignore = vault->rehearse([&](vault::Transaction& staged) -> Result<void> {
      VC_CHECK(vault->stage_undo(staged, id));
      CHECK(staged.changes().size() == 2);
      return {};
    });
  }
}

TEST_CASE("without a journal nothing is written") {
  TestVault vault(Files{{"A.md", "a"}});
  vault.home().write("blocked", "a file");
  vault.reopen({.state_dir = vault.home() / "blocked"});
  CHECK(vault->status().journal_problem);
  CHECK(outcome(vault.run({{"write", "A.md", "b"}})) == "io_error");
  CHECK(vault.files() == Files{{"A.md", "a"}});
}

TEST_CASE("who recovers an interrupted change") {
  const Files before = {{"A.md", "a"}};
  TestVault vault(before);
  const auto running = vault.open_another({.state_dir = vault.home() / "other"});
  const std::string pending = vault->status().journal_folder + "/pending";
  if (!crash_during_move(vault)) return;

  SUBCASE("a running server with another journal, at its next write") {
    must(transact(*running, append_plan("A.md", "!")));
    CHECK(vault.files() == Files{{"A.md", "a!"}});
  }
  SUBCASE("not a read-only server, which only warns") {
    vault.reopen({.scopes = {.read_only = true}});
    CHECK(vault->status().unfinished_change);
    CHECK(vault.files() == Files{{"B.md", "edited"}});
  }
  SUBCASE("nobody, while the record cannot be used") {
    const std::string record = read_file(pending);
    for (const std::string& unusable : {replace_all(record, "journal 2", "journal 4"),
                                        replace_all(record, "edited", "edit3d"), std::string()}) {
      write_file(pending, unusable);
      vault.reopen();
      CHECK(outcome(vault.run({{"write", "C.md", "c"}})) == "recovery_pending");
      CHECK(vault.files() == Files{{"B.md", "edited"}});
    }
    write_file(pending, record);
    vault.reopen();
    CHECK(vault.files() == before);
  }
  SUBCASE("not a server on a copy of the vault") {
    std::string marker(4096, '\0');
    const char* name = "user.vaultcarver.pending";
    marker.resize(::getxattr(vault.path("").c_str(), name, marker.data(), marker.size()));
    const TestVault copy(vault.files());
    REQUIRE(::setxattr(copy.path("").c_str(), name, marker.data(), marker.size(), 0) == 0);
    CHECK(outcome(copy.run({{"write", "C.md", "c"}})) == "recovery_pending");
    vault.reopen();
    CHECK(vault.files() == before);
  }
}

TEST_CASE("a record's bytes are fixed, and any damage to them is noticed") {
  const vault::Record record{
      .summary = {.id = "0005f0000000000abc",
                  .label = {"tool", "client", "summary"},
                  .files = {{"b", vault::FileAction::moved, "a"}}},
      .vault_path = "/v",
      .vault_inode = 2,
      .edits = {{"a", std::string("one\0two", 7), std::string("one\0 too", 8), 3}},
      .steps = {{.kind = vault::StepKind::move, .from = "a", .to = "b"}}};
  const std::string bytes = vault::encode_record(record);
  CHECK(stable_hash(bytes) == 2369411402662046979U);
  CHECK(vault::decode_record(bytes).value().edits.at(0).after == record.edits[0].after);
  CHECK(vault::encode_record(vault::decode_record(bytes).value()) == bytes);
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    CAPTURE(index);
    CHECK_FALSE(vault::decode_record(bytes.substr(0, index)));
    std::string damaged = bytes;
    damaged[index] ^= 1;
    CHECK_FALSE(vault::decode_record(damaged));
  }
}

}  // namespace
}  // namespace vc::testing
