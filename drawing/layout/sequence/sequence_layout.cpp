#include "drawing/layout/sequence/sequence_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text/strings.h"
#include "drawing/layout/sequence/columns.h"

namespace vc::drawing {
namespace {

constexpr double kBarHalfWidth = 6;
constexpr std::size_t kDeepestDrawnActivation = 4;
constexpr double kCrossReach = 9;
constexpr double kNumberFont = 13;
// In a taller diagram the names are repeated at the bottom.
constexpr double kTallestWithoutFeet = 380;

std::string_view block_color(const Step& opening) {
  if (!opening.color.empty()) return opening.color;
  if (opening.word == "loop") return "blue";
  if (opening.word == "alt") return "orange";
  if (opening.word == "opt") return "green";
  if (opening.word == kBandWord) return "gray";
  return opening.word.starts_with("par") ? "violet" : "red";
}

struct Lifeline {
  Box head{};
  std::optional<double> end{};      // if it is destroyed
  std::vector<std::size_t> open{};  // among its bars
  Plate bars{};
};

class SequenceLayout {
 public:
  SequenceLayout(const Sequence& sequence, const ChartMetrics& paper, double air)
      : sequence_(sequence),
        paper_(paper),
        gap_(std::round(18 * air)),
        columns_(place_columns(sequence, paper, air)) {
    std::optional<double> known;
    for (const Node& each : sequence.participants) {
      baseline_ = std::max(baseline_, *each.height);
      if (each.y) known = std::min(known.value_or(*each.y + *each.height), *each.y + *each.height);
    }
    baseline_ = known.value_or(baseline_);
    for (const Node& each : sequence.participants) {
      lifelines_.push_back({{columns_.centres[lifelines_.size()] - (*each.width / 2),
                             baseline_ - *each.height, *each.width, *each.height}});
    }
    y_ = baseline_ + gap_ + 4;
  }

  Plate draw() && {
    for (std::size_t i = 0; i < sequence_.steps.size(); ++i) draw_step(i);
    y_ += gap_ / 2;
    Plate plate;
    Plate people;
    double bottom = y_;
    for (std::size_t i = 0; i < lifelines_.size(); ++i) {
      bottom = std::max(bottom, draw_participant(i, people));
    }
    for (const Frame& box : sequence_.boxes) draw_box(box, bottom, plate);
    for (const Plate* layer : {&bands_, &people, &blocks_, &front_}) {
      plate.insert(plate.end(), layer->begin(), layer->end());
    }
    return plate;
  }

 private:
  struct Arrival {
    std::size_t from = 0, to = 0;
    double y = 0;
  };
  struct DrawnBlock {
    Plate* layer = nullptr;
    std::size_t mark = 0;
    std::string_view color;
  };

  void draw_step(std::size_t index) {
    const Step& step = sequence_.steps[index];
    const StepSpan& span = columns_.spans[index];
    if (step.kind == StepKind::activate) return begin_activation(step, span.from);
    if (step.kind == StepKind::deactivate) return end_activation(span.from);
    arrival_.reset();
    if (step.kind == StepKind::message) return draw_message(index);
    if (step.kind == StepKind::note) return draw_note(step, span);
    if (step.kind == StepKind::open) return open_block(step, span);
    if (step.kind == StepKind::branch) return draw_branch(step, span);
    Box& box = (*open_.back().layer)[open_.back().mark].box;
    box.height = y_ - box.y;
    open_.pop_back();
    y_ += gap_;
  }

  // An activation begins and ends at the message before it, if that concerns its participant.
  double activation_y(std::size_t participant) const {
    const bool is_concerned =
        arrival_ && (arrival_->from == participant || arrival_->to == participant);
    return is_concerned ? arrival_->y : y_ - (gap_ / 2);
  }

  void begin_activation(const Step& step, std::size_t participant) {
    Lifeline& line = lifelines_[participant];
    const auto depth = static_cast<double>(std::min(line.open.size(), kDeepestDrawnActivation - 1));
    const Node& owner = sequence_.participants[participant];
    MarkStyle style = paper_.card(owner.color.empty() ? "gray" : owner.color);
    style.is_rounded = false;
    style.is_ruled = true;
    line.open.push_back(line.bars.size());
    line.bars.push_back(
        {.item = step.id,
         .form = MarkForm::panel,
         .box = {columns_.centres[participant] + ((depth - 1) * kBarHalfWidth),
                 std::max(activation_y(participant) - 4, line.head.bottom()), 2 * kBarHalfWidth, 0},
         .style = std::move(style),
         .group = owner.id});
  }

