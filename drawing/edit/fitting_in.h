// Ends an edit of a drawing that has a layout already: places, makes room and routes.
#pragma once

#include "drawing/edit/open_edit.h"

namespace vc::drawing {

// One round of placing, making room and routing.
Result<void> fit_in(OpenEdit& edit, bool may_wait);
// What hangs on a node or frame that has only now been given a place.
Result<void> fit_in_the_rest(OpenEdit& edit);
Result<void> warn_of_overlaps(OpenEdit& edit);

}  // namespace vc::drawing
