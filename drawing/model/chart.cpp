#include "drawing/model/chart.h"

#include <fmt/core.h>

namespace vc::drawing {
namespace {

// The id of the new frame, or nothing for a section without a name.
std::string add_section_frame(Graph& graph, const std::string& label) {
  if (label.empty()) return {};
  graph.frames.push_back(
      {.id = fmt::format("section {}", graph.frames.size() + 1), .label = label});
  return graph.frames.back().id;
}

Graph chart_graph(const Sequence& sequence) {
  return sequence.graph();
}

Graph chart_graph(const Gantt& gantt) {
  Graph graph;
  for (const GanttSection& section : gantt.sections) {
    const std::string frame = add_section_frame(graph, section.label);
    for (const GanttTask& task : section.tasks) {
      graph.nodes.push_back(
          {.id = task.id,
           .label = fmt::format("{}\n{} – {}", task.label, iso_date(date_of(task.start)),
                                iso_date(date_of(task.end))),
           .link = task.link,
           .frame = frame});
    }
  }
  return graph;
}

Graph chart_graph(const Timeline& timeline) {
  Graph graph;
  for (const TimelineSection& section : timeline.sections) {
    const std::string frame = add_section_frame(graph, section.label);
    for (const TimelinePeriod& period : section.periods) {
      Node node{.id = fmt::format("period {}", graph.nodes.size() + 1),
                .label = period.label,
                .frame = frame};
      if (!period.events.empty()) node.compartments.push_back(period.events);
      if (!graph.nodes.empty())
        graph.edges.push_back({.from = graph.nodes.back().id, .to = node.id});
      graph.nodes.push_back(std::move(node));
    }
  }
  return graph;
}

}  // namespace

Graph Chart::graph() const {
  return std::visit([](const auto& kind) { return chart_graph(kind); }, content);
}

}  // namespace vc::drawing