  void end_activation(std::size_t participant) {
    Lifeline& line = lifelines_[participant];
    Box& bar = line.bars[line.open.back()].box;
    line.open.pop_back();
    bar.height = std::max(activation_y(participant) + 4 - bar.y, 20.0);
    y_ = std::max(y_, bar.bottom() + (gap_ / 2));
  }

  // How far from the lifeline the bars reach on that side, with those that the message begins.
  double bar_reach(std::size_t participant, double side, std::size_t message) const {
    std::size_t depth = lifelines_[participant].open.size();
    for (std::size_t i = message + 1; i < sequence_.steps.size(); ++i) {
      const StepKind kind = sequence_.steps[i].kind;
      if (kind != StepKind::activate && kind != StepKind::deactivate) break;
      if (kind == StepKind::activate && columns_.spans[i].from == participant) ++depth;
    }
    return kBarHalfWidth *
           static_cast<double>(std::min(depth, side < 0 ? 1 : kDeepestDrawnActivation));
  }

  // These give how far from the lifeline their mark reaches.
  double draw_number(const Step& step, Point centre, const std::string& color) {
    if (step.restart) numbering_ = *step.restart;
    const std::string number = fmt::format("{}", std::round(numbering_.first * 100) / 100);
    numbering_.first += numbering_.increment;
    if (!step.is_numbered) return 0;
    const Size text = paper_.block(number, kNumberFont);
    const Size size{std::max(22.0, text.width + 6), 22};
    MarkStyle style = paper_.card(color.empty() ? "gray" : color);
    style.is_ruled = true;
    front_.push_back({step.id, "badge", MarkForm::ellipse, Box::around(centre, size), {}, style});
    front_.back().group = step.id;
    front_.push_back(
        paper_.text(step.id, "number", number, Box::around(centre, text), kNumberFont));
    front_.back().style.ink = style.ink;
    front_.back().group = step.id;
    return size.width / 2;
  }

  double draw_dot(const Step& step, const char* part, Point centre) {
    const std::string ink = paper_.swatch(step.color).line;
    front_.push_back({.item = step.id,
                      .part = part,
                      .form = MarkForm::ellipse,
                      .box = Box::around(centre, {10, 10}),
                      .style = {.stroke = ink, .fill = ink, .is_ruled = true},
                      .group = step.id});
    return 5;
  }

  double end_lifeline(std::size_t participant, double y) {
    lifelines_[participant].end = y;
    return kCrossReach + 2;
  }

  void draw_message(std::size_t index) {
    const Step& step = sequence_.steps[index];
    const StepSpan& span = columns_.spans[index];
    const bool is_loop = span.from == span.to;
    Box label = span.text;
    label.y = y_;
    Point start{columns_.centres[span.from], y_ + (is_loop ? 4 : std::max(label.height + 4, 8.0))};
    Point end{columns_.centres[span.to], start.y};
    if (is_loop) {
      end.y += std::max(26.0, label.height - 8);
      label.y = std::round((start.y + end.y - label.height) / 2);
    }
    const double way = span.to < span.from ? -1 : 1;
    const double back = is_loop ? 1 : -way;
    double leaving = bar_reach(span.from, way, index);
    double arriving = bar_reach(span.to, back, index);
    double below = 0;
    if (step.creates_receiver) {
      Box& head = lifelines_[span.to].head;
      below = std::ceil(head.height / 2);
      start.y = end.y = std::max(start.y, y_ + below);
      label.y = start.y - 4 - label.height;
      head.y = end.y - below;
      arriving = (head.width / 2) + 2;
    }
    const std::size_t first_mark = front_.size();
    leaving = std::max(leaving, draw_number(step, start, sequence_.participants[span.from].color));
    if (step.word.starts_with(kCentralMark) && !step.is_numbered) {
      leaving = std::max(leaving, draw_dot(step, "start dot", start));
    }
    if (step.word.ends_with(kCentralMark))
      arriving = std::max(arriving, draw_dot(step, "end dot", end));
    // On the lifeline, the bar of a lost message could not be seen.
    if (step.heads.end == Arrowhead::bar) arriving += kCrossReach;
    if (step.destroys_sender) leaving = std::max(leaving, end_lifeline(span.from, start.y));
    if (step.destroys_receiver) arriving = std::max(arriving, end_lifeline(span.to, end.y));

    std::vector<Point> points{start + Point{way * (leaving + 2), 0},
                              end + Point{back * (arriving + 3), 0}};
    if (is_loop) {
      const double x = start.x + kSelfLoopReach;
      points.insert(points.begin() + 1, {{x, start.y}, {x, end.y}});
    }
    front_.insert(front_.begin() + static_cast<std::ptrdiff_t>(first_mark),
                  arrow_mark(step, std::move(points)));
    if (!step.label.empty()) {
      Mark caption = paper_.text(step.id, kCaptionPart, step.label, label, kMessageFont);
      caption.align = is_loop ? Alignment::start : Alignment::middle;
      caption.style.ink = paper_.swatch(step.color).text;
      caption.group = step.id;
      front_.push_back(std::move(caption));
    }
    arrival_ = {span.from, span.to, end.y};
    y_ = end.y + below + gap_;
  }

