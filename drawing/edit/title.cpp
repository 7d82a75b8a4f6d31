#include "drawing/edit/title.h"

#include <fmt/core.h>

#include <cmath>

#include "drawing/scene/graph_view.h"

namespace vc::drawing {
namespace {

constexpr double kGapBelowTitle = 32;

std::string title_spot(const Element& title) {
  return fmt::format("{:.0f},{:.0f}", title.get(field::kX) + 0.0, title.get(field::kY) + 0.0);
}

}  // namespace

bool follows_drawing(const Element& title) {
  return title.tag(tags::kPlaced).empty() || title.tag(tags::kPlaced) == title_spot(title);
}

void place_title(const Scene& scene) {
  Element* title = title_element(scene);
  if (title == nullptr || !follows_drawing(*title)) return;
  std::optional<Box> rest;
  for (const Element* element : scene.live()) {
    if (element != title) include(rest, element->figure().bounds());
  }
  const Box below = rest.value_or(Box{});
  const Box now = title->box();
  const Point offset{below.centre().x - now.centre().x, below.y - kGapBelowTitle - now.bottom()};
  const bool is_about_there = std::abs(offset.x) <= below.width / 4 &&
                              offset.y > -kGapBelowTitle / 2 && offset.y < 2 * kGapBelowTitle;
  if (is_about_there && !title->tag(tags::kPlaced).empty()) return;
  title->move_by(rounded(now.corner() + offset) - now.corner());
  title->set_tag(tags::kPlaced, title_spot(*title));
}

}  // namespace vc::drawing
