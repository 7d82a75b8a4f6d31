#include "drawing/scene/graph_view.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "base/remedy.h"
#include "base/text/nearest.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/format/label_text.h"
#include "drawing/model/palette.h"
#include "drawing/scene/parts.h"
#include "drawing/text/measure.h"

namespace vc::drawing {
namespace {

// In the order of ItemKind.
constexpr std::array<std::string_view, 5> kItemKinds = {"a node", "an edge", "a frame", "a label",
                                                        "another kind of element"};

std::string without_white_space(std::string_view text) {
  return join(split_words(text), "");
}

std::string_view tagged_name(const Element& element) {
  const std::string_view former = element.tag(tags::kFormerId);
  return former.empty() ? element.tag(tags::kName) : former;
}

bool is_list_item(std::string_view line) {
  line = trim(line);
  const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  line.remove_prefix(digits);
  if (digits > 0) return line.starts_with(". ") || line.starts_with(") ");
  return line.starts_with("- ") || line.starts_with("* ") || line.starts_with("•");
}

bool is_title(const Element& element) {
  return element.is_text() && element.tag(tags::kPart) == role::kTitle;
}

std::optional<FontSize> unusual_font_size(const Element& text) {
  for (const auto& [name, size] : kFontSizes) {
    if (size != FontSize::medium && pixels_of(size) == text.get(field::kFontSize)) return size;
  }
  return std::nullopt;
}

}  // namespace

std::string_view raw_text(const Element& text) {
  const std::string_view raw = text.get(field::kRawText);
  const std::string_view shown = text.get(field::kOriginalText);
  if (shown.empty()) return raw.empty() ? text.get(field::kText) : raw;
  // Only the plugin keeps the raw text up. Without markup, it is stale if it says something else,
  // but for the mark that the plugin puts before an address.
  const bool is_current = raw == shown || contains(raw, "[") ||
                          (contains(raw, "://") && shown.ends_with(raw)) ||
                          without_white_space(raw) == without_white_space(shown);
  return is_current && !raw.empty() ? raw : shown;
}

Element* title_element(const Scene& scene) {
  for (Element* element : scene.all()) {
    if (is_title(*element) && element->is_live()) return element;
  }
  return nullptr;
}

double pixels_of(FontSize size) {
  return std::array{16.0, 20.0, 28.0, 36.0}.at(static_cast<std::size_t>(size));
}

Alignment usual_alignment(std::string_view label, NodeShape shape) {
  const bool has_upright_side = shape == NodeShape::rectangle || shape == NodeShape::rounded ||
                                shape == NodeShape::note || shape == NodeShape::document ||
                                shape == NodeShape::text;
  return has_upright_side && std::ranges::count_if(text_lines(label), is_list_item) > 1
             ? Alignment::start
             : Alignment::middle;
}

std::string layout_tag(const LayoutOptions& options) {
  return fmt::format("{} {} {}", name_in(kLayoutTypes, options.type),
                     name_in(kLayoutDirections, options.direction),
                     name_in(kLayoutSpacings, options.spacing));
}

GraphView::GraphView(const Scene& scene) : scene_(&scene) {
  for (Element* element : scene.live()) {
    const std::string_view name = tagged_name(*element);
    if (name.empty() || scene.find(name) != nullptr) continue;
    // A person's copy of an element has its tags too, but not the id that derives from the name.
    const auto [entry, is_first] = by_name_.emplace(name, element);
    if (!is_first && element->id() == derived_id(name)) entry->second = element;
  }
}

ItemKind GraphView::kind_of(const Element& element) const {
  if (scene_->whole_of(element) != &element || is_title(element)) return ItemKind::label;
  if (!element.tag(tags::kMark).empty() && !element.is_arrow()) {
    const std::string_view role = element.tag(tags::kRole);
    if (role == tags::kBoxRole) return ItemKind::frame;
    return role == tags::kNodeRole ? ItemKind::node : ItemKind::other;
  }
  if (element.is_text() || element.is_shape() || element.is_image()) return ItemKind::node;
  if (element.is_frame()) return ItemKind::frame;
  const bool connects = element.is_arrow() &&
                        scene_->target_of(element, ArrowEnd::start) != nullptr &&
                        scene_->target_of(element, ArrowEnd::end) != nullptr;
  return connects ? ItemKind::edge : ItemKind::other;
}

std::string GraphView::name_of(const Element& element) const {
  const auto named = by_name_.find(std::string(tagged_name(element)));
  return named != by_name_.end() && named->second == &element ? named->first
                                                              : std::string(element.id());
}

Element* GraphView::find(std::string_view name) const {
  const auto named = by_name_.find(std::string(name));
  // A deleted element may have come back under another name.
  if (named != by_name_.end() && named->second->is_live() && tagged_name(*named->second) == name) {
    return named->second;
  }
  return scene_->find(name);
}

Result<Element*> GraphView::require(std::string_view name) const {
  if (Element* element = find(name)) return element;
  std::vector<std::string> names;
  for (const Element* item : items()) names.push_back(name_of(*item));
  std::vector<std::string> near = nearest_names(name, names);
  return Error(Errc::element_missing,
               fmt::format("The drawing has nothing with the id {}.{}", quote(name),
                           did_you_mean(near)),
               Remedy::list_drawing_ids, "Use an id that is in the request or in the drawing.")
      .with("id", std::string(name))
      .with("suggestions", std::move(near));
}

Result<Element*> GraphView::require(std::string_view name, ItemKind kind,
                                    std::string_view role) const {
  Result<Element*> element = require(name);
  if (!element) {
    Error error = std::move(element).error();
    error.message = fmt::format("{}: {}", role, error.message);
    return error;
  }
  const ItemKind found = kind_of(**element);
  if (found == kind) return element;
  return Error(Errc::element_missing,
               fmt::format("{}: {} is {}, not {}.", role, quote(name),
                           kItemKinds.at(static_cast<std::size_t>(found)),
                           kItemKinds.at(static_cast<std::size_t>(kind))),
               Remedy::list_drawing_ids)
      .with("id", std::string(name));
}

void GraphView::add_name(Element& element, std::string_view name, std::string_view tag) {
  element.set_tag(tag, name);
  by_name_[std::string(name)] = &element;
}

std::vector<Element*> GraphView::items() const {
  std::vector<std::pair<std::int64_t, Element*>> ranked;
  for (Element* element : scene_->live()) {
    if (scene_->whole_of(*element) != element || is_title(*element)) continue;
    const auto rank = parse_integer(element->tag(tags::kOrder));
    ranked.emplace_back(rank.value_or(std::numeric_limits<std::int64_t>::max()), element);
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  std::vector<Element*> items;
  items.reserve(ranked.size());
  for (const auto& entry : ranked) items.push_back(entry.second);
  return items;
}

GraphCounts GraphView::counts() const {
  GraphCounts counts;
  for (const Element* element : scene_->live()) {
    const ItemKind kind = kind_of(*element);
    counts.nodes += kind == ItemKind::node ? 1 : 0;
    counts.edges += kind == ItemKind::edge ? 1 : 0;
    counts.frames += kind == ItemKind::frame ? 1 : 0;
  }
  return counts;
}

Box GraphView::bounds() const {
  std::optional<Box> bounds;
  for (const Element* element : scene_->live()) include(bounds, element->figure().bounds());
  return bounds.value_or(Box{});
}

LayoutOptions GraphView::layout(const LayoutOptions& otherwise, std::string_view tag) const {
  for (const Element* element : scene_->live()) {
    const std::vector<std::string_view> words = split_words(element->tag(tag));
    if (words.size() != 3) continue;
    return {value_in(kLayoutTypes, words[0]), value_in(kLayoutDirections, words[1]),
            value_in(kLayoutSpacings, words[2])};
  }
  return otherwise;
}

std::string GraphView::label(const Element& element) const {
  const Element* text = element.is_text() ? &element : scene_->label_of(element);
  if (text == nullptr) text = scene_->part_of(element, role::kCaption);
  if (text == nullptr) {
    const bool keeps_label =
        element.is_image() || (element.is_shape() && !element.tag(tags::kCard).empty());
    return std::string(keeps_label ? element.tag(tags::kLabel) : "");
  }
  // An arrow's label may hold line breaks that are ours.
  std::string given = unescaped_label(text->tag(tags::kLabel));
  std::string stored = unescaped_label(raw_text(*text));
  const bool is_current =
      !given.empty() && without_white_space(given) == without_white_space(stored);
  return is_current ? given : stored;
}

std::string GraphView::color(const Element& element) const {
  const Element& painted = painted_element(*scene_, element);
  const bool is_filled = element.is_shape() || element.is_frame();
  const std::string_view stored =
      painted.get(is_filled ? field::kBackgroundColor : field::kStrokeColor);
  if (stored == element.tag(tags::kTint)) return {};
  const std::string_view given = element.tag(tags::kColor);
  if (const auto swatch = swatch_of(given, scene_->background())) {
    const std::string& expected = element.is_frame()  ? swatch->wash
                                  : is_filled         ? swatch->fill
                                  : element.is_text() ? swatch->text
                                                      : swatch->line;
    if (stored == expected || (element.is_shape() && stored == swatch->pale))
      return std::string(given);
  }
  return color_name_of(stored);
}

std::string GraphView::title() const {
  const Element* text = title_element(*scene_);
  return text != nullptr ? label(*text) : "";
}

Node GraphView::node(const Element& element) const {
  const Element* frame = scene_->frame_of(element);
  const Box box = element.box();
  Node node{.id = name_of(element),
            .label = label(element),
            .shape = shape_of(*scene_, element),
            .color = color(element),
            .link = std::string(element.get(field::kLink)),
            .frame = frame != nullptr ? name_of(*frame) : "",
            .group = element.outer_group(),
            .x = box.x,
            .y = box.y,
            .width = box.width,
            .height = box.height};
  if (const Element* panel = find(element.tag(tags::kBox))) node.frame = name_of(*panel);
  for (std::size_t i = 0; scene_->part_of(element, role::rule(i)) != nullptr; ++i) {
    std::vector<std::string>& lines = node.compartments.emplace_back();
    const std::vector<Element*> columns = columns_of(*scene_, element, i);
    for (const Element* column : columns) {
      const std::string text = label(*column);
      const std::vector<std::string_view> cells = text_lines(text);
      lines.resize(std::max(lines.size(), cells.size()));
      for (std::size_t row = 0; row < cells.size(); ++row) {
        if (columns.size() > 1 && trim(cells[row]).empty()) continue;
        lines[row].append(lines[row].empty() ? "" : " ").append(cells[row]);
      }
    }
  }
  if (const Element* text = element.is_text() ? &element : scene_->label_of(element)) {
    node.font_size = unusual_font_size(*text);
    // Loose text that a person types starts at the left, whatever it says.
    const bool is_loose = text == &element && element.tag(tags::kName).empty();
    const Alignment align = text->get(field::kTextAlign);
    if (align != (is_loose ? Alignment::start : usual_alignment(*node.label, node.shape))) {
      node.align = align;
    }
  }
  return node;
}

Edge GraphView::edge(const Element& arrow) const {
  const auto end_name = [&](ArrowEnd end) {
    return name_of(*scene_->whole_of(*scene_->target_of(arrow, end)));
  };
  const auto end_label = [&](std::string_view role) {
    const Element* text = scene_->part_of(arrow, role);
    return text != nullptr ? label(*text) : "";
  };
  const LineStyle line = arrow.get(field::kStrokeStyle);
  const bool is_thick = line == LineStyle::solid && arrow.get(field::kStrokeWidth) >= kThickStroke;
  return {.id = name_of(arrow),
          .from = end_name(ArrowEnd::start),
          .to = end_name(ArrowEnd::end),
          .label = label(arrow),
          .line = is_thick ? LineStyle::thick : line,
          .heads = arrow.heads(),
          .color = color(arrow),
          .start_label = end_label(role::kStartLabel),
          .end_label = end_label(role::kEndLabel)};
}

Frame GraphView::frame(const Element& element) const {
  const Box box = element.box();
  const Element* parent = scene_->frame_of(element);
  const Element* heading = scene_->part_of(element, role::kHeading);
  // A person may have changed either the heading or the frame's own name.
  std::string title(element.get(field::kName));
  if (element.type() != ElementType::frame) title = label(element);
  if (heading != nullptr && title == element.tag(tags::kLabel)) title = label(*heading);
  const std::string_view direction = element.tag(tags::kDirection);
  return {.id = name_of(element),
          .label = std::move(title),
          .frame = parent != nullptr ? name_of(*parent) : "",
          .x = box.x,
          .y = box.y,
          .width = box.width,
          .height = box.height,
          .color = element.is_frame() ? color(element) : std::string(element.tag(tags::kColor)),
          .direction = direction.empty() ? std::nullopt
                                         : std::optional(value_in(kLayoutDirections, direction))};
}

}  // namespace vc::drawing