  Mark arrow_mark(const Step& step, std::vector<Point> points) const {
    return {.item = step.id,
            .form = MarkForm::arrow,
            .points = std::move(points),
            .style = {.stroke = paper_.swatch(step.color).line, .width = 1.5, .line = step.line},
            .group = step.id,
            .heads = step.heads,
            .from = mark_key(step.from, kLifelinePart),
            .to = mark_key(step.to, step.creates_receiver ? "" : kLifelinePart)};
  }

  void draw_note(const Step& step, const StepSpan& span) {
    MarkStyle style = paper_.card(step.color.empty() ? "yellow" : step.color);
    if (step.color.empty()) style.fill = paper_.wash("yellow", 0.7);
    style.is_rounded = false;
    front_.push_back({.item = step.id,
                      .box = span.text.moved({0, y_}),
                      .style = std::move(style),
                      .text = step.label,
                      .font_size = kMessageFont});
    y_ += span.text.height + gap_;
  }

  void draw_guard(const Step& step, const StepSpan& span, double least_height) {
    if (!step.label.empty()) {
      Mark guard = paper_.text(step.id, kCaptionPart, guard_text(step.label),
                               span.text.moved({0, y_ + 5}), kGuardFont);
      guard.align = Alignment::start;
      guard.style.ink = paper_.swatch(open_.back().color).text;
      guard.group = step.id;
      blocks_.push_back(std::move(guard));
    }
    y_ += std::max(least_height, span.text.height + 8) + (gap_ / 2);
  }

  void open_block(const Step& step, const StepSpan& span) {
    const std::string_view color = block_color(step);
    const Box box{span.left, y_, span.right - span.left, 0};
    if (step.word == kBandWord) {
      open_.push_back({&bands_, bands_.size(), color});
      bands_.push_back({.item = step.id,
                        .form = MarkForm::panel,
                        .box = box,
                        .style = {.fill = paper_.wash(color, 0.7), .is_ruled = true}});
      y_ += gap_ * 2 / 3;
      return;
    }
    open_.push_back({&blocks_, blocks_.size(), color});
    MarkStyle style = paper_.card(color);
    style.is_rounded = false;
    blocks_.push_back({.item = step.id,
                       .box = box,
                       .style = {.stroke = style.stroke, .fill = style.fill + "1a"},
                       .group = step.id});
    blocks_.push_back({.item = step.id,
                       .part = "tab",
                       .box = {box.x, y_, span.tab.width, span.tab.height},
                       .style = std::move(style),
                       .text = std::string(block_title(step)),
                       .font_size = kGuardFont,
                       .group = step.id});
    draw_guard(step, span, span.tab.height);
  }

  void draw_branch(const Step& step, const StepSpan& span) {
    blocks_.push_back(
        {.item = step.id,
         .form = MarkForm::line,
         .points = {{span.left, y_}, {span.right, y_}},
         .style = {.stroke = paper_.swatch(open_.back().color).line, .line = LineStyle::dashed},
         .group = step.id});
    draw_guard(step, span, 0);
  }

