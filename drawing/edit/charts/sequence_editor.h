// Changes a sequence diagram: its model first, and in the end the scene.
#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "drawing/edit/editor.h"
#include "drawing/model/sequence.h"

namespace vc::drawing {

// What is no part of the diagram is left to an Editor, for which `add` and `update` leave it in
// their argument. After an error the drawing is half changed: discard it.
class SequenceEditor {
 public:
  // With a style, it deletes everything first.
  explicit SequenceEditor(Drawing& drawing, std::optional<DrawingStyle> afresh = std::nullopt);

  const Sequence& sequence() const { return sequence_; }
  void set_title(std::string title) { title_ = std::move(title); }
  void set_spacing(LayoutSpacing spacing) { layout_.spacing = spacing; }

  // These give the ids of what they added or changed.
  Result<std::vector<std::string>> add(Graph& graph);
  Result<std::vector<std::string>> update(GraphPatch& patch);
  // Participants that are drawn already keep their elements, looks and places.
  Result<void> replace(Sequence wanted);
  // Has the participants stand as close as they can.
  void close_up();

  // Gives warnings.
  Result<std::vector<std::string>> finish();

 private:
  Node* participant(std::string_view id);
  std::vector<Step>::iterator step(std::string_view id);
  bool is_taken(std::string_view id) const;
  Result<void> claim(const std::string& id);
  Result<void> require_participant(const std::string& id, std::string_view role);
  Result<void> require_box(const std::string& id);
  Result<std::vector<Step>::iterator> require_step(const std::string& id);

  Result<void> make_head(const Node& node);
  Result<void> add_participant(const Node& node);
  Result<void> add_note(const Node& node);
  Result<void> add_message(Edge edge);
  Result<void> split_message(const Node& node);
  Result<void> stand_beside(const std::string& id, const Place& place);
  void stand_at(const std::string& id, double x);
  Result<void> insert_step(Step added, const std::string& before, const std::string& after);

  Result<void> update_participant(NodePatch patch);
  Result<void> update_message(const EdgePatch& patch);
  Result<void> recolor(std::string& color, const std::optional<std::string>& wanted,
                       std::string_view id) const;

  Drawing& drawing_;
  Editor heads_;  // makes and changes the participants' nodes, but never places them
  ElementStyle style_;
  LayoutOptions layout_;
  Sequence sequence_;
  std::string title_;
  std::unordered_set<std::string> claimed_;
  std::vector<std::string> warnings_;
};

}  // namespace vc::drawing
