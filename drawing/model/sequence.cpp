#include "drawing/model/sequence.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace vc::drawing {
namespace {

std::string step_name_stem(const Step& step) {
  if (step.kind == StepKind::message) return step.from + "->" + step.to;
  if (step.kind == StepKind::activate) return step.from + " active";
  return step.kind == StepKind::note ? "note" : step.word;
}

void gather_box_members(Sequence& sequence) {
  std::unordered_set<std::string> boxes;
  for (const Frame& box : sequence.boxes) boxes.insert(box.id);
  std::unordered_map<std::string, std::size_t> box_places;
  std::unordered_map<std::string, std::size_t> places;
  for (Node& participant : sequence.participants) {
    if (!boxes.contains(participant.frame)) participant.frame.clear();
    const std::size_t own = places.size();
    places[participant.id] = participant.frame.empty()
                                 ? own
                                 : box_places.try_emplace(participant.frame, own).first->second;
  }
  std::ranges::stable_sort(sequence.participants, {},
                           [&](const Node& participant) { return places[participant.id]; });
}

// What is known of a participant at some step.
struct Life {
  std::size_t activations = 0;
  bool has_begun = false;
  bool* destroyed_by = nullptr;

  void take_part() {
    has_begun = true;
    if (destroyed_by != nullptr) *destroyed_by = false;
  }
};

}  // namespace

Graph Sequence::graph() const {
  Graph graph{.nodes = participants, .frames = boxes};
  for (const Step& step : steps) {
    if (step.kind == StepKind::message) graph.edges.push_back(static_cast<const Edge&>(step));
  }
  return graph;
}

void Sequence::name_steps(const std::function<bool(std::string_view)>& is_taken) {
  std::unordered_set<std::string> ids;
  for (const Node& participant : participants) ids.insert(participant.id);
  for (const Frame& box : boxes) ids.insert(box.id);
  for (const Step& step : steps) ids.insert(step.id);
  std::unordered_map<std::string, std::size_t> uses;
  for (Step& step : steps) {
    if (!step.id.empty() || step.kind == StepKind::close || step.kind == StepKind::deactivate) {
      continue;
    }
    const std::string stem = step_name_stem(step);
    do {
      const std::size_t number = ++uses[stem];
      step.id = number == 1 ? stem : fmt::format("{}#{}", stem, number);
    } while (is_taken(step.id) || !ids.insert(step.id).second);
  }
}

void Sequence::mend() {
  gather_box_members(*this);
  std::unordered_map<std::string, Life> lives;
  for (const Node& participant : participants) lives[participant.id];
  std::size_t depth = 0;
  const auto has_meaning = [&](const Step& step) {
    switch (step.kind) {
      case StepKind::open:
        return ++depth > 0;
      case StepKind::branch:
        return depth > 0;
      case StepKind::close:
        return depth > 0 && depth-- > 0;
      case StepKind::activate:
        return lives.contains(step.from) && ++lives[step.from].activations > 0;
      case StepKind::deactivate:
        return lives.contains(step.from) && lives[step.from].activations > 0 &&
               lives[step.from].activations-- > 0;
      default:
        return lives.contains(step.from) && lives.contains(step.to);
    }
  };
  std::vector<Step> kept;
  for (Step& step : steps) {
    if (has_meaning(step)) kept.push_back(std::move(step));
  }
  kept.resize(kept.size() + depth, Step{{}, StepKind::close});
  steps = std::move(kept);

  // Only its first message can create a participant, and only its last destroy it.
  for (Step& step : steps) {
    if (step.kind != StepKind::message) continue;
    Life& sender = lives[step.from];
    Life& receiver = lives[step.to];
    sender.take_part();
    step.creates_receiver = step.creates_receiver && !receiver.has_begun;
    receiver.take_part();
    sender.destroyed_by = &step.destroys_sender;
    receiver.destroyed_by = &step.destroys_receiver;
  }
}

}  // namespace vc::drawing
