#include "notes/periodic/note_template.h"

#include <algorithm>
#include <array>

#include "notes/parse/characters.h"

namespace vc::notes {

using namespace chars;

namespace {

constexpr std::size_t kLongestVariable = 256;
constexpr std::size_t kMaxOffsetDigits = 4;
constexpr auto kWeekdayVariables = std::to_array<std::string_view>(
    {"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"});

// The day that a variable stands for in a periodic note.
std::optional<LocalDate> periodic_variable_day(std::string_view name, const PeriodicNote& note) {
  const LocalDate first = note.start_of(note.period);
  if (name == "date" || name == "time") return first;
  if (name == "month") return note.start_of(vault::Period::monthly);
  if (name == "quarter") return note.start_of(vault::Period::quarterly);
  if (name == "year") return note.start_of(vault::Period::yearly);
  if (note.period == vault::Period::daily && name == "yesterday")
    return first - std::chrono::days(1);
  if (note.period == vault::Period::daily && name == "tomorrow")
    return first + std::chrono::days(1);
  const auto* weekday = std::ranges::find(kWeekdayVariables, name);
  if (note.period != vault::Period::weekly || weekday == kWeekdayVariables.end())
    return std::nullopt;
  const std::chrono::weekday wanted(static_cast<unsigned>(weekday - kWeekdayVariables.begin()));
  return first + (wanted - std::chrono::weekday(first));
}

std::optional<LocalTime> variable_time(std::string_view name, const TemplateContext& context) {
  if (!context.periodic) {
    return name == "date" || name == "time" ? std::optional(context.now) : std::nullopt;
  }
  const auto day = periodic_variable_day(name, *context.periodic);
  if (!day) return std::nullopt;
  return *day + (context.now - date_of(context.now));
}

// `offset` is empty, or such as "+3d".
std::optional<LocalTime> with_offset(LocalTime time, std::string_view offset) {
  if (offset.empty()) return time;
  const std::size_t digits = skip(offset, 1, is_digit) - 1;
  if ((offset[0] != '+' && offset[0] != '-') || digits == 0 || digits > kMaxOffsetDigits ||
      digits + 2 != offset.size()) {
    return std::nullopt;
  }
  const int count =
      static_cast<int>(*parse_integer(offset.substr(1, digits))) * (offset[0] == '-' ? -1 : 1);
  if (offset.back() == 'M') return add_months(time, count);
  switch (ascii_lower(offset.back())) {
    case 'y':
      return add_months(time, 12 * count);
    case 'q':
      return add_months(time, 3 * count);
    case 'w':
      return time + std::chrono::weeks(count);
    case 'd':
      return time + std::chrono::days(count);
    case 'h':
      return time + std::chrono::hours(count);
    case 'm':
      return time + std::chrono::minutes(count);
    case 's':
      return time + std::chrono::seconds(count);
    default:
      return std::nullopt;
  }
}

// `variable` is what stands between the braces: a name, then perhaps an offset and a format.
std::optional<std::string> variable_text(std::string_view variable,
                                         const TemplateContext& context) {
  const std::size_t colon = std::min(variable.find(':'), variable.size());
  const std::string head = join(split_words(variable.substr(0, colon)), "");
  const std::string name = ascii_lower(head.substr(0, skip(head, 0, is_ascii_letter)));
  if (name == "title" && name.size() == trim(variable).size()) return context.title;

  auto time = variable_time(name, context);
  if (time) time = with_offset(*time, std::string_view(head).substr(name.size()));
  if (!time) return std::nullopt;
  std::string_view format = trim(variable.substr(std::min(colon + 1, variable.size())));
  if (format.empty() && name == "time") format = context.settings.time_format;
  if (format.empty()) {
    format = context.periodic ? context.periodic->settings.format : context.settings.date_format;
  }
  return format_moment(format, *time, context.periodic ? context.periodic->locale : context.locale);
}

}  // namespace

std::string fill_template(std::string_view text, const TemplateContext& context) {
  std::string filled;
  for (std::size_t open = text.find("{{"); open != std::string_view::npos; open = text.find("{{")) {
    const std::string_view ahead = text.substr(open + 2, kLongestVariable);
    const std::size_t close = ahead.find_first_of("{}\n");
    const bool closed = close != std::string_view::npos && ahead.substr(close).starts_with("}}");
    const auto value = closed ? variable_text(ahead.substr(0, close), context) : std::nullopt;
    filled.append(text.substr(0, open)).append(value.value_or("{"));
    text.remove_prefix(value ? open + close + 4 : open + 1);
  }
  return filled.append(text);
}

}  // namespace vc::notes
