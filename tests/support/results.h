#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>
#include <utility>

#include "base/result.h"

namespace vc::testing {

inline void fail_with(const Error& error) {
  FAIL(std::string(reason_name(error.code)), ": ", error.message);
}

// The value; an error fails the test with its message.
template <typename T>
T must(Result<T> result) {
  if (!result) fail_with(result.error());
  return *std::move(result);
}

inline void must(const Result<void>& result) {
  if (!result) fail_with(result.error());
}

// The reason's name, or "ok".
template <typename T>
std::string outcome(const Result<T>& result) {
  return result ? "ok" : std::string(reason_name(result.error().code));
}

}  // namespace vc::testing
