#pragma once

#include <string>

#include "base/error.h"

namespace vc::profiles {

// Cause and advice in one text. These profiles have no tool for the remedies that take one.
inline std::string describe_failure(const Error& error) {
  const char* otherwise = "The file must be mended in an editor.";
  return error.message + " " + (error.hint.empty() ? otherwise : error.hint);
}

}  // namespace vc::profiles
