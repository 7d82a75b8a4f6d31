#include "drawing/edit/part_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/limits.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/edit/paint.h"
#include "drawing/edit/title.h"
#include "drawing/edit/tombstones.h"
#include "drawing/format/label_text.h"
#include "drawing/model/attributes.h"
#include "drawing/model/palette.h"
#include "drawing/scene/labels.h"
#include "drawing/scene/parts.h"

namespace vc::drawing {
namespace {

constexpr double kEdgeFontSize = 16;
constexpr std::size_t kLongestLabel = 10'000;
constexpr std::size_t kMostCompartments = 20;
constexpr double kEndLabelFontSize = 16;
constexpr double kRowsShareOfLabel = 0.8;
constexpr double kLongestRow = 30;  // in font sizes, before it wraps
constexpr double kLongestTitle = 44;
constexpr double kLeastDotContrast = 2;
constexpr std::size_t kLongestTableRow = 160;
constexpr std::string_view kAttributeInk = "#5c6670";
// Enough to soften a rectangle, and to leave it unlike a rounded one.
constexpr int kRectangleCornerRadius = 6;

bool is_short_row(std::string_view row) {
  return count_characters(row) <= kLongestTableRow;
}

void drop_part(OpenEdit& edit, const Element& owner, std::string_view role) {
  if (Element* part = edit.scene.part_of(owner, role)) leave_tombstones(edit.scene, {part});
}

void start_loose_text(OpenEdit& edit, Element& text, double font_size) {
  edit.style.apply(text);
  text.set(field::kFontSize, font_size);
  text.set(field::kTextAlign, Alignment::start);
  text.set(field::kVerticalAlign, Alignment::start);
  text.set(field::kStrokeColor, swatch_of("", edit.scene.background())->text);
}

Result<void> write_loose_text(OpenEdit& edit, Element& text, const std::string& words) {
  edit.drawing.set_words(text, words);
  if (has_link_markup(words)) edit.listed.push_back(&text);
  VC_TRY(const TextRuler ruler, ruler_of(text));
  const bool is_title = text.tag(tags::kPart) == role::kTitle;
  const double longest = (is_title ? kLongestTitle : kLongestRow) * ruler.style().size;
  const bool is_cell = edit.notation == Notation::entities &&
                       std::ranges::all_of(text_lines(unwrapped_text(text)), is_short_row);
  const bool wraps = !is_cell && ruler.measure(unwrapped_text(text)).width > longest;
  text.set(field::kAutoResize, !wraps);
  if (wraps) text.set(field::kWidth, longest);
  return fit_text(edit.scene, text);
}

Result<void> write_compartment(OpenEdit& edit, Element& node, std::size_t compartment,
                               const std::vector<std::string>& rows) {
  // A cell that wrapped would leave its row.
  const bool is_table =
      edit.notation == Notation::entities && std::ranges::all_of(rows, is_short_row);
  std::vector<std::vector<std::string>> columns =
      is_table ? attribute_columns(rows) : std::vector<std::vector<std::string>>{rows};
  const bool has_columns = columns.size() > 1;
  columns.resize(kAttributeColumns);
  for (std::size_t column = 0; column < columns.size(); ++column) {
    VC_TRY(Element* const text,
           write_text_part(edit, node, role::rows(compartment, column), join(columns[column], "\n"),
                           kRowsShareOfLabel * pixels_of(FontSize::medium)));
    // The names stand out from what is said of them.
    if (text != nullptr) {
      text->set(field::kStrokeColor,
                swatch_of(has_columns && column != 1 ? kAttributeInk : "", edit.scene.background())
                    ->text);
    }
  }
  return {};
}

}  // namespace

Result<std::string> storable_label(std::string_view label) {
  if (count_characters(label) > kLongestLabel) {
    return limit_error("A label", counted(kLongestLabel, "character"),
                       "Put the text in a note, and link to it.");
  }
  std::string text = with_line_breaks(to_valid_utf8(label), "\n");
  std::erase_if(text,
                [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; });
  return trim(text).empty() ? "" : escaped_label(text);
}

Result<void> write_label(OpenEdit& edit, Element& container, std::string_view label) {
  VC_TRY(const std::string words, storable_label(label));
  Element* text = edit.scene.label_of(container);
  if (words.empty()) {
    if (text == nullptr) return {};
    text->set(field::kIsDeleted, true);
    container.unlist(text->id());
    return {};
  }
  if (text == nullptr) {
    text = &edit.scene.create(fmt::format("label\n{}", container.id()), ElementType::text);
    edit.style.apply(*text);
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
    const std::string color = is_filled || container.is_arrow() ? edit.view.color(container) : "";
    const Swatch swatch = *swatch_of(color, edit.scene.background());
    const bool is_on_fill =
        container.is_shape() && shape_of(edit.scene, container) != NodeShape::actor;
    const std::string_view tint =
        is_tinted(edit.scene, container) ? container.tag(tags::kTint) : "";
    text->set(
        field::kStrokeColor,
        is_on_fill
            ? swatch_of(tint.empty() ? color : tint, edit.scene.background()).value_or(swatch).label
            : swatch.text);
    container.list(text->id(), "text");
  }
  text->set_tag(tags::kLabel, "");
  edit.drawing.set_words(*text, words);
  if (has_link_markup(words)) edit.listed.push_back(text);
  return {};
}

Result<void> write_color(OpenEdit& edit, Element& element, std::string_view color) {
  const std::optional<Swatch> swatch = swatch_of(color, edit.scene.background());
  if (!swatch) {
    return Error(Errc::invalid_arguments,
                 fmt::format("The colour {} of {} is unknown.", quote(color),
                             quote(edit.view.name_of(element))),
                 fmt::format("Use {}.", color_names()));
  }
  if (element.is_image()) return {};
  element.set_tag(tags::kColor, color);
  apply_swatch(edit.scene, element, *swatch);
  return {};
}

Element& line_part(OpenEdit& edit, Element& owner, std::string_view role) {
  if (Element* known = edit.scene.part_of(owner, role)) return *known;
  Element& line = edit.scene.create_part(owner, role, ElementType::line);
  line.set(field::kRoughness, owner.get(field::kRoughness));
  line.set(field::kStrokeWidth, owner.get(field::kStrokeWidth));
  line.set(field::kOpacity, owner.get(field::kOpacity));
  return line;
}

Result<Element*> write_text_part(OpenEdit& edit, Element& owner, std::string_view role,
                                 std::string_view given, double font_size) {
  VC_TRY(const std::string words, storable_label(given));
  if (words.empty()) {
    drop_part(edit, owner, role);
    return static_cast<Element*>(nullptr);
  }
  Element* text = edit.scene.part_of(owner, role);
  if (text != nullptr && edit.view.label(*text) == given) return text;
  if (text == nullptr) {
    text = &edit.scene.create_part(owner, role, ElementType::text);
    start_loose_text(edit, *text, font_size);
  }
  VC_CHECK(write_loose_text(edit, *text, words));
  return text;
}

Result<void> write_form(OpenEdit& edit, Element& node, NodeShape shape,
                        const std::vector<std::vector<std::string>>& compartments) {
  if (compartments.size() > kMostCompartments) {
    return limit_error("A node's rows", counted(kMostCompartments, "compartment"),
                       "Put the lines of a compartment in one list.");
  }
  const Paint paint = paint_of(edit.scene, node);
  const ElementType type = element_type(shape);
  const std::string_view name = name_in(kNodeShapes, shape);
  node.set(field::kTypeName, name_in(kElementTypes, type));
  node.set_tag(tags::kShape, name == node.get(field::kTypeName) ? "" : name);
  if (type != ElementType::rectangle) {
    node.set_roundness(2);
  } else if (shape == NodeShape::subroutine || !compartments.empty()) {
    node.set_roundness(0);
  } else {
    node.set_roundness(3, shape == NodeShape::rectangle ? kRectangleCornerRadius : 0);
  }

  std::vector<const Element*> kept;
  if (has_own_outline(shape)) kept.push_back(&line_part(edit, node, role::kOutline));
  if (!compartments.empty()) kept.push_back(&line_part(edit, node, role::kBand));
  for (std::size_t i = 0; i < silhouette(shape, {100, 100}, {}).strokes.size(); ++i) {
    kept.push_back(&line_part(edit, node, role::stroke(i)));
  }
  for (std::size_t i = 0; i < compartments.size(); ++i) {
    kept.push_back(&line_part(edit, node, role::rule(i)));
    VC_CHECK(write_compartment(edit, node, i, compartments[i]));
    std::ranges::copy(columns_of(edit.scene, node, i), std::back_inserter(kept));
  }
  std::vector<Element*> spare = edit.scene.parts(node);
  std::erase_if(spare, [&](const Element* part) {
    return std::ranges::count(kept, part) > 0 || !part->tag(tags::kMark).empty();
  });
  if (!spare.empty()) leave_tombstones(edit.scene, spare);
  apply_paint(edit.scene, node, paint);
  regroup(edit.scene, node);
  return {};
}

void write_final_dot(OpenEdit& edit, Element& node, bool is_fresh) {
  const bool has_dot = edit.scene.part_of(node, role::kDot) != nullptr;
  const bool is_blank = node.type() == ElementType::ellipse && edit.scene.label_of(node) == nullptr;
  if (has_dot && !is_blank) {
    drop_part(edit, node, role::kDot);
    regroup(edit.scene, node);
  }
  if (!is_fresh || !is_blank || edit.notation != Notation::state) return;
  const Paint paint = paint_of(edit.scene, node);
  // The first state is dark all over.
  if (contrast_between(paint.fill, paint.stroke) < kLeastDotContrast) return;
  Element& dot = line_part(edit, node, role::kDot);
  dot.set(field::kRoughness, 0);
  dot.set(field::kFillStyle, FillStyle::solid);
  apply_paint(edit.scene, node, paint);
  refit_parts(edit.scene, node);
  regroup(edit.scene, node);
}

Result<void> write_lettering(OpenEdit& edit, Element& node, const NodePatch& patch,
                             bool is_formed) {
  Element* text = node.is_text() ? &node : edit.scene.label_of(node);
  if (text == nullptr) return {};
  if (patch.font_size) text->set(field::kFontSize, pixels_of(*patch.font_size));
  if (patch.align) text->set(field::kTextAlign, *patch.align);
  if (node.is_text()) return {};
  const bool has_rows = edit.scene.part_of(node, role::kBand) != nullptr;
  const bool is_actor = shape_of(edit.scene, node) == NodeShape::actor;
  if (is_formed || text->is_new() || text->is_revived()) {
    text->set(field::kVerticalAlign, has_rows   ? Alignment::start
                                     : is_actor ? Alignment::end
                                                : Alignment::middle);
  }
  if (!patch.font_size && !is_formed) return {};
  for (Element* rows : edit.scene.parts(node)) {
    if (!rows->is_text() || !rows->tag(tags::kMark).empty()) continue;
    rows->set(field::kFontSize, std::round(kRowsShareOfLabel * text->get(field::kFontSize)));
    VC_CHECK(write_loose_text(edit, *rows, std::string(raw_text(*rows))));
  }
  return {};
}

Result<void> write_end_labels(OpenEdit& edit, Element& arrow, const EdgePatch& patch) {
  for (const auto& [role, words] : {std::pair{role::kStartLabel, patch.start_label},
                                    std::pair{role::kEndLabel, patch.end_label}}) {
    const Element* old = edit.scene.part_of(arrow, role);
    if (!words || *words == (old != nullptr ? edit.view.label(*old) : "")) continue;
    VC_CHECK(write_text_part(edit, arrow, role, *words, kEndLabelFontSize));
    edit.pending.relabelled.push_back(&arrow);
  }
  return {};
}

Result<void> write_title(OpenEdit& edit, std::string_view title) {
  if (title == edit.view.title()) return {};
  VC_TRY(const std::string words, storable_label(title));
  Element* text = title_element(edit.scene);
  if (words.empty()) {
    if (text != nullptr) leave_tombstones(edit.scene, {text});
    return {};
  }
  if (text == nullptr) {
    text = &edit.scene.create("part\ntitle", ElementType::text);
    text->set_tag(tags::kPart, role::kTitle);
    start_loose_text(edit, *text, pixels_of(FontSize::large));
    text->set(field::kTextAlign, Alignment::middle);
  }
  const bool follows = follows_drawing(*text);
  VC_CHECK(write_loose_text(edit, *text, words));
  if (follows) text->set_tag(tags::kPlaced, "");
  return {};
}

}  // namespace vc::drawing
