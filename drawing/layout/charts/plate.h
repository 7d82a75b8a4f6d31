// A chart as a list of marks: what its layout gives, and what a format then writes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "drawing/geometry/geometry.h"
#include "drawing/model/graph.h"
#include "drawing/model/palette.h"
#include "drawing/text/measure.h"

namespace vc::drawing {

// A `panel` is a filled box that is only a background: arrows may cross it, and cannot end on it.
enum class MarkForm : std::uint8_t { rectangle, ellipse, diamond, panel, line, arrow, text };

struct MarkStyle {
  std::string stroke = "transparent";
  std::string fill = "transparent";
  std::string ink{};  // of its text
  double width = 1;
  LineStyle line = LineStyle::solid;
  bool is_rounded = false;
  bool is_ruled = false;  // straight even in a sketch
};

struct Mark {
  std::string item{};  // the id of what it shows
  std::string part{};  // empty for the mark that stands for the item
  MarkForm form = MarkForm::rectangle;
  Box box{};                    // before it is turned
  std::vector<Point> points{};  // of a line or an arrow
  MarkStyle style{};
  std::string text{};  // a shape's label, or the text itself
  double font_size = 16;
  Alignment align = Alignment::middle;
  double angle = 0;
  std::string group{};  // the item with which it is dragged
  std::string link{};
  bool is_node = false;  // to those who read the drawing as a graph
  // Of an arrow: its heads, and the keys of the marks that it is bound to.
  EdgeHeads heads{};
  std::string from{}, to{};

  std::string key() const;
};

// The part that holds an item's label, where its own mark does not.
inline constexpr std::string_view kCaptionPart = "caption";

std::string mark_key(std::string_view item, std::string_view part);

// From back to front.
using Plate = std::vector<Mark>;

// The fonts and the paper that a chart is laid out for.
class ChartMetrics {
 public:
  static Result<ChartMetrics> open(int font_family, std::string_view canvas);

  // The size of `text` in as few lines as fit `most_width`, as even as can be. Words stay whole.
  Size block(std::string_view text, double font_size, double most_width = 1e6) const;
  // That of a rectangle with such a block as its label.
  Size padded(std::string_view text, double font_size, double most_width, Size padding) const;

  // Plain ink for no colour, or an unknown one.
  Swatch swatch(std::string_view color) const;
  MarkStyle card(std::string_view color) const;
  MarkStyle pale_card(std::string_view color) const;
  // The fill of `color`, faded until any text on it is readable.
  std::string wash(std::string_view color, double strength) const;

  Mark text(std::string item, std::string_view part, std::string_view words, const Box& box,
            double font_size = 16) const;

 private:
  ChartMetrics(const TextRuler& ruler, std::string_view canvas) : ruler_(ruler), canvas_(canvas) {}

  TextRuler ruler_;
  std::string canvas_;
};

// For grid lines and lifelines, and for what is written beside an axis.
inline constexpr const char* kFaintRule = "#dee2e6";
inline constexpr const char* kQuietRule = "#adb5bd";
inline constexpr const char* kQuietInk = "#6c757d";

// Neighbours get clearly different colours. None is red or yellow, which mean something.
std::string_view series_color(std::size_t index);

}  // namespace vc::drawing
