#include "drawing/layout/wrap/columns.h"

#include <limits>

#include "drawing/layout/wrap/flow.h"
#include "drawing/route/label_spot.h"

namespace vc::drawing {
namespace {

constexpr double kReturnPitch = 20;  // between the arrows on their way to the next column
constexpr double kReturnLead = 14;
constexpr double kGutterMargin = 44;
constexpr double kLongestHalfShape = 150;

// A level line that meets nothing but upright arrows.
struct Cut {
  double y = 0;
  std::vector<double> arrows;  // where they pass, from left to right

  [[nodiscard]] double return_room() const {
    return kReturnLead +
           (kReturnPitch * static_cast<double>(std::max<std::size_t>(arrows.size(), 1) - 1));
  }
};

// All that a cut must not meet.
std::vector<Box> solid_boxes(const Diagram& diagram) {
  constexpr double kLoopRoom = 60;
  constexpr double kFrameGive = 10;
  std::vector<Box> boxes;
  boxes.reserve(diagram.nodes.size());
  for (const DiagramNode& node : diagram.nodes) boxes.push_back(node.figure.box);
  for (const DiagramFrame& frame : diagram.frames) {
    // A frame has room for arrowheads inside it, so a cut may pass close by.
    const double beside = frame.title_inside ? 0 : frame.title_strip() / 2;
    boxes.push_back({frame.box.x - beside, frame.box.y + kFrameGive, frame.box.width + (2 * beside),
                     frame.box.height - (2 * kFrameGive)});
  }
  for (const DiagramEdge& edge : diagram.edges) {
    if (edge.from == edge.to) {
      Box& loop = boxes.emplace_back(diagram.nodes[edge.from].figure.box);
      loop.width += kLoopRoom + edge.label.width;
    }
    const std::vector<Point>& points = edge.path.points;
    if (!points.empty() && !edge.label.empty()) boxes.push_back(label_box(edge));
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (points[i].x != points[i - 1].x) boxes.push_back(Box::spanning(points[i - 1], points[i]));
    }
  }
  std::ranges::stable_sort(boxes, {}, &Box::y);
  return boxes;
}

// Sets the pieces between cuts side by side.
class ColumnSetter {
 public:
  explicit ColumnSetter(Diagram& diagram) : diagram_(diagram), boxes_(solid_boxes(diagram)) {
    constexpr double kLeastOpening = 24;
    std::optional<Box> above;
    for (const Box& box : boxes_) {
      if (above && box.y - above->bottom() >= kLeastOpening)
        openings_.push_back({std::round((above->bottom() + box.y) / 2), {}});
      include(above, box);
    }
    bounds_ = above.value_or(Box{});
    for (const DiagramEdge& edge : diagram.edges) {
      for (std::size_t i = 1; i < edge.path.points.size(); ++i) {
        const Box run = Box::spanning(edge.path.points[i - 1], edge.path.points[i]);
        auto cut = std::ranges::upper_bound(openings_, run.y, {}, &Cut::y);
        for (; cut != openings_.end() && cut->y < run.bottom(); ++cut) cut->arrows.push_back(run.x);
      }
    }
    for (Cut& cut : openings_) {
      std::ranges::sort(cut.arrows);
      cut.arrows.erase(std::unique(cut.arrows.begin(), cut.arrows.end()), cut.arrows.end());
    }
  }

  [[nodiscard]] const Box& bounds() const { return bounds_; }

  // Takes for each cut in turn the opening that costs least, and returns the size of the result.
  template <typename Cost>
  Size choose(std::size_t cuts, Cost cost) {
    cuts_.clear();
    auto next = openings_.begin();
    for (std::size_t i = 0; i < cuts && next != openings_.end(); ++i) {
      next = std::ranges::min_element(next, openings_.end(), {},
                                      [&](const Cut& cut) { return cost(i, cut); });
      cuts_.push_back(*next++);
    }
    return measure();
  }

  [[nodiscard]] std::size_t most_arrows_cut() const {
    std::size_t most = 0;
    for (const Cut& cut : cuts_) most = std::max(most, cut.arrows.size());
    return most;
  }

  void set() {
    for (DiagramNode& node : diagram_.nodes) node.figure.box = moved(node.figure.box);
    for (DiagramFrame& frame : diagram_.frames) frame.box = moved(frame.box);
    for (DiagramEdge& edge : diagram_.edges) {
      if (!edge.path.points.empty()) lead_round(edge);
    }
  }

 private:
  struct Column {
    Box box;  // before it moves
    Point shift;
  };

