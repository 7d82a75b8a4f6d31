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

PossiblePattern::PossiblePattern(std::string_view text) {
  const std::size_t last_slash = text.rfind('/');
  if (text.starts_with('/') && last_slash > 0) text = text.substr(1, last_slash - 1);
  if (text.find_first_of("^$*+?[(|\\.") == std::string_view::npos) return;
  if (Result<Regex> regex = Regex::compile(text, {.ignore_case = true})) regex_ = *std::move(regex);
}

bool PossiblePattern::tells_apart(std::string_view a, std::string_view b) const {
  if (!regex_ || a == b) return false;
  const Result<bool> in_a = regex_->test(a, budget_);
  const Result<bool> in_b = regex_->test(b, budget_);
  return !in_a || !in_b || *in_a != *in_b;
}

}  // namespace vc::structure
