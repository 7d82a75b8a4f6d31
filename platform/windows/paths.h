#pragma once

// Between locations ("/C:/Notes", see platform/process.h) and the paths that Windows takes.

#include <string>
#include <string_view>

#include "platform/windows/win32.h"

namespace vc::platform {

// As in \\?\C:\Notes, which may be of any length. `path` is a location, or what a person may type.
std::wstring verbatim_path(const std::string& path);

// `path` is absolute, and may start with \\?\ or \??\.
std::string location_of(std::wstring_view path);

// With links resolved, and long names in their own case. Empty if the system does not tell.
std::string location_of(const Handle& file);

}  // namespace vc::platform
