#include "notes/parse/yaml/syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "base/text/codec.h"
#include "notes/parse/characters.h"

namespace vc::notes::yaml_syntax {

using namespace chars;

namespace {

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, text) != words.end();
}

bool is_core_number(std::string_view text) {
  if (text.size() > 2 && (text.starts_with("0x") || text.starts_with("0o"))) {
    const int base = text[1] == 'x' ? 16 : 8;
    return std::ranges::all_of(text.substr(2), [base](char c) {
      return hex_digit_value(c) >= 0 && hex_digit_value(c) < base;
    });
  }
  if (is_one_of(text, {".nan", ".NaN", ".NAN"})) return true;
  if (text[0] == '-' || text[0] == '+') text.remove_prefix(1);
  if (is_one_of(text, {".inf", ".Inf", ".INF"})) return true;
  std::size_t at = skip(text, 0, is_digit);
  if (at == 0 && !(peek(text, 0) == '.' && is_digit(peek(text, 1)))) return false;
  if (peek(text, at) == '.') at = skip(text, at + 1, is_digit);
  if (ascii_lower(peek(text, at)) == 'e') {
    at += peek(text, at + 1) == '-' || peek(text, at + 1) == '+' ? 2U : 1U;
    if (!is_digit(peek(text, at))) return false;
    at = skip(text, at, is_digit);
  }
  return at == text.size();
}

std::optional<char32_t> read_hex(std::string_view text, std::size_t at, std::size_t digits) {
  char32_t value = 0;
  for (std::size_t index = at; index < at + digits; ++index) {
    const int digit = hex_digit_value(peek(text, index));
    if (digit < 0) return std::nullopt;
    value = (value << 4) | static_cast<char32_t>(digit);
  }
  return value;
}

// The character that the backslash at `at` spells, and the length of the escape.
std::optional<Utf8Char> read_escape(std::string_view text, std::size_t at) {
  constexpr std::string_view kLetters = "abt\tnvfre \"/\\N_LP";
  constexpr std::u32string_view kMeanings = U"\a\b\t\t\n\v\f\r\x1B \"/\\\x85\xA0\u2028\u2029";
  const char letter = peek(text, at + 1);
  if (letter == '0') return Utf8Char{0, 2};
  if (const std::size_t index = kLetters.find(letter); index != std::string_view::npos) {
    return Utf8Char{kMeanings[index], 2};
  }
  const std::size_t width = std::string_view("xuU").find(letter);
  if (width == std::string_view::npos) return std::nullopt;
  const std::size_t digits = std::size_t{2} << width;
  const auto value = read_hex(text, at + 2, digits);
  if (!value || *value > 0x10FFFF) return std::nullopt;
  if (*value < 0xD800 || *value > 0xDFFF) return Utf8Char{*value, digits + 2};

  // JSON writers spell a character beyond the BMP as two escapes.
  const bool may_pair = letter == 'u' && *value < 0xDC00 && text.substr(at + 6).starts_with("\\u");
  const char32_t low = may_pair ? read_hex(text, at + 8, 4).value_or(0) : 0;
  if (low < 0xDC00 || low > 0xDFFF) return Utf8Char{kReplacementCharacter, digits + 2};
  return Utf8Char{0x10000 + ((*value - 0xD800) << 10) + (low - 0xDC00), 12};
}

// Adds a run of whitespace, folded: one line break is a space, and each further one a line feed.
void append_folded(std::string& text, std::string_view run, bool after_backslash) {
  const std::size_t breaks = count_line_breaks(run);
  if (breaks == 0) {
    text += run;
  } else if (breaks == 1 && !after_backslash) {
    text += ' ';
  } else {
    text.append(breaks - 1, '\n');
  }
}

bool needs_escape(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0x2028 || c == 0x2029 || c == 0xFEFF ||
         c == 0xFFFE || c == 0xFFFF;
}

}  // namespace

