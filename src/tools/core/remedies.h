#pragma once

#include <string>

#include "base/error.h"

namespace vc::tools {

// The advice, and then the remedy in words that name this profile's tools.
std::string with_remedy(std::string advice, Remedy remedy);

// The error with its remedy spelt out in its hint, for whatever shows it.
Error worded(Error error);

}  // namespace vc::tools
