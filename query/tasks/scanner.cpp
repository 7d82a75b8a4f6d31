#include "query/tasks/scanner.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <iterator>

#include "base/text/nearest.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::query::tasks {

std::size_t Statement::source_offset(std::size_t offset) const {
  const auto line = std::prev(
      std::ranges::upper_bound(lines, offset, {}, &std::pair<std::size_t, std::size_t>::first));
  return line->second + (offset - line->first);
}

std::vector<Statement> statements_of(std::string_view source) {
  std::vector<Statement> statements;
  bool continues = false;
  for (std::size_t begin = 0; begin < source.size();) {
    const std::size_t end = std::min(source.find_first_of("\r\n", begin), source.size());
    const std::string_view whole = source.substr(begin, end - begin);
    std::string_view line = trim_start(whole);
    if (!continues) statements.emplace_back();
    Statement& statement = statements.back();
    if (!statement.text.empty()) statement.text += ' ';
    statement.lines.emplace_back(statement.text.size(), end - line.size());
    continues = line.ends_with('\\') && !line.ends_with("\\\\");
    if (line.ends_with('\\')) line.remove_suffix(1);
    statement.text += trim_end(line);
    begin = end + (source.substr(end).starts_with("\r\n") ? 2 : 1);
  }
  std::erase_if(statements, [](const Statement& statement) {
    return statement.text.empty() || statement.text.starts_with('#');
  });
  return statements;
}

Error mistake(std::size_t offset, std::string cause, std::string fix) {
  return Error(Errc::query_invalid, std::move(cause), std::move(fix))
      .with("offset", static_cast<std::int64_t>(offset));
}

std::size_t offset_of(const Error& error) {
  const ErrorDetail* offset = error.detail("offset");
  return offset == nullptr ? 0 : static_cast<std::size_t>(std::get<std::int64_t>(*offset));
}

Scanner::Scanner(std::string_view text, std::size_t offset)
    : rest_(trim(text)), end_(offset + trim_end(text).size()) {}

bool Scanner::take(std::string_view words) {
  Scanner ahead = *this;
  for (const std::string_view word : split_words(words)) {
    if (!equals_ignoring_ascii_case(ahead.next_word(), word)) return false;
    ahead.rest_ = trim_start(ahead.rest_.substr(word.size()));
  }
  *this = ahead;
  return true;
}

bool Scanner::take_all(std::string_view words) {
  Scanner ahead = *this;
  if (!ahead.take(words) || !ahead.done()) return false;
  *this = ahead;
  return true;
}

Error Scanner::expected(std::string_view what, const std::vector<std::string>& choices) const {
  constexpr std::size_t kComparedCharacters = 40;
  std::vector<std::string> near =
      nearest_names(first_characters(rest_, kComparedCharacters), choices, 2);
  if (near.empty())
    near = nearest_names(first_characters(next_word(), kComparedCharacters), choices, 2);
  return mistake(offset(), fmt::format("Expected {}.", what),
                 !done() && !near.empty() ? std::string(trim(did_you_mean(near)))
                                          : fmt::format("Write one of: {}.", join(choices, ", ")));
}

}  // namespace vc::query::tasks
