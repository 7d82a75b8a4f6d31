#include "query/dataview/syntax/cursor.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "query/dataview/syntax/tokens.h"
#include "query/syntax_error.h"

namespace vc::query::dataview {
namespace {

struct CommonMistake {
  std::string_view text;  // a whole word, or else the symbols that it starts with
  std::string_view fix;
};

// What people bring from SQL, JavaScript and word processors.
constexpr std::array<CommonMistake, 19> kCommonMistakes = {{
    {"'", "Put text in double quotes."},
    {"“", "Put text in straight double quotes."},
    {"”", "Put text in straight double quotes."},
    {"=", "Compare with one =, or with !=, <, <=, > or >=."},
    {">", "Write != for \"not equal\"."},
    {"&", "Write AND, or one &."},
    {"|", "Write OR, or one |."},
    {"#", "A bare tag stands only after FROM. Elsewhere write contains(file.tags, \"#tag\")."},
    {"//", "A comment stands only between clauses."},
    {";", "Leave out the semicolon."},
    {"```", "Give the query without the fences of its code block."},
    {"order", "Write SORT in place of ORDER BY."},
    {"select", "Write TABLE in place of SELECT."},
    {"having", "Write WHERE after GROUP BY."},
    {"like", "Write contains(field, \"text\")."},
    {"contains", "Write contains(field, value)."},
    {"in", "Write contains(list, value)."},
    {"is", "Write field = null, or field != null."},
    {"not", "Write ! in place of NOT."},
}};

// The word or the character that starts the text.
std::string_view first_token(std::string_view text) {
  return text.substr(0, std::max(name_size(text), decode_utf8(text, 0).size));
}

}  // namespace

std::string_view Cursor::ahead() const {
  return rest().substr(space_size(rest()));
}

void Cursor::skip_space() {
  at_ += space_size(rest());
}

void Cursor::skip_space_and_comments() {
  for (skip_space(); rest().starts_with("//"); skip_space()) {
    at_ = std::min(text_.size(), text_.find_first_of("\r\n", at_));
  }
}

std::string_view Cursor::take_bytes(std::size_t count) {
  at_ += count;
  return since(at_ - count);
}

bool Cursor::take(std::string_view symbol) {
  const std::string_view next = ahead();
  if (!next.starts_with(symbol)) return false;
  at_ = text_.size() - next.size() + symbol.size();
  return true;
}

bool Cursor::take_word(std::string_view word) {
  const std::string_view next = ahead();
  const std::string_view start = next.substr(0, word.size());
  if (!equals_ignoring_ascii_case(start, word)) return false;
  // "AND-#tag" is a word and a negation, but "and-so" is one name.
  const std::string_view tail = next.substr(word.size(), name_size(next) - word.size());
  return (tail.empty() || tail == "-") && take(start);
}

std::optional<Operator> Cursor::take_junction() {
  if (take("&") || take_word("and")) return Operator::both;
  if (take("|") || take_word("or")) return Operator::either;
  return std::nullopt;
}

Error Cursor::unexpected(std::string_view wanted, std::string fix) const {
  const std::string_view next = ahead();
  if (next.empty()) {
    return error_at(at_, fmt::format("Expected {}, but the query ends.", wanted), std::move(fix));
  }
  const std::string_view token = first_token(next);
  for (const CommonMistake& mistake : kCommonMistakes) {
    const bool is_word = is_ascii_letter(mistake.text[0]);
    if (is_word ? equals_ignoring_ascii_case(token, mistake.text)
                : next.starts_with(mistake.text)) {
      fix = mistake.fix;
    }
  }
  return error_at(text_.size() - next.size(),
                  fmt::format("Expected {}, but found {}.", wanted, quote(token)), std::move(fix));
}

Error Cursor::error_at(std::size_t at, std::string_view cause, std::string fix) const {
  return syntax_error(text_, at, cause, std::move(fix));
}

}  // namespace vc::query::dataview
