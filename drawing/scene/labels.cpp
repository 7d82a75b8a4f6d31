#include "drawing/scene/labels.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace vc::drawing {
namespace {

// How much of a shape's width and height the largest box inside it takes.
double inner_share(Form form) {
  if (form == Form::ellipse) return 1 / std::numbers::sqrt2;
  return form == Form::diamond ? 0.5 : 1;
}

// 0 at the left or top, 1 at the right or bottom.
double alignment_share(Alignment alignment) {
  return static_cast<int>(alignment) / 2.0;
}

Result<void> fit_free_text(Element& text) {
  const Box before = text.box();
  if (text.get(field::kAutoResize)) {
    VC_CHECK(wrap_text(text, std::numeric_limits<double>::infinity()));
    const double share = alignment_share(text.get(field::kTextAlign));
    text.move_by({(before.width - text.get(field::kWidth)) * share, 0});
  } else {
    VC_CHECK(wrap_text(text, before.width));
    // A single character can be wider than the room.
    text.set(field::kWidth, std::max(before.width, text.get(field::kWidth)));
  }
  return {};
}

}  // namespace

TextStyle text_style_of(const Element& text) {
  TextStyle style = with_css_font({static_cast<int>(text.get(field::kFontFamily)),
                                   text.get(field::kFontSize), text.get(field::kLineHeight)},
                                  text.get(field::kCssFont));
  if (style.line_height > 0) return style;
  // Old files leave it to be worked out from the height.
  const double line =
      text.size().height / static_cast<double>(text_lines(text.get(field::kText)).size());
  style.line_height = line > 0 ? std::min(line / style.size, field::kLineHeight.most)
                               : default_line_height(style.family);
  return style;
}

Result<TextRuler> ruler_of(const Element& text) {
  return TextRuler::open(text_style_of(text));
}

Size label_room(Form form, Size shape) {
  const auto room = [&](double side) {
    return (form == Form::rectangle ? side : std::round(side * inner_share(form))) -
           (2 * kLabelPadding);
  };
  return {room(shape.width), room(shape.height)};
}

Size size_with_room(Form form, Size room) {
  const auto side = [&](double inner) {
    return std::ceil((std::ceil(inner) + (2 * kLabelPadding)) / inner_share(form));
  };
  return {side(room.width), side(room.height)};
}

double least_arrow_label_width(const Element& text) {
  return 11 * text.get(field::kFontSize);
}

double arrow_label_width(const Element& arrow, const Element& text) {
  return std::max(0.7 * arrow.get(field::kWidth), least_arrow_label_width(text));
}

std::string_view unwrapped_text(const Element& text) {
  const std::string_view original = text.get(field::kOriginalText);
  return original.empty() ? text.get(field::kText) : original;
}

Result<void> wrap_text(Element& text, double width) {
  VC_TRY(const TextRuler ruler, ruler_of(text));
  const std::string_view unwrapped = unwrapped_text(text);
  const std::string lines =
      std::isinf(width) ? std::string(unwrapped) : ruler.wrap(unwrapped, width);
  const TextSize size = ruler.measure(lines);
  text.set(field::kText, lines);
  text.set(field::kWidth, size.width);
  text.set(field::kHeight, size.height);
  return {};
}

Result<void> fit_text(const Scene& scene, Element& text) {
  const Element* container = scene.container_of(text);
  if (container == nullptr) return fit_free_text(text);
  const Figure figure = container->figure();
  VC_CHECK(wrap_text(text, container->is_arrow()
                               ? arrow_label_width(*container, text)
                               : label_room(figure.form, figure.box.size()).width));
  place_label(*container, text);
  return {};
}

void place_label(const Element& container, Element& text) {
  const Size size = text.box().size();
  if (container.is_arrow()) {
    const ArrowPath path = container.path();
    if (!path.points.empty()) text.set_box(Box::around(path.label_centre(), size));
    return;
  }
  const Figure figure = container.figure();
  const Size room = label_room(figure.form, figure.box.size());
  const Point offset{
      (room.width - size.width) * (alignment_share(text.get(field::kTextAlign)) - 0.5),
      (room.height - size.height) * (alignment_share(text.get(field::kVerticalAlign)) - 0.5)};
  const Point centre = figure.box.centre();
  text.set_box(Box::around(rotated(centre + offset, centre, figure.angle), size));
}

Result<bool> grow_to_hold(Element& shape, Element& text) {
  VC_TRY(const TextRuler ruler, ruler_of(text));
  const Figure figure = shape.figure();
  const double least_width = size_with_room(figure.form, {1.5 * ruler.style().size, 0}).width;
  Size size{std::max(figure.box.width, least_width), figure.box.height};
  VC_CHECK(wrap_text(text, label_room(figure.form, size).width));
  if (text.get(field::kHeight) > label_room(figure.form, size).height) {
    size.height = size_with_room(figure.form, text.box().size()).height;
  }
  const bool grows = size != figure.box.size();
  if (grows) shape.set_box(Box::around(figure.box.centre(), size));
  place_label(shape, text);
  return grows;
}

}  // namespace vc::drawing
