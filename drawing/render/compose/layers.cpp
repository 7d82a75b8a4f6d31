#include "drawing/render/compose/layers.h"

#include <algorithm>
#include <cmath>

#include "base/json.h"
#include "base/text/unicode.h"
#include "drawing/render/compose/arrowheads.h"
#include "drawing/render/compose/shapes.h"
#include "drawing/scene/labels.h"
#include "drawing/text/font_stack.h"

namespace vc::drawing::rendering {
namespace {

constexpr Color kFrameLine{0xbb, 0xbb, 0xbb};
constexpr Color kFrameName{0x99, 0x99, 0x99};
constexpr Color kFrameNameBeforeDarkening{0x7a, 0x7a, 0x7a};
constexpr Color kPlaceholderPaper{0xe7, 0xe7, 0xe7};
constexpr Color kPlaceholderInk{0x55, 0x55, 0x55};
constexpr Color kBareEmbed{0xd3, 0xd3, 0xd3};
constexpr std::size_t kLongestCaption = 300;

Box own_box(const Element& element) {
  const auto [width, height] = element.size();
  return {0, 0, width, height};
}

void append_marks(std::vector<Mark>& marks, std::vector<Mark> more) {
  std::ranges::move(more, std::back_inserter(marks));
}

Result<std::vector<Mark>> text_marks(std::string_view text, const TextStyle& style, Color color,
                                     const Box& box, Alignment align) {
  VC_TRY(const TextRuler ruler, TextRuler::open(style));
  VC_TRY(const FontStack* fonts, FontStack::open(style.family));
  Point anchor{box.x, box.y + ruler.baseline()};
  if (align != Alignment::start)
    anchor.x = align == Alignment::middle ? box.centre().x : box.right();
  std::vector<Mark> marks;
  for (const std::string_view line : text_lines(text)) {
    if (!line.empty()) {
      marks.emplace_back(TextMark{displayed_line(line), anchor, align, fonts, style.size, color});
    }
    anchor.y += style.size * style.line_height;
  }
  return marks;
}

// Wrapped and centred in a box, and made smaller until it fits.
Result<std::vector<Mark>> caption_marks(std::string_view caption, Size room, double size,
                                        Color color) {
  caption = first_characters(caption, kLongestCaption);
  for (TextStyle style{font_family::kHelvetica, size, 1.15};; style.size *= 0.8) {
    VC_TRY(const TextRuler ruler, TextRuler::open(style));
    const std::string text = ruler.wrap(caption, std::max(room.width - 20, room.width / 2));
    const double height = ruler.measure(text).height;
    if (height <= room.height || style.size < 1) {
      return text_marks(text, style, color, {0, (room.height - height) / 2, room.width, height},
                        Alignment::middle);
    }
  }
}

Result<std::vector<Mark>> embed_marks(const Element& given) {
  const Color ink = stroke_color(given).visible() ? stroke_color(given) : Color{};
  Element embed(Json(given.json()));
  if (!stroke_color(embed).visible() && !fill_color(embed).visible()) {
    embed.set(field::kRoughness, 0);
    embed.set(field::kBackgroundColor, kBareEmbed.hex());
    embed.set(field::kFillStyle, FillStyle::solid);
  }
  const std::string_view label = embed_label(embed);
  const double letters = std::clamp(static_cast<double>(count_utf16_units(label)), 2.0, 30.0);
  VC_TRY(std::vector<Mark> caption,
         caption_marks(label, embed.size(), embed.size().width / letters, ink));
  std::vector<Mark> marks = shape_marks(embed);
  append_marks(marks, std::move(caption));
  return marks;
}

Result<std::vector<Mark>> element_marks(const Element& element) {
  switch (element.type()) {
    case ElementType::line:
    case ElementType::arrow:
      return line_marks(element);
    case ElementType::freedraw:
      return freedraw_marks(element);
    case ElementType::text:
      return text_marks(element.get(field::kText), text_style_of(element), stroke_color(element),
                        own_box(element), element.get(field::kTextAlign));
    case ElementType::frame:
      return std::vector<Mark>{
          StrokeMark{rounded_rectangle(own_box(element), kFrameRadius), kFrameLine, 2}};
    case ElementType::embed:
      return embed_marks(element);
    case ElementType::image:
      return std::vector<Mark>{};
    default:
      return shape_marks(element);
  }
}

Box turned_ellipse_bounds(const Box& box, double angle) {
  const Point turn = heading(angle);
  return Box::around(box.centre(), {length({box.width * turn.x, box.height * turn.y}),
                                    length({box.width * turn.y, box.height * turn.x})});
}

// In the element's coordinates. Not for lines.
Box turned_bounds(const Element& element, Point pivot) {
  const Box box = own_box(element);
  if (element.type() == ElementType::ellipse)
    return turned_ellipse_bounds(box, element.get(field::kAngle));
  if (element.type() == ElementType::freedraw) {
    return polyline(element.points()).turned(pivot, element.get(field::kAngle)).bounds();
  }
  if (element.type() == ElementType::diamond) {
    const std::vector<Point> tips = {
        {pivot.x, 0}, {box.width, pivot.y}, {pivot.x, box.height}, {0, pivot.y}};
    return polyline(tips).turned(pivot, element.get(field::kAngle)).bounds();
  }
  return Figure{box, Form::rectangle, element.get(field::kAngle)}.bounds();
}

// Near the point that halves a curve's length. Excalidraw measures 19 of 20 pieces and takes them
// for the whole, which moves a label by a pixel or two.
Point halfway_along(const Cubic& curve) {
  constexpr int kPieces = 19;
  constexpr double kStep = 0.05;
  std::array<double, kPieces + 1> lengths{};
  for (int piece = 1; piece <= kPieces; ++piece) {
    lengths.at(piece) =
        lengths.at(piece - 1) + distance(curve.at((piece - 1) * kStep), curve.at(piece * kStep));
  }
  const double half = lengths.back() / 2;
  if (half == 0) return curve.from;
  const auto after = std::ranges::upper_bound(lengths, half);
  const double beyond = (*after - half) / (*after - *(after - 1));
  return curve.at((static_cast<double>(after - lengths.begin()) - beyond) / kPieces);
}

// Of either pass.
Cubic curve_ending_nearest(const Path& shaft, Point end) {
  return std::ranges::min(shaft.curves(), {},
                          [&](const Cubic& curve) { return distance(curve.to, end); });
}

}  // namespace

Result<Layer> element_layer(const Element& element, Color canvas) {
  Layer layer{.origin = element.origin(), .angle = element.get(field::kAngle)};
  layer.link = element.get(field::kLink);
  VC_TRY(layer.marks, element_marks(element));
  if (element.is_linear()) {
    const Path& shaft = std::get<StrokeMark>(layer.marks.back()).path;
    layer.pivot = shaft.bounds().centre();
    layer.bounds = shaft.turned(layer.pivot, element.get(field::kAngle)).bounds();
    append_marks(layer.marks, arrowhead_marks(element, shaft, canvas));
  } else {
    layer.pivot = (element.has_points() ? bounds_of(element.points()) : own_box(element)).centre();
    layer.bounds = turned_bounds(element, layer.pivot);
  }
  layer.bounds = layer.bounds.moved(layer.origin);
  return layer;
}

Result<Layer> frame_name_layer(const Element& frame, bool dark) {
  constexpr TextStyle kStyle{font_family::kHelvetica, 14, 1.25};
  constexpr double kGap = 3;
  const Box box = frame.box();
  VC_TRY(const TextRuler ruler, TextRuler::open(kStyle));
  std::string name(first_characters(frame.frame_title(), kLongestCaption));
  TextSize size = ruler.measure(name);
  if (size.width > box.width) {
    const auto cut_to = [&](std::size_t count) {
      return std::string(first_characters(name, count)) + "...";
    };
    std::size_t fitting = 0;
    for (std::size_t too_many = count_characters(name); fitting + 1 < too_many;) {
      const std::size_t tried = (fitting + too_many) / 2;
      (ruler.measure(cut_to(tried)).width > box.width ? too_many : fitting) = tried;
    }
    name = cut_to(fitting);
    size.width = box.width;
  }
  Layer layer{.bounds = {box.x, box.y - kGap - size.height, size.width, size.height}};
  VC_TRY(layer.marks, text_marks(name, kStyle, dark ? kFrameNameBeforeDarkening : kFrameName,
                                 layer.bounds, Alignment::start));
  return layer;
}

Point arrow_label_centre(const Element& arrow, const Layer& drawn) {
  const std::vector<Point> points = arrow.points();
  const std::size_t middle = points.size() / 2;
  Point centre = points[middle];
  if (points.size() % 2 == 0) {
    centre = midpoint(points[middle - 1], centre);
    if (points.size() > 2 && arrow.largest_corner_radius() && !arrow.get(field::kElbowed)) {
      const Path& shaft = std::get<StrokeMark>(drawn.marks.front()).path;
      centre = halfway_along(curve_ending_nearest(shaft, points[middle]));
    }
  }
  return drawn.origin + rotated(centre, drawn.pivot, drawn.angle);
}

Result<std::vector<Mark>> placeholder_marks(Size size, std::string_view label) {
  std::vector<Mark> marks{
      FillMark{rounded_rectangle({0, 0, size.width, size.height}, 0), kPlaceholderPaper}};
  VC_TRY(std::vector<Mark> caption,
         caption_marks(label, size, std::max(14.0, size.width / 30), kPlaceholderInk));
  append_marks(marks, std::move(caption));
  return marks;
}

std::string_view embed_label(const Element& embed) {
  return embed.get(field::kLink).empty() ? "Empty Web-Embed" : embed.get(field::kLink);
}

}  // namespace vc::drawing::rendering
