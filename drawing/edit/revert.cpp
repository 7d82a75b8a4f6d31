#include "drawing/edit/revert.h"

#include <algorithm>
#include <set>

#include "base/json.h"
#include "base/text/strings.h"
#include "drawing/edit/drawing.h"
#include "drawing/edit/scene_geometry.h"
#include "drawing/scene/element_merge.h"
#include "drawing/scene/labels.h"
#include "drawing/scene/paint_order.h"

namespace vc::drawing {
namespace {

std::optional<Drawing> parsed_if_drawing(std::string_view path, std::string_view bytes) {
  if (!contains(bytes, "excalidraw")) return std::nullopt;
  Result<Drawing> drawing = Drawing::parse(path, bytes);
  if (!drawing || !drawing->file().is_marked()) return std::nullopt;
  return *std::move(drawing);
}

bool has_same_surroundings(const Drawing& one, const Drawing& other) {
  return one.file().header() == other.file().header() &&
         one.scene().background() == other.scene().background();
}

bool has_distinct_ids(const Scene& scene) {
  return std::ranges::all_of(
      scene.live(), [&](const Element* element) { return scene.find(element->id()) == element; });
}

// Each element that names one that is not there, with that one's id.
std::set<std::pair<std::string, std::string>> dangling_references(const Scene& scene) {
  std::set<std::pair<std::string, std::string>> dangling;
  for (const Element* element : scene.live()) {
    for (const std::string_view id :
         {element->get(field::kFrameId), element->get(field::kContainerId),
          element->bound_to(ArrowEnd::start), element->bound_to(ArrowEnd::end)}) {
      if (!id.empty() && scene.find(id) == nullptr) dangling.emplace(element->id(), id);
    }
  }
  return dangling;
}

class SceneReversal {
 public:
  // `result` starts as a copy of `current`.
  SceneReversal(const Scene& before, const Scene& after, const Scene& current, Scene& result)
      : before_(before), after_(after), current_(current), result_(result) {}

  // False on a conflict.
  bool run() {
    if (!remove_added() || !restore_changed() || has_new_dangling_reference()) return false;
    if (misindexed_elements(current_).empty() && misindexed_elements(before_).empty()) {
      repair_indices(result_);
    }
    // Now, or what is back in its frame would be given a new place in the order.
    result_.raise_versions();
    return static_cast<bool>(fit_to_later_work());
  }

 private:
  bool remove_added() {
    const GraphView then(after_);
    const GraphView since(current_);
    // An arrow follows the nodes that it joins, which is nobody's work on it.
    const auto is_only_rerouted = [&](const Element& arrow, const Element& now) {
      return then.kind_of(arrow) == ItemKind::edge && since.kind_of(now) == ItemKind::edge &&
             !keeps_ends(after_, current_, arrow) && then.edge(arrow) == since.edge(now);
    };
    for (const Element* added : after_.live()) {
      Element* now = result_.find(added->id());
      if (before_.find(added->id()) != nullptr || now == nullptr) continue;
      const Element& is = *current_.find(added->id());
      if (!keeps_values(*added, is) && !is_only_rerouted(*added, is)) return false;
      now->set(field::kIsDeleted, true);
    }
    return true;
  }

  bool restore_changed() {
    std::vector<const Element*> returning;
    for (const Element* was : before_.live()) {
      const Element* became = after_.find(was->id());
      Element* now = result_.find(was->id());
      if (became == nullptr) {
        if (now != nullptr && !keeps_values(*was, *now)) return false;
        if (now == nullptr) returning.push_back(was);
      } else if (was->json() != became->json()) {
        if (now == nullptr) {
          // It is gone anyway, and the edit only told it of its neighbours.
          if (keeps_values(*was, *became) && keeps_values(*became, *was)) continue;
          return false;
        }
        if (!revert_values(*was, *became, *now)) return false;
        if (now->is_regrouped() || was->get(field::kIndex) != became->get(field::kIndex)) {
          returning.push_back(was);
        }
      }
    }
    result_.recall(before_, returning);
    // An open view may hold the edit's version, even if the file no longer does.
    for (const Element* element : after_.all()) {
      Element* now = result_.find_even_deleted(element->id());
      if (now != nullptr && now->is_changed()) now->outdate(*element);
    }
    return true;
  }

