// The colours that a caller can name, and what each means for a fill, a line and text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace vc::drawing {

struct Swatch {
  std::string fill;
  std::string outline;
  std::string label;  // readable on `fill`
  std::string line;   // for an arrow
  std::string text;   // readable on the canvas
  std::string wash;   // for a frame: faint, and what lies behind shows through
  std::string pale;   // a quieter fill
};

// `color` is a name, #rrggbb, or empty for plain ink. Nothing for anything else.
std::optional<Swatch> swatch_of(std::string_view color, std::string_view canvas);

// The same with its pale fill. `name` must be a colour.
Swatch tint_of(std::string_view name, std::string_view canvas);

// The name of the swatch with this wash, or nothing.
std::string name_of_wash(std::string_view wash);
// As WCAG has it, from 1 to 21, for two #rrggbb.
double contrast_between(std::string_view one, std::string_view other);

// The names, for a message.
std::string color_names();

// The name of the swatch with this fill or line colour; else the colour itself if it is
// #rrggbb and not plain ink; else nothing.
std::string color_name_of(std::string_view stored);

// Neighbouring branches of a mind map get clearly different colours.
std::string_view branch_color(std::size_t branch);
// The same without red, which on a frame would read as an alarm.
std::string_view frame_color(std::size_t frame);

}  // namespace vc::drawing
