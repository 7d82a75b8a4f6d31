// LZ-String's Base64 form, in which the Obsidian plugin stores a scene. Pure functions.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/result.h"

namespace vc::drawing {

// `text` is valid UTF-8. The result equals that of the JavaScript library, byte for byte.
std::string lz_compress(std::string_view text);

// Ignores white space. Gives UTF-8, with half a surrogate pair written as a JSON escape.
// Fails with `drawing_invalid`, or with `limit_exceeded` past `max_bytes`.
Result<std::string> lz_decompress(std::string_view packed, std::size_t max_bytes);

}  // namespace vc::drawing
