// Giving one note the properties of another.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/result.h"

namespace vc::notes {

// What to do when both notes have a single value for one key, and they differ.
enum class PropertyClash : std::uint8_t { refuse, overwrite };

// `text` with the properties of `other`. Missing ones and comments are copied as they are written,
// and lists are joined. Fails with frontmatter_invalid, or with conflict, naming the property.
Result<std::string> with_properties_of(std::string text, std::string_view other,
                                       PropertyClash clash);

}  // namespace vc::notes
