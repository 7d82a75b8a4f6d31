#include "structure/references/mentions.h"

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::structure {
namespace {

bool joins_words(Utf8Char character) {
  return character.code_point == '_' || is_word_character(character.code_point);
}

// `openers`, unless empty, are the bytes of which one must come first.
bool has_words(std::string_view text, std::string_view words, std::string_view openers) {
  for (std::size_t at = text.find(words); at != std::string_view::npos;
       at = text.find(words, at + 1)) {
    const std::size_t end = at + words.size();
    const bool opens = at == 0 || (openers.empty() ? !joins_words(decode_utf8_before(text, at))
                                                   : contains(openers, text.substr(at - 1, 1)));
    if (opens && (end == text.size() || !joins_words(decode_utf8(text, end)))) return true;
  }
  return false;
}

}  // namespace

Mention::Mention(std::string_view name) : name_(to_nfc(name)), folded_(fold_case(name)) {}

bool Mention::is_in(std::string_view text) const {
  // Strings and regexes escape quotes and slashes.
  const std::string plain = replace_all(text, "\\", "");
  return !name_.empty() &&
         (has_words(to_nfc(plain), name_, "") || has_words(fold_case(plain), folded_, "\"'`[/#^"));
}

}  // namespace vc::structure
