#include "drawing/edit/fitting_in.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text/unicode.h"
#include "drawing/edit/node_writer.h"
#include "drawing/edit/overlaps.h"
#include "drawing/edit/positions.h"
#include "drawing/edit/stacking.h"

namespace vc::drawing {
namespace {

constexpr double kLeastFrameSide = 24;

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

// Those of frames that have no place yet wait until they have.
Result<void> write_frame_boxes(OpenEdit& edit, bool may_wait) {
  for (const auto& [frame, asked] : std::exchange(edit.frame_boxes, {})) {
    const Box now = frame->box();
    if (may_wait && now.size().empty()) {
      edit.frame_boxes.emplace_back(frame, asked);
      continue;
    }
    const auto value = [](std::optional<double> given, double is) {
      return given && std::abs(*given - is) > 0.011 ? *given : is;
    };
    Box box{value(asked.x, now.x), value(asked.y, now.y), value(asked.width, now.width),
            value(asked.height, now.height)};
    if (box.corner() != now.corner()) edit.follower().leave(*frame);
    if (box == now) continue;
    if (box.size() != now.size()) {
      VC_TRY(const DiagramFrame titled, diagram_frame(edit.scene, *frame));
      box.width = std::max({box.width, kLeastFrameSide, std::min(now.width, titled.least_width())});
      box.height = std::max(box.height, kLeastFrameSide);
    }
    frame->set_box(box);
    VC_CHECK(refit_frame(edit.scene, *frame));
    record_placement(*frame, edit.layout);
  }
  return {};
}

// Has what is in each moved or resized shape or frame follow it.
void carry_contents(OpenEdit& edit, SceneRoom& blocks) {
  const Composition& before = edit.follower().before();
  Room& room = blocks.room();
  std::vector<bool> left(room.blocks().size());
  for (std::size_t at = 0; at < left.size(); ++at) {
    left[at] = blocks.element_of(at) != nullptr && edit.follower().is_left(*blocks.element_of(at));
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
      edit.warn(fmt::format("{} is {:.0f} by {:.0f}, the least that holds what is in it.",
                            quote(edit.view.name_of(*blocks.element_of(at))), box.width,
                            box.height));
    }
    if (blocks.is_frame(at) && outer && is_ours(*blocks.element_of(*outer))) room.enclose(at);
  }
}

Result<void> move_blocks(OpenEdit& edit) {
  VC_TRY(const SceneGeometry geometry, SceneGeometry::of(edit.scene, edit.view));
  SceneRoom blocks(edit.scene, geometry, edit.follower().before(), edit.pending.unplaced,
                   gaps_for(edit.layout.spacing).node);
  const std::vector<Block>& all = blocks.room().blocks();
  carry_contents(edit, blocks);
  // A node that only makes way is still where its layout meant it to be.
  std::vector<Element*> as_placed;
  for (std::size_t at = 0; at < all.size(); ++at) {
    Element* node = blocks.element_of(at);
    if (node != nullptr && !blocks.is_frame(at) && all[at].travel == Point{} &&
        is_where_placed(*node) &&
        std::ranges::find(edit.placements, node, &PlaceRequest::node) == edit.placements.end()) {
      as_placed.push_back(node);
    }
  }
  const std::vector<std::size_t> put =
      carry_out(blocks, edit.placements, edit.pending.unplaced, edit.layout);
  VC_TRY(const auto grown, blocks.apply());
  for (Element* node : as_placed) {
    if (!is_where_placed(*node)) record_placement(*node, edit.layout);
  }
  for (const std::size_t at : put) {
    const auto frame = blocks.frame_at(all[at].parent);
    if (!blocks.is_frame(at))
      join_frame(edit, *blocks.element_of(at), frame ? blocks.element_of(*frame) : nullptr);
    edit.pending.moved.push_back(blocks.element_of(at));
  }
  for (const auto& [shape, box] : grown) {
    const Block& block = all[*blocks.own_block(shape)];
    Element* title =
        block.title_inside > 0 ? edit.follower().before().inferred_label(*shape) : nullptr;
    if (title != nullptr) title->move_by({0, box.y - shape->box().y});
    VC_CHECK(write_node(edit, *shape,
                        {.id = edit.view.name_of(*shape),
                         .x = box.x,
                         .y = box.y,
                         .width = box.width,
                         .height = box.height},
                        false));
  }
  return {};
}

// Nothing makes way for a node that only grows, so it may have had to go elsewhere.
void warn_of_displaced(OpenEdit& edit) {
  std::unordered_set<const Element*> passed(edit.pending.moved.begin(), edit.pending.moved.end());
  for (const Element* node : edit.pending.resized) {
    const std::optional<Box> was = edit.follower().before().box_of(*node);
    if (!was || node->is_regrouped() || node->box().overlaps(*was) || !passed.insert(node).second)
      continue;
    edit.warn(fmt::format(
        "{} had no room to grow, and has moved. Give it a `place` to have others make room.",
        quote(edit.view.name_of(*node))));
  }
}

}  // namespace

