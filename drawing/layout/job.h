// What the stages of one layout share.
#pragma once

#include "base/progress.h"
#include "drawing/model/layout_options.h"

namespace vc::drawing {

struct LayoutJob : LayoutOptions {
  // A stage that finds it cancelled returns at once, and may leave anything undone.
  const Progress& progress;
  // The longest side that a drawing can have with its labels still readable in a preview.
  double page = 0;
  // Familiar nodes may change places, where that loses a crossing.
  bool may_reorder = false;
  // A grid of more nodes than this is about square.
  std::size_t longest_lone_row = 3;

  [[nodiscard]] LayoutJob in(LayoutType other_type, LayoutDirection other_direction) const {
    LayoutJob job = *this;
    job.type = other_type;
    job.direction = other_direction;
    return job;
  }
};

}  // namespace vc::drawing
