#include "drawing/edit/scene_room.h"

#include <map>

#include "drawing/scene/labels.h"

namespace vc::drawing {
namespace {

double inner_share_of(Form form) {
  constexpr double kSide = 1000;
  return (label_room(form, {kSide, kSide}).width + (2 * kLabelPadding)) / kSide;
}

}  // namespace

SceneRoom::SceneRoom(const Scene& scene, const SceneGeometry& geometry,
                     const Composition& composition, const std::vector<Element*>& unplaced,
                     double gap)
    : scene_(scene),
      geometry_(geometry),
      composition_(composition),
      room_(blocks(unplaced), gap),
      ties_(elements_.size()) {
  room_.avoid(strokes());
  const std::vector<DiagramEdge>& edges = geometry.diagram().edges;
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    const auto end = [&](std::size_t node, ArrowEnd which) {
      const Element* bound = geometry.node_element(node);
      return block_of(bound != nullptr ? bound
                                       : composition.met_by(geometry.edge_element(edge), which));
    };
    const auto from = end(edges[edge].from, ArrowEnd::start);
    const auto to = end(edges[edge].to, ArrowEnd::end);
    if (!from || !to || from == to) continue;
    ties_[*from].push_back({edge, *to, true});
    ties_[*to].push_back({edge, *from, false});
  }
}

// The frames come first, under their own numbers.
std::vector<Block> SceneRoom::blocks(const std::vector<Element*>& unplaced) {
  const Diagram& diagram = geometry_.diagram();
  std::vector<Block> blocks;
  const auto add = [&](Element& element, Block block) {
    block.is_fixed = element.get(field::kLocked);
    indices_[&element] = blocks.size();
    elements_.push_back(&element);
    blocks.push_back(block);
  };
  for (std::size_t at = 0; at < diagram.frames.size(); ++at) {
    const DiagramFrame& frame = diagram.frames[at];
    Block block{frame.box, frame.parent};
    (frame.title_inside ? block.title_inside : block.title_above) = frame.title_strip();
    block.is_placed = !frame.box.size().empty();
    if (!block.is_placed) block.box.width = frame.least_width();
    add(geometry_.frame_element(at), block);
  }
  for (std::size_t at = 0; at < diagram.nodes.size(); ++at) {
    const DiagramNode& node = diagram.nodes[at];
    if (!node.solid || composition_.is_follower(*geometry_.node_element(at))) continue;
    add(*geometry_.node_element(at), {.box = node.figure.bounds(),
                                      .parent = node.frame,
                                      .inner_share = inner_share_of(node.figure.form)});
  }
  for (const Element* node : unplaced) {
    if (const auto block = own_block(node)) blocks[*block].is_placed = false;
  }
  find_parents(blocks);
  add_titles(blocks);
  add_groups(blocks);
  return blocks;
}

// A shape is the parent of what is drawn in it, unless that has a frame within the shape.
void SceneRoom::find_parents(std::vector<Block>& blocks) const {
  std::vector<std::optional<std::size_t>> frames;
  frames.reserve(blocks.size());
  for (const Block& block : blocks) frames.push_back(block.parent);
  for (std::size_t at = 0; at < blocks.size(); ++at) {
    const auto holder = own_block(composition_.holder_of(*elements_[at]));
    if (!holder) continue;
    const bool is_of_same_frame = frames[at] == frames[*holder] || (!frames[at] && !is_frame(at));
    std::optional<std::size_t> outer = holder;
    while (outer && outer != at) outer = blocks[*outer].parent;
    if (is_of_same_frame && !outer) blocks[at].parent = holder;
  }
}

void SceneRoom::add_titles(std::vector<Block>& blocks) {
  const std::size_t count = blocks.size();
  for (std::size_t at = geometry_.diagram().frames.size(); at < count; ++at) {
    const Element& shape = *elements_[at];
    const std::optional<Box> before = composition_.box_of(shape);
    if (const Element* caption = composition_.caption_of(shape)) {
      blocks[at].title_above = std::max(0.0, before->y - composition_.box_of(*caption)->y);
    }
    const Element* label = scene_.label_of(shape);
    const Element* title = label != nullptr ? label : composition_.inferred_label(shape);
    if (title == nullptr || title == composition_.caption_of(shape)) continue;
    const double top = label != nullptr ? blocks[at].box.y : before->y;
    const double depth = title->box().bottom() - top;
    const bool is_at_top = label != nullptr
                               ? label->get(field::kVerticalAlign) == Alignment::start
                               : depth < std::min(before->height / 2, 2.5 * title->box().height);
    if (is_at_top) {
      blocks[at].title_inside = depth;
    } else if (label != nullptr && !composition_.contents_of(shape).empty()) {
      blocks.push_back({.box = label->box(), .parent = at, .is_fixed = true});
      elements_.push_back(nullptr);
    }
  }
}

