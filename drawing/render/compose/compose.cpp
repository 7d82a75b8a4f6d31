#include "drawing/render/compose/compose.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/text/nearest.h"
#include "base/text/unicode.h"
#include "drawing/render/compose/layers.h"
#include "drawing/scene/labels.h"

namespace vc::drawing::rendering {
namespace {

// Lines, curves and letters. About 300 MB of them.
constexpr std::size_t kMostDetails = 5'000'000;
constexpr std::size_t kMostPointsInElement = 200'000;

std::size_t details_in(const Layer& layer) {
  std::size_t count = 0;
  for (const Mark& mark : layer.marks) {
    if (const auto* stroke = std::get_if<StrokeMark>(&mark)) count += stroke->path.steps().size();
    if (const auto* fill = std::get_if<FillMark>(&mark)) count += fill->path.steps().size();
    if (const auto* text = std::get_if<TextMark>(&mark)) count += text->text.size();
  }
  return count;
}

// Arrowheads, wobble and wide strokes reach past the bounds, and a text's stored size may be wrong.
Box ink_reach(const Element& element, const Layer& layer) {
  if (element.type() == ElementType::image) return layer.bounds;
  const auto [width, height] = element.size();
  if (element.type() == ElementType::text) {
    const double size = text_style_of(element).size;
    Box reach{0, 0, width, height};
    for (const Mark& mark : layer.marks) {
      const auto& line = std::get<TextMark>(mark);
      reach = reach.united(
          Box::around(line.anchor, {3 * size * static_cast<double>(line.text.size()), 4 * size}));
    }
    return rounded_rectangle(reach, 0)
        .turned(layer.pivot, layer.angle)
        .bounds()
        .moved(layer.origin);
  }
  const double wobble = element.get(field::kRoughness) * (4 + (std::max(width, height) / 50));
  const double pen = element.has_points() ? 25 + (5 * element.get(field::kStrokeWidth))
                                          : 3 * element.get(field::kStrokeWidth);
  return layer.bounds.grown(2 + wobble + pen);
}

bool shows_something(const Element& element) {
  if (element.has_points()) return element.points().size() >= (element.is_linear() ? 2U : 1U);
  if (element.is_text() && element.get(field::kText).empty()) return false;
  return element.type() != ElementType::unknown && element.size() != Size{};
}

std::string_view container_id(const Element& element) {
  return element.is_text() ? element.get(field::kContainerId) : "";
}

double opacity_of(const Element* element) {
  return element != nullptr ? element->get(field::kOpacity) / 100 : 1;
}

class LayerPlacer {
 public:
  LayerPlacer(const Scene& scene, Color canvas, bool dark)
      : elements_(scene.live()),
        canvas_(canvas),
        dark_(dark),
        shows_frame_names_(scene.shows_frame_names()) {
    std::erase_if(elements_, [](const Element* element) { return !shows_something(*element); });
    for (const Element* element : elements_) {
      if (!element->id().empty()) by_id_.try_emplace(element->id(), element);
    }
    for (const Element* element : elements_) {
      const Element* container = find(container_id(*element));
      if (container != nullptr &&
          (container->is_shape() || container->is_box() || container->is_arrow()))
        labels_.try_emplace(container, element);
    }
  }

  Result<std::vector<PlacedLayer>> place(const Progress& progress) && {
    std::size_t done = 0;
    // Embeds lie above everything else, as they are web pages on top of the canvas.
    for (const bool embeds : {false, true}) {
      for (const Element* element : elements_) {
        const bool is_label = label_of(find(container_id(*element))) == element;
        if (is_label || (element->type() == ElementType::embed) != embeds) continue;
        progress.report("Sketching", done++, elements_.size());
        VC_CHECK(progress.check());
        VC_CHECK(add(*element));
      }
    }
    return std::move(placed_);
  }

 private:
  const Element* find(std::string_view id) const {
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? nullptr : found->second;
  }

  const Element* label_of(const Element* container) const {
    const auto found = labels_.find(container);
    return found == labels_.end() ? nullptr : found->second;
  }

  const Element* frame_of(const Element& element) const {
    const Element* frame = find(element.get(field::kFrameId));
    return frame != nullptr && frame->type() == ElementType::frame &&
                   element.type() != ElementType::frame
               ? frame
               : nullptr;
  }

