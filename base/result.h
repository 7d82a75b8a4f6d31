#pragma once

#include <new>
#include <optional>
#include <type_traits>
#include <utility>

#include "base/error.h"

namespace vc {

// Throws std::logic_error.
[[noreturn]] void throw_absent_side();

// A value or the reason why there is none. Asking for the side that is absent throws.
// It is a plain union, since a std::variant for each T made up a tenth of all that was compiled.
template <typename T>
class [[nodiscard]] Result {
 public:
  template <typename From = T>
    requires(!std::is_same_v<std::remove_cvref_t<From>, Error>) &&
                (!std::is_same_v<std::remove_cvref_t<From>, Result>) &&
                std::is_convertible_v<From, T>
  Result(From&& value) : value_(std::forward<From>(value)), is_ok_(true) {}
  Result(const Error& error) : error_(error) {}
  Result(Error&& error) : error_(std::move(error)) {}

  Result(const Result& other) { construct_from(other); }
  Result(Result&& other) noexcept { construct_from(std::move(other)); }
  Result& operator=(Result other) noexcept {
    destroy();
    construct_from(std::move(other));
    return *this;
  }
  ~Result() { destroy(); }

  bool ok() const { return is_ok_; }
  explicit operator bool() const { return is_ok_; }

  T& operator*() & {
    expect(true);
    return value_;
  }
  const T& operator*() const& {
    expect(true);
    return value_;
  }
  T&& operator*() && {
    expect(true);
    return std::move(value_);
  }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  T value_or(T fallback) && { return is_ok_ ? std::move(value_) : std::move(fallback); }

  const Error& error() const& {
    expect(false);
    return error_;
  }
  Error&& error() && {
    expect(false);
    return std::move(error_);
  }

 private:
  void expect(bool is_ok) const {
    if (is_ok_ != is_ok) throw_absent_side();
  }

  template <typename Other>
  void construct_from(Other&& other) {
    is_ok_ = other.is_ok_;
    if (is_ok_) {
      new (&value_) T(std::forward<Other>(other).value_);
    } else {
      new (&error_) Error(std::forward<Other>(other).error_);
    }
  }

  void destroy() {
    if (is_ok_) {
      value_.~T();
    } else {
      error_.~Error();
    }
  }

  union {
    T value_;
    Error error_;
  };
  bool is_ok_ = false;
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
