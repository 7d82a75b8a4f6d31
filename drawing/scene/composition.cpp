#include "drawing/scene/composition.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace vc::drawing {
namespace {

constexpr double kDrawingSlack = 6;  // how far a hand strays over an outline
constexpr double kArrowReach = 24;   // how far short of a shape a hand ends an arrow
constexpr double kLineReach = 12;

double box_area(const Box& box) {
  return box.width * box.height;
}

double shared_area(const Box& one, const Box& other) {
  return std::max(0.0, std::min(one.right(), other.right()) - std::max(one.x, other.x)) *
         std::max(0.0, std::min(one.bottom(), other.bottom()) - std::max(one.y, other.y));
}

// A text may run over the edges of its shape.
bool lies_in(const Element& item, const Box& inner, const Box& outer) {
  if (!item.is_text())
    return outer.grown(kDrawingSlack).holds(inner) && !inner.grown(1).holds(outer);
  return shared_area(inner, outer) > 0.6 * box_area(inner);
}

}  // namespace

bool is_ours(const Element& element) {
  return !element.tag(tags::kName).empty();
}

Composition::Composition(const Scene& scene, const GraphView& view)
    : scene_(&scene), items_(view.items()) {
  // What lies in what in a chart is the chart's own affair.
  std::erase_if(items_, [](const Element* item) { return !item->tag(tags::kMark).empty(); });
  for (Element* item : items_) {
    indices_[item] = parts_.size();
    parts_.push_back(
        {item, item->box(), item->figure().bounds(), view.kind_of(*item) == ItemKind::node});
    // Nothing looks for an arrow, and a long one would fill many cells.
    index_.add(item->is_arrow() ? Box::around(parts_.back().bounds.corner(), {})
                                : parts_.back().bounds);
  }
  find_holders();
  find_ends();
  find_labels();
}

const Composition::Part& Composition::part(const Element& item) const {
  static const Part kUnknown{};
  const auto found = indices_.find(&item);
  return found == indices_.end() ? kUnknown : parts_[found->second];
}

std::optional<Box> Composition::box_of(const Element& item) const {
  const Part& known = part(item);
  return known.element != nullptr ? std::optional(known.box) : std::nullopt;
}

bool Composition::is_follower(const Element& item) const {
  const Part& known = part(item);
  return item.is_arrow() || known.start != nullptr || known.end != nullptr ||
         (known.owner != nullptr && known.owner != known.holder);
}

const std::vector<Element*>& Composition::contents_of(const Element& shape) const {
  return part(shape).contents;
}

std::vector<Element*> Composition::all_within(const Element& shape) const {
  std::vector<Element*> within = contents_of(shape);
  for (std::size_t next = 0; next < within.size(); ++next) {
    const std::vector<Element*>& deeper = contents_of(*within[next]);
    within.insert(within.end(), deeper.begin(), deeper.end());
  }
  return within;
}

Element* Composition::met_by(const Element& line, ArrowEnd end) const {
  return end == ArrowEnd::start ? part(line).start : part(line).end;
}

void Composition::detach(const Element& item) {
  if (owner_of(item) == nullptr) return;
  Part& owner = part(std::exchange(part(&item).owner, nullptr));
  if (owner.label == &item) owner.label = nullptr;
  if (owner.caption == &item) owner.caption = nullptr;
}

void Composition::find_holders() {
  for (Part& inner : parts_) {
    double least = std::numeric_limits<double>::max();
    // A holder is the larger, so that no two hold each other.
    const double own = inner.element->is_text() ? 0 : box_area(inner.bounds);
    each_at(Box::around(inner.bounds.centre(), {}), [&](std::size_t item) {
      const Part& outer = parts_[item];
      const double area = box_area(outer.bounds);
      if (!outer.is_node || area >= least || area <= own || outer.element->is_text() ||
          !lies_in(*inner.element, inner.bounds, outer.bounds) ||
          depth_in(outer.element->figure().outline(), inner.bounds.centre()) <= 0) {
        return;
      }
      // What a caller put over a label has strayed there.
      const Element* label = scene_->label_of(*outer.element);
      if (label != nullptr && inner.is_node && is_ours(*inner.element) &&
          label->box().overlaps(inner.bounds)) {
        return;
      }
      least = area;
      inner.holder = outer.element;
    });
    if (inner.holder != nullptr) part(inner.holder).contents.push_back(inner.element);
  }
}

// The node with the nearest outline. A line that only runs about in a shape does not touch it.
Element* Composition::touched_by(const Part& line, Point tip, double reach) const {
  Element* touched = nullptr;
  double nearest = reach;
  each_at(Box::around(tip, {}).grown(reach), [&](std::size_t item) {
    const Part& node = parts_[item];
    if (!node.is_node || node.owner != nullptr || node.element == line.holder ||
        !node.bounds.grown(reach).holds(tip))
      return;
    if (node.element->is_text() && !line.element->is_arrow()) return;
    const double depth = depth_in(node.element->figure().outline(), tip);
    const bool is_card = std::ranges::all_of(node.contents, &Element::is_text);
    const bool is_within = depth > 0 && is_card && !node.bounds.holds(line.bounds);
    const double away = is_within ? std::min(depth, reach - 1) : std::abs(depth);
    if (away >= nearest) return;
    nearest = away;
    touched = node.element;
  });
  return touched;
}

void Composition::find_ends() {
  for (Part& line : parts_) {
    if (!line.element->is_linear() || (is_ours(*line.element) && !line.element->is_arrow()))
      continue;
    const auto met = [&](ArrowEnd end) -> Element* {
      Element* target = scene_->target_of(*line.element, end);
      if (target == nullptr) {
        const std::vector<Point> points = line.element->path().points;
        if (points.size() < 2 || distance(points.front(), points.back()) < kLineReach)
          return nullptr;
        return touched_by(line, end == ArrowEnd::start ? points.front() : points.back(),
                          line.element->is_arrow() ? kArrowReach : kLineReach);
      }
      target = scene_->find(scene_->whole_of(*target)->id());
      if (indices_.contains(target)) part(target).is_arrow_end = true;
      return target;
    };
    line.start = met(ArrowEnd::start);
    line.end = met(ArrowEnd::end);
  }
}

}  // namespace vc::drawing
