// What `place` and `between` ask for.

#include <fmt/core.h>

#include <algorithm>

#include "base/text/unicode.h"
#include "drawing/edit/editor.h"
#include "drawing/geometry/line_walk.h"

namespace vc::drawing {

Result<void> Editor::ask_for_place(Element& node, const NodePatch& patch) {
  if (!patch.place) return {};
  const Place& place = *patch.place;
  std::vector<std::pair<std::string_view, Point>> sides{{place.left_of, {-1, 0}},
                                                        {place.right_of, {1, 0}},
                                                        {place.above, {0, -1}},
                                                        {place.below, {0, 1}}};
  std::erase_if(sides, [](const auto& side) { return side.first.empty(); });
  if (sides.size() != 1 || patch.x || patch.y) {
    return Error(Errc::invalid_arguments,
                 fmt::format("The node {} is given {}.", quote(patch.id),
                             sides.empty() ? "an empty place" : "two places"),
                 "Give one of leftOf, rightOf, above and below, or else x and y.");
  }
  const auto [name, side] = sides.front();
  Placement placement{.node = &node, .anchor = view_.find(name), .side = side};
  if (placement.anchor == nullptr || !placement.anchor->is_frame()) {
    VC_TRY(placement.anchor, view_.require(name, ItemKind::node,
                                           fmt::format("The place of node {}", quote(patch.id))));
  }
  const Composition& before = follower().before();
  const std::vector<Element*> within = before.all_within(node);
  if (placement.anchor == &node || before.owner_of(*placement.anchor) == &node ||
      std::ranges::find(within, placement.anchor) != within.end()) {
    return Error(
        Errc::invalid_arguments,
        fmt::format("The node {} cannot stand beside itself or a part of itself.", quote(patch.id)),
        "Name another node in its place.");
  }
  if (patch.frame) {
    VC_TRY(placement.container, container_named(*patch.frame, patch.id));
  }
  follower().detach(node);
  std::erase_if(placements_, [&](const Placement& earlier) { return earlier.node == &node; });
  placements_.push_back(placement);
  return {};
}

// An arrow that only touches its ends is as good as an edge.
Result<Element*> Editor::edge_to_split(std::string_view name, std::string_view node) {
  Element* arrow = view_.find(name);
  for (const ArrowEnd end : {ArrowEnd::start, ArrowEnd::end}) {
    if (arrow == nullptr || !arrow->is_arrow() || scene_.target_of(*arrow, end) != nullptr)
      continue;
    if (Element* met = follower().before().met_by(*arrow, end)) bind_end(*arrow, end, *met);
  }
  return view_.require(name, ItemKind::edge,
                       fmt::format(R"(The "between" of node {})", quote(node)));
}

// The first half keeps the label, and the id unless that names the old ends. A half that the
// request has itself is left to it. Gives the ids of the new edges, the second half's last.
Result<std::vector<std::string>> Editor::split_edge(Element& arrow, const Node& node,
                                                    const std::vector<Edge>& given) {
  const Edge whole = view_.edge(arrow);
  Edge first = whole;
  Edge second = whole;
  first.to = second.from = node.id;
  first.end_label = second.start_label = second.label = "";
  const auto is_given = [&](const Edge& half) {
    return std::ranges::any_of(
        given, [&](const Edge& edge) { return edge.from == half.from && edge.to == half.to; });
  };
  if (!node.x && !node.place && whole.from != whole.to) {
    Placement placement{.kind = Placement::Kind::between,
                        .node = view_.find(node.id),
                        .anchor = view_.find(whole.from),
                        .target = view_.find(whole.to)};
    if (const LineWalk walk(arrow.path().traced()); walk.length() > 0)
      placement.middle = walk.at(walk.length() / 2);
    if (!node.frame.empty()) {
      VC_TRY(placement.container, container_named(node.frame, node.id));
    }
    std::erase_if(placements_,
                  [&](const Placement& earlier) { return earlier.node == placement.node; });
    placements_.push_back(placement);
  }
  const bool keeps_arrow = !is_given(first) && !whole.id.starts_with(whole.from + "->" + whole.to);
  Graph halves;
  if (!keeps_arrow && !is_given(first)) halves.edges.push_back(first);
  if (!is_given(second)) halves.edges.push_back(second);
  for (Edge& half : halves.edges) half.id.clear();
  VC_TRY(std::vector<std::string> names, add(halves));
  for (const std::string& name : names) {
    Element& half = *view_.find(name);
    half.set(field::kStrokeColor, arrow.get(field::kStrokeColor));
    for (const NumberField& pen : {field::kStrokeWidth, field::kRoughness, field::kOpacity})
      half.set(pen, arrow.get(pen));
  }
  if (!keeps_arrow) {
    VC_CHECK(remove({whole.id}));
  } else {
    EdgePatch shortened{.id = whole.id, .to = node.id};
    if (!whole.end_label.empty()) shortened.end_label = "";
    VC_CHECK(write_edge(arrow, shortened));
  }
  return names;
}

// Several nodes on one edge follow one another on it.
Result<void> Editor::ask_for_places(const Graph& graph, std::vector<std::string>& names) {
  std::unordered_map<std::string, std::string> rests;
  for (const Node& node : graph.nodes) {
    if (!node.between.empty()) {
      std::string& rest = rests.try_emplace(node.between, node.between).first->second;
      VC_TRY(Element* const arrow, edge_to_split(rest, node.id));
      VC_TRY(const std::vector<std::string> halves, split_edge(*arrow, node, graph.edges));
      if (!arrow->is_live()) std::erase(names, rest);
      names.insert(names.end(), halves.begin(), halves.end());
      if (!halves.empty()) rest = halves.back();
    }
    if (!node.place) continue;
    VC_CHECK(ask_for_place(*view_.find(node.id),
                           {.id = node.id,
                            .frame = node.frame.empty() ? std::nullopt : std::optional(node.frame),
                            .x = node.x,
                            .place = node.place}));
  }
  return {};
}

}  // namespace vc::drawing
