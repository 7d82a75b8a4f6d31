// How the parts of nodes and edges, and the drawing's title, are written.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/edit/editor.h"
#include "drawing/edit/sizing.h"
#include "drawing/edit/title.h"
#include "drawing/format/label_text.h"
#include "drawing/model/attributes.h"
#include "drawing/model/palette.h"
#include "drawing/scene/labels.h"
#include "drawing/scene/parts.h"

namespace vc::drawing {
namespace {

constexpr std::size_t kMostCompartments = 20;
constexpr double kEndLabelFontSize = 16;
constexpr double kRowsShareOfLabel = 0.8;
constexpr double kLongestRow = 30;  // in font sizes, before it wraps
constexpr std::size_t kLongestTableRow = 160;
constexpr std::string_view kQuietInk = "#5c6670";
// Enough to soften a rectangle, and to leave it unlike a rounded one.
constexpr int kRectangleCornerRadius = 6;

bool is_short_row(std::string_view row) {
  return count_characters(row) <= kLongestTableRow;
}

}  // namespace

Element& Editor::line_part(Element& owner, std::string_view role) {
  if (Element* known = scene_.part_of(owner, role)) return *known;
  Element& line = scene_.create_part(owner, role, ElementType::line);
  line.set(field::kRoughness, owner.get(field::kRoughness));
  line.set(field::kStrokeWidth, owner.get(field::kStrokeWidth));
  line.set(field::kOpacity, owner.get(field::kOpacity));
  return line;
}

void Editor::drop_part(const Element& owner, std::string_view role) {
  if (Element* part = scene_.part_of(owner, role)) leave_tombstones(scene_, {part});
}

Result<Element*> Editor::write_text_part(Element& owner, std::string_view role,
                                         std::string_view given, double font_size) {
  VC_TRY(const std::string words, storable_label(given));
  if (words.empty()) {
    drop_part(owner, role);
    return static_cast<Element*>(nullptr);
  }
  Element* text = scene_.part_of(owner, role);
  if (text != nullptr && view_.label(*text) == given) return text;
  if (text == nullptr) {
    text = &scene_.create_part(owner, role, ElementType::text);
    start_loose_text(*text, font_size);
  }
  VC_CHECK(write_loose_text(*text, words));
  return text;
}

void Editor::start_loose_text(Element& text, double font_size) {
  style_.apply(text);
  text.set(field::kFontSize, font_size);
  text.set(field::kTextAlign, Alignment::start);
  text.set(field::kVerticalAlign, Alignment::start);
  text.set(field::kStrokeColor, swatch_of("", scene_.background())->text);
}

Result<void> Editor::write_loose_text(Element& text, const std::string& words) {
  drawing_.set_words(text, words);
  if (has_link_markup(words)) listed_.push_back(&text);
  VC_TRY(const TextRuler ruler, ruler_of(text));
  const double longest = kLongestRow * ruler.style().size;
  const bool is_cell = notation_ == Notation::entities &&
                       std::ranges::all_of(text_lines(unwrapped_text(text)), is_short_row);
  const bool wraps = !is_cell && ruler.measure(unwrapped_text(text)).width > longest;
  text.set(field::kAutoResize, !wraps);
  if (wraps) text.set(field::kWidth, longest);
  return fit_text(scene_, text);
}

Result<void> Editor::write_compartment(Element& node, std::size_t compartment,
                                       const std::vector<std::string>& rows) {
  // A cell that wrapped would leave its row.
  const bool is_table = notation_ == Notation::entities && std::ranges::all_of(rows, is_short_row);
  std::vector<std::vector<std::string>> columns =
      is_table ? attribute_columns(rows) : std::vector<std::vector<std::string>>{rows};
  const bool has_columns = columns.size() > 1;
  columns.resize(kAttributeColumns);
  for (std::size_t column = 0; column < columns.size(); ++column) {
    VC_TRY(Element* const text,
           write_text_part(node, role::rows(compartment, column), join(columns[column], "\n"),
                           kRowsShareOfLabel * pixels_of(FontSize::medium)));
    // The names stand out from what is said of them.
    if (text != nullptr) {
      text->set(field::kStrokeColor,
                swatch_of(has_columns && column != 1 ? kQuietInk : "", scene_.background())->text);
    }
  }
  return {};
}

// Gives the node the parts of this shape and these compartments, and no others.
Result<void> Editor::write_form(Element& node, NodeShape shape,
                                const std::vector<std::vector<std::string>>& compartments) {
  if (compartments.size() > kMostCompartments) {
    return limit_error("A node's rows", counted(kMostCompartments, "compartment"),
                       "Put the lines of a compartment in one list.");
  }
  const Paint paint = paint_of(scene_, node);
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
  if (has_own_outline(shape)) kept.push_back(&line_part(node, role::kOutline));
  if (!compartments.empty()) kept.push_back(&line_part(node, role::kBand));
  for (std::size_t i = 0; i < silhouette(shape, {100, 100}, {}).strokes.size(); ++i) {
    kept.push_back(&line_part(node, role::stroke(i)));
  }
  for (std::size_t i = 0; i < compartments.size(); ++i) {
    kept.push_back(&line_part(node, role::rule(i)));
    VC_CHECK(write_compartment(node, i, compartments[i]));
    std::ranges::copy(columns_of(scene_, node, i), std::back_inserter(kept));
  }
  std::vector<Element*> spare = scene_.parts(node);
  std::erase_if(spare, [&](const Element* part) { return std::ranges::count(kept, part) > 0; });
  if (!spare.empty()) leave_tombstones(scene_, spare);
  apply_paint(scene_, node, paint);
  regroup(scene_, node);
  return {};
}

// The label's size and alignment. The lines of compartments stay in proportion to it.
Result<void> Editor::write_lettering(Element& node, const NodePatch& patch, bool is_formed) {
  Element* text = node.is_text() ? &node : scene_.label_of(node);
  if (text == nullptr) return {};
  if (patch.font_size) text->set(field::kFontSize, pixels_of(*patch.font_size));
  if (patch.align) text->set(field::kTextAlign, *patch.align);
  if (node.is_text()) return {};
  const bool has_rows = scene_.part_of(node, role::kBand) != nullptr;
  const bool is_actor = shape_of(scene_, node) == NodeShape::actor;
  if (is_formed || text->is_new() || text->is_revived()) {
    text->set(field::kVerticalAlign, has_rows   ? Alignment::start
                                     : is_actor ? Alignment::end
                                                : Alignment::middle);
  }
  if (!patch.font_size && !is_formed) return {};
  for (Element* rows : scene_.parts(node)) {
    if (!rows->is_text()) continue;
    rows->set(field::kFontSize, std::round(kRowsShareOfLabel * text->get(field::kFontSize)));
    VC_CHECK(write_loose_text(*rows, std::string(raw_text(*rows))));
  }
  return {};
}

Result<void> Editor::write_end_labels(Element& arrow, const EdgePatch& patch) {
  for (const auto& [role, words] : {std::pair{role::kStartLabel, patch.start_label},
                                    std::pair{role::kEndLabel, patch.end_label}}) {
    const Element* old = scene_.part_of(arrow, role);
    if (!words || *words == (old != nullptr ? view_.label(*old) : "")) continue;
    VC_CHECK(write_text_part(arrow, role, *words, kEndLabelFontSize));
    pending_.relabelled.push_back(&arrow);
  }
  return {};
}

Result<void> Editor::write_title(std::string_view title) {
  if (title == view_.title()) return {};
  VC_TRY(const std::string words, storable_label(title));
  Element* text = title_element(scene_);
  if (words.empty()) {
    if (text != nullptr) leave_tombstones(scene_, {text});
    return {};
  }
  if (text == nullptr) {
    text = &scene_.create("part\ntitle", ElementType::text);
    text->set_tag(tags::kPart, role::kTitle);
    start_loose_text(*text, pixels_of(FontSize::large));
    text->set(field::kTextAlign, Alignment::middle);
  }
  const bool follows = follows_drawing(*text);
  VC_CHECK(write_loose_text(*text, words));
  if (follows) text->set_tag(tags::kPlaced, "");
  return {};
}

}  // namespace vc::drawing
