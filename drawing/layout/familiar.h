// Chooses between an arrangement that starts afresh and those that start from what a reader knows.
#pragma once

#include <optional>

#include "drawing/layout/kinds.h"

namespace vc::drawing {

struct Arrangement {
  Diagram diagram;
  LayoutOutcome outcome = LayoutOutcome::as_asked;
};

// `known` as it would be if no node were familiar.
Arrangement arranged_afresh(Diagram known, const LayoutJob& job);

// An arrangement that keeps the order of the familiar nodes, unless a change loses crossings that
// are worth it. Nothing if `fresh` serves as well.
std::optional<Arrangement> arranged_as_known(const Diagram& known, const Diagram& fresh,
                                             const LayoutJob& job);

}  // namespace vc::drawing
