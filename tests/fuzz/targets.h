// Each of our parsers, with what must hold of its answer for any bytes.
#pragma once

#include <span>
#include <string_view>

namespace vc::testing {

struct FuzzTarget {
  std::string_view name;
  void (*run)(std::string_view bytes);  // throws if a property fails
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace vc::testing
