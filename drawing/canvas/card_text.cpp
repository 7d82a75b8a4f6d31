#include "drawing/canvas/card_text.h"

#include <algorithm>
#include <array>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/parse/line_syntax.h"

namespace vc::drawing {
namespace {

namespace syntax = notes::line_syntax;

constexpr std::array<double, 7> kHeadingSizes = {16, 28, 25, 22, 20, 18, 16};  // from level 0
constexpr double kParagraphGap = 12;
constexpr double kIndentStep = 20;
// No card shows more, and a note may be huge.
constexpr std::size_t kLongestCardText = 20'000;

struct CardLine {
  std::vector<notes::ShownSpan> spans{};  // none for an empty line or a divider
  std::string marker{};                   // of a list item
  int heading = 0;
  std::size_t indent = 0;
  bool is_quoted = false;
  bool is_divider = false;
};

CardLine prose_line(std::string_view text) {
  CardLine line;
  for (; !text.empty() && syntax::is_margin(text.front()); text.remove_prefix(1)) {
    line.is_quoted |= text.front() == '>';
    line.indent += text.front() == '\t' ? 4 : 1;
  }
  line.indent = line.is_quoted ? 1 : std::min<std::size_t>((line.indent + 2) / 4, 6);
  line.is_divider = syntax::is_thematic_break(text) ||
                    (text.starts_with('|') && syntax::table_delimiter_columns(text) > 0);
  if (line.is_divider) return line;
  const bool is_callout = line.is_quoted && text.starts_with("[!") && contains(text, "]");
  if (is_callout) {
    const std::string_view title = trim(text.substr(text.find(']') + 1));
    text = title.size() > 1 ? title : text.substr(2, text.find(']') - 2);
  } else if (const auto heading = syntax::hash_heading(text)) {
    line.heading = heading->level;
    text = heading->text.of(text);
  } else if (const std::size_t marker = syntax::list_marker(text); marker > 0) {
    line.marker = marker == 1 ? "•" : text.substr(0, marker);
    text = trim_start(text.substr(marker));
    if (const std::size_t box = syntax::task_box(text); box > 0) {
      line.marker = text[1] == ' ' ? "☐" : "☑";
      text.remove_prefix(box);
    }
  }
  if (const std::optional<Range> id = syntax::trailing_block_id(text))
    text = text.substr(0, id->begin - 1);
  line.spans = notes::shown_spans(trim(text), notes::ShownAs::rendered,
                                  {.is_bold = line.heading > 0 || is_callout});
  return line;
}

std::vector<CardLine> card_lines(std::string_view markdown) {
  std::vector<CardLine> lines;
  std::string_view fence;
  for (const std::string_view text :
       text_lines(trim(first_characters(markdown, kLongestCardText)))) {
    const std::string_view bare = trim(text);
    const bool is_mark = bare == "$$" || bare == "%%";
    if (fence.empty() && (is_mark || syntax::opening_fence(bare) > 0)) {
      fence = bare.substr(0, is_mark ? 2 : syntax::opening_fence(bare));
    } else if (fence.empty()) {
      lines.push_back(prose_line(text));
    } else if (fence.size() == 2 ? bare.ends_with(fence) : syntax::closes_fence(bare, fence)) {
      fence = {};
    } else if (fence != "%%") {
      lines.push_back({{{replace_all(text, "\t", "  "), {.is_code = true}}}});
    }
  }
  return lines;
}

class CardSetter {
 public:
  explicit CardSetter(Size room) : room_(room) {}

  // False once the room is full.
  Result<bool> set(const CardLine& line) {
    const bool follows_gap = std::exchange(after_gap_, line.spans.empty() && line.marker.empty());
    if (after_gap_) {
      if (line.is_divider && text_.height + kParagraphGap < room_.height)
        text_.rules.push_back({0, text_.height + (kParagraphGap / 2), room_.width, 1});
      if (line.is_divider || !follows_gap) text_.height += kParagraphGap;
      return text_.height < room_.height;
    }
    style_ = {kCardFont.family, kHeadingSizes.at(line.heading),
              line.heading > 0 ? 1.3 : kCardFont.line_height};
    const double top = text_.height;
    left_ = x_ = std::min(kIndentStep * static_cast<double>(line.indent), room_.width / 2);
    if (!start_row()) return false;
    if (!line.marker.empty()) {
      VC_CHECK(add({line.marker + " ", {}}));
      left_ = x_ = std::max(x_, left_ + (kIndentStep * 0.8));
    }
    bool has_room = true;
    for (auto span = line.spans.begin(); has_room && span != line.spans.end(); ++span) {
      VC_TRY(has_room, add(*span));
    }
    if (line.is_quoted) text_.rules.push_back({0, top, 2, text_.height - top});
    return has_room;
  }

  CardText finish() && { return std::move(text_); }

 private:
  double row_height() const { return style_.size * style_.line_height; }

  bool start_row() {
    if (!text_.runs.empty() && text_.height + row_height() > room_.height) return false;
    text_.height += row_height();
    x_ = left_;
    return true;
  }

