#pragma once

#include <string_view>

#include "notes/formats/file_references.h"

namespace vc::structure {

// Reads every query language. `vault_folder` must outlive it.
notes::Reading full_reading(std::string_view vault_folder = {});

}  // namespace vc::structure
