// Gives what an edit has added the default look.
#pragma once

#include "drawing/edit/open_edit.h"

namespace vc::drawing {

// What is added to a drawing without tints stays as plain as the rest.
Result<void> dress_new_items(OpenEdit& edit, const Graph& graph);
// Gives a new root large letters, and each new node the colour of its branch.
Result<void> style_branches(OpenEdit& edit);

}  // namespace vc::drawing
