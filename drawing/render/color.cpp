#include "drawing/render/color.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <vector>

#include "base/text/strings.h"

namespace vc::drawing::rendering {
namespace {

// The named colours of CSS, each between spaces.
constexpr std::string_view kNamedColors =
    " transparent#00000000 none#00000000 "
    "aliceblue#f0f8ff antiquewhite#faebd7 aqua#00ffff aquamarine#7fffd4 azure#f0ffff beige#f5f5dc "
    "bisque#ffe4c4 black#000000 blanchedalmond#ffebcd blue#0000ff blueviolet#8a2be2 brown#a52a2a "
    "burlywood#deb887 cadetblue#5f9ea0 chartreuse#7fff00 chocolate#d2691e coral#ff7f50 "
    "cornflowerblue#6495ed cornsilk#fff8dc crimson#dc143c cyan#00ffff darkblue#00008b "
    "darkcyan#008b8b darkgoldenrod#b8860b darkgray#a9a9a9 darkgreen#006400 darkgrey#a9a9a9 "
    "darkkhaki#bdb76b darkmagenta#8b008b darkolivegreen#556b2f darkorange#ff8c00 "
    "darkorchid#9932cc darkred#8b0000 darksalmon#e9967a darkseagreen#8fbc8f darkslateblue#483d8b "
    "darkslategray#2f4f4f darkslategrey#2f4f4f darkturquoise#00ced1 darkviolet#9400d3 "
    "deeppink#ff1493 deepskyblue#00bfff dimgray#696969 dimgrey#696969 dodgerblue#1e90ff "
    "firebrick#b22222 floralwhite#fffaf0 forestgreen#228b22 fuchsia#ff00ff gainsboro#dcdcdc "
    "ghostwhite#f8f8ff gold#ffd700 goldenrod#daa520 gray#808080 green#008000 greenyellow#adff2f "
    "grey#808080 honeydew#f0fff0 hotpink#ff69b4 indianred#cd5c5c indigo#4b0082 ivory#fffff0 "
    "khaki#f0e68c lavender#e6e6fa lavenderblush#fff0f5 lawngreen#7cfc00 lemonchiffon#fffacd "
    "lightblue#add8e6 lightcoral#f08080 lightcyan#e0ffff lightgoldenrodyellow#fafad2 "
    "lightgray#d3d3d3 lightgreen#90ee90 lightgrey#d3d3d3 lightpink#ffb6c1 lightsalmon#ffa07a "
    "lightseagreen#20b2aa lightskyblue#87cefa lightslategray#778899 lightslategrey#778899 "
    "lightsteelblue#b0c4de lightyellow#ffffe0 lime#00ff00 limegreen#32cd32 linen#faf0e6 "
    "magenta#ff00ff maroon#800000 mediumaquamarine#66cdaa mediumblue#0000cd mediumorchid#ba55d3 "
    "mediumpurple#9370db mediumseagreen#3cb371 mediumslateblue#7b68ee mediumspringgreen#00fa9a "
    "mediumturquoise#48d1cc mediumvioletred#c71585 midnightblue#191970 mintcream#f5fffa "
    "mistyrose#ffe4e1 moccasin#ffe4b5 navajowhite#ffdead navy#000080 oldlace#fdf5e6 olive#808000 "
    "olivedrab#6b8e23 orange#ffa500 orangered#ff4500 orchid#da70d6 palegoldenrod#eee8aa "
    "palegreen#98fb98 paleturquoise#afeeee palevioletred#db7093 papayawhip#ffefd5 "
    "peachpuff#ffdab9 peru#cd853f pink#ffc0cb plum#dda0dd powderblue#b0e0e6 purple#800080 "
    "rebeccapurple#663399 red#ff0000 rosybrown#bc8f8f royalblue#4169e1 saddlebrown#8b4513 "
    "salmon#fa8072 sandybrown#f4a460 seagreen#2e8b57 seashell#fff5ee sienna#a0522d silver#c0c0c0 "
    "skyblue#87ceeb slateblue#6a5acd slategray#708090 slategrey#708090 snow#fffafa "
    "springgreen#00ff7f steelblue#4682b4 tan#d2b48c teal#008080 thistle#d8bfd8 tomato#ff6347 "
    "turquoise#40e0d0 violet#ee82ee wheat#f5deb3 white#ffffff whitesmoke#f5f5f5 yellow#ffff00 "
    "yellowgreen#9acd32 ";

std::uint8_t to_channel(double share) {
  return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.0, 1.0) * 255));
}

