// A scene's elements as the renderer needs them: typed, with Excalidraw's defaults filled in and
// every number finite and within reason. They refer to the scene's strings.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "drawing/render/display_list.h"
#include "drawing/render/sketch/hatching.h"
#include "drawing/text/measure.h"

namespace vc::drawing::rendering {

enum class ElementType : std::uint8_t {
  rectangle,
  diamond,
  ellipse,
  line,
  arrow,
  freedraw,
  text,
  image,
  frame,
  embed,
};
enum class StrokeStyle : std::uint8_t { solid, dashed, dotted };

struct Element {
  ElementType type = ElementType::rectangle;
  std::string_view id, frame_id, container_id, link;
  Box box;  // of a line, the corner is its first point
  double angle = 0;
  double opacity = 1;

  Color stroke, background;
  FillStyle fill_style = FillStyle::solid;
  StrokeStyle stroke_style = StrokeStyle::solid;
  double stroke_width = 2;
  double roughness = 1;
  std::uint32_t seed = 1;
  std::optional<double> largest_radius;  // absent if its corners are sharp

  std::vector<Point> points;
  std::vector<double> pressures;
  std::string_view start_head, end_head;
  bool elbowed = false;

  std::string_view text;  // of a frame, its name
  TextStyle text_style;
  TextAlign align = TextAlign::left;

  std::string_view file_id;
  Point flip{1, 1};
  Box crop{0, 0, 1, 1};  // in fractions of the image

  [[nodiscard]] bool is_linear() const {
    return type == ElementType::line || type == ElementType::arrow;
  }
  [[nodiscard]] double corner_radius(double side) const {
    return std::min(side / 4, largest_radius.value_or(0));
  }
};

// In order, without those that are deleted, empty or of an unknown type.
std::vector<Element> read_elements(const Json& elements);

}  // namespace vc::drawing::rendering
