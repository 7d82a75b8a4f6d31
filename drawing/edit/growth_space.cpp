#include "drawing/edit/growth_space.h"

#include <algorithm>

#include "drawing/geometry/diagram.h"

namespace vc::drawing {
namespace {

constexpr double kGrowthGap = 24;  // enough for an arrow's head

bool meets_any(const std::vector<Box>& boxes, const Box& box) {
  return std::ranges::any_of(boxes, [&](const Box& other) { return other.overlaps(box); });
}

}  // namespace

GrowthSpace::GrowthSpace(const Scene& scene, const Element& element, const Box& furthest) {
  const Element* frame = scene.frame_of(element);
  if (frame != nullptr) frame_ = frame->box();
  const Box own = element.box();
  const Box near =
      (frame != nullptr ? furthest.united(frame_) : furthest).grown(kGrowthGap + kFramePadding);
  for (const Element* other : scene.all()) {
    if (other == &element || other == frame || !other->is_live() || other->is_arrow()) continue;
    const Box box = other->box();
    if (!box.overlaps(near) || box.holds(own) || own.holds(box) ||
        scene.whole_of(*other) != other) {
      continue;
    }
    neighbours_.push_back(box);
    if (frame != nullptr && !box.overlaps(frame_)) outside_frame_.push_back(box);
  }
}

bool GrowthSpace::allows(const Box& box) const {
  return !meets_any(neighbours_, box.grown(kGrowthGap)) &&
         !meets_any(outside_frame_, frame_.united(box.grown(kFramePadding)).grown(kGrowthGap / 2));
}

}  // namespace vc::drawing
