// Which element is a part of which, and which lies in which box. A person may have copied or
// dragged anything since we wrote the file, so what can be seen counts for more than our tags.

#include <algorithm>
#include <map>
#include <set>

#include "drawing/scene/parts.h"
#include "drawing/scene/scene.h"
#include "drawing/scene/tags.h"

namespace vc::drawing {
namespace {

double area_of(const Box& box) {
  return box.width * box.height;
}

std::string inner_group(const Element& element) {
  const std::vector<std::string> groups = element.groups();
  return groups.empty() ? "" : groups.front();
}

}  // namespace

void Scene::link_parts() const {
  std::vector<Element*> parts = live();
  std::erase_if(parts, [](const Element* element) { return element->tag(tags::kPart).empty(); });
  if (parts.empty()) return;
  std::unordered_map<std::string, Element*> shapes;  // the first of each group
  for (Element* element : live()) {
    if (element->is_shape() && !element->tag(tags::kName).empty()) {
      shapes.try_emplace(inner_group(*element), element);
    }
  }
  shapes.erase("");
  std::set<std::pair<const Element*, std::string_view>> taken;
  for (Element* part : parts) {
    const std::string_view role = part->tag(tags::kPart);
    Element* owner = find(part->tag(tags::kOwner));
    if (role == role::kBackdrop || role == role::kHeading) {
      if (Element* frame = find(part->get(field::kFrameId))) owner = frame;
    } else if (role != role::kStartLabel && role != role::kEndLabel &&
               (owner == nullptr || inner_group(*owner) != inner_group(*part))) {
      const auto copy = shapes.find(inner_group(*part));
      if (copy != shapes.end()) owner = copy->second;
    }
    if (owner == nullptr || !owner->tag(tags::kPart).empty() ||
        !taken.emplace(owner, role).second) {
      continue;
    }
    part->links().owner = owner;
    owner->links().parts.push_back(part);
  }
}

void Scene::link_boxes() const {
  std::map<std::string_view, std::vector<std::pair<Box, Element*>>> boxes;  // by frame
  for (Element* element : order_) {
    if (element->is_box() && element->is_live()) {
      boxes[element->get(field::kFrameId)].emplace_back(element->box(), element);
    }
  }
  if (boxes.empty()) return;
  for (auto& [frame, within] : boxes) {
    std::ranges::stable_sort(within, {}, [](const auto& entry) { return area_of(entry.first); });
  }
  for (Element* element : live()) {
    const auto within = boxes.find(element->get(field::kFrameId));
    if (within == boxes.end() || element->type() == ElementType::frame ||
        whole_of(*element) != element || element->tag(tags::kPart) == role::kTitle) {
      continue;
    }
    const Box own = element->box();
    const Box core = element->has_points() ? own : Box::around(own.centre(), {});
    const auto smallest = std::ranges::find_if(within->second, [&](const auto& entry) {
      return entry.first.holds(core) && area_of(entry.first) > area_of(own);
    });
    if (smallest != within->second.end()) element->links().box = smallest->second;
  }
}

Element* Scene::frame_of(const Element& element) const {
  if (element.type() == ElementType::frame) return nullptr;
  const Element* whole = whole_of(element);
  Element* box = whole->links().box;
  if (box != nullptr && box->is_live() && box->is_box()) return box;
  Element* frame = find(element.get(field::kFrameId));
  return frame != nullptr && frame->type() == ElementType::frame ? frame : nullptr;
}

Element* Scene::owner_of(const Element& part) const {
  Element* owner = part.links().owner;
  return owner != nullptr && owner->is_live() ? owner : nullptr;
}

const Element* Scene::whole_of(const Element& element) const {
  if (const Element* owner = owner_of(element)) return owner;
  const Element* container = container_of(element);
  return container != nullptr ? container : &element;
}

std::vector<Element*> Scene::parts(const Element& owner) const {
  std::vector<Element*> parts = owner.links().parts;
  std::erase_if(parts,
                [&](const Element* part) { return !part->is_live() || owner_of(*part) != &owner; });
  return parts;
}

Element* Scene::part_of(const Element& owner, std::string_view role) const {
  for (Element* part : owner.links().parts) {
    if (part->tag(tags::kPart) == role && part->is_live() && owner_of(*part) == &owner) return part;
  }
  return nullptr;
}

Element& Scene::create_part(Element& owner, std::string_view role, ElementType type) {
  Element& part = create(std::string("part\n").append(owner.id()).append("\n").append(role), type);
  part.set_tag(tags::kPart, role);
  part.set_tag(tags::kOwner, owner.id());
  part.links().owner = &owner;
  std::erase(owner.links().parts, &part);
  owner.links().parts.push_back(&part);
  return part;
}

}  // namespace vc::drawing
