// One filter line of a Tasks query, which may combine others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/regex.h"
#include "base/result.h"
#include "query/tasks/dates.h"
#include "query/tasks/scanner.h"
#include "query/tasks/task.h"

namespace vc::query {
class Budget;
}  // namespace vc::query

namespace vc::query::tasks {

struct Filter {
  enum class Test : std::uint8_t {
    all,  // these three are of `parts`
    any,
    odd,
    has,
    invalid_date,
    in_dates,
    in_ranks,  // of a priority or a status type
    includes,
    matches,
    unknown,  // what could not be parsed, where that is allowed
  };

  Test test = Test::all;
  Property property = Property::description;
  bool negated = false;
  std::vector<Filter> parts{};
  DateRange dates{};
  int first_rank = 0;
  int last_rank = 0;
  std::string text{};  // to look for, with its case folded
  std::optional<Regex> regex{};
  Range operand{};  // the bytes of that text or pattern in the statement
};

struct FilterSyntax {
  LocalDate today;
  // For finding references: a part that is wrong, or a script, does not hide the other parts.
  bool keeps_unknown = false;
};

// Fails with a mistake(), query_unsupported or limit_exceeded.
Result<Filter> parse_filter(std::string_view statement, const FilterSyntax& syntax);
// The same for one that has no AND, OR, XOR or NOT.
Result<Filter> parse_simple_filter(Scanner words, LocalDate today);

// For `filter by function` and its like.
Error needs_javascript(std::size_t offset, std::string_view instead);

bool uses_dependencies(const Filter& filter);
bool passes(const Task& task, const Filter& filter, const Dependencies& open, Budget& budget);

}  // namespace vc::query::tasks
