// Other programs, and other servers, writing at the same time.

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <thread>

#include "base/text/strings.h"
#include "platform/posix/posix_disk.h"
#include "tests/vault/fault_disk.h"
#include "tests/vault/test_vault.h"

namespace vc::testing {
namespace {

void save_atomically(const std::string& path, std::string_view bytes) {
  write_file(path + "~", bytes);
  std::filesystem::rename(path + "~", path);
}

// Like a process that opens a file to append: it stays bound to the inode that it found first.
class WaitingWriter {
 public:
  explicit WaitingWriter(const std::string& path)
      : found_(platform::adopt(::open(path.c_str(), O_PATH))) {}

  void try_to_append() {
    if (!found_.is_open()) return;
    const std::string path = "/proc/self/fd/" + std::to_string(platform::descriptor_of(found_));
    const platform::Handle file =
        platform::adopt(::open(path.c_str(), O_WRONLY | O_APPEND | O_NONBLOCK));
    if (!file.is_open()) return;
    REQUIRE(::write(platform::descriptor_of(file), "theirs\n", 7) == 7);
    found_ = {};
  }

 private:
  platform::Handle found_;
};

std::size_t count_lines(std::string_view text, std::string_view start) {
  return static_cast<std::size_t>(std::ranges::count_if(
      split_lines(text), [&](std::string_view line) { return line.starts_with(start); }));
}

// Appends to two notes, one at a time, while `meddle(vault, calls so far)` runs before each call.
template <class Meddle>
Files append_while(Meddle meddle) {
  const TempInMemory in_memory;
  TestVault vault({{"A.md", "first\n"}, {"B.md", "first\n"}});
  const auto disk = std::make_shared<FaultDisk>(platform::make_native_disk(), vault.home().path());
  disk->limit_descriptors(3);
  vault.reopen({.disk = disk});
  disk->set_fault([&, calls = std::size_t{0}](const FaultDisk::Call&) mutable {
    meddle(vault, calls++);
    return platform::failure::none;
  });
  must(vault.transact([](vault::Transaction& staged) -> Result<void> {
    VC_CHECK(append_plan("A.md", "ours\n")(staged));
    return append_plan("B.md", "ours\n")(staged);
  }));
  return vault.files();
}

TEST_CASE("an editor's atomic save at any moment of a commit is kept") {
  for (const std::string note : {"A.md", "B.md"}) {
    bool saved = true;
    for (std::size_t moment = 0; saved; ++moment) {
      INFO(note, " at call ", moment);
      saved = false;
      Files files = append_while([&](const TestVault& vault, std::size_t calls) {
        if (calls != moment) return;
        save_atomically(vault.path(note), "saved\n");
        saved = true;
      });
      REQUIRE(files.size() == 2);
      REQUIRE(files[note].starts_with(saved ? "saved\n" : "first\n"));
      REQUIRE(files[note == "A.md" ? "B.md" : "A.md"] == "first\nours\n");
    }
  }
}

TEST_CASE("a write in place at any moment of a commit is kept, and so is ours") {
  for (const std::string note : {"A.md", "B.md"}) {
    for (std::size_t moment = 0;; ++moment) {
      INFO(note, " at call ", moment);
      std::optional<WaitingWriter> writer;
      Files files = append_while([&](const TestVault& vault, std::size_t calls) {
        if (calls == moment) writer.emplace(vault.path(note));
        if (writer) writer->try_to_append();
      });
      if (!writer) break;
      REQUIRE(files.size() == 2);
      REQUIRE(count_lines(files[note], "theirs") == 1);
      REQUIRE(count_lines(files["A.md"] + files["B.md"], "ours") == 2);
    }
  }
}

TEST_CASE("a plan whose reads have gone stale runs again") {
  const struct {
    std::string why, path, bytes;
  } cases[] = {
      {"the note that it edits", "Note.md", "NOTE"},
      {"a note that it only read", "Source.md", "SOURCE"},
      {"a note that it found missing", "Absent.md", "here"},
      {"a folder that it listed", "Folder/New.md", "new"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    const TestVault vault({{"Note.md", "note"}, {"Source.md", "source"}, {"Folder/", ""}});
    int plans = 0;
    must(vault.transact([&](vault::Transaction& staged) {
      const policy::PathGate& gate = staged.gate();
      const std::string seen = must(staged.read(must(gate.for_read("Source.md")))) +
                               staged.read(must(gate.for_read("Absent.md"))).value_or("") +
                               join(must(staged.files_under(must(gate.for_list("Folder")))), "");
      auto result = append_plan("Note.md", seen)(staged);
      if (++plans == 1) vault.write(row.path, row.bytes);
      return result;
    }));
    CHECK(plans == 2);
    CHECK(contains(vault.read("Note.md"), row.path == "Folder/New.md" ? row.path : row.bytes));
  }
}

TEST_CASE("a requirement that never holds ends in a conflict") {
  const TestVault vault(Files{{"Note.md", "note"}});
  CHECK(outcome(vault.transact([](vault::Transaction& staged) {
          staged.require([] { return false; });
          return append_plan("Note.md", "!")(staged);
        })) == "conflict");
  CHECK(vault.read("Note.md") == "note");
}

TEST_CASE("a link swapped in after the check leads nowhere") {
  const TestVault vault(Files{{"Inbox/Note.md", "note"}});
  vault.home().write("outside/Note.md", "note");
  int plans = 0;
  CHECK(outcome(vault.transact([&](vault::Transaction& staged) {
          auto result = append_plan("Inbox/Note.md", "!")(staged);
          if (++plans > 1) return result;
          std::filesystem::remove_all(vault.path("Inbox"));
          std::filesystem::create_symlink("../outside", vault.path("Inbox"));
          return result;
        })) == "path_traversal");
  CHECK(vault.home().read("outside/Note.md") == "note");
}

TEST_CASE("a note that another program holds open is still written") {
  TestVault vault(Files{{"Note.md", "note"}});
  vault.reopen(
      {.disk = std::make_shared<FaultDisk>(platform::make_native_disk(), vault.home().path())});
  const auto inodes = vault.inodes();
  const platform::Handle held = platform::adopt(::open(vault.path("Note.md").c_str(), O_RDWR));
  must(vault.run({{"write", "Note.md", "new"}}));
  CHECK(vault.files() == Files{{"Note.md", "new"}});
  CHECK(vault.inodes() == inodes);
}

TEST_CASE("an edit keeps the mode and attributes, and by exchange the creation time and links") {
  for (const vault::WriteMode mode : {vault::WriteMode::exchange, vault::WriteMode::rename}) {
    const TestVault vault({{"Note.md", "note"}}, {.write_mode = mode});
    const std::string path = vault.path("Note.md");
    REQUIRE(::chmod(path.c_str(), 0640) == 0);
    const bool has_attribute = ::setxattr(path.c_str(), "user.colour", "red", 3, 0) == 0;
    std::filesystem::create_hard_link(path, vault.home() / "twin");
    const auto look = [&] {
      return *must(vault->reader().stat(must(vault->gate().for_read("Note.md"))));
    };
    const vault::FileInfo before = look();

    must(vault.run({{"write", "Note.md", "new"}}));
    CHECK(look().mode == 0640);
    CHECK((::getxattr(path.c_str(), "user.colour", nullptr, 0) == 3) == has_attribute);
    if (mode == vault::WriteMode::rename) continue;
    CHECK(look().inode == before.inode);
    if (before.created_ns != before.modified_ns) CHECK(look().created_ns == before.created_ns);
    CHECK(vault.home().read("twin") == "new");
  }
}

TEST_CASE("two servers with their own journals lose no append") {
  for (const auto& disk :
       {platform::make_native_disk(), std::shared_ptr<platform::Disk>(new platform::PosixDisk)}) {
    const TempInMemory in_memory;
    const TestVault vault({{"Log.md", ""}}, {.disk = disk});
    const auto other = vault.open_another({.state_dir = vault.home() / "other", .disk = disk});
    std::atomic<int> accepted = 0;
    {
      constexpr int kClients = 8;
      std::vector<std::jthread> clients;
      clients.reserve(kClients);
      for (int client = 0; client < kClients; ++client) {
        clients.emplace_back([&, client] {
          for (int line = 0; line < 25; ++line) {
            accepted +=
                transact(client % 2 == 0 ? *vault : *other, append_plan("Log.md", "x\n")).ok();
          }
        });
      }
    }
    CHECK(accepted == 200);
    CHECK(vault.files() == Files{{"Log.md", replace_all(std::string(200, 'x'), "x", "x\n")}});
  }
}

// Commits appends without a pause, until it goes out of scope.
class BusyAppender {
 public:
  explicit BusyAppender(const TestVault& vault)
      : thread_([this, &vault](const std::stop_token& stop) {
          while (!stop.stop_requested()) {
            const auto began = std::chrono::steady_clock::now();
            const std::string result = outcome(vault.transact(append_plan("Log.md", "ours\n")));
            CHECK((result == "ok" || result == "conflict"));
            commit_time_ = std::chrono::steady_clock::now() - began;
            accepted_ += result == "ok";
            ++finished_;
            finished_.notify_all();
          }
        }) {}

  void wait_for_commit() const { finished_.wait(finished_); }
  void sleep_part_of_a_commit(std::size_t percent) const {
    using Duration = std::chrono::steady_clock::duration;
    const auto whole = std::min<Duration>(commit_time_, std::chrono::milliseconds(20));
    std::this_thread::sleep_for(whole * percent / 100);
  }
  std::size_t stop() {
    thread_ = {};
    return accepted_;
  }

 private:
  std::atomic<std::chrono::steady_clock::duration> commit_time_{};
  std::atomic<int> finished_ = 0;
  std::size_t accepted_ = 0;
  std::jthread thread_;
};

// The saves come in bursts that start all over a commit; an unbroken stream would only starve it.
TEST_CASE("10,000 outside saves that race commits are all kept") {
  constexpr std::size_t kBursts = 200;
  constexpr std::size_t kSavesInBurst = 25;
  const TestVault vault(Files{{"Log.md", ""}});
  const std::string path = vault.path("Log.md");
  BusyAppender appender(vault);
  const auto in_bursts = [&](auto save, auto check) {
    for (std::size_t burst = 0; burst < kBursts; ++burst) {
      appender.sleep_part_of_a_commit(burst % 100);
      for (std::size_t count = 0; count < kSavesInBurst; ++count) save();
      appender.wait_for_commit();
      check();
    }
  };
  std::size_t saves = 0;
  SUBCASE("half of them in place") {
    in_bursts([&] { std::ofstream(path, std::ios::app) << "theirs " << ++saves << "\n"; }, [] {});
    const std::size_t accepted = appender.stop();
    CHECK(accepted > kBursts / 2);
    CHECK(count_lines(read_file(path), "ours") == accepted);
    CHECK(count_lines(read_file(path), "theirs") == saves);
  }
  SUBCASE("half of them by rename") {
    const auto text = [&] { return std::to_string(saves) + "\n"; };
    in_bursts([&] { ++saves, save_atomically(path, text()); },
              [&] { CHECK(read_file(path).starts_with(text())); });
    CHECK(appender.stop() > kBursts / 2);
  }
  CHECK(vault.files().size() == 1);
}

}  // namespace
}  // namespace vc::testing
