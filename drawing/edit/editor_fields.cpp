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
#include "drawing/edit/sizing.h"
#include "drawing/format/label_text.h"
#include "drawing/model/palette.h"
#include "drawing/scene/labels.h"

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

// As the file will hold it; empty if there is nothing to see.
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

// The size that a new node with this shape's form and label would get.
Result<Size> natural_size_of(const Element& shape, const Element* label, LayoutType layout) {
  VC_TRY(const TextRuler ruler, label != nullptr ? ruler_of(*label) : TextRuler::open());
  return natural_size(ruler, label != nullptr ? unwrapped_text(*label) : "", shape.figure().form,
                      layout);
}

// A shape with no room for its label's natural size takes more lines, if that lets it stay.
Result<Size> size_that_fits(const Scene& scene, const Element& shape, const Element& label,
                            Size natural) {
  constexpr double kNarrowingStep = 20;
  const Box now = shape.box();
  if (natural.width <= now.width) return natural;
  VC_TRY(const TextRuler ruler, ruler_of(label));
  const std::string text(unwrapped_text(label));
  const Form form = shape.figure().form;
  const Size largest{natural.width,
                     std::max(natural.height, natural_height(ruler, text, form, now.width))};
  const GrowthSpace room(scene, shape, Box::around(now.centre(), largest));
  for (Size size = natural;
       size.width >= now.width && ruler.widest_word(text) <= label_room(form, size).width;) {
    if (room.allows(Box::around(now.centre(), size))) return size;
    size.width -= kNarrowingStep;
    size.height = natural_height(ruler, text, form, size.width);
  }
  return natural;
}

bool has_members(const Scene& scene, const Element& frame) {
  return std::ranges::any_of(scene.all(), [&](const Element* other) {
    return other->is_live() && scene.frame_of(*other) == &frame;
  });
}

void set_size(Element& element, Size size) {
  element.set(field::kWidth, size.width);
  element.set(field::kHeight, size.height);
}

// Whether a person has drawn things inside the shape, which then must not make way for them.
bool is_zone(const Scene& scene, const Element& shape, const Box& box) {
  return !box.size().empty() && std::ranges::any_of(scene.all(), [&](const Element* other) {
    return other != &shape && other->is_live() && scene.container_of(*other) == nullptr &&
           box.holds(other->box());
  });
}

// Rectangles, ellipses and diamonds turn into one another in place.
bool is_same_sort(const Element& node, NodeShape shape) {
  if (shape == NodeShape::text || shape == NodeShape::image)
    return node.type() == element_type(shape);
  return node.is_shape();
}

}  // namespace

