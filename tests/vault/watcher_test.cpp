#include <algorithm>
#include <filesystem>
#include <future>
#include <thread>

#include "base/text/paths.h"
#include "tests/support/random.h"
#include "tests/vault/fault_disk.h"
#include "tests/vault/test_vault.h"
#include "vault/watch/shared_watcher.h"

namespace vc::testing {
namespace {

namespace fs = std::filesystem;

// The system's events, but with few watches and a queue that sometimes overflows.
class ScarceEvents final : public platform::FolderEvents {
 public:
  ScarceEvents(std::size_t watches, std::size_t overflow_odds)
      : watches_(watches), overflow_odds_(overflow_odds) {}

  std::optional<WatchId> watch(const std::string& path) override {
    const auto id = real_->watch(path);
    if (id && in_use_.insert(*id).second && in_use_.size() > watches_) {
      unwatch(*id);
      return std::nullopt;
    }
    return id;
  }
  void unwatch(WatchId watch) override {
    in_use_.erase(watch);
    real_->unwatch(watch);
  }
  bool read(const Visit& visit) override {
    if (overflow_odds_ == 0 || !random_.one_in(overflow_odds_)) return real_->read(visit);
    real_->read([](WatchId, std::string_view, bool) {});
    return false;
  }
  void wait(const platform::Bell& bell, platform::Timeout timeout) const override {
    real_->wait(bell, timeout);
  }

 private:
  std::unique_ptr<platform::FolderEvents> real_ = platform::make_native_events("/");
  std::set<WatchId> in_use_;
  std::size_t watches_;
  std::size_t overflow_odds_;
  Random random_{7};
};

void change_at_random(const TestVault& vault, Random& random) {
  const auto random_path = [&] {
    constexpr const char* kNames[] = {"a", "b", "c", "a b", ".dot"};
    std::string path = random.pick(kNames);
    while (random.one_in(2) && path.size() < 6) path = join_path(path, random.pick(kNames));
    return vault.path(path);
  };
  const std::string path = random_path();
  const std::string text = std::to_string(100 + random.below(900));
  std::error_code refused;
  const std::size_t kind = random.below(8);
  if (kind == 0) fs::remove_all(path, refused);
  if (kind == 1 || kind == 2) fs::rename(path, random_path(), refused);
  if (kind <= 2) return;
  fs::create_directories(vault::parent_location(path), refused);
  if (refused || fs::is_directory(path)) return;
  write_file(kind == 3 ? path + "~" : path, text);
  if (kind == 3) fs::rename(path + "~", path);
}

Files visible_files(const TestVault& vault) {
  Files files = vault.files();
  std::erase_if(files, [](const auto& file) { return policy::is_hidden_path(file.first); });
  return files;
}

std::string describe(std::vector<vault::FileChange> changes) {
  std::ranges::sort(changes, {}, &vault::FileChange::path);
  std::string text;
  for (const vault::FileChange& change : changes) {
    text += "+~-"[static_cast<int>(change.event)] + change.path + " ";
  }
  return text;
}

TEST_CASE("a mirror kept from the feed equals the disk, however the events come") {
  const struct {
    std::string why;
    vault::Watcher::MakeEvents events;
  } cases[] = {
      {"events", [] { return platform::make_native_events("/"); }},
      {"a sweep", [] { return nullptr; }},
      {"too few watches", [] { return std::make_unique<ScarceEvents>(3, 0); }},
      {"overflows", [] { return std::make_unique<ScarceEvents>(999, 3); }},
      {"both troubles", [] { return std::make_unique<ScarceEvents>(3, 3); }},
  };
  for (const auto& row : cases) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      INFO(row.why, ", seed ", seed);
      const TestVault vault({{"a/a", "100"}, {"a/b/c", "200"}, {"b", "300"}});
      const auto disk = platform::make_native_disk();
      const vault::VaultRoot root(
          disk, vault->root(),
          disk->open_absolute(vault->root(), platform::OpenMode::folder).value);
      vault::Watcher watcher(root, row.events);
      vault::ChangeFeed feed(watcher);
      Files mirror;
      for (const std::string& path : feed.all_files()) mirror[path] = vault.read(path);
      Random random(seed);
      for (int round = 0; round < 60; ++round) {
        for (std::size_t left = random.below(12); left > 0; --left) {
          change_at_random(vault, random);
          if (random.one_in(5)) watcher.keep_up();
        }
        for (const auto& [path, event] : feed.drain()) {
          REQUIRE(mirror.erase(path) == (event == vault::FileEvent::added ? 0 : 1));
          if (event != vault::FileEvent::removed) mirror[path] = vault.read(path);
        }
        REQUIRE(show(mirror) == show(visible_files(vault)));
      }
    }
  }
}

TEST_CASE("each feed hears once of our own commits, and of nothing else") {
  for (const vault::WatchMode mode : {vault::WatchMode::automatic, vault::WatchMode::sweep}) {
    const TestVault vault({{"A.md", "a"}, {"Box/B.md", "b"}, {"C.md", "c"}}, {.watch_mode = mode});
    const auto feeds = std::array{vault->watch(), vault->watch()};
    must(vault.run({{"write", "A.md", "x"}, {"move", "Box", "Bag"}, {"write", "N/D.md", "d"}}));
    fs::create_symlink("A.md", vault.path("Link.md"));
    for (const auto& feed : feeds) {
      CHECK(describe(feed->drain()) == "~A.md +Bag/B.md -Box/B.md +N/D.md ");
      CHECK(describe(feed->drain()).empty());
    }
  }
}

TEST_CASE("a quiet drain does not touch the disk") {
  TestVault vault(Files{{"a/b/C.md", "c"}});
  const auto disk = std::make_shared<FaultDisk>(platform::make_native_disk(), vault.home().path());
  vault.reopen({.disk = disk});
  const auto feed = vault->watch();
  int calls = 0;
  disk->set_fault([&](const FaultDisk::Call&) { return ++calls, platform::failure::none; });
  CHECK(feed->drain().empty());
  CHECK(calls == 0);
}

TEST_CASE("a waiting feed wakes for a change, even one that another drains, and for a stop") {
  for (const vault::WatchMode mode : {vault::WatchMode::automatic, vault::WatchMode::sweep}) {
    const TestVault vault({}, {.watch_mode = mode});
    const auto feed = vault->watch();
    const auto other = vault->watch();
    std::promise<std::string> heard;
    const std::jthread waiter([&](const std::stop_token& stop) {
      heard.set_value(describe(feed->wait(stop)));
      while (!feed->wait(stop).empty()) {
      }
    });
    vault.write("A.md", "a");
    CHECK(describe(other->drain()) == "+A.md ");
    CHECK(heard.get_future().get() == "+A.md ");
  }
}

}  // namespace
}  // namespace vc::testing
