#include "drawing/edit/edge_writer.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/unicode.h"
#include "drawing/edit/part_writer.h"
#include "drawing/scene/labels.h"

namespace vc::drawing {
namespace {

Result<void> write_end(OpenEdit& edit, Element& arrow, ArrowEnd end, std::string_view node,
                       std::string_view name) {
  Element* old = edit.scene.target_of(arrow, end);
  if (old != nullptr && old == edit.view.find(node)) return {};
  const std::string role =
      fmt::format("The \"{}\" of edge {}", end == ArrowEnd::start ? "from" : "to", quote(name));
  Element* target = edit.view.find(node);
  if (target == nullptr || !target->is_frame()) {
    VC_TRY(target, edit.view.require(node, ItemKind::node, role));
  }
  arrow.set_binding(end, Binding{std::string(target->id())});
  target->list(arrow.id(), "arrow");
  if (old != nullptr && old != edit.scene.target_of(arrow, ArrowEnd::start) &&
      old != edit.scene.target_of(arrow, ArrowEnd::end)) {
    old->unlist(arrow.id());
  }
  edit.pending.rerouted.push_back(&arrow);
  return {};
}

}  // namespace

Result<void> write_edge(OpenEdit& edit, Element& arrow, const EdgePatch& patch) {
  if (!patch.before.empty() || !patch.after.empty()) {
    return Error(Errc::invalid_arguments, "Only the messages of a sequence diagram have an order.",
                 "Leave out `before` and `after`.");
  }
  if (patch.from) VC_CHECK(write_end(edit, arrow, ArrowEnd::start, *patch.from, patch.id));
  if (patch.to) VC_CHECK(write_end(edit, arrow, ArrowEnd::end, *patch.to, patch.id));
  if (patch.label && *patch.label != edit.view.label(arrow)) {
    VC_CHECK(write_label(edit, arrow, *patch.label));
    if (Element* label = edit.scene.label_of(arrow)) {
      VC_CHECK(wrap_text(*label, least_arrow_label_width(*label)));
      // An elbow is as good routed anew, but a curve may be a person's own.
      (arrow.get(field::kElbowed) ? edit.pending.rerouted : edit.pending.relabelled)
          .push_back(&arrow);
    }
  }
  VC_CHECK(write_end_labels(edit, arrow, patch));
  if (patch.line) {
    const bool is_thick = arrow.get(field::kStrokeWidth) >= kThickStroke;
    if (*patch.line == LineStyle::thick && !is_thick) {
      arrow.set(field::kStrokeWidth, kThickStroke);
    } else if (*patch.line != LineStyle::thick && is_thick && !arrow.is_new() &&
               arrow.get(field::kStrokeStyle) == LineStyle::solid) {
      arrow.set(field::kStrokeWidth,
                arrow.tag(tags::kTint).empty()
                    ? std::min(edit.style.stroke_width, ElementStyle().stroke_width)
                    : kLightStroke);
    }
    arrow.set(field::kStrokeStyle, *patch.line);
  }
  if (patch.arrow || patch.start_head || patch.end_head) {
    arrow.set_heads(patch.applied_to(arrow.heads()));
  }
  if (!patch.color) return {};
  VC_CHECK(write_color(edit, arrow, *patch.color));
  if (!arrow.tag(tags::kTint).empty()) edit.look().tint_edge(arrow);
  return {};
}

}  // namespace vc::drawing
