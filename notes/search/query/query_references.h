#pragma once

#include <string_view>

#include "notes/references/reference.h"

namespace vc::notes {

// The paths, file names, tags and properties in a query of Obsidian's search language.
References search_references(std::string_view source);

}  // namespace vc::notes
