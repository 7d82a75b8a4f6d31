// Colours as CSS writes them, and Excalidraw's dark theme.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vc::drawing::rendering {

struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  double alpha = 1;

  [[nodiscard]] bool visible() const { return alpha > 0; }
  [[nodiscard]] Color faded(double opacity) const { return {red, green, blue, alpha * opacity}; }
  // "#rrggbb", without the alpha.
  [[nodiscard]] std::string hex() const;
  bool operator==(const Color&) const = default;
};

constexpr Color kNoColor{0, 0, 0, 0};
constexpr Color kInk{0x1e, 0x1e, 0x1e};
constexpr Color kWhite{0xff, 0xff, 0xff};

// Reads #rgb, #rgba, #rrggbb, #rrggbbaa, rgb(), rgba(), hsl(), hsla() and colour names.
std::optional<Color> parse_color(std::string_view text);

// The CSS filters invert(93%) and hue-rotate(180deg).
Color for_dark_theme(Color color);

}  // namespace vc::drawing::rendering
