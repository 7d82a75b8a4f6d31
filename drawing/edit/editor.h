// Changes a drawing in terms of its graph. Whatever is not named keeps every value.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/progress.h"
#include "base/result.h"
#include "drawing/edit/default_look.h"
#include "drawing/edit/drawing.h"
#include "drawing/edit/element_style.h"
#include "drawing/edit/follower.h"
#include "drawing/edit/placements.h"
#include "drawing/edit/scene_geometry.h"
#include "drawing/scene/graph_view.h"

namespace vc::drawing {

// In a patch, an absent field stays as it is and an empty string clears it.
struct NodePatch {
  std::string id{};
  std::optional<std::string> label{};
  std::optional<NodeShape> shape{};
  std::optional<std::string> color{}, link{}, file{}, frame{}, group{};
  std::optional<double> x{}, y{}, width{}, height{};
  std::optional<std::vector<std::vector<std::string>>> compartments{};
  std::optional<FontSize> font_size{};
  std::optional<Alignment> align{};
  std::optional<Place> place{};
};

struct EdgePatch {
  std::string id{};
  std::optional<std::string> from{}, to{}, label{};
  std::optional<LineStyle> line{};
  std::optional<EdgeArrow> arrow{};
  std::optional<std::string> color{};
  std::optional<Arrowhead> start_head{}, end_head{};
  std::optional<std::string> start_label{}, end_label{};
  std::string before{}, after{};

  EdgeHeads applied_to(EdgeHeads heads) const {
    if (arrow) heads = heads.with(*arrow);
    return {start_head.value_or(heads.start), end_head.value_or(heads.end)};
  }
};

struct FramePatch {
  std::string id{};
  std::optional<std::string> label{}, frame{};
  std::optional<double> x{}, y{}, width{}, height{};
  std::optional<std::string> color{};
};

struct GraphPatch {
  std::vector<NodePatch> nodes{};
  std::vector<EdgePatch> edges{};
  std::vector<FramePatch> frames{};
  std::optional<std::string> title{};
};

struct VaultImage {
  std::string path;
  std::string mime_type;
  std::string bytes;
  Size size;
};

// Looks up a node's `file`.
using ImageFinder = std::function<Result<VaultImage>(std::string_view file)>;

// Call `finish` after the last change. After an error the drawing is half changed: discard it.
class Editor {
 public:
  explicit Editor(Drawing& drawing, ImageFinder find_image = {});

  // Deletes everything. What is added next is laid out afresh.
  void start_over(DrawingStyle style);
  // In place of the options that last arranged the drawing.
  void use_layout(const LayoutOptions& layout) { layout_ = layout; }

  // Long layouts report to it, and `finish` fails once it is cancelled.
  void report_to(const Progress& progress) { progress_ = &progress; }

  // These give the ids of what they added, changed or deleted.
  Result<std::vector<std::string>> add(Graph graph);
  Result<std::vector<std::string>> update(GraphPatch patch);
  // A node takes its label and its arrows along. A frame leaves its members.
  Result<std::vector<std::string>> remove(const std::vector<std::string>& ids);

  // Places what is new and routes the arrows of what has changed.
  Result<void> finish();

  const GraphView& view() const { return view_; }
  void warn(std::string warning) { warnings_.push_back(std::move(warning)); }
  void warn_of(LayoutOutcome outcome);
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  Result<Element*> create(std::string_view name, ElementType type);
  Result<void> add_node(const Node& node);
  Result<void> add_edge(const Edge& edge, std::string_view name);
  Result<void> check_no_edge_to_own_frame() const;
  Result<void> style_branches();
  Result<void> dress_new_items(const Graph& graph);
  DefaultLook& look();
  Result<void> lay_out_everything();
  void make_listable();

  // In editor_parts.cpp.
  Element& line_part(Element& owner, std::string_view role);
  void drop_part(const Element& owner, std::string_view role);
  // Null if there is nothing to show.
  Result<Element*> write_text_part(Element& owner, std::string_view role, std::string_view given,
                                   double font_size);
  void start_loose_text(Element& text, double font_size);
  Result<void> write_loose_text(Element& text, const std::string& words);
  Result<void> write_compartment(Element& node, std::size_t compartment,
                                 const std::vector<std::string>& rows);
  Result<void> write_form(Element& node, NodeShape shape,
                          const std::vector<std::vector<std::string>>& compartments);
  Result<void> write_lettering(Element& node, const NodePatch& patch, bool is_formed);
  Result<void> write_end_labels(Element& arrow, const EdgePatch& patch);
  Result<void> write_title(std::string_view title);

