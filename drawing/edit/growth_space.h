// Whether an element can grow where it stands.
#pragma once

#include <vector>

#include "drawing/scene/scene.h"

namespace vc::drawing {

// What stands near an element, other than arrows, its own parts and what it lies in.
class GrowthSpace {
 public:
  // `furthest` holds every box that will be asked about.
  GrowthSpace(const Scene& scene, const Element& element, const Box& furthest);

  // Whether the element, and its frame with it, would keep clear of the others at this size.
  bool allows(const Box& box) const;

 private:
  std::vector<Box> neighbours_;
  std::vector<Box> outside_frame_;
  Box frame_;
};

}  // namespace vc::drawing
