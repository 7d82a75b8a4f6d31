// A timeline: periods on an axis, each with its events as cards, under the name of its section.

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "drawing/layout/charts/charts.h"

namespace vc::drawing {
namespace {

constexpr double kPeriodFont = 20;
constexpr double kPeriodGap = 24;
constexpr double kEventGap = 10;
constexpr double kWidestTimelineRow = 1560;
constexpr Size kCardPadding{12, 10};

// A period, or the place that a section without any takes.
struct Station {
  std::size_t section = 0;
  const TimelinePeriod* period = nullptr;
  std::string item{};
  std::string_view color{};
};

class TimelineLayout {
 public:
  TimelineLayout(const Timeline& timeline, const ChartMetrics& paper)
      : timeline_(timeline), paper_(paper) {
    const double line = timeline.runs_down ? 420 : 176;
    for (std::size_t i = 0; i < timeline.sections.size(); ++i) {
      const TimelineSection& section = timeline.sections[i];
      if (section.periods.empty()) stations_.push_back({.section = i, .color = series_color(i)});
      for (const TimelinePeriod& period : section.periods) {
        const bool is_one_section = timeline.sections.size() == 1;
        stations_.push_back({i, &period, fmt::format("period {}", stations_.size() + 1),
                             series_color(is_one_section ? stations_.size() : i)});
        period_width_ = std::max(period_width_, card_size(period.label, kPeriodFont, 176).width);
        for (const std::string& event : period.events) {
          event_width_ = std::max(event_width_, card_size(event, 16, line).width);
        }
      }
    }
  }

  Plate draw() && {
    if (timeline_.runs_down) {
      draw_column();
    } else {
      draw_rows();
    }
    back_.insert(back_.end(), front_.begin(), front_.end());
    return std::move(back_);
  }

 private:
  Size card_size(std::string_view text, double font_size, double line) const {
    return paper_.padded(text, font_size, line, kCardPadding);
  }

  // Of a card that has this width, or more if its text is long.
  Size card_within(std::string_view text, double font_size, double width) const {
    const Size size = card_size(text, font_size, width - (2 * kCardPadding.width));
    return {std::max(width, size.width), size.height};
  }

  void draw_axis(std::size_t row, Point from, Point to) {
    back_.push_back({.item = kAxisItem,
                     .part = row == 0 ? "" : fmt::format("row {}", row),
                     .form = MarkForm::line,
                     .points = {from, to},
                     .style = {.stroke = kQuietRule, .width = 2}});
    const Point along = unit(to - from) * 10;
    const Point across{along.y * 0.6, along.x * 0.6};
    back_.push_back({.item = kAxisItem,
                     .part = fmt::format("head {}", row),
                     .form = MarkForm::line,
                     .points = {to - along + across, to, to - along - across},
                     .style = {.stroke = kQuietRule, .width = 2, .is_ruled = true}});
  }

  void draw_period(const Station& station, const Box& box) {
    Mark card{.item = station.item,
              .box = box,
              .style = paper_.card(station.color),
              .text = station.period->label,
              .font_size = kPeriodFont,
              .is_node = true};
    card.style.width = 2;
    front_.push_back(std::move(card));
  }

  // Stacks them from `corner` down, and gives where the last ends.
  double draw_events(const Station& station, Point corner, double width) {
    double y = corner.y;
    for (std::size_t i = 0; i < station.period->events.size(); ++i) {
      const std::string& event = station.period->events[i];
      const double height = card_within(event, 16, width).height;
      front_.push_back({.item = fmt::format("{} event {}", station.item, i + 1),
                        .box = {corner.x, y, width, height},
                        .style = paper_.pale_card(station.color),
                        .text = event,
                        .is_node = true});
      y += height + kEventGap;
    }
    return y - kEventGap;
  }

  void draw_stem(const Station& station, Point from, Point to) {
    if (station.period->events.empty()) return;
    back_.push_back({.item = station.item,
                     .part = "stem",
                     .form = MarkForm::line,
                     .points = {from, to},
                     .style = {.stroke = paper_.swatch(station.color).line, .is_ruled = true}});
  }

  // Its name, over a rule that spans its periods. A later row repeats it.
  void draw_heading(const Station& first, Point bottom_left, double width) {
    const std::string& label = timeline_.sections[first.section].label;
    if (label.empty()) return;
    const bool is_repeat =
        first.period != nullptr && first.period != timeline_.sections[first.section].periods.data();
    const std::string item = fmt::format("section {}", first.section + 1);
    const Swatch colors = paper_.swatch(series_color(first.section));
    const Size size = paper_.block(label, kPeriodFont, width);
    front_.push_back({.item = item,
                      .part = is_repeat ? "rule at " + first.item : "",
                      .form = MarkForm::line,
                      .points = {bottom_left, bottom_left + Point{width, 0}},
                      .style = {.stroke = colors.line, .width = 2}});
    Mark name = paper_.text(
        item, is_repeat ? first.item : kCaptionPart, label,
        {bottom_left.x, bottom_left.y - 6 - size.height, size.width, size.height}, kPeriodFont);
    name.align = Alignment::start;
    name.style.ink = colors.text;
    front_.push_back(std::move(name));
  }

