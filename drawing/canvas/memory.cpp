#include "drawing/canvas/memory.h"

#include "base/json.h"

namespace vc::drawing {
namespace {

constexpr int kMemoryVersion = 1;
constexpr std::string_view kRememberedTags[] = {tags::kOrder, tags::kPlaced,    tags::kSource,
                                                tags::kAsked, tags::kInventory, tags::kRequest};

}  // namespace

CanvasMemory::CanvasMemory(std::string_view json) {
  const Json memory = parse_json(json).value_or(Json());
  if (number_member(memory, "version") != kMemoryVersion) return;
  layout_ = string_member(memory, "layout");
  for (const Json& item : array_member(memory, "items")) {
    auto& remembered = items_[std::string(string_member(item, "id"))];
    for (const std::string_view key : kRememberedTags)
      remembered.emplace_back(key, string_member(item, key));
  }
}

bool CanvasMemory::recall(std::string_view name, Element& element) const {
  if (element.is_shape()) element.set_tag(tags::kLayout, layout_);
  const auto found = items_.find(std::string(name));
  if (found == items_.end()) return false;
  for (const auto& [key, value] : found->second) element.set_tag(key, value);
  return true;
}

std::string CanvasMemory::of(const GraphView& view, bool with_layout) {
  Json items = Json::array();
  for (const Element* element : view.items()) {
    if (element->tag(tags::kSource).empty()) continue;
    Json& item = items.emplace_back(Json::object({{"id", view.name_of(*element)}}));
    for (const std::string_view key : kRememberedTags) {
      if (!element->tag(key).empty()) item[std::string(key)] = element->tag(key);
    }
  }
  if (items.empty() && (!with_layout || view.layout() == LayoutOptions{})) return {};
  Json memory{{"version", kMemoryVersion}, {"layout", layout_tag(view.layout())}};
  if (!items.empty()) memory["items"] = std::move(items);
  return dump_json(memory);
}

}  // namespace vc::drawing
