// The kind of a diagram, and how it is to be arranged.
#pragma once

#include <cstdint>

#include "drawing/model/names.h"

namespace vc::drawing {

enum class LayoutType : std::uint8_t { layered, tree, mindmap, network, grid, sequence };
inline constexpr Named<LayoutType> kLayoutTypes[] = {
    {"layered", LayoutType::layered}, {"tree", LayoutType::tree},
    {"mindmap", LayoutType::mindmap}, {"network", LayoutType::network},
    {"grid", LayoutType::grid},       {"sequence", LayoutType::sequence}};

enum class LayoutDirection : std::uint8_t { down, right, up, left };
inline constexpr Named<LayoutDirection> kLayoutDirections[] = {{"TB", LayoutDirection::down},
                                                               {"LR", LayoutDirection::right},
                                                               {"BT", LayoutDirection::up},
                                                               {"RL", LayoutDirection::left}};

enum class LayoutSpacing : std::uint8_t { normal, compact, wide };
inline constexpr Named<LayoutSpacing> kLayoutSpacings[] = {{"normal", LayoutSpacing::normal},
                                                           {"compact", LayoutSpacing::compact},
                                                           {"wide", LayoutSpacing::wide}};

struct LayoutOptions {
  LayoutType type = LayoutType::layered;
  LayoutDirection direction = LayoutDirection::down;
  LayoutSpacing spacing = LayoutSpacing::normal;

  bool operator==(const LayoutOptions&) const = default;
};

}  // namespace vc::drawing
