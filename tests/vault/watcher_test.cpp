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

// The system's events, but held back: for good, or until `release`.
class HeldEvents final : public platform::FolderEvents {
 public:
  std::optional<WatchId> watch(const std::string& path) override { return real_->watch(path); }
  void unwatch(WatchId watch) override { real_->unwatch(watch); }
  bool read(const Visit& visit) override { return is_held_ || real_->read(visit); }
  void wait(const platform::Bell& bell, platform::Timeout timeout) const override {
    bell.wait(timeout);
  }
  void release() { is_held_ = false; }

 private:
  std::unique_ptr<platform::FolderEvents> real_ = platform::make_native_events("/");
  bool is_held_ = true;
};

vault::VaultRoot root_of(const TestVault& vault) {
  const auto disk = platform::make_native_disk();
  return {disk, vault->root(),
          disk->open_absolute(vault->root(), platform::OpenMode::folder).value};
}

// As for a large vault, and so that events are all there is to go by.
constexpr vault::WatchAudits kNoAudits{.few_files = 0, .first_after = std::chrono::hours(1)};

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
    vault::WatchAudits audits = kNoAudits;
  } cases[] = {
      {"events", [] { return platform::make_native_events("/"); }},
      {"a sweep", [] { return nullptr; }},
      {"too few watches", [] { return std::make_unique<ScarceEvents>(3, 0); }},
      {"overflows", [] { return std::make_unique<ScarceEvents>(999, 3); }},
      {"both troubles", [] { return std::make_unique<ScarceEvents>(3, 3); }},
      {"both, with audits", [] { return std::make_unique<ScarceEvents>(3, 3); }, {.first_after{}}},
  };
  for (const auto& row : cases) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      INFO(row.why, ", seed ", seed);
      const TestVault vault({{"a/a", "100"}, {"a/b/c", "200"}, {"b", "300"}});
      const vault::VaultRoot root = root_of(vault);
      vault::Watcher watcher(root, row.events, row.audits);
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

TEST_CASE("where no event arrives, the first change of any kind is found, and those after it") {
  const struct {
    std::function<void(const TestVault&)> change;
    std::string found;
  } cases[] = {
      {[](const auto& vault) { vault.write("Box/A.md", "more"); }, "~Box/A.md "},
      {[](const auto& vault) { vault.write("Box/New.md", ""); }, "+Box/New.md "},
      {[](const auto& vault) { fs::remove(vault.path("Box/A.md")); }, "-Box/A.md "},
      {[](const auto& vault) { fs::rename(vault.path("Box"), vault.path("Bag")); },
       "+Bag/A.md -Box/A.md "},
  };
  for (const auto& row : cases) {
    CAPTURE(row.found);
    const TestVault vault({{"Box/A.md", "a"}, {"Far/B.md", "b"}});
    const vault::VaultRoot root = root_of(vault);
    vault::Watcher watcher(root, [] { return std::make_unique<HeldEvents>(); });
    vault::ChangeFeed feed(watcher);
    row.change(vault);
    CHECK(describe(feed.drain()) == row.found);
    vault.write("Far/B.md", "c");
    CHECK(describe(feed.drain()) == "~Far/B.md ");
  }
}

TEST_CASE("a folder that fails to be listed keeps its files") {
  const TestVault vault(Files{{"Box/A.md", "a"}});
  const auto disk = std::make_shared<FaultDisk>(platform::make_native_disk(),
                                                vault::parent_location(vault->root()));
  const vault::VaultRoot root(disk, vault->root(),
                              disk->open_absolute(vault->root(), platform::OpenMode::folder).value);
  vault::Watcher watcher(root, [] { return std::unique_ptr<platform::FolderEvents>(); });
  vault::ChangeFeed feed(watcher);
  CHECK(feed.all_files() == std::vector<std::string>{"Box/A.md"});
  disk->set_fault([](const FaultDisk::Call& call) {
    return call.name == "list" ? platform::failure::device : platform::failure::none;
  });
  vault.write("Box/B.md", "b");
  CHECK(describe(feed.drain()).empty());
  disk->set_fault({});
  CHECK(describe(feed.drain()) == "+Box/B.md ");
}

TEST_CASE("in a large vault, an audit finds that no event arrives") {
  const TestVault vault({{"Box/A.md", "a"}, {"Far/B.md", "b"}});
  const vault::VaultRoot root = root_of(vault);
  vault::Watcher watcher(root, [] { return std::make_unique<HeldEvents>(); },
                         {.few_files = 0, .first_after{}});
  vault::ChangeFeed feed(watcher);
  vault.write("Box/New.md", "");
  while (describe(feed.drain()).find("+Box/New.md") == std::string::npos) std::this_thread::yield();
  feed.drain();
  vault.write("Far/B.md", "more");
  CHECK(describe(feed.drain()) == "~Far/B.md ");
}

TEST_CASE("a change of our own is found without its event, and a late event ends the sweeps") {
  const TestVault vault({{"Box/A.md", "a"}, {"Far/B.md", "b"}});
  const vault::VaultRoot root = root_of(vault);
  auto owned = std::make_unique<HeldEvents>();
  HeldEvents& events = *owned;
  std::set<std::string> reported;
  vault::FileTable table(root, std::move(owned), 0,
                         [&](const std::string& path, auto) { reported.insert(path); });
  vault.write("Box/New/C.md", "c");
  table.refresh();
  CHECK(!reported.contains("Box/New/C.md"));
  table.expect_event_in("Box/New");
  table.refresh();
  CHECK(reported.contains("Box/New/C.md"));
  CHECK(table.needs_sweeps());
  events.release();
  table.refresh();
  CHECK(!table.needs_sweeps());
}

TEST_CASE("a quiet drain does not touch the disk once events are known to arrive") {
  TestVault vault(Files{{"a/B.md", "b"}});
  const auto disk = std::make_shared<FaultDisk>(platform::make_native_disk(), vault.home().path());
  vault.reopen({.disk = disk});
  const auto feed = vault->watch();
  for (const char* path : {"a/B.md", "C.md"}) vault.write(path, "new");
  CHECK(describe(feed->drain()) == "+C.md ~a/B.md ");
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
