#include "src/mcp/session/workers.h"

#include <doctest/doctest.h>

#include <future>
#include <latch>
#include <numeric>

namespace vc::mcp {

TEST_CASE("workers grow until every task that waits has a thread") {
  constexpr int kTasks = 20;
  std::latch all_started(kTasks);
  std::atomic<int> ended = 0;
  Workers workers(kTasks);
  for (int i = 0; i < kTasks; ++i) {
    workers.post([&] {
      all_started.arrive_and_wait();
      ++ended;
    });
  }
  workers.wait_until_idle();
  CHECK(ended == kTasks);
}

TEST_CASE("a delayed task runs when due, and one that is not due holds nothing up") {
  bool ran_early = false;
  std::promise<void> ran;
  {
    Workers workers(2);
    workers.post_after(std::chrono::hours(1), [&] { ran_early = true; });
    workers.post_after(std::chrono::milliseconds(1), [&] { ran.set_value(); });
    ran.get_future().wait();
  }
  CHECK_FALSE(ran_early);
}

TEST_CASE("a lane keeps its order, and a blocked lane stops no other") {
  std::vector<int> expected(5000);
  std::iota(expected.begin(), expected.end(), 0);
  std::vector<int> order;
  std::latch other_lane_done(1);
  Workers workers(8);
  Lane blocked;
  Lane flowing;
  blocked.post(workers, [&] { other_lane_done.wait(); });
  for (const int number : expected) flowing.post(workers, [&, number] { order.push_back(number); });
  flowing.post(workers, [&] { other_lane_done.count_down(); });
  workers.wait_until_idle();
  CHECK(order == expected);
}

}  // namespace vc::mcp
