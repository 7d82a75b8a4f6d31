#include "drawing/edit/additions.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/text/unicode.h"
#include "drawing/edit/edge_writer.h"
#include "drawing/edit/node_writer.h"
#include "drawing/edit/positions.h"
#include "drawing/edit/removal.h"
#include "drawing/geometry/line_walk.h"

namespace vc::drawing {
namespace {

// Hands out "a->b", "a->b#2" and so on, passing over the ids that are taken.
class EdgeNamer {
 public:
  EdgeNamer(const GraphView& view, const std::vector<Edge>& edges) : view_(view) {
    for (const Edge& edge : edges) reserved_.insert(edge.id);
  }

  std::string name(const Edge& edge) {
    if (!edge.id.empty()) return edge.id;
    const std::string stem = edge.from + "->" + edge.to;
    for (std::size_t& number = used_[stem];;) {
      std::string name = ++number == 1 ? stem : fmt::format("{}#{}", stem, number);
      if (view_.find(name) == nullptr && !reserved_.contains(name)) return name;
    }
  }

 private:
  const GraphView& view_;
  std::unordered_set<std::string_view> reserved_;
  std::unordered_map<std::string, std::size_t> used_;
};

Result<void> add_node(OpenEdit& edit, const Node& node) {
  if (node.x.has_value() != node.y.has_value()) {
    return Error(Errc::invalid_arguments,
                 fmt::format("The node {} has only one of x and y.", quote(node.id)),
                 "Give both to place it, or neither to have it placed.");
  }
  const bool is_picture =
      !edit.is_canvas() && !node.file.empty() && node.shape == NodeShape::rectangle;
  const NodeShape shape = is_picture ? NodeShape::image : node.shape;
  VC_TRY(Element* const element, edit.create(node.id, element_type(shape)));
  const auto given = [](const std::string& value) {
    return value.empty() ? std::nullopt : std::optional(value);
  };
  if (!node.x) edit.pending.unplaced.push_back(element);
  return write_node(edit, *element,
                    {node.id, node.label, shape, node.color, given(node.link), given(node.file),
                     given(node.frame), given(node.group), node.x, node.y, node.width, node.height,
                     node.compartments, node.font_size, node.align},
                    true);
}

Result<void> add_edge(OpenEdit& edit, const Edge& edge, std::string_view name) {
  VC_TRY(Element* const arrow, edit.create(name, ElementType::arrow));
  arrow->set_heads(edge.heads);
  return write_edge(
      edit, *arrow,
      {std::string(name), edge.from, edge.to, edge.label, edge.line, std::nullopt, edge.color,
       std::nullopt, std::nullopt, edge.start_label, edge.end_label, edge.before, edge.after});
}

// An arrow that only touches its ends is as good as an edge.
Result<Element*> edge_to_split(OpenEdit& edit, std::string_view name, std::string_view node) {
  Element* arrow = edit.view.find(name);
  for (const ArrowEnd end : {ArrowEnd::start, ArrowEnd::end}) {
    if (arrow == nullptr || !arrow->is_arrow() || edit.scene.target_of(*arrow, end) != nullptr)
      continue;
    if (Element* met = edit.follower().before().met_by(*arrow, end)) bind_end(*arrow, end, *met);
  }
  return edit.view.require(name, ItemKind::edge,
                           fmt::format(R"(The "between" of node {})", quote(node)));
}

// The first half keeps the label, and the id unless that names the old ends. A half that the
// request has itself is left to it. Gives the ids of the new edges, the second half's last.
Result<std::vector<std::string>> split_edge(OpenEdit& edit, Element& arrow, const Node& node,
                                            const std::vector<Edge>& given) {
  const Edge whole = edit.view.edge(arrow);
  Edge first = whole;
  Edge second = whole;
  first.to = second.from = node.id;
  first.end_label = second.start_label = second.label = "";
  const auto is_given = [&](const Edge& half) {
    return std::ranges::any_of(
        given, [&](const Edge& edge) { return edge.from == half.from && edge.to == half.to; });
  };
  if (!node.x && !node.place && whole.from != whole.to) {
    PlaceRequest placement{.kind = PlaceRequest::Kind::between,
                           .node = edit.view.find(node.id),
                           .anchor = edit.view.find(whole.from),
                           .target = edit.view.find(whole.to)};
    if (const LineWalk walk(arrow.path().traced()); walk.length() > 0)
      placement.middle = walk.at(walk.length() / 2);
    if (!node.frame.empty()) {
      VC_TRY(placement.container, container_named(edit, node.frame, node.id));
    }
    std::erase_if(edit.placements,
                  [&](const PlaceRequest& earlier) { return earlier.node == placement.node; });
    edit.placements.push_back(placement);
  }
  const bool keeps_arrow = !is_given(first) && !whole.id.starts_with(whole.from + "->" + whole.to);
  Graph halves;
  if (!keeps_arrow && !is_given(first)) halves.edges.push_back(first);
  if (!is_given(second)) halves.edges.push_back(second);
  for (Edge& half : halves.edges) half.id.clear();
  std::vector<std::string> names;
  VC_CHECK(add_edges(edit, halves, names));
  for (const std::string& name : names) {
    Element& half = *edit.view.find(name);
    half.set(field::kStrokeColor, arrow.get(field::kStrokeColor));
    half.set_tag(tags::kTint, arrow.tag(tags::kTint));
    for (const NumberField& pen : {field::kStrokeWidth, field::kRoughness, field::kOpacity})
      half.set(pen, arrow.get(pen));
  }
  if (!keeps_arrow) {
    VC_CHECK(remove_items(edit, {whole.id}));
  } else {
    EdgePatch shortened{.id = whole.id, .to = node.id};
    if (!whole.end_label.empty()) shortened.end_label = "";
    VC_CHECK(write_edge(edit, arrow, shortened));
  }
  return names;
}

}  // namespace

Result<void> add_nodes(OpenEdit& edit, const Graph& graph, std::vector<std::string>& names) {
  for (const Node& node : graph.nodes) {
    VC_CHECK(add_node(edit, node));
    names.push_back(node.id);
    if (graph.notation != Notation::flowchart)
      edit.view.find(node.id)->set_tag(tags::kNotation, name_in(kNotations, graph.notation));
  }
  return {};
}

Result<void> add_edges(OpenEdit& edit, const Graph& graph, std::vector<std::string>& names) {
  EdgeNamer namer(edit.view, graph.edges);
  for (const Edge& edge : graph.edges) {
    names.push_back(namer.name(edge));
    VC_CHECK(add_edge(edit, edge, names.back()));
  }
  return {};
}

Result<void> ask_for_places(OpenEdit& edit, const Graph& graph, std::vector<std::string>& names) {
  std::unordered_map<std::string, std::string> rests;
  for (const Node& node : graph.nodes) {
    if (!node.between.empty()) {
      std::string& rest = rests.try_emplace(node.between, node.between).first->second;
      VC_TRY(Element* const arrow, edge_to_split(edit, rest, node.id));
      VC_TRY(const std::vector<std::string> halves, split_edge(edit, *arrow, node, graph.edges));
      if (!arrow->is_live()) std::erase(names, rest);
      names.insert(names.end(), halves.begin(), halves.end());
      if (!halves.empty()) rest = halves.back();
    }
    if (!node.place) continue;
    VC_CHECK(ask_for_place(edit, *edit.view.find(node.id),
                           {.id = node.id,
                            .frame = node.frame.empty() ? std::nullopt : std::optional(node.frame),
                            .x = node.x,
                            .place = node.place}));
  }
  return {};
}

}  // namespace vc::drawing
