#pragma once

#include <string_view>

#include "notes/references/reference.h"

namespace vc::query {

// The paths, tags and properties that a base's YAML names. Takes any bytes.
notes::References base_references(std::string_view yaml);

}  // namespace vc::query
