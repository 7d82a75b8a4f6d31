// Fails, and cuts the power at, every step of a commit, an undo and a recovery.

#include <algorithm>
#include <filesystem>

#include "platform/posix/posix_disk.h"
#include "tests/vault/fault_disk.h"
#include "tests/vault/test_vault.h"

namespace vc::testing {
namespace {

const Files kFaultVault = {{".obsidian/app.json", "{}"},
                           {"Menu.md", "menu with [[Soup]]"},
                           {"Soup.md", "a rather long soup"},
                           {"Food/Bread.md", "bread"},
                           {"Old/Pie.md", "pie"}};

const Actions kReorganisation = {{"write", "Menu.md", "a longer menu with [[Broth]]"},
                                 {"move", "Soup.md", "Food/Hot/Broth.md"},
                                 {"write", "Food/Hot/Broth.md", "short broth"},
                                 {"move", "Food", "food"},
                                 {"write", "Soup.md", "a new soup"},
                                 {"trash", "Old"}};

const Actions kEdits = {{"write", "Menu.md", "menu"},
                        {"write", "Soup.md", "soup"},
                        {"write", "Food/Bread.md", "rye bread"},
                        {"write", "New.md", "new"}};

struct Scenario {
  const char* name;
  Actions actions;
  bool undoes = false;  // the faults then strike the undo
  bool posix_only = false;
  std::size_t descriptors = 512;
  bool has_links = true;
  vault::WriteMode mode = vault::WriteMode::exchange;
};

const Scenario kScenarios[] = {
    {"a reorganisation", kReorganisation},
    {"its undo", kReorganisation, true},
    {"a reorganisation with POSIX calls", kReorganisation, false, true},
    {"a permanent delete, and edits in chunks of one",
     {{"write", "Menu.md", "menu"}, {"write", "Soup.md", "soup"}, {"erase", "Old"}},
     false,
     false,
     3},
    {"edits with neither exchange nor links", kEdits, false, true, 512, false},
    {"edits by renaming", kEdits, false, false, 512, true, vault::WriteMode::rename},
};

// One attempt at a scenario in a fresh vault.
class Trial {
 public:
  explicit Trial(const Scenario& scenario)
      : scenario_(scenario),
        vault_(kFaultVault),
        disk_(std::make_shared<FaultDisk>(scenario.posix_only
                                              ? std::make_shared<platform::PosixDisk>()
                                              : platform::make_native_disk(),
                                          vault_.home().path())) {
    disk_->limit_descriptors(scenario.descriptors);
    if (!scenario.has_links) disk_->refuse_links();
    for (const char* folder : {"data/Trash/files", "data/Trash/info"}) {
      std::filesystem::create_directories(vault_.home() / folder);
    }
    restart();
    if (scenario.undoes) change_id_ = must(vault_.run(scenario.actions));
    disk_->cut_power(kSurvivals[0]);
    inodes_ = vault_.inodes();
  }

  FaultDisk& disk() const { return *disk_; }
  const TestVault& vault() const { return vault_; }
  void restart() { vault_.reopen({.write_mode = scenario_.mode, .disk = disk_}); }

  Result<std::string> run() const {
    return scenario_.undoes ? vault_.undo(change_id_) : vault_.run(scenario_.actions);
  }

  // From the altering call numbered `step` on, the process is as good as dead.
  void die_at(std::size_t step) {
    died_ = false;
    disk_->set_fault([this, step](const FaultDisk::Call& call) mutable {
      died_ = died_ || (call.alters && step-- == 0);
      return died_ ? platform::failure::device : platform::failure::none;
    });
  }
  bool died() const { return died_; }

  void recover() {
    disk_->set_fault({});
    restart();
    REQUIRE_FALSE(vault_->status().unfinished_change);
  }

  // The vault, the trash and the history. Either trash will do, as the system's may be what failed.
  std::string state() const {
    Files all;
    for (const auto& [path, bytes] : vault_.layout()) {
      if (path != ".trash/") all[path] = bytes;
    }
    for (const auto& [path, bytes] : read_layout(vault_.home() / "data/Trash/files")) {
      all[".trash/" + path] = bytes;
    }
    const bool has_info = !std::filesystem::is_empty(vault_.home() / "data/Trash/info");
    if (has_info == std::filesystem::is_empty(vault_.home() / "data/Trash/files"))
      all["info"] = "odd";
    return show(all) + std::to_string(must(vault_->history({})).size()) + " changes";
  }

  bool has_its_first_inodes() const {
    return scenario_.mode == vault::WriteMode::rename || vault_.inodes() == inodes_;
  }

  void check_no_note_is_torn() const {
    for (const auto& [path, bytes] : vault_.files()) {
      const auto wrote = [&found = bytes](const Action& action) {
        return action.argument == found;
      };
      const auto had = [&found = bytes](const auto& file) { return file.second == found; };
      if (policy::is_hidden_path(path) || std::ranges::any_of(kFaultVault, had)) continue;
      REQUIRE_MESSAGE(std::ranges::any_of(scenario_.actions, wrote),
                      "torn: ", show(vault_.files()));
    }
  }

