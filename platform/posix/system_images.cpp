#include "platform/system_images.h"

namespace vc::platform {

SystemResult<std::vector<std::uint8_t>> decode_with_system(std::string_view /*bytes*/,
                                                           int /*width*/, int /*height*/) {
  return {.error = failure::unsupported};
}

}  // namespace vc::platform