  // In editor_cards.cpp.
  bool is_canvas() const { return drawing_.canvas() != nullptr; }
  Result<void> write_card(Element& node, const NodePatch& patch, bool is_fresh);
  Result<void> write_card_content(Element& node, NodePatch patch, bool is_fresh);

  // In editor_frames.cpp.
  Result<void> add_frames(const std::vector<Frame>& frames);
  Result<void> write_frame_look(Element& frame, const FramePatch& patch);
  Result<void> write_parent(Element& frame, std::string_view name);
  Result<void> turn_into_box(Element& frame);
  Result<void> write_frame_title(Element& frame, const std::string& title);

  // In editor_fields.cpp.
  Result<void> write_node(Element& node, NodePatch patch, bool is_fresh);
  Result<void> write_edge(Element& arrow, const EdgePatch& patch);
  Result<void> write_frame(Element& frame, const FramePatch& patch);
  void rebuild_node(Element& node, NodePatch& patch);
  Result<void> write_image(Element& image, const NodePatch& patch, bool is_fresh);
  Result<void> write_free_text(Element& text, const NodePatch& patch, bool is_fresh);
  Result<void> write_shape(Element& shape, const NodePatch& patch, bool is_fresh);
  Result<void> size_shape(Element& shape, const NodePatch& patch, Size size, bool is_fresh);
  Result<void> write_label(Element& container, std::string_view label);
  Result<void> write_color(Element& element, std::string_view color);
  Result<void> write_membership(Element& node, const NodePatch& patch, bool is_fresh);
  Result<void> write_end(Element& arrow, ArrowEnd end, std::string_view node,
                         std::string_view name);
  Result<void> enlarge_label(Element& node, double font_size);

  // In editor_geometry.cpp.
  Follower& follower();
  bool is_composed(const Element& node);
  void join_frame(Element& node, Element* frame);
  void follow_into_frame(Element& node);
  Result<Element*> container_named(std::string_view name, std::string_view node) const;
  Result<void> write_container(Element& node, const NodePatch& patch, bool is_fresh);
  void write_position(Element& node, const NodePatch& patch, const Figure& before);
  Result<void> ask_for_box(Element& frame, const FramePatch& patch);
  Result<void> write_frame_boxes(bool may_wait);
  void carry_contents(SceneRoom& blocks);
  Result<void> move_blocks();
  Result<void> fit_in(bool may_wait);
  Result<void> fit_in_the_rest();
  Result<void> warn_of_overlaps();

  // In editor_placing.cpp.
  Result<void> ask_for_place(Element& node, const NodePatch& patch);
  Result<void> ask_for_places(const Graph& graph, std::vector<std::string>& names);
  Result<Element*> edge_to_split(std::string_view name, std::string_view node);
  Result<std::vector<std::string>> split_edge(Element& arrow, const Node& node,
                                              const std::vector<Edge>& given);

  // In editor_by_hand.cpp.
  NodePatch without_repeats(const Element& node, NodePatch patch);
  Result<void> change_node(Element& node, NodePatch patch);
  Result<void> change_edge(Element& arrow, EdgePatch patch);
  Result<void> write_inferred_label(Element& item, Element& text, const std::string& label);

  Drawing& drawing_;
  Scene& scene_;
  GraphView view_;
  ImageFinder find_image_;
  ElementStyle style_;
  std::optional<DefaultLook> look_;
  LayoutOptions layout_;
  Notation notation_ = Notation::flowchart;
  bool is_blank_;
  std::int64_t next_order_ = 0;
  PendingChanges pending_;
  std::optional<Follower> follower_;  // from the first change until `finish`
  std::vector<Placement> placements_;
  std::vector<std::pair<Element*, FramePatch>> frame_boxes_;
  const Progress* progress_ = nullptr;
  std::vector<Element*> added_;
  std::vector<Element*> listed_;  // what the Markdown lists must now name
  std::vector<std::string> warnings_;
};

// As the file will hold it; empty if there is nothing to see.
Result<std::string> storable_label(std::string_view label);

// Fails with `limit_exceeded`.
Result<void> check_graph_size(std::size_t nodes, std::size_t edges, std::size_t frames);

// Leaves tombstones, which an open Obsidian merges as deletions, and no reference to them. Parts go
// with their owners.
void leave_tombstones(const Scene& scene, const std::vector<Element*>& elements);

// Notes on a node of ours which layout put it where it is now.
void record_placement(Element& node, const LayoutOptions& layout);
// Whether it is still there.
bool is_where_placed(const Element& node);

}  // namespace vc::drawing
