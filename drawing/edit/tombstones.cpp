#include "drawing/edit/tombstones.h"

#include <algorithm>
#include <unordered_set>

#include "drawing/scene/parts.h"

namespace vc::drawing {

void leave_tombstones(const Scene& scene, const std::vector<Element*>& elements) {
  std::unordered_set<std::string> ids;
  std::vector<Element*> all = elements;
  for (const Element* element : elements) {
    std::ranges::copy(scene.parts(*element), std::back_inserter(all));
    if (!element->is_box()) continue;
    for (Element* member : scene.live()) {
      if (member->links().box == element) set_frame(scene, *member, scene.frame_of(*element));
    }
  }
  for (Element* element : all) {
    element->set(field::kIsDeleted, true);
    ids.emplace(element->id());
  }
  const auto is_deleted = [&](std::string_view id) {
    return !id.empty() && ids.contains(std::string(id));
  };
  for (Element* element : scene.live()) {
    std::vector<BoundElement> bound = element->bound_elements();
    if (std::erase_if(bound, [&](const BoundElement& item) { return is_deleted(item.id); }) > 0) {
      element->set_bound_elements(bound);
    }
    if (is_deleted(element->get(field::kFrameId))) element->set(field::kFrameId, "");
    for (const ArrowEnd end : {ArrowEnd::start, ArrowEnd::end}) {
      if (is_deleted(element->bound_to(end))) element->set_binding(end, std::nullopt);
    }
  }
}

}  // namespace vc::drawing
