#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "platform/system_error.h"

namespace vc::platform {

// A GIF's first frame or a BMP, as rows of red, green, blue and alpha, by the system's own codecs.
// The size is what its header says. `unsupported` everywhere but on Windows.
SystemResult<std::vector<std::uint8_t>> decode_with_system(std::string_view bytes, int width,
                                                           int height);

}  // namespace vc::platform
