// Where a time axis has its ticks, and what they say. They are those that Mermaid would show.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "drawing/model/chart.h"

namespace vc::drawing {

struct Tick {
  LocalTime time{};
  std::string label{};
};

// An interval that would give hundreds of ticks is passed over.
std::vector<Tick> ticks_between(LocalTime first, LocalTime last, const TimeAxis& axis);

// By an `axisFormat` such as "%b %-d".
std::string axis_label(std::string_view format, LocalTime time);

}  // namespace vc::drawing