  // Gives where it ends.
  double draw_participant(std::size_t index, Plate& plate) {
    const Node& node = sequence_.participants[index];
    Lifeline& line = lifelines_[index];
    const double x = columns_.centres[index];
    const double top = line.head.bottom();
    const double end = std::max(line.end.value_or(y_), top + 1);
    const auto add = [&](Mark mark) {
      mark.item = mark.group = node.id;
      plate.push_back(std::move(mark));
    };
    // A rectangle, since Excalidraw binds no arrow to a line.
    add({.part = std::string(kLifelinePart),
         .box = {x - 0.5, top, 1, end - top},
         .style = {.stroke = kQuietRule, .width = 0.5, .is_ruled = true}});
    for (const std::size_t bar : line.open) {
      line.bars[bar].box.height = std::max(end - kCrossReach - line.bars[bar].box.y, 8.0);
    }
    add({.box = line.head});
    plate.insert(plate.end(), line.bars.begin(), line.bars.end());
    if (line.end) {
      const Box cross = Box::around({x, end}, {2 * kCrossReach, 2 * kCrossReach});
      add({.part = "cross",
           .form = MarkForm::line,
           .points = {cross.corner(),
                      {cross.right(), cross.bottom()},
                      cross.centre(),
                      {cross.right(), cross.y},
                      {cross.x, cross.bottom()}},
           .style = {.stroke = paper_.swatch("red").line, .width = 2, .is_ruled = true}});
    }
    const std::string name = node.label.value_or(node.id);
    if (line.end || name.empty() || y_ - baseline_ <= kTallestWithoutFeet) return end;
    const Size size = paper_.padded(name, kMessageFont, line.head.width - 12, {8, 8});
    const double width = std::max(size.width, line.head.width);
    add({.part = "foot",
         .box = {x - (width / 2), end, width, size.height},
         .style = paper_.pale_card(node.color.empty() ? "gray" : node.color),
         .text = name,
         .font_size = kMessageFont});
    return end + size.height;
  }

  void draw_box(const Frame& frame, double bottom, Plate& plate) const {
    std::optional<Box> heads;
    double top = baseline_;
    for (std::size_t i = 0; i < lifelines_.size(); ++i) {
      top = std::min(top, lifelines_[i].head.y);
      if (sequence_.participants[i].frame == frame.id) include(heads, lifelines_[i].head);
    }
    // One without members waits for them beside the others.
    const double free = plate.empty() ? 0 : plate.back().box.right();
    const double last = lifelines_.empty() ? 0 : lifelines_.back().head.right();
    const Box inner = heads.value_or(Box{std::max(free, last) + (6 * kBoxPadding), 0, 120, 0});
    const std::string name = frame.label.value_or(frame.id);
    const Size title = paper_.block(name, kMessageFont, inner.width + kBoxPadding);
    const double width = std::max(inner.width + (2 * kBoxPadding), title.width + kBoxPadding);
    top -= kBoxPadding + (name.empty() ? 0 : title.height + 6);
    const std::string_view color = frame.color.empty() ? std::string_view("gray") : frame.color;
    plate.push_back(
        {.item = frame.id,
         .form = MarkForm::panel,
         .box = {inner.centre().x - (width / 2), top, width, bottom + kBoxPadding - top},
         .style = {.stroke = kFaintRule, .fill = paper_.wash(color, 0.45), .is_ruled = true}});
    if (name.empty()) return;
    plate.push_back(
        paper_.text(frame.id, kCaptionPart, name,
                    {inner.centre().x - (title.width / 2), top + 8, title.width, title.height}));
  }

  const Sequence& sequence_;
  const ChartMetrics& paper_;
  double gap_;  // between one row and the next
  Columns columns_;
  std::vector<Lifeline> lifelines_;
  double baseline_ = 0;  // on which the participants stand
  double y_ = 0;         // where the next row begins
  std::optional<Arrival> arrival_;
  Numbering numbering_;
  std::vector<DrawnBlock> open_;
  Plate bands_, blocks_, front_;
};

}  // namespace

std::string guard_text(std::string_view condition) {
  if (condition.empty()) return {};
  // Two brackets would make a link of it.
  return fmt::format(fmt::runtime(condition.starts_with('[') ? "[ {} ]" : "[{}]"), condition);
}

std::string_view without_guard_brackets(std::string_view shown) {
  if (shown.size() < 2 || shown.front() != '[' || shown.back() != ']') return shown;
  return trim(shown.substr(1, shown.size() - 2));
}

Plate lay_out_sequence(const Sequence& sequence, const ChartMetrics& paper, LayoutSpacing spacing) {
  // In the order of LayoutSpacing.
  constexpr std::array<double, 3> kAir = {1, 0.67, 1.67};
  return SequenceLayout(sequence, paper, kAir.at(static_cast<std::size_t>(spacing))).draw();
}

}  // namespace vc::drawing
