#include "platform/mapped_file.h"

namespace vc::platform {

// Nothing here stops another program from shortening a mapped file.
std::unique_ptr<MappedFile> map_file(Handle& /*file*/) {
  return nullptr;
}

}  // namespace vc::platform
