// A card's Markdown, set in lines much as Obsidian sets it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "drawing/geometry/geometry.h"
#include "drawing/text/measure.h"
#include "notes/parse/shown_spans.h"

namespace vc::drawing {

// Between a card's edge and its text.
inline constexpr Point kCardInset{20, 18};
inline constexpr TextStyle kCardFont{font_family::kLiberationSans, 16, 1.5};

// Part of one line.
struct TextRun {
  std::string text;
  Box box;
  TextStyle style;
  notes::TextLook look;
};

// Measured from the top left corner of the text.
struct CardText {
  std::vector<TextRun> runs{};
  std::vector<Box> rules{};  // dividers, and the bars of quotes
  double height = 0;
};

// Stops before the first line that would pass `room`'s height, but always sets one.
Result<CardText> set_card_text(std::string_view markdown, Size room);

// The size that shows it whole: as wide as a new card of Obsidian's unless the text is long.
Result<Size> card_size(std::string_view markdown, std::optional<double> width = {});

// Whether a card of this size shows it without scrolling.
Result<bool> card_shows_whole(std::string_view markdown, Size card);

// Markdown that shows as `text` reads. Lists and wikilinks stay what they are.
std::string literal_markdown(std::string_view text);
// The same for a label in bold over its compartments. Without any, the label is left as it is.
std::string markdown_with_rows(std::string label,
                               const std::vector<std::vector<std::string>>& compartments);

// Its words without their markup, a line for each of its lines.
std::string card_words(std::string_view markdown);

}  // namespace vc::drawing
