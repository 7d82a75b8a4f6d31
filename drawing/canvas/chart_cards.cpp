#include "drawing/canvas/chart_cards.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <unordered_map>

#include "base/text/strings.h"
#include "drawing/canvas/card_text.h"
#include "drawing/geometry/item_box.h"

namespace vc::drawing {
namespace {

constexpr double kChartCardWidth = 250;
constexpr double kChartColumnPitch = 350;
constexpr double kChartCardGap = 20;
constexpr double kGroupLabelRoom = 40;  // Obsidian writes it above the group
constexpr double kGanttCardsWidth = 1600;

std::string_view card_series_color(std::size_t index) {
  constexpr std::array<std::string_view, 5> kColors = {"teal", "violet", "orange", "green", "red"};
  return kColors.at(index % kColors.size());
}

// Gives its bottom.
Result<double> put_card(Node& card, Point corner, double width) {
  VC_TRY(const Size size, card_size(card.text(), width));
  set_item_box(card, {corner.x, corner.y, size.width, size.height});
  return corner.y + size.height;
}

// A group is only its rectangle, so one without members goes.
void put_groups_round_members(Graph& graph) {
  std::unordered_map<std::string, std::optional<Box>> members;
  for (const Node& card : graph.nodes) include(members[card.frame], box_of_item(card));
  for (Frame& group : std::views::reverse(graph.frames)) {
    const std::optional<Box> inner = members[group.id];
    if (!inner) continue;
    const Box box = inner->grown(kChartCardGap);
    set_item_box(group, box);
    include(members[group.frame], box.united(box.moved({0, -kGroupLabelRoom})));
  }
  std::erase_if(graph.frames, [](const Frame& group) { return !group.x; });
}

// A row of participants, and under it a card for each message that reaches from one to the other.
class SequenceCards {
 public:
  explicit SequenceCards(Sequence sequence) : sequence_(std::move(sequence)) {
    sequence_.mend();
    sequence_.name_steps([](std::string_view) { return false; });
  }

  Result<Graph> cards() && {
    for (const Frame& box : sequence_.boxes)
      graph_.frames.push_back({.id = box.id, .label = box.label, .color = box.color});
    for (const Node& participant : sequence_.participants) VC_CHECK(add_participant(participant));
    y_ += 2 * kChartCardGap;
    for (const Step& step : sequence_.steps) {
      if (step.kind == StepKind::branch || step.kind == StepKind::close) close_block();
      if (step.kind == StepKind::branch || step.kind == StepKind::open) open_block(step);
      if (step.kind == StepKind::message || step.kind == StepKind::note) VC_CHECK(add_step(step));
    }
    return std::move(graph_);
  }

 private:
  Result<void> add_participant(const Node& participant) {
    const std::size_t column = columns_.size();
    columns_[participant.id] = column;
    Node& card = graph_.nodes.emplace_back(
        Node{.id = participant.id,
             .label = literal_markdown(participant.text()),
             .color = participant.color.empty() ? std::string(card_series_color(column))
                                                : participant.color,
             .link = participant.link,
             .frame = participant.frame});
    VC_TRY(const double bottom,
           put_card(card, {kChartColumnPitch * static_cast<double>(column), 0}, kChartCardWidth));
    y_ = std::max(y_, bottom);
    return {};
  }

  void open_block(const Step& step) {
    const bool is_band = step.word == kBandWord;
    graph_.frames.push_back(
        {.id = step.id,
         .label = is_band ? "" : std::string(trim(step.word + " " + step.label)),
         .frame = blocks_.empty() ? "" : blocks_.back(),
         .color = step.color});
    blocks_.push_back(step.id);
    y_ += kGroupLabelRoom + kChartCardGap;
  }

  void close_block() {
    blocks_.pop_back();
    y_ += kChartCardGap;
  }

  std::string message_heading(const Step& step, std::size_t from, std::size_t to) {
    const auto name = [&](std::size_t column) {
      return replace_all(graph_.nodes[column].text(), "\n", " ");
    };
    const std::string_view arrow = step.heads.arrow() == EdgeArrow::both ? "↔"
                                   : from > to                           ? "←"
                                                                         : "→";
    const std::string heading =
        fmt::format("**{} {} {}**", name(std::min(from, to)), arrow, name(std::max(from, to)));
    numbering_ = step.restart.value_or(numbering_);
    const double number = numbering_.first;
    numbering_.first = std::round(100 * (number + numbering_.increment)) / 100;
    return step.is_numbered ? fmt::format("({}) {}", number, heading) : heading;
  }

