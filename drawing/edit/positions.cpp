#include "drawing/edit/positions.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text/unicode.h"
#include "drawing/scene/labels.h"
#include "drawing/scene/parts.h"

namespace vc::drawing {
namespace {

constexpr double kFurthestFrame = 1e6;

std::string placement_of(const Element& node) {
  return fmt::format("{:.0f},{:.0f}", node.get(field::kX) + 0.0, node.get(field::kY) + 0.0);
}

// A person's frame does not stretch after a node: the node is in the one that it is put down in.
void follow_into_frame(OpenEdit& edit, Element& node) {
  const Element* own = edit.scene.frame_of(node);
  if (own != nullptr && is_ours(*own)) return;
  const Box box = node.figure().bounds();
  Element* found = nullptr;
  for (Element* frame : edit.follower().before().items()) {
    if (frame->is_frame() && frame->is_live() && !is_ours(*frame) &&
        frame->box().grown(2).holds(box) &&
        (found == nullptr || found->box().holds(frame->box()))) {
      found = frame;
    }
  }
  join_frame(edit, node, found);
}

// A group of a canvas holds whatever lies in it, so a card can only leave it by moving.
void leave_groups(OpenEdit& edit, Element& card, Element* container) {
  Element* left = nullptr;
  Element* outer = edit.scene.frame_of(card);
  for (; outer != nullptr && outer != container; outer = edit.scene.frame_of(*outer)) left = outer;
  if (outer == container)
    edit.placements.push_back(
        {.node = &card, .container = container, .anchor = left, .side = {1, 0}});
}

}  // namespace

void record_placement(Element& node, const LayoutOptions& layout) {
  if (node.tag(tags::kName).empty()) return;
  node.set_tag(tags::kLayout, layout_tag(layout));
  node.set_tag(tags::kPlaced, placement_of(node));
}

bool is_where_placed(const Element& node) {
  return node.tag(tags::kPlaced) == placement_of(node);
}

bool is_composed(OpenEdit& edit, const Element& node) {
  const Composition& before = edit.follower().before();
  return !before.contents_of(node).empty() || before.caption_of(node) != nullptr ||
         (before.holder_of(node) != nullptr && !is_ours(node));
}

void join_frame(OpenEdit& edit, Element& node, Element* frame) {
  if (frame == edit.scene.frame_of(node)) return;
  const Composition& before = edit.follower().before();
  std::vector<Element*> piece = before.all_within(node);
  if (Element* caption = before.caption_of(node)) piece.push_back(caption);
  piece.push_back(&node);
  const Element* old = edit.scene.frame_of(node);
  for (Element* item : piece) {
    if (edit.scene.frame_of(*item) == old && !item->is_frame()) set_frame(edit.scene, *item, frame);
  }
  edit.pending.resized.push_back(&node);
}

Result<Element*> container_named(const OpenEdit& edit, std::string_view name,
                                 std::string_view node) {
  if (name.empty()) return static_cast<Element*>(nullptr);
  Element* shape = edit.view.find(name);
  if (shape != nullptr && shape->is_shape() && shape != edit.view.find(node)) return shape;
  return edit.view.require(name, ItemKind::frame, fmt::format("The frame of node {}", quote(node)));
}

Result<void> write_container(OpenEdit& edit, Element& node, const NodePatch& patch, bool is_fresh) {
  VC_TRY(Element* const container, container_named(edit, *patch.frame, patch.id));
  const bool is_told_where = patch.x || patch.y || patch.place;
  const PlaceRequest inside{
      .kind = PlaceRequest::Kind::inside, .node = &node, .container = container};
  if (container != nullptr && !container->is_frame()) {
    const std::vector<Element*> within = edit.follower().before().all_within(node);
    if (std::ranges::find(within, container) != within.end()) {
      return Error(
          Errc::invalid_arguments,
          fmt::format("{} cannot go in {}, which it holds.", quote(patch.id), quote(*patch.frame)),
          "Name a shape or frame outside it.");
    }
    if (!is_fresh && container->box().holds(node.box()) && !is_told_where) return {};
    // Its label makes way for its first contents.
    Element* label = edit.scene.label_of(*container);
    if (label != nullptr && label->get(field::kVerticalAlign) == Alignment::middle) {
      label->set(field::kVerticalAlign, Alignment::start);
      place_label(*container, *label);
    }
    join_frame(edit, node, edit.scene.frame_of(*container));
    if (!is_told_where) edit.placements.push_back(inside);
    return {};
  }
  if (container == edit.scene.frame_of(node)) return {};
  if (edit.is_canvas() && !is_fresh && !is_told_where) leave_groups(edit, node, container);
  if (container != nullptr && !is_told_where) {
    const auto is_member = [&](const Element* other) {
      return other->is_live() && edit.scene.whole_of(*other) == other &&
             edit.scene.frame_of(*other) == container;
    };
    // An empty frame comes to its first members, unless it was put somewhere.
    if (!is_fresh && is_ours(*container) && !is_where_placed(*container) &&
        std::ranges::none_of(edit.scene.all(), is_member))
      container->set_box({});
    const bool needs_room =
        (!is_ours(*container) || is_composed(edit, node)) && !container->box().size().empty();
    if (needs_room && (is_fresh || !container->box().holds(node.box())))
      edit.placements.push_back(inside);
  }
  join_frame(edit, node, container);
  return {};
}

Result<void> write_membership(OpenEdit& edit, Element& node, const NodePatch& patch,
                              bool is_fresh) {
  if (patch.frame) VC_CHECK(write_container(edit, node, patch, is_fresh));
  if (patch.group && *patch.group != node.outer_group()) {
    set_outer_group(edit.scene, node, *patch.group);
  }
  return {};
}

void write_position(OpenEdit& edit, Element& node, const NodePatch& patch, const Figure& before) {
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
  if (stays_centred && node.figure() != before) record_placement(node, edit.layout);
  if (node.figure() != before || (is_put && node.is_regrouped())) {
    (is_put ? edit.pending.moved : edit.pending.resized).push_back(&node);
  }
  if (is_put && (corner != before.box.corner() || node.is_new())) {
    edit.follower().leave(node);
    if (!patch.frame || edit.view.find(*patch.frame) == edit.scene.frame_of(node))
      follow_into_frame(edit, node);
  }
  if (node.figure() != before) refit_parts(edit.scene, node);
}

Result<void> ask_for_box(OpenEdit& edit, Element& frame, const FramePatch& patch) {
  const auto within = [](std::optional<double> value, double least) {
    return !value || (*value >= least && *value <= kFurthestFrame);
  };
  if (!within(patch.x, -kFurthestFrame) || !within(patch.y, -kFurthestFrame) ||
      !within(patch.width, 0) || !within(patch.height, 0)) {
    return Error(Errc::invalid_arguments,
                 fmt::format("The frame {} has a position or size out of range.", quote(patch.id)),
                 "Keep x and y within a million of 0, and width and height from 0 to a million.");
  }
  if (patch.x || patch.y || patch.width || patch.height)
    edit.frame_boxes.emplace_back(&frame, patch);
  return {};
}

Result<void> ask_for_place(OpenEdit& edit, Element& node, const NodePatch& patch) {
  if (!patch.place) return {};
  const Place& place = *patch.place;
  std::vector<std::pair<std::string_view, Point>> sides{{place.left_of, {-1, 0}},
                                                        {place.right_of, {1, 0}},
                                                        {place.above, {0, -1}},
                                                        {place.below, {0, 1}}};
  std::erase_if(sides, [](const auto& side) { return side.first.empty(); });
  if (sides.size() != 1 || patch.x || patch.y) {
    return Error(Errc::invalid_arguments,
                 fmt::format("The node {} is given {}.", quote(patch.id),
                             sides.empty() ? "an empty place" : "two places"),
                 "Give one of leftOf, rightOf, above and below, or else x and y.");
  }
  const auto [name, side] = sides.front();
  PlaceRequest placement{.node = &node, .anchor = edit.view.find(name), .side = side};
  if (placement.anchor == nullptr || !placement.anchor->is_frame()) {
    VC_TRY(placement.anchor,
           edit.view.require(name, ItemKind::node,
                             fmt::format("The place of node {}", quote(patch.id))));
  }
  const Composition& before = edit.follower().before();
  const std::vector<Element*> within = before.all_within(node);
  if (placement.anchor == &node || before.owner_of(*placement.anchor) == &node ||
      std::ranges::find(within, placement.anchor) != within.end()) {
    return Error(
        Errc::invalid_arguments,
        fmt::format("The node {} cannot stand beside itself or a part of itself.", quote(patch.id)),
        "Name another node in its place.");
  }
  if (patch.frame) {
    VC_TRY(placement.container, container_named(edit, *patch.frame, patch.id));
  } else if (Element* own = edit.scene.frame_of(node);
             own != nullptr &&
             edit.scene.frame_of(*own) == edit.scene.frame_of(*placement.anchor) &&
             near_edge(own->box(), side) >= far_edge(placement.anchor->box(), side)) {
    placement.container = own;  // which lies on that side already
  }
  edit.follower().detach(node);
  std::erase_if(edit.placements,
                [&](const PlaceRequest& earlier) { return earlier.node == &node; });
  edit.placements.push_back(placement);
  return {};
}

}  // namespace vc::drawing
