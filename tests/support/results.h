#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>
#include <type_traits>
#include <utility>

#include "base/result.h"

namespace vc::testing {

// The value; an error fails the test with its message.
template <typename T>
T must(Result<T> result) {
  if (!result) FAIL(std::string(reason_name(result.error().code)), ": ", result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

// The reason's name, or "ok".
template <typename T>
std::string outcome(const Result<T>& result) {
  return result ? "ok" : std::string(reason_name(result.error().code));
}

}  // namespace vc::testing
