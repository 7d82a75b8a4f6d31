// Compares and merges states of one element. Opening a drawing rewrites much of its JSON (versions,
// new fields, rounding, the sizes of texts), and none of that counts as a change here.
#pragma once

#include "base/json_fwd.h"
#include "drawing/scene/element.h"

namespace vc::drawing {

// Whether `now` has every value of `then` that a person or a tool could have chosen.
bool keeps_values(const Element& then, const Element& now);

// Whether it also stands where it stood, with the same size, points and ends.
bool keeps_geometry(const Element& then, const Element& now);

// Takes the change from `before` to `after` out of `current`. False, with `current` half changed,
// if one of those values has changed again.
bool revert_values(const Element& before, const Element& after, Element& current);

}  // namespace vc::drawing
