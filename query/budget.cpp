#include "query/budget.h"

#include <fmt/core.h>

#include "query/syntax_error.h"

namespace vc::query {
namespace {

Error out_of_memory() {
  return limit_error(
      "What the query builds",
      fmt::format("{} MiB or {} levels", kValueBytes / limits::kMiB, limits::kExpressionDepth),
      "Build shorter texts and lists, or filter the rows first.");
}

}  // namespace

MemoryMeter& memory_meter() {
  thread_local MemoryMeter meter;
  return meter;
}

Budget::Budget(const Progress& progress, std::chrono::milliseconds time)
    : progress_(progress),
      deadline_(std::chrono::steady_clock::now() + time),
      regex_(limits::kRegexTimePerNote, time),
      meter_(memory_meter()),
      live_at_start_(meter_.live) {
  meter_.oversized = false;
}

bool Budget::look() {
  // Few enough that steps which each build a large value cannot get far.
  constexpr std::size_t kStepsBetweenLooks = 32;
  if (spent()) return false;
  if (auto going = progress_.check(); !going) stop(std::move(going).error());
  if (std::chrono::steady_clock::now() > deadline_) {
    stop(limit_error("The query's running time", fmt::format("{} s", limits::kQueryTime.count()),
                     "Filter by tag or folder first, or simplify what is worked out for a row."));
  }
  if (room_for(0)) steps_left_ = kStepsBetweenLooks;
  return !spent();
}

bool Budget::room_for(double bytes) {
  const auto live = static_cast<double>(meter_.live - live_at_start_);
  const bool fits = bytes <= kValueBytes && live + bytes <= kLiveValueBytes;
  if (!spent() && (!fits || meter_.oversized)) stop(out_of_memory());
  return !spent();
}

bool Budget::allows_rows(std::size_t count) {
  if (count > limits::kQueryRows) {
    stop(limit_error("The query's result", fmt::format("{} rows", limits::kQueryRows),
                     "Filter the rows earlier."));
  }
  return !spent();
}

bool Budget::allows_depth(std::size_t depth) {
  if (depth > limits::kExpressionDepth) stop(too_deep());
  return !spent();
}

void Budget::stop(Error reason) {
  if (!failure_) failure_ = std::move(reason);
  steps_left_ = 0;
}

Result<void> Budget::check() {
  if (look()) return {};
  return *failure_;
}

}  // namespace vc::query
