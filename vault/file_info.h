#pragma once

#include "platform/file_info.h"

namespace vc::vault {

using platform::FileInfo;
using platform::FileKind;
using platform::FolderEntry;

}  // namespace vc::vault
