// Boxes within boxes that give way to one another: the geometry of "beside", "between", "inside"
// and "smaller". It knows no format. A direction is a unit vector along an axis.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "drawing/geometry/geometry.h"

namespace vc::drawing {

// A shape with all that is drawn in it, a frame, or a group.
struct Block {
  Box box{};                            // empty for a frame that has no place yet
  std::optional<std::size_t> parent{};  // parents form no cycle
  double title_above = 0;               // the strips that its title takes
  double title_inside = 0;
  double inner_share = 1;  // of its sides that the largest box in it has
  bool is_fixed = false;   // it never gives way
  bool is_placed = true;   // or else it is in nobody's way
  bool is_group = false;   // it has no edge of its own
  Point travel{};          // how far it has been moved, growth aside

  [[nodiscard]] Box extent() const;
  [[nodiscard]] Box interior() const;
};

// Where a block would best stand.
struct SpotWish {
  std::vector<std::size_t> neighbours{};  // that arrows will join it to
  double arrow_room = 0;                  // to keep from those
  Point side{};                           // of the first, on which it belongs; zero for any
};

// A place between two blocks.
struct Insertion {
  std::size_t from = 0;
  std::size_t to = 0;
  std::vector<std::size_t> downstream{};  // those that are as far along as `to` shift with it
  Point direction{};
  double before = 0;  // the least gaps to `from` and to `to`
  double after = 0;
  std::size_t in_line_with = 0;
  std::optional<Point> middle{};  // where the block goes if nothing need shift
};

class Room {
 public:
  // `gap` is what blocks side by side keep between them, where they had as much.
  Room(std::vector<Block> blocks, double gap);

  [[nodiscard]] const std::vector<Block>& blocks() const { return blocks_; }
  [[nodiscard]] const std::vector<std::size_t>& children(std::optional<std::size_t> parent) const;
  // The nearest round it that is not a group. Nothing stands for the page.
  [[nodiscard]] std::optional<std::size_t> container_of(std::size_t block) const;
  [[nodiscard]] bool is_within(std::optional<std::size_t> inner,
                               std::optional<std::size_t> outer) const;
  [[nodiscard]] std::optional<std::size_t> common_container(std::size_t one,
                                                            std::size_t other) const;
  // Arrows, which `put_in_free_spot` keeps clear of.
  void avoid(std::vector<LineSegment> strokes) { strokes_ = std::move(strokes); }

  // For these, nothing gives way. The blocks that are `left` stay, with all that is in them.
  void move_contents(std::size_t block, Point by, const std::vector<bool>& left = {});
  // Gives the block another parent, where it stands.
  void adopt(std::size_t block, std::optional<std::size_t> parent);
  // Draws the contents together and in, and makes the block larger if that is not enough.
  // False if it had to.
  bool squeeze_contents(std::size_t block, const Box& before);
  // Grows what is round the block to hold it.
  void enclose(std::size_t block);
  // False if there is none.
  bool put_in_free_spot(std::size_t block, std::optional<std::size_t> parent, const SpotWish& wish);

  // In these, what is in the way moves aside and what is round the block grows.
  // In line with `anchor`, and `distance` from it.
  void put_beside(std::size_t block, std::optional<std::size_t> parent, std::size_t anchor,
                  Point direction, double distance);
  void put_between(std::size_t block, std::optional<std::size_t> parent,
                   const Insertion& insertion);
  // After what `parent` holds, on the side where it grows least.
  void put_last_in(std::size_t block, std::size_t parent);

 private:
  // A block that has moved or grown, and where it was.
  struct Intrusion {
    std::size_t block;
    Box before;
  };

  void move(std::size_t block, Point by);
  void dissolve_groups_round(std::size_t block);
  void put(std::size_t block, std::optional<std::size_t> parent, Point centre);
  [[nodiscard]] std::size_t ancestor_in(std::size_t block, std::optional<std::size_t> outer) const;
  void make_room(std::vector<Intrusion> intrusions, const std::vector<std::size_t>& staying);
  void push_aside(std::vector<Intrusion>& intrusions, const std::vector<std::size_t>& staying);
  void grow_round(std::size_t parent, const std::vector<Intrusion>& intrusions);
  [[nodiscard]] double least_scale(const std::vector<std::size_t>& members, Point axis) const;

  std::vector<Block> blocks_;
  std::vector<std::vector<std::size_t>> children_;  // the page's come last
  std::vector<LineSegment> strokes_;
  double gap_;
};

// How far the box reaches against a direction, and along it.
double near_edge(const Box& box, Point direction);
double far_edge(const Box& box, Point direction);

}  // namespace vc::drawing
