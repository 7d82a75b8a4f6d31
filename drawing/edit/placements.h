// Puts nodes where a caller asks in words: beside, between or inside.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "drawing/edit/scene_room.h"
#include "drawing/layout/gaps.h"

namespace vc::drawing {

struct PlaceRequest {
  enum class Kind : std::uint8_t { beside, between, inside };

  Kind kind = Kind::beside;
  Element* node = nullptr;
  // The shape or frame that it is to lie in, with null for the page; else its neighbour's.
  std::optional<Element*> container{};
  Element* anchor = nullptr;      // what it is beside, or comes after
  Point side{};                   // of the anchor
  Element* target = nullptr;      // what it comes before
  std::optional<Point> middle{};  // of the arrow that it splits
};

// Carries out those of `waiting` that hang on nothing without a place, and takes them off the list.
// Of the `unplaced` nodes, it also places those that belong in or near a person's shapes. Gives the
// blocks that it has put.
std::vector<std::size_t> carry_out(SceneRoom& blocks, std::vector<PlaceRequest>& waiting,
                                   const std::vector<Element*>& unplaced,
                                   const LayoutOptions& layout);

}  // namespace vc::drawing