  bool has_new_dangling_reference() const {
    auto tolerated = dangling_references(before_);
    tolerated.merge(dangling_references(current_));
    return !std::ranges::includes(tolerated, dangling_references(result_));
  }

  static bool is_unmoved(const Scene& then, const Scene& now, std::string_view id) {
    const Element* was = then.find(id);
    const Element* is = now.find(id);
    return was != nullptr && is != nullptr ? keeps_geometry(*was, *is) : was == is;
  }

  static bool keeps_ends(const Scene& then, const Scene& now, const Element& arrow) {
    return is_unmoved(then, now, arrow.bound_to(ArrowEnd::start)) &&
           is_unmoved(then, now, arrow.bound_to(ArrowEnd::end));
  }

  // Whether the arrow or label stands, with what it is attached to, as it once stood in `state`.
  bool fits_as_in(const Scene& state, const Element& element) const {
    const Element* then = state.find(element.id());
    if (then == nullptr || then->box() != element.box()) return false;
    if (element.is_arrow()) return keeps_ends(state, result_, element);
    return then->get(field::kText) == element.get(field::kText) &&
           then->get(field::kFontSize) == element.get(field::kFontSize) &&
           is_unmoved(state, result_, element.get(field::kContainerId));
  }

  // An arrow that was drawn since follows a node that goes back, and the like.
  Result<void> fit_to_later_work() {
    PendingChanges pending;
    for (Element* element : result_.live()) {
      const bool is_attached = element->is_arrow() || result_.container_of(*element) != nullptr;
      if (!is_attached || fits_as_in(before_, *element) || fits_as_in(current_, *element)) continue;
      if (element->is_arrow()) {
        pending.rerouted.push_back(element);
      } else {
        VC_CHECK(fit_text(result_, *element));
      }
    }
    if (pending.rerouted.empty()) return {};
    const GraphView view(result_);
    return settle_changes(result_, view, pending, view.layout());
  }

  const Scene& before_;
  const Scene& after_;
  const Scene& current_;
  Scene& result_;
};

}  // namespace

bool edits_elements(std::string_view path, std::string_view before, std::string_view after) {
  const std::optional<Drawing> was = parsed_if_drawing(path, before);
  const std::optional<Drawing> became = was ? parsed_if_drawing(path, after) : std::nullopt;
  if (!was || !became || !has_same_surroundings(*was, *became) || !has_distinct_ids(was->scene()) ||
      !has_distinct_ids(became->scene())) {
    return false;
  }
  return std::ranges::any_of(became->scene().all(), [&](const Element* element) {
    const Element* earlier = was->scene().find_even_deleted(element->id());
    return earlier == nullptr ? element->is_live()
                              : earlier->get(field::kVersion) < element->get(field::kVersion);
  });
}

std::optional<std::string> revert_drawing(std::string_view path, std::string_view before,
                                          std::string_view after, std::string_view current) {
  const std::optional<Drawing> was = parsed_if_drawing(path, before);
  const std::optional<Drawing> became = parsed_if_drawing(path, after);
  std::optional<Drawing> result = parsed_if_drawing(path, current);
  if (!was || !became || !result) return std::nullopt;
  const Scene unchanged = result->scene().copy();
  if (!SceneReversal(was->scene(), became->scene(), unchanged, result->scene()).run()) {
    return std::nullopt;
  }
  if (result->scene().to_json() == unchanged.to_json()) return std::string(current);
  for (const auto& [file_id, value] : was->file().lists().files) {
    if (result->embedded_file(file_id).empty()) result->embed_file(file_id, value);
  }
  return result->save();
}

bool is_same_drawing(std::string_view path, std::string_view one, std::string_view other) {
  const std::optional<Drawing> first = parsed_if_drawing(path, one);
  const std::optional<Drawing> second = first ? parsed_if_drawing(path, other) : std::nullopt;
  return first && second && has_same_surroundings(*first, *second) &&
         std::ranges::equal(
             first->scene().live(), second->scene().live(),
             [](const Element* then, const Element* now) { return keeps_values(*then, *now); });
}

}  // namespace vc::drawing
