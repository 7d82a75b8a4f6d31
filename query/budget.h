// What one call may spend on queries.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/limits.h"
#include "base/progress.h"
#include "base/regex.h"
#include "base/result.h"

namespace vc::query {

// The most that one value may hold, spelt out, and that all live values may take together.
inline constexpr std::size_t kValueBytes = 256 * limits::kMiB;
inline constexpr std::size_t kLiveValueBytes = 512 * limits::kMiB;

// Kept by Value, for each thread.
struct MemoryMeter {
  std::int64_t live = 0;
  bool oversized = false;
};
MemoryMeter& memory_meter();

// Once spent it stays spent: an evaluator then unwinds with any value, and ends with check().
// It belongs to the thread that made it.
class Budget {
 public:
  explicit Budget(const Progress& progress, std::chrono::milliseconds time = limits::kQueryTime);

  // Call for each node evaluated and each turn of a loop; `work` weighs a step that costs as much
  // as many. False once time or memory has run out, or the caller has cancelled.
  bool step(std::size_t work = 1) {
    if (work < steps_left_) {
      steps_left_ -= work;
      return true;
    }
    return look();
  }

  // Ask before building a text or list whose size the query chooses, as `repeat` does.
  bool room_for(double bytes);
  bool allows_rows(std::size_t count);
  // For recursion that parsing does not bound, as through formulas.
  bool allows_depth(std::size_t depth);

  // For every match. Pass a failed match's error to stop().
  const RegexBudget& regex() const { return regex_; }

  // Spends the budget, with this as the reason unless there is one already.
  void stop(Error reason);

  bool spent() const { return failure_.has_value(); }
  // `limit_exceeded`, `cancelled`, or what was given to stop().
  Result<void> check();

 private:
  bool look();

  const Progress& progress_;
  std::chrono::steady_clock::time_point deadline_;
  RegexBudget regex_;
  MemoryMeter& meter_;
  std::int64_t live_at_start_;
  std::size_t steps_left_ = 0;
  std::optional<Error> failure_;
};

}  // namespace vc::query
