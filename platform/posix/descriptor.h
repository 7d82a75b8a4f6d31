#pragma once

// Between the typed interface and POSIX's numbers.

#include <cerrno>
#include <cstdint>

#include "platform/handle.h"
#include "platform/system_error.h"

namespace vc::platform {

inline constexpr SystemError kNoSuchCall{std::errc::function_not_supported};
inline constexpr SystemError kInvalidArgument{std::errc::invalid_argument};

inline int descriptor_of(const Handle& handle) {
  return static_cast<int>(handle.native());
}

// Of -1, a handle that is not open.
inline Handle adopt(int descriptor) {
  return Handle(NativeHandle{descriptor});
}

inline SystemError last_error() {
  return errno == EDQUOT ? failure::no_space : SystemError(std::errc{errno});
}

inline SystemError outcome(std::int64_t returned) {
  return returned < 0 ? last_error() : failure::none;
}

}  // namespace vc::platform
