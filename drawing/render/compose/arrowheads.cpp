#include "drawing/render/compose/arrowheads.h"

#include <algorithm>
#include <numbers>

#include "drawing/render/compose/shapes.h"

namespace vc::drawing::rendering {
namespace {

struct ArrowTip {
  Point tip;
  Point direction;  // of the drawn line, towards the tip
  Point previous;   // the arrow's next point along
  double room;      // the length of the segment that ends here
};

struct Barbs {
  Point base, left, right;
};

class ArrowheadDrawer {
 public:
  ArrowheadDrawer(const Element& arrow, Color canvas) : arrow_(arrow), canvas_(canvas) {}

  std::vector<Mark> marks() && { return std::move(marks_); }

  void draw(Arrowhead head, const ArrowTip& end) {
    if (head == Arrowhead::none) return;
    end_ = end;
    const bool is_hollow = head == Arrowhead::hollow_circle || head == Arrowhead::hollow_triangle ||
                           head == Arrowhead::hollow_diamond;
    const Color inside = is_hollow ? canvas_ : stroke_color(arrow_);
    if (head == Arrowhead::circle || head == Arrowhead::hollow_circle) {
      circle(end.tip, reach(15) + arrow_.get(field::kStrokeWidth) - 2, inside);
    } else if (head == Arrowhead::triangle || head == Arrowhead::hollow_triangle) {
      const Barbs barbs = barbs_at(reach(15), 25);
      polygon({end.tip, barbs.left, barbs.right, end.tip}, inside);
    } else if (head == Arrowhead::diamond || head == Arrowhead::hollow_diamond) {
      const double half = std::min(12.0, end.room / 4);
      const Barbs barbs = barbs_at(half, 25);
      const Point back = end.tip - (unit(end.tip - end.previous) * (2 * half));
      polygon({end.tip, barbs.left, back, barbs.right, end.tip}, inside);
    } else if (head == Arrowhead::one) {
      // The one head that is as rough and as dashed as its arrow.
      const Barbs barbs = barbs_at(reach(20), 25);
      const std::array ends{barbs.left, barbs.right};
      marks_.emplace_back(outline_mark(arrow_, Pen(pen_style(arrow_)).segments(ends, false)));
    } else if (head > Arrowhead::one) {
      cardinality(head);
    } else {
      const Barbs barbs =
          head == Arrowhead::bar ? barbs_at(reach(15), 90) : barbs_at(reach(25), 20);
      line(barbs.left, end.tip);
      line(barbs.right, end.tip);
    }
  }

 private:
  [[nodiscard]] double reach(double wanted) const { return std::min(wanted, end_.room / 2); }

  [[nodiscard]] Barbs barbs_at(double size, double degrees) const {
    const double angle = degrees * std::numbers::pi / 180;
    const Point base = end_.tip - (end_.direction * size);
    return {base, rotated(base, end_.tip, -angle), rotated(base, end_.tip, angle)};
  }

  [[nodiscard]] Pen pen(double roughest) const {
    PenStyle style = pen_style(arrow_);
    style.roughness = std::min(style.roughness, roughest);
    return Pen(style);
  }

  void stroke(Path path, std::optional<Dashes> dashes = {}) {
    StrokeMark mark = outline_mark(arrow_, std::move(path));
    mark.dashes = dashes;
    marks_.emplace_back(std::move(mark));
  }

  void line(Point from, Point to) {
    Path path;
    pen(1).add_segment(path, from, to);
    const bool dotted = arrow_.get(field::kStrokeStyle) == LineStyle::dotted;
    stroke(std::move(path),
           dotted ? std::optional(Dashes{1.5, 4 + arrow_.get(field::kStrokeWidth)}) : std::nullopt);
  }

  void polygon(const std::vector<Point>& corners, Color inside) {
    Pen drawing = pen(1);
    Path outline = drawing.segments(corners, true);
    marks_.emplace_back(FillMark{drawing.loose_polygon(corners), inside, true});
    stroke(std::move(outline));
  }

  void circle(Point centre, double diameter, Color inside) {
    Pen drawing = pen(0.5);
    const Box box = Box::around(centre, {diameter, diameter});
    const Point radii = drawing.ellipse_radii(box.size(), 0.05);
    Path outline = drawing.ellipse(box, radii).path;
    marks_.emplace_back(FillMark{drawing.ellipse(box, radii).path, inside});
    stroke(std::move(outline));
  }

  void cardinality(Arrowhead head) {
    const bool has_zero = head == Arrowhead::zero_or_one || head == Arrowhead::zero_or_many;
    const bool at_most_one = head == Arrowhead::exactly_one || head == Arrowhead::zero_or_one;
    const double size = reach(20);
    const Barbs barbs = barbs_at(size, 25);
    const Point nearer = end_.direction * (size / 2);
    if (!at_most_one) {
      const Point across = (barbs.left - barbs.right) * 0.5;
      const Point toes = barbs.base + (end_.tip - midpoint(barbs.left, barbs.right));
      line(toes - across, barbs.base);
      line(toes + across, barbs.base);
    }
    if (head != Arrowhead::many && !has_zero) line(barbs.left, barbs.right);
    if (at_most_one) line(barbs.left + nearer, barbs.right + nearer);
    if (has_zero) circle(barbs.base - (nearer * 0.6), size * 0.6, canvas_);
  }

  const Element& arrow_;
  Color canvas_;
  ArrowTip end_;
  std::vector<Mark> marks_;
};

}  // namespace

std::vector<Mark> arrowhead_marks(const Element& arrow, const Path& shaft, Color canvas) {
  const std::vector<Cubic> curves = shaft.curves();
  if (curves.empty() || !arrow.is_arrow()) return {};
  const std::vector<Point> points = arrow.points();
  const Cubic& first = curves.front();
  const Cubic& last = curves.back();
  // Excalidraw aims both heads from the same place on their curves.
  constexpr double kAimedFrom = 0.7;
  const Point before_last = points[points.size() - 2];
  ArrowheadDrawer drawer(arrow, canvas);
  drawer.draw(arrow.drawn_heads().start, {first.from, unit(first.from - first.at(kAimedFrom)),
                                          points[1], distance(points[0], points[1])});
  drawer.draw(arrow.drawn_heads().end, {last.to, unit(last.to - last.at(kAimedFrom)), before_last,
                                        distance(before_last, points.back())});
  return std::move(drawer).marks();
}

}  // namespace vc::drawing::rendering
