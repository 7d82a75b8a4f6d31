// The horizontal half of a sequence diagram's layout, which does not depend on the vertical.
#pragma once

#include <cstddef>
#include <vector>

#include "drawing/layout/charts/plate.h"
#include "drawing/model/sequence.h"

namespace vc::drawing {

inline constexpr double kMessageFont = 16;
inline constexpr double kGuardFont = 15;
inline constexpr double kSelfLoopReach = 48;
inline constexpr double kBoxPadding = 14;

struct StepSpan {
  std::size_t from = 0, to = 0;  // participants
  double left = 0, right = 0;    // of a note, a block, or a message with its label
  Box text{};                    // its label or condition, at y = 0
  Size tab{};                    // which names the kind of a block
};

struct Columns {
  std::vector<double> centres;  // of the participants
  std::vector<StepSpan> spans;  // one for each step
};

std::string_view block_title(const Step& opening);

// `air` scales the gaps.
Columns place_columns(const Sequence& sequence, const ChartMetrics& paper, double air);

}  // namespace vc::drawing
