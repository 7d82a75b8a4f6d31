// Where the nodes and frames of an edit go, and what goes with them.

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/text/unicode.h"
#include "drawing/edit/editor.h"
#include "drawing/edit/overlaps.h"
#include "drawing/edit/stacking.h"
#include "drawing/scene/labels.h"
#include "drawing/scene/parts.h"

namespace vc::drawing {
namespace {

constexpr double kLeastFrameSide = 24;
constexpr double kFurthestFrame = 1e6;

// Writing in the middle of a shape stays there as the shape grows.
Point recentring(const Composition& before, const Element& shape) {
  std::optional<Box> writing;
  for (const Element* item : before.contents_of(shape)) {
    if (!item->is_text()) return {};
    include(writing, *before.box_of(*item));
  }
  if (!writing) return {};
  const Box was = *before.box_of(shape);
  const auto shift = [](double off_centre, double size, double new_size) {
    return std::abs(off_centre) < 0.12 * size ? std::max(0.0, std::round((new_size - size) / 2))
                                              : 0;
  };
  const Point off = writing->centre() - was.centre();
  return {shift(off.x, was.width, shape.box().width), shift(off.y, was.height, shape.box().height)};
}

}  // namespace

Follower& Editor::follower() {
  if (!follower_) follower_.emplace(scene_, view_);
  return *follower_;
}

bool Editor::is_composed(const Element& node) {
  const Composition& before = follower().before();
  return !before.contents_of(node).empty() || before.caption_of(node) != nullptr ||
         (before.holder_of(node) != nullptr && !is_ours(node));
}

void Editor::join_frame(Element& node, Element* frame) {
  if (frame == scene_.frame_of(node)) return;
  const Composition& before = follower().before();
  std::vector<Element*> piece = before.all_within(node);
  if (Element* caption = before.caption_of(node)) piece.push_back(caption);
  piece.push_back(&node);
  const Element* old = scene_.frame_of(node);
  for (Element* item : piece) {
    if (scene_.frame_of(*item) == old && !item->is_frame()) set_frame(scene_, *item, frame);
  }
  pending_.resized.push_back(&node);
}

Result<Element*> Editor::container_named(std::string_view name, std::string_view node) const {
  if (name.empty()) return static_cast<Element*>(nullptr);
  Element* shape = view_.find(name);
  if (shape != nullptr && shape->is_shape() && shape != view_.find(node)) return shape;
  return view_.require(name, ItemKind::frame, fmt::format("The frame of node {}", quote(node)));
}

Result<void> Editor::write_container(Element& node, const NodePatch& patch, bool is_fresh) {
  VC_TRY(Element* const container, container_named(*patch.frame, patch.id));
  const bool is_told_where = patch.x || patch.y || patch.place;
  const Placement inside{.kind = Placement::Kind::inside, .node = &node, .container = container};
  if (container != nullptr && !container->is_frame()) {
    const std::vector<Element*> within = follower().before().all_within(node);
    if (std::ranges::find(within, container) != within.end()) {
      return Error(
          Errc::invalid_arguments,
          fmt::format("{} cannot go in {}, which it holds.", quote(patch.id), quote(*patch.frame)),
          "Name a shape or frame outside it.");
    }
    if (!is_fresh && container->box().holds(node.box()) && !is_told_where) return {};
    // Its label makes way for its first contents.
    Element* label = scene_.label_of(*container);
    if (label != nullptr && label->get(field::kVerticalAlign) == Alignment::middle) {
      label->set(field::kVerticalAlign, Alignment::start);
      place_label(*container, *label);
    }
    join_frame(node, scene_.frame_of(*container));
    if (!is_told_where) placements_.push_back(inside);
    return {};
  }
  if (container == scene_.frame_of(node)) return {};
  if (container != nullptr && !is_told_where) {
    const auto is_member = [&](const Element* other) {
      return other->is_live() && scene_.whole_of(*other) == other &&
             scene_.frame_of(*other) == container;
    };
    // An empty frame comes to its first members, unless it was put somewhere.
    if (!is_fresh && is_ours(*container) && !is_where_placed(*container) &&
        std::ranges::none_of(scene_.all(), is_member))
      container->set_box({});
    const bool needs_room =
        (!is_ours(*container) || is_composed(node)) && !container->box().size().empty();
    if (needs_room && (is_fresh || !container->box().holds(node.box())))
      placements_.push_back(inside);
  }
  join_frame(node, container);
  return {};
}

// A person's frame does not stretch after a node: the node is in the one that it is put down in.
void Editor::follow_into_frame(Element& node) {
  const Element* own = scene_.frame_of(node);
  if (own != nullptr && is_ours(*own)) return;
  const Box box = node.figure().bounds();
  Element* found = nullptr;
  for (Element* frame : follower().before().items()) {
    if (frame->is_frame() && frame->is_live() && !is_ours(*frame) &&
        frame->box().grown(2).holds(box) &&
        (found == nullptr || found->box().holds(frame->box()))) {
      found = frame;
    }
  }
  join_frame(node, found);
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
    (is_put ? pending_.moved : pending_.resized).push_back(&node);
  }
  if (is_put && (corner != before.box.corner() || node.is_new())) {
    follower().leave(node);
    if (!patch.frame || view_.find(*patch.frame) == scene_.frame_of(node)) follow_into_frame(node);
  }
  if (node.figure() != before) refit_parts(scene_, node);
}

