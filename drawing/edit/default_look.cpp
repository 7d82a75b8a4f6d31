#include "drawing/edit/default_look.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "base/text/strings.h"
#include "drawing/edit/element_style.h"
#include "drawing/edit/paint.h"
#include "drawing/edit/sizing.h"
#include "drawing/scene/labels.h"
#include "drawing/scene/parts.h"

namespace vc::drawing {
namespace {

// How much more than the middle one of its kind a node may need, and still set the size of all.
constexpr double kWidthAboveMedian = 80;
constexpr double kHeightAboveMedian = 28;

constexpr std::string_view kSlate = "#404a56";

std::string_view hue_of_shape(NodeShape shape) {
  switch (shape) {
    case NodeShape::diamond:
    case NodeShape::note:
      return "yellow";
    case NodeShape::ellipse:
    case NodeShape::circle:
    case NodeShape::pill:
      return "green";
    case NodeShape::cylinder:
      return "violet";
    case NodeShape::hexagon:
      return "orange";
    case NodeShape::parallelogram:
    case NodeShape::document:
      return "teal";
    default:
      return "blue";
  }
}

// Interfaces, enumerations and the like stand out from plain classes.
std::string_view hue_of_stereotype(std::string_view label) {
  if (!label.starts_with("«")) return {};
  const std::string name = ascii_lower(label.substr(0, label.find("»")));
  if (contains(name, "interface")) return "green";
  if (contains(name, "enum")) return "orange";
  return contains(name, "abstract") ? "violet" : "teal";
}

// Tints show through each other, and those from opposite sides of the colour wheel make mud.
bool mixes_well(std::string_view one, std::string_view other) {
  constexpr std::array<std::string_view, 7> kWheel = {"orange", "yellow", "green", "teal",
                                                      "blue",   "violet", "pink"};
  const auto* first = std::ranges::find(kWheel, one);
  const auto* second = std::ranges::find(kWheel, other);
  const std::ptrdiff_t apart = std::abs(first - second);
  return first == kWheel.end() || second == kWheel.end() || apart <= 2 || apart >= 5;
}

std::string size_tag(Size size) {
  return fmt::format("{:.0f}x{:.0f}", size.width, size.height);
}

using NodeKind = std::pair<NodeShape, double>;  // with the size of its letters

std::optional<NodeKind> node_kind(const Scene& scene, const Element& shape) {
  const Element* label = shape.is_shape() ? scene.label_of(shape) : nullptr;
  if (label == nullptr || scene.part_of(shape, role::kBand) != nullptr) return std::nullopt;
  return NodeKind{shape_of(scene, shape), label->get(field::kFontSize)};
}

double largest_near_median(std::vector<double> values, double allowance) {
  std::ranges::sort(values);
  return *(std::ranges::upper_bound(values, values[(values.size() - 1) / 2] + allowance) - 1);
}

Result<double> height_at(const Scene& scene, const Element& node, NodeShape shape, double width) {
  if (width <= node.size().width) return node.size().height;
  const Element& label = *scene.label_of(node);
  VC_TRY(const TextRuler ruler, ruler_of(label));
  return natural_height(ruler, unwrapped_text(label), shape, width);
}

Result<Size> size_for_all(const Scene& scene, const std::vector<Element*>& nodes, NodeShape shape) {
  std::vector<double> sides;
  sides.reserve(nodes.size());
  for (const Element* node : nodes) sides.push_back(node->size().width);
  const double width = largest_near_median(sides, kWidthAboveMedian);
  sides.clear();
  for (const Element* node : nodes) {
    if (node->size().width > width) continue;
    VC_TRY(sides.emplace_back(), height_at(scene, *node, shape, width));
  }
  return Size{width, largest_near_median(sides, kHeightAboveMedian)};
}

// It is higher if its label needs that.
Result<void> take_size(const Scene& scene, Element& node, NodeShape shape, Size shared) {
  VC_TRY(const double needed, height_at(scene, node, shape, shared.width));
  if (needed <= shared.height) node.set_tag(tags::kSize, size_tag(shared));
  const Box own = node.box();
  node.set_box({own.x, own.y, shared.width, std::max(needed, shared.height)});
  if (node.box() == own) return {};
  VC_CHECK(fit_text(scene, *scene.label_of(node)));
  refit_parts(scene, node);
  return {};
}

}  // namespace

DefaultLook::DefaultLook(const Scene& scene, const GraphView& view) : scene_(scene), view_(view) {
  for (const Element* element : scene.live()) {
    if (element->is_frame() && !element->tag(tags::kTint).empty()) ++tinted_frames_;
  }
}

void DefaultLook::tint_frame(Element& frame) {
  const Element* parent = scene_.frame_of(frame);
  const Element* outermost = parent;
  while (outermost != nullptr && scene_.frame_of(*outermost) != nullptr)
    outermost = scene_.frame_of(*outermost);
  const std::string taken = parent != nullptr ? hue_of_frame(*parent) : "";
  const std::string ground = parent != nullptr ? hue_of_frame(*outermost) : "";
  std::string_view hue;
  while (hue.empty() || hue == taken || !mixes_well(hue, taken) || !mixes_well(hue, ground)) {
    hue = frame_color(tinted_frames_++);
  }
  const Swatch swatch = *swatch_of(hue, scene_.background());
  apply_swatch(scene_, frame, swatch);
  frame.set_tag(tags::kTint, swatch.wash);
}

void DefaultLook::tint_node(Element& node, bool is_among_colours) const {
  if (!node.is_shape() || !view_.color(node).empty()) return;
  const NodeShape shape = shape_of(scene_, node);
  std::string hue(hue_of_shape(shape));
  if (shape != NodeShape::note) {
    const Element* frame = scene_.frame_of(node);
    if (frame != nullptr && shape != NodeShape::diamond) hue = hue_of_frame(*frame);
    if (const Element* label = scene_.label_of(node)) {
      const std::string_view special = hue_of_stereotype(unwrapped_text(*label));
      if (!special.empty()) hue = special;
    }
    if (is_among_colours || hue.empty()) hue = "gray";
  }
  const Swatch swatch = tint_of(hue, scene_.background());
  apply_swatch(scene_, node, swatch);
  node.set_tag(tags::kTint, swatch.fill);
}

void DefaultLook::tint_root(Element& node) const {
  const Swatch swatch = *swatch_of(kSlate, scene_.background());
  apply_swatch(scene_, node, swatch);
  node.set_tag(tags::kTint, swatch.fill);
}

void DefaultLook::tint_edge(Element& arrow) const {
  if (arrow.get(field::kStrokeWidth) == ElementStyle().stroke_width)
    arrow.set(field::kStrokeWidth, kLightStroke);
  const std::string tint = swatch_of(kSlate, scene_.background())->text;
  if (view_.color(arrow).empty()) arrow.set(field::kStrokeColor, tint);
  arrow.set_tag(tags::kTint, tint);
}

bool is_tinted(const Scene& scene, const Element& node) {
  const std::string_view tint = node.tag(tags::kTint);
  return !tint.empty() && node.is_shape() &&
         tint == painted_element(scene, node).get(field::kBackgroundColor);
}

bool has_chosen_colours(const Scene& scene, const GraphView& view) {
  return std::ranges::any_of(scene.all(), [&](const Element* node) {
    return node->is_live() && !node->tag(tags::kColor).empty() && node->is_shape() &&
           scene.label_of(*node) != nullptr && shape_of(scene, *node) != NodeShape::note &&
           !view.color(*node).empty();
  });
}

std::string hue_of_frame(const Element& frame) {
  const std::string_view asked = frame.tag(tags::kColor);
  return name_of_wash(asked.empty() ? frame.tag(tags::kTint)
                                    : swatch_of(asked, "").value_or(Swatch{}).wash);
}

std::optional<Size> shared_size(const Element& shape) {
  const Size size = shape.size();
  return shape.tag(tags::kSize) == size_tag(size) ? std::optional(size) : std::nullopt;
}

Result<void> even_out_sizes(const Scene& scene, const std::vector<Element*>& shapes) {
  if (shapes.empty()) return {};
  std::map<NodeKind, std::map<double, double>> sizes;  // heights by width
  for (const Element* old : scene.live()) {
    if (old->tag(tags::kSize).empty() || !shared_size(*old)) continue;
    if (const auto kind = node_kind(scene, *old))
      sizes[*kind].try_emplace(old->size().width, old->size().height);
  }
  std::map<NodeKind, std::vector<Element*>> kinds;
  for (Element* shape : shapes) {
    if (const auto kind = node_kind(scene, *shape)) kinds[*kind].push_back(shape);
  }
  for (const auto& [kind, nodes] : kinds) {
    std::map<double, double>& shared = sizes[kind];
    for (std::vector<Element*> wider = nodes;;) {
      std::erase_if(wider, [&](const Element* node) {
        return shared.lower_bound(node->size().width) != shared.end();
      });
      if (wider.empty()) break;
      VC_TRY(const Size size, size_for_all(scene, wider, kind.first));
      shared.emplace(size.width, size.height);
    }
    for (Element* node : nodes) {
      const auto [width, height] = *shared.lower_bound(node->size().width);
      VC_CHECK(take_size(scene, *node, kind.first, {width, height}));
    }
  }
  return {};
}

}  // namespace vc::drawing
