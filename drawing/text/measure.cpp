#include "drawing/text/measure.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/text/characters.h"
#include "drawing/text/font_stack.h"
#include "drawing/text/line_breaks.h"

namespace vc::drawing {
namespace {

// Past this, a line's width is summed piece by piece, so that wrapping stays linear.
constexpr std::size_t kLongestRemeasuredLine = 1024;

std::string_view without_trailing_spaces(std::string_view text) {
  while (!text.empty()) {
    const Utf8Char last = decode_utf8_before(text, text.size());
    if (!is_unicode_space(last.code_point)) break;
    text.remove_suffix(last.size);
  }
  return text;
}

// Fills lines greedily. Like Excalidraw it adds a lone character's width without kerning, and lets
// spaces overhang, so that both break at the same places.
class LineFiller {
 public:
  LineFiller(std::function<double(std::string_view)> width_of, double room)
      : width_of_(std::move(width_of)), room_(room) {}

  std::string wrap(std::string_view line) && {
    for (const std::string_view piece : unbreakable_pieces(line)) add_piece(piece);
    return wrapped_ + std::string(with_spaces_that_fit());
  }

 private:
  void end_line(std::string_view text) {
    wrapped_.append(text).push_back('\n');
    line_.clear();
    width_ = 0;
  }

  bool try_piece(std::string_view piece) {
    const Utf8Char first = decode_utf8(piece, 0);
    const bool lone = first.size == piece.size() && first.code_point <= 0xffff;
    const double width = lone || line_.size() > kLongestRemeasuredLine
                             ? width_ + width_of_(piece)
                             : width_of_(line_ + std::string(piece));
    if (width > room_ && !is_unicode_space(first.code_point)) return false;
    line_ += piece;
    width_ = width;
    return true;
  }

  void add_piece(std::string_view piece) {
    if (try_piece(piece)) return;
    if (!line_.empty()) {
      end_line(without_trailing_spaces(line_));
      if (try_piece(piece)) return;
    }
    if (is_pictograph(decode_utf8(piece, 0).code_point)) {
      line_ = piece;
    } else {
      split_word(piece);
    }
    width_ = width_of_(line_);
  }

  void split_word(std::string_view word) {
    while (!word.empty()) {
      const std::string_view character = word.substr(0, decode_utf8(word, 0).size);
      const double width = width_of_(character);
      if (width_ + width > room_ && !line_.empty()) end_line(line_);
      line_ += character;
      width_ += width;
      word.remove_prefix(character.size());
    }
  }

  std::string_view with_spaces_that_fit() const {
    const std::string_view line = line_;
    if (width_of_(line) <= room_) return line;
    std::size_t size = std::max(without_trailing_spaces(line).size(), decode_utf8(line, 0).size);
    double width = width_of_(line.substr(0, size));
    while (size < line.size()) {
      const std::string_view space = line.substr(size, decode_utf8(line, size).size);
      width += width_of_(space);
      if (width > room_) break;
      size += space.size();
    }
    return line.substr(0, size);
  }

  std::function<double(std::string_view)> width_of_;
  double room_;
  std::string wrapped_;
  std::string line_;
  double width_ = 0;
};

}  // namespace

TextStyle with_css_font(TextStyle style, std::string_view font) {
  constexpr std::int64_t kLargestSize = 1000;
  if (!contains(font, "px")) return style;
  const std::int64_t size = parse_integer(split(font, "px").front()).value_or(20);
  style.size = static_cast<double>(std::clamp<std::int64_t>(size, 1, kLargestSize));
  style.family = contains(font, "Cascadia") ? font_family::kCascadia : font_family::kVirgil;
  return style;
}

double default_line_height(int family) {
  return family_metrics(family).line_height;
}

std::vector<std::string_view> text_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t end = text.find_first_of("\r\n"); end != std::string_view::npos;
       end = text.find_first_of("\r\n")) {
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  lines.push_back(text);
  return lines;
}

Result<TextRuler> TextRuler::open(const TextStyle& style) {
  VC_TRY(const FontStack* fonts, FontStack::open(style.family));
  return TextRuler(*fonts, style);
}

double TextRuler::line_width(std::string_view line) const {
  // Pango's units leave a residue that would only clutter a file.
  return std::round(fonts_->width(line) * style_.size * 100) / 100;
}

TextSize TextRuler::measure(std::string_view text) const {
  const std::vector<std::string_view> lines = text_lines(text);
  double width = 0;
  for (const std::string_view line : lines) {
    width = std::max(width, line_width(line.empty() ? " " : line));
  }
  return {width, static_cast<double>(lines.size()) * style_.size * style_.line_height};
}

std::string TextRuler::wrap(std::string_view text, double max_width) const {
  if (!std::isfinite(max_width) || max_width < 0) return std::string(text);
  const auto width_of = [this](std::string_view part) { return line_width(part); };
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, "\n")) {
    lines.push_back(width_of(line) <= max_width
                        ? std::string(line)
                        : LineFiller(width_of, max_width).wrap(to_nfc(line)));
  }
  return join(lines, "\n");
}

double TextRuler::widest_word(std::string_view text) const {
  double widest = 0;
  for (const std::string_view piece : unbreakable_pieces(text)) {
    widest = std::max(widest, line_width(without_trailing_spaces(piece)));
  }
  return widest;
}

bool TextRuler::is_exact(std::string_view text) const {
  return fonts_->is_exact(text);
}

double TextRuler::baseline() const {
  return style_.size * (style_.line_height + family_metrics(style_.family).ascent_less_descent) / 2;
}

}  // namespace vc::drawing
