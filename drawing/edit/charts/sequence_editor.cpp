#include "drawing/edit/charts/sequence_editor.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/remedy.h"
#include "base/text/unicode.h"
#include "drawing/edit/charts/painter.h"
#include "drawing/edit/charts/sequence_store.h"
#include "drawing/layout/sequence/sequence_layout.h"

namespace vc::drawing {
namespace {

double middle_of(const Node& participant) {
  return *participant.x + (participant.width.value_or(0) / 2);
}

// An open head means an asynchronous message, which nobody asks for by saying nothing.
EdgeHeads with_closed_heads(EdgeHeads heads) {
  for (Arrowhead* head : {&heads.start, &heads.end}) {
    if (*head == Arrowhead::arrow) *head = Arrowhead::triangle;
  }
  return heads;
}

const std::string& beside_whom(const Place& place) {
  for (const std::string* id : {&place.left_of, &place.right_of, &place.above}) {
    if (!id->empty()) return *id;
  }
  return place.below;
}

// Takes the items that `wanted` picks out of `items`.
template <typename Item, typename Wanted>
std::vector<Item> take_items(std::vector<Item>& items, const Wanted& wanted) {
  const auto taken =
      std::ranges::stable_partition(items, [&](const Item& item) { return !wanted(item); });
  std::vector<Item> result(taken.begin(), taken.end());
  items.erase(taken.begin(), taken.end());
  return result;
}

}  // namespace

SequenceEditor::SequenceEditor(Drawing& drawing, std::optional<DrawingStyle> afresh)
    : drawing_(drawing),
      heads_(drawing),
      style_(afresh ? ElementStyle::of_style(*afresh) : ElementStyle::of_scene(drawing.scene())) {
  if (afresh) heads_.start_over(*afresh);
  layout_ = {.type = LayoutType::sequence, .spacing = heads_.view().layout().spacing};
  heads_.use_layout(layout_);
  release_diverted_messages(drawing.scene(), heads_.view());
  sequence_ = stored_sequence(drawing.scene(), heads_.view());
  title_ = heads_.view().title();
}

Node* SequenceEditor::participant(std::string_view id) {
  const auto found = std::ranges::find(sequence_.participants, id, &Node::id);
  return found == sequence_.participants.end() ? nullptr : &*found;
}

std::vector<Step>::iterator SequenceEditor::step(std::string_view id) {
  return id.empty() ? sequence_.steps.end() : std::ranges::find(sequence_.steps, id, &Step::id);
}

bool SequenceEditor::is_taken(std::string_view id) const {
  return heads_.view().find(id) != nullptr || claimed_.contains(std::string(id));
}

Result<void> SequenceEditor::claim(const std::string& id) {
  if (id.empty()) {
    return Error(Errc::invalid_arguments, "An id is empty.", "Give each node and frame an id.");
  }
  if (!is_taken(id) && claimed_.insert(id).second) return {};
  return Error(Errc::duplicate_id, fmt::format("The id {} is in use already.", quote(id)),
               Remedy::edit_drawing, "Nodes, edges and frames each need an id of their own.")
      .with("id", id);
}

Result<void> SequenceEditor::require_participant(const std::string& id, std::string_view role) {
  if (participant(id) != nullptr) return {};
  if (!claimed_.contains(id)) VC_CHECK(heads_.view().require(id, ItemKind::node, role));
  return Error(Errc::invalid_arguments, fmt::format("{}: {} is no participant.", role, quote(id)),
               "In a sequence diagram, name one of the nodes that have a lifeline.");
}

Result<void> SequenceEditor::require_box(const std::string& id) {
  if (id.empty() || std::ranges::count(sequence_.boxes, id, &Frame::id) > 0) return {};
  VC_CHECK(heads_.view().require(id, ItemKind::frame, "The frame of a participant"));
  return Error(Errc::invalid_arguments,
               fmt::format("The frame {} is no part of the sequence diagram.", quote(id)),
               "Add a new frame for the participants.");
}

Result<std::vector<Step>::iterator> SequenceEditor::require_step(const std::string& id) {
  if (const auto found = step(id); found != sequence_.steps.end()) return found;
  VC_CHECK(heads_.view().require(id));
  return Error(Errc::invalid_arguments, fmt::format("{} is no message, note or block.", quote(id)),
               Remedy::list_drawing_ids);
}

Result<void> SequenceEditor::recolor(std::string& color, const std::optional<std::string>& wanted,
                                     std::string_view id) const {
  color = wanted.value_or(color);
  if (swatch_of(color, drawing_.scene().background())) return {};
  return Error(Errc::invalid_arguments,
               fmt::format("The colour {} of {} is unknown.", quote(color), quote(id)),
               fmt::format("Use {}.", color_names()));
}

Result<void> SequenceEditor::make_head(const Node& node) {
  Node head = node;
  head.frame = head.between = "";
  head.place.reset();
  if (head.color.empty()) head.color = series_color(sequence_.participants.size());
  VC_CHECK(heads_.add({.nodes = {std::move(head)}}));
  return {};
}

Result<void> SequenceEditor::stand_beside(const std::string& id, const Place& place) {
  const std::string& other = beside_whom(place);
  if ((place.left_of.empty() && place.right_of.empty()) || other == id) {
    return Error(Errc::invalid_arguments,
                 fmt::format("The participant {} cannot stand there.", quote(id)),
                 "Participants stand in one row: use leftOf or rightOf, with another's id.");
  }
  VC_CHECK(require_participant(other, fmt::format("The place of {}", quote(id))));
  std::vector<Node>& row = sequence_.participants;
  Node moved = *participant(id);
  row.erase(std::ranges::find(row, id, &Node::id));
  // The others make room, and fill what it leaves.
  if (moved.x) close_up();
  moved.x.reset();
  const auto neighbour = std::ranges::find(row, other, &Node::id);
  row.insert(place.left_of.empty() ? neighbour + 1 : neighbour, std::move(moved));
  return {};
}

void SequenceEditor::stand_at(const std::string& id, double x) {
  std::vector<Node>& row = sequence_.participants;
  Node moved = *participant(id);
  row.erase(std::ranges::find(row, id, &Node::id));
  moved.width = heads_.view().find(id)->box().width;
  moved.x = x;
  const auto is_further = [&](const Node& other) {
    return other.x && middle_of(other) > middle_of(moved);
  };
  const auto place = std::ranges::find_if(row, is_further);
  row.insert(place, std::move(moved));
}

Result<void> SequenceEditor::add_participant(const Node& node) {
  VC_CHECK(require_box(node.frame));
  VC_CHECK(claim(node.id));
  VC_CHECK(make_head(node));
  const bool is_first = sequence_.participants.empty();
  sequence_.participants.push_back(
      {.id = node.id, .frame = node.frame, .y = is_first ? node.y : std::nullopt});
  if (node.x) stand_at(node.id, *node.x);
  return {};
}

// The message now ends at the new participant, which passes it on.
Result<void> SequenceEditor::split_message(const Node& node) {
  VC_TRY(const auto first, require_step(node.between));
  if (first->kind != StepKind::message) {
    return Error(Errc::invalid_arguments, fmt::format("{} is no message.", quote(node.between)),
                 "Give `between` the id of an edge.");
  }
  Step second = *first;
  second.id = second.label = "";
  second.from = node.id;
  second.destroys_sender = false;
  second.restart.reset();
  first->to = node.id;
  first->creates_receiver = first->destroys_receiver = false;
  const std::string sender = first->from;
  const bool runs_right = participant(sender) <= participant(second.to);
  sequence_.steps.insert(first + 1, std::move(second));
  if (node.place || node.x) return {};
  return stand_beside(node.id, runs_right ? Place{.right_of = sender} : Place{.left_of = sender});
}

Result<void> SequenceEditor::insert_step(Step added, const std::string& before,
                                         const std::string& after) {
  std::vector<Step>& steps = sequence_.steps;
  auto place = steps.end();
  if (!before.empty() && !after.empty()) {
    return Error(Errc::invalid_arguments, "A message has both `before` and `after`.", "Give one.");
  }
  if (!before.empty() || !after.empty()) {
    VC_TRY(place, require_step(before.empty() ? after : before));
  }
  // The activations that a message begins and ends stay with it.
  const auto is_drawn_row = [](const Step& each) {
    return each.kind != StepKind::activate && each.kind != StepKind::deactivate;
  };
  if (!after.empty()) place = std::find_if(place + 1, steps.end(), is_drawn_row);
  // It is numbered like the message before it, or else like the one after.
  const auto is_message = [](const Step& each) { return each.kind == StepKind::message; };
  const auto previous = std::find_if(std::make_reverse_iterator(place), steps.rend(), is_message);
  const auto next = std::find_if(place, steps.end(), is_message);
  if (added.kind == StepKind::message && previous != steps.rend()) {
    added.is_numbered = previous->is_numbered;
  } else if (added.kind == StepKind::message && next != steps.end()) {
    added.is_numbered = next->is_numbered;
    if (!added.restart) added.restart = std::exchange(next->restart, std::nullopt);
  }
  steps.insert(place, std::move(added));
  return {};
}

Result<void> SequenceEditor::add_note(const Node& node) {
  VC_CHECK(claim(node.id));
  const Place& place = *node.place;
  const std::string& other = beside_whom(place);
  Step note{{.id = node.id, .from = other, .to = other, .label = node.text()}, StepKind::note};
  note.word =
      !place.left_of.empty() ? kNoteLeft : (place.right_of.empty() ? kNoteOver : kNoteRight);
  VC_CHECK(recolor(note.color, node.color, node.id));
  const auto message = step(other);
  if (message == sequence_.steps.end() || message->kind != StepKind::message) {
    VC_CHECK(require_participant(other, fmt::format("The place of {}", quote(node.id))));
    return insert_step(std::move(note), "", "");
  }
  const bool runs_right = participant(message->from) <= participant(message->to);
  const std::string& left = runs_right ? message->from : message->to;
  const std::string& right = runs_right ? message->to : message->from;
  note.from = note.word == kNoteRight ? right : left;
  note.to = note.word == kNoteLeft ? left : right;
  return insert_step(std::move(note), place.above, place.above.empty() ? other : "");
}

Result<void> SequenceEditor::add_message(Edge edge) {
  VC_CHECK(require_participant(edge.from, fmt::format("The \"from\" of edge {}", quote(edge.id))));
  VC_CHECK(require_participant(edge.to, fmt::format("The \"to\" of edge {}", quote(edge.id))));
  VC_CHECK(recolor(edge.color, std::nullopt, edge.id));
  if (!edge.start_label.empty() || !edge.end_label.empty()) {
    warnings_.push_back(fmt::format("The message {} shows no labels at its ends.", quote(edge.id)));
  }
  edge.heads = with_closed_heads(edge.heads);
  const std::string before = std::exchange(edge.before, "");
  const std::string after = std::exchange(edge.after, "");
  return insert_step({std::move(edge)}, before, after);
}

Result<std::vector<std::string>> SequenceEditor::add(Graph& graph) {
  VC_CHECK(check_graph_size(graph.nodes.size() + sequence_.participants.size(), graph.edges.size(),
                            graph.frames.size()));
  if (!graph.title.empty()) title_ = std::exchange(graph.title, "");
  const std::vector<Frame> frames = std::exchange(graph.frames, {});
  for (Frame frame : frames) {
    VC_CHECK(claim(frame.id));
    VC_CHECK(recolor(frame.color, std::nullopt, frame.id));
    if (!std::exchange(frame.frame, "").empty()) {
      warnings_.push_back(fmt::format("In a sequence diagram, the frame {} cannot lie in another.",
                                      quote(frame.id)));
    }
    sequence_.boxes.push_back(std::move(frame));
  }
  const auto is_note = [](const Node& node) { return node.shape == NodeShape::note && node.place; };
  const std::vector<Node> nodes = take_items(graph.nodes, [](const Node& node) {
    return node.shape != NodeShape::text && node.shape != NodeShape::image && node.file.empty() &&
           !(node.shape == NodeShape::note && node.x);
  });
  std::vector<std::string> ids;
  for (const Node& node : nodes) {
    if (!is_note(node)) VC_CHECK(add_participant(node));
    ids.push_back(node.id);
  }
  const auto is_outsider = [&](const std::string& id) {
    const Element* drawn = heads_.view().find(id);
    return drawn != nullptr ? participant(id) == nullptr && !is_chart_item(heads_.view(), *drawn)
                            : std::ranges::count(graph.nodes, id, &Node::id) > 0;
  };
  Sequence named;
  for (Edge& edge : take_items(graph.edges, [&](const Edge& each) {
         return !is_outsider(each.from) && !is_outsider(each.to);
       })) {
    if (!edge.id.empty()) VC_CHECK(claim(edge.id));
    named.steps.push_back({std::move(edge)});
  }
  named.name_steps([&](std::string_view id) { return is_taken(id); });
  for (const Step& message : named.steps) {
    VC_CHECK(add_message(message));
    ids.push_back(message.id);
  }
  for (const Node& node : nodes) {
    if (!is_note(node) && node.place) VC_CHECK(stand_beside(node.id, *node.place));
    if (!is_note(node) && !node.between.empty()) VC_CHECK(split_message(node));
    if (is_note(node)) VC_CHECK(add_note(node));
  }
  for (const Frame& frame : frames) ids.push_back(frame.id);
  return ids;
}

Result<void> SequenceEditor::update_participant(NodePatch patch) {
  if (patch.shape == NodeShape::text || patch.shape == NodeShape::image) {
    return Error(Errc::invalid_arguments,
                 fmt::format("The participant {} cannot be a text or an image.", quote(patch.id)),
                 "Give it another shape.");
  }
  Node& node = *participant(patch.id);
  if (patch.frame) VC_CHECK(require_box(*patch.frame));
  node.frame = std::exchange(patch.frame, std::nullopt).value_or(node.frame);
  if (std::exchange(patch.y, std::nullopt).value_or(node.y.value_or(0)) != node.y.value_or(0)) {
    warnings_.push_back(
        fmt::format("The participant {} stays level with the others.", quote(patch.id)));
  }
  const std::optional<Place> place = std::exchange(patch.place, std::nullopt);
  const bool is_moved = patch.x && patch.x != node.x;
  VC_CHECK(heads_.update({.nodes = {patch}}));
  if (is_moved) stand_at(patch.id, *patch.x);
  return place ? stand_beside(patch.id, *place) : Result<void>();
}

Result<void> SequenceEditor::update_message(const EdgePatch& patch) {
  for (const auto& [end, name] : {std::pair(&patch.from, "from"), {&patch.to, "to"}}) {
    if (*end)
      VC_CHECK(
          require_participant(**end, fmt::format("The \"{}\" of edge {}", name, quote(patch.id))));
  }
  const auto found = step(patch.id);
  Step& message = *found;
  if (patch.to.value_or(message.to) != message.to)
    message.creates_receiver = message.destroys_receiver = false;
  if (patch.from.value_or(message.from) != message.from) message.destroys_sender = false;
  message.from = patch.from.value_or(message.from);
  message.to = patch.to.value_or(message.to);
  message.label = patch.label.value_or(message.label);
  message.line = patch.line.value_or(message.line);
  if (patch.arrow && *patch.arrow != message.heads.arrow()) {
    message.heads = with_closed_heads(message.heads.with(*patch.arrow));
  }
  message.heads = patch.applied_to(message.heads);
  VC_CHECK(recolor(message.color, patch.color, patch.id));
  if ((patch.before.empty() && patch.after.empty()) || patch.before == patch.id ||
      patch.after == patch.id)
    return {};
  Step moved = std::move(message);
  sequence_.steps.erase(found);
  return insert_step(std::move(moved), patch.before, patch.after);
}

Result<std::vector<std::string>> SequenceEditor::update(GraphPatch& patch) {
  VC_CHECK(check_graph_size(patch.nodes.size(), patch.edges.size(), patch.frames.size()));
  title_ = std::exchange(patch.title, std::nullopt).value_or(title_);
  std::vector<std::string> ids;
  const auto is_row = [&](const std::string& id, bool is_message) {
    const auto found = step(id);
    return found != sequence_.steps.end() && (found->kind == StepKind::message) == is_message;
  };
  const auto is_ours = [&](const NodePatch& node) {
    return participant(node.id) != nullptr || is_row(node.id, false);
  };
  for (const NodePatch& node : take_items(patch.nodes, is_ours)) {
    ids.push_back(node.id);
    if (participant(node.id) != nullptr) {
      VC_CHECK(update_participant(node));
      continue;
    }
    Step& row = *step(node.id);
    row.label = node.label.value_or(row.label);
    VC_CHECK(recolor(row.color, node.color, node.id));
  }
  for (const EdgePatch& edge :
       take_items(patch.edges, [&](const EdgePatch& each) { return is_row(each.id, true); })) {
    VC_CHECK(update_message(edge));
    ids.push_back(edge.id);
  }
  const auto box_of = [&](const FramePatch& frame) {
    return std::ranges::find(sequence_.boxes, frame.id, &Frame::id);
  };
  for (const FramePatch& frame : take_items(patch.frames, [&](const FramePatch& each) {
         return box_of(each) != sequence_.boxes.end();
       })) {
    Frame& box = *box_of(frame);
    if (frame.label) box.label = frame.label;
    VC_CHECK(recolor(box.color, frame.color, frame.id));
    if ((frame.x && frame.x != box.x) || (frame.y && frame.y != box.y)) {
      warnings_.push_back(
          fmt::format("The frame {} follows its participants. Move those.", quote(frame.id)));
    }
    ids.push_back(frame.id);
  }
  return ids;
}

Result<void> SequenceEditor::replace(Sequence wanted) {
  VC_CHECK(check_graph_size(wanted.participants.size(), 0, wanted.boxes.size()));
  const std::vector<Node> drawn = std::exchange(sequence_.participants, {});
  for (const Node& node : wanted.participants) {
    const auto old = std::ranges::find(drawn, node.id, &Node::id);
    if (heads_.view().find(node.id) == nullptr) VC_CHECK(make_head(node));
    sequence_.participants.push_back(old != drawn.end() ? *old : Node{.id = node.id});
    sequence_.participants.back().frame = node.frame;
  }
  sequence_.boxes = std::move(wanted.boxes);
  sequence_.steps = std::move(wanted.steps);
  return {};
}

void SequenceEditor::close_up() {
  for (std::size_t i = 1; i < sequence_.participants.size(); ++i)
    sequence_.participants[i].x.reset();
}

Result<std::vector<std::string>> SequenceEditor::finish() {
  const Scene& scene = drawing_.scene();
  GraphView view(scene);
  sequence_.mend();
  sequence_.name_steps([&](std::string_view id) { return view.find(id) != nullptr; });
  // A participant that has grown keeps the top of its lifeline where it was.
  for (Node& node : sequence_.participants) {
    Element& head = *view.find(node.id);
    head.set_tag(tags::kRole, tags::kParticipantRole);
    Node now = view.node(head);
    now.frame = node.frame;
    now.x = node.x ? std::optional(middle_of(node) - (*now.width / 2)) : std::nullopt;
    now.y = node.y ? std::optional(*node.y + node.height.value_or(*now.height) - *now.height)
                   : std::nullopt;
    node = std::move(now);
  }
  VC_TRY(const ChartMetrics paper, ChartMetrics::open(style_.font_family, scene.background()));
  const Plate plate = lay_out_sequence(sequence_, paper, layout_.spacing);
  VC_TRY(std::vector<std::string> warnings, paint_plate(drawing_, view, plate, title_, style_));
  store_sequence(view, sequence_, layout_);
  warnings.insert(warnings.begin(), warnings_.begin(), warnings_.end());
  warnings.insert(warnings.begin(), heads_.warnings().begin(), heads_.warnings().end());
  return warnings;
}

}  // namespace vc::drawing