  Result<void> keep(const Element& element, Layer layer, const Element* frame, bool clipped) {
    details_ += details_in(layer);
    if (details_ > kMostDetails) {
      return limit_error("The drawing's detail", "5 million lines and letters",
                         "Split the drawing, or give its largest hatched shapes a solid fill.");
    }
    layer.reach = ink_reach(element, layer);
    if (clipped && !frame->box().holds(layer.reach.grown(kFrameRadius / 2)))
      layer.frame = frame->box();
    placed_.push_back(
        {&element, std::move(layer), opacity_of(&element) * opacity_of(frame), frame != nullptr});
    return {};
  }

  Result<void> add(const Element& element) {
    if (element.points().size() > kMostPointsInElement) {
      return limit_error(fmt::format("The element {}", quote(element.id())), "200,000 points",
                         "Split or delete it.");
    }
    VC_TRY(Layer layer, element_layer(element, canvas_));
    if (element.type() == ElementType::frame) {
      VC_TRY(Layer name, frame_name_layer(element, dark_));
      if (!shows_frame_names_) name.marks.clear();
      name.reach = name.bounds.grown(name.bounds.height);
      placed_.push_back({&element, std::move(name)});
    }
    const Element* frame = frame_of(element);
    const bool clipped = frame != nullptr && frame->box().overlaps(layer.bounds.grown(1));
    const Element* label = label_of(&element);
    if (label == nullptr) return keep(element, std::move(layer), frame, clipped);

    VC_TRY(Layer text, element_layer(*label, canvas_));
    if (element.type() == ElementType::arrow) {
      const Box box = Box::around(arrow_label_centre(element, layer), label->size());
      text.origin = box.corner();
      text.angle = 0;
      text.bounds = box;
      layer.hole = box;
    }
    VC_CHECK(keep(element, std::move(layer), frame, clipped));
    return keep(*label, std::move(text), frame, clipped);
  }

  std::vector<Element*> elements_;
  Color canvas_;
  bool dark_;
  bool shows_frame_names_;
  std::unordered_map<std::string_view, const Element*> by_id_;
  std::unordered_map<const Element*, const Element*> labels_;
  std::vector<PlacedLayer> placed_;
  std::size_t details_ = 0;
};

Error unknown_id_error(std::span<const PlacedLayer> layers, const std::string& id) {
  std::vector<std::string> known;
  for (const PlacedLayer& placed : layers) {
    if (known.empty() || known.back() != placed.element->id())
      known.emplace_back(placed.element->id());
  }
  return {Errc::element_missing,
          fmt::format("The drawing shows no element {}.{}", quote(id),
                      did_you_mean(nearest_names(id, known))),
          "Read the drawing for its ids."};
}

}  // namespace

Result<std::vector<PlacedLayer>> place_layers(const Scene& scene, Color canvas, bool dark,
                                              const Progress& progress) {
  return LayerPlacer(scene, canvas, dark).place(progress);
}

Result<Box> covered_area(std::span<const PlacedLayer> layers, std::span<const std::string> ids) {
  const std::unordered_set<std::string_view> wanted(ids.begin(), ids.end());
  std::unordered_set<std::string_view> seen;
  std::optional<Box> area;
  for (const PlacedLayer& placed : layers) {
    const Element& element = *placed.element;
    if (wanted.contains(element.id())) seen.insert(element.id());
    const bool named = wanted.contains(element.id()) || wanted.contains(container_id(element));
    // A frame stands for its members, which it clips.
    if (ids.empty() ? !placed.in_frame : named) include(area, placed.layer.bounds);
  }
  for (const std::string& id : ids) {
    if (!seen.contains(id)) return unknown_id_error(layers, id);
  }
  return area.value_or(Box{});
}

Layer finished_layer(PlacedLayer placed, bool dark) {
  const auto finish = [&]<typename Kind>(Kind& mark) {
    if constexpr (std::is_same_v<Kind, ImageMark>) {
      mark.opacity = placed.opacity;
      return mark.opacity > 0;
    } else {
      mark.color = (dark ? for_dark_theme(mark.color) : mark.color).faded(placed.opacity);
      return mark.color.visible();
    }
  };
  std::vector<Mark> visible;
  visible.reserve(placed.layer.marks.size());
  for (Mark& mark : placed.layer.marks) {
    if (std::visit(finish, mark)) visible.push_back(std::move(mark));
  }
  placed.layer.marks = std::move(visible);
  return std::move(placed.layer);
}

}  // namespace vc::drawing::rendering
