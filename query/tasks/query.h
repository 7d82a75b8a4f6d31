// A whole Tasks query, parsed.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "query/tasks/filter.h"

namespace vc::query::tasks {

// What to sort or group by.
struct Ordering {
  Property property = Property::path;
  bool reversed = false;
  std::size_t tag = 0;  // which of a task's tags to sort by, from 0
};

struct Layout {
  std::set<notes::TaskField> hidden_fields;
  bool tags = true;
  bool tree = false;
  bool urgency = false;
};

struct Query {
  Filter filter;  // all of its parts
  std::vector<Ordering> sorting;
  std::vector<Ordering> grouping;
  std::optional<Ordering> columns;  // the outermost grouping
  std::optional<std::size_t> limit;
  std::optional<std::size_t> group_limit;
  Layout layout;
};

// Adds one instruction, whose placeholders have been filled in. Fails as parse_filter does.
Result<void> add_instruction(Query& query, std::string_view statement, const FilterSyntax& syntax);

struct QuerySurroundings {
  const notes::TaskSettings& settings;
  LocalDate today;
  const notes::IndexedFile* file = nullptr;  // that holds the query
};

// The global query, then the file's `TQ_` properties, then `source`, with presets and placeholders.
Result<Query> parse_query(std::string_view source, const QuerySurroundings& around);

}  // namespace vc::query::tasks
