#include "query/syntax_error.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::query {

Error syntax_error(std::string_view source, std::size_t offset, std::string_view cause,
                   std::string fix) {
  constexpr std::size_t kQuotedCharacters = 30;
  const std::string_view before = source.substr(0, offset);
  const std::string_view after = source.substr(before.size());
  const std::int64_t line = 1 + std::ranges::count(before, '\n');
  const auto column =
      static_cast<std::int64_t>(1 + count_characters(before.substr(before.rfind('\n') + 1)));
  const std::string_view here =
      trim_end(first_characters(after.substr(0, after.find('\n')), kQuotedCharacters));
  const std::string place = here.empty() ? "" : ", at " + quote(here);
  return Error(Errc::query_invalid,
               fmt::format("Line {}, column {}{}: {}", line, column, place, cause), std::move(fix))
      .with("line", line)
      .with("column", column);
}

Error too_deep() {
  return limit_error("The expression's nesting", fmt::format("{} levels", limits::kExpressionDepth),
                     "Write it more flatly.");
}

}  // namespace vc::query
