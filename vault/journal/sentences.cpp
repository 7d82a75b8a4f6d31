#include "vault/journal/sentences.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::vault {
namespace {

constexpr std::string_view kAnyLink = "\x01";
constexpr std::string_view kAnyTag = "\x02";

bool is_one_of(char32_t character, std::u32string_view set) {
  return set.find(character) != std::u32string_view::npos;
}

std::string with_names_hidden(std::string_view text) {
  std::string hidden;
  hidden.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t size = reference_size(text, at);
    hidden += size == 0 ? text.substr(at, 1) : (text[at] == '#' ? kAnyTag : kAnyLink);
    at += std::max<std::size_t>(size, 1);
  }
  return hidden;
}

bool starts_in_lower_case(std::string_view text) {
  if (text.empty()) return false;
  const std::string_view first = text.substr(0, decode_utf8(text, 0).size);
  const char32_t character = decode_utf8(text, 0).code_point;
  // Latin, Greek, Cyrillic and Armenian end there; most later scripts have no case.
  return character < 0x590 && is_word_character(character) && !is_digit(first[0]) &&
         to_lower(first) == first;
}

bool ends_in_abbreviation(std::string_view text) {
  constexpr std::array<std::string_view, 16> kShort = {"Mr", "Mrs", "Ms",     "Dr",  "Prof", "St",
                                                       "Nr", "Mme", "Sr",     "Sra", "vs",   "ca",
                                                       "cf", "bzw", "approx", "incl"};
  const std::string_view word = text.substr(text.find_last_of(" (.") + 1);
  const bool is_after_dot = word.size() < text.size() && text[text.size() - word.size() - 1] == '.';
  const bool is_letter = word.size() == 1 && is_ascii_letter(word[0]);
  return (is_letter && (is_after_dot || (word[0] < 'a' && word[0] != 'I'))) ||
         std::ranges::find(kShort, word) != kShort.end();
}

// Where the sentence ends, if the character at `at` ends one; else 0.
std::size_t sentence_end(std::string_view line, std::size_t at) {
  const Utf8Char stop = decode_utf8(line, at);
  const bool needs_no_space = is_one_of(stop.code_point, U"。！？");
  if (!needs_no_space && !is_one_of(stop.code_point, U".!?…؟۔।")) return 0;
  std::size_t end = at + stop.size;
  while (end < line.size() && is_one_of(decode_utf8(line, end).code_point, U"\"')*_=”’»«“」』）")) {
    end += decode_utf8(line, end).size;
  }
  if (needs_no_space) return end;
  const bool ends = end == line.size() ||
                    (line[end] == ' ' && !starts_in_lower_case(trim_start(line.substr(end))) &&
                     !(line[at] == '.' && ends_in_abbreviation(line.substr(0, at))));
  return ends ? end : 0;
}

bool has_sentence_end(std::string_view line) {
  for (std::size_t at = 0; at < line.size(); at += decode_utf8(line, at).size) {
    if (sentence_end(line, at) != 0) return true;
  }
  return false;
}

// "key: value", as in frontmatter, or "key:: value".
bool starts_with_key(std::string_view line) {
  const std::string_view word = line.substr(0, line.find(' '));
  return word.ends_with(':');
}

// Whether a sentence that is open at the end of `line` may go on in `next`.
bool wraps_into(std::string_view line, std::string_view next) {
  constexpr std::size_t kFullLine = 60;
  if (line.empty() || next.empty() || contains("#|`{}", line.substr(0, 1)) ||
      contains(".!?", line.substr(line.size() - 1)) || starts_with_key(line) ||
      starts_with_key(next)) {
    return false;
  }
  const char32_t first = decode_utf8(next, 0).code_point;
  const std::size_t digits = std::min(next.find_first_not_of("0123456789"), next.size());
  const std::string_view after_digits = next.substr(digits, 2);
  const bool is_item = digits > 0 && (after_digits == ". " || after_digits == ") ");
  const bool is_prose = !is_item && (is_word_character(first) || is_one_of(first, U"\x01(“"));
  return starts_in_lower_case(next) ||
         (is_prose && (line.size() >= kFullLine || line.ends_with(',')));
}

// Lines without their margins. Those that a sentence runs through are joined.
std::vector<std::string> unwrapped_lines(std::string_view text) {
  std::vector<std::string_view> lines = split_lines(text);
  for (std::string_view& line : lines) {
    line = trim_end(line.substr(std::min(line.find_first_not_of(" \t>"), line.size())));
  }
  // Notes are also written a thought to a line, and those never reach a full stop.
  std::vector<bool> goes_on(lines.size());
  for (std::size_t next = lines.size(); next-- > 1;) {
    goes_on[next - 1] = wraps_into(lines[next - 1], lines[next]) &&
                        (goes_on[next] || has_sentence_end(lines[next]));
  }
  std::vector<std::string> joined;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (index > 0 && goes_on[index - 1]) {
      joined.back().append(" ").append(lines[index]);
    } else {
      joined.emplace_back(lines[index]);
    }
  }
  return joined;
}

// In data, each cell, item or member stands alone. Gives the characters that part them.
std::string_view field_separators(std::string_view line, bool is_json) {
  if (line.starts_with('|')) return "|";
  if (contains(line, ": [") && line.ends_with(']') && starts_with_key(line)) return ",[]";
  return is_json ? "\"" : "";
}

// With its spaces made even, and without a block id, which Obsidian adds unasked.
std::string plain_sentence(std::string_view sentence) {
  std::vector<std::string_view> words = split_words(sentence);
  if (!words.empty() && words.back().starts_with('^')) words.pop_back();
  return join(words, " ");
}

