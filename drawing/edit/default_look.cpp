#include "drawing/edit/default_look.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "drawing/edit/paint.h"
#include "drawing/edit/sizing.h"
#include "drawing/scene/labels.h"
#include "drawing/scene/parts.h"

namespace vc::drawing {
namespace {

// How much more than the middle one of its kind a node may need, and still set the size of all.
constexpr double kWidthAboveMedian = 80;
constexpr double kHeightAboveMedian = 28;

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
  for (const Element* node : nodes) sides.push_back(node->size().width);
  const double width = largest_near_median(sides, kWidthAboveMedian);
  sides.clear();
  for (const Element* node : nodes) {
    if (node->size().width > width) continue;
    VC_TRY(sides.emplace_back(), height_at(scene, *node, shape, width));
  }
  return Size{width, largest_near_median(sides, kHeightAboveMedian)};
}

}  // namespace

DefaultLook::DefaultLook(const Scene& scene, const GraphView& view) : scene_(scene), view_(view) {
  for (const Element* element : scene.live()) {
    if (element->is_frame() && !element->tag(tags::kTint).empty()) ++tinted_frames_;
  }
}

void DefaultLook::tint_frame(Element& frame) {
  const Element* parent = scene_.frame_of(frame);
  const std::string taken = parent != nullptr ? hue_of_frame(*parent) : "";
  std::string_view hue;
  // Red would read as an alarm.
  while (hue.empty() || hue == taken || hue == "red") hue = branch_color(tinted_frames_++);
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
    if (is_among_colours || hue.empty()) hue = "gray";
  }
  const Swatch swatch = tint_of(hue, scene_.background());
  apply_swatch(scene_, node, swatch);
  node.set_tag(tags::kTint, swatch.fill);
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
  const auto swatch = swatch_of(asked.empty() ? frame.tag(tags::kTint).substr(0, 7) : asked, "");
  const std::string name = swatch ? color_name_of(swatch->line) : "";
  return name.starts_with('#') ? "" : name;
}

std::optional<Size> shared_size(const Element& shape) {
  const Size size = shape.size();
  return shape.tag(tags::kSize) == size_tag(size) ? std::optional(size) : std::nullopt;
}

Result<void> even_out_sizes(const Scene& scene, const std::vector<Element*>& shapes) {
  if (shapes.empty()) return {};
  std::map<NodeKind, Size> sizes;
  for (const Element* old : scene.live()) {
    if (old->tag(tags::kSize).empty() || !shared_size(*old)) continue;
    if (const auto kind = node_kind(scene, *old)) sizes.try_emplace(*kind, old->size());
  }
  std::map<NodeKind, std::vector<Element*>> kinds;
  for (Element* shape : shapes) {
    if (const auto kind = node_kind(scene, *shape)) kinds[*kind].push_back(shape);
  }
  for (const auto& [kind, nodes] : kinds) {
    if (!sizes.contains(kind)) {
      VC_TRY(sizes[kind], size_for_all(scene, nodes, kind.first));
    }
    const Size shared = sizes[kind];
    for (Element* node : nodes) {
      const Box own = node->box();
      Size size{std::max(shared.width, own.width), 0};
      VC_TRY(size.height, height_at(scene, *node, kind.first, size.width));
      size.height = std::max(size.height, shared.height);
      if (size == shared) node->set_tag(tags::kSize, size_tag(size));
      if (size == own.size()) continue;
      node->set_box({own.x, own.y, size.width, size.height});
      VC_CHECK(fit_text(scene, *scene.label_of(*node)));
      refit_parts(scene, *node);
    }
  }
  return {};
}

}  // namespace vc::drawing
