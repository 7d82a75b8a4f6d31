#pragma once

// The user whom we run as.

#include <cstdint>
#include <string>

#include "platform/windows/win32.h"

namespace vc::platform {

// As in "S-1-5-21-...".
const std::string& user_identifier();

// For a file or folder that only this user and the system may use.
PSECURITY_DESCRIPTOR private_access();

// What `FileInfo::owner` can be.
inline constexpr std::uint32_t kOwnedByAnother = 0;
inline constexpr std::uint32_t kOwnedByUs = 1;

std::uint32_t owner_of(const Handle& file);

}  // namespace vc::platform
