#include "query/bases/arrangement.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "base/text/unicode.h"
#include "query/bases/evaluate/dates.h"
#include "query/bases/evaluate/values.h"

namespace vc::query::bases {
namespace {

struct SortColumn {
  std::vector<SortValue> keys{};
  bool descending = false;
  bool mixed = false;  // amounts beside other types, which together have no consistent order
};

SortColumn sort_column(const List& values, bool descending, bool is_property, Budget& budget) {
  SortColumn column{.descending = descending};
  Kind first = Kind::null;
  bool differ = false;
  bool has_amounts = false;
  for (const Value& value : values) {
    if (first == Kind::null) first = value.kind();
    differ = differ || (!value.is_null() && !value.is(first));
    has_amounts = has_amounts || SortValue{value.kind()}.has_amount();
  }
  column.mixed = differ && has_amounts;
  const bool is_checkbox = is_property && first == Kind::boolean && !differ;
  column.keys.reserve(values.size());
  double bytes = 0;
  for (const Value& value : values) {
    bytes += static_cast<double>(value.weight());
    const bool fits = budget.step() && budget.room_for(bytes);
    const Value& counted = is_checkbox && value.is_null() ? Value::boolean(false) : value;
    column.keys.push_back(fits ? SortValue::of(counted, column.mixed) : SortValue());
  }
  return column;
}

// Positions in sorted order, at least as far as `wanted`. Ties keep their order.
std::vector<std::size_t> sorted_positions(const std::vector<SortColumn>& columns,
                                          std::size_t wanted) {
  std::vector<std::size_t> order(columns.front().keys.size());
  std::iota(order.begin(), order.end(), 0);
  const auto before = [&](std::size_t a, std::size_t b) {
    for (const SortColumn& column : columns) {
      const int sign = compare_for_sort(column.keys[a], column.keys[b], column.descending);
      if (sign != 0) return sign < 0;
    }
    return a < b;
  };
  if (wanted >= order.size() || std::ranges::any_of(columns, &SortColumn::mixed)) {
    std::ranges::stable_sort(order, before);
  } else {
    const auto last = order.begin() + static_cast<std::ptrdiff_t>(wanted);
    std::ranges::nth_element(order, last, before);
    std::sort(order.begin(), last, before);
  }
  return order;
}

// Equal for the values of one group.
std::string group_identity(const Value& value, LinkTargets& links) {
  if (is_empty(value)) return {};
  if (value.is(Kind::list)) {
    std::string identity = "[";
    for (const Value& item : value.as_list()) identity.append(group_identity(item, links)) += '\0';
    return identity + "]";
  }
  if (value.is(Kind::link)) {
    const notes::IndexedFile* target = links.resolve(value.as_link());
    return fmt::format("L{}", target != nullptr ? target->path : value.as_link().path);
  }
  return "=" + to_nfc(to_text(value));
}

Value listed_group(const notes::YamlNode& node, std::string_view from) {
  if (node.kind == notes::YamlKind::null) return {};
  if (auto link = parse_wikilink(node.text, from)) return Value::link(std::move(*link));
  if (const auto date = parse_date(node.text)) return Value::date(*date);
  if (node.is_scalar()) return Value::borrowed(node.text);
  List items;
  for (const notes::YamlNode& item : node.children) items.push_back(listed_group(item, from));
  return Value::list(std::move(items));
}

}  // namespace

List column_values(const Id& id, std::span<const notes::IndexedFile* const> rows,
                   Evaluator& evaluator, Problems& problems) {
  const Node expression = id.expression();
  List values;
  values.reserve(rows.size());
  for (const notes::IndexedFile* file : rows) {
    evaluator.set_row(file);
    Value& value = values.emplace_back(evaluator.evaluate(expression));
    if (!value.is_error()) continue;
    problems.add(fmt::format("{} failed, and counts as empty: {}", id.written, value.as_text()),
                 file->path);
    value = {};
  }
  return values;
}

void sort_rows(notes::IndexedFiles& rows, const View& view, std::size_t wanted,
               Evaluator& evaluator, Problems& problems) {
  Budget& budget = evaluator.context().budget;
  const std::vector<SortKey> by_name = {{Id::of("file.name")}};
  std::vector<SortColumn> columns;
  for (const SortKey& key : view.sort.empty() ? by_name : view.sort) {
    const std::size_t keys = (columns.size() + 1) * rows.size();
    if (!budget.room_for(static_cast<double>(keys * sizeof(SortValue)))) return;
    columns.push_back(sort_column(column_values(key.id, rows, evaluator, problems), key.descending,
                                  key.id.root == Form::note, budget));
  }
  notes::IndexedFiles sorted;
  sorted.reserve(rows.size());
  for (const std::size_t at : sorted_positions(columns, wanted)) sorted.push_back(rows[at]);
  rows = std::move(sorted);
}

std::vector<Group> group_rows(const notes::IndexedFiles& rows, const View& view,
                              Evaluator& evaluator, Problems& problems) {
  Budget& budget = evaluator.context().budget;
  const List values = column_values(view.group_by->id, rows, evaluator, problems);
  std::unordered_map<std::string, std::size_t> positions;
  List keys;
  std::vector<notes::IndexedFiles> members;
  for (std::size_t at = 0; at < rows.size() && budget.step(1 + (values[at].weight() / 64)); ++at) {
    const auto [entry, is_new] =
        positions.try_emplace(group_identity(values[at], evaluator.links()), keys.size());
    if (is_new) {
      keys.push_back(is_empty(values[at]) ? Value() : values[at]);
      members.emplace_back();
    }
    members[entry->second].push_back(rows[at]);
  }

  std::vector<std::size_t> order;
  if (view.group_order) {
    evaluator.set_row(nullptr);
    for (const notes::YamlNode& listed : *view.group_order) {
      const Value key = listed_group(listed, evaluator.here());
      const auto found = positions.extract(group_identity(key, evaluator.links()));
      if (found) order.push_back(found.mapped());
    }
  } else {
    order = sorted_positions({sort_column(keys, view.group_by->descending, false, budget)},
                             keys.size());
    if (view.type == "kanban") {
      std::ranges::stable_partition(order, [&](std::size_t at) { return keys[at].is_null(); });
    }
  }
  std::vector<Group> groups;
  groups.reserve(order.size());
  for (const std::size_t at : order) groups.push_back({keys[at], std::move(members[at])});
  return groups;
}

}  // namespace vc::query::bases
