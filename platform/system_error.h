#pragma once

#include <string>
#include <system_error>

namespace vc::platform {

// Why a call to the system failed, in terms that every system shares; false if it did not. The
// layers above decide which of these are errors to the user.
class SystemError {
 public:
  constexpr SystemError() = default;
  constexpr explicit SystemError(std::errc code) : code_(code) {}

  constexpr explicit operator bool() const { return code_ != std::errc{}; }
  bool operator==(const SystemError&) const = default;
  std::string message() const { return std::make_error_code(code_).message(); }

 private:
  std::errc code_{};
};

// Those that callers tell apart.
namespace failure {
inline constexpr SystemError none;
inline constexpr SystemError missing{std::errc::no_such_file_or_directory};
inline constexpr SystemError exists{std::errc::file_exists};
inline constexpr SystemError is_folder{std::errc::is_a_directory};
inline constexpr SystemError is_link{std::errc::too_many_symbolic_link_levels};
inline constexpr SystemError is_special{std::errc::no_such_device_or_address};
inline constexpr SystemError not_folder{std::errc::not_a_directory};
inline constexpr SystemError not_empty{std::errc::directory_not_empty};
inline constexpr SystemError name_too_long{std::errc::filename_too_long};
inline constexpr SystemError too_large{std::errc::file_too_large};
inline constexpr SystemError denied{std::errc::permission_denied};
inline constexpr SystemError not_permitted{std::errc::operation_not_permitted};
inline constexpr SystemError read_only{std::errc::read_only_file_system};
inline constexpr SystemError no_space{std::errc::no_space_on_device};
inline constexpr SystemError other_device{std::errc::cross_device_link};
inline constexpr SystemError busy{std::errc::resource_unavailable_try_again};
inline constexpr SystemError unsupported{std::errc::not_supported};
inline constexpr SystemError device{std::errc::io_error};
}  // namespace failure

template <class T>
struct SystemResult {
  T value{};
  SystemError error{};
};

}  // namespace vc::platform