Result<void> fit_in(OpenEdit& edit, bool may_wait) {
  VC_CHECK(write_frame_boxes(edit, may_wait));
  const Composition& before = edit.follower().before();
  const auto carries = [&](const Element* item) {
    return (item->is_frame() || !before.contents_of(*item).empty()) && item->is_live() &&
           before.box_of(*item) != item->box();
  };
  const auto encloses = [&](const Element* item) {
    return item->is_frame() ? !is_ours(*item) : !before.contents_of(*item).empty();
  };
  if (!edit.placements.empty() || std::ranges::any_of(before.items(), carries) ||
      (!edit.pending.unplaced.empty() && std::ranges::any_of(before.items(), encloses))) {
    VC_CHECK(move_blocks(edit));
  }
  // Nothing of a person's, and no piece, is moved for lack of room.
  for (Element* node : edit.pending.resized) {
    if (is_composed(edit, *node) || !is_ours(*node)) edit.pending.moved.push_back(node);
  }
  std::ranges::copy(edit.follower().follow_nodes(), std::back_inserter(edit.pending.rerouted));
  if (!edit.added.empty() || !edit.pending.resized.empty() || !edit.pending.moved.empty() ||
      !edit.pending.rerouted.empty() || !edit.pending.relabelled.empty()) {
    edit.pending.riders = edit.follower().riders_of(edit.pending.rerouted);
    VC_CHECK(settle_changes(edit.scene, edit.view, edit.pending, edit.layout));
    warn_of_displaced(edit);
  }
  edit.follower().follow_lines();
  lift_above_fills(edit.scene, before, edit.pending.moved);
  return {};
}

Result<void> fit_in_the_rest(OpenEdit& edit) {
  if (edit.placements.empty() && edit.frame_boxes.empty()) return {};
  const std::vector<Element*> put = std::move(edit.pending.moved);
  edit.pending = {};
  std::optional<Follower> first = std::move(edit.following);
  edit.following.emplace(edit.scene, edit.view);
  for (Element* node : put) {
    if (first && first->is_left(*node)) {
      edit.follower().leave(*node);
      edit.pending.moved.push_back(node);
    }
  }
  VC_CHECK(fit_in(edit, false));
  if (first) edit.following.emplace(*std::move(first));
  if (edit.placements.empty()) return {};
  return Error(Errc::invalid_arguments,
               fmt::format("The place of {} depends on itself.",
                           quote(edit.view.name_of(*edit.placements.front().node))),
               "Place one of those nodes beside a node that stays, or leave it to the layout.");
}

Result<void> warn_of_overlaps(OpenEdit& edit) {
  VC_TRY(const SceneGeometry geometry, SceneGeometry::of(edit.scene, edit.view));
  for (const auto& [one, other] : new_overlaps(edit.scene, geometry, edit.follower().before())) {
    edit.warn(fmt::format("{} overlaps {}.", quote(edit.view.name_of(*one)),
                          quote(edit.view.name_of(*other))));
  }
  return {};
}

}  // namespace vc::drawing
