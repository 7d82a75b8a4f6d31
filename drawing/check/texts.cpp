// The checks of whether texts have their true size, and fit where they are.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "drawing/check/inspection.h"
#include "drawing/scene/labels.h"

namespace vc::drawing {
namespace {

// Versions of Excalidraw and browsers differ by this much.
constexpr double kSizeTolerance = 2;
constexpr double kWidthToleranceShare = 0.02;

Result<void> check_text_size(Inspection& inspection, Element& text) {
  VC_TRY(const TextRuler ruler, ruler_of(text));
  const TextSize measured = ruler.measure(text.get(field::kText));
  const Size stored = text.box().size();
  const Element* container = inspection.scene().container_of(text);
  const bool may_be_wider = container == nullptr && !text.get(field::kAutoResize);
  const double excess = measured.width - stored.width;
  const bool wrong_width = (ruler.is_exact(unwrapped_text(text)) || stored.width == 0) &&
                           (may_be_wider ? excess : std::abs(excess)) >
                               std::max(kSizeTolerance, measured.width * kWidthToleranceShare);
  if (!wrong_width && std::abs(measured.height - stored.height) <= kSizeTolerance) return {};
  const std::string detail =
      fmt::format("It is stored as {:.0f} by {:.0f} but measures {:.0f} by {:.0f}.", stored.width,
                  stored.height, measured.width, measured.height);
  if (!inspection.mends("text-size", &text, detail)) return {};
  return fit_text(inspection.scene(), text);
}

Result<void> check_label_fit(Inspection& inspection, Element& shape, Element& label) {
  VC_TRY(const TextRuler ruler, ruler_of(label));
  const Figure figure = shape.figure();
  const Size room = label_room(figure.form, figure.box.size());
  // Both the stored lines, and the lines as they are wrapped again on opening.
  const TextSize stored = ruler.measure(label.get(field::kText));
  const TextSize wrapped = ruler.measure(ruler.wrap(unwrapped_text(label), room.width));
  const TextSize needed =
      ruler.is_exact(unwrapped_text(label))
          ? TextSize{std::max(stored.width, wrapped.width), std::max(stored.height, wrapped.height)}
          : TextSize{label.get(field::kWidth), stored.height};
  const double overflow = std::max(needed.width - room.width, needed.height - room.height);
  if (overflow > 2 * kLabelPadding &&
      inspection.mends("label-overflow", &shape,
                       fmt::format("Its label needs {:.0f} by {:.0f} and has {:.0f} by {:.0f}.",
                                   needed.width, needed.height, room.width, room.height))) {
    VC_TRY(const bool grew, grow_to_hold(shape, label));
    if (grew) inspection.pending().moved.push_back(&shape);
  }
  if (depth_in(shape.figure().outline(), label.box().centre()) < 0 &&
      inspection.mends("label-outside", &shape, "Its label lies outside it.")) {
    place_label(shape, label);
  }
  return {};
}

}  // namespace

Result<void> check_texts(Inspection& inspection) {
  for (Element* text : inspection.scene().live()) {
    if (!text->is_text() || text->get(field::kText).empty()) continue;
    VC_CHECK(check_text_size(inspection, *text));
    Element* container = inspection.scene().container_of(*text);
    if (container == nullptr || container->has_points()) continue;
    VC_CHECK(check_label_fit(inspection, *container, *text));
  }
  return {};
}

}  // namespace vc::drawing
