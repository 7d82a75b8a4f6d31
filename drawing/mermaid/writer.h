// What the writers of all kinds of graph share: ids that Mermaid can spell, nesting and styles.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "drawing/model/graph.h"

namespace vc::drawing::mermaid {

// What a kind's grammar does not allow in an id.
struct IdRules {
  std::string_view keywords;  // each between spaces
  bool ignores_case = false;
  bool allows_hyphens = true;
};

class GraphWriter {
 public:
  GraphWriter(const Graph& graph, IdRules rules);

  // The id if it can be spelt, else one like it or like `hint`. The same each time.
  const std::string& name_of(std::string_view id, std::string_view hint = {});
  // Null for a frame.
  const Node* node(std::string_view id) const;
  // "" stands for the top level.
  const std::vector<const Node*>& nodes_in(std::string_view frame) { return nodes_in_[frame]; }
  const std::vector<const Frame*>& frames_in(std::string_view frame) { return frames_in_[frame]; }
  const std::vector<const Edge*>& edges_at(std::string_view id) { return edges_at_[id]; }
  // Whether it is a note with no line, or with only the line to what it is about.
  bool is_plain_note(const Node& node);

  void line(std::string_view text);
  // Writes `opening`, the lines of `body` one step further in, and `closing`.
  void block(std::string_view opening, const std::function<void()>& body, std::string_view closing);
  // Nested `subgraph` blocks, with each node as `write_node` puts it.
  void subgraphs(const std::function<void(const Node&)>& write_node, std::string_view frame = "");
  void direction(std::optional<LayoutDirection> direction);
  void style(std::string_view id, const std::string& color);
  void click(const Node& node, std::string_view keyword = "");

  // The lines so far, under `header`.
  std::string text(std::string_view header) const { return std::string(header) + '\n' + lines_; }

 private:
  std::string spellable(std::string_view id) const;

  IdRules rules_;
  std::map<std::string_view, const Node*> nodes_;
  std::map<std::string_view, std::vector<const Node*>> nodes_in_;
  std::map<std::string_view, std::vector<const Frame*>> frames_in_;
  std::map<std::string_view, std::vector<const Edge*>> edges_at_;
  std::map<std::string_view, std::string> names_;
  std::set<std::string> taken_;
  std::size_t renamed_ = 1;
  std::string lines_;
  std::string indent_ = "  ";
};

std::string write_flowchart(const Graph& graph, LayoutDirection direction);
std::string write_state_diagram(const Graph& graph, LayoutDirection direction);
std::string write_er_diagram(const Graph& graph, LayoutDirection direction);
// These give nothing if edits have made the graph one that their kind cannot hold.
std::optional<std::string> write_class_diagram(const Graph& graph, LayoutDirection direction);
std::optional<std::string> write_mindmap(const Graph& graph);

}  // namespace vc::drawing::mermaid
