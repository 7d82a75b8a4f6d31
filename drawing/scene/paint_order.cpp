#include "drawing/scene/paint_order.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "drawing/scene/fractional_index.h"

namespace vc::drawing {
namespace {

using ElementSet = std::unordered_set<const Element*>;

// Sorted by `slot`, in which a settled element has three times its position, so that others can
// stand just before or after it.
struct PaintKey {
  std::size_t slot = 0;
  std::size_t group = 0;
  std::size_t owner = 0;
  bool is_label = false;

  auto operator<=>(const PaintKey&) const = default;
};

bool wants_place(const Element& element) {
  if (!element.is_live()) return element.is_new();
  return element.is_new() || (element.is_regrouped() &&
                              (element.has(field::kFrameId) || !element.outer_group().empty()));
}

ElementSet floating_elements(const Scene& scene) {
  ElementSet floating;
  ElementSet passed;
  for (const Element* element : scene.all()) {
    if (scene.container_of(*element) == nullptr && wants_place(*element)) floating.insert(element);
  }
  for (const Element* element : scene.all()) {
    passed.insert(element);
    const Element* container = element->is_live() ? scene.container_of(*element) : nullptr;
    if (container == nullptr) continue;
    const bool is_hidden = element->is_changed() && !passed.contains(container);
    if (element->is_new() || floating.contains(container) || is_hidden) floating.insert(element);
  }
  return floating;
}

std::unordered_map<const Element*, PaintKey> paint_keys(const Scene& scene,
                                                        const ElementSet& floating) {
  std::unordered_map<const Element*, PaintKey> keys;
  std::map<std::pair<std::string_view, std::string>, PaintKey> group_ends;  // by frame and group
  for (const Element* element : scene.all()) {
    const std::size_t position = keys.size() + 1;
    keys[element] = {3 * position, position, position};
    if (floating.contains(element) || !element->is_live()) continue;
    group_ends[{element->get(field::kFrameId), element->outer_group()}] = {(3 * position) + 1,
                                                                           position};
  }
  for (const Element* element : scene.all()) {
    if (!floating.contains(element) || scene.container_of(*element) != nullptr) continue;
    PaintKey& key = keys[element];
    if (const Element* frame = scene.frame_of(*element)) key.slot = keys[frame].slot - 1;
    if (std::string group = element->outer_group(); !group.empty()) {
      const PaintKey& end =
          group_ends.try_emplace({element->get(field::kFrameId), std::move(group)}, key)
              .first->second;
      key = {end.slot, end.group, key.owner};
    }
  }
  for (const Element* element : floating) {
    if (const Element* container = scene.container_of(*element)) {
      keys[element] = keys[container];
      keys[element].is_label = true;
    }
  }
  return keys;
}

// Gives each run of `needy` elements keys between those of its neighbours.
void assign_indices(const std::vector<Element*>& order, const ElementSet& needy) {
  std::string lower;
  std::vector<Element*> run;
  const auto flush = [&](std::string_view upper) {
    const std::vector<std::string> keys = indices_between(lower, upper, run.size());
    for (std::size_t i = 0; i < run.size(); ++i) run[i]->set(field::kIndex, keys[i]);
    run.clear();
  };
  for (Element* element : order) {
    const std::string_view index = element->get(field::kIndex);
    if (needy.contains(element)) {
      run.push_back(element);
    } else if (is_valid_index(index) && index > lower) {
      flush(index);
      lower = index;
    }
  }
  flush("");
}

bool uses_indices(const Scene& scene) {
  return std::ranges::any_of(scene.all(),
                             [](const Element* each) { return each->has(field::kIndex); });
}

}  // namespace

std::vector<Element*> settled_paint_order(const Scene& scene) {
  std::vector<Element*> order = scene.all();
  const ElementSet floating = floating_elements(scene);
  if (floating.empty()) return order;
  const auto keys = paint_keys(scene, floating);
  std::ranges::stable_sort(order, {}, [&](const Element* element) { return keys.at(element); });
  // In a file from before indices, Excalidraw numbers all elements itself.
  if (floating.size() == order.size() || uses_indices(scene)) assign_indices(order, floating);
  return order;
}

std::vector<Element*> misindexed_elements(const Scene& scene) {
  if (!uses_indices(scene)) return {};
  // The longest rising run stays: `ends[n]` is the best last element of a run of n + 1.
  std::vector<const Element*> ends;
  std::unordered_map<const Element*, const Element*> before;
  for (const Element* element : scene.all()) {
    const std::string_view index = element->get(field::kIndex);
    if (!is_valid_index(index)) continue;
    const auto place = std::ranges::lower_bound(
        ends, index, {}, [](const Element* end) { return end->get(field::kIndex); });
    before[element] = place == ends.begin() ? nullptr : *(place - 1);
    if (place == ends.end()) {
      ends.push_back(element);
    } else if ((*place)->get(field::kIndex) != index) {
      *place = element;
    }
  }
  ElementSet rising;
  for (const Element* at = ends.empty() ? nullptr : ends.back(); at != nullptr; at = before[at]) {
    rising.insert(at);
  }
  std::vector<Element*> misindexed = scene.all();
  std::erase_if(misindexed, [&](const Element* element) { return rising.contains(element); });
  return misindexed;
}

void repair_indices(const Scene& scene) {
  const std::vector<Element*> misindexed = misindexed_elements(scene);
  assign_indices(scene.all(), {misindexed.begin(), misindexed.end()});
}

}  // namespace vc::drawing