  [[nodiscard]] std::size_t column_at(double y) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(cuts_, y, {}, &Cut::y) -
                                    cuts_.begin());
  }
  [[nodiscard]] Box moved(const Box& box) const {
    return box.moved(columns_[column_at(box.centre().y)].shift);
  }

  Size measure() {
    std::vector<std::optional<Box>> boxes(cuts_.size() + 1);
    std::vector<double> first_row(boxes.size(), std::numeric_limits<double>::max());
    for (const Box& box : boxes_) include(boxes[column_at(box.centre().y)], box);
    for (const DiagramNode& node : diagram_.nodes) {
      // Shapes line up by their middles, but a whole frame by what comes first in it.
      const Box& box = node.figure.box;
      double& first = first_row[column_at(box.centre().y)];
      first = std::min(first, box.y + std::min(box.height / 2, kLongestHalfShape));
    }
    for (std::size_t i = 0; i < cuts_.size(); ++i) {
      for (const double x : cuts_[i].arrows) {
        include(boxes[i], {x, cuts_[i].y, 0, cuts_[i].return_room()});
        include(boxes[i + 1], {x, cuts_[i].y - cuts_[i].return_room(), 0, 0});
      }
    }
    columns_.clear();
    std::optional<Box> all;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      // A column without a node would be nothing but a detour.
      if (first_row[i] > bounds_.bottom()) return {kEndless, kEndless};
      Point shift;
      if (i > 0) {
        const double gutter = (2 * kGutterMargin) + cuts_[i - 1].return_room() - kReturnLead;
        shift = rounded({all->right() + gutter - boxes[i]->x, first_row[0] - first_row[i]});
        // A stub at the end stands beside what leads to it.
        const Box& before = columns_.back().box;
        if (i + 1 == boxes.size() && 4 * boxes[i]->height < before.height)
          shift.y = std::round(before.bottom() + columns_.back().shift.y - boxes[i]->bottom());
      }
      columns_.push_back({*boxes[i], shift});
      include(all, boxes[i]->moved(shift));
    }
    return all->size();
  }

  // From the foot of a column to the head of the next, for the arrow that passes the cut at `x`.
  [[nodiscard]] std::vector<Point> way_round(std::size_t index, double x) const {
    const Cut& cut = cuts_[index];
    const Column& from = columns_[index];
    const Point to = columns_[index + 1].shift;
    const auto on_its_left =
        static_cast<double>(std::ranges::lower_bound(cut.arrows, x) - cut.arrows.begin());
    const double on_its_right = static_cast<double>(cut.arrows.size()) - 1 - on_its_left;
    const double foot = cut.y + from.shift.y + kReturnLead + (on_its_right * kReturnPitch);
    const double head = cut.y + to.y - kReturnLead - (on_its_left * kReturnPitch);
    const double gutter =
        std::round(from.box.right() + from.shift.x + kGutterMargin + (on_its_right * kReturnPitch));
    return {{x + from.shift.x, foot}, {gutter, foot}, {gutter, head}, {x + to.x, head}};
  }

  void lead_round(DiagramEdge& edge) const {
    const Point label = moved(Box::around(edge.path.label_centre(), {})).corner();
    std::vector<Point> points;
    std::size_t column = column_at(edge.path.points.front().y);
    bool is_cut = false;
    for (const Point point : edge.path.points) {
      for (const std::size_t goal = column_at(point.y); column != goal; is_cut = true) {
        const bool is_onward = column < goal;
        std::vector<Point> way = way_round(is_onward ? column++ : --column, point.x);
        if (!is_onward) std::ranges::reverse(way);
        points.insert(points.end(), way.begin(), way.end());
      }
      points.push_back(point + columns_[column].shift);
    }
    edge.path.points = is_cut ? corners_of(points) : std::move(points);
    if (is_cut && !edge.label.empty()) centre_label_at(edge.path, label);
  }

  static constexpr double kEndless = std::numeric_limits<double>::max();

  Diagram& diagram_;
  std::vector<Box> boxes_;
  Box bounds_;
  std::vector<Cut> openings_;
  std::vector<Cut> cuts_;
  std::vector<Column> columns_;
};

// Where arrows go up between two columns.
struct Gutter {
  double left = 0;
  double right = 0;
  double shift = 0;  // from the one column to the other
};

