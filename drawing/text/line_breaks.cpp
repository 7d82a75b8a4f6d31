#include "drawing/text/line_breaks.h"

#include "base/text/unicode.h"
#include "drawing/text/characters.h"

namespace vc::drawing {
namespace {

constexpr std::u32string_view kOpening = U"<([{";
constexpr std::u32string_view kClosing = U">)]}.,:;!?…/";
constexpr std::u32string_view kWideOpening = U"（［｛〈《｟｢「『【〖〔〘〚＜〝";
constexpr std::u32string_view kWideClosing =
    U"）］｝〉》｠｣」』】〗〕〙〛＞。．，、〟‥？！：；・〜〞";
constexpr std::u32string_view kWideSymbols = U"｀＇＾〃〰〆＃＆＊＋－ー／＼＝｜￤〒￢￣";
constexpr std::u32string_view kWideCurrencies = U"￥￦￡￠＄";

bool is_among(char32_t character, std::u32string_view set) {
  return set.find(character) != std::u32string_view::npos;
}

bool stands_alone(char32_t character) {
  return is_cjk_letter(character) || is_among(character, kWideSymbols);
}

bool may_break_between(char32_t before, char32_t after) {
  if (is_unicode_space(before) || is_unicode_space(after) || before == '-') return true;
  const bool opened = is_among(before, kOpening);
  const bool closing = is_among(after, kClosing);
  if (is_among(before, kClosing) && is_among(after, kOpening)) return true;
  if (before < 0x80 && after < 0x80) return false;

  const bool wide_opened = is_among(before, kWideOpening);
  const bool wide_closing = is_among(after, kWideClosing);
  const bool starts_piece =
      stands_alone(after) || is_among(after, kWideCurrencies) || is_among(after, kWideOpening);
  if (starts_piece && !opened && !wide_opened) return true;
  if (closing || wide_closing) return false;
  return is_among(before, kWideClosing) || (stands_alone(before) && after != '-');
}

}  // namespace

std::vector<std::string_view> unbreakable_pieces(std::string_view line) {
  std::vector<std::string_view> pieces;
  std::size_t start = 0;
  char32_t before = 0;
  for (std::size_t at = 0; at < line.size();) {
    const auto [character, size] = decode_utf8(line, at);
    const bool emoji = is_pictograph(character);
    if (at > start && (emoji || is_pictograph(before) || may_break_between(before, character))) {
      pieces.push_back(line.substr(start, at - start));
      start = at;
    }
    at += emoji ? first_grapheme_size(line.substr(at)) : size;
    before = character;
  }
  if (start < line.size()) pieces.push_back(line.substr(start));
  return pieces;
}

}  // namespace vc::drawing
