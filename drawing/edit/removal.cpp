#include "drawing/edit/removal.h"

#include <algorithm>
#include <unordered_set>

#include "drawing/edit/tombstones.h"

namespace vc::drawing {
namespace {

// As opposed to a zone, which holds things that mean something without it.
bool is_card_of_writing(const Composition& composition, const Element& shape) {
  return shape.is_shape() &&
         std::ranges::all_of(composition.contents_of(shape), [](const Element* item) {
           return (item->is_text() || item->has_points()) && !item->is_arrow() && !is_ours(*item) &&
                  item->bound_elements().empty() && !item->get(field::kLocked);
         });
}

}  // namespace

Result<std::vector<std::string>> remove_items(OpenEdit& edit, const std::vector<std::string>& ids) {
  const Composition& before = edit.follower().before();
  std::vector<Element*> deleted;
  std::unordered_set<const Element*> is_deleted;
  const auto mark_deleted = [&](Element* element) {
    if (is_deleted.insert(element).second) deleted.push_back(element);
  };
  for (const std::string& id : ids) {
    VC_TRY(Element* const element, edit.view.require(id));
    mark_deleted(element);
    if (Element* label = before.inferred_label(*element)) mark_deleted(label);
    if (is_card_of_writing(before, *element))
      std::ranges::for_each(before.contents_of(*element), mark_deleted);
  }
  // By what the arrows and labels say, since a shape's own list may be incomplete.
  const std::vector<Element*> live = edit.scene.live();
  for (Element* element : live) {
    if (element->is_arrow() &&
        (is_deleted.contains(edit.scene.target_of(*element, ArrowEnd::start)) ||
         is_deleted.contains(edit.scene.target_of(*element, ArrowEnd::end)))) {
      mark_deleted(element);
    }
  }
  for (Element* element : live) {
    const Element* line = before.owner_of(*element);
    if (line != nullptr && line->is_linear() && is_deleted.contains(line)) mark_deleted(element);
  }
  std::vector<std::string> names;
  names.reserve(deleted.size());
  for (const Element* element : deleted) names.push_back(edit.view.name_of(*element));
  for (Element* element : live) {
    if (is_deleted.contains(edit.scene.container_of(*element))) mark_deleted(element);
  }
  leave_tombstones(edit.scene, deleted);
  return names;
}

}  // namespace vc::drawing
