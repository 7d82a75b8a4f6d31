#include "drawing/edit/frame_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/limits.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/edit/growth_space.h"
#include "drawing/edit/part_writer.h"
#include "drawing/edit/positions.h"
#include "drawing/edit/tombstones.h"
#include "drawing/model/palette.h"
#include "drawing/scene/parts.h"

namespace vc::drawing {
namespace {

// Each member lists a group for every box round it.
constexpr std::size_t kDeepestFrame = 100;
constexpr int kBoxCornerRadius = 8;

Error frame_in_itself(std::string_view id) {
  return {Errc::invalid_arguments, fmt::format("The frame {} would lie within itself.", quote(id)),
          "Give it a parent that it does not hold, or none."};
}

// The frames' indices, with every parent before its children.
Result<std::vector<std::size_t>> parents_first(const std::vector<Frame>& frames) {
  std::unordered_map<std::string_view, const Frame*> by_id;
  for (const Frame& frame : frames) by_id.emplace(frame.id, &frame);
  std::vector<std::size_t> depths;
  std::vector<std::size_t> order;
  for (const Frame& frame : frames) {
    order.push_back(depths.size());
    std::size_t& depth = depths.emplace_back();
    for (auto at = by_id.find(frame.frame); at != by_id.end(); at = by_id.find(at->second->frame)) {
      if (at->second == &frame) return frame_in_itself(frame.id);
      if (++depth > frames.size()) return frame_in_itself(at->first);
    }
    if (depth >= kDeepestFrame) {
      return limit_error("The nesting of frames", counted(kDeepestFrame, "level"),
                         "Split the drawing.");
    }
  }
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return depths[index]; });
  return order;
}

bool lies_within(const Scene& scene, const Element& item, const Element& frame) {
  const Element* outer = &item;
  while (outer != nullptr && outer != &frame) outer = scene.frame_of(*outer);
  return outer != nullptr;
}

void style_as_box(Element& box) {
  box.set_tag(tags::kShape, tags::kBoxShape);
  box.set_roundness(3, kBoxCornerRadius);
  box.set(field::kStrokeWidth, 1);
  box.set(field::kRoughness, 0);
}

// Excalidraw writes a frame's name small and grey. Headings can take the place of the names only
// where no frame depends on its name.
bool may_hide_frame_names(const Scene& scene, const Element& frame) {
  return std::ranges::all_of(scene.live(), [&](const Element* other) {
    if (other->type() == ElementType::frame && other != &frame && !other->get(field::kName).empty())
      return scene.part_of(*other, role::kHeading) != nullptr;
    return !scene.whole_of(*other)->tag(tags::kName).empty() || !other->tag(tags::kPart).empty();
  });
}

Result<void> write_frame_title(OpenEdit& edit, Element& frame, const std::string& title) {
  if (!frame.size().empty() && title == *edit.view.frame(frame).label) return {};
  Element* text = nullptr;
  if (frame.is_box()) {
    VC_CHECK(write_label(edit, frame, title));
    text = edit.scene.label_of(frame);
    if (text != nullptr) {
      text->set(field::kTextAlign, Alignment::start);
      text->set(field::kVerticalAlign, Alignment::start);
    }
  } else {
    VC_CHECK(storable_label(title));
    frame.set(field::kName, title);
    if (!edit.scene.shows_frame_names() || edit.scene.part_of(frame, role::kHeading) != nullptr) {
      VC_TRY(text,
             write_text_part(edit, frame, role::kHeading, title, pixels_of(FontSize::medium)));
      frame.set_tag(tags::kLabel, title);
      share_membership(edit.scene, frame);
    }
  }
  if (text != nullptr && (text->is_new() || text->is_revived())) {
    const std::string color = edit.view.color(frame);
    text->set(
        field::kStrokeColor,
        swatch_of(color.empty() ? hue_of_frame(frame) : color, edit.scene.background())->text);
  }
  if (frame.size().empty()) return {};
  VC_TRY(const DiagramFrame measured, diagram_frame(edit.scene, frame));
  Box box = frame.box();
  box.width = std::max(box.width, measured.least_width());
  if (box != frame.box() && GrowthSpace(edit.scene, frame, box).allows(box)) {
    frame.set_box(box);
    for (const BoundElement& bound : frame.bound_elements()) {
      edit.pending.rerouted.push_back(edit.scene.find(bound.id));
    }
  }
  return refit_frame(edit.scene, frame);
}

Result<void> turn_into_box(OpenEdit& edit, Element& frame) {
  const Frame was = edit.view.frame(frame);
  std::vector<Element*> members = edit.view.items();
  std::erase_if(members, [&](const Element* item) { return edit.scene.frame_of(*item) != &frame; });
  leave_tombstones(edit.scene, edit.scene.parts(frame));
  frame.convert(ElementType::rectangle);
  style_as_box(frame);
  frame.set_tag(tags::kLabel, "");
  for (Element* member : members) set_frame(edit.scene, *member, &frame);
  VC_CHECK(write_frame_title(edit, frame, *was.label));
  VC_CHECK(write_color(edit, frame, was.color));
  if (was.color.empty()) edit.look().tint_frame(frame);
  return {};
}

