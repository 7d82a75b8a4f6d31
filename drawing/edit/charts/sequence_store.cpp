#include "drawing/edit/charts/sequence_store.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/limits.h"
#include "base/text/strings.h"
#include "drawing/edit/charts/painter.h"
#include "drawing/edit/editor.h"
#include "drawing/edit/positions.h"
#include "drawing/layout/sequence/sequence_layout.h"
#include "drawing/mermaid/charts/sequence_syntax.h"
#include "drawing/scene/parts.h"

namespace vc::drawing {
namespace {

namespace step_tags {
constexpr std::string_view kWord = "word";
constexpr std::string_view kFrom = "from";  // for a branch, its block
constexpr std::string_view kTo = "to";
constexpr std::string_view kUntil = "until";  // the order of the step that ends it
constexpr std::string_view kFlags = "flags";
constexpr std::string_view kRestart =
    "restart";  // the first number and the increment, in hundredths
}  // namespace step_tags

constexpr Named<StepKind> kStepRoles[] = {{"message", StepKind::message},
                                          {"note", StepKind::note},
                                          {"block", StepKind::open},
                                          {"branch", StepKind::branch},
                                          {"activation", StepKind::activate}};

constexpr std::pair<std::string_view, bool Step::*> kStepFlags[] = {
    {"creates", &Step::creates_receiver},
    {"endsSender", &Step::destroys_sender},
    {"endsReceiver", &Step::destroys_receiver},
    {"numbered", &Step::is_numbered}};

bool is_participant(const Element* element) {
  return element != nullptr && element->tag(tags::kRole) == tags::kParticipantRole;
}

const Element* whole_at(const Scene& scene, const Element& arrow, ArrowEnd end) {
  const Element* target = scene.target_of(arrow, end);
  return target != nullptr ? scene.whole_of(*target) : nullptr;
}

// Another program may have changed a tag to anything.
std::string checked_word(const Step& step, std::string_view word) {
  if (step.kind == StepKind::note) {
    return std::string(word == kNoteLeft || word == kNoteRight ? word : kNoteOver);
  }
  const bool is_block =
      contains(" loop rect opt alt par par_over critical break ", fmt::format(" {} ", word));
  return std::string(step.kind == StepKind::open && (!is_block || contains(word, " ")) ? "opt"
                                                                                       : word);
}

Step stored_step(const Scene& scene, const GraphView& view, const Element& element, StepKind kind) {
  Step step{{.id = view.name_of(element),
             .label = view.label(element),
             .color = std::string(element.tag(tags::kColor))},
            kind};
  step.word = checked_word(step, element.tag(step_tags::kWord));
  if (kind == StepKind::open || kind == StepKind::branch) {
    step.label = std::string(without_guard_brackets(step.label));
    return step;
  }
  const auto end_name = [&](ArrowEnd end, std::string_view tag) {
    const Element* bound = whole_at(scene, element, end);
    return bound != nullptr ? view.name_of(*bound) : std::string(element.tag(tag));
  };
  step.from = end_name(ArrowEnd::start, step_tags::kFrom);
  step.to = end_name(ArrowEnd::end, step_tags::kTo);
  if (kind != StepKind::message) return step;
  step.color = view.color(element);
  step.heads = element.heads();
  step.line = element.get(field::kStrokeStyle);
  if (step.line == LineStyle::solid && element.get(field::kStrokeWidth) >= kThickStroke) {
    step.line = LineStyle::thick;
  }
  for (const auto& [name, flag] : kStepFlags)
    step.*flag = contains(element.tag(step_tags::kFlags), name);
  const std::vector<std::string_view> restart = split_words(element.tag(step_tags::kRestart));
  const auto number = [&](std::size_t i) {
    return static_cast<double>(parse_integer(restart[i]).value_or(100)) / 100;
  };
  if (restart.size() == 2) step.restart = Numbering{number(0), number(1)};
  return step;
}

// A branch counts only directly within its own block.
std::vector<Step> steps_in_order(const GraphView& view, std::multimap<std::int64_t, Step> ordered) {
  std::vector<Step> steps;
  std::vector<std::size_t> open;
  for (auto& [order, step] : ordered) {
    if (step.kind == StepKind::open) open.push_back(steps.size());
    if (step.kind == StepKind::close && !open.empty()) open.pop_back();
    if (step.kind == StepKind::branch &&
        (open.empty() || steps[open.back()].id != view.find(step.id)->tag(step_tags::kFrom) ||
         mermaid::branch_word_of(steps[open.back()].word).empty())) {
      continue;
    }
    steps.push_back(std::move(step));
  }
  return steps;
}

void tag_step(Element& element, const Step& step) {
  element.set_tag(tags::kRole, name_in(kStepRoles, step.kind));
  element.set_tag(tags::kColor, step.color);
  element.set_tag(step_tags::kWord, step.word);
  if (step.kind != StepKind::branch) element.set_tag(step_tags::kFrom, step.from);
  element.set_tag(step_tags::kTo, step.to);
  std::vector<std::string_view> flags;
  for (const auto& [name, flag] : kStepFlags) {
    if (step.*flag) flags.push_back(name);
  }
  element.set_tag(step_tags::kFlags, join(flags, " "));
  element.set_tag(step_tags::kRestart,
                  step.restart ? fmt::format("{} {}", std::llround(step.restart->first * 100),
                                             std::llround(step.restart->increment * 100))
                               : "");
}

}  // namespace

Sequence stored_sequence(const Scene& scene, const GraphView& view) {
  Sequence sequence;
  std::multimap<std::int64_t, Step> steps;
  for (const Element* item : view.items()) {
    if (!is_chart_item(view, *item)) continue;
    const std::string_view role = item->tag(tags::kRole);
    const auto* const step_role = std::ranges::find(kStepRoles, role, &Named<StepKind>::first);
    if (is_participant(item)) {
      sequence.participants.push_back(view.node(*item));
    } else if (role == tags::kBoxRole) {
      sequence.boxes.push_back(view.frame(*item));
    } else if (step_role != std::end(kStepRoles)) {
      const Step step = stored_step(scene, view, *item, step_role->second);
      steps.emplace(parse_integer(item->tag(tags::kOrder)).value_or(0), step);
      const std::optional<std::int64_t> until = parse_integer(item->tag(step_tags::kUntil));
      if (!until) continue;
      steps.emplace(*until,
                    Step{{.from = step.from},
                         step.kind == StepKind::open ? StepKind::close : StepKind::deactivate});
    }
  }
  std::ranges::stable_sort(sequence.participants, {},
                           [](const Node& node) { return *node.x + (*node.width / 2); });
  sequence.steps = steps_in_order(view, std::move(steps));
  sequence.mend();
  return sequence;
}

Sequence sequence_as_seen(const Scene& scene, const GraphView& view) {
  Sequence sequence = stored_sequence(scene, view);
  for (const Element* item : view.items()) {
    if (view.kind_of(*item) != ItemKind::edge || is_chart_item(view, *item)) continue;
    const auto is_below = [&](const Step& step) {
      const Element* drawn = view.find(step.id);
      return drawn != nullptr && step.kind != StepKind::activate && drawn->box().y > item->box().y;
    };
    Step step{view.edge(*item)};
    if (step.heads.end == Arrowhead::arrow) step.heads.end = Arrowhead::triangle;
    sequence.steps.insert(std::ranges::find_if(sequence.steps, is_below), std::move(step));
  }
  sequence.mend();
  return sequence;
}

void store_sequence(const GraphView& view, const Sequence& sequence, const LayoutOptions& layout) {
  std::size_t order = 0;
  for (const Node& participant : sequence.participants) {
    Element& head = *view.find(participant.id);
    head.set_tag(tags::kOrder, std::to_string(order++));
    head.set_tag(tags::kBox, participant.frame);
    record_placement(head, layout);
  }
  for (const Frame& box : sequence.boxes) {
    Element& panel = *view.find(box.id);
    panel.set_tag(tags::kRole, tags::kBoxRole);
    panel.set_tag(tags::kOrder, std::to_string(order++));
    panel.set_tag(tags::kColor, box.color);
  }
  // From a round number, so that a new participant changes no step.
  order = limits::kGraphNodes;
  std::vector<Element*> blocks;
  std::map<std::string_view, std::vector<Element*>> activations;
  for (const Step& step : sequence.steps) {
    const std::string place = std::to_string(order++);
    if (step.kind == StepKind::close || step.kind == StepKind::deactivate) {
      std::vector<Element*>& open = step.kind == StepKind::close ? blocks : activations[step.from];
      open.back()->set_tag(step_tags::kUntil, place);
      open.pop_back();
      continue;
    }
    Element& element = *view.find(step.id);
    element.set_tag(tags::kOrder, place);
    tag_step(element, step);
    if (step.kind == StepKind::branch)
      element.set_tag(step_tags::kFrom, view.name_of(*blocks.back()));
    if (step.kind == StepKind::open) blocks.push_back(&element);
    if (step.kind == StepKind::activate) activations[step.from].push_back(&element);
  }
  for (const auto& [participant, unended] : activations) {
    for (Element* bar : unended) bar->set_tag(step_tags::kUntil, "");
  }
}

void release_diverted_messages(const Scene& scene, const GraphView& view) {
  for (Element* item : view.items()) {
    const auto is_diverted = [&](ArrowEnd end) {
      const Element* bound = whole_at(scene, *item, end);
      return bound != nullptr && !is_participant(bound);
    };
    if (!is_chart_item(view, *item) ||
        (!is_diverted(ArrowEnd::start) && !is_diverted(ArrowEnd::end)))
      continue;
    for (const std::string_view tag : {tags::kMark, tags::kRole, tags::kSource})
      item->set_tag(tag, "");
  }
}

}  // namespace vc::drawing
