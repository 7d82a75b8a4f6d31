// A Gantt chart: the tasks' names in a column, their bars on a grid, and a band for each section.

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "drawing/layout/charts/charts.h"
#include "drawing/layout/charts/time_axis.h"

namespace vc::drawing {
namespace {

constexpr double kTaskNameWidth = 340;
constexpr double kLeastGridWidth = 720;
constexpr double kMostGridWidth = 1200;
constexpr double kGanttMargin = 16;
constexpr double kBarHeight = 22;
constexpr double kTickFont = 14;
constexpr double kTickGap = 12;
constexpr double kTurnedTickPitch = 20;
constexpr double kSectionFont = 20;

class GanttLayout {
 public:
  GanttLayout(const Gantt& gantt, const ChartMetrics& paper) : gantt_(gantt), paper_(paper) {
    double names = 0;
    std::optional<std::pair<LocalTime, LocalTime>> span;
    for (const GanttSection& section : gantt.sections) {
      names = std::max(names, paper.block(section.label, kSectionFont, kTaskNameWidth).width);
      for (const GanttTask& task : section.tasks) {
        if (!task.is_marker) names = std::max(names, name_size(task).width + kGanttMargin);
        if (!span) span = {task.start, task.end};
        span = {std::min(span->first, task.start), std::max(span->second, task.end)};
      }
    }
    left_ = names + (3 * kGanttMargin);
    if (!span) return;
    std::tie(first_, last_) = *span;
    ticks_ = ticks_between(first_, last_, gantt.axis);
    fit_ticks();
  }

  Plate draw() && {
    for (std::size_t i = 0; i < gantt_.sections.size(); ++i) draw_section(i);
    draw_days_off();
    draw_axis();
    draw_markers();
    draw_legend();
    back_.insert(back_.end(), front_.begin(), front_.end());
    return std::move(back_);
  }

 private:
  Size name_size(const GanttTask& task) const {
    return paper_.block(task.label, 16, kTaskNameWidth);
  }

  double x_of(LocalTime time) const {
    const auto span = static_cast<double>((last_ - first_).count());
    const auto into = static_cast<double>((std::clamp(time, first_, last_) - first_).count());
    return left_ + std::round(width_ * (span > 0 ? into / span : 0.5));
  }

  // The labels stand in one row, or else in two, or else on end.
  void fit_ticks() {
    double widest = 0;
    for (const Tick& tick : ticks_) {
      widest = std::max(widest, paper_.block(tick.label, kTickFont).width);
    }
    for (tick_rows_ = 1; tick_rows_ <= 2; ++tick_rows_) {
      double needed = kLeastGridWidth;
      for (std::size_t i = tick_rows_; i < ticks_.size(); ++i) {
        const auto apart =
            static_cast<double>((ticks_[i].time - ticks_[i - tick_rows_].time).count());
        needed = std::max(
            needed, (widest + kTickGap) * static_cast<double>((last_ - first_).count()) / apart);
      }
      width_ = std::ceil(needed);
      overhang_ = std::max(overhang_, std::ceil(widest / 2));
      if (width_ <= kMostGridWidth) return;
    }
    tick_rows_ = 0;
    width_ = std::clamp(kTurnedTickPitch * static_cast<double>(ticks_.size() + 1), kLeastGridWidth,
                        1.5 * kMostGridWidth);
  }

  MarkStyle bar_style(const GanttTask& task, std::string_view color) const {
    MarkStyle style = paper_.card(task.is_critical ? "red" : color);
    if (task.is_active) style.fill = style.stroke;
    if (!task.is_done) return style;
    style.fill = kFaintRule;
    if (!task.is_critical) style.stroke = kQuietInk;
    return style;
  }

  void draw_task(const GanttTask& task, std::string_view color) {
    const Size name = name_size(task);
    const double height = std::max(name.height, kBarHeight) + 10;
    const double middle = y_ + (height / 2);
    const double start = x_of(task.start);
    const double end = x_of(task.end);
    Mark bar{.item = task.id,
             .box = {start, middle - (kBarHeight / 2), std::max(end - start, 4.0), kBarHeight},
             .style = bar_style(task, color),
             .link = task.link,
             .is_node = true};
    if (task.is_milestone) {
      bar.form = MarkForm::diamond;
      bar.box = Box::around({std::round((start + end) / 2), middle}, {24, 24});
      bar.style.is_rounded = false;
    }
    front_.push_back(std::move(bar));
    back_.push_back(
        {.item = task.id,
         .part = "guide",
         .form = MarkForm::line,
         .points = {{(2.5 * kGanttMargin) + name.width, middle}, {start - 6, middle}},
         .style = {
             .stroke = kQuietRule, .width = 0.5, .line = LineStyle::dotted, .is_ruled = true}});
    if (!task.label.empty()) {
      front_.push_back(
          paper_.text(task.id, kCaptionPart, task.label,
                      {2 * kGanttMargin, middle - (name.height / 2), name.width, name.height}));
      front_.back().align = Alignment::start;
    }
    y_ += height;
  }

