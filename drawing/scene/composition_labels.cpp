// Which loose text names which shape or line.

#include <algorithm>
#include <limits>
#include <tuple>

#include "drawing/geometry/line_walk.h"
#include "drawing/scene/composition.h"

namespace vc::drawing {
namespace {

constexpr double kLargestMark = 60;  // a crow's foot, a tick or a dot
constexpr double kDrawingGrain = 8;  // a hand makes no finer distinction
constexpr double kFarthestCaption = 48;
constexpr double kFarthestLineLabel = 32;

bool is_mark_sized(const Box& box) {
  return std::max(box.width, box.height) <= kLargestMark;
}

// How far from what it names a text of this size may stand.
double naming_reach(const Element& text, double farthest) {
  return std::clamp(1.25 * text.get(field::kFontSize), 16.0, farthest);
}

}  // namespace

bool Composition::is_loose_text(const Part& part) const {
  return part.is_node && part.owner == nullptr && part.element->is_text() &&
         !is_ours(*part.element) && !part.element->get(field::kText).empty();
}

void Composition::name(Part& item, Element* text) {
  if (text == nullptr) return;
  part(text).owner = item.element;
  if (item.label == nullptr) item.label = text;
  if (item.is_node && part(text).holder != item.element) item.caption = text;
}

Element* Composition::caption_above(const Part& shape) const {
  const Box& box = shape.bounds;
  Element* caption = nullptr;
  double nearest = std::numeric_limits<double>::max();
  each_at({box.x, box.y - kFarthestCaption, box.width, kFarthestCaption}, [&](std::size_t item) {
    const Part& text = parts_[item];
    if (text.holder != shape.holder || !is_loose_text(text)) return;
    const double gap = box.y - text.bounds.bottom();
    const double shared =
        std::min(box.right(), text.bounds.right()) - std::max(box.x, text.bounds.x);
    if (gap < -text.bounds.height / 2 || gap >= nearest ||
        gap > naming_reach(*text.element, kFarthestCaption) || shared < 0.6 * text.bounds.width) {
      return;
    }
    nearest = gap;
    caption = text.element;
  });
  return caption;
}

// The text that was last given as its label, or else the top one of those in the largest letters.
Element* Composition::headline_in(const Part& shape) const {
  Element* headline = nullptr;
  const auto rank = [&](const Element& text) {
    return std::tuple(text.tag(tags::kLabelOf) != shape.element->id(),
                      -std::round(text.get(field::kFontSize)),
                      std::round(part(text).bounds.y / kDrawingGrain), part(text).bounds.x);
  };
  for (Element* item : shape.contents) {
    if (is_loose_text(part(*item)) && (headline == nullptr || rank(*item) < rank(*headline)))
      headline = item;
  }
  return headline;
}

// Whether the shape is a card with this title, and not a zone round several things.
bool Composition::is_only_headline(const Part& shape, const Element& text) const {
  if (text.tag(tags::kLabelOf) == shape.element->id()) return true;
  if (shape.element->get(field::kStrokeStyle) != LineStyle::solid) return false;
  return std::ranges::all_of(shape.contents, [&](const Element* other) {
    if (other == &text || !part(*other).is_node) return true;
    return other->is_text() && other->get(field::kFontSize) < text.get(field::kFontSize);
  });
}

// The nearest text and line find each other first.
void Composition::label_lines() {
  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  for (std::size_t at = 0; at < parts_.size(); ++at) {
    const Part& line = parts_[at];
    const bool joins = line.element->is_arrow() || (line.start != nullptr && line.end != nullptr);
    if (!joins || scene_->label_of(*line.element) != nullptr) continue;
    std::optional<LineWalk> walk;
    index_.each_near(line.bounds.grown(kFarthestLineLabel), [&](std::size_t item) {
      const Part& text = parts_[item];
      if (!is_loose_text(text) || text.is_arrow_end) return;
      if (!walk) walk.emplace(line.element->path().traced());
      // A text beyond an end is what the line points at.
      const double along = walk->nearest_to(text.bounds.centre());
      if (along <= 0 || along >= walk->length()) return;
      const double gap = walk->gap_to(text.element->figure());
      if (gap > naming_reach(*text.element, kFarthestLineLabel) ||
          (text.holder != nullptr && !part(text.holder).bounds.holds(walk->at(along)))) {
        return;
      }
      pairs.emplace_back(gap, at, item);
    });
  }
  std::ranges::sort(pairs);
  for (const auto& [gap, line, text] : pairs) {
    if (parts_[line].label == nullptr && parts_[text].owner == nullptr)
      name(parts_[line], parts_[text].element);
  }
}

// Small strokes and blank shapes on a line that leads somewhere are part of it.
void Composition::find_marks() {
  for (const Part& line : parts_) {
    if ((line.start == nullptr && line.end == nullptr) || is_mark_sized(line.bounds) ||
        line.owner != nullptr)
      continue;
    std::optional<LineWalk> walk;
    index_.each_near(line.bounds.grown(kDrawingGrain), [&](std::size_t item) {
      Part& mark = parts_[item];
      const Element& element = *mark.element;
      const bool is_blank = element.is_shape() && mark.label == nullptr && !mark.is_arrow_end &&
                            scene_->label_of(element) == nullptr;
      const double size = std::max(mark.bounds.width, mark.bounds.height);
      const bool joins =
          mark.start != nullptr && mark.end != nullptr && !is_mark_sized(mark.bounds);
      const bool is_stroke = element.has_points() && !element.is_arrow() && !joins;
      const double largest = is_blank ? kLargestMark / 2 : is_stroke ? 1.5 * kLargestMark : -1;
      const double share = is_stroke && line.element->is_arrow() ? 1 : 0.5;
      if (size > largest || size >= share * std::max(line.bounds.width, line.bounds.height) ||
          mark.owner != nullptr || mark.holder != line.holder || is_ours(element)) {
        return;
      }
      if (!walk) walk.emplace(line.element->path().traced());
      if (walk->gap_to({mark.bounds}) <= kDrawingGrain) mark.owner = line.element;
    });
  }
}

void Composition::find_labels() {
  if (std::ranges::all_of(parts_, [](const Part& each) { return is_ours(*each.element); })) return;
  std::vector<Part*> shapes;
  for (Part& shape : parts_) {
    if (shape.is_node && shape.element->is_shape() && scene_->label_of(*shape.element) == nullptr)
      shapes.push_back(&shape);
  }
  const auto name_each = [&](const auto& find_text) {
    for (Part* shape : shapes) {
      if (shape->label == nullptr) name(*shape, find_text(*shape));
    }
  };
  name_each([&](const Part& shape) {
    Element* text = headline_in(shape);
    return text != nullptr && is_only_headline(shape, *text) ? text : nullptr;
  });
  name_each([&](const Part& shape) { return caption_above(shape); });
  // A zone's title stands above the rest, where it is not an arrow's.
  name_each([&](const Part& shape) {
    Element* text = headline_in(shape);
    const auto is_lower = [&](const Element* other) {
      return other == text || !part(*other).is_node ||
             part(*other).bounds.y > part(*text).bounds.centre().y;
    };
    return text != nullptr && std::ranges::all_of(shape.contents, is_lower) ? text : nullptr;
  });
  label_lines();
  name_each([&](const Part& shape) { return headline_in(shape); });
  for (Part* shape : shapes) {
    if (shape->label != nullptr && holder_of(*shape->label) == shape->element)
      name(*shape, caption_above(*shape));
  }
  find_marks();
  // A line that points at a shape's name means the shape, and one with a mark runs on through it.
  for (Part& line : parts_) {
    for (const ArrowEnd end : {ArrowEnd::start, ArrowEnd::end}) {
      Element*& met = end == ArrowEnd::start ? line.start : line.end;
      if (met == nullptr || scene_->target_of(*line.element, end) != nullptr) continue;
      Element* owner = owner_of(*met);
      if (owner == nullptr) continue;
      const std::vector<Point> points = line.element->path().points;
      const Point tip = end == ArrowEnd::start ? points.front() : points.back();
      if (!owner->is_linear()) {
        met = owner != line.holder ? owner : met;
      } else {
        met = met->is_text() ? nullptr : touched_by(line, tip, 1.5 * kLargestMark);
      }
    }
  }
}

}  // namespace vc::drawing
