#include "drawing/edit/paint.h"

#include "drawing/scene/parts.h"
#include "drawing/scene/tags.h"

namespace vc::drawing {
namespace {

constexpr std::string_view kUnseen = "transparent";

void paint_frame(const Scene& scene, Element& frame, const Swatch& swatch) {
  Element* ground = frame.is_box() ? &frame : scene.part_of(frame, role::kBackdrop);
  if (ground != nullptr) {
    ground->set(field::kBackgroundColor, swatch.wash);
    ground->set(field::kFillStyle, FillStyle::solid);
    // Excalidraw draws a frame's own line over that of its backdrop.
    ground->set(field::kStrokeColor, frame.is_box() ? swatch.outline : kUnseen);
  }
  for (Element* title : parts_of(scene, frame)) {
    if (title->is_text()) title->set(field::kStrokeColor, swatch.text);
  }
}

}  // namespace

Paint paint_of(const Scene& scene, const Element& shape) {
  const Element& filled = painted_element(scene, shape);
  const Element* outline = scene.part_of(shape, role::kOutline);
  return {std::string(filled.get(field::kBackgroundColor)),
          std::string((outline != nullptr ? *outline : shape).get(field::kStrokeColor)),
          filled.get(field::kFillStyle)};
}

void apply_paint(const Scene& scene, Element& shape, const Paint& paint) {
  const Element* filled = &painted_element(scene, shape);
  const Element* outline = scene.part_of(shape, role::kOutline);
  const Element* unseen = outline != nullptr ? &shape : scene.part_of(shape, role::kBand);
  const Element* dot = scene.part_of(shape, role::kDot);
  std::vector<Element*> all = scene.parts(shape);
  all.push_back(&shape);
  for (Element* each : all) {
    // A lifeline and its like have their colours from the chart.
    if (each->is_text() || (each != &shape && !each->tag(tags::kMark).empty())) continue;
    each->set(field::kStrokeColor, each == unseen ? kUnseen : paint.stroke);
    each->set(field::kBackgroundColor, each == filled ? paint.fill
                                       : each == dot  ? paint.stroke
                                                      : kUnseen);
    if (each == filled) each->set(field::kFillStyle, paint.fill_style);
  }
}

void apply_swatch(const Scene& scene, Element& element, const Swatch& swatch) {
  if (element.is_frame()) return paint_frame(scene, element, swatch);
  if (!element.is_shape()) {
    element.set(field::kStrokeColor, element.is_text() ? swatch.text : swatch.line);
    for (Element* text : parts_of(scene, element)) text->set(field::kStrokeColor, swatch.text);
    return;
  }
  apply_paint(scene, element, {swatch.fill, swatch.outline});
  if (Element* label = scene.label_of(element)) {
    const bool is_on_canvas = shape_of(scene, element) == NodeShape::actor;
    label->set(field::kStrokeColor,
               is_on_canvas ? swatch_of("", scene.background())->text : swatch.label);
  }
}

}  // namespace vc::drawing