std::optional<Color> parse_hex_color(std::string_view digits) {
  const std::size_t size = digits.size();
  if (size != 3 && size != 4 && size != 6 && size != 8) return std::nullopt;
  const std::size_t width = size <= 4 ? 1 : 2;
  std::array<std::uint8_t, 4> channels{0, 0, 0, 255};
  for (std::size_t at = 0; at * width < size; ++at) {
    const std::string_view part = digits.substr(at * width, width);
    std::uint8_t& channel = channels.at(at);
    if (std::from_chars(part.begin(), part.end(), channel, 16).ptr != part.end())
      return std::nullopt;
    if (width == 1) channel = static_cast<std::uint8_t>(channel * 17);
  }
  return Color{channels[0], channels[1], channels[2], channels[3] / 255.0};
}

struct ColorArgument {
  double value = 0;
  bool percent = false;

  [[nodiscard]] double share_of(double whole) const { return value / (percent ? 100 : whole); }
};

std::vector<ColorArgument> color_arguments(std::string_view text) {
  std::vector<ColorArgument> arguments;
  constexpr std::string_view kNumberStart = "-.0123456789";
  for (std::size_t at = text.find_first_of(kNumberStart); at != std::string_view::npos;
       at = text.find_first_of(kNumberStart)) {
    text.remove_prefix(at);
    double value = 0;
    const auto [end, failure] = std::from_chars(text.begin(), text.end(), value);
    if (failure != std::errc() || !std::isfinite(value)) return {};
    text = {end, text.end()};
    arguments.push_back({value, text.starts_with('%')});
  }
  return arguments;
}

Color from_hsl(double hue, double saturation, double lightness, double alpha) {
  const double reach = saturation * std::min(lightness, 1 - lightness);
  const auto channel = [&](double phase) {
    const double turn = std::fmod(phase + 12 + (std::fmod(hue, 360) / 30), 12);
    return to_channel(lightness - (reach * std::clamp(std::min(turn - 3, 9 - turn), -1.0, 1.0)));
  };
  return {channel(0), channel(8), channel(4), alpha};
}

std::optional<Color> parse_color_function(std::string_view text) {
  const std::vector<ColorArgument> parts = color_arguments(text);
  if (parts.size() != 3 && parts.size() != 4) return std::nullopt;
  const auto share = [&](std::size_t at, double whole) {
    return std::clamp(parts[at].share_of(whole), 0.0, 1.0);
  };
  const double alpha = parts.size() == 4 ? share(3, 1) : 1;
  if (text.starts_with("hsl")) return from_hsl(parts[0].value, share(1, 100), share(2, 100), alpha);
  return Color{to_channel(share(0, 255)), to_channel(share(1, 255)), to_channel(share(2, 255)),
               alpha};
}

}  // namespace

std::string Color::hex() const {
  return fmt::format("#{:02x}{:02x}{:02x}", red, green, blue);
}

std::optional<Color> parse_color(std::string_view text) {
  text = trim(text);
  if (text.starts_with('#')) return parse_hex_color(text.substr(1));
  const std::string name = ascii_lower(text);
  if (name.starts_with("rgb") || name.starts_with("hsl")) return parse_color_function(name);
  const std::size_t at = kNamedColors.find(" " + name + "#");
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view rest = kNamedColors.substr(at + name.size() + 2);
  return parse_hex_color(rest.substr(0, rest.find(' ')));
}

Color for_dark_theme(Color color) {
  const auto inverted = [](std::uint8_t channel) { return 0.93 - (0.86 * channel / 255); };
  const double red = inverted(color.red);
  const double green = inverted(color.green);
  const double blue = inverted(color.blue);
  // Half a turn of the hue mirrors each channel about the luminance.
  const double mirror = 2 * ((0.213 * red) + (0.715 * green) + (0.072 * blue));
  return {to_channel(mirror - red), to_channel(mirror - green), to_channel(mirror - blue),
          color.alpha};
}

}  // namespace vc::drawing::rendering