Result<void> Editor::write_node(Element& node, NodePatch patch, bool is_fresh) {
  VC_CHECK(check_node_numbers(patch));
  const Figure before = node.figure();
  const bool is_rebuilt = patch.shape && !is_same_sort(node, *patch.shape);
  if (is_rebuilt) rebuild_node(node, patch);
  if (patch.file && !patch.file->empty() && !node.is_image()) {
    return bad_node(patch.id, "has a file but is no image", R"(Give it the shape "image".)");
  }
  if (node.is_image()) {
    VC_CHECK(write_image(node, patch, is_fresh || is_rebuilt));
  } else {
    if (is_fresh && !patch.label) patch.label = patch.id;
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
  write_position(node, patch, before);
  return {};
}

// Turns a node into another sort of element, under the same id and with the same arrows.
void Editor::rebuild_node(Element& node, NodePatch& patch) {
  if (*patch.shape == NodeShape::text) listed_.push_back(&node);
  const Node old = view_.node(node);
  if (!patch.label && *patch.shape != NodeShape::image) {
    patch.label = old.label->empty() && !node.is_shape() ? old.id : *old.label;
  }
  if (!patch.color) patch.color = old.color;
  if (Element* label = scene_.label_of(node)) leave_tombstones(scene_, {label});
  node.convert(element_type(*patch.shape));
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
  if (!is_reworded && !patch.width) return {};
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
  const bool is_reworded = patch.label && *patch.label != view_.label(shape);
  const bool is_reshaped = patch.shape && element_type(*patch.shape) != shape.type();
  if (!is_fresh && !is_reworded && !is_reshaped && !patch.width && !patch.height) return {};
  // A size that someone chose is kept while the label fits.
  Size size = shape.box().size();
  bool follows_label = is_fresh;
  if (!is_fresh) {
    VC_TRY(const Size natural, natural_size_of(shape, scene_.label_of(shape), layout_.type));
    follows_label = natural == size;
  }
  if (is_reshaped) shape.set(field::kTypeName, name_in(kElementTypes, element_type(*patch.shape)));
  const Form form = shape.figure().form;
  if (is_fresh || is_reshaped) shape.set_roundness(form == Form::rectangle ? 3 : 2);
  if (is_reworded) VC_CHECK(write_label(shape, *patch.label));
  Element* label = scene_.label_of(shape);
  if (follows_label) {
    VC_TRY(size, natural_size_of(shape, label, layout_.type));
    if (!is_fresh && label != nullptr) {
      VC_TRY(size, size_that_fits(scene_, shape, *label, size));
    }
  } else if (label != nullptr && (is_reworded || is_reshaped)) {
    VC_TRY(const TextRuler ruler, ruler_of(*label));
    if (ruler.widest_word(unwrapped_text(*label)) > label_room(form, size).width) {
      size.width = natural_size(ruler, unwrapped_text(*label), form, layout_.type).width;
    }
  }
  size = {patch.width.value_or(size.width), patch.height.value_or(size.height)};
  if (label != nullptr && is_fresh && patch.width && !patch.height) {
    VC_TRY(const TextRuler ruler, ruler_of(*label));
    size.height = natural_height(ruler, unwrapped_text(*label), form, size.width);
  }
  set_size(shape, size);
  if (label == nullptr) return {};
  const Point corner = shape.box().corner();
  VC_TRY(const bool grew, grow_to_hold(shape, *label));
  shape.move_by(corner - shape.box().corner());
  if (grew && (patch.height || shape.get(field::kWidth) > size.width)) {
    warnings_.push_back(fmt::format("The node {} was enlarged for its label.", quote(patch.id)));
  }
  return {};
}

Result<void> Editor::enlarge_label(Element& node, double font_size) {
  Element* label = scene_.label_of(node);
  if (label == nullptr) return {};
  VC_TRY(const Size natural, natural_size_of(node, label, layout_.type));
  if (natural != node.box().size()) return {};
  label->set(field::kFontSize, font_size);
  VC_TRY(const Size larger, natural_size_of(node, label, layout_.type));
  set_size(node, larger);
  return fit_text(scene_, *label);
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
    text->set(field::kStrokeColor, container.is_arrow() ? swatch.text : swatch.label);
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
  if (element.is_shape()) {
    element.set(field::kBackgroundColor, swatch->fill);
    element.set(field::kFillStyle, FillStyle::solid);
  }
  element.set(field::kStrokeColor, element.is_shape()  ? swatch->outline
                                   : element.is_text() ? swatch->text
                                                       : swatch->line);
  if (Element* label = scene_.label_of(element)) {
    label->set(field::kStrokeColor, element.is_shape() ? swatch->label : swatch->text);
  }
  return {};
}

Result<void> Editor::write_membership(Element& node, const NodePatch& patch, bool is_fresh) {
  Element* label = scene_.label_of(node);
  if (patch.frame) {
    Element* frame = nullptr;
    if (!patch.frame->empty()) {
      const std::string role = fmt::format("The frame of node {}", quote(patch.id));
      VC_TRY(frame, view_.require(*patch.frame, ItemKind::frame, role));
    }
    if (frame != scene_.frame_of(node)) {
      // A caller cannot place a frame, so an empty one of theirs comes to its first members.
      if (!is_fresh && frame != nullptr && !frame->tag(tags::kName).empty() &&
          !has_members(scene_, *frame)) {
        frame->set_box({});
      }
      node.set(field::kFrameId, frame != nullptr ? frame->id() : "");
      if (label != nullptr) label->set(field::kFrameId, node.get(field::kFrameId));
      pending_.resized.push_back(&node);
    }
  }
  if (patch.group && *patch.group != node.outer_group()) {
    node.set_groups(patch.group->empty() ? std::vector<std::string>() : std::vector{*patch.group});
    if (label != nullptr) label->set_groups(node.groups());
  }
  return {};
}

void Editor::write_position(Element& node, const NodePatch& patch, const Figure& before) {
  const Figure after = node.figure();
  Point corner{patch.x.value_or(before.box.x), patch.y.value_or(before.box.y)};
  const bool is_put = patch.x || patch.y;
  // A laid-out node grows about its centre, which keeps its arrows straight.
  const bool stays_centred = !is_put && !patch.width && !patch.height && is_where_placed(node);
  if (stays_centred) {
    corner = corner + Point{std::round((before.box.width - after.box.width) / 2),
                            std::round((before.box.height - after.box.height) / 2)};
  }
  node.move_by(corner - after.box.corner());
  if (stays_centred && node.figure() != before) record_placement(node, layout_);
  if (node.figure() != before || (is_put && node.is_regrouped())) {
    const bool must_stay = is_put || (!stays_centred && is_zone(scene_, node, before.box));
    (must_stay ? pending_.moved : pending_.resized).push_back(&node);
  }
  Element* label = scene_.label_of(node);
  if (label != nullptr && node.figure() != before) place_label(node, *label);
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
  if (patch.line) arrow.set(field::kStrokeStyle, *patch.line);
  if (patch.arrow) arrow.set_heads(arrow.heads().with(*patch.arrow));
  return patch.color ? write_color(arrow, *patch.color) : Result<void>();
}

Result<void> Editor::write_frame(Element& frame, const FramePatch& patch) {
  const Box now = frame.box();
  const auto differs = [](std::optional<double> asked, double is) {
    return asked && std::abs(*asked - is) > 0.01;
  };
  if (differs(patch.x, now.x) || differs(patch.y, now.y) || differs(patch.width, now.width) ||
      differs(patch.height, now.height)) {
    warn(fmt::format("The frame {} keeps its place and size, which follow its members. Move those.",
                     quote(patch.id)));
  }
  if (!patch.label) return {};
  VC_CHECK(storable_label(*patch.label));
  frame.set(field::kName, *patch.label);
  Box box = frame.box();
  if (box.size().empty()) return {};
  VC_TRY(const Size title, frame_title_size(frame));
  const double least_width = DiagramFrame{box, title}.least_width();
  if (least_width <= box.width) return {};
  box.width = least_width;
  if (!GrowthSpace(scene_, frame, box).allows(box)) return {};
  frame.set_box(box);
  for (const BoundElement& bound : frame.bound_elements()) {
    pending_.rerouted.push_back(scene_.find(bound.id));
  }
  return {};
}

}  // namespace vc::drawing