YamlKind plain_kind(std::string_view text) {
  if (text.empty()) return YamlKind::null;
  if (is_ascii_letter(text[0]) || text[0] == '~') {
    if (text.size() > 5) return YamlKind::string;
    if (is_one_of(text, {"~", "null", "Null", "NULL"})) return YamlKind::null;
    const bool boolean = is_one_of(text, {"true", "True", "TRUE", "false", "False", "FALSE"});
    return boolean ? YamlKind::boolean : YamlKind::string;
  }
  return is_core_number(text) ? YamlKind::number : YamlKind::string;
}

std::optional<std::size_t> quoted_end(std::string_view text, std::size_t at) {
  const char quote = text[at];
  for (++at; at < text.size(); ++at) {
    const bool escape = quote == '"' ? text[at] == '\\' : text.substr(at).starts_with("''");
    if (escape) {
      ++at;
    } else if (text[at] == quote) {
      return at + 1;
    }
  }
  return std::nullopt;
}

std::optional<std::string> unquote(std::string_view quoted, std::vector<Range>* origins) {
  const char escape = quoted[0] == '"' ? '\\' : '\'';
  const std::string_view source = quoted.substr(0, quoted.size() - 1);
  if (origins == nullptr && skip(source, 1, [escape](char c) {
                              return c != escape && !is_line_break(c);
                            }) == source.size()) {
    return std::string(source.substr(1));
  }
  std::string text;
  for (std::size_t at = 1, next = 0; at < source.size(); at = next) {
    next = at + 1;
    if (is_ascii_space(source[at])) {
      const std::size_t end = skip(source, at, is_ascii_space);
      append_folded(text, slice(source, {at, end}), false);
      next = end;
    } else if (source[at] != escape) {
      text += source[at];
    } else if (escape == '\'') {
      text += source[next++];
    } else if (line_end(source.substr(0, next + 2), next) == next) {
      next = skip(source, next, is_ascii_space);
      append_folded(text, slice(source, {at + 1, next}), true);
    } else {
      const auto character = read_escape(source, at);
      if (!character) return std::nullopt;
      append_utf8(text, character->code_point);
      next = at + character->size;
    }
    if (origins != nullptr) origins->resize(text.size(), {at, next});
  }
  return text;
}

std::size_t skip_separation(std::string_view text, std::size_t at) {
  at = skip(text, at, is_ascii_space);
  while (peek(text, at) == '#') at = skip(text, next_line(text, at), is_ascii_space);
  return at;
}

bool is_printable_line(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const Utf8Char character = decode_utf8(text, at);
    if (needs_escape(character.code_point)) return false;
    at += character.size;
  }
  return true;
}

bool can_be_plain(std::string_view text, bool in_flow) {
  if (plain_kind(text) != YamlKind::string || !is_printable_line(text)) return false;
  if (text.front() == ' ' || text.back() == ' ' || text.back() == ':') return false;
  if (contains(text, ": ") || contains(text, " #")) return false;
  if (text.starts_with("---") || text.starts_with("...")) return false;
  if (in_flow && (text[0] == ':' || text.find_first_of(",[]{}?") != std::string_view::npos)) {
    return false;
  }
  if (contains("-?:", text.substr(0, 1))) return text.size() > 1 && text[1] != ' ';
  return !contains(",[]{}#&*!|>'\"%@`", text.substr(0, 1));
}

std::string escape_double_quoted(std::string_view text) {
  constexpr std::string_view kShort = "\"\\\n\r\t";
  constexpr std::string_view kLetters = "\"\\nrt";
  std::string escaped;
  for (std::size_t at = 0; at < text.size();) {
    const Utf8Char character = decode_utf8(text, at);
    if (const std::size_t index = kShort.find(text[at]); index != std::string_view::npos) {
      escaped += {'\\', kLetters[index]};
    } else if (needs_escape(character.code_point)) {
      escaped += fmt::format("\\u{:04X}", static_cast<unsigned>(character.code_point));
    } else {
      escaped += text.substr(at, character.size);
    }
    at += character.size;
  }
  return escaped;
}

std::string escape_single_quoted(std::string_view text) {
  return replace_all(text, "'", "''");
}

}  // namespace vc::notes::yaml_syntax
