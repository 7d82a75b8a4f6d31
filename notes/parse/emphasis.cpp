#include "notes/parse/emphasis.h"

#include <algorithm>

#include "base/text/unicode.h"

namespace vc::notes {

std::vector<EmphasisMark> emphasis_marks(std::string_view text, std::string_view signs) {
  std::vector<EmphasisMark> marks;
  std::vector<std::vector<Range>> open_by_sign(signs.size());
  for (std::size_t at = text.find_first_of(signs); at != std::string_view::npos;) {
    const char mark = text[at];
    const std::size_t end = std::min(text.find_first_not_of(mark, at), text.size());
    const char32_t before = at == 0 ? U' ' : decode_utf8_before(text, at).code_point;
    const char32_t after = end == text.size() ? U' ' : decode_utf8(text, end).code_point;
    const bool can_be_strong = mark == '*' || mark == '_';
    const auto flanks = [&](char32_t inner, char32_t outer) {
      return before != U'\\' && !is_unicode_space(inner) && (can_be_strong || end - at == 2) &&
             (!is_word_character(outer) || (mark == '*' && is_word_character(inner)) ||
              (mark != '_' && end - at > 1));
    };
    std::vector<Range>& open = open_by_sign[signs.find(mark)];
    Range run{at, end};
    while (flanks(before, after) && !open.empty() && !run.empty()) {
      Range& opener = open.back();
      const std::size_t size = std::min<std::size_t>({opener.size(), run.size(), 2});
      const bool is_strong = can_be_strong && size == 2;
      marks.push_back({{opener.end - size, opener.end}, true, is_strong});
      marks.push_back({{run.begin, run.begin + size}, false, is_strong});
      opener.end -= size;
      run.begin += size;
      if (opener.empty()) open.pop_back();
    }
    if (!run.empty() && flanks(after, before)) open.push_back(run);
    at = text.find_first_of(signs, end);
  }
  std::ranges::sort(marks, {}, [](const EmphasisMark& mark) { return mark.range.begin; });
  return marks;
}

}  // namespace vc::notes
