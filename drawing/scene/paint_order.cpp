#include "drawing/scene/paint_order.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "drawing/scene/fractional_index.h"
#include "drawing/scene/parts.h"
#include "drawing/scene/tags.h"

namespace vc::drawing {
namespace {

using ElementSet = std::unordered_set<const Element*>;

// Sorted by `slot`, in which a settled element has three times its position, so that others can
// stand just before or after it.
struct PaintKey {
  std::size_t slot = 0;
  std::vector<std::size_t> path{};  // through its groups, from the outermost

  PaintKey then(std::size_t step) const {
    PaintKey key = *this;
    key.path.push_back(step);
    return key;
  }
  bool operator<(const PaintKey& other) const {
    return slot != other.slot ? slot < other.slot : path < other.path;
  }
};

// The last steps of the keys of one item's elements.
enum Stratum : std::uint8_t { kBehindOwner, kOwnerItself, kOwnersLabel, kBeforeOwner };

bool wants_place(const Element& element) {
  if (!element.is_live()) return element.is_new();
  return element.is_new() || element.is_revived() ||
         (element.is_regrouped() && (element.has(field::kFrameId) || !element.groups().empty()));
}

ElementSet floating_elements(const Scene& scene) {
  ElementSet floating;
  ElementSet passed;
  for (const Element* element : scene.all()) {
    if (scene.whole_of(*element) == element && wants_place(*element)) floating.insert(element);
  }
  for (const Element* element : scene.all()) {
    passed.insert(element);
    const Element* whole = scene.whole_of(*element);
    if (whole == element) continue;
    const bool is_hidden =
        scene.owner_of(*element) == nullptr && element->is_changed() && !passed.contains(whole);
    if (element->is_new() ||
        (element->is_live() && (floating.contains(whole) || is_hidden || element->is_revived()))) {
      floating.insert(element);
    }
  }
  return floating;
}

class PaintKeys {
 public:
  PaintKeys(const Scene& scene, const ElementSet& floating) : scene_(scene) {
    for (const Element* element : scene.all()) {
      const std::size_t position = positions_.size() + 1;
      positions_[element] = position;
      keys_[element] = {3 * position, {kOwnerItself}};
      if (floating.contains(element) || !element->is_live()) continue;
      first_members_.try_emplace(element->get(field::kFrameId), 3 * position);
      for (std::string& group : element->groups()) {
        groups_[{element->get(field::kFrameId), std::move(group)}] = {(3 * position) + 1};
      }
    }
    for (const bool items : {true, false}) {
      for (const Element* element : scene.all()) {
        if (!floating.contains(element) || (scene.whole_of(*element) == element) != items) continue;
        keys_[element] = items ? item_key(*element).then(kOwnerItself) : part_key(*element);
      }
    }
  }

  const PaintKey& of(const Element* element) const { return keys_.at(element); }

 private:
  PaintKey item_key(const Element& item) {
    const std::size_t position = positions_.at(&item);
    const std::string_view frame_id = item.get(field::kFrameId);
    const Element* frame = item.type() == ElementType::frame ? nullptr : scene_.find(frame_id);
    PaintKey key{frame != nullptr ? (3 * positions_.at(frame)) - 1 : 3 * position};
    std::vector<std::string> groups = item.groups();
    // A caller's group may cut across boxes, whose members must all lie above them.
    if (item.links().box != nullptr) std::erase(groups, item.outer_group());
    std::ranges::reverse(groups);
    for (std::string& group : groups) {
      key = groups_.try_emplace({frame_id, std::move(group)}, key.then(position)).first->second;
    }
    return key.then(item.is_box() ? 0 : position);
  }

  PaintKey part_key(const Element& part) const {
    const Element& whole = *scene_.whole_of(part);
    const bool is_behind = role::is_behind(part.tag(tags::kPart));
    PaintKey key = keys_.at(&whole);
    if (scene_.owner_of(whole) != nullptr) return key;  // the label of a part
    if (whole.type() == ElementType::frame) {
      const auto first = first_members_.find(whole.id());
      if (is_behind && first != first_members_.end()) key.slot = std::min(key.slot, first->second);
      return {key.slot - 1, {is_behind ? 0 : SIZE_MAX}};
    }
    const bool is_label = scene_.owner_of(part) == nullptr;
    if (const Element* label = scene_.label_of(whole);
        !is_label && !is_behind && label != nullptr && !label->is_new() && key.path.size() == 1) {
      key.slot = std::max(key.slot, keys_.at(label).slot);
    }
    key.path.back() = is_label ? kOwnersLabel : is_behind ? kBehindOwner : kBeforeOwner;
    return key;
  }

  const Scene& scene_;
  std::unordered_map<const Element*, std::size_t> positions_;
  std::unordered_map<const Element*, PaintKey> keys_;
  std::unordered_map<std::string_view, std::size_t> first_members_;      // slots, by frame
  std::map<std::pair<std::string_view, std::string>, PaintKey> groups_;  // by frame and group
};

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
  const PaintKeys keys(scene, floating);
  std::ranges::stable_sort(order, [&](const Element* one, const Element* other) {
    return keys.of(one) < keys.of(other);
  });
  // In a file from before indices, Excalidraw numbers all elements itself.
  if (floating.size() == order.size() || uses_indices(scene)) assign_indices(order, floating);
  return order;
}

std::vector<Element*> restacked_order(const Scene& scene, const std::vector<Element*>& elements) {
  const auto has_place = [](const Element* element) {
    return !element->is_new() && !element->is_revived();
  };
  const ElementSet is_stacked(elements.begin(), elements.end());
  std::vector<Element*> order;
  auto next = elements.begin();
  for (Element* element : scene.all()) {
    if (!is_stacked.contains(element)) order.push_back(element);
    if (!is_stacked.contains(element) || !has_place(element)) continue;
    // Each place goes to the next that had one, with the new ones round it.
    const auto end =
        std::find_if(std::find_if(next, elements.end(), has_place) + 1, elements.end(), has_place);
    order.insert(order.end(), next, end);
    next = end;
  }
  order.insert(order.end(), next, elements.end());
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