  // Calls `visit` with the first index and the length of each run of one section.
  template <typename Visit>
  static void for_each_run(std::span<const Station> row, const Visit& visit) {
    for (std::size_t first = 0, end = 1; first < row.size(); first = end++) {
      while (end < row.size() && row[end].section == row[first].section) ++end;
      visit(first, end - first);
    }
  }

  // Gives where it ends.
  double draw_row(std::size_t number, std::span<const Station> row, double top, double width) {
    const auto offset = [&](std::size_t count) {
      return static_cast<double>(count) * (width + kPeriodGap);
    };
    double headings = 0;
    for_each_run(row, [&](std::size_t first, std::size_t count) {
      const std::string& label = timeline_.sections[row[first].section].label;
      headings =
          std::max(headings, paper_.block(label, kPeriodFont, offset(count) - kPeriodGap).height);
    });
    for_each_run(row, [&](std::size_t first, std::size_t count) {
      draw_heading(row[first], {offset(first), top + headings + 6}, offset(count) - kPeriodGap);
    });
    double height = 0;
    for (const Station& station : row) {
      if (station.period == nullptr) continue;
      height =
          std::max(height, card_within(station.period->label, kPeriodFont, period_width_).height);
    }
    const double y = top + (headings > 0 ? headings + 26 : 0);
    draw_axis(number, {-kPeriodGap, y + (height / 2)}, {offset(row.size()) + 12, y + (height / 2)});
    double bottom = y + height;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i].period == nullptr) continue;
      const double middle = offset(i) + (width / 2);
      draw_period(row[i], Box::around({middle, y + (height / 2)}, {period_width_, height}));
      const double end = draw_events(row[i], {offset(i), y + height + 26}, width);
      draw_stem(row[i], {middle, y + height}, {middle, end - kEventGap});
      bottom = std::max(bottom, end);
    }
    return bottom;
  }

  // A long timeline wraps into rows of about equal length, where it can between two sections.
  void draw_rows() {
    double width = std::max(period_width_, event_width_);
    for (const TimelineSection& section : timeline_.sections) {
      if (section.periods.size() > 1) continue;
      width = std::max(width, paper_.block(section.label, kPeriodFont, width).width);
    }
    const auto most =
        static_cast<std::size_t>(std::max(3.0, kWidestTimelineRow / (width + kPeriodGap)));
    if (stations_.empty()) draw_axis(0, {}, {width, 0});
    double top = 0;
    std::size_t number = 0;
    for (std::span<const Station> rest = stations_; !rest.empty(); ++number) {
      const std::size_t rows = (rest.size() + most - 1) / most;
      std::size_t count = (rest.size() + rows - 1) / rows;
      const auto is_break = [&](std::size_t at) {
        return at > 0 && at <= most && at < rest.size() && rest.size() - at <= (rows - 1) * most &&
               rest[at].section != rest[at - 1].section;
      };
      for (const std::size_t at : {count, count + 1, count - 1, count + 2}) {
        if (!is_break(at)) continue;
        count = at;
        break;
      }
      top = draw_row(number, rest.first(count), top, width) + 56;
      rest = rest.subspan(count);
    }
  }

  void draw_column() {
    const double events = period_width_ + 32;
    double y = 0;
    for_each_run(stations_, [&](std::size_t first, std::size_t count) {
      const std::string& label = timeline_.sections[stations_[first].section].label;
      if (!label.empty()) {
        y += paper_.block(label, kPeriodFont, event_width_).height + 6;
        draw_heading(stations_[first], {events, y}, event_width_);
        y += 16;
      }
      for (const Station& station : std::span(stations_).subspan(first, count)) {
        if (station.period == nullptr) continue;
        const double height = card_within(station.period->label, kPeriodFont, period_width_).height;
        draw_period(station, {0, y, period_width_, height});
        draw_stem(station, {period_width_, y + 22}, {events, y + 22});
        y = std::max(y + height, draw_events(station, {events, y + 2}, event_width_)) + kPeriodGap;
      }
    });
    draw_axis(0, {period_width_ / 2, -kPeriodGap}, {period_width_ / 2, y + 12});
  }

  const Timeline& timeline_;
  const ChartMetrics& paper_;
  std::vector<Station> stations_;
  double period_width_ = 110;
  double event_width_ = 150;
  Plate back_, front_;
};

}  // namespace

Plate lay_out_timeline(const Timeline& timeline, const ChartMetrics& paper) {
  return TimelineLayout(timeline, paper).draw();
}

}  // namespace vc::drawing