// A group of ours alone only names nodes that are dragged together.
void SceneRoom::add_groups(std::vector<Block>& blocks) {
  std::map<std::pair<std::optional<std::size_t>, std::string>, std::vector<std::size_t>> groups;
  for (std::size_t at = 0; at < blocks.size(); ++at) {
    if (elements_[at] == nullptr || !blocks[at].is_placed) continue;
    std::string group = elements_[at]->outer_group();
    if (!group.empty()) groups[{blocks[at].parent, std::move(group)}].push_back(at);
  }
  for (const auto& [key, members] : groups) {
    const auto is_own = [&](std::size_t member) { return is_ours(*elements_[member]); };
    const Element* outer = key.first ? elements_[*key.first] : nullptr;
    if (members.size() < 2 || std::ranges::all_of(members, is_own) ||
        (outer != nullptr && outer->outer_group() == key.second)) {
      continue;
    }
    Block group{.box = blocks[members.front()].extent(), .parent = key.first, .is_group = true};
    for (const std::size_t member : members) {
      group.box = group.box.united(blocks[member].extent());
      group.is_fixed |= blocks[member].is_fixed;
      blocks[member].parent = blocks.size();
    }
    blocks.push_back(group);
    elements_.push_back(nullptr);
  }
}

std::vector<LineSegment> SceneRoom::strokes() const {
  std::vector<LineSegment> strokes;
  const auto add_line = [&](const std::vector<Point>& points) {
    for (std::size_t i = 1; i < points.size(); ++i) strokes.push_back({points[i - 1], points[i]});
  };
  const auto add_box = [&](const Box& box) {
    const std::vector<Point> corners = Figure{box}.outline();
    add_line({corners[0], corners[2], corners[1], corners[3], corners[0]});
  };
  for (const Element* item : composition_.items()) {
    if (!item->is_live() || !composition_.is_follower(*item)) continue;
    if (item->is_linear()) {
      add_line(corners_of(item->path().traced()));
      if (const Element* label = scene_.label_of(*item)) add_box(label->box());
    } else {
      add_box(item->figure().bounds());
    }
  }
  return strokes;
}

std::optional<std::size_t> SceneRoom::own_block(const Element* element) const {
  const auto found = indices_.find(element);
  return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::size_t> SceneRoom::block_of(const Element* element) const {
  const auto owner = own_block(element != nullptr ? composition_.owner_of(*element) : nullptr);
  return owner ? owner : own_block(element);
}

std::optional<std::size_t> SceneRoom::frame_at(std::optional<std::size_t> block) const {
  while (block && !is_frame(*block)) block = room_.blocks()[*block].parent;
  return block;
}

Result<std::vector<std::pair<Element*, Box>>> SceneRoom::apply() const {
  Diagram arranged = geometry_.diagram();
  std::vector<std::pair<Element*, Box>> grown;
  for (DiagramEdge& edge : arranged.edges) edge.path = {};  // which leaves the arrows alone
  for (std::size_t frame = 0; frame < arranged.frames.size(); ++frame) {
    if (room_.blocks()[frame].is_placed) arranged.frames[frame].box = room_.blocks()[frame].box;
  }
  for (std::size_t node = 0; node < arranged.nodes.size(); ++node) {
    Element* element = geometry_.node_element(node);
    const auto at = own_block(element);
    if (!at || is_frame(*at)) continue;
    const Block& block = room_.blocks()[*at];
    Figure& figure = arranged.nodes[node].figure;
    const Box bounds = figure.bounds();
    figure.box = figure.box.moved(block.travel);
    const Size growth{block.box.width - bounds.width, block.box.height - bounds.height};
    if (growth.width < 0.5 && growth.height < 0.5) continue;
    grown.emplace_back(
        element, Box::around(block.box.centre(),
                             {figure.box.width + growth.width, figure.box.height + growth.height}));
  }
  VC_CHECK(geometry_.apply(std::move(arranged)));
  return grown;
}

}  // namespace vc::drawing
