#pragma once

#include <concepts>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

#include "base/error.h"

namespace vc {

// A value or the reason why there is none. Asking for the side that is absent throws.
template <typename T>
class [[nodiscard]] Result {
 public:
  template <typename From = T>
    requires std::convertible_to<From, T> && (!std::same_as<std::remove_cvref_t<From>, Error>) &&
             (!std::same_as<std::remove_cvref_t<From>, Result>)
  Result(From&& value) : state_(std::in_place_index<0>, std::forward<From>(value)) {}
  Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

  bool ok() const { return state_.index() == 0; }
  explicit operator bool() const { return ok(); }

  T& operator*() & { return std::get<0>(state_); }
  const T& operator*() const& { return std::get<0>(state_); }
  T&& operator*() && { return std::get<0>(std::move(state_)); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  T value_or(T fallback) && { return ok() ? *std::move(*this) : std::move(fallback); }

  const Error& error() const& { return std::get<1>(state_); }
  Error&& error() && { return std::get<1>(std::move(state_)); }

 private:
  std::variant<T, Error> state_;
};

// Success is `return {};`.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}

  bool ok() const { return !error_.has_value(); }
  explicit operator bool() const { return ok(); }

  const Error& error() const& { return error_.value(); }
  Error&& error() && { return std::move(error_).value(); }

 private:
  std::optional<Error> error_;
};

}  // namespace vc

#define VC_JOIN_TOKENS(a, b) a##b
#define VC_JOIN(a, b) VC_JOIN_TOKENS(a, b)
#define VC_TRY_AS(result, declaration, ...)      \
  auto result = (__VA_ARGS__);                   \
  if (!result) return std::move(result).error(); \
  declaration = *std::move(result)

// VC_TRY(const auto path, gate.for_read(text)); takes the value, or returns the error.
#define VC_TRY(declaration, ...) VC_TRY_AS(VC_JOIN(tried_, __COUNTER__), declaration, __VA_ARGS__)

// VC_CHECK(files.write(path, bytes)); returns the error, if any, and drops the value.
#define VC_CHECK(...)                                                                       \
  do {                                                                                      \
    if (auto vc_checked = (__VA_ARGS__); !vc_checked) return std::move(vc_checked).error(); \
  } while (false)
