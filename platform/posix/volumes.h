#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "platform/disk.h"

namespace vc::platform {

// That of the nearest folder which exists.
std::optional<std::uint64_t> device_of(Disk& disk, std::string path);

// The highest folder above `folder` that is on the same device.
std::string volume_top(Disk& disk, std::string folder);

}  // namespace vc::platform
