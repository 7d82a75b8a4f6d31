// Deletes items, with what hangs on them.
#pragma once

#include "drawing/edit/open_edit.h"

namespace vc::drawing {

// Gives the ids of the items that went.
Result<std::vector<std::string>> remove_items(OpenEdit& edit, const std::vector<std::string>& ids);

}  // namespace vc::drawing
