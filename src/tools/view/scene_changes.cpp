#include "src/tools/view/scene_changes.h"

#include <algorithm>
#include <unordered_map>

#include "base/json.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/scene/element_merge.h"
#include "drawing/scene/graph_view.h"

namespace vc::tools {
namespace {

// Each outranks those before it.
enum class ItemChange : std::uint8_t { none, moved, edited };

struct SceneSide {
  explicit SceneSide(const drawing::Scene& seen) : scene(seen), view(seen) {}

  std::string name_of(const drawing::Element& item) const {
    constexpr std::size_t kMostCharacters = 60;
    const std::string label = join(split_words(view.label(item)), " ");
    return std::string(first_characters(label, kMostCharacters));
  }

  std::string label_of(const drawing::Element& item) const {
    std::string label = name_of(item);
    if (view.kind_of(item) != drawing::ItemKind::edge) {
      return label.empty() ? std::string(item.get(drawing::field::kTypeName)) : label;
    }
    return name_of(*scene.target_of(item, drawing::ArrowEnd::start)) + " → " +
           name_of(*scene.target_of(item, drawing::ArrowEnd::end)) +
           (label.empty() ? "" : ": " + label);
  }

  const drawing::Scene& scene;
  drawing::GraphView view;
};

ItemChange element_change(const drawing::Element& then, const drawing::Element* now) {
  if (now == nullptr) return ItemChange::edited;
  if (drawing::keeps_values(then, *now) && drawing::keeps_values(*now, then)) {
    return ItemChange::none;
  }
  const auto differs = [&](std::string_view key) {
    return member(then.json(), key) != member(now->json(), key);
  };
  const auto is_retied = [&](drawing::ArrowEnd end) {
    return then.bound_to(end) != now->bound_to(end);
  };
  const bool looks_different =
      std::ranges::any_of(std::array{"type", "originalText", "name", "link", "strokeColor",
                                     "backgroundColor", "strokeStyle", "fileId"},
                          differs) ||
      is_retied(drawing::ArrowEnd::start) || is_retied(drawing::ArrowEnd::end);
  return looks_different || drawing::keeps_geometry(then, *now) ? ItemChange::edited
                                                                : ItemChange::moved;
}

// By the id of the item that each changed label or part belongs to.
std::unordered_map<std::string_view, ItemChange> item_changes(const drawing::Scene& before,
                                                              const drawing::Scene& after) {
  std::unordered_map<std::string_view, ItemChange> changes;
  for (const drawing::Element* then : before.live()) {
    ItemChange& known = changes[before.whole_of(*then)->id()];
    known = std::max(known, element_change(*then, after.find(then->id())));
  }
  for (const drawing::Element* now : after.live()) {
    if (before.find(now->id()) == nullptr) changes[after.whole_of(*now)->id()] = ItemChange::edited;
  }
  return changes;
}

// A box round a slanting arrow would mostly mark other things.
void add_item_box(Json& entry, const char* side, const drawing::Element& item) {
  if (item.is_linear()) return;
  const drawing::Box box = item.box();
  entry[side] =
      Json::array({drawing::rounded_number(box.x, 1), drawing::rounded_number(box.y, 1),
                   drawing::rounded_number(box.width, 1), drawing::rounded_number(box.height, 1)});
}

}  // namespace

Json scene_changes(const drawing::Scene& before, const drawing::Scene& after) {
  const SceneSide earlier(before);
  const SceneSide later(after);
  const auto changes = item_changes(before, after);
  Json entries = Json::array();
  for (const drawing::Element* now : after.live()) {
    if (after.whole_of(*now) != now) continue;
    const drawing::Element* then = before.find(now->id());
    const auto known = changes.find(now->id());
    const ItemChange change = known != changes.end() ? known->second : ItemChange::edited;
    if (change == ItemChange::none) continue;
    const char* changed = change == ItemChange::moved ? "moved" : "edited";
    Json entry{{"change", then == nullptr ? "added" : changed}, {"label", later.label_of(*now)}};
    if (then != nullptr && earlier.name_of(*then) != later.name_of(*now)) {
      entry["was"] = earlier.label_of(*then);
    }
    if (then != nullptr) add_item_box(entry, "before", *then);
    add_item_box(entry, "after", *now);
    entries.push_back(std::move(entry));
  }
  for (const drawing::Element* then : before.live()) {
    if (before.whole_of(*then) != then || after.find(then->id()) != nullptr) continue;
    Json entry{{"change", "removed"}, {"label", earlier.label_of(*then)}};
    add_item_box(entry, "before", *then);
    entries.push_back(std::move(entry));
  }
  return entries;
}

}  // namespace vc::tools
