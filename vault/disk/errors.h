#pragma once

#include <cstddef>
#include <string_view>

#include "base/result.h"
#include "platform/system_error.h"

namespace vc::vault {

// `io_error`, as in "Could not <action> "<path>": No space left on device."
Error io_error(platform::SystemError error, std::string_view action, std::string_view path);
// That error, if it is one.
Result<void> io_result(platform::SystemError error, std::string_view action, std::string_view path);

// Why `VaultRoot::read` failed, in the caller's terms.
Error read_error(platform::SystemError error, std::string_view path, std::size_t max_bytes);
Error missing_error(std::string_view noun, std::string_view path);
Error folder_error(std::string_view path);

// `conflict`: the vault is not as the plan saw it, and planning again may help.
Error stale_error(std::string_view path);

}  // namespace vc::vault
