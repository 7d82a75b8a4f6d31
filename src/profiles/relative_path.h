#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

namespace vc::profiles {

// A path as the `secondbrain` and `notes` profiles take it, ready for the gate: trimmed, with
// forward slashes and no "." segments. Where the gate would drop a leading slash, this refuses it.
Result<std::string> strictly_relative(std::string_view given);

}  // namespace vc::profiles
