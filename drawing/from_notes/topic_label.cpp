#include "drawing/from_notes/topic_label.h"

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/parse/shown_spans.h"

namespace vc::drawing {
namespace {

constexpr std::size_t kLongestTopic = 64;
constexpr std::size_t kCharactersRead = 1000;

}  // namespace

std::string topic_label(std::string_view markdown) {
  std::string plain;
  for (const notes::ShownSpan& span : notes::shown_spans(
           first_characters(markdown, kCharactersRead), notes::ShownAs::plain_text)) {
    plain += span.text;
  }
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
