#include "drawing/edit/node_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/hash.h"
#include "base/text/unicode.h"
#include "drawing/edit/card_writer.h"
#include "drawing/edit/growth_space.h"
#include "drawing/edit/link_text.h"
#include "drawing/edit/part_writer.h"
#include "drawing/edit/positions.h"
#include "drawing/edit/sizing.h"
#include "drawing/edit/tombstones.h"
#include "drawing/format/label_text.h"
#include "drawing/scene/labels.h"
#include "drawing/scene/parts.h"

namespace vc::drawing {
namespace {

constexpr double kLargestNewImage = 280;
constexpr double kLeastSide = 8;
constexpr double kFurthestCoordinate = 1e6;
constexpr std::size_t kFileIdLength = 40;

Error bad_node(std::string_view id, std::string_view fault, std::string remedy) {
  return {Errc::invalid_arguments, fmt::format("The node {} {}.", quote(id), fault),
          std::move(remedy)};
}

Result<void> check_node_numbers(const NodePatch& patch) {
  const auto within = [](std::optional<double> value, double least) {
    return !value || (*value >= least && *value <= kFurthestCoordinate);
  };
  if (within(patch.x, -kFurthestCoordinate) && within(patch.y, -kFurthestCoordinate) &&
      within(patch.width, kLeastSide) && within(patch.height, kLeastSide)) {
    return {};
  }
  return bad_node(patch.id, "has a position or size out of range",
                  "Keep x and y within a million of 0, and width and height from 8 to a million.");
}

// What a node's compartments take below its label. Empty if it has none.
Size compartments_size(const Scene& scene, const Element& node) {
  Size size;
  for (std::size_t i = 0; scene.part_of(node, role::rule(i)) != nullptr; ++i) {
    const Size own = compartment_size(columns_of(scene, node, i));
    size = {std::max(size.width, 4 * std::ceil(own.width / 4)), size.height + own.height};
  }
  return size;
}

// The size that a new node with this one's shape and words would get. With compartments, the height
// is left to them.
Result<Size> natural_size_of(const Scene& scene, const Element& shape, LayoutType layout) {
  const Element* label = scene.label_of(shape);
  VC_TRY(const TextRuler ruler, label != nullptr ? ruler_of(*label) : TextRuler::open());
  const Size size = natural_size(ruler, label != nullptr ? unwrapped_text(*label) : "",
                                 shape_of(scene, shape), layout);
  const Size rows = compartments_size(scene, shape);
  return rows.empty() ? size : Size{std::max(size.width, rows.width), 0};
}

// A shape with no room for its label's natural size takes more lines, if that lets it stay.
Result<Size> size_that_fits(const Scene& scene, const Element& shape, const Element& label,
                            Size natural) {
  constexpr double kNarrowingStep = 20;
  const Box now = shape.box();
  const NodeShape kind = shape_of(scene, shape);
  if (natural.width <= now.width || natural.empty() || kind == NodeShape::circle) return natural;
  VC_TRY(const TextRuler ruler, ruler_of(label));
  const std::string text(unwrapped_text(label));
  const Form form = shape.figure().form;
  const Size largest{natural.width,
                     std::max(natural.height, natural_height(ruler, text, kind, now.width))};
  const GrowthSpace room(scene, shape, Box::around(now.centre(), largest));
  for (Size size = natural;
       size.width >= now.width && ruler.widest_word(text) <= label_room(form, size).width;) {
    if (room.allows(Box::around(now.centre(), size))) return size;
    size.width -= kNarrowingStep;
    size.height = natural_height(ruler, text, kind, size.width);
  }
  return natural;
}

void set_size(Element& element, Size size) {
  element.set(field::kWidth, size.width);
  element.set(field::kHeight, size.height);
}

// Rectangles, ellipses and diamonds turn into one another in place.
bool is_same_sort(const Element& node, NodeShape shape) {
  if (shape == NodeShape::text || shape == NodeShape::image)
    return node.type() == element_type(shape);
  return node.is_shape();
}

// Turns a node into another sort of element, under the same id and with the same arrows.
void rebuild_node(OpenEdit& edit, Element& node, NodePatch& patch) {
  if (*patch.shape == NodeShape::text) edit.listed.push_back(&node);
  const Node old = edit.view.node(node);
  if (!patch.label && *patch.shape != NodeShape::image) {
    patch.label = old.label->empty() && !node.is_shape() ? old.id : old.text();
  }
  if (!patch.color) patch.color = old.color;
  if (!patch.font_size) patch.font_size = old.font_size;
  leave_tombstones(edit.scene, parts_of(edit.scene, node));
  node.convert(element_type(*patch.shape));
  node.set_tag(tags::kShape, "");
  regroup(edit.scene, node);
  node.set_tag(tags::kLabel, "");
  edit.style.apply(node);
}

Result<void> write_image(OpenEdit& edit, Element& image, const NodePatch& patch, bool is_fresh) {
  Size size = image.box().size();
  if (is_fresh || patch.file) {
    if (!patch.file || patch.file->empty() || !edit.find_image) {
      return bad_node(patch.id, "is an image without a file", "Give it an image of the vault.");
    }
    VC_TRY(const VaultImage found, edit.find_image(*patch.file));
    const std::string file_id =
        sha256_hex(found.path + '\n' + found.bytes).substr(0, kFileIdLength);
    if (edit.drawing.file().is_markdown()) {
      VC_TRY(const std::string link, element_link(found.path));
      edit.drawing.embed_file(file_id, link);
    } else {
      edit.scene.add_file(file_id, found.mime_type, found.bytes);
      image.set_tag(tags::kFile, found.path);
    }
    if (file_id != image.get(field::kFileId)) {
      const double longest = std::max(found.size.width, found.size.height);
      const double scale =
          is_fresh ? std::min(1.0, kLargestNewImage / longest) : size.width / found.size.width;
      size = {found.size.width * scale, found.size.height * scale};
      image.set(field::kFileId, file_id);
      image.uncrop();
    }
  }
  if (size != image.box().size() || patch.width || patch.height) {
    // One side alone keeps the proportions.
    const double scale = patch.width    ? *patch.width / std::max(1.0, size.width)
                         : patch.height ? *patch.height / std::max(1.0, size.height)
                                        : 1;
    set_size(image, {patch.width.value_or(std::max(kLeastSide, std::round(size.width * scale))),
                     patch.height.value_or(std::max(kLeastSide, std::round(size.height * scale)))});
  }
  if (patch.label && *patch.label != image.tag(tags::kLabel)) {
    image.set_tag(tags::kLabel, *patch.label);
    edit.warnings.push_back(
        fmt::format("The image {} keeps its label but does not show it.", quote(patch.id)));
  }
  return {};
}

// Gives it this size, or as much more as its words need.
Result<void> size_shape(OpenEdit& edit, Element& shape, const NodePatch& patch, Size size,
                        bool is_fresh) {
  const bool is_circle = shape_of(edit.scene, shape) == NodeShape::circle;
  if (is_circle) {
    size.width = size.height =
        patch.width.value_or(patch.height.value_or(std::max(size.width, size.height)));
  }
  const Point corner = shape.box().corner();
  const Size rows = compartments_size(edit.scene, shape);
  set_size(shape, {std::max(size.width, rows.width), size.height});
  Element* label = edit.scene.label_of(shape);
  if (label != nullptr) VC_CHECK(grow_to_hold(shape, *label));
  Size grown = shape.size();
  if (!rows.empty()) {
    const double head = (label != nullptr ? label->size().height : 0) + (2 * kLabelPadding);
    grown.height = std::max(grown.height, 2 * std::ceil((head + rows.height) / 2));
  }
  if (is_circle) grown.width = grown.height = std::max(grown.width, grown.height);
  set_size(shape, grown);
  shape.move_by(corner - shape.box().corner());
  if (is_circle && label != nullptr) VC_CHECK(fit_text(edit.scene, *label));
  refit_parts(edit.scene, shape);
  if ((patch.height && grown.height > size.height + 0.5) ||
      (grown.width > size.width + 0.5 && (patch.width || (!is_fresh && rows.empty())))) {
    edit.warnings.push_back(
        fmt::format("The node {} was enlarged for its label.", quote(patch.id)));
  }
  return {};
}

Result<void> write_shape(OpenEdit& edit, Element& shape, const NodePatch& patch, bool is_fresh) {
  const Node old = is_fresh ? Node{.label = ""} : edit.view.node(shape);
  const auto& compartments = patch.compartments ? *patch.compartments : old.compartments;
  NodeShape form = patch.shape.value_or(old.shape);
  if (!compartments.empty() && form != NodeShape::rectangle) {
    edit.warn(fmt::format("The node {} is a rectangle, since it has rows.", quote(patch.id)));
    form = NodeShape::rectangle;
  }
  const Element* label = edit.scene.label_of(shape);
  const bool is_reworded = patch.label && *patch.label != *old.label;
  const bool is_formed = is_fresh || form != old.shape || compartments != old.compartments;
  const bool needs_room = is_reworded || is_formed ||
                          (label != nullptr && patch.font_size &&
                           pixels_of(*patch.font_size) != label->get(field::kFontSize));
  if (!needs_room && !patch.width && !patch.height) {
    if (label == nullptr || !patch.align || *patch.align == label->get(field::kTextAlign))
      return {};
    VC_CHECK(write_lettering(edit, shape, patch, false));
    refit_parts(edit.scene, shape);
    return {};
  }
  // A size that someone chose is kept while the label fits.
  Size size = shape.box().size();
  const std::optional<Size> shared = form == old.shape ? shared_size(shape) : std::nullopt;
  bool follows_label = is_fresh || (needs_room && shared_size(shape));
  if (!follows_label && needs_room) {
    VC_TRY(const Size natural, natural_size_of(edit.scene, shape, edit.layout.type));
    follows_label = natural == size || (natural.empty() && natural.width == size.width);
  }
  if (is_formed) VC_CHECK(write_form(edit, shape, form, compartments));
  if (is_reworded) VC_CHECK(write_label(edit, shape, *patch.label));
  VC_CHECK(write_lettering(edit, shape, patch,
                           is_formed && (is_fresh || !shape.tag(tags::kName).empty() ||
                                         !edit.scene.parts(shape).empty())));
  label = edit.scene.label_of(shape);
  VC_TRY(const TextRuler ruler, label != nullptr ? ruler_of(*label) : TextRuler::open());
  const std::string words(label != nullptr ? unwrapped_text(*label) : "");
  if (follows_label) {
    VC_TRY(size, natural_size_of(edit.scene, shape, edit.layout.type));
    if (shared && compartments.empty()) {
      size.width = std::max(size.width, shared->width);
      size.height = std::max(natural_height(ruler, words, form, size.width), shared->height);
    }
    if (!is_fresh && label != nullptr) {
      VC_TRY(size, size_that_fits(edit.scene, shape, *label, size));
    }
  } else if (needs_room && ruler.widest_word(words) > label_room(form_of(form), size).width) {
    size.width = natural_size(ruler, words, form, edit.layout.type).width;
  }
  size = {patch.width.value_or(size.width), patch.height.value_or(size.height)};
  if (label != nullptr && compartments.empty() && !patch.height &&
      (is_fresh ? patch.width.has_value() : needs_room && has_own_outline(form))) {
    size.height =
        std::max(is_fresh ? 0 : size.height, natural_height(ruler, words, form, size.width));
  }
  return size_shape(edit, shape, patch, size, is_fresh);
}

}  // namespace

Result<void> write_node(OpenEdit& edit, Element& node, NodePatch patch, bool is_fresh) {
  VC_CHECK(check_node_numbers(patch));
  if (edit.is_canvas()) return write_card(edit, node, patch, is_fresh);
  const Figure before = node.figure();
  const bool keeps_tint =
      !is_fresh && !node.tag(tags::kTint).empty() && patch.color.value_or("").empty() &&
      (patch.color || ((patch.shape || patch.frame) && is_tinted(edit.scene, node)));
  const bool is_rebuilt = patch.shape && !is_same_sort(node, *patch.shape);
  if (is_rebuilt) rebuild_node(edit, node, patch);
  if (patch.file && !patch.file->empty() && !node.is_image()) {
    return bad_node(patch.id, "has a file but is no image", R"(Give it the shape "image".)");
  }
  if (patch.compartments && !patch.compartments->empty() && !node.is_shape()) {
    return bad_node(patch.id, "has rows but no shape to hold them",
                    R"(Give it the shape "rectangle".)");
  }
  if (node.is_image()) {
    VC_CHECK(write_image(edit, node, patch, is_fresh || is_rebuilt));
  } else {
    if (is_fresh && !patch.label) patch.label = patch.id;
    if (patch.label && !patch.align) {
      const Node old = is_fresh ? Node{} : edit.view.node(node);
      const bool is_usual = is_fresh || (!old.align && !node.tag(tags::kName).empty());
      if (is_usual) patch.align = usual_alignment(*patch.label, patch.shape.value_or(old.shape));
    }
    VC_CHECK(node.is_text() ? write_free_text(edit, node, patch, is_fresh || is_rebuilt)
                            : write_shape(edit, node, patch, is_fresh || is_rebuilt));
  }
  if (patch.color) VC_CHECK(write_color(edit, node, *patch.color));
  write_final_dot(edit, node, is_fresh);
  if (patch.link && *patch.link != node.get(field::kLink)) {
    VC_TRY(const std::string link, element_link(*patch.link));
    node.set(field::kLink, link);
  }
  if (patch.link && !patch.link->empty()) edit.listed.push_back(&node);
  VC_CHECK(write_membership(edit, node, patch, is_fresh));
  if (keeps_tint) edit.look().tint_node(node, has_chosen_colours(edit.scene, edit.view));
  write_position(edit, node, patch, before);
  return {};
}

Result<void> write_free_text(OpenEdit& edit, Element& text, const NodePatch& patch, bool is_fresh) {
  const bool is_reworded = patch.label && (is_fresh || *patch.label != edit.view.label(text));
  if (is_reworded) {
    VC_TRY(const std::string words, storable_label(*patch.label));
    if (words.empty()) {
      return bad_node(patch.id, "is a text without a label", "Give it a label, or delete it.");
    }
    edit.drawing.set_words(text, words);
    if (has_link_markup(words)) edit.listed.push_back(&text);
  }
  const double font_size = text.get(field::kFontSize);
  VC_CHECK(write_lettering(edit, text, patch, false));
  if (!is_reworded && !patch.width && font_size == text.get(field::kFontSize)) return {};
  VC_TRY(const TextRuler ruler, ruler_of(text));
  std::optional<double> width = patch.width;
  if (!width && !text.tag(tags::kName).empty()) {
    const double natural = natural_text_width(ruler, unwrapped_text(text));
    if (natural < ruler.measure(unwrapped_text(text)).width) width = std::ceil(natural) + 2;
    text.set(field::kAutoResize, true);
  }
  if (width) {
    text.set(field::kAutoResize, false);
    text.set(field::kWidth, std::max(*width, 1.5 * ruler.style().size));
  }
  if (is_fresh) text.set(field::kVerticalAlign, Alignment::start);
  const Point corner = text.box().corner();
  VC_CHECK(fit_text(edit.scene, text));
  text.move_by(corner - text.box().corner());
  return {};
}

Result<void> enlarge_label(OpenEdit& edit, Element& node, double font_size) {
  Element* label = edit.scene.label_of(node);
  if (label == nullptr || label->get(field::kFontSize) != pixels_of(FontSize::medium)) return {};
  VC_TRY(const Size natural, natural_size_of(edit.scene, node, edit.layout.type));
  if (natural != node.box().size()) return {};
  label->set(field::kFontSize, font_size);
  VC_TRY(const Size larger, natural_size_of(edit.scene, node, edit.layout.type));
  set_size(node, larger);
  VC_CHECK(fit_text(edit.scene, *label));
  refit_parts(edit.scene, node);
  return {};
}

}  // namespace vc::drawing