// Without what is no part of its wording: a list's mark, a check box and tags.
std::string wording_of(std::string_view sentence) {
  const std::size_t box = sentence.find('[');
  if (box <= 5 && sentence.substr(box + 1).find(']') == 1) sentence.remove_prefix(box + 3);
  std::vector<std::string_view> words = split_words(sentence);
  std::erase_if(words, [](std::string_view word) {
    return word == kAnyTag || word.find_first_not_of("-*+#") == std::string_view::npos;
  });
  return join(words, " ");
}

std::vector<std::string> sentences_of(std::string_view text) {
  const bool is_json = text.starts_with('{');
  std::string hidden = with_names_hidden(text);
  if (is_json) hidden = replace_all(hidden, "\\n", "\n");
  std::vector<std::string> sentences;
  const auto add = [&](std::string_view sentence) {
    std::string plain = plain_sentence(sentence);
    if (!plain.empty()) sentences.push_back(std::move(plain));
  };
  for (const std::string& whole : unwrapped_lines(hidden)) {
    const std::string_view line = whole;
    const std::string_view separators = field_separators(line, is_json);
    // The dot of "1. " ends nothing.
    std::size_t at = std::min(line.find_first_not_of("0123456789."), line.size());
    std::size_t begin = 0;
    while (at < line.size()) {
      const bool parts = contains(separators, line.substr(at, 1));
      const std::size_t end = parts ? at : sentence_end(line, at);
      if (!parts && end == 0) {
        at += decode_utf8(line, at).size;
        continue;
      }
      add(line.substr(begin, end - begin));
      begin = at = parts ? end + 1 : end;
    }
    add(line.substr(begin));
  }
  return sentences;
}

// How often one sentence stands in each of the four texts.
struct Tally {
  std::ptrdiff_t before = 0;
  std::ptrdiff_t after = 0;
  std::ptrdiff_t current = 0;
  std::ptrdiff_t merged = 0;

  // Each side adds and removes its own, unless both did the same.
  bool is_explained() const {
    return merged <= std::max(before + current - after, std::min(before, current));
  }
};

}  // namespace

std::size_t reference_size(std::string_view text, std::size_t offset) {
  constexpr std::size_t kLongest = 1024;
  const char mark = text[offset];
  if (mark != '#' && mark != '[' && mark != '(') return 0;
  const std::string_view rest = text.substr(offset, kLongest);
  const char previous = offset == 0 ? ' ' : text[offset - 1];
  if (rest.starts_with("[[")) {
    const std::size_t end = rest.find_first_of("[]|\r\n", 2);
    return end != std::string_view::npos && (rest[end] == ']' || rest[end] == '|') ? end : 0;
  }
  if (mark == '(' && previous == ']') {
    const std::size_t end = rest.find_first_of(rest.starts_with("(<") ? ">\r\n" : ") \r\n");
    return end != std::string_view::npos ? end : 0;
  }
  if (mark != '#' || !is_ascii_space(previous)) return 0;
  std::size_t end = 1;
  for (; end < rest.size(); end += decode_utf8(rest, end).size) {
    const char32_t character = decode_utf8(rest, end).code_point;
    if (!is_word_character(character) && !is_one_of(character, U"_-/")) break;
  }
  return rest.substr(0, end).find_first_not_of("#0123456789") != std::string_view::npos ? end : 0;
}

bool differs_only_in_names(std::string_view one, std::string_view other) {
  return one == other || with_names_hidden(one) == with_names_hidden(other);
}

bool invents_sentence(std::string_view before, std::string_view after, std::string_view current,
                      std::string_view merged) {
  std::unordered_map<std::string, Tally> exact;
  for (const auto& [text, count] :
       {std::pair(before, &Tally::before), std::pair(after, &Tally::after),
        std::pair(current, &Tally::current), std::pair(merged, &Tally::merged)}) {
    for (std::string& sentence : sentences_of(text)) ++(exact[std::move(sentence)].*count);
  }
  std::vector<std::string> unexplained;
  for (const auto& [sentence, tally] : exact) {
    if (!tally.is_explained()) unexplained.push_back(wording_of(sentence));
  }
  if (unexplained.empty()) return false;

  // To untick a task, or take a tag off it, leaves its words as they were last written.
  std::unordered_map<std::string, Tally> worded;
  for (const auto& [sentence, tally] : exact) {
    Tally& sum = worded[wording_of(sentence)];
    sum = {sum.before + tally.before, sum.after + tally.after, sum.current + tally.current,
           sum.merged + tally.merged};
  }
  return std::ranges::any_of(unexplained, [&](const std::string& wording) {
    const Tally& tally = worded.at(wording);
    return !wording.empty() && (!tally.is_explained() || tally.before > tally.after);
  });
}

std::vector<std::string> wordings_of(std::string_view text) {
  std::vector<std::string> wordings = sentences_of(text);
  for (std::string& sentence : wordings) sentence = wording_of(sentence);
  std::erase(wordings, "");
  return wordings;
}

bool resembles(std::string_view text, std::string_view earlier) {
  const std::vector<std::string_view> all = split_words(text);
  const std::unordered_set<std::string_view> present(all.begin(), all.end());
  const std::vector<std::string_view> words = split_words(earlier);
  const auto kept = static_cast<std::size_t>(
      std::ranges::count_if(words, [&](std::string_view word) { return present.contains(word); }));
  return words.empty() ? all.empty() : kept * 2 >= words.size();
}

}  // namespace vc::vault