  Result<void> add_step(const Step& step) {
    const std::size_t from = columns_.at(step.from);
    const std::size_t to = step.to.empty() ? from : columns_.at(step.to);
    const bool is_note = step.kind == StepKind::note;
    const std::string words = literal_markdown(step.label);
    Node card{.id = step.id,
              .label = is_note ? words
                               : std::string(trim(message_heading(step, from, to) + "\n" + words)),
              .color = !step.color.empty() ? step.color
                       : is_note           ? "yellow"
                                           : graph_.nodes[from].color,
              .frame = blocks_.empty() ? "" : blocks_.back()};
    const double left = *graph_.nodes[std::min(from, to)].x;
    const double span = *graph_.nodes[std::max(from, to)].x - left;
    VC_TRY(const double bottom, from == to
                                    ? put_card(card, {left, y_}, kChartCardWidth)
                                    : put_card(card, {left + (kChartCardWidth / 2), y_}, span));
    y_ = bottom + kChartCardGap;
    graph_.nodes.push_back(std::move(card));
    return {};
  }

  Sequence sequence_;
  Graph graph_;
  std::unordered_map<std::string, std::size_t> columns_;
  std::vector<std::string> blocks_;  // that are open
  Numbering numbering_;
  double y_ = 0;
};

// A row for each task. Its card begins at its start, and is as long as it lasts or as its words.
Result<void> put_task_cards(const Gantt& gantt, Graph& graph) {
  std::vector<GanttTask> tasks;
  for (const GanttSection& section : gantt.sections)
    tasks.insert(tasks.end(), section.tasks.begin(), section.tasks.end());
  if (tasks.empty()) return {};
  const LocalTime first = std::ranges::min(tasks, {}, &GanttTask::start).start;
  const auto elapsed = [&](LocalTime time) { return static_cast<double>((time - first).count()); };
  const double scale =
      kGanttCardsWidth / std::max(1.0, elapsed(std::ranges::max(tasks, {}, &GanttTask::end).end));
  double y = 0;
  for (std::size_t at = 0; at < tasks.size(); ++at) {
    const GanttTask& task = tasks[at];
    Node& card = graph.nodes[at];
    card.label = literal_markdown(card.text());
    card.color = task.is_critical ? "red"
                 : task.is_done   ? "gray"
                 : task.is_active ? "green"
                                  : "teal";
    if (at > 0 && card.frame != graph.nodes[at - 1].frame)
      y += kGroupLabelRoom + (2 * kChartCardGap);
    const double x = std::round(scale * elapsed(task.start));
    VC_TRY(y, put_card(card, {x, y + kChartCardGap},
                       std::max(kChartCardWidth, std::round(scale * elapsed(task.end)) - x)));
  }
  return {};
}

Result<void> put_period_cards(const Timeline& timeline, Graph& graph) {
  Point corner;
  for (Node& card : graph.nodes) {
    card.label = markdown_with_rows(*card.label, std::exchange(card.compartments, {}));
    VC_TRY(const double bottom, put_card(card, corner, kChartCardWidth));
    corner = timeline.runs_down ? Point{0, bottom + kGroupLabelRoom + (3 * kChartCardGap)}
                                : Point{corner.x + kChartColumnPitch, 0};
  }
  return {};
}

}  // namespace

Result<Graph> chart_cards(const Chart& chart) {
  Graph graph = chart.graph();
  if (const auto* sequence = std::get_if<Sequence>(&chart.content)) {
    VC_TRY(graph, SequenceCards(*sequence).cards());
  } else if (const auto* gantt = std::get_if<Gantt>(&chart.content)) {
    VC_CHECK(put_task_cards(*gantt, graph));
  } else {
    VC_CHECK(put_period_cards(std::get<Timeline>(chart.content), graph));
  }
  put_groups_round_members(graph);
  return graph;
}

}  // namespace vc::drawing