  void draw_section(std::size_t index) {
    const GanttSection& section = gantt_.sections[index];
    if (section.label.empty() && std::ranges::all_of(section.tasks, &GanttTask::is_marker)) return;
    const std::string item = fmt::format("section {}", index + 1);
    const std::string_view color = series_color(index);
    const std::size_t band = back_.size();
    back_.push_back({.item = item,
                     .form = MarkForm::panel,
                     .box = {0, y_, left_ + width_ + overhang_, 0},
                     .style = {.fill = paper_.wash(color, 0.2), .is_ruled = true}});
    y_ += 8;
    if (!section.label.empty()) {
      const Size size = paper_.block(section.label, kSectionFont, kTaskNameWidth);
      Mark title = paper_.text(item, kCaptionPart, section.label,
                               {kGanttMargin, y_, size.width, size.height}, kSectionFont);
      title.align = Alignment::start;
      title.style.ink = paper_.swatch(color).text;
      front_.push_back(std::move(title));
      y_ += size.height + 2;
    }
    for (const GanttTask& task : section.tasks) {
      if (!task.is_marker) draw_task(task, color);
    }
    bottom_ = y_ + 6;
    back_[band].box.height = bottom_ - back_[band].box.y;
    y_ = bottom_ + 6;
  }

  void draw_days_off() {
    const std::vector<LocalDate>& days = gantt_.days_off;
    for (std::size_t first = 0, end = 1; first < days.size(); first = end++) {
      while (end < days.size() && days[end] - days[end - 1] == std::chrono::days(1)) ++end;
      const Box box = Box::spanning({x_of(days[first]), 0},
                                    {x_of(days[end - 1] + std::chrono::days(1)), bottom_});
      if (box.size().empty()) continue;
      back_.push_back({.item = kAxisItem,
                       .part = "off " + iso_date(days[first]),
                       .form = MarkForm::panel,
                       .box = box,
                       .style = {.fill = "#868e9620", .is_ruled = true}});
    }
  }

  void draw_axis() {
    back_.push_back({.item = kAxisItem,
                     .form = MarkForm::line,
                     .points = {{left_, 0}, {left_ + width_, 0}},
                     .style = {.stroke = kQuietRule, .is_ruled = true}});
    std::optional<double> last_x;
    for (std::size_t i = 0; i < ticks_.size(); ++i) {
      const double x = x_of(ticks_[i].time);
      if (tick_rows_ == 0 && last_x && x - *last_x < kTickFont) continue;
      last_x = x;
      const Size size = paper_.block(ticks_[i].label, kTickFont);
      const double lift = tick_rows_ == 2 && i % 2 == 1 ? size.height + 2 : 0;
      back_.push_back({.item = kAxisItem,
                       .part = fmt::format("rule {}", i),
                       .form = MarkForm::line,
                       .points = {{x, -6 - lift}, {x, bottom_}},
                       .style = {.stroke = kFaintRule, .is_ruled = true}});
      if (size.empty()) continue;
      const double reach = (tick_rows_ == 0 ? size.width : size.height) / 2;
      Mark label = paper_.text(kAxisItem, fmt::format("tick {}", i), ticks_[i].label,
                               Box::around({x, -8 - lift - reach}, size), kTickFont);
      label.style.ink = kQuietInk;
      label.angle = tick_rows_ == 0 ? 1.5 * std::numbers::pi : 0;
      back_.push_back(std::move(label));
    }
  }

  void draw_markers() {
    std::optional<Box> last;
    const double top = y_ + 4;
    for (const GanttSection& section : gantt_.sections) {
      for (const GanttTask& task : section.tasks) {
        if (!task.is_marker) continue;
        const Size size = name_size(task);
        const double x = x_of(task.start);
        Box box{x - (size.width / 2), top, size.width, size.height};
        if (last && box.x < last->right() + kTickGap) box.y = y_ + 4;
        last = last ? last->united(box) : box;
        y_ = std::max(y_, box.bottom());
        const Swatch colors = paper_.swatch("violet");
        front_.push_back({.item = task.id,
                          .form = MarkForm::line,
                          .points = {{x, 0}, {x, box.y - 2}},
                          .style = {.stroke = colors.line, .width = 2, .line = LineStyle::dashed}});
        if (size.empty()) continue;
        front_.push_back(paper_.text(task.id, kCaptionPart, task.label, box));
        front_.back().style.ink = colors.text;
      }
    }
  }

  void draw_legend() {
    constexpr std::pair<const char*, bool GanttTask::*> kStates[] = {
        {"Done", &GanttTask::is_done},
        {"Active", &GanttTask::is_active},
        {"Critical", &GanttTask::is_critical}};
    double x = left_;
    for (const auto& [name, state] : kStates) {
      const auto has_state = [flag = state](const GanttSection& section) {
        return std::ranges::any_of(section.tasks, flag);
      };
      const auto section = std::ranges::find_if(gantt_.sections, has_state);
      if (section == gantt_.sections.end()) continue;
      GanttTask sample;
      sample.*state = true;
      const Size size = paper_.block(name, kTickFont);
      const auto index = static_cast<std::size_t>(section - gantt_.sections.begin());
      front_.push_back({.item = kAxisItem,
                        .part = fmt::format("key {}", name),
                        .box = {x, y_ + 14, 26, 14},
                        .style = bar_style(sample, series_color(index))});
      front_.push_back(paper_.text(kAxisItem, name, name,
                                   {x + 32, y_ + 21 - (size.height / 2), size.width, size.height},
                                   kTickFont));
      front_.back().style.ink = kQuietInk;
      x += size.width + 56;
    }
  }

  const Gantt& gantt_;
  const ChartMetrics& paper_;
  LocalTime first_{}, last_{};
  std::vector<Tick> ticks_;
  std::size_t tick_rows_ = 1;  // 0 for labels on end
  double left_ = 0, width_ = kLeastGridWidth, overhang_ = 24;
  double y_ = 0, bottom_ = 0;
  Plate back_, front_;
};

}  // namespace

Plate lay_out_gantt(const Gantt& gantt, const ChartMetrics& paper) {
  return GanttLayout(gantt, paper).draw();
}

}  // namespace vc::drawing
