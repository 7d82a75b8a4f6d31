#include "drawing/text/font_stack.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "base/text/shorten.h"
#include "base/text/unicode.h"
#include "drawing/text/characters.h"
#include "drawing/text/measure.h"

namespace vc::drawing {
namespace {

constexpr std::size_t kLongestShapedBytes = 2048;
constexpr std::size_t kMostRememberedBytes = 100'000;
constexpr char32_t kWordJoiner = 0x2060;

constexpr std::array<FamilyMetrics, 8> kFamilies = {{
    {font_family::kHelvetica, Typeface::liberation_sans, 1.15, (1577.0 - 471) / 2048},
    {font_family::kVirgil, Typeface::virgil, 1.25, (886.0 - 374) / 1000},
    {font_family::kCascadia, Typeface::cascadia, 1.2, (1900.0 - 480) / 2048},
    {font_family::kExcalifont, Typeface::excalifont, 1.25, (886.0 - 374) / 1000},
    {font_family::kNunito, Typeface::nunito, 1.25, (1011.0 - 353) / 1000},
    {font_family::kLilitaOne, Typeface::lilita_one, 1.15, (923.0 - 220) / 1000},
    {font_family::kComicShanns, Typeface::comic_shanns, 1.25, (750.0 - 250) / 1000},
    {font_family::kLiberationSans, Typeface::liberation_sans, 1.15, (1854.0 - 434) / 2048},
}};

// Pango's objects are not thread-safe. This guards them all, and what the stacks remember.
std::mutex shaping_mutex;

// No more of `text` than is shaped at once.
std::string_view shapeable_start(std::string_view text) {
  return first_bytes(text, kLongestShapedBytes);
}

// A space, or what precedes the next one.
std::string_view first_word_of(std::string_view line) {
  line = shapeable_start(line);
  return line.substr(0, std::max<std::size_t>(1, line.find(' ')));
}

}  // namespace

const FamilyMetrics& family_metrics(int family) {
  const auto* found = std::ranges::find(kFamilies, family, &FamilyMetrics::family);
  return found == kFamilies.end() ? kFamilies.front() : *found;
}

std::string displayed_line(std::string_view line) {
  std::string shown;
  shown.reserve(line.size());
  for (std::size_t at = 0; at < line.size();) {
    const auto [character, size] = decode_utf8(line, at);
    at += size;
    const bool control = character < ' ' || (character >= 0x7f && character < 0xa0);
    const bool noncharacter = character == 0xfffe || character == 0xffff;
    if (character == '\t') shown.append(8, ' ');
    if (!control && !noncharacter && character != kWordJoiner) append_utf8(shown, character);
  }
  return is_ascii(shown) ? shown : to_nfc(shown);
}

Result<const FontStack*> FontStack::open(int family) {
  const FamilyMetrics& metrics = family_metrics(family);
  static auto& stacks = *new std::map<int, const FontStack*>;
  const std::lock_guard lock(shaping_mutex);
  const FontStack*& stack = stacks[metrics.family];
  if (stack != nullptr) return stack;

  VC_TRY(const BundledFont* first, BundledFont::open(metrics.typeface));
  VC_TRY(const BundledFont* xiaolai, BundledFont::open(Typeface::xiaolai));
  VC_TRY(const BundledFont* liberation, BundledFont::open(Typeface::liberation_sans));
  std::vector<const BundledFont*> fonts{first};
  if (metrics.family == font_family::kExcalifont) fonts.push_back(xiaolai);
  const std::size_t exact_fonts = metrics.family == font_family::kHelvetica ? 0 : fonts.size();
  if (first != liberation) fonts.push_back(liberation);
  stack = new FontStack(std::move(fonts), exact_fonts, xiaolai);
  return stack;
}

const BundledFont* FontStack::font_for(char32_t character) const {
  const auto found = std::ranges::find_if(
      fonts_, [&](const BundledFont* font) { return font->covers(character); });
  return found == fonts_.end() ? nullptr : *found;
}

FontStack::Reach FontStack::reach_for(std::string_view text) const {
  if (asks_for_emoji(text)) return Reach::system;
  Reach reach = Reach::first_font;
  for (std::size_t at = 0; at < text.size();) {
    const auto [character, size] = decode_utf8(text, at);
    at += size;
    const BundledFont* font = font_for(character);
    if (font == fonts_.front() || is_invisible(character)) continue;
    if (font == nullptr) return Reach::system;
    reach = Reach::bundled;
  }
  return reach;
}

const ShapedText& FontStack::shaped_word(std::string_view word) const {
  if (remembered_bytes_ > kMostRememberedBytes) {
    words_.clear();
    remembered_bytes_ = 0;
  }
  std::string key(word);
  if (const auto known = words_.find(key); known != words_.end()) return known->second;

  const Reach reach = reach_for(word);
  std::unique_ptr<Shaper>& shaper = shapers_.at(static_cast<std::size_t>(reach));
  if (!shaper) {
    shaper = std::make_unique<Shaper>(reach == Reach::first_font ? fonts().first(1) : fonts(),
                                      reach == Reach::system ? last_resort_ : nullptr);
  }
  remembered_bytes_ += word.size();
  return words_.emplace(std::move(key), shaper->shape(word)).first->second;
}

double FontStack::word_width(std::string_view word) const {
  if (reach_for(word) != Reach::system) return shaped_word(word).width;
  double total = 0;
  std::size_t covered = 0;
  const auto take = [&](std::size_t size) {
    if (covered > 0) total += shaped_word(word.substr(0, covered)).width;
    word.remove_prefix(std::exchange(covered, 0) + size);
  };
  while (covered < word.size()) {
    const std::string_view rest = word.substr(covered);
    const std::string_view grapheme = rest.substr(0, first_grapheme_size(rest));
    if (reach_for(grapheme) == Reach::system) {
      total += assumed_width(grapheme);
      take(grapheme.size());
    } else {
      covered += grapheme.size();
    }
  }
  take(0);
  return total;
}

double FontStack::width(std::string_view line) const {
  const std::string shown = displayed_line(line);
  const std::lock_guard lock(shaping_mutex);
  double total = 0;
  for (std::string_view rest = shown; !rest.empty();) {
    const std::string_view word = first_word_of(rest);
    total += word_width(word);
    rest.remove_prefix(word.size());
  }
  return total;
}

bool FontStack::is_exact(std::string_view text) const {
  const std::string shown = displayed_line(text);
  if (asks_for_emoji(shown)) return false;
  for (std::size_t at = 0; at < shown.size();) {
    const Utf8Char next = decode_utf8(shown, at);
    at += next.size;
    const auto covers = [&](const BundledFont* font) { return font->covers(next.code_point); };
    if (!is_invisible(next.code_point) &&
        std::ranges::none_of(fonts().first(exact_fonts_), covers)) {
      return false;
    }
  }
  return true;
}

ShapedText FontStack::shape(std::string_view line) const {
  const std::string shown = displayed_line(line);
  // Words that run from right to left change places, so such a line is shaped whole.
  const auto next_piece = has_right_to_left(shown) ? shapeable_start : first_word_of;
  const std::lock_guard lock(shaping_mutex);
  ShapedText shaped;
  for (std::string_view rest = shown; !rest.empty();) {
    const std::string_view piece = next_piece(rest);
    shaped.append(shaped_word(piece));
    rest.remove_prefix(piece.size());
  }
  return shaped;
}

}  // namespace vc::drawing