Result<void> Editor::ask_for_box(Element& frame, const FramePatch& patch) {
  const auto within = [](std::optional<double> value, double least) {
    return !value || (*value >= least && *value <= kFurthestFrame);
  };
  if (!within(patch.x, -kFurthestFrame) || !within(patch.y, -kFurthestFrame) ||
      !within(patch.width, 0) || !within(patch.height, 0)) {
    return Error(Errc::invalid_arguments,
                 fmt::format("The frame {} has a position or size out of range.", quote(patch.id)),
                 "Keep x and y within a million of 0, and width and height from 0 to a million.");
  }
  if (patch.x || patch.y || patch.width || patch.height) frame_boxes_.emplace_back(&frame, patch);
  return {};
}

// Those of frames that have no place yet wait until they have.
Result<void> Editor::write_frame_boxes(bool may_wait) {
  for (const auto& [frame, asked] : std::exchange(frame_boxes_, {})) {
    const Box now = frame->box();
    if (may_wait && now.size().empty()) {
      frame_boxes_.emplace_back(frame, asked);
      continue;
    }
    const auto value = [](std::optional<double> given, double is) {
      return given && std::abs(*given - is) > 0.011 ? *given : is;
    };
    Box box{value(asked.x, now.x), value(asked.y, now.y), value(asked.width, now.width),
            value(asked.height, now.height)};
    if (box.corner() != now.corner()) follower().leave(*frame);
    if (box == now) continue;
    if (box.size() != now.size()) {
      VC_TRY(const DiagramFrame titled, diagram_frame(scene_, *frame));
      box.width = std::max({box.width, kLeastFrameSide, std::min(now.width, titled.least_width())});
      box.height = std::max(box.height, kLeastFrameSide);
    }
    frame->set_box(box);
    VC_CHECK(refit_frame(scene_, *frame));
    record_placement(*frame, layout_);
  }
  return {};
}

// Has what is in each moved or resized shape or frame follow it.
void Editor::carry_contents(SceneRoom& blocks) {
  const Composition& before = follower().before();
  Room& room = blocks.room();
  std::vector<bool> left(room.blocks().size());
  for (std::size_t at = 0; at < left.size(); ++at) {
    left[at] = blocks.element_of(at) != nullptr && follower().is_left(*blocks.element_of(at));
  }
  std::vector<std::pair<std::size_t, Box>> changed;
  for (std::size_t at = 0; at < left.size(); ++at) {
    const Element* item = blocks.element_of(at);
    const Box was = item != nullptr ? before.box_of(*item).value_or(Box{}) : Box{};
    if (was.size().empty() || was == item->box() || !room.blocks()[at].is_placed) continue;
    changed.emplace_back(at, was);
    const bool is_anchored = left[at] || was.corner() == item->box().corner();
    if (is_anchored)
      room.move_contents(at, item->box().corner() - was.corner() + recentring(before, *item), left);
  }
  for (const auto& [at, was] : changed) {
    const auto outer = room.container_of(at);
    if (left[at] && outer && !blocks.is_frame(*outer) &&
        !room.blocks()[*outer].box.holds(room.blocks()[at].box.centre()))
      room.adopt(at, blocks.frame_at(outer));
    if (!room.squeeze_contents(at, was)) {
      const Box& box = room.blocks()[at].box;
      warn(fmt::format("{} is {:.0f} by {:.0f}, the least that holds what is in it.",
                       quote(view_.name_of(*blocks.element_of(at))), box.width, box.height));
    }
    if (blocks.is_frame(at) && outer && is_ours(*blocks.element_of(*outer))) room.enclose(at);
  }
}

