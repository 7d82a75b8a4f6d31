#include "drawing/layout/charts/plate.h"

#include <algorithm>
#include <array>

#include "drawing/render/color.h"

namespace vc::drawing {
namespace {

// In font sizes. A longer word, such as an address, is split.
constexpr double kLongestChartWord = 26;
// For characters whose width depends on the reader's fonts.
constexpr double kForeignFontSlack = 8;

}  // namespace

std::string mark_key(std::string_view item, std::string_view part) {
  return part.empty() ? std::string(item) : std::string(item).append("\n").append(part);
}

std::string Mark::key() const {
  return mark_key(item, part);
}

Result<ChartMetrics> ChartMetrics::open(int font_family, std::string_view canvas) {
  VC_TRY(const TextRuler ruler,
         TextRuler::open({font_family, 16, default_line_height(font_family)}));
  return ChartMetrics(ruler, canvas);
}

Size ChartMetrics::block(std::string_view text, double font_size, double most_width) const {
  if (text.empty()) return {};
  const TextStyle& style = ruler_.style();
  const TextRuler ruler =
      TextRuler::open({style.family, font_size, style.line_height}).value_or(ruler_);
  TextSize best = ruler.measure(text);
  if (best.width > most_width) {
    double narrow = std::min(ruler.widest_word(text), kLongestChartWord * font_size) + 1;
    double wide = std::max({most_width, narrow, std::sqrt(best.width * font_size * 3)});
    best = ruler.measure(ruler.wrap(text, wide));
    while (wide - narrow > font_size) {
      const double middle = (wide + narrow) / 2;
      const TextSize tried = ruler.measure(ruler.wrap(text, middle));
      (tried.height > best.height ? narrow : wide) = middle;
      if (tried.height <= best.height) best = tried;
    }
  }
  return {std::ceil(best.width) + 2 + (ruler.is_exact(text) ? 0 : kForeignFontSlack),
          std::ceil(best.height)};
}

Size ChartMetrics::padded(std::string_view text, double font_size, double most_width,
                          Size padding) const {
  const Size inner = block(text, font_size, most_width);
  return {inner.width + (2 * padding.width),
          std::max(inner.height, font_size) + (2 * padding.height)};
}

Swatch ChartMetrics::swatch(std::string_view color) const {
  return swatch_of(color, canvas_).value_or(*swatch_of("", canvas_));
}

MarkStyle ChartMetrics::card(std::string_view color) const {
  const Swatch colors = swatch(color);
  return {.stroke = colors.outline, .fill = colors.fill, .ink = colors.label, .is_rounded = true};
}

MarkStyle ChartMetrics::pale_card(std::string_view color) const {
  MarkStyle style = card(color);
  style.fill = wash(color, 0.35);
  style.ink = swatch("").text;
  return style;
}

std::string ChartMetrics::wash(std::string_view color, double strength) const {
  // How far from the paper's brightness a background may be, of 255.
  constexpr double kMostDepth = 45;
  using rendering::Color;
  const Color paper = rendering::parse_color(canvas_).value_or(rendering::kWhite);
  const Color fill = rendering::parse_color(swatch(color).fill).value_or(paper);
  const double depth =
      std::abs((0.3 * (fill.red - paper.red)) + (0.6 * (fill.green - paper.green)) +
               (0.1 * (fill.blue - paper.blue)));
  const double share = std::min(strength, kMostDepth / std::max(depth, 1.0));
  const auto mixed = [&](std::uint8_t under, std::uint8_t over) {
    return static_cast<std::uint8_t>(std::lround(under + (share * (over - under))));
  };
  return Color{mixed(paper.red, fill.red), mixed(paper.green, fill.green),
               mixed(paper.blue, fill.blue)}
      .hex();
}

Mark ChartMetrics::text(std::string item, std::string_view part, std::string_view words,
                        const Box& box, double font_size) const {
  return {.item = std::move(item),
          .part = std::string(part),
          .form = MarkForm::text,
          .box = box,
          .style = {.ink = swatch("").text},
          .text = std::string(words),
          .font_size = font_size};
}

std::string_view series_color(std::size_t index) {
  constexpr std::array<std::string_view, 6> kSeries = {"blue",   "green", "violet",
                                                       "orange", "teal",  "pink"};
  return kSeries.at(index % kSeries.size());
}

}  // namespace vc::drawing