std::vector<Gutter> find_gutters(const Diagram& diagram) {
  std::vector<Gutter> found;
  for (const DiagramEdge& edge : diagram.edges) {
    std::vector<Point> line = corners_of(edge.path.points);
    if (!line.empty() && line.front().x > line.back().x) std::ranges::reverse(line);
    for (std::size_t i = 5; i < line.size(); ++i) {
      const Point foot = line[i - 3];
      const Point head = line[i - 2];
      const bool has_the_form = line[i - 5].y < line[i - 4].y && line[i - 4].x < foot.x &&
                                foot.x == head.x && head.y < foot.y && head.x < line[i - 1].x &&
                                line[i - 1].y < line[i].y;
      // A router's way round a few shapes has that form too, but does not pass them all.
      const auto is_passed = [&](const DiagramNode& node) {
        const Point centre = node.figure.box.centre();
        return !node.familiar || centre.y > head.y || centre.x < head.x;
      };
      if (has_the_form &&
          std::ranges::count_if(diagram.nodes, is_passed) + 1 >= std::ssize(diagram.nodes))
        found.push_back({foot.x, foot.x, line[i].x - line[i - 5].x});
    }
  }
  std::ranges::stable_sort(found, {}, &Gutter::left);
  std::vector<Gutter> gutters;
  for (const Gutter& gutter : found) {
    if (gutters.empty() || gutter.left > gutters.back().right + (2 * kGutterMargin))
      gutters.push_back(gutter);
    gutters.back().right = gutter.right;
  }
  return gutters;
}

}  // namespace

void wrap_columns(Diagram& diagram, double page) {
  constexpr double kArrowCost = 70;  // in pixels by which columns may differ to spare one
  constexpr std::size_t kMostArrowsCut = 12;
  constexpr std::size_t kMostArrowsCutInLarge = 2;
  const Box whole = bounds_of(diagram);
  if (whole.height <= std::max(page, whole.width)) return;
  ColumnSetter setter(diagram);
  const auto choose = [&](std::size_t columns) {
    const double height = setter.bounds().height / static_cast<double>(columns);
    return setter.choose(columns - 1, [&](std::size_t index, const Cut& cut) {
      return std::abs(cut.y - setter.bounds().y - (height * static_cast<double>(index + 1))) +
             (kArrowCost * static_cast<double>(cut.arrows.size()));
    });
  };
  const std::size_t most_arrows =
      diagram.nodes.size() <= kMostNodesFitted ? kMostArrowsCut : kMostArrowsCutInLarge;
  std::size_t best = 1;
  double least = whole.height;
  const auto most_columns = static_cast<std::size_t>(whole.height / page) + 2;
  for (std::size_t columns = 2; columns <= most_columns && least > page; ++columns) {
    const Size size = choose(columns);
    const double longest = std::max(size.width, size.height);
    if (longest > std::max(page, 0.9 * least) || setter.most_arrows_cut() > most_arrows) continue;
    least = longest;
    best = columns;
  }
  if (best == 1) return;
  choose(best);
  setter.set();
}

void wrap_columns_as_known(Diagram& diagram, const KnownColumns& columns) {
  const std::size_t cuts = std::ranges::max(columns).value_or(0);
  if (cuts == 0) return;
  ColumnSetter setter(diagram);
  const Size size = setter.choose(cuts, [&](std::size_t index, const Cut& cut) {
    std::size_t astray = 0;
    for (std::size_t node = 0; node < columns.size(); ++node) {
      const bool is_after = diagram.nodes[node].figure.box.y > cut.y;
      astray += columns[node] && is_after != (*columns[node] > index) ? 1 : 0;
    }
    return std::pair{astray, cut.arrows.size()};
  });
  if (size.height <= setter.bounds().height) setter.set();
}

KnownColumns unwrap_columns(Diagram& diagram) {
  const std::vector<Gutter> gutters = find_gutters(diagram);
  const auto column_at = [&](double x) {
    return static_cast<std::size_t>(std::ranges::upper_bound(gutters, x, {}, &Gutter::left) -
                                    gutters.begin());
  };
  std::vector<Point> shifts(1);
  const double height = bounds_of(diagram).height;
  for (const Gutter& gutter : gutters)
    shifts.push_back(shifts.back() + Point{-gutter.shift, height});
  KnownColumns columns(diagram.nodes.size());
  for (std::size_t node = 0; node < columns.size(); ++node) {
    Box& box = diagram.nodes[node].figure.box;
    if (!diagram.nodes[node].familiar) continue;
    columns[node] = column_at(box.centre().x);
    box = box.moved(shifts[*columns[node]]);
  }
  for (DiagramEdge& edge : diagram.edges) {
    std::erase_if(edge.path.points, [&](Point point) {
      const std::size_t column = column_at(point.x);
      return column > 0 && point.x <= gutters[column - 1].right;
    });
    for (Point& point : edge.path.points) point = point + shifts[column_at(point.x)];
  }
  return columns;
}

}  // namespace vc::drawing
