#include "drawing/edit/stacking.h"

#include <algorithm>
#include <unordered_set>

#include "drawing/model/palette.h"
#include "drawing/render/color.h"

namespace vc::drawing {
namespace {

// The least contrast at which letters can be read, and a line seen.
constexpr double kLeastTextContrast = 3;
constexpr double kLeastLineContrast = 1.5;

std::optional<std::string> visible_color(std::string_view css) {
  const auto color = rendering::parse_color(css);
  return color && color->visible() ? std::optional(color->hex()) : std::nullopt;
}

bool has_fill(const Element& element) {
  return element.is_image() ||
         (element.is_shape() && visible_color(element.get(field::kBackgroundColor)));
}

std::optional<std::string> opaque_fill(const Element& element) {
  if (!element.is_shape() || element.get(field::kFillStyle) != FillStyle::solid)
    return std::nullopt;
  return element.get(field::kOpacity) < 60 ? std::nullopt
                                           : visible_color(element.get(field::kBackgroundColor));
}

std::string ground_in(const Scene& scene, const Composition& composition, const Element* shape) {
  for (; shape != nullptr; shape = composition.holder_of(*shape)) {
    if (auto fill = opaque_fill(*shape)) return *std::move(fill);
  }
  return visible_color(scene.background()).value_or("#ffffff");
}

void keep_legible(Element& element, const std::string& ground) {
  const auto ink = visible_color(element.get(field::kStrokeColor));
  if (ink && contrast_between(*ink, ground) <
                 (element.is_text() ? kLeastTextContrast : kLeastLineContrast))
    element.set(field::kStrokeColor, swatch_of(ground, ground)->label);
}

std::vector<Element*> with_label(const Scene& scene, Element& element) {
  Element* label = scene.label_of(element);
  return label != nullptr ? std::vector{&element, label} : std::vector{&element};
}

// The first that the shape would hide, of those painted since the last fill that it lies on.
const Element* first_hidden(const Scene& scene, const Element& shape,
                            const std::vector<Element*>& within) {
  const std::unordered_set<const Element*> is_within(within.begin(), within.end());
  const Box box = shape.figure().bounds();
  const Element* first = nullptr;
  for (const Element* other : scene.all()) {
    if (other == &shape) break;
    if (!other->is_live() || other->is_frame() || scene.whole_of(*other) != other) continue;
    const Box bounds = other->figure().bounds();
    if (is_within.contains(other)) return first != nullptr ? first : other;
    if (!bounds.overlaps(box)) continue;
    const bool ends_here = other->is_arrow() && shape.lists(other->id());
    if (has_fill(*other)) {
      first = nullptr;
    } else if (first == nullptr && !bounds.holds(box) && !ends_here && !is_ours(*other)) {
      first = other;
    }
  }
  return first;
}

}  // namespace

void keep_contents_visible(Scene& scene, const Composition& composition, Element& shape) {
  const std::vector<Element*> within = composition.all_within(shape);
  const std::string ground = ground_in(scene, composition, &shape);
  for (Element* item : within) {
    const bool is_elsewhere = ground_in(scene, composition, item) != ground || item->is_image();
    if (!item->is_live() || is_elsewhere) continue;
    for (Element* element : with_label(scene, *item)) keep_legible(*element, ground);
  }
  if (!has_fill(shape) || !scene.parts(shape).empty() || (within.empty() && is_ours(shape))) return;
  const Element* hidden = first_hidden(scene, shape, within);
  if (hidden == nullptr) return;
  // Not into the middle of another group.
  if (const std::string group = hidden->outer_group();
      !group.empty() && group != shape.outer_group()) {
    hidden = *std::ranges::find(scene.all(), group, &Element::outer_group);
  }
  scene.restack(with_label(scene, shape), hidden);
}

void lift_above_fills(Scene& scene, const Composition& composition,
                      const std::vector<Element*>& moved) {
  for (Element* node : moved) {
    if (node->is_new() || !node->is_live() || composition.box_of(*node) == node->box()) continue;
    const std::vector<Element*>& order = scene.all();
    std::unordered_set<const Element*> piece{node};
    for (const Element* item : composition.all_within(*node)) piece.insert(item);
    const Box box = node->box();
    const auto cover = std::find_if(order.rbegin(), order.rend(), [&](const Element* other) {
      return other == node || (other->is_shape() && other->is_live() && other->box().holds(box) &&
                               !piece.contains(other) && has_fill(*other));
    });
    if (*cover == node) continue;
    std::vector<Element*> lifted(order.begin(), cover.base());
    std::erase_if(
        lifted, [&](const Element* element) { return !piece.contains(scene.whole_of(*element)); });
    const auto next = std::find_if(cover.base(), order.end(), [&](const Element* other) {
      return scene.whole_of(*other) != *cover;
    });
    scene.restack(lifted, next != order.end() ? *next : nullptr);
  }
}

}  // namespace vc::drawing
