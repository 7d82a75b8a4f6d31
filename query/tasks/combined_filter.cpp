// Lines such as `(a) OR NOT ((b) AND (c))`.
#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/limits.h"
#include "base/text/strings.h"
#include "query/syntax_error.h"
#include "query/tasks/filter.h"

namespace vc::query::tasks {
namespace {

constexpr std::string_view kOpeners = "([{\"";
constexpr std::string_view kClosers = ")]}\"";

// From the one that binds most loosely.
constexpr struct {
  std::string_view word;
  Filter::Test test;
} kOperators[] = {
    {"OR", Filter::Test::any}, {"AND", Filter::Test::all}, {"XOR", Filter::Test::odd}};

std::string_view after_nots(std::string_view text) {
  for (text = trim_start(text); text.starts_with("NOT");) text = trim_start(text.substr(3));
  return text;
}

bool starts_combination(std::string_view text) {
  const std::string_view rest = after_nots(text);
  return !rest.empty() && kOpeners.find(rest[0]) != std::string_view::npos;
}

Result<Filter> simple_or_unknown(const Scanner& words, const FilterSyntax& syntax) {
  Result<Filter> filter = parse_simple_filter(words, syntax.today);
  if (filter || !syntax.keeps_unknown) return filter;
  return Filter{.test = Filter::Test::unknown,
                .operand = {words.offset(), words.offset() + words.rest().size()}};
}

class CombinationParser {
 public:
  CombinationParser(std::string_view text, const FilterSyntax& syntax)
      : text_(text),
        rest_(trim_start(text)),
        syntax_(syntax),
        opener_(after_nots(text)[0]),
        closer_(kClosers[kOpeners.find(opener_)]) {}

  Result<Filter> parse() {
    VC_TRY(Filter filter, chain(0));
    if (!rest_.empty()) return missing_operator();
    return filter;
  }

 private:
  std::size_t offset() const { return text_.size() - rest_.size(); }

  bool take(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    rest_ = trim_start(rest_.substr(token.size()));
    return true;
  }

  Error missing_operator() const {
    return mistake(
        offset(), "Expected an operator, or the end of the group.",
        fmt::format("Join filters with AND, OR or XOR in capitals, and close each {} with {}.",
                    opener_, closer_));
  }

  Result<Filter> chain(std::size_t level) {
    if (level == std::size(kOperators)) return operand();
    Filter joined{.test = kOperators[level].test};
    do {
      VC_TRY(Filter part, chain(level + 1));
      joined.parts.push_back(std::move(part));
    } while (take(kOperators[level].word));
    return std::move(joined.parts.size() == 1 ? joined.parts[0] : joined);
  }

  Result<Filter> operand() {
    bool negated = false;
    while (take("NOT")) negated = !negated;
    if (!take({&opener_, 1})) {
      return mistake(offset(),
                     fmt::format("Expected a filter between {} and {}.", opener_, closer_),
                     "Put each filter of the line between the same kind of brackets.");
    }
    VC_TRY(Filter filter, after_nots(rest_).starts_with(opener_) ? group() : leaf());
    filter.negated = filter.negated != negated;
    return filter;
  }

  Result<Filter> group() {
    if (++depth_ > limits::kExpressionDepth) return too_deep();
    VC_TRY(Filter filter, chain(0));
    --depth_;
    if (!take({&closer_, 1})) return missing_operator();
    return filter;
  }

  // A filter's own text may hold brackets, so only what follows a closer shows whether it ends one.
  bool ends_leaf(std::size_t closer) const {
    std::string_view after = trim_start(rest_.substr(closer + 1));
    for (std::size_t closed = 0; closed < depth_ && after.starts_with(closer_); ++closed) {
      after = trim_start(after.substr(1));
    }
    return after.empty() || std::ranges::any_of(kOperators, [after](const auto& each) {
             if (!equals_ignoring_ascii_case(after.substr(0, each.word.size()), each.word))
               return false;
             const std::string_view next = after.substr(each.word.size());
             return starts_combination(next) ||
                    (after.starts_with(each.word) && (next.empty() || next[0] == ' '));
           });
  }

  Result<Filter> leaf() {
    std::size_t end = rest_.find(closer_);
    while (end != std::string_view::npos && !ends_leaf(end)) end = rest_.find(closer_, end + 1);
    if (end == std::string_view::npos) {
      const std::size_t first = rest_.find(closer_);
      rest_ = trim_start(rest_.substr(first == std::string_view::npos ? rest_.size() : first + 1));
      return missing_operator();
    }
    auto unclosed = std::ranges::count(rest_.substr(0, end), opener_) -
                    std::ranges::count(rest_.substr(0, end), closer_);
    for (; unclosed > 0 && end + 1 < rest_.size() && rest_[end + 1] == closer_; --unclosed) ++end;
    const Scanner words(rest_.substr(0, end), offset());
    rest_ = trim_start(rest_.substr(end + 1));
    return simple_or_unknown(words, syntax_);
  }

  std::string_view text_;
  std::string_view rest_;
  const FilterSyntax& syntax_;
  char opener_;
  char closer_;
  std::size_t depth_ = 0;
};

}  // namespace

Result<Filter> parse_filter(std::string_view statement, const FilterSyntax& syntax) {
  if (starts_combination(statement)) return CombinationParser(statement, syntax).parse();
  return simple_or_unknown(Scanner(statement), syntax);
}

}  // namespace vc::query::tasks
