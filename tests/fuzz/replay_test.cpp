#include <doctest/doctest.h>

#include <ostream>

#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

namespace vc::testing {
namespace {

TEST_CASE("the fuzzers' seeds and past findings pass") {
  for (const FuzzTarget& target : fuzz_targets()) {
    const Files inputs = read_tree("tests/fuzz/inputs/" + std::string(target.name));
    CHECK_FALSE(inputs.empty());
    for (const auto& input : inputs) {
      INFO(target.name, "/", input.first);
      CHECK_NOTHROW(target.run(input.second));
    }
  }
}

}  // namespace
}  // namespace vc::testing
