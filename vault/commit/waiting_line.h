#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "vault/vault.h"

namespace vc::vault {

// One call's small change, which another call's thread may commit for it.
struct WaitingChange {
  const ChangeLabel& label;
  const Plan& plan;
  const Progress& progress;
  std::unique_ptr<Transaction> transaction;      // null once it has been used up
  std::optional<Result<std::string>> outcome{};  // empty: it must take a turn of its own
};

// Gathers the changes that arrive while the vault's lock is taken. The first of them leads: it
// waits for the lock, and the others for it. Safe to use from any thread.
class WaitingLine {
  struct Party {
    std::vector<WaitingChange*> changes;
    std::condition_variable released;
    bool is_released = false;
  };

 public:
  // The others go on when this ends, with or without an outcome.
  class Lead {
   public:
    Lead(WaitingLine& line, std::shared_ptr<Party> party) : line_(line), party_(std::move(party)) {}
    Lead(const Lead&) = delete;
    Lead& operator=(const Lead&) = delete;
    ~Lead();

    // Whoever comes later starts a new party. Gives this one in order of arrival.
    const std::vector<WaitingChange*>& close() const;

   private:
    WaitingLine& line_;
    std::shared_ptr<Party> party_;
  };

  // Gives the lead at once, or else null once the leader is done with `change`.
  std::unique_ptr<Lead> join(WaitingChange& change);

  // Whether a party is waiting or being committed.
  bool is_busy() const { return size() > 0; }
  std::size_t size() const { return changes_; }

 private:
  std::mutex mutex_;
  std::shared_ptr<Party> open_;
  std::atomic<std::size_t> changes_ = 0;
};

}  // namespace vc::vault