Result<void> Editor::move_blocks() {
  VC_TRY(const SceneGeometry geometry, SceneGeometry::of(scene_, view_));
  SceneRoom blocks(scene_, geometry, follower().before(), pending_.unplaced,
                   gaps_for(layout_.spacing).node);
  const std::vector<Block>& all = blocks.room().blocks();
  carry_contents(blocks);
  // A node that only makes way is still where its layout meant it to be.
  std::vector<Element*> as_placed;
  for (std::size_t at = 0; at < all.size(); ++at) {
    Element* node = blocks.element_of(at);
    if (node != nullptr && !blocks.is_frame(at) && all[at].travel == Point{} &&
        is_where_placed(*node) &&
        std::ranges::find(placements_, node, &Placement::node) == placements_.end()) {
      as_placed.push_back(node);
    }
  }
  const std::vector<std::size_t> put = carry_out(blocks, placements_, pending_.unplaced, layout_);
  VC_TRY(const auto grown, blocks.apply());
  for (Element* node : as_placed) {
    if (!is_where_placed(*node)) record_placement(*node, layout_);
  }
  for (const std::size_t at : put) {
    const auto frame = blocks.frame_at(all[at].parent);
    if (!blocks.is_frame(at))
      join_frame(*blocks.element_of(at), frame ? blocks.element_of(*frame) : nullptr);
    pending_.moved.push_back(blocks.element_of(at));
  }
  for (const auto& [shape, box] : grown) {
    const Block& block = all[*blocks.own_block(shape)];
    Element* title = block.title_inside > 0 ? follower().before().inferred_label(*shape) : nullptr;
    if (title != nullptr) title->move_by({0, box.y - shape->box().y});
    VC_CHECK(write_node(*shape,
                        {.id = view_.name_of(*shape),
                         .x = box.x,
                         .y = box.y,
                         .width = box.width,
                         .height = box.height},
                        false));
  }
  return {};
}

// One round of placing, making room and routing.
Result<void> Editor::fit_in(bool may_wait) {
  VC_CHECK(write_frame_boxes(may_wait));
  const Composition& before = follower().before();
  const auto carries = [&](const Element* item) {
    return (item->is_frame() || !before.contents_of(*item).empty()) && item->is_live() &&
           before.box_of(*item) != item->box();
  };
  const auto encloses = [&](const Element* item) {
    return item->is_frame() ? !is_ours(*item) : !before.contents_of(*item).empty();
  };
  if (!placements_.empty() || std::ranges::any_of(before.items(), carries) ||
      (!pending_.unplaced.empty() && std::ranges::any_of(before.items(), encloses))) {
    VC_CHECK(move_blocks());
  }
  // Nothing of a person's, and no piece, is moved for lack of room.
  for (Element* node : pending_.resized) {
    if (is_composed(*node) || !is_ours(*node)) pending_.moved.push_back(node);
  }
  std::ranges::copy(follower().follow_nodes(), std::back_inserter(pending_.rerouted));
  if (!added_.empty() || !pending_.resized.empty() || !pending_.moved.empty() ||
      !pending_.rerouted.empty() || !pending_.relabelled.empty()) {
    VC_CHECK(settle_changes(scene_, view_, pending_, layout_));
  }
  follower().follow_lines();
  lift_above_fills(scene_, before, pending_.moved);
  return {};
}

// What hangs on a node or frame that has only now been given a place.
Result<void> Editor::fit_in_the_rest() {
  if (placements_.empty() && frame_boxes_.empty()) return {};
  const std::vector<Element*> put = std::move(pending_.moved);
  pending_ = {};
  std::optional<Follower> first = std::move(follower_);
  follower_.emplace(scene_, view_);
  for (Element* node : put) {
    if (first && first->is_left(*node)) {
      follower().leave(*node);
      pending_.moved.push_back(node);
    }
  }
  VC_CHECK(fit_in(false));
  if (first) follower_.emplace(*std::move(first));
  if (placements_.empty()) return {};
  return Error(Errc::invalid_arguments,
               fmt::format("The place of {} depends on itself.",
                           quote(view_.name_of(*placements_.front().node))),
               "Place one of those nodes beside a node that stays, or leave it to the layout.");
}

Result<void> Editor::warn_of_overlaps() {
  VC_TRY(const SceneGeometry geometry, SceneGeometry::of(scene_, view_));
  for (const auto& [one, other] : new_overlaps(scene_, geometry, follower().before())) {
    warn(fmt::format("{} overlaps {}.", quote(view_.name_of(*one)), quote(view_.name_of(*other))));
  }
  return {};
}

}  // namespace vc::drawing
