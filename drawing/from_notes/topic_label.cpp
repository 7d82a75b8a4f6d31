#include "drawing/from_notes/topic_label.h"

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/format/label_text.h"
#include "notes/parse/characters.h"
#include "notes/parse/line_syntax.h"

namespace vc::drawing {
namespace {

constexpr std::size_t kLongestTopic = 64;
constexpr std::size_t kCharactersRead = 1000;

// What lies between the marks at `at` and those that close them, if they are emphasis.
std::optional<Range> emphasised_text(std::string_view text, std::size_t at) {
  const char mark = text[at];
  const std::size_t begin = notes::chars::skip_run(text, at, mark);
  const std::string_view marks = text.substr(at, begin - at);
  const bool in_word = at > 0 && is_ascii_alnum(text[at - 1]);
  const bool may_open = mark == '*' || (mark == '_' ? !in_word : marks.size() == 2);
  if (!may_open || is_ascii_space(notes::chars::peek(text, begin))) return std::nullopt;
  for (std::size_t end = text.find(marks, begin); end != std::string_view::npos;
       end = text.find(marks, end + 1)) {
    const bool word_goes_on =
        mark == '_' && is_ascii_alnum(notes::chars::peek(text, end + marks.size()));
    if (!is_ascii_space(text[end - 1]) && !word_goes_on) return Range{begin, end};
  }
  return std::nullopt;
}

// The size of an HTML tag, unless it is more likely text, as in "List<T>".
std::size_t formatting_tag(std::string_view text) {
  const std::size_t size = text[0] == '<' ? notes::line_syntax::html_tag(text) : 0;
  const bool is_html = text.starts_with("</") || text.starts_with("<br") || contains(text, "</");
  return is_html ? size : 0;
}

std::string without_markup(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    const std::size_t run = notes::chars::skip_run(rest, 0, rest[0]);
    const auto past = [&](std::string_view closer, std::size_t from) {
      return std::min(rest.find(closer, from), rest.size()) + closer.size();
    };
    const auto emphasis =
        contains("*_~=", rest.substr(0, 1)) ? emphasised_text(text, at) : std::nullopt;
    const bool opens_comment = rest.starts_with("%%") || rest.starts_with("<!--");
    const std::size_t comment =
        opens_comment ? past(rest[0] == '%' ? "%%" : "-->", 2) : rest.size() + 1;
    if (comment <= rest.size()) {
      at += comment;
    } else if (rest[0] == '\\' && notes::chars::is_punctuation(notes::chars::peek(rest, 1))) {
      plain += rest[1];
      at += 2;
    } else if (const std::size_t end =
                   rest[0] == '`' ? past(rest.substr(0, run), run) : rest.size() + 1;
               end <= rest.size()) {
      plain += rest.substr(run, end - (2 * run));
      at += end;
    } else if (const std::size_t tag = formatting_tag(rest)) {
      plain += rest.starts_with("<br") ? " " : "";
      at += tag;
    } else if (emphasis) {
      plain += without_markup(emphasis->of(text));
      at = emphasis->end + run;
    } else {
      plain += rest.substr(0, run);
      at += run;
    }
  }
  return plain;
}

}  // namespace

std::string topic_label(std::string_view markdown) {
  const std::string plain = without_markup(
      shown_text(replace_all(first_characters(markdown, kCharactersRead), "![", "[")));
  std::vector<std::string_view> words = split_words(plain);
  if (words.size() > 1 && words.back().starts_with('^')) words.pop_back();
  std::string text = join(words, " ");
  if (count_characters(text) <= kLongestTopic) return text;
  const std::string_view start = first_characters(text, kLongestTopic);
  const std::size_t space = start.rfind(' ');
  const bool ends_at_word = space != std::string_view::npos && space > start.size() / 2;
  return std::string(ends_at_word ? start.substr(0, space) : start) + "…";
}

}  // namespace vc::drawing
