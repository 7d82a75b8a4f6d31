#include "drawing/route/proposals.h"

namespace vc::drawing {

void propose_inward(const Surroundings& surroundings, RouteChoice& choice) {
  constexpr double kInset = 3;
  const bool from_frame = surroundings.source().box.holds(surroundings.target().box);
  const Figure& outer = from_frame ? surroundings.source() : surroundings.target();
  const Figure& inner = from_frame ? surroundings.target() : surroundings.source();
  if (!surroundings.is_frame_end(from_frame) || !outer.box.holds(inner.box)) return;
  const Figure rim{outer.box.grown(-kInset)};
  for (const Point outward : {Point{0, -1}, Point{0, 1}, Point{-1, 0}, Point{1, 0}}) {
    const Point across{outward.y, outward.x};
    for (const double share : {0.0, 0.5, -0.5}) {
      const Point inside =
          inner.box.centre() + (across * (share * half_extent_along(inner.box.size(), across)));
      ArrowPath path{{arrow_end(inner, inside, outward), rim.exit_point(inside, outward)}};
      if (from_frame) std::ranges::reverse(path.points);
      choice.propose(std::move(path), 4, share == 0 ? 0 : 30);
    }
  }
}

}  // namespace vc::drawing