Result<void> write_parent(OpenEdit& edit, Element& frame, std::string_view name) {
  Element* parent = nullptr;
  if (!name.empty()) {
    const std::string role = fmt::format("The frame round {}", quote(edit.view.name_of(frame)));
    VC_TRY(parent, edit.view.require(name, ItemKind::frame, role));
  }
  if (parent == edit.scene.frame_of(frame)) return {};
  if (parent != nullptr && lies_within(edit.scene, *parent, frame))
    return frame_in_itself(edit.view.name_of(frame));
  if (!frame.is_box()) VC_CHECK(turn_into_box(edit, frame));
  const Element* old = edit.scene.frame_of(frame);
  const auto is_member = [&](const Element* item) { return edit.scene.frame_of(*item) == parent; };
  // An empty frame of a caller's goes round its first member.
  if (parent != nullptr && !frame.size().empty() && !parent->tag(tags::kName).empty() &&
      edit.scene.frame_of(*parent) == nullptr && !parent->box().holds(frame.box()) &&
      std::ranges::none_of(edit.view.items(), is_member)) {
    parent->set_box({});
  }
  set_frame(edit.scene, frame, parent);
  if (frame.size().empty()) return {};
  edit.added.push_back(&frame);
  const bool has_left =
      old == nullptr || !old->box().overlaps(frame.box()) || lies_within(edit.scene, frame, *old);
  if (has_left && (parent == nullptr || parent->size().empty() || parent->box().holds(frame.box())))
    return {};
  // It is laid out anew where it now belongs.
  for (Element* item : edit.view.items()) {
    if (item->is_arrow() || !lies_within(edit.scene, *item, frame)) continue;
    if (item->is_frame()) {
      item->set_box({});
    } else {
      edit.pending.unplaced.push_back(item);
    }
  }
  return {};
}

Result<void> write_frame_look(OpenEdit& edit, Element& frame, const FramePatch& patch) {
  if (patch.frame) VC_CHECK(write_parent(edit, frame, *patch.frame));
  if (patch.label) VC_CHECK(write_frame_title(edit, frame, *patch.label));
  const bool is_fresh = frame.size().empty();
  if (!patch.color || (!is_fresh && *patch.color == edit.view.color(frame))) return {};
  if (!frame.is_box() && edit.scene.part_of(frame, role::kBackdrop) == nullptr) {
    // Locked, or a drag that is meant to select members would pull it away.
    Element& backdrop = line_part(edit, frame, role::kBackdrop);
    backdrop.set(field::kRoughness, 0);
    backdrop.set(field::kLocked, true);
    share_membership(edit.scene, frame);
    refit_parts(edit.scene, frame);
  }
  VC_CHECK(write_color(edit, frame, *patch.color));
  if (patch.color->empty()) edit.look().tint_frame(frame);
  return {};
}

}  // namespace

Result<void> add_frames(OpenEdit& edit, const std::vector<Frame>& frames) {
  std::vector<Element*> elements;
  for (const Frame& frame : frames) {
    const bool is_box = !frame.frame.empty();
    VC_TRY(Element* const element,
           edit.create(frame.id, is_box ? ElementType::rectangle : ElementType::frame));
    elements.push_back(element);
    if (edit.is_canvas()) element->set_tag(tags::kCard, "group");
    if (is_box) {
      style_as_box(*element);
    } else {
      element->set(field::kStrokeColor, "#bbb");
    }
    if (frame.direction) {
      element->set_tag(tags::kDirection, name_in(kLayoutDirections, *frame.direction));
    }
  }
  VC_TRY(const std::vector<std::size_t> order, parents_first(frames));
  for (const std::size_t index : order) {
    const Frame& frame = frames[index];
    if (edit.scene.shows_frame_names() && may_hide_frame_names(edit.scene, *elements[index])) {
      edit.scene.hide_frame_names();
    }
    VC_CHECK(write_frame(edit, *elements[index],
                         {frame.id, frame.label.value_or(frame.id), frame.frame, frame.x, frame.y,
                          frame.width, frame.height, frame.color}));
  }
  return {};
}

Result<void> write_frame(OpenEdit& edit, Element& frame, const FramePatch& patch) {
  const Element* parent = edit.scene.frame_of(frame);
  VC_CHECK(write_frame_look(edit, frame, patch));
  if (Element* now = edit.scene.frame_of(frame);
      now != parent && now != nullptr && !patch.x && !patch.y && !frame.size().empty() &&
      !now->size().empty() && !now->box().holds(frame.box())) {
    edit.placements.push_back(
        {.kind = PlaceRequest::Kind::inside, .node = &frame, .container = now});
  }
  return ask_for_box(edit, frame, patch);
}

}  // namespace vc::drawing
