#include "drawing/edit/by_hand.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text/strings.h"
#include "drawing/edit/edge_writer.h"
#include "drawing/edit/node_writer.h"
#include "drawing/edit/positions.h"
#include "drawing/edit/stacking.h"
#include "drawing/edit/tombstones.h"
#include "drawing/geometry/line_walk.h"
#include "drawing/scene/labels.h"

namespace vc::drawing {
namespace {

// Smaller letters, down to a point, and then more lines.
Result<void> fit_within(const Scene& scene, Element& text, Size room) {
  constexpr double kSmallestShare = 0.7;
  constexpr double kSmallestLetters = 12;
  const double size = text.get(field::kFontSize);
  const double least =
      std::min(size, std::max(kSmallestLetters, std::round(size * kSmallestShare)));
  for (int step = 0;; ++step) {
    const double letters = std::max(least, size - (step * std::ceil(size / 20)));
    text.set(field::kFontSize, letters);
    VC_TRY(const TextRuler ruler, ruler_of(text));
    const bool wraps = ruler.measure(unwrapped_text(text)).width > room.width;
    if (wraps || !text.get(field::kAutoResize)) text.set(field::kAutoResize, !wraps);
    if (wraps) text.set(field::kWidth, std::max(std::floor(room.width), 1.5 * letters));
    VC_CHECK(fit_text(scene, text));
    if (letters <= least || (text.box().height <= room.height + 1 &&
                             ruler.widest_word(unwrapped_text(text)) <= room.width)) {
      return {};
    }
  }
}

// For a text that had the box `was` in a shape: as much as leaves the others in it clear.
Size room_for_label(const Composition& before, const Element& shape, const Element& text,
                    const Box& was) {
  Size room = label_room(shape.figure().form, shape.box().size());
  if (before.contents_of(shape).size() > 1) room.height = before.box_of(text)->height;
  return {std::max(room.width, was.width), std::max(room.height, was.height)};
}

// The text keeps its font, and its place as seen from what it names.
Result<void> write_inferred_label(OpenEdit& edit, Element& item, Element& text,
                                  const std::string& label) {
  if (label == edit.view.label(text)) return {};
  if (trim(label).empty()) {
    leave_tombstones(edit.scene, {&text});
    return {};
  }
  const Composition& before = edit.follower().before();
  const Box was = text.box();
  VC_CHECK(write_free_text(edit, text, {.id = edit.view.name_of(text), .label = label}, false));
  const Box outer = *before.box_of(item);
  Point anchor{0.5, 0.5};  // the share of the text's box that stays where it is
  if (item.is_linear()) {
    const LineWalk walk(item.path().traced());
    const Point toward = unit(walk.at(walk.nearest_to(was.centre())) - was.centre());
    if (text.get(field::kAngle) == 0) anchor = anchor + (rounded(toward) * 0.5);
  } else if (before.caption_of(item) == &text) {
    anchor = {std::abs(was.centre().x - outer.centre().x) < std::abs(was.x - outer.x) ? 0.5 : 0, 1};
  } else {
    VC_CHECK(fit_within(edit.scene, text, room_for_label(before, item, text, was)));
    if (before.contents_of(item).size() > 1) text.set_tag(tags::kLabelOf, item.id());
    if (std::abs(was.centre().x - outer.centre().x) > 0.15 * outer.width) anchor.x = 0;
  }
  const Box is = text.box();
  Point corner{was.x + (anchor.x * (was.width - is.width)),
               was.y + (anchor.y * (was.height - is.height))};
  if (before.holder_of(text) == &item) {
    const Box inner =
        Box{outer.x, outer.y, item.box().width, item.box().height}.grown(-kLabelPadding);
    corner.x = std::max(inner.x, std::min(corner.x, inner.right() - is.width));
    corner.y = std::max(inner.y, std::min(corner.y, inner.bottom() - is.height));
  }
  text.move_by(corner - is.corner());
  for (const BoundElement& bound : text.bound_elements())
    edit.pending.rerouted.push_back(edit.scene.find(bound.id));
  return {};
}

}  // namespace

NodePatch without_repeats(OpenEdit& edit, const Element& node, NodePatch patch) {
  if (is_ours(node) && !patch.place) return patch;
  const Box box = node.box();
  const auto drop_if = [](std::optional<double>& given, double is) {
    if (given && std::abs(*given - is) < 0.011) given.reset();
  };
  drop_if(patch.x, box.x);
  drop_if(patch.y, box.y);
  drop_if(patch.width, box.width);
  drop_if(patch.height, box.height);
  const Element* inferred = edit.follower().before().inferred_label(node);
  if (patch.label == edit.view.label(inferred != nullptr ? *inferred : node)) patch.label.reset();
  const Node now = edit.view.node(node);
  if (patch.color == now.color) patch.color.reset();
  if (patch.shape == now.shape) patch.shape.reset();
  if (patch.font_size == now.font_size) patch.font_size.reset();
  if (patch.align == now.align) patch.align.reset();
  return patch;
}

Result<void> change_node(OpenEdit& edit, Element& node, NodePatch patch) {
  Element* text = edit.follower().before().inferred_label(node);
  const bool stays_a_shape = patch.shape != NodeShape::text && patch.shape != NodeShape::image;
  std::optional<std::string> label;
  if (text != nullptr && text->is_live() && stays_a_shape)
    label = std::exchange(patch.label, std::nullopt);
  if (text != nullptr && text->is_live() && stays_a_shape && (patch.font_size || patch.align)) {
    const Point centre = text->box().centre();
    VC_CHECK(write_free_text(
        edit, *text,
        {.font_size = std::exchange(patch.font_size, {}), .align = std::exchange(patch.align, {})},
        false));
    if (edit.follower().before().holder_of(*text) == &node)
      text->move_by(centre - text->box().centre());
  }
  VC_CHECK(write_node(edit, node, patch, false));
  if (label) VC_CHECK(write_inferred_label(edit, node, *text, *label));
  if (patch.color && node.is_shape())
    keep_contents_visible(edit.scene, edit.follower().before(), node);
  return ask_for_place(edit, node, patch);
}

Result<void> change_edge(OpenEdit& edit, Element& arrow, EdgePatch patch) {
  Element* text = edit.follower().before().inferred_label(arrow);
  if (text != nullptr && text->is_live() && patch.label) {
    VC_CHECK(write_inferred_label(edit, arrow, *text, *std::exchange(patch.label, std::nullopt)));
  }
  if (!is_ours(arrow) && patch.color == edit.view.color(arrow)) patch.color.reset();
  return write_edge(edit, arrow, patch);
}

}  // namespace vc::drawing
