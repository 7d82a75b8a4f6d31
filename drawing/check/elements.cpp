// The checks of ids, fields and the references between elements.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>

#include "base/text/unicode.h"
#include "drawing/check/inspection.h"

namespace vc::drawing {
namespace {

constexpr std::array<ArrowEnd, 2> kBothEnds = {ArrowEnd::start, ArrowEnd::end};

bool has_slanted_segment(const std::vector<Point>& points) {
  return std::ranges::adjacent_find(points, [](Point from, Point to) {
           return std::abs(from.x - to.x) > 1 && std::abs(from.y - to.y) > 1;
         }) != points.end();
}

void check_geometry_fields(Inspection& inspection, Element& element) {
  const std::vector<Point> points = element.path().points;
  const bool is_measurable = element.is_text() || (element.has_points() && !points.empty());
  for (const NumberField& number : {field::kX, field::kY, field::kWidth, field::kHeight}) {
    if (element.stored(number)) continue;
    const std::string_view key = number.key;
    std::string detail = fmt::format("{} is not a number.", key);
    if (key.size() == 1 || !is_measurable) {
      inspection.report("bad-field", &element, std::move(detail));
    } else if (inspection.mends("bad-field", &element, std::move(detail))) {
      // A text is measured by a later check.
      element.set(number, key == field::kWidth.key ? element.box().width : element.box().height);
    }
  }
  const bool is_empty = element.get(field::kWidth) == 0 && element.get(field::kHeight) == 0;
  if (element.has_points() ? points.size() < 2 : is_empty && !element.is_text()) {
    inspection.report("dropped", &element,
                      element.has_points() ? "It has fewer than two points." : "It has no size.");
  }
  if (element.get(field::kElbowed) && has_slanted_segment(points) &&
      inspection.mends("elbow-slanted", &element, "A segment is neither level nor upright.")) {
    inspection.pending().rerouted.push_back(&element);
  }
}

void check_font_fields(Inspection& inspection, Element& text) {
  if (text.has(field::kCssFont)) return;  // the oldest files have one field for both
  if (text.stored(field::kFontSize).value_or(0) <= 0 &&
      inspection.mends("bad-field", &text, "fontSize is not a positive number.")) {
    text.set(field::kFontSize, TextStyle{}.size);
  }
  const double family = text.stored(field::kFontFamily).value_or(0.5);
  if (family != std::floor(family) &&
      inspection.mends("bad-field", &text, "fontFamily is not a whole number.")) {
    text.set(field::kFontFamily, TextStyle{}.family);
  }
}

// Excalidraw's programming interface takes these fields, and a file does not.
void check_shorthands(Inspection& inspection, Element& element, GraphPatch& labels) {
  const auto detail = [](const Field& shorthand) {
    return fmt::format("\"{}\" is a shorthand that files do not support.", shorthand.key);
  };
  if (element.has(field::kShorthandChildren))
    inspection.report("bad-field", &element, detail(field::kShorthandChildren));
  for (const auto& [key, end] : {std::pair{field::kShorthandStart, ArrowEnd::start},
                                 {field::kShorthandEnd, ArrowEnd::end}}) {
    if (!element.has(key)) continue;
    Element* target = inspection.scene().find(element.get(key));
    if (target == nullptr || !element.is_arrow()) {
      inspection.report("bad-field", &element, detail(key));
    } else if (inspection.mends("bad-field", &element, detail(key))) {
      element.erase(key);
      element.set_binding(end, Binding{std::string(target->id())});
      target->list(element.id(), "arrow");
      inspection.pending().rerouted.push_back(&element);
    }
  }
  if (!element.has(field::kShorthandLabel)) return;
  const std::string words(element.get(field::kShorthandLabel));
  if (words.empty() || (!element.is_shape() && !element.is_arrow())) {
    inspection.report("bad-field", &element, detail(field::kShorthandLabel));
  } else if (inspection.mends("bad-field", &element, detail(field::kShorthandLabel))) {
    element.erase(field::kShorthandLabel);
    if (inspection.scene().label_of(element) != nullptr) return;
    if (element.is_shape())
      labels.nodes.push_back({.id = std::string(element.id()), .label = words});
    if (element.is_arrow())
      labels.edges.push_back({.id = std::string(element.id()), .label = words});
  }
}

std::string names_nothing(std::string_view field, std::string_view id) {
  return fmt::format("{} names {}, which is not in the drawing.", field, quote(id));
}

void check_arrow_end(Inspection& inspection, Element& arrow, ArrowEnd end) {
  const std::string_view id = arrow.bound_to(end);
  if (id.empty()) return;
  Element* target = inspection.scene().target_of(arrow, end);
  if (target == nullptr) {
    if (inspection.mends("dangling", &arrow, names_nothing(binding_key(end), id))) {
      arrow.set_binding(end, std::nullopt);
    }
    return;
  }
  if (!target->lists(arrow.id()) &&
      inspection.mends(
          "one-sided", &arrow,
          fmt::format("{} names {}, which does not list it.", binding_key(end), quote(id)))) {
    target->list(arrow.id(), "arrow");
  }
  const ArrowPath path = arrow.path();
  if (path.style == PathStyle::elbow && !path.points.empty() && !arrow.has_fixed_point(end) &&
      inspection.mends("bad-field", &arrow,
                       fmt::format("{} lacks its fixedPoint.", binding_key(end)))) {
    arrow.set_binding(end, binding_to(*target, path, end));
  }
}

void check_container(Inspection& inspection, Element& text) {
  const std::string_view id = text.get(field::kContainerId);
  if (id.empty()) return;
  Element* container = inspection.scene().container_of(text);
  if (container == nullptr) {
    if (inspection.mends("dangling", &text, names_nothing("containerId", id))) {
      text.set(field::kContainerId, "");
    }
  } else if (!container->lists(text.id()) &&
             inspection.mends("one-sided", &text,
                              fmt::format("Its container {} does not list it.", quote(id)))) {
    if (inspection.scene().label_of(*container) == nullptr) {
      container->list(text.id(), "text");
    } else {
      text.set(field::kContainerId, "");
    }
  }
}

// A container's first label stays. Any other text that it lists is set free.
void check_listed_labels(Inspection& inspection, Element& container) {
  const Scene& scene = inspection.scene();
  const std::vector<BoundElement> listed = container.bound_elements();
  const auto is_label = [&](const BoundElement& item) {
    const Element* element = scene.find(item.id);
    return element != nullptr ? element->is_text() : item.type == "text";
  };
  Element* label = scene.label_of(container);
  bool has_stranger = false;
  for (const BoundElement& item : listed) {
    Element* text = scene.find(item.id);
    if (text == nullptr || !text->is_text() || text == label) continue;
    has_stranger = true;
    const bool is_bound = text->get(field::kContainerId) == container.id();
    const std::string detail =
        is_bound ? fmt::format("It lists {} as a second label, or not as a text.", quote(item.id))
                 : fmt::format("It lists the text {}, which is not bound to it.", quote(item.id));
    if (!inspection.mends("one-sided", &container, detail)) continue;
    if (!is_bound && !text->get(field::kContainerId).empty()) continue;
    if (label == nullptr) label = text;
    text->set(field::kContainerId, text == label ? container.id() : "");
  }
  if (!has_stranger || !inspection.repairs()) return;
  std::vector<BoundElement> kept = listed;
  std::erase_if(kept, is_label);
  if (label != nullptr) kept.push_back({std::string(label->id()), "text"});
  container.set_bound_elements(kept);
}

// Excalidraw binds a free text even to a deleted shape that lists it.
void check_tombstone(Inspection& inspection, Element& deleted) {
  for (const BoundElement& item : deleted.bound_elements()) {
    const Element* text = inspection.scene().find(item.id);
    if (text != nullptr && text->is_text() && text->get(field::kContainerId).empty() &&
        inspection.mends("one-sided", text, "A deleted shape lists it as its label.")) {
      deleted.unlist(item.id);
    }
  }
}

}  // namespace

void check_ids(Inspection& inspection) {
  Scene& scene = inspection.scene();
  std::unordered_set<std::string> seen;
  std::vector<Element*> unlistable;
  for (Element* element : scene.all()) {
    const std::string id(element->id());
    // The count makes each name another, so that no search for a free id grows long.
    const std::string name = fmt::format("{}\n{}", id, seen.size());
    if (id.empty() || !seen.insert(id).second) {
      if (inspection.mends("bad-id", element,
                           id.empty() ? "It has no id." : "Its id is used twice.")) {
        scene.rename(*element, name);
        seen.emplace(element->id());
      }
    } else if (element->is_live() && element->is_text() && !is_listable_id(id) &&
               inspection.drawing().file().is_markdown() &&
               inspection.mends("md-id", element, "A text needs an id of 8 letters or digits.")) {
      unlistable.push_back(element);
    }
  }
  scene.reissue_ids(unlistable);
}

Result<void> check_fields(Inspection& inspection) {
  GraphPatch labels;
  for (Element* element : inspection.scene().live()) {
    if (element->type() == ElementType::unknown) {
      inspection.report(
          "dropped", element,
          fmt::format("Excalidraw knows no type {}.", quote(element->get(field::kTypeName))));
      continue;
    }
    check_geometry_fields(inspection, *element);
    if (element->is_text()) check_font_fields(inspection, *element);
    check_shorthands(inspection, *element, labels);
  }
  if (labels.nodes.empty() && labels.edges.empty()) return {};
  Editor editor(inspection.drawing());
  VC_CHECK(editor.update(labels));
  return editor.finish();
}

void check_references(Inspection& inspection) {
  const Scene& scene = inspection.scene();
  for (Element* element : scene.live()) {
    const std::string_view frame = element->get(field::kFrameId);
    if (!frame.empty() && scene.find(frame) == nullptr &&
        inspection.mends("dangling", element, names_nothing("frameId", frame))) {
      element->set(field::kFrameId, "");
    }
    if (element->is_text()) check_container(inspection, *element);
    if (!element->is_arrow()) continue;
    for (const ArrowEnd end : kBothEnds) check_arrow_end(inspection, *element, end);
  }
  for (Element* element : scene.all()) {
    if (element->is_live()) {
      check_listed_labels(inspection, *element);
    } else {
      check_tombstone(inspection, *element);
    }
  }
}

}  // namespace vc::drawing
