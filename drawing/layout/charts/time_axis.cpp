#include "drawing/layout/charts/time_axis.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/calendar/moment_format.h"
#include "base/text/strings.h"

namespace vc::drawing {
namespace {

constexpr double kUsualTickCount = 10;
constexpr double kMostTickCount = 400;

// In the order of TimeUnit; the last two are rough.
std::int64_t milliseconds_in(TimeUnit unit) {
  constexpr std::int64_t kDay = 86'400'000;
  constexpr std::array<std::int64_t, 8> kLengths = {1,    1000,     60'000,    3'600'000,
                                                    kDay, 7 * kDay, 30 * kDay, 365 * kDay};
  return kLengths.at(static_cast<std::size_t>(unit));
}

double length_of(TickInterval interval) {
  return static_cast<double>(interval.count * milliseconds_in(interval.unit));
}

// Of 1, 2, 5, 10, 20 and so on, the nearest by ratio.
std::int64_t round_count(double wanted) {
  for (std::int64_t power = 1;; power *= 10) {
    const double share = wanted / static_cast<double>(power);
    if (share * share < 2) return power;
    if (share * share < 10) return 2 * power;
    if (share * share < 50) return 5 * power;
  }
}

TickInterval pleasant_interval(double span) {
  using enum TimeUnit;
  constexpr std::array<TickInterval, 18> kLadder = {{{1, second},
                                                     {5, second},
                                                     {15, second},
                                                     {30, second},
                                                     {1, minute},
                                                     {5, minute},
                                                     {15, minute},
                                                     {30, minute},
                                                     {1, hour},
                                                     {3, hour},
                                                     {6, hour},
                                                     {12, hour},
                                                     {1, day},
                                                     {2, day},
                                                     {1, week},
                                                     {1, month},
                                                     {3, month},
                                                     {1, year}}};
  const double wanted = span / kUsualTickCount;
  if (wanted < length_of(kLadder.front())) return {round_count(wanted), millisecond};
  for (std::size_t i = 1; i < kLadder.size(); ++i) {
    if (wanted >= length_of(kLadder[i])) continue;
    return kLadder[wanted * wanted < length_of(kLadder[i - 1]) * length_of(kLadder[i]) ? i - 1 : i];
  }
  return {round_count(wanted / length_of(kLadder.back())), year};
}

// Counts units from the one that holds `time`.
class UnitWalk {
 public:
  UnitWalk(LocalTime time, TickInterval interval, int first_weekday) : interval_(interval) {
    const std::int64_t since_epoch = time.time_since_epoch().count();
    if (interval.unit >= TimeUnit::month) {
      time_ = start_of_months(date_of(time), interval.unit == TimeUnit::year ? 12 : 1);
    } else if (interval.unit == TimeUnit::week) {
      time_ = start_of_week(date_of(time), first_weekday);
    } else {
      time_ = time - std::chrono::milliseconds(((since_epoch % stride()) + stride()) % stride());
    }
  }

  LocalTime time() const { return time_; }

  void advance() {
    time_ = interval_.unit >= TimeUnit::month
                ? add_months(time_, interval_.unit == TimeUnit::year ? 12 : 1)
                : time_ + std::chrono::milliseconds(stride());
  }

  // Every second day is the 1st, 3rd and so on of each month, and other units count alike.
  bool is_tick() const {
    const std::chrono::year_month_day date(date_of(time_));
    const std::int64_t since_epoch = time_.time_since_epoch().count();
    const std::int64_t of_day = (time_ - date_of(time_)).count();
    const std::array<std::int64_t, 8> numbers = {
        0,
        of_day / 1000 % 60,
        of_day / 60'000 % 60,
        of_day / 3'600'000,
        static_cast<unsigned>(date.day()) - 1,
        (since_epoch + (6 * milliseconds_in(TimeUnit::day))) / milliseconds_in(TimeUnit::week),
        static_cast<unsigned>(date.month()) - 1,
        static_cast<int>(date.year())};
    return numbers.at(static_cast<std::size_t>(interval_.unit)) % interval_.count == 0;
  }

 private:
  std::int64_t stride() const {
    return interval_.unit == TimeUnit::millisecond ? interval_.count
                                                   : milliseconds_in(interval_.unit);
  }

  TickInterval interval_;
  LocalTime time_{};
};

std::string directive_text(char letter, LocalTime time) {
  constexpr std::pair<char, std::string_view> kAsMoment[] = {
      {'a', "ddd"},      {'A', "dddd"},      {'b', "MMM"},
      {'B', "MMMM"},     {'d', "DD"},        {'e', "D"},
      {'H', "HH"},       {'I', "hh"},        {'j', "DDDD"},
      {'m', "MM"},       {'M', "mm"},        {'L', "SSS"},
      {'f', "SSS[000]"}, {'p', "A"},         {'q', "Q"},
      {'S', "ss"},       {'u', "E"},         {'V', "WW"},
      {'w', "d"},        {'y', "YY"},        {'Y', "YYYY"},
      {'g', "GG"},       {'G', "GGGG"},      {'Z', "[+0000]"},
      {'x', "M/D/YYYY"}, {'X', "h:mm:ss A"}, {'c', "M/D/YYYY, h:mm:ss A"}};
  for (const auto& [directive, format] : kAsMoment) {
    if (directive == letter) return format_moment(format, time);
  }
  if (letter == 's' || letter == 'Q') {
    return std::to_string(time.time_since_epoch().count() / (letter == 's' ? 1000 : 1));
  }
  if (letter != 'U' && letter != 'W') return {letter};
  // The days before a year's first Sunday or Monday are its week 0.
  const LocalDate day = date_of(time);
  const auto into_year = start_of_week(day, letter == 'W' ? 1 : 0) - start_of_months(day, 12);
  const std::string week = std::to_string((into_year.count() + 7) / 7);
  return week.size() < 2 ? "0" + week : week;
}

}  // namespace

std::vector<Tick> ticks_between(LocalTime first, LocalTime last, const TimeAxis& axis) {
  const auto span = static_cast<double>((last - first).count());
  // A count beyond the range of its unit, such as 90 minutes, still ticks once in each range.
  const bool is_followed = axis.interval && span / length_of(*axis.interval) <= kMostTickCount &&
                           (axis.interval->unit == TimeUnit::millisecond ||
                            span / length_of({60, axis.interval->unit}) <= kMostTickCount);
  std::vector<Tick> ticks;
  for (UnitWalk walk(first, is_followed ? *axis.interval : pleasant_interval(span),
                     is_followed ? axis.first_weekday : 0);
       walk.time() <= last; walk.advance()) {
    if (walk.time() < first || !walk.is_tick()) continue;
    ticks.push_back({walk.time(), axis_label(axis.format, walk.time())});
  }
  return ticks;
}

std::string axis_label(std::string_view format, LocalTime time) {
  std::string label;
  for (std::size_t at = 0; at < format.size(); ++at) {
    if (format[at] != '%' || at + 1 == format.size()) {
      label += format[at];
      continue;
    }
    const bool has_padding = at + 2 < format.size() && contains("-_0", format.substr(at + 1, 1));
    const char padding = has_padding ? format[++at] : '0';
    const std::string text = directive_text(format[++at], time);
    label +=
        text.substr(padding == '0' ? 0 : std::min(text.find_first_not_of('0'), text.size() - 1));
  }
  return std::string(trim(label));
}

}  // namespace vc::drawing
