// The layered layout's model. It always flows downwards: rows are ranks, and every row is ordered
// from left to right by one order of all blocks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "drawing/geometry/diagram.h"
#include "drawing/layout/job.h"

namespace vc::drawing {

inline constexpr std::size_t kNoIndex = std::numeric_limits<std::size_t>::max();

// Something with one x that stands in a run of rows.
struct LayerBlock {
  enum class Kind : std::uint8_t {
    node,
    lane,  // the upright part of an edge that passes rows
    left_wall,
    right_wall,
  };
  Kind kind = Kind::node;
  std::size_t item = 0;  // the node, edge or frame
  std::size_t top = 0;
  std::size_t bottom = 0;
  // The innermost frame that it may not leave. A wall's is the one round its own.
  std::size_t home = kNoIndex;
  std::vector<std::size_t> above{};  // links
  std::vector<std::size_t> below{};

  [[nodiscard]] bool is_wall() const { return kind >= Kind::left_wall; }
};

// The part of an edge between one row and the next.
struct LayerLink {
  std::size_t upper = 0;  // blocks
  std::size_t lower = 0;
  std::size_t edge = 0;
};

// An edge from its upper node to its lower one. A self-loop has no links.
struct LayerChain {
  std::size_t upper = 0;
  std::size_t lower = 0;
  bool reversed = false;  // the arrow points up
  bool is_long = false;   // it passes a rank of nodes
  std::vector<std::size_t> links{};
  std::size_t label_block = kNoIndex;
  std::size_t label_row = 0;
};

struct LayerFrame {
  std::size_t parent = kNoIndex;
  // In a walk of the frames that meets each before those in it: its own number, and how many it
  // and they are.
  std::size_t first = 0;
  std::size_t count = 1;
  bool is_box = false;  // no stranger's arrow may pass through it
};

using BlockOrder = std::vector<std::size_t>;
using BlockRows = std::vector<std::vector<std::size_t>>;

struct LayerGraph {
  std::vector<LayerBlock> blocks;  // the nodes, then two walls for each frame, then lanes
  std::vector<LayerLink> links;
  std::vector<LayerChain> chains;  // by edge
  std::vector<LayerFrame> frames;
  std::size_t node_count = 0;
  std::size_t row_count = 0;
  std::vector<bool> is_label_row;
  BlockOrder order;

  [[nodiscard]] std::size_t left_wall(std::size_t frame) const { return node_count + (2 * frame); }
  [[nodiscard]] std::size_t right_wall(std::size_t frame) const { return left_wall(frame) + 1; }
  // Whether a frame is `outer` or lies in it. kNoIndex is the page.
  [[nodiscard]] bool is_within(std::size_t frame, std::size_t outer) const {
    return outer == kNoIndex ||
           (frame != kNoIndex && frames[frame].first - frames[outer].first < frames[outer].count);
  }
  [[nodiscard]] bool has_end_in(std::size_t edge, std::size_t frame) const {
    return is_within(blocks[chains[edge].upper].home, frame) ||
           is_within(blocks[chains[edge].lower].home, frame);
  }
  // The blocks of each row from left to right.
  [[nodiscard]] BlockRows rows(const BlockOrder& by) const;
};

// Where each block comes in the order.
std::vector<std::size_t> places_in(const BlockOrder& order);

// Breaks cycles and gives each node a rank, such that edges are short and frames compact. Familiar
// nodes keep their rows. Every frame must have a member.
std::vector<std::size_t> rank_nodes(const Diagram& diagram);

// That `lower` be at least this many ranks below `upper`, or else these crossings come about.
struct RankWish {
  std::size_t upper;
  std::size_t lower;
  int least;
  int crossings;
};

// Ranks in which each edge points as in `ranks`, and is as short as the wishes allow. A crossing
// weighs as much as `crossing_worth` ranks of length.
std::vector<std::size_t> rank_again(const Diagram& diagram, const std::vector<std::size_t>& ranks,
                                    const std::vector<RankWish>& wishes, int crossing_worth);

// The blocks and links for these ranks, in no order yet.
LayerGraph build_layers(const Diagram& diagram, const std::vector<std::size_t>& ranks);

// Makes the walls of each frame reach just from its first node to its last.
void fit_walls(LayerGraph& graph);

// Finds an order with few crossings in which each frame's members stand between its walls.
void order_layers(LayerGraph& graph, const Progress& progress);

// Brings an order as near to the one given as it can without a crossing more.
void tidy_order(LayerGraph& graph, const Progress& progress);

// Gives each label a place on a lane, adding rows between ranks where short edges have labels.
// Sorts each block's links from left to right. Adds no crossing.
void add_label_rows(LayerGraph& graph, const Diagram& diagram);

}  // namespace vc::drawing
