#include "notes/index/words/characters.h"

#include <utf8proc.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <initializer_list>
#include <mutex>
#include <string>
#include <utility>

#include "base/text/unicode.h"

namespace vc::notes {
namespace {

constexpr std::size_t kRulesInPage = 128;
using RulePage = std::array<CharacterRule, kRulesInPage>;

bool in_blocks(char32_t code_point, std::initializer_list<std::pair<char32_t, char32_t>> blocks) {
  return std::ranges::any_of(blocks, [&](const auto& block) {
    return block.first <= code_point && code_point <= block.second;
  });
}

// Marks that people leave out when they search: Latin, Greek and Cyrillic accents, Hebrew and
// Arabic vowel points, and emoji variation selectors. The vowel signs of Indic scripts are letters.
bool is_optional_mark(char32_t code_point) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code_point)) == UTF8PROC_CATEGORY_MN &&
         in_blocks(code_point, {{0x0300, 0x036F},
                                {0x0591, 0x05C7},
                                {0x064B, 0x065F},
                                {0x1AB0, 0x1AFF},
                                {0x1DC0, 0x1DFF},
                                {0xFE00, 0xFE0F}});
}

CharacterClass classify_character(char32_t code_point) {
  if (!is_word_character(code_point)) return CharacterClass::separator;
  const bool unspaced = in_blocks(code_point, {{0x0E00, 0x0EFF},  // Thai, Lao
                                               {0x1000, 0x11FF},  // Myanmar to Hangul letters
                                               {0x1780, 0x17FF},  // Khmer
                                               {0x2E80, 0x9FFF},  // kana, Han
                                               {0xAC00, 0xD7FF},  // Hangul
                                               {0xF900, 0xFAFF},
                                               {0xFF66, 0xFFDC},
                                               {0x20000, 0x3FFFF}});
  const bool georgian = in_blocks(code_point, {{0x10A0, 0x10FF}});
  return unspaced && !georgian ? CharacterClass::unspaced : CharacterClass::word;
}

// Unicode does not count a stroke as an accent, but people do.
utf8proc_int32_t without_stroke(utf8proc_int32_t letter) {
  const std::size_t index = std::u32string_view(U"øłđħı").find(static_cast<char32_t>(letter));
  return index == std::u32string_view::npos ? letter : "oldhi"[index];
}

std::string fold_character(char32_t code_point) {
  std::string folded;
  if (is_unicode_space(code_point)) return " ";
  if (is_optional_mark(code_point)) return folded;
  if (code_point == U'’') return "'";
  if (!is_word_character(code_point)) {
    append_utf8(folded, code_point);
    return folded;
  }
  std::array<utf8proc_int32_t, 16> parts{};
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE);
  const utf8proc_ssize_t count = utf8proc_decompose_char(
      static_cast<utf8proc_int32_t>(code_point), parts.data(), parts.size(), options, nullptr);
  const auto* const end =
      std::remove_if(parts.data(), parts.data() + std::max<utf8proc_ssize_t>(count, 0),
                     [](utf8proc_int32_t part) { return is_optional_mark(part); });
  const utf8proc_ssize_t composed =
      utf8proc_normalize_utf32(parts.data(), end - parts.data(),
                               static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE));
  for (utf8proc_ssize_t index = 0; index < composed; ++index) {
    append_utf8(folded, without_stroke(parts[index]));
  }
  return folded;
}

// Of the Indic scripts, whose decomposed form writes some vowel signs in two halves.
bool ends_two_part_vowel(char32_t code_point) {
  constexpr std::u32string_view kHalves =
      U"\u09BE\u09D7\u0B3E\u0B56\u0B57\u0BBE\u0BD7\u0C56\u0CC2\u0CD5\u0CD6\u0D3E\u0D57\u0DCA\u0DCF"
      U"\u0DDF";
  return kHalves.find(code_point) != std::u32string_view::npos;
}

const RulePage* make_rule_page(std::size_t number, std::atomic<const RulePage*>& slot) {
  static std::mutex mutex;
  // Never freed: a thread may still be searching while the program exits.
  static auto& pages = *new std::deque<RulePage>();
  const std::scoped_lock lock(mutex);
  if (const RulePage* made_meanwhile = slot.load()) return made_meanwhile;

  RulePage& page = pages.emplace_back();
  auto code_point = static_cast<char32_t>(number * kRulesInPage);
  for (CharacterRule& rule : page) {
    const std::string folded = fold_character(code_point);
    rule.folded_size = folded.copy(rule.folded.data(), rule.folded.size());
    rule.expands = count_characters(folded) > 1;
    rule.character_class = classify_character(code_point);
    rule.joins_previous = in_blocks(code_point, {{0x1161, 0x11C2}, {0x3099, 0x309A}}) ||
                          ends_two_part_vowel(code_point);
    ++code_point;
  }
  slot.store(&page);
  return &page;
}

}  // namespace

const CharacterRule& character_rule(char32_t code_point) {
  static std::array<std::atomic<const RulePage*>, 0x110000 / kRulesInPage> pages{};
  const std::size_t number = code_point / kRulesInPage;
  const RulePage* page = pages[number].load(std::memory_order_acquire);
  if (page == nullptr) page = make_rule_page(number, pages[number]);
  return (*page)[code_point % kRulesInPage];
}

char32_t compose_characters(char32_t first, char32_t second) {
  std::array pair{static_cast<utf8proc_int32_t>(first), static_cast<utf8proc_int32_t>(second)};
  return utf8proc_normalize_utf32(pair.data(), pair.size(), UTF8PROC_COMPOSE) == 1 ? pair[0] : 0;
}

}  // namespace vc::notes
