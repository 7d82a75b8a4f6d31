#include "base/regex_dialect.h"

#include <fmt/core.h>

#include <cstdint>
#include <optional>

#include "base/text/escapes.h"
#include "base/text/strings.h"

namespace vc {
namespace {

// ECMAScript's \s holds the Unicode spaces; PCRE2's does so only with UCP, which changes \d and \w.
constexpr std::string_view kSpaceClassMembers = R"(\s\p{Z}\uFEFF)";

// Between a word character and another one, or its absence.
constexpr std::string_view kUnicodeWordBoundary =
    R"((?:(?<=[\p{L}\p{N}\p{M}_])(?![\p{L}\p{N}\p{M}_])|(?<![\p{L}\p{N}\p{M}_])(?=[\p{L}\p{N}\p{M}_])))";

// `escape` is a backslash and the byte after it.
std::string respelled_escape(std::string_view escape, std::string_view following, bool in_class) {
  const char letter = escape.back();
  const std::string spaces(kSpaceClassMembers);
  if (letter == 's') return in_class ? spaces : "[" + spaces + "]";
  if (letter == 'S' && !in_class) return "[^" + spaces + "]";
  if (letter == 'v') return R"(\x0B)";
  const bool is_property = (letter == 'p' || letter == 'P') && following.starts_with('{');
  const bool is_named_reference = letter == 'k' && following.starts_with('<');
  if (!is_ascii_letter(letter) || is_property || is_named_reference ||
      contains("bBcdDfnrStuwWx", escape.substr(1))) {
    return std::string(escape);
  }
  return {letter};  // any other letter stands for itself
}

// ECMAScript spells a character past U+FFFF as two escapes, and PCRE2 as one.
std::optional<std::string> joined_surrogates(std::string_view text) {
  const char32_t high = leading_escaped_unit(text).value_or(0);
  const char32_t low =
      high >> 10U == 0x36 ? leading_escaped_unit(text.substr(kUnitEscapeSize)).value_or(0) : 0;
  if (low >> 10U != 0x37) return std::nullopt;
  return fmt::format("\\u{{{:x}}}", 0x10000U + ((high & 0x3FFU) << 10U) + (low & 0x3FFU));
}

}  // namespace

PcrePattern to_pcre_pattern(std::string_view ecmascript, bool whole_word) {
  PcrePattern pattern{.source_size = ecmascript.size()};
  std::size_t at = 0;
  const auto emit = [&](std::string_view text) {
    pattern.text += text;
    pattern.origins.resize(pattern.text.size(), at);
  };

  if (whole_word) emit(std::string(kUnicodeWordBoundary) + "(?:");
  bool in_class = false;
  bool after_set = false;  // the last class member was one like \w, so a dash starts no range
  for (; at < ecmascript.size(); ++at) {
    const std::string_view rest = ecmascript.substr(at);
    const auto starts_set = [](std::string_view text) {
      return text.size() > 1 && text[0] == '\\' && contains("dDsSwW", text.substr(1, 1));
    };
    if (const auto character = joined_surrogates(rest)) {
      emit(*character);
      at += (2 * kUnitEscapeSize) - 1;
    } else if (rest.size() > 1 && rest[0] == '\\') {
      emit(respelled_escape(rest.substr(0, 2), rest.substr(2), in_class));
      ++at;
    } else {
      const bool literal_dash = rest[0] == '-' && (after_set || starts_set(rest.substr(1)));
      if (in_class && (contains("[:.=", rest.substr(0, 1)) || literal_dash)) emit("\\");
      if (rest[0] == '[' || rest[0] == ']') in_class = rest[0] == '[';
      emit(rest.substr(0, 1));
      if (!in_class && rest.starts_with("(*")) emit("|");  // no PCRE2 verb: nothing to repeat
    }
    after_set = starts_set(rest);
  }
  if (whole_word) emit(")" + std::string(kUnicodeWordBoundary));
  return pattern;
}

}  // namespace vc
