#include "drawing/edit/element_style.h"

#include <algorithm>
#include <map>

#include "drawing/scene/tags.h"

namespace vc::drawing {
namespace {

using Votes = std::map<double, int>;

double most_voted(const Votes& votes, double fallback) {
  if (votes.empty()) return fallback;
  return std::ranges::max_element(votes, {}, &Votes::value_type::second)->first;
}

// One that Excalidraw brings along, and so measures alike everywhere.
bool is_bundled_family(double family) {
  return family == font_family::kVirgil || family == font_family::kCascadia ||
         (family >= font_family::kExcalifont && family <= font_family::kComicShanns);
}

}  // namespace

ElementStyle ElementStyle::of_style(DrawingStyle style) {
  if (style == DrawingStyle::sketch) return {};
  return {.roughness = 0, .font_family = font_family::kNunito};
}

ElementStyle ElementStyle::of_scene(const Scene& scene) {
  Votes roughnesses;
  Votes widths;
  Votes families;
  for (const Element* element : scene.live()) {
    // Our arrows are lighter or thicker than the pen.
    if (element->is_arrow() && !element->tag(tags::kName).empty()) continue;
    // A chart has strokes of its own, and rules its lesser parts.
    if (!element->tag(tags::kMark).empty() && !element->is_text()) {
      if (element->is_shape() && !element->tag(tags::kName).empty())
        ++roughnesses[std::min(element->get(field::kRoughness), 2.0)];
    } else if (element->is_shape() || element->is_arrow()) {
      ++roughnesses[std::min(element->get(field::kRoughness), 2.0)];
      ++widths[std::clamp(element->get(field::kStrokeWidth), 0.5, 4.0)];
    } else if (element->is_text() &&
               is_bundled_family(element->stored(field::kFontFamily).value_or(0))) {
      ++families[element->get(field::kFontFamily)];
    }
  }
  const ElementStyle usual;
  return {most_voted(roughnesses, usual.roughness), most_voted(widths, usual.stroke_width),
          static_cast<int>(most_voted(families, usual.font_family))};
}

void ElementStyle::apply(Element& element) const {
  element.set(field::kRoughness, element.is_frame() ? 0 : roughness);
  element.set(field::kStrokeWidth, stroke_width);
  if (!element.is_text()) return;
  element.set(field::kFontFamily, font_family);
  element.set(field::kLineHeight, default_line_height(font_family));
}

}  // namespace vc::drawing
