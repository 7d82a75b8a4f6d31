#include "drawing/mermaid/builder.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text/unicode.h"

namespace vc::drawing::mermaid {
namespace {

constexpr std::size_t kDeepestFrames = 64;

Error too_large_error(std::string_view limit) {
  return limit_error("The Mermaid diagram", limit, "Split it into several diagrams.");
}

}  // namespace

std::string terminal_state_id(std::string_view scope, bool start) {
  return fmt::format("{}_{}", scope, start ? "start" : "end");
}

void DiagramBuilder::warn(const Cursor& at, std::string_view message) {
  if (warned_.size() < limits::kListedEntries && warned_.emplace(message).second) {
    diagram_.warnings.push_back(fmt::format("Line {}: {}", at.line(), message));
  }
}

void DiagramBuilder::warn_of_slip(const Cursor& at, std::string_view message) {
  if (warned_.size() < limits::kListedEntries && warned_.emplace(message).second) {
    diagram_.warnings.push_back(
        fmt::format("Line {}, column {}: {}", at.line(), at.column(), message));
  }
}

void DiagramBuilder::tolerate(const Cursor& at, std::string_view mistake) {
  if (!warned_.emplace(mistake).second) return;
  diagram_.warnings.push_back(fmt::format("Line {}, column {}: Mermaid itself refuses {}.",
                                          at.line(), at.column(), mistake));
}

void DiagramBuilder::tolerate_any(std::string_view signs, const Cursor& before,
                                  std::string_view written, std::string_view mistake) {
  for (std::size_t at = 0; at < written.size(); ++at) {
    if (const std::size_t size = entity_size(written.substr(at))) {
      at += size - 1;
    } else if (signs.find(written[at]) != std::string_view::npos) {
      tolerate(before.at(written.substr(at)), mistake);
      return;
    }
  }
}

std::string DiagramBuilder::label(const Cursor& at, std::string_view written) {
  const bool is_flowchart = notation() == Notation::flowchart;
  PlainLabel plain = plain_label(written, is_flowchart ? Markdown::in_backticks : Markdown::always);
  if (plain.lost_formatting) warn(at, "Formatting and icons in labels are dropped.");
  return std::move(plain.text);
}

Result<Node*> DiagramBuilder::mention(std::string_view id) {
  const auto [entry, added] = node_numbers_.try_emplace(std::string(id), nodes_.size());
  if (added) {
    if (nodes_.size() >= limits::kGraphNodes + frames_.size())
      return too_large_error("2,000 nodes");
    nodes_.push_back({.id = entry->first});
  }
  if (!open_frames_.empty()) frames_[open_frames_.back()].mentioned.insert(entry->second);
  return &nodes_[entry->second];
}

Node* DiagramBuilder::find(std::string_view id) {
  const auto found = node_numbers_.find(id);
  return found == node_numbers_.end() ? nullptr : &nodes_[found->second];
}

std::string DiagramBuilder::unused_id(std::string_view wanted) {
  std::string id(wanted);
  std::size_t& repeats = repeats_[id];
  while (node_numbers_.contains(id) || frame_numbers_.contains(id)) {
    id = fmt::format("{}_{}", wanted, ++repeats + 1);
  }
  return id;
}

Result<void> DiagramBuilder::connect(const Cursor& at, Edge edge, bool visible) {
  if (edges_.size() >= limits::kGraphEdges) return too_large_error("5,000 edges");
  // With `&`, a short text can ask for thousands of copies of a long label.
  edge_bytes_ += edge.from.size() + edge.to.size() + edge.label.size();
  if (edge_bytes_ > limits::kDrawingBytes) return too_large_error("64 MiB of text in its edges");
  if (!visible) warn(at, "Invisible links (~~~) are dropped.");
  edges_.push_back({std::move(edge), at, visible});
  return {};
}

void DiagramBuilder::make_sign(Node& node, Sign sign) {
  const SignLook& look = kSignLooks.at(static_cast<std::size_t>(sign));
  node.label = "";
  node.compartments.clear();
  node.shape = look.shape;
  node.width = look.width;
  node.height = look.height;
  node.color = look.color;
  if (sign == Sign::bar) bars_.insert(node.id);
}

Result<void> DiagramBuilder::add_note(const Cursor& at, std::string text,
                                      const std::string& subject, bool comes_first) {
  VC_TRY(Node* const note, mention(unused_id(subject.empty() ? "note" : subject + "_note")));
  note->label = std::move(text);
  note->shape = NodeShape::note;
  note->color = "yellow";
  note->font_size = FontSize::small;
  if (subject.empty()) return {};
  if (const Node* node = find(subject)) note->frame = node->frame;
  Edge line{.from = subject, .to = note->id, .line = LineStyle::dotted, .heads = kNoHeads};
  if (comes_first) std::swap(line.from, line.to);
  return connect(at, std::move(line));
}

Result<void> DiagramBuilder::open_frame(const Cursor& at, std::string_view id,
                                        std::optional<std::string> label) {
  if (open_frames_.size() >= kDeepestFrames) return too_large_error("64 levels of nesting");
  if (frames_.size() >= limits::kGraphNodes) return too_large_error("2,000 subgraphs");
  std::optional<std::size_t> parent;
  if (!open_frames_.empty()) parent = open_frames_.back();
  const auto [entry, added] = frame_numbers_.try_emplace(std::string(id), frames_.size());
  if (added) frames_.push_back({{entry->first}, at, parent});
  if (label) frames_[entry->second].frame.label = std::move(label);
  open_frames_.push_back(entry->second);
  return {};
}

Result<void> DiagramBuilder::divide_frame(const Cursor& at) {
  const auto open_region = [&]() -> Result<void> {
    VC_CHECK(open_frame(at, unused_id(innermost_frame()->id + "_region"), ""));
    frames_.back().is_region = true;
    return {};
  };
  if (const std::size_t whole = open_frames_.back(); !frames_[whole].is_region) {
    VC_CHECK(open_region());
    frames_.back().mentioned = std::exchange(frames_[whole].mentioned, {});
    for (std::size_t number = 0; number + 1 < frames_.size(); ++number) {
      if (frames_[number].parent == whole) frames_[number].parent = frames_.size() - 1;
    }
  }
  close_innermost();
  return open_region();
}

void DiagramBuilder::close_innermost() {
  FrameDraft& draft = frames_[open_frames_.back()];
  for (const std::size_t number : std::exchange(draft.mentioned, {})) {
    if (nodes_[number].frame.empty()) nodes_[number].frame = draft.frame.id;
  }
  open_frames_.pop_back();
}

bool DiagramBuilder::close_frame() {
  if (!open_frames_.empty() && frames_[open_frames_.back()].is_region) close_innermost();
  if (open_frames_.empty()) return false;
  close_innermost();
  return true;
}

const Frame* DiagramBuilder::innermost_frame() const {
  return open_frames_.empty() ? nullptr : &frames_[open_frames_.back()].frame;
}

bool DiagramBuilder::read_direction(Cursor& cursor) {
  using enum LayoutDirection;
  constexpr std::pair<std::string_view, LayoutDirection> kNames[] = {
      {"TB", down}, {"TD", down}, {"BR", down}, {"v", down},  {"LR", right},
      {">", right}, {"BT", up},   {"^", up},    {"RL", left}, {"<", left}};
  for (const auto& [name, direction] : kNames) {
    if (!cursor.skip_keyword(name)) continue;
    if (open_frames_.empty()) {
      layout().direction = direction;
    } else {
      frames_[open_frames_.back()].frame.direction = direction;
    }
    return true;
  }
  return false;
}

// Whether the node or frame is inside `frame`, at any depth.
bool DiagramBuilder::lies_in(std::string_view id, std::size_t frame) const {
  std::optional<std::size_t> at;
  if (const auto inner = frame_numbers_.find(id); inner != frame_numbers_.end()) {
    at = frames_[inner->second].parent;
  } else if (const auto node = node_numbers_.find(id); node != node_numbers_.end()) {
    const auto home = frame_numbers_.find(nodes_[node->second].frame);
    if (home != frame_numbers_.end()) at = home->second;
  }
  while (at && at != frame) at = frames_[*at].parent;
  return at.has_value();
}

// A frame that is declared outside all others belongs to one that names it.
void DiagramBuilder::nest_mentioned_frames() {
  for (std::size_t number = 0; number < frames_.size(); ++number) {
    const Node* named = find(frames_[number].frame.id);
    if (frames_[number].parent || named == nullptr || named->frame.empty()) continue;
    if (named->frame != named->id && !lies_in(named->frame, number))
      frames_[number].parent = frame_numbers_.at(named->frame);
  }
}

void DiagramBuilder::find_frame_ends() {
  for (std::size_t number = 0; number < nodes_.size(); ++number) {
    const Node& node = nodes_[number];
    if (node.frame.empty() || frame_numbers_.contains(node.id)) continue;
    for (std::optional<std::size_t> at = frame_numbers_.at(node.frame); at;
         at = frames_[*at].parent) {
      if (!frames_[*at].first) frames_[*at].first = number;
      if (!frames_[*at].last || node.id != terminal_state_id(node.frame, true))
        frames_[*at].last = number;
    }
  }
  for (FrameDraft& draft : frames_) {
    for (const bool start : {true, false}) {
      const auto terminal = node_numbers_.find(terminal_state_id(draft.frame.id, start));
      if (terminal != node_numbers_.end() && nodes_[terminal->second].frame == draft.frame.id) {
        (start ? draft.first : draft.last) = terminal->second;
      }
    }
  }
}

// Mermaid too draws a subgraph without nodes as a box.
void DiagramBuilder::turn_empty_frames_into_nodes() {
  std::vector<bool> has_children(frames_.size());
  for (const FrameDraft& draft : frames_) {
    if (draft.parent) has_children[*draft.parent] = true;
  }
  for (std::size_t number = 0; number < frames_.size(); ++number) {
    const FrameDraft& draft = frames_[number];
    if (draft.first || has_children[number]) continue;
    const auto [entry, added] = node_numbers_.try_emplace(draft.frame.id, nodes_.size());
    if (added) nodes_.push_back({.id = draft.frame.id});
    Node& node = nodes_[entry->second];
    if (draft.frame.label) {
      node.label = draft.frame.label;
      node.compartments.clear();
    }
    node.frame = draft.parent ? frames_[*draft.parent].frame.id : "";
    frame_numbers_.erase(draft.frame.id);
  }
}

// An arrow can end on a frame, unless its other end lies in that frame.
std::string DiagramBuilder::end_of(const EdgeDraft& draft, bool arriving) {
  const std::string& id = arriving ? draft.edge.to : draft.edge.from;
  const auto found = frame_numbers_.find(id);
  if (found == frame_numbers_.end() ||
      !lies_in(arriving ? draft.edge.from : draft.edge.to, found->second)) {
    return id;
  }
  const FrameDraft& frame = frames_[found->second];
  const std::string& member = nodes_[(arriving ? frame.first : frame.last).value()].id;
  warn(draft.at, fmt::format("A link {} the frame {} is joined to its node {}.",
                             arriving ? "to" : "from", quote(id), quote(member)));
  return member;
}

// After its parent.
void DiagramBuilder::emit_frame(std::size_t number, std::vector<bool>& emitted) {
  FrameDraft& draft = frames_[number];
  if (emitted[number] || !frame_numbers_.contains(draft.frame.id)) return;
  emitted[number] = true;
  if (draft.parent) {
    emit_frame(*draft.parent, emitted);
    draft.frame.frame = frames_[*draft.parent].frame.id;
  }
  if (const Node* named = find(draft.frame.id);
      named != nullptr && named->label && !draft.frame.label) {
    draft.frame.label = named->text();
  }
  styles_.apply(draft.frame);
  diagram_.graph.frames.push_back(draft.frame);
}

Result<SourceGraph> DiagramBuilder::finish(std::string_view closer) && {
  if (!open_frames_.empty()) {
    const FrameDraft* open = &frames_[open_frames_.back()];
    if (open->is_region) open = &frames_[*open->parent];
    return open->opened_at.error(fmt::format("{} is never closed.", quote(open->frame.id)),
                                 fmt::format("Close it with a line that says {}.", closer));
  }
  if (const auto& last = styles_.last_numbered_link; last && last->first >= edges_.size())
    tolerate(last->second, "a linkStyle for a link that does not exist");
  nest_mentioned_frames();
  find_frame_ends();
  turn_empty_frames_into_nodes();
  find_frame_ends();

  Graph& graph = diagram_.graph;
  const bool is_sideways =
      layout().direction == LayoutDirection::left || layout().direction == LayoutDirection::right;
  for (Node node : nodes_) {
    if (frame_numbers_.contains(node.id)) continue;
    if (!frame_numbers_.contains(node.frame)) node.frame.clear();
    if (!node.label.value_or("").empty() && node.width) {
      // A sign that was given a label after all is sized to it.
      node.width = node.height = std::nullopt;
      node.color.clear();
    }
    // A bar lies across the flow.
    if (is_sideways && bars_.contains(node.id)) std::swap(node.width, node.height);
    styles_.apply(node);
    graph.nodes.push_back(std::move(node));
  }
  for (std::size_t number = 0; number < edges_.size(); ++number) {
    EdgeDraft& draft = edges_[number];
    if (!draft.visible) continue;
    // Twice, since one end may turn into a member of the frame at the other.
    for (const bool arriving : {false, true, false})
      (arriving ? draft.edge.to : draft.edge.from) = end_of(draft, arriving);
    styles_.apply(draft.edge, number);
    graph.edges.push_back(std::move(draft.edge));
  }
  std::vector<bool> emitted(frames_.size());
  for (std::size_t number = 0; number < frames_.size(); ++number) emit_frame(number, emitted);
  return std::move(diagram_);
}

}  // namespace vc::drawing::mermaid
