// Points, boxes and the outlines of shapes, in scene pixels with y pointing down. Everything here
// uses only arithmetic that IEEE 754 defines exactly, so results are the same on every machine.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace vc::drawing {

struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
};

inline Point operator+(Point a, Point b) {
  return {a.x + b.x, a.y + b.y};
}
inline Point operator-(Point a, Point b) {
  return {a.x - b.x, a.y - b.y};
}
inline Point operator*(Point a, double factor) {
  return {a.x * factor, a.y * factor};
}
inline double dot(Point a, Point b) {
  return (a.x * b.x) + (a.y * b.y);
}
// Positive if `b` points clockwise of `a` on screen.
inline double cross(Point a, Point b) {
  return (a.x * b.y) - (a.y * b.x);
}
inline double length(Point vector) {
  return std::sqrt(dot(vector, vector));
}
inline double distance(Point a, Point b) {
  return length(a - b);
}
inline Point midpoint(Point a, Point b) {
  return (a + b) * 0.5;
}
// The vector of length 1 along `vector`; the zero vector gives (1, 0).
Point unit(Point vector);
// (cos, sin) of an angle in radians.
Point heading(double angle);
// Turned clockwise about `centre`, as Excalidraw turns elements.
Point rotated(Point point, Point centre, double angle);

inline Point rounded(Point point) {
  return {std::round(point.x), std::round(point.y)};
}

struct Size {
  double width = 0;
  double height = 0;

  [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
  bool operator==(const Size&) const = default;
};

// How far a box of this size reaches from its centre along a unit vector.
inline double half_extent_along(Size size, Point axis) {
  return ((std::abs(axis.x) * size.width) + (std::abs(axis.y) * size.height)) / 2;
}

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  static Box around(Point centre, Size size) {
    return {centre.x - (size.width / 2), centre.y - (size.height / 2), size.width, size.height};
  }
  static Box spanning(Point a, Point b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x), std::abs(a.y - b.y)};
  }

  [[nodiscard]] double right() const { return x + width; }
  [[nodiscard]] double bottom() const { return y + height; }
  [[nodiscard]] Point corner() const { return {x, y}; }
  [[nodiscard]] Point centre() const { return {x + (width / 2), y + (height / 2)}; }
  [[nodiscard]] Size size() const { return {width, height}; }
  [[nodiscard]] Box moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
  [[nodiscard]] Box grown(double margin) const {
    return {x - margin, y - margin, width + (2 * margin), height + (2 * margin)};
  }
  [[nodiscard]] Box united(const Box& other) const {
    return spanning({std::min(x, other.x), std::min(y, other.y)},
                    {std::max(right(), other.right()), std::max(bottom(), other.bottom())});
  }
  // Boxes that only touch do not overlap.
  [[nodiscard]] bool overlaps(const Box& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }
  [[nodiscard]] bool holds(Point point) const {
    return point.x >= x && point.x <= right() && point.y >= y && point.y <= bottom();
  }
  [[nodiscard]] bool holds(const Box& other) const {
    return other.x >= x && other.right() <= right() && other.y >= y && other.bottom() <= bottom();
  }
  bool operator==(const Box&) const = default;
};

// The smallest box round the points; an empty box at the origin if there are none.
Box bounds_of(std::span<const Point> points);
// Widens `bounds` to take in `box`, or starts it.
void include(std::optional<Box>& bounds, const Box& box);

struct LineSegment {
  Point from;
  Point to;
};

// Whether the segment passes through the inside of the box.
bool cuts(const LineSegment& segment, const Box& box);
// Where two segments meet, ends included. Parallel segments never do.
std::optional<Point> meeting_point(const LineSegment& a, const LineSegment& b);

// Text and images have the form of a rectangle.
enum class Form : std::uint8_t { rectangle, ellipse, diamond };

// A shape as Excalidraw stores it: the box before rotation, and an angle about its centre.
struct Figure {
  Box box{};
  Form form = Form::rectangle;
  double angle = 0;

  // The upright box round the rotated one.
  [[nodiscard]] Box bounds() const;
  // A convex polygon, clockwise on screen. An ellipse has 48 corners.
  [[nodiscard]] std::vector<Point> outline() const;
  // Where a ray from a point inside crosses the outline; the point itself if it lies outside.
  [[nodiscard]] Point exit_point(Point inside, Point direction) const;
  bool operator==(const Figure&) const = default;
};

// How far `point` is inside the nearest side of a clockwise convex polygon; negative outside.
double depth_in(std::span<const Point> polygon, Point point);

}  // namespace vc::drawing
