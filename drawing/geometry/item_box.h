// The place and size of a graph's Node or Frame, as a box.
#pragma once

#include "drawing/geometry/geometry.h"

namespace vc::drawing {

template <typename Item>
Box box_of_item(const Item& item) {
  return {item.x.value_or(0), item.y.value_or(0), item.width.value_or(0), item.height.value_or(0)};
}

template <typename Item>
void set_item_box(Item& item, const Box& box) {
  item.x = box.x;
  item.y = box.y;
  item.width = box.width;
  item.height = box.height;
}

}  // namespace vc::drawing
