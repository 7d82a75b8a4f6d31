// A scene as blocks that can make room for one another.
#pragma once

#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "drawing/edit/scene_geometry.h"
#include "drawing/layout/room.h"
#include "drawing/scene/composition.h"

namespace vc::drawing {

// Arrows, lines that lead somewhere, their marks and labels, and captions are no blocks: a
// Follower brings them along afterwards. The arguments must outlive it.
class SceneRoom {
 public:
  SceneRoom(const Scene& scene, const SceneGeometry& geometry, const Composition& composition,
            const std::vector<Element*>& unplaced, double gap);

  Room& room() { return room_; }
  const Room& room() const { return room_; }
  // A text that names a shape stands for that shape.
  std::optional<std::size_t> block_of(const Element* element) const;
  std::optional<std::size_t> own_block(const Element* element) const;
  // Null for a group or a label.
  Element* element_of(std::size_t block) const { return elements_[block]; }
  bool is_frame(std::size_t block) const { return block < geometry_.diagram().frames.size(); }
  // The innermost that is this block or is round it.
  std::optional<std::size_t> frame_at(std::optional<std::size_t> block) const;

  // The edges at a block, each with the block at its other end.
  struct Tie {
    std::size_t edge;
    std::size_t other;
    bool is_outgoing;
  };
  const std::vector<Tie>& ties(std::size_t block) const { return ties_[block]; }
  const DiagramEdge& edge(const Tie& tie) const { return geometry_.diagram().edges[tie.edge]; }

  // Moves the nodes and sizes the frames. Gives the shapes that are yet to grow, with their boxes.
  Result<std::vector<std::pair<Element*, Box>>> apply() const;

 private:
  std::vector<Block> blocks(const std::vector<Element*>& unplaced);
  void find_parents(std::vector<Block>& blocks) const;
  void add_titles(std::vector<Block>& blocks);
  void add_groups(std::vector<Block>& blocks);
  std::vector<LineSegment> strokes() const;

  const Scene& scene_;
  const SceneGeometry& geometry_;
  const Composition& composition_;
  std::vector<Element*> elements_;
  std::unordered_map<const Element*, std::size_t> indices_;
  Room room_;
  std::vector<std::vector<Tie>> ties_;
};

}  // namespace vc::drawing