 private:
  const Scenario& scenario_;
  TempInMemory in_memory_;
  TestVault vault_;
  std::shared_ptr<FaultDisk> disk_;
  std::string change_id_;
  std::map<std::string, std::uint64_t> inodes_;
  bool died_ = false;
};

struct WholeStates {
  explicit WholeStates(const Scenario& scenario) {
    const Trial trial(scenario);
    before = trial.state();
    must(trial.run());
    after = trial.state();
    REQUIRE(before != after);
  }

  void check(const Trial& trial, bool acknowledged) const {
    const std::string state = trial.state();
    if (state == after) return;
    REQUIRE(state == (acknowledged ? after : before));
    REQUIRE(trial.has_its_first_inodes());
  }

  std::string before;
  std::string after;
};

TEST_CASE("the simulated power cut does tear a note when syncs do nothing") {
  const Trial trial(kScenarios[0]);
  trial.disk().ignore_syncs();
  must(trial.vault().run({{"write", "Food/Bread.md", "TOAST"}}));
  trial.disk().cut_power({"names survive, and data is torn", 1, 1, Survival::Data::torn});
  CHECK(trial.vault().read("Food/Bread.md") == "TOead");
}

TEST_CASE("a power cut at any step leaves the vault wholly before or wholly after") {
  for (const Scenario& scenario : kScenarios) {
    const WholeStates states(scenario);
    for (const Survival& survival : kSurvivals) {
      bool died = true;
      std::size_t step = 0;
      for (; died; ++step) {
        INFO(std::string(scenario.name), ", step ", step, ": ", std::string(survival.name));
        Trial trial(scenario);
        trial.die_at(step);
        const bool acknowledged = trial.run().ok();
        died = trial.died();
        trial.disk().cut_power(survival);
        trial.check_no_note_is_torn();
        trial.recover();
        states.check(trial, acknowledged);
      }
      CHECK(step > (scenario.mode == vault::WriteMode::rename ? 30 : 40));
    }
  }
}

// Gives the number of trials.
std::size_t cut_each_recovery(const Scenario& scenario) {
  const WholeStates states(scenario);
  std::size_t trials = 0;
  for (std::size_t kill = 0;; ++kill) {
    for (std::size_t step = 0;; ++step) {
      const Survival& survival = kSurvivals[++trials % std::size(kSurvivals)];
      INFO("killed at ", kill, ", recovery cut at ", step, ": ", std::string(survival.name));
      Trial trial(scenario);
      trial.die_at(kill);
      const bool acknowledged = trial.run().ok();
      if (!trial.died()) return trials;
      // What the killed process had not synced is still at risk.
      trial.disk().set_fault({});
      trial.die_at(step);
      trial.restart();
      const bool was_cut_short = trial.died();
      trial.disk().cut_power(survival);
      trial.check_no_note_is_torn();
      trial.recover();
      states.check(trial, acknowledged);
      if (!was_cut_short) break;
    }
  }
}

TEST_CASE("a power cut at any step of a recovery is recovered from in turn") {
  CHECK(cut_each_recovery(kScenarios[0]) > 1000);
}

TEST_CASE("so is a recovery where names cannot be exchanged") {
  for (const bool has_links : {true, false}) {
    CAPTURE(has_links);
    CHECK(cut_each_recovery(
              {"an edit", {{"write", "Soup.md", "soup"}}, false, true, 512, has_links}) > 200);
  }
}

TEST_CASE("when any one call fails, the answer tells what happened") {
  for (const Scenario& scenario : kScenarios) {
    const WholeStates states(scenario);
    bool failed = true;
    for (std::size_t step = 0; failed; ++step) {
      Trial trial(scenario);
      std::string victim;
      trial.disk().set_fault([&, left = step](const FaultDisk::Call& call) mutable {
        if (left-- != 0) return platform::failure::none;
        victim = call.name;
        return platform::failure::device;
      });
      const auto result = trial.run();
      INFO(std::string(scenario.name), ", call ", step, ": ", victim);
      failed = !victim.empty();
      trial.disk().set_fault({});
      if (result) {
        trial.recover();
        REQUIRE(trial.state() == states.after);
      } else {
        REQUIRE(outcome(result) == "io_error");
        REQUIRE(trial.state() == states.before);
        REQUIRE(trial.has_its_first_inodes());
      }
    }
  }
}

TEST_CASE("a call that fails, but had its effect or removed its target, loses nothing") {
  for (const Scenario& scenario : kScenarios) {
    const WholeStates states(scenario);
    for (const auto damage : {FaultDisk::Damage::has_effect, FaultDisk::Damage::removes_target}) {
      // Then the disk either works again, or is gone until the next start.
      for (const bool stays_down : {false, true}) {
        for (std::size_t step = 0;; ++step) {
          Trial trial(scenario);
          std::string victim;
          trial.disk().set_fault([&, left = step](const FaultDisk::Call& call) mutable {
            const bool is_due =
                victim.empty() && call.alters &&
                (damage == FaultDisk::Damage::has_effect || call.name == "rename") && left-- == 0;
            trial.disk().set_damage(is_due ? damage : FaultDisk::Damage::none);
            if (is_due) victim = call.name;
            // SMB says "missing", which otherwise means that planning again may help.
            if (is_due && victim == "rename") return platform::failure::missing;
            return is_due || (stays_down && !victim.empty()) ? platform::failure::device
                                                             : platform::failure::none;
          });
          const auto result = trial.run();
          if (victim.empty()) break;
          INFO(std::string(scenario.name), ", damage ", static_cast<int>(damage), ", down ",
               stays_down, ", call ", step, ": ", victim);
          trial.check_no_note_is_torn();
          trial.recover();
          const std::string state = trial.state();
          if (!stays_down || state != states.after) {
            REQUIRE(state == (result ? states.after : states.before));
          }
        }
      }
    }
  }
}

TEST_CASE("a marker that was set in spite of an error does not outlast a rollback") {
  const Scenario scenario{"edits", kEdits};
  Trial trial(scenario);
  const std::string before = trial.state();
  trial.disk().set_damage(FaultDisk::Damage::has_effect);
  trial.disk().set_fault([failures = 0](const FaultDisk::Call& call) mutable {
    const bool fails =
        call.name == (failures == 0 ? "set_attribute" : "truncate") && failures++ < 2;
    return fails ? platform::failure::device : platform::failure::none;
  });
  REQUIRE(outcome(trial.run()) == "io_error");
  trial.recover();
  CHECK(trial.state() == before);
}

TEST_CASE("when any one call of a recovery fails, the next write recovers") {
  const Scenario& scenario = kScenarios[0];
  const WholeStates states(scenario);
  bool failed = true;
  for (std::size_t step = 0; failed; ++step) {
    CAPTURE(step);
    Trial trial(scenario);
    // Dies when all is done but the mark that commits it.
    bool dead = false;
    trial.disk().set_fault([&](const FaultDisk::Call& call) {
      dead = dead || (call.alters && std::filesystem::exists(trial.vault().path("food")) &&
                      std::filesystem::exists(trial.vault().path("Soup.md")));
      return dead ? platform::failure::device : platform::failure::none;
    });
    REQUIRE_FALSE(trial.run());
    failed = false;
    trial.disk().set_fault([&, left = step + 1](const FaultDisk::Call&) mutable {
      if (left-- != 0) return platform::failure::none;
      failed = true;
      return platform::failure::device;
    });
    trial.restart();
    trial.disk().set_fault({});
    must(trial.vault().run({}));
    REQUIRE(trial.state() == states.before);
  }
}

TEST_CASE("a disk that fills up at any step loses nothing") {
  for (const Scenario& scenario : kScenarios) {
    const WholeStates states(scenario);
    for (std::size_t step = 0;; ++step) {
      INFO(std::string(scenario.name), ", step ", step);
      Trial trial(scenario);
      trial.disk().set_fault([step, calls = std::size_t{0}](const FaultDisk::Call& call) mutable {
        return call.needs_space && calls++ >= step ? platform::failure::no_space
                                                   : platform::failure::none;
      });
      const auto result = trial.run();
      trial.check_no_note_is_torn();
      trial.recover();
      REQUIRE(trial.state() == (result ? states.after : states.before));
      if (result) break;
      REQUIRE(outcome(result) == "io_error");
      REQUIRE(result.error().message.find("No space left on device") != std::string::npos);
    }
  }
}

TEST_CASE("a call cancelled at any step changes nothing, or was already done") {
  const Scenario& scenario = kScenarios[0];
  const WholeStates states(scenario);
  for (std::size_t step = 0;; ++step) {
    CAPTURE(step);
    const Trial trial(scenario);
    Progress progress;
    trial.disk().set_fault([&, left = step](const FaultDisk::Call& call) mutable {
      if (call.alters && left-- == 0) progress.cancel();
      return platform::failure::none;
    });
    const auto result = trial.vault()->transact(
        {}, [&](vault::Transaction& staged) { return stage(staged, scenario.actions); }, progress);
    REQUIRE(trial.state() == (result ? states.after : states.before));
    if (result) {
      CHECK(step > 30);
      break;
    }
    REQUIRE(outcome(result) == "cancelled");
  }
}

TEST_CASE("what someone saves between a crash and its recovery stays") {
  const Scenario& scenario = kScenarios[0];
  for (std::size_t step = 0;; ++step) {
    CAPTURE(step);
    Trial trial(scenario);
    trial.die_at(step);
    std::ignore = trial.run();
    if (!trial.died()) break;
    std::set<std::string> saves;
    for (const auto& [path, bytes] : trial.vault().files()) {
      if (!policy::is_hidden_path(path))
        trial.vault().write(path, *saves.insert("mine: " + path).first);
    }
    trial.recover();
    for (const auto& [path, bytes] : trial.vault().files()) {
      CHECK(path.find("vaultcarver") == std::string::npos);
      if (!policy::is_hidden_path(path)) saves.erase(bytes);
    }
    REQUIRE(saves.empty());
  }
}

}  // namespace
}  // namespace vc::testing
