#pragma once

// Names that mean something else to Windows.

#include <string_view>

namespace vc::policy {

// Whether an absolute location starts with a drive or a share, as in "/C:/Notes".
bool is_windows_location(std::string_view location);

// As "NUL" and "com1.md" are.
bool is_windows_device(std::string_view name);

// Whether it has the form of a stream ("a.md:x"), a device, a pattern, a short name ("SECRET~1"),
// or a name whose last dots and spaces are dropped.
bool may_be_misread_by_windows(std::string_view name);

}  // namespace vc::policy
