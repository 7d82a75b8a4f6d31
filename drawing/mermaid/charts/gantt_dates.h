// Dates and durations as a Gantt chart writes them. Nothing depends on today or on a time zone.
#pragma once

#include <optional>
#include <string_view>

#include "base/calendar/calendar.h"

namespace vc::drawing::mermaid {

// The day of a time that names none.
inline constexpr LocalDate kUnnamedDay{std::chrono::year{2000} / 1 / 1};

// The whole of `text` in a `dateFormat`, which has the tokens of Day.js.
std::optional<LocalTime> read_chart_date(std::string_view text, std::string_view format);

// In one of the common forms, on which Mermaid falls back.
std::optional<LocalTime> guess_chart_date(std::string_view text);

// `start` plus a duration such as "3d" or "1.5h".
std::optional<LocalTime> after_duration(LocalTime start, std::string_view text);

}  // namespace vc::drawing::mermaid
