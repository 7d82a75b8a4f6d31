// Changes that wait for the lock together, and so share a commit.

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <thread>

#include "tests/vault/fault_disk.h"
#include "tests/vault/test_vault.h"

namespace vc::testing {
namespace {

const Files kGroupVault = {
    {".obsidian/app.json", "{}"}, {"Log.md", "log"}, {"Work/Plan.md", "plan"}};

vault::Plan staging(Actions actions) {
  return [actions = std::move(actions)](vault::Transaction& transaction) {
    return stage(transaction, actions);
  };
}

std::vector<vault::Plan> mixed_plans() {
  return {append_plan("Log.md", " one"), append_plan("Work/Plan.md", " two"),
          append_plan("Log.md", " three"), staging({{"write", "Work/New.md", "four"}}),
          staging({{"write", "Work/Other.md", "five"}})};
}

// Runs each plan on a thread of its own, all of them waiting in that order before any is committed.
class Crowd {
 public:
  Crowd()
      : vault_(kGroupVault),
        disk_(std::make_shared<FaultDisk>(platform::make_native_disk(), vault_.home().path())) {
    restart();
    std::ignore = vault_->status();
    disk_->cut_power({"a kill", 1, 1, Survival::Data::kept});
  }

  FaultDisk& disk() const { return *disk_; }
  const TestVault& vault() const { return vault_; }
  Progress& progress(std::size_t call) { return progress_.at(call); }

  void restart() {
    disk_->set_fault({});
    vault_.reopen({.disk = disk_});
  }

