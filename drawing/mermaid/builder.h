// Collects what a parser finds, and settles at the end what depends on the whole text: which names
// are frames, where nodes belong, and their colours.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "drawing/mermaid/cursor.h"
#include "drawing/mermaid/label.h"
#include "drawing/mermaid/mermaid.h"
#include "drawing/mermaid/shapes.h"
#include "drawing/mermaid/styles.h"

namespace vc::drawing::mermaid {

class DiagramBuilder {
 public:
  LayoutOptions& layout() { return diagram_.layout; }
  std::string& title() { return diagram_.graph.title; }
  Styles& styles() { return styles_; }
  void set_notation(Notation notation) { diagram_.graph.notation = notation; }

  Notation notation() const { return diagram_.graph.notation; }

  // Each message is given once, with the first line that caused it.
  void warn(const Cursor& at, std::string_view message);
  // The same with the column too, of what is surely a slip although Mermaid may draw it.
  void warn_of_slip(const Cursor& at, std::string_view message);
  // Of a mistake whose meaning is plain enough to draw. Only its first place is given.
  void tolerate(const Cursor& at, std::string_view mistake);
  // The same, at the first of `signs` in `written`, if it holds any. It lies ahead of `before`.
  void tolerate_any(std::string_view signs, const Cursor& before, std::string_view written,
                    std::string_view mistake);
  // Plain text, with a warning if formatting is lost.
  std::string label(const Cursor& at, std::string_view written);

  // Adds the node if it is new. It joins the innermost frame that is open, unless a frame that
  // closes earlier names it too. The node stays where it is in memory.
  Result<Node*> mention(std::string_view id);
  Node* find(std::string_view id);
  // `wanted`, with a number if that is taken.
  std::string unused_id(std::string_view wanted);

  // An invisible link takes a number, but makes no edge.
  Result<void> connect(const Cursor& at, Edge edge, bool visible = true);

  void make_sign(Node& node, Sign sign);
  // A sticky note, on a dotted line to `subject` unless that is empty.
  Result<void> add_note(const Cursor& at, std::string text, const std::string& subject,
                        bool comes_first);

  // Links that have a name can be given properties, which must not make a node of that name.
  void add_link_name(std::string_view name) { link_names_.emplace(name); }
  bool is_link_name(std::string_view name) const { return link_names_.contains(name); }

  Result<void> open_frame(const Cursor& at, std::string_view id, std::optional<std::string> label);
  // Ends one concurrent region of the innermost frame, and begins the next.
  Result<void> divide_frame(const Cursor& at);
  // False if none is open.
  bool close_frame();
  // Null at the top level.
  const Frame* innermost_frame() const;

  // Reads the rest of a `direction` statement or a header. False if no direction is there.
  bool read_direction(Cursor& cursor);

  // `closer` is what ends a frame, for the error if one is still open.
  Result<SourceGraph> finish(std::string_view closer) &&;

 private:
  struct FrameDraft {
    Frame frame;
    Cursor opened_at;
    std::optional<std::size_t> parent;
    bool is_region = false;
    std::set<std::size_t> mentioned{};
    // Nodes, nested ones too, that stand for the frame where an edge cannot end on it.
    std::optional<std::size_t> first{}, last{};
  };
  struct EdgeDraft {
    Edge edge;
    Cursor at;
    bool visible;
  };

  void close_innermost();
  void nest_mentioned_frames();
  void turn_empty_frames_into_nodes();
  void find_frame_ends();
  bool lies_in(std::string_view id, std::size_t frame) const;
  std::string end_of(const EdgeDraft& draft, bool arriving);
  void emit_frame(std::size_t number, std::vector<bool>& emitted);

  SourceGraph diagram_;
  Styles styles_;
  std::deque<Node> nodes_;
  std::set<std::string> bars_;
  std::vector<EdgeDraft> edges_;
  std::size_t edge_bytes_ = 0;
  std::vector<FrameDraft> frames_;
  std::map<std::string, std::size_t, std::less<>> node_numbers_, frame_numbers_, repeats_;
  std::vector<std::size_t> open_frames_;
  std::set<std::string, std::less<>> warned_, link_names_;
};

// The id of the `[*]` of a state diagram, within a composite state or, with "root", outside any.
std::string terminal_state_id(std::string_view scope, bool start);

}  // namespace vc::drawing::mermaid
