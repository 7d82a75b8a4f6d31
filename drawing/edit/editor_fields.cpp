// How each field of a node, an edge or a frame is written to elements.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/hash.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/edit/editor.h"
#include "drawing/edit/growth_space.h"
#include "drawing/edit/link_text.h"
#include "drawing/edit/paint.h"
#include "drawing/edit/sizing.h"
#include "drawing/format/label_text.h"
#include "drawing/model/palette.h"
#include "drawing/scene/labels.h"
#include "drawing/scene/parts.h"

namespace vc::drawing {
namespace {

constexpr double kEdgeFontSize = 16;
constexpr double kLargestNewImage = 280;
constexpr double kLeastSide = 8;
constexpr double kFurthestCoordinate = 1e6;
constexpr std::size_t kLongestLabel = 10'000;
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

}  // namespace

Result<std::string> storable_label(std::string_view label) {
  if (count_characters(label) > kLongestLabel) {
    return limit_error("A label", counted(kLongestLabel, "character"),
                       "Put the text in a note, and link to it.");
  }
  std::string text = replace_all(replace_all(to_valid_utf8(label), "\r\n", "\n"), "\r", "\n");
  std::erase_if(text,
                [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; });
  return trim(text).empty() ? "" : escaped_label(text);
}

Result<void> Editor::write_node(Element& node, NodePatch patch, bool is_fresh) {
  VC_CHECK(check_node_numbers(patch));
  if (is_canvas()) return write_card(node, patch, is_fresh);
  const Figure before = node.figure();
  const bool keeps_tint =
      !is_fresh && !node.tag(tags::kTint).empty() && patch.color.value_or("").empty() &&
      (patch.color || ((patch.shape || patch.frame) && is_tinted(scene_, node)));
  const bool is_rebuilt = patch.shape && !is_same_sort(node, *patch.shape);
  if (is_rebuilt) rebuild_node(node, patch);
  if (patch.file && !patch.file->empty() && !node.is_image()) {
    return bad_node(patch.id, "has a file but is no image", R"(Give it the shape "image".)");
  }
  if (patch.compartments && !patch.compartments->empty() && !node.is_shape()) {
    return bad_node(patch.id, "has rows but no shape to hold them",
                    R"(Give it the shape "rectangle".)");
  }
  if (node.is_image()) {
    VC_CHECK(write_image(node, patch, is_fresh || is_rebuilt));
  } else {
    if (is_fresh && !patch.label) patch.label = patch.id;
    if (patch.label && !patch.align) {
      const Node old = is_fresh ? Node{} : view_.node(node);
      const bool is_usual = is_fresh || (!old.align && !node.tag(tags::kName).empty());
      if (is_usual) patch.align = usual_alignment(*patch.label, patch.shape.value_or(old.shape));
    }
    VC_CHECK(node.is_text() ? write_free_text(node, patch, is_fresh || is_rebuilt)
                            : write_shape(node, patch, is_fresh || is_rebuilt));
  }
  if (patch.color) VC_CHECK(write_color(node, *patch.color));
  if (patch.link && *patch.link != node.get(field::kLink)) {
    VC_TRY(const std::string link, element_link(*patch.link));
    node.set(field::kLink, link);
  }
  if (patch.link && !patch.link->empty()) listed_.push_back(&node);
  VC_CHECK(write_membership(node, patch, is_fresh));
  if (keeps_tint) look().tint_node(node, has_chosen_colours(scene_, view_));
  write_position(node, patch, before);
  return {};
}

// Turns a node into another sort of element, under the same id and with the same arrows.
void Editor::rebuild_node(Element& node, NodePatch& patch) {
  if (*patch.shape == NodeShape::text) listed_.push_back(&node);
  const Node old = view_.node(node);
  if (!patch.label && *patch.shape != NodeShape::image) {
    patch.label = old.label->empty() && !node.is_shape() ? old.id : old.text();
  }
  if (!patch.color) patch.color = old.color;
  if (!patch.font_size) patch.font_size = old.font_size;
  leave_tombstones(scene_, parts_of(scene_, node));
  node.convert(element_type(*patch.shape));
  node.set_tag(tags::kShape, "");
  regroup(scene_, node);
  node.set_tag(tags::kLabel, "");
  style_.apply(node);
}

Result<void> Editor::write_image(Element& image, const NodePatch& patch, bool is_fresh) {
  Size size = image.box().size();
  if (is_fresh || patch.file) {
    if (!patch.file || patch.file->empty() || !find_image_) {
      return bad_node(patch.id, "is an image without a file", "Give it an image of the vault.");
    }
    VC_TRY(const VaultImage found, find_image_(*patch.file));
    const std::string file_id =
        sha256_hex(found.path + '\n' + found.bytes).substr(0, kFileIdLength);
    if (drawing_.file().is_markdown()) {
      VC_TRY(const std::string link, element_link(found.path));
      drawing_.embed_file(file_id, link);
    } else {
      scene_.add_file(file_id, found.mime_type, found.bytes);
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
    warnings_.push_back(
        fmt::format("The image {} keeps its label but does not show it.", quote(patch.id)));
  }
  return {};
}

Result<void> Editor::write_free_text(Element& text, const NodePatch& patch, bool is_fresh) {
  const bool is_reworded = patch.label && (is_fresh || *patch.label != view_.label(text));
  if (is_reworded) {
    VC_TRY(const std::string words, storable_label(*patch.label));
    if (words.empty()) {
      return bad_node(patch.id, "is a text without a label", "Give it a label, or delete it.");
    }
    drawing_.set_words(text, words);
    if (has_link_markup(words)) listed_.push_back(&text);
  }
  const double font_size = text.get(field::kFontSize);
  VC_CHECK(write_lettering(text, patch, false));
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
  VC_CHECK(fit_text(scene_, text));
  text.move_by(corner - text.box().corner());
  return {};
}

Result<void> Editor::write_shape(Element& shape, const NodePatch& patch, bool is_fresh) {
  const Node old = is_fresh ? Node{.label = ""} : view_.node(shape);
  const auto& compartments = patch.compartments ? *patch.compartments : old.compartments;
  NodeShape form = patch.shape.value_or(old.shape);
  if (!compartments.empty() && form != NodeShape::rectangle) {
    warn(fmt::format("The node {} is a rectangle, since it has rows.", quote(patch.id)));
    form = NodeShape::rectangle;
  }
  const Element* label = scene_.label_of(shape);
  const bool is_reworded = patch.label && *patch.label != *old.label;
  const bool is_formed = is_fresh || form != old.shape || compartments != old.compartments;
  const bool needs_room = is_reworded || is_formed ||
                          (label != nullptr && patch.font_size &&
                           pixels_of(*patch.font_size) != label->get(field::kFontSize));
  if (!needs_room && !patch.width && !patch.height) {
    if (label == nullptr || !patch.align || *patch.align == label->get(field::kTextAlign))
      return {};
    VC_CHECK(write_lettering(shape, patch, false));
    refit_parts(scene_, shape);
    return {};
  }
  // A size that someone chose is kept while the label fits.
  Size size = shape.box().size();
  const std::optional<Size> shared = form == old.shape ? shared_size(shape) : std::nullopt;
  bool follows_label = is_fresh || (needs_room && shared_size(shape));
  if (!follows_label && needs_room) {
    VC_TRY(const Size natural, natural_size_of(scene_, shape, layout_.type));
    follows_label = natural == size || (natural.empty() && natural.width == size.width);
  }
  if (is_formed) VC_CHECK(write_form(shape, form, compartments));
  if (is_reworded) VC_CHECK(write_label(shape, *patch.label));
  VC_CHECK(write_lettering(
      shape, patch,
      is_formed && (is_fresh || !shape.tag(tags::kName).empty() || !scene_.parts(shape).empty())));
  label = scene_.label_of(shape);
  VC_TRY(const TextRuler ruler, label != nullptr ? ruler_of(*label) : TextRuler::open());
  const std::string words(label != nullptr ? unwrapped_text(*label) : "");
  if (follows_label) {
    VC_TRY(size, natural_size_of(scene_, shape, layout_.type));
    if (shared && compartments.empty()) {
      size.width = std::max(size.width, shared->width);
      size.height = std::max(natural_height(ruler, words, form, size.width), shared->height);
    }
    if (!is_fresh && label != nullptr) {
      VC_TRY(size, size_that_fits(scene_, shape, *label, size));
    }
  } else if (needs_room && ruler.widest_word(words) > label_room(form_of(form), size).width) {
    size.width = natural_size(ruler, words, form, layout_.type).width;
  }
  size = {patch.width.value_or(size.width), patch.height.value_or(size.height)};
  if (label != nullptr && compartments.empty() && !patch.height &&
      (is_fresh ? patch.width.has_value() : needs_room && has_own_outline(form))) {
    size.height =
        std::max(is_fresh ? 0 : size.height, natural_height(ruler, words, form, size.width));
  }
  return size_shape(shape, patch, size, is_fresh);
}

// Gives it this size, or as much more as its words need.
Result<void> Editor::size_shape(Element& shape, const NodePatch& patch, Size size, bool is_fresh) {
  const bool is_circle = shape_of(scene_, shape) == NodeShape::circle;
  if (is_circle) {
    size.width = size.height =
        patch.width.value_or(patch.height.value_or(std::max(size.width, size.height)));
  }
  const Point corner = shape.box().corner();
  const Size rows = compartments_size(scene_, shape);
  set_size(shape, {std::max(size.width, rows.width), size.height});
  Element* label = scene_.label_of(shape);
  if (label != nullptr) VC_CHECK(grow_to_hold(shape, *label));
  Size grown = shape.size();
  if (!rows.empty()) {
    const double head = (label != nullptr ? label->size().height : 0) + (2 * kLabelPadding);
    grown.height = std::max(grown.height, 2 * std::ceil((head + rows.height) / 2));
  }
  if (is_circle) grown.width = grown.height = std::max(grown.width, grown.height);
  set_size(shape, grown);
  shape.move_by(corner - shape.box().corner());
  if (is_circle && label != nullptr) VC_CHECK(fit_text(scene_, *label));
  refit_parts(scene_, shape);
  if ((patch.height && grown.height > size.height) ||
      (grown.width > size.width && (patch.width || (!is_fresh && rows.empty())))) {
    warnings_.push_back(fmt::format("The node {} was enlarged for its label.", quote(patch.id)));
  }
  return {};
}

Result<void> Editor::enlarge_label(Element& node, double font_size) {
  Element* label = scene_.label_of(node);
  if (label == nullptr || label->get(field::kFontSize) != pixels_of(FontSize::medium)) return {};
  VC_TRY(const Size natural, natural_size_of(scene_, node, layout_.type));
  if (natural != node.box().size()) return {};
  label->set(field::kFontSize, font_size);
  VC_TRY(const Size larger, natural_size_of(scene_, node, layout_.type));
  set_size(node, larger);
  VC_CHECK(fit_text(scene_, *label));
  refit_parts(scene_, node);
  return {};
}

Result<void> Editor::write_label(Element& container, std::string_view label) {
  VC_TRY(const std::string words, storable_label(label));
  Element* text = scene_.label_of(container);
  if (words.empty()) {
    if (text == nullptr) return {};
    text->set(field::kIsDeleted, true);
    container.unlist(text->id());
    return {};
  }
  if (text == nullptr) {
    text = &scene_.create(fmt::format("label\n{}", container.id()), ElementType::text);
    style_.apply(*text);
    text->set(field::kContainerId, container.id());
    text->set(field::kFrameId, container.get(field::kFrameId));
    text->set_groups(container.groups());
    if (container.is_arrow()) {
      text->set(field::kFontSize, kEdgeFontSize);
    } else {
      text->set(field::kAngle, container.get(field::kAngle));
    }
    const bool is_filled =
        container.is_shape() && container.get(field::kFillStyle) == FillStyle::solid;
    const std::string color = is_filled || container.is_arrow() ? view_.color(container) : "";
    const Swatch swatch = *swatch_of(color, scene_.background());
    const bool is_on_fill = container.is_shape() && shape_of(scene_, container) != NodeShape::actor;
    const std::string_view tint = is_tinted(scene_, container) ? container.tag(tags::kTint) : "";
    text->set(
        field::kStrokeColor,
        is_on_fill
            ? swatch_of(tint.empty() ? color : tint, scene_.background()).value_or(swatch).label
            : swatch.text);
    container.list(text->id(), "text");
  }
  text->set_tag(tags::kLabel, "");
  drawing_.set_words(*text, words);
  if (has_link_markup(words)) listed_.push_back(text);
  return {};
}

Result<void> Editor::write_color(Element& element, std::string_view color) {
  const std::optional<Swatch> swatch = swatch_of(color, scene_.background());
  if (!swatch) {
    return Error(
        Errc::invalid_arguments,
        fmt::format("The colour {} of {} is unknown.", quote(color), quote(view_.name_of(element))),
        fmt::format("Use {}.", color_names()));
  }
  if (element.is_image()) return {};
  element.set_tag(tags::kColor, color);
  apply_swatch(scene_, element, *swatch);
  return {};
}

Result<void> Editor::write_membership(Element& node, const NodePatch& patch, bool is_fresh) {
  if (patch.frame) VC_CHECK(write_container(node, patch, is_fresh));
  if (patch.group && *patch.group != node.outer_group()) {
    set_outer_group(scene_, node, *patch.group);
  }
  return {};
}

Result<void> Editor::write_end(Element& arrow, ArrowEnd end, std::string_view node,
                               std::string_view name) {
  Element* old = scene_.target_of(arrow, end);
  if (old != nullptr && old == view_.find(node)) return {};
  const std::string role =
      fmt::format("The \"{}\" of edge {}", end == ArrowEnd::start ? "from" : "to", quote(name));
  Element* target = view_.find(node);
  if (target == nullptr || !target->is_frame()) {
    VC_TRY(target, view_.require(node, ItemKind::node, role));
  }
  arrow.set_binding(end, Binding{std::string(target->id())});
  target->list(arrow.id(), "arrow");
  if (old != nullptr && old != scene_.target_of(arrow, ArrowEnd::start) &&
      old != scene_.target_of(arrow, ArrowEnd::end)) {
    old->unlist(arrow.id());
  }
  pending_.rerouted.push_back(&arrow);
  return {};
}

Result<void> Editor::write_edge(Element& arrow, const EdgePatch& patch) {
  if (patch.from) VC_CHECK(write_end(arrow, ArrowEnd::start, *patch.from, patch.id));
  if (patch.to) VC_CHECK(write_end(arrow, ArrowEnd::end, *patch.to, patch.id));
  if (patch.label && *patch.label != view_.label(arrow)) {
    VC_CHECK(write_label(arrow, *patch.label));
    if (Element* label = scene_.label_of(arrow)) {
      VC_CHECK(wrap_text(*label, least_arrow_label_width(*label)));
      // An elbow is as good routed anew, but a curve may be a person's own.
      (arrow.get(field::kElbowed) ? pending_.rerouted : pending_.relabelled).push_back(&arrow);
    }
  }
  VC_CHECK(write_end_labels(arrow, patch));
  if (patch.line) {
    const bool is_thick = arrow.get(field::kStrokeWidth) >= kThickStroke;
    if (*patch.line == LineStyle::thick && !is_thick) {
      arrow.set(field::kStrokeWidth, kThickStroke);
    } else if (*patch.line != LineStyle::thick && is_thick && !arrow.is_new() &&
               arrow.get(field::kStrokeStyle) == LineStyle::solid) {
      arrow.set(field::kStrokeWidth,
                arrow.tag(tags::kTint).empty()
                    ? std::min(style_.stroke_width, ElementStyle().stroke_width)
                    : kLightStroke);
    }
    arrow.set(field::kStrokeStyle, *patch.line);
  }
  if (patch.arrow || patch.start_head || patch.end_head) {
    arrow.set_heads(patch.applied_to(arrow.heads()));
  }
  if (!patch.color) return {};
  VC_CHECK(write_color(arrow, *patch.color));
  if (!arrow.tag(tags::kTint).empty()) look().tint_edge(arrow);
  return {};
}

Result<void> Editor::write_frame(Element& frame, const FramePatch& patch) {
  const Element* parent = scene_.frame_of(frame);
  VC_CHECK(write_frame_look(frame, patch));
  if (Element* now = scene_.frame_of(frame);
      now != parent && now != nullptr && !patch.x && !patch.y && !frame.size().empty() &&
      !now->size().empty() && !now->box().holds(frame.box())) {
    placements_.push_back({.kind = Placement::Kind::inside, .node = &frame, .container = now});
  }
  return ask_for_box(frame, patch);
}

}  // namespace vc::drawing