  Result<bool> add(const notes::ShownSpan& span) {
    TextStyle style = style_;
    if (span.look.is_code)
      style = {font_family::kCascadia, style.size * 0.85, style.line_height / 0.85};
    VC_TRY(const TextRuler ruler, TextRuler::open(style));
    const double width = std::max(room_.width - left_, 2 * style.size);
    bool goes_on = false;
    for (std::string_view rest = span.text; !rest.empty();) {
      const std::string_view word = rest.substr(0, std::min(rest.find(' '), rest.size() - 1) + 1);
      rest.remove_prefix(word.size());
      const double needed = ruler.measure(trim_end(word)).width;
      const std::string rows = needed > width ? ruler.wrap(word, width) : std::string(word);
      bool breaks = x_ > left_ && x_ + needed > left_ + width;
      for (const std::string_view row : text_lines(rows)) {
        if (std::exchange(breaks, true)) {
          if (!start_row()) return false;
          goes_on = false;
        }
        if (!std::exchange(goes_on, true))
          text_.runs.push_back(
              {"", {x_, text_.height - row_height(), 0, row_height()}, style, span.look});
        const double advance = ruler.measure(row).width;
        text_.runs.back().text += row;
        text_.runs.back().box.width += advance;
        x_ += advance;
      }
    }
    return true;
  }

  Size room_;
  CardText text_;
  TextStyle style_;
  double left_ = 0;
  double x_ = 0;
  bool after_gap_ = true;
};

Result<CardText> set_lines(const std::vector<CardLine>& lines, Size room) {
  CardSetter setter(room);
  for (const CardLine& line : lines) {
    VC_TRY(const bool has_room, setter.set(line));
    if (!has_room) break;
  }
  return std::move(setter).finish();
}

std::string escaped_markdown(std::string_view text) {
  std::string safe;
  for (const char byte : text) {
    const bool opens_line = trim(safe).empty() || safe.back() == '\n';
    const bool is_doubled = contains("%=", {&byte, 1}) && safe.ends_with(byte);
    if (contains("\\<*_#[$~`^", {&byte, 1}) || is_doubled ||
        (opens_line && contains(">-+|", {&byte, 1}))) {
      safe += '\\';
    }
    safe += byte;
  }
  return safe;
}

}  // namespace

Result<CardText> set_card_text(std::string_view markdown, Size room) {
  return set_lines(card_lines(markdown), room);
}

Result<Size> card_size(std::string_view markdown, std::optional<double> width) {
  // Obsidian's usual font runs wider than ours.
  constexpr double kFontShare = 0.92;
  constexpr double kLeastHeight = 60;
  const std::vector<CardLine> lines = card_lines(markdown);
  Size size;
  for (const double tried : {250.0, 320.0, 400.0, 500.0, 600.0}) {
    size.width = width.value_or(tried);
    VC_TRY(const CardText text,
           set_lines(lines, {(size.width - (2 * kCardInset.x)) * kFontShare, 1e6}));
    size.height = std::max(kLeastHeight, std::ceil(text.height + (2 * kCardInset.y)));
    // A wider card is no help to short lines.
    const bool wraps = std::ranges::any_of(
        text.runs, [&](const TextRun& run) { return run.box.right() > size.width / 2; });
    if (width || size.height <= size.width * 0.6 || !wraps) break;
  }
  return size;
}

Result<bool> card_shows_whole(std::string_view markdown, Size card) {
  const Size room{card.width - (2 * kCardInset.x), 1e6};
  VC_TRY(const TextRuler ruler, TextRuler::open(kCardFont));
  VC_TRY(const CardText text, set_card_text(markdown, room));
  return text.height + kCardInset.y <= card.height &&
         ruler.widest_word(card_words(markdown)) <= room.width;
}

std::string literal_markdown(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, "\n")) {
    const std::size_t start = line.size() - trim_start(line).size();
    const std::size_t words = start + syntax::list_marker(line.substr(start));
    const std::string_view rest = line.substr(words);
    const bool shows_as_is = contains(rest, "[[") || card_words(rest) == trim(rest);
    lines.push_back(shows_as_is ? std::string(line)
                                : std::string(line.substr(0, words)) + escaped_markdown(rest));
  }
  return join(lines, "\n");
}

std::string markdown_with_rows(std::string label,
                               const std::vector<std::vector<std::string>>& compartments) {
  if (compartments.empty()) return label;
  label = label.empty() ? "" : "**" + replace_all(escaped_markdown(label), "\n", "**\n**") + "**";
  for (const std::vector<std::string>& rows : compartments) {
    label += "\n***";
    for (const std::string& row : rows) label += "\n" + escaped_markdown(row);
  }
  return label;
}

std::string card_words(std::string_view markdown) {
  std::string words;
  for (const CardLine& line : card_lines(markdown)) {
    if (!line.marker.empty()) words.append(2 * line.indent, ' ').append(line.marker).append(" ");
    for (const notes::ShownSpan& span : line.spans) words += span.text;
    if (!words.ends_with("\n\n")) words += '\n';
  }
  return std::string(trim(words));
}

}  // namespace vc::drawing
