#pragma once

#include "base/progress.h"
#include "base/result.h"
#include "drawing/render/display_list.h"

namespace vc::drawing::rendering {

// Fails with `limit_exceeded` if painting takes unreasonably long.
Result<Bitmap> rasterize(const DisplayList& list, const Viewport& viewport,
                         const Progress& progress);

}  // namespace vc::drawing::rendering
