// libFuzzer's way in. $VAULTCARVER_FUZZ_TARGET names the target.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "tests/fuzz/targets.h"

namespace {

const vc::testing::FuzzTarget& chosen_target() {
  const char* const name = std::getenv("VAULTCARVER_FUZZ_TARGET");
  const auto targets = vc::testing::fuzz_targets();
  const auto found =
      std::ranges::find(targets, name != nullptr ? name : "", &vc::testing::FuzzTarget::name);
  if (found == targets.end())
    throw std::invalid_argument("VAULTCARVER_FUZZ_TARGET names no target");
  return *found;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const vc::testing::FuzzTarget& target = chosen_target();
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
