#include "drawing/edit/sizing.h"

#include <algorithm>
#include <cmath>

#include "drawing/layout/kinds.h"
#include "drawing/scene/labels.h"
#include "drawing/scene/silhouette.h"

namespace vc::drawing {
namespace {

struct Proportions {
  double line_length;  // in font sizes, before a label wraps
  Size margin;         // added to the room that the label needs
  Size least;
  double least_height_share;  // of the width, so that a round or pointed shape is not a sliver
};

Proportions proportions_of(NodeShape shape) {
  switch (shape) {
    case NodeShape::ellipse:
      return {8.5, {6, 10}, {120, 64}, 0.36};
    case NodeShape::circle:
      return {5, {2, 2}, {60, 60}, 1};
    case NodeShape::diamond:
      return {6.5, {2, 4}, {140, 88}, 0.48};
    case NodeShape::pill:
    case NodeShape::subroutine:
      return {11, {44, 20}, {120, 56}, 0};
    case NodeShape::hexagon:
    case NodeShape::parallelogram:
      return {11, {52, 20}, {140, 56}, 0};
    case NodeShape::cylinder:
      return {9, {26, 48}, {120, 80}, 0};
    case NodeShape::document:
      return {11, {26, 32}, {120, 68}, 0};
    case NodeShape::note:
      return {13, {32, 20}, {120, 56}, 0};
    case NodeShape::actor:
      return {8, {4, kActorHeight}, {60, 80}, 0};
    default:
      return {11, {26, 20}, {120, 56}, 0};
  }
}

// Sizes in steps make similar labels equally wide, and keep centres on whole pixels.
constexpr double kWidthStep = 20;
constexpr double kHeightStep = 4;
// In font sizes. A longer word, such as an address, is split.
constexpr double kLongestWholeWord = 21;
// A long text gets longer lines, to be about this many times as wide as high.
constexpr double kTextAspect = 3;
// For characters whose width depends on the reader's fonts.
constexpr double kUnknownFontSlack = 8;

double stepped_up(double value, double step) {
  return std::ceil(value / step) * step;
}

// The size of the text when wrapped into as few lines as fit `line_length`, as evenly as can be.
TextSize balanced_block(const TextRuler& ruler, std::string_view text, double line_length) {
  const double font_size = ruler.style().size;
  const TextSize whole = ruler.measure(text);
  double wide = std::max(line_length * font_size, std::sqrt(whole.width * font_size * kTextAspect));
  if (whole.width <= wide) return whole;
  double narrow = std::min(ruler.widest_word(text), kLongestWholeWord * font_size) + 1;
  wide = std::max(wide, narrow);
  TextSize best = ruler.measure(ruler.wrap(text, wide));
  while (wide - narrow > font_size / 2) {
    const double middle = (wide + narrow) / 2;
    const TextSize tried = ruler.measure(ruler.wrap(text, middle));
    if (tried.height > best.height) {
      narrow = middle;
    } else {
      wide = middle;
      best = tried;
    }
  }
  return best;
}

}  // namespace

Form form_of(NodeShape shape) {
  const ElementType type = element_type(shape);
  if (type == ElementType::ellipse) return Form::ellipse;
  return type == ElementType::diamond ? Form::diamond : Form::rectangle;
}

double natural_height(const TextRuler& ruler, std::string_view label, NodeShape shape,
                      double width) {
  const Form form = form_of(shape);
  const Proportions proportions = proportions_of(shape);
  const TextSize block = ruler.measure(ruler.wrap(label, label_room(form, {width, 0}).width));
  const double needed = size_with_room(form, {0, block.height + proportions.margin.height}).height;
  return stepped_up(
      std::max({needed, proportions.least.height, width * proportions.least_height_share}),
      kHeightStep);
}

Size natural_size(const TextRuler& ruler, std::string_view label, NodeShape shape,
                  LayoutType layout) {
  const Form form = form_of(shape);
  const Proportions proportions = proportions_of(shape);
  const double margin = proportions.margin.width + (ruler.is_exact(label) ? 0 : kUnknownFontSlack);
  const double stretch = shape == NodeShape::circle ? 1 : diagram_kind(layout).line_stretch;
  const TextSize block = balanced_block(ruler, label, proportions.line_length * stretch);
  const double needed = size_with_room(form, {block.width + margin, 0}).width;
  const double least = stepped_up(std::max(needed, proportions.least.width), kWidthStep);
  // The margin is room too, and a line may take a short word into it: find a width where none does.
  double width = least;
  for (const double extra : {0.0, -0.5, 0.5, 1.0, 2.0, 3.0}) {
    const double tried = least + (extra * kWidthStep);
    const double room = label_room(form, {tried, 0}).width;
    const TextSize lines = ruler.measure(ruler.wrap(label, room));
    if (lines.height <= block.height && room - lines.width >= margin * 0.6) {
      width = tried;
      break;
    }
  }
  while (shape == NodeShape::circle &&
         natural_height(ruler, label, shape, width) > stepped_up(width, kHeightStep)) {
    width += kWidthStep;
  }
  return {width, shape == NodeShape::circle ? width : natural_height(ruler, label, shape, width)};
}

double natural_text_width(const TextRuler& ruler, std::string_view text) {
  return balanced_block(ruler, text, 14).width;
}

}  // namespace vc::drawing
