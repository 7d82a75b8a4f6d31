#include "drawing/model/palette.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text/codec.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::drawing {
namespace {

constexpr std::string_view kInk = "#1e1e1e";
constexpr std::string_view kChalk = "#ffffff";
// What WCAG asks of body text.
constexpr double kReadableContrast = 4.5;

struct NamedColor {
  std::string_view name, fill, line, pale;
};

// Shades from Excalidraw's own picker, so that a person can match them by hand.
constexpr std::array<NamedColor, 9> kPalette = {{{"gray", "#e9ecef", "#343a40", "#f8f9fa"},
                                                 {"red", "#ffc9c9", "#e03131", "#ffe3e3"},
                                                 {"orange", "#ffd8a8", "#e8590c", "#ffe8cc"},
                                                 {"yellow", "#ffec99", "#f08c00", "#fff3bf"},
                                                 {"green", "#b2f2bb", "#2f9e44", "#d3f9d8"},
                                                 {"teal", "#96f2d7", "#099268", "#c3fae8"},
                                                 {"blue", "#a5d8ff", "#1971c2", "#d0ebff"},
                                                 {"violet", "#d0bfff", "#6741d9", "#e5dbff"},
                                                 {"pink", "#fcc2d7", "#c2255c", "#ffdeeb"}}};

using Channels = std::array<int, 3>;

std::optional<Channels> channels_of(std::string_view color) {
  if (color.size() != 7 || color[0] != '#') return std::nullopt;
  Channels channels{};
  for (std::size_t i = 0; i < 6; ++i) {
    const int digit = hex_digit_value(color[i + 1]);
    if (digit < 0) return std::nullopt;
    channels[i / 2] = (channels[i / 2] * 16) + digit;
  }
  return channels;
}

// A canvas in any other notation is taken for white.
double relative_luminance(std::string_view color) {
  const Channels channels = channels_of(color).value_or(Channels{255, 255, 255});
  const auto linear = [](double value) {
    return value <= 10 ? value / 3294.6 : std::pow((value + 14.025) / 269.025, 2.4);
  };
  return (0.2126 * linear(channels[0])) + (0.7152 * linear(channels[1])) +
         (0.0722 * linear(channels[2]));
}

std::string ink_on(std::string_view ground) {
  if (contrast_between(kInk, ground) >= kReadableContrast) return std::string(kInk);
  return contrast_between(kChalk, ground) >= kReadableContrast ? std::string(kChalk) : "#000000";
}

// `percent` of the way to black, or to white.
std::string shaded(std::string_view color, int percent, bool lighter) {
  Channels channels = *channels_of(color);
  for (int& channel : channels) channel += ((lighter ? 255 : 0) - channel) * percent / 100;
  return fmt::format("#{:02x}{:02x}{:02x}", channels[0], channels[1], channels[2]);
}

// Darker, and for a pale fill more vivid too: mere shading would make it grey.
std::string outline_for(std::string_view fill) {
  Channels channels = *channels_of(fill);
  const auto [least, most] = std::ranges::minmax(channels);
  if (least < 150 || most - least < 8) return shaded(fill, 40, false);
  const int spread = std::min(6 * (most - least), 135);
  for (int& channel : channels)
    channel =
        (most * 72 / 100) - ((most - channel) * std::min(spread, most * 60 / 100) / (most - least));
  return fmt::format("#{:02x}{:02x}{:02x}", channels[0], channels[1], channels[2]);
}

std::string wash_of(const NamedColor& color) {
  return std::string(color.name == "gray" ? color.fill : color.pale) + "70";
}

std::string readable_shade(std::string_view color, std::string_view canvas) {
  const bool lighter = ink_on(canvas) == kChalk;
  for (int percent = 0; percent < 100; percent += 10) {
    std::string shade = shaded(color, percent, lighter);
    if (contrast_between(shade, canvas) >= kReadableContrast) return shade;
  }
  return ink_on(canvas);
}

}  // namespace

double contrast_between(std::string_view one, std::string_view other) {
  const double ratio = (relative_luminance(one) + 0.05) / (relative_luminance(other) + 0.05);
  return std::max(ratio, 1 / ratio);
}

std::optional<Swatch> swatch_of(std::string_view color, std::string_view canvas) {
  if (color.empty()) {
    const std::string ink = ink_on(canvas);
    return Swatch{"transparent", ink, ink, ink, ink, "transparent", "transparent"};
  }
  const std::string lower = to_lower(color);
  const auto named = std::ranges::find(kPalette, lower, &NamedColor::name);
  if (named != kPalette.end()) {
    const std::string line(named->line);
    return Swatch{std::string(named->fill),
                  line,
                  std::string(kInk),
                  line,
                  readable_shade(line, canvas),
                  wash_of(*named),
                  std::string(named->pale)};
  }
  if (!channels_of(lower)) return std::nullopt;
  return Swatch{lower,
                outline_for(lower),
                ink_on(lower),
                lower,
                readable_shade(lower, canvas),
                lower + (ink_on(lower) == kInk ? "80" : "22"),
                lower};
}

Swatch tint_of(std::string_view name, std::string_view canvas) {
  Swatch swatch = *swatch_of(name, canvas);
  swatch.fill = swatch.pale;
  return swatch;
}

std::string name_of_wash(std::string_view wash) {
  const auto named = std::ranges::find(kPalette, wash, wash_of);
  return named != kPalette.end() ? std::string(named->name) : "";
}

std::string color_names() {
  std::string names;
  for (const NamedColor& color : kPalette) names.append(color.name).append(", ");
  return names + "or #rrggbb";
}

std::string color_name_of(std::string_view stored) {
  const std::string lower = to_lower(stored);
  for (const NamedColor& color : kPalette) {
    if (lower == color.fill || lower == color.line) return std::string(color.name);
  }
  return channels_of(lower) && lower != kInk && lower != "#000000" ? lower : "";
}

std::string_view branch_color(std::size_t branch) {
  constexpr std::array<std::string_view, 8> kBranches = {"blue", "green", "orange", "violet",
                                                         "red",  "teal",  "yellow", "pink"};
  return kBranches[branch % kBranches.size()];
}

std::string_view frame_color(std::size_t frame) {
  constexpr std::array<std::string_view, 7> kFrames = {"blue", "green",  "orange", "violet",
                                                       "teal", "yellow", "pink"};
  return kFrames[frame % kFrames.size()];
}

}  // namespace vc::drawing
