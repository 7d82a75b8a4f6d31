// Changes to which elements a scene has, made so that an open Obsidian merges them.

#include <algorithm>
#include <deque>
#include <unordered_set>
#include <utility>

#include "base/json.h"
#include "drawing/scene/fractional_index.h"
#include "drawing/scene/scene.h"
#include "drawing/scene/tags.h"

namespace vc::drawing {

void Scene::reissue_ids(const std::vector<Element*>& elements) {
  std::string last_index;
  for (const Element* element : order_) {
    const std::string_view index = element->get(field::kIndex);
    if (is_valid_index(index) && index > last_index) last_index = index;
  }
  std::unordered_map<std::string, std::string> new_ids;
  for (Element* element : elements) {
    auto tombstone = std::make_unique<Element>(Json(element->json()));
    tombstone->set(field::kIsDeleted, true);
    tombstone->set_bound_elements({});
    if (tombstone->has(field::kIndex)) {
      last_index = indices_between(last_index, "", 1).front();
      tombstone->set(field::kIndex, last_index);
    }
    rename(*element, tombstone->id());
    new_ids.emplace(tombstone->id(), element->id());
    adopt(std::move(tombstone));
  }
  const auto follow = [&](std::string_view id) {
    const auto found = new_ids.find(std::string(id));
    return found == new_ids.end() ? std::string(id) : found->second;
  };
  for (Element* element : live()) {
    std::vector<BoundElement> bound = element->bound_elements();
    for (BoundElement& item : bound) item.id = follow(item.id);
    element->set_bound_elements(bound);
    for (const ArrowEnd end : {ArrowEnd::start, ArrowEnd::end}) {
      element->retarget(end, follow(element->bound_to(end)));
    }
    for (const TextField& owner : {field::kContainerId, field::kFrameId}) {
      if (!element->get(owner).empty()) element->set(owner, follow(element->get(owner)));
    }
    element->set_tag(tags::kOwner, follow(element->tag(tags::kOwner)));
  }
}

void Scene::restack(const std::vector<Element*>& elements, const Element* next) {
  const std::unordered_set<const Element*> moving(elements.begin(), elements.end());
  if (moving.contains(next)) return;
  std::erase_if(order_, [&](const Element* element) { return moving.contains(element); });
  const auto place = std::ranges::find(order_, next);
  const auto index_from = [](const auto& begin, const auto& end) {
    const auto found = std::find_if(
        begin, end, [](const Element* each) { return is_valid_index(each->get(field::kIndex)); });
    return std::string(found != end ? (*found)->get(field::kIndex) : "");
  };
  const std::string lower = index_from(std::make_reverse_iterator(place), order_.rend());
  const std::string upper = index_from(place, order_.end());
  order_.insert(place, elements.begin(), elements.end());
  // Excalidraw numbers a scene that has no indices, or misplaced ones, by its order.
  if (upper.empty() ? lower.empty() : lower >= upper) return;
  const std::vector<std::string> indices = indices_between(lower, upper, elements.size());
  for (std::size_t i = 0; i < elements.size(); ++i) elements[i]->set(field::kIndex, indices[i]);
}

void Scene::recall(const Scene& earlier, const std::vector<const Element*>& elements) {
  std::unordered_set<const Element*> recalled;
  for (const Element* was : elements) {
    Element* element = find_even_deleted(was->id());
    if (element == nullptr) {
      element = &adopt(std::make_unique<Element>(Json::object({{"id", was->id()}})));
      element->set(field::kIsDeleted, true);
    }
    if (!element->is_live()) element->restore(Json(was->json()));
    recalled.insert(element);
  }
  for (const Element* element : live()) {
    const std::string file_id(element->get(field::kFileId));
    if (has_file(file_id) || !earlier.has_file(file_id)) continue;
    Json& files = (*document_)["files"];
    if (!files.is_object()) files = Json::object();
    files[file_id] = member(member(*earlier.document_, "files"), file_id);
  }
  has_surrogate_stand_ins_ |= earlier.has_surrogate_stand_ins_;

  // Each follows the nearest element before it that has stayed; null stands for the start.
  std::unordered_map<const Element*, std::vector<Element*>> followers;
  const Element* stayed = nullptr;
  for (const Element* was : earlier.order_) {
    Element* element = earlier.find(was->id()) == was ? find(was->id()) : nullptr;
    if (recalled.contains(element)) {
      followers[stayed].push_back(element);
    } else if (element != nullptr) {
      stayed = element;
    }
  }
  std::deque<Element*> waiting(followers[nullptr].begin(), followers[nullptr].end());
  for (Element* element : std::exchange(order_, {})) {
    if (recalled.contains(element)) continue;
    // What has come between since stays in front, if its index says so.
    const std::string_view index = element->get(field::kIndex);
    while (!waiting.empty() && (index.empty() || waiting.front()->get(field::kIndex) <= index)) {
      order_.push_back(waiting.front());
      waiting.pop_front();
    }
    order_.push_back(element);
    std::ranges::copy(followers[element], std::back_inserter(waiting));
  }
  order_.insert(order_.end(), waiting.begin(), waiting.end());
}

}  // namespace vc::drawing
