// The `link` of an element, as a caller may give it.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

namespace vc::drawing {

// A wikilink or an http(s) address stays as it is, and a vault path becomes a wikilink. Fails with
// `invalid_arguments` for any other scheme, and for what would break the Markdown lists.
Result<std::string> element_link(std::string_view given);

}  // namespace vc::drawing
