#include <doctest/doctest.h>

#include <atomic>
#include <stdexcept>
#include <vector>

#include "base/parallel.h"
#include "base/progress.h"
#include "tests/support/results.h"

namespace vc {
namespace {

TEST_CASE("parallel_for visits each item once, and passes a failure on") {
  std::vector<int> visits(1000);
  parallel_for(visits.size(), 7, [&](std::size_t item, std::size_t) { ++visits[item]; });
  CHECK(visits == std::vector<int>(1000, 1));
  CHECK_THROWS_AS(
      parallel_for(100, 1, [](std::size_t, std::size_t) { throw std::range_error("x"); }),
      std::range_error);
}

TEST_CASE("progress rises even when a stage starts from zero, and can be cancelled") {
  std::vector<double> positions;
  Progress progress(
      [&](double position, double, std::string_view) { positions.push_back(position); });
  while (positions.empty()) progress.report("first", 5, 10);
  while (positions.size() < 2) progress.report("second", 0, 10);
  CHECK(positions == std::vector<double>{5, 6});
  CHECK(testing::outcome(progress.check()) == "ok");
  progress.cancel();
  CHECK(testing::outcome(progress.check()) == "cancelled");
}

}  // namespace
}  // namespace vc
