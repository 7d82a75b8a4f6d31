#include "drawing/render/compose/element.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/json.h"
#include "base/text/strings.h"

namespace vc::drawing::rendering {
namespace {

constexpr double kFarthest = 1e9;
constexpr double kWidestStroke = 1000;
constexpr double kLargestFontSize = 1e5;

template <typename Value, std::size_t Count>
std::optional<Value> named(std::string_view name,
                           const std::pair<std::string_view, Value> (&table)[Count]) {
  for (const auto& [candidate, value] : table) {
    if (candidate == name) return value;
  }
  return std::nullopt;
}

std::optional<ElementType> element_type(std::string_view name) {
  using enum ElementType;
  return named<ElementType>(name, {{"rectangle", rectangle},
                                   {"text", text},
                                   {"arrow", arrow},
                                   {"diamond", diamond},
                                   {"ellipse", ellipse},
                                   {"line", line},
                                   {"draw", line},
                                   {"freedraw", freedraw},
                                   {"image", image},
                                   {"frame", frame},
                                   {"magicframe", frame},
                                   {"embeddable", embed},
                                   {"iframe", embed}});
}

double bounded(const Json& value, double fallback = 0) {
  const double number = value.is_number() ? value.get<double>() : fallback;
  return std::isfinite(number) ? std::clamp(number, -kFarthest, kFarthest) : fallback;
}

double positive_member(const Json& json, std::string_view key, double fallback, double most) {
  const double number = bounded(member(json, key));
  return std::min(number > 0 ? number : fallback, most);
}

Box box_members(const Json& json) {
  const Point corner{bounded(member(json, "x")), bounded(member(json, "y"))};
  const Point size{bounded(member(json, "width")), bounded(member(json, "height"))};
  return {corner.x + std::min(size.x, 0.0), corner.y + std::min(size.y, 0.0), std::abs(size.x),
          std::abs(size.y)};
}

std::optional<double> largest_radius_of(const Json& json) {
  constexpr double kUnlimited = std::numeric_limits<double>::max();
  const Json& roundness = member(json, "roundness");
  if (roundness.is_object()) {
    if (number_member(roundness, "type") != 3) return kUnlimited;
    return std::max(0.0, bounded(member(roundness, "value"), 32));
  }
  if (string_member(json, "strokeSharpness") == "round") return kUnlimited;
  return std::nullopt;
}

void read_style(Element& element, const Json& json) {
  element.stroke = parse_color(string_member(json, "strokeColor")).value_or(kInk);
  element.background = parse_color(string_member(json, "backgroundColor")).value_or(kNoColor);
  element.fill_style =
      named<FillStyle>(string_member(json, "fillStyle"), {{"hachure", FillStyle::hachure},
                                                          {"cross-hatch", FillStyle::cross_hatch},
                                                          {"zigzag", FillStyle::zigzag}})
          .value_or(FillStyle::solid);
  element.stroke_style =
      named<StrokeStyle>(string_member(json, "strokeStyle"),
                         {{"dashed", StrokeStyle::dashed}, {"dotted", StrokeStyle::dotted}})
          .value_or(StrokeStyle::solid);
  element.stroke_width = positive_member(json, "strokeWidth", 2, kWidestStroke);
  element.roughness = std::clamp(bounded(member(json, "roughness"), 1), 0.0, 100.0);
  element.opacity = std::clamp(bounded(member(json, "opacity"), 100) / 100, 0.0, 1.0);
  element.largest_radius = largest_radius_of(json);

  // As JavaScript makes 32 bits of a number. 0 means "random", which a picture must not be.
  const double seed = std::fmod(number_member(json, "seed", 1), 0x1p32);
  element.seed =
      std::isfinite(seed) ? static_cast<std::uint32_t>(static_cast<std::int64_t>(seed)) : 1;
  if (element.seed == 0) element.seed = 1;
}

void read_points(Element& element, const Json& json) {
  const Point corner{bounded(member(json, "x")), bounded(member(json, "y"))};
  for (const Json& pair : array_member(json, "points")) {
    if (pair.is_array() && pair.size() >= 2)
      element.points.push_back({bounded(pair[0]), bounded(pair[1])});
  }
  if (element.is_linear() && !member(json, "points").is_array()) {
    element.points = {{}, {bounded(member(json, "width")), bounded(member(json, "height"))}};
  }
  if (element.points.empty()) return;
  const Point first = element.points.front();
  for (Point& point : element.points) point = point - first;
  const Box extent = bounds_of(element.points);
  element.box = {corner.x + first.x, corner.y + first.y, extent.width, extent.height};

  if (element.type == ElementType::arrow) {
    element.start_head = string_member(json, "startArrowhead");
    element.end_head =
        json.contains("endArrowhead") ? string_member(json, "endArrowhead") : "arrow";
    element.elbowed = bool_member(json, "elbowed");
  }
  if (bool_member(json, "simulatePressure")) return;
  for (const Json& pressure : array_member(json, "pressures")) {
    element.pressures.push_back(std::min(bounded(pressure, 0.5), 1.0));
  }
}

void read_text(Element& element, const Json& json) {
  element.text = string_member(json, "text");
  element.container_id = string_member(json, "containerId");
  element.align = named<TextAlign>(string_member(json, "textAlign"),
                                   {{"center", TextAlign::center}, {"right", TextAlign::right}})
                      .value_or(TextAlign::left);
  TextStyle& style = element.text_style;
  style.family = static_cast<int>(bounded(member(json, "fontFamily"), font_family::kExcalifont));
  style.size = positive_member(json, "fontSize", 20, kLargestFontSize);
  style = with_css_font(style, string_member(json, "font"));
  const double line = element.box.height / static_cast<double>(text_lines(element.text).size());
  const double implied = line > 0 ? line / style.size : default_line_height(style.family);
  style.line_height = positive_member(json, "lineHeight", implied, 100);
}

void read_image(Element& element, const Json& json) {
  element.file_id = string_member(json, "fileId");
  if (const Json& scale = array_member(json, "scale"); scale.size() == 2) {
    element.flip = {bounded(scale[0]) < 0 ? -1.0 : 1.0, bounded(scale[1]) < 0 ? -1.0 : 1.0};
  }
  const Json& crop = member(json, "crop");
  const Box part = box_members(crop);
  const double width = bounded(member(crop, "naturalWidth"));
  const double height = bounded(member(crop, "naturalHeight"));
  if (std::min({width, height, part.width, part.height}) >= 1) {
    element.crop = {part.x / width, part.y / height, part.width / width, part.height / height};
  }
}

bool shows_something(const Element& element) {
  if (element.is_linear()) return element.points.size() >= 2;
  if (element.type == ElementType::freedraw) return !element.points.empty();
  if (element.type == ElementType::text && element.text.empty()) return false;
  return element.box.width > 0 || element.box.height > 0;
}

Element read_element(const Json& json, ElementType type) {
  Element element;
  element.type = type;
  element.id = string_member(json, "id");
  element.frame_id = string_member(json, "frameId");
  element.link = string_member(json, "link");
  element.box = box_members(json);
  element.angle = bounded(member(json, "angle"));
  read_style(element, json);
  if (element.is_linear() || type == ElementType::freedraw) read_points(element, json);
  if (type == ElementType::text) read_text(element, json);
  if (type == ElementType::image) read_image(element, json);
  if (type == ElementType::frame) {
    const bool magic = string_member(json, "type") == "magicframe";
    element.text = string_member(json, "name", magic ? "AI Frame" : "Frame");
  }
  return element;
}

}  // namespace

std::vector<Element> read_elements(const Json& elements) {
  std::vector<Element> found;
  found.reserve(elements.size());
  for (const Json& json : elements) {
    const std::optional<ElementType> type = element_type(string_member(json, "type"));
    if (!type || bool_member(json, "isDeleted")) continue;
    Element element = read_element(json, *type);
    if (shows_something(element)) found.push_back(std::move(element));
  }
  return found;
}

}  // namespace vc::drawing::rendering