  // `fault` strikes from the moment that the lock is free.
  std::vector<Result<std::string>> run(const std::vector<vault::Plan>& plans,
                                       const FaultDisk::Fault& fault = {}) {
    std::atomic<bool> is_open = false;
    std::mutex one_fault;
    disk_->set_fault([&](const FaultDisk::Call& call) {
      const std::scoped_lock lock(one_fault);
      return is_open && fault ? fault(call) : platform::failure::none;
    });
    disk_->hold_lock(true);

    std::vector<Result<std::string>> results(plans.size(), std::string());
    std::vector<std::jthread> threads;
    for (std::size_t call = 0; call < plans.size(); ++call) {
      threads.emplace_back([&, call] {
        const auto id = vault_->transact({.tool = "test"}, plans[call], progress_.at(call));
        results[call] = id ? Result<std::string>(id->value_or("")) : id.error();
      });
      while (vault_->waiting_writers() <= call)
        std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
    is_open = true;
    disk_->hold_lock(false);
    threads.clear();
    disk_->set_fault({});
    return results;
  }

  // The vault, its history, and whatever else is in the journal's folder.
  std::string state() const {
    const std::size_t changes = must(vault_->history({})).size();
    return show(vault_.layout()) + std::to_string(changes) + " changes in " +
           std::to_string(read_tree(vault_->status().journal_folder).size()) + " files";
  }

 private:
  TempInMemory in_memory_;
  TestVault vault_;
  std::shared_ptr<FaultDisk> disk_;
  std::array<Progress, 8> progress_;
};

std::string state_after(const std::vector<vault::Plan>& plans) {
  const Crowd crowd;
  for (const vault::Plan& plan : plans) must(crowd.vault().transact(plan));
  return crowd.state();
}

TEST_CASE("waiting changes share their syncs, and each has its own history and undo") {
  const auto syncs_of = [](const std::vector<vault::Plan>& plans) {
    std::size_t syncs = 0;
    Crowd().run(plans, [&](const FaultDisk::Call& call) {
      if (call.name.starts_with("sync")) ++syncs;
      return platform::failure::none;
    });
    return syncs;
  };
  CHECK(syncs_of({append_plan("Log.md", "!")}) == 9);
  CHECK(syncs_of(std::vector(8, append_plan("Log.md", "!"))) == 9 + 8 + 1);

  Crowd crowd;
  const auto ids = crowd.run(mixed_plans());
  CHECK(crowd.state() == state_after(mixed_plans()));
  const auto history = must(crowd.vault()->history({}));
  for (std::size_t call = 0; call < ids.size(); ++call) {
    CHECK(history.at(ids.size() - 1 - call).change_id == must(ids[call]));
  }
  CHECK(must(crowd.vault()->earlier_bytes(*ids[2], "Log.md")) == "log one");
  for (const std::size_t call : {3U, 1U, 2U}) must(crowd.vault().undo(*ids[call]));
  Files expected = kGroupVault;
  expected["Log.md"] = "log one";
  expected["Work/Other.md"] = "five";
  CHECK(crowd.vault().files() == expected);
}

TEST_CASE("waiting changes end as they would have one after another") {
  const vault::Plan if_untouched = [](vault::Transaction& transaction) -> Result<void> {
    VC_TRY(const auto path, transaction.gate().for_read("Log.md"));
    VC_TRY(const auto text, transaction.read(path));
    if (text != "log") return Error(Errc::hash_mismatch, "Changed.", "Read it again.");
    return stage(transaction, {{"write", "Work/Plan.md", "untouched"}});
  };
  const auto write = [](const char* path, const char* text) {
    return staging({{"write", path, text}});
  };
  const struct {
    const char* why;
    std::vector<vault::Plan> plans;
    std::string last;
  } cases[] = {
      {"a condition on a note ahead", {append_plan("Log.md", "!"), if_untouched}, "hash_mismatch"},
      {"a condition that held first", {if_untouched, append_plan("Log.md", "!")}, "ok"},
      {"namesakes", {write("New.md", "a"), write("new.md", "b")}, "file_exists"},
      {"one new note", {write("New.md", "a"), write("New.md", "b")}, "ok"},
      {"the same bytes", {write("Log.md", "a"), write("Log.md", "a")}, "ok"},
  };
  for (const auto& row : cases) {
    CAPTURE(std::string(row.why));
    const Crowd in_turn;
    for (const vault::Plan& plan : row.plans) std::ignore = in_turn.vault().transact(plan);
    Crowd crowd;
    const auto results = crowd.run(row.plans);
    CHECK(results.front().ok());
    CHECK((results.back() ? "ok" : outcome(results.back())) == row.last);
    CHECK(crowd.state() == in_turn.state());
  }
}

TEST_CASE("a call that is cancelled during a shared commit costs the others nothing") {
  Crowd crowd;
  const auto results = crowd.run({append_plan("Log.md", " one"), append_plan("Log.md", " two")},
                                 [&](const FaultDisk::Call& call) {
                                   if (call.alters) crowd.progress(0).cancel();
                                   return platform::failure::none;
                                 });
  CHECK(outcome(results[0]) == "cancelled");
  CHECK(results[1].ok());
  CHECK(crowd.state() == state_after({append_plan("Log.md", " two")}));
}

TEST_CASE("a power cut at any step of a shared commit leaves all of its changes or none") {
  const std::string before = state_after({});
  const std::string after = state_after(mixed_plans());
  for (const Survival& survival : kSurvivals) {
    std::size_t step = 0;
    for (bool died = true; died; ++step) {
      INFO("step ", step, ": ", std::string(survival.name));
      Crowd crowd;
      died = false;
      const auto results = crowd.run(mixed_plans(), [&, left = step](const auto& call) mutable {
        died = died || (call.alters && left-- == 0);
        return died ? platform::failure::device : platform::failure::none;
      });
      crowd.disk().cut_power(survival);
      crowd.restart();
      REQUIRE_FALSE(crowd.vault()->status().unfinished_change);
      const std::string state = crowd.state();
      const bool acknowledged =
          std::ranges::any_of(results, [](const auto& id) { return id.ok(); });
      if (state != after) REQUIRE(state == (acknowledged ? after : before));
    }
    CHECK(step > 50);
  }
}

TEST_CASE("when any one call of a shared commit fails, each answer tells what happened") {
  const std::vector<std::string> words = {" one", " two", " three", "four", "five"};
  for (const auto damage : {FaultDisk::Damage::none, FaultDisk::Damage::has_effect}) {
    bool failed = true;
    for (std::size_t step = 0; failed; ++step) {
      CAPTURE(step);
      Crowd crowd;
      crowd.disk().set_damage(damage);
      failed = false;
      const auto results = crowd.run(mixed_plans(), [&, left = step](const auto& call) mutable {
        if (!call.alters || left-- != 0) return platform::failure::none;
        failed = true;
        return platform::failure::device;
      });
      crowd.restart();
      const std::string files = show(crowd.vault().files());
      for (std::size_t call = 0; call < words.size(); ++call) {
        REQUIRE(results[call].ok());
        REQUIRE(files.find(words[call]) != std::string::npos);
        REQUIRE(files.find(words[call]) == files.rfind(words[call]));
      }
      REQUIRE(crowd.state().ends_with("5 changes in 5 files"));
    }
  }
}

}  // namespace
}  // namespace vc::testing
