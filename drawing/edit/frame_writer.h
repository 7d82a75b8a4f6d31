// Writes a frame's parent, title and colour.
#pragma once

#include "drawing/edit/open_edit.h"

namespace vc::drawing {

Result<void> add_frames(OpenEdit& edit, const std::vector<Frame>& frames);
Result<void> write_frame(OpenEdit& edit, Element& frame, const FramePatch& patch);

}  // namespace vc::drawing
