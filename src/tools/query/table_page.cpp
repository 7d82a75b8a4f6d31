#include "src/tools/query/table_page.h"

#include <algorithm>
#include <span>
#include <unordered_set>

#include "base/limits.h"
#include "base/text/unicode.h"
#include "src/tools/core/cursor.h"

namespace vc::tools {
namespace {

using query::Table;
using query::Value;

constexpr std::size_t kCharactersInTablePage = limits::kReplyCharacters - 1000;
constexpr std::string_view kCutShort =
    "A value is too long for one reply, so its text is cut short.";

Json row_to_json(const Table& table, const query::Row& row) {
  Json fields = Json::object();
  if (!row.path.empty()) fields["path"] = row.path;
  if (row.line > 0) fields["line"] = row.line;
  if (row.group) fields["group"] = table.json(*row.group);
  Json& cells = fields["cells"] = Json::array();
  for (const Value& cell : row.cells) cells.push_back(table.json(cell));
  return fields;
}

// Those of all rows, and of the groups on this page.
Json summaries_to_json(const Table& table) {
  std::unordered_set<std::string> groups;
  for (const query::Row& row : table.rows) {
    if (row.group && !table.summaries.empty()) groups.insert(table.text(*row.group));
  }
  Json listed = Json::array();
  for (const query::Summary& summary : table.summaries) {
    if (summary.group && !groups.contains(table.text(*summary.group))) continue;
    Json& entry = listed.emplace_back();
    entry["column"] = summary.column;
    entry["name"] = summary.name;
    if (summary.group) entry["group"] = table.json(*summary.group);
    entry["value"] = table.json(summary.value);
  }
  return listed;
}

Json page_to_json(const Table& table, TableFormat format, std::size_t offset) {
  Json fields = Json::object();
  if (!table.views.empty()) {
    fields["view"] = table.view;
    fields["views"] = table.views;
  }
  fields["columns"] = Json::array();
  for (const query::Column& column : table.columns) {
    fields["columns"].push_back({{"id", column.id}, {"name", column.name}});
  }
  if (format == TableFormat::rows) {
    Json& rows = fields["rows"] = Json::array();
    for (const query::Row& row : table.rows) rows.push_back(row_to_json(table, row));
  } else {
    fields["text"] = format == TableFormat::csv ? to_csv(table) : to_markdown(table);
  }
  if (Json listed = summaries_to_json(table); !listed.empty())
    fields["summaries"] = std::move(listed);
  fields["totalCount"] = table.total;
  for (const query::Problems::Entry& problem : table.problems.entries()) {
    Json& entry = fields["problems"].emplace_back();
    if (!problem.path.empty()) entry["path"] = problem.path;
    entry["detail"] = problem.detail;
    entry["count"] = problem.count;
  }
  const std::size_t next = offset + table.rows.size();
  if (!table.rows.empty() && next < table.total) fields["nextCursor"] = make_cursor(next);
  return fields;
}

std::size_t weight_of(const query::Row& row) {
  std::size_t weight = row.item.size() + (row.group ? row.group->weight() : 0);
  for (const Value& cell : row.cells) weight += cell.weight();
  return weight;
}

// Turns each value of the first row and the summaries that is longer than this into its beginning.
void cut_values(Table& table, std::size_t characters, query::Budget& budget) {
  const auto cut_text = [&](std::string& text) {
    const std::size_t kept = first_characters(text, characters).size();
    if (kept == text.size()) return false;
    text.replace(kept, text.size(), "…");
    if (std::ranges::count(table.problems.entries(), kCutShort, &query::Problems::Entry::detail) ==
        0) {
      table.problems.add(kCutShort);
    }
    return true;
  };
  const auto cut = [&](Value& value) {
    if (!budget.step(value.weight())) return;
    std::string text =
        value.is(query::Kind::text) ? std::string(value.as_text()) : dump_json(table.json(value));
    if (cut_text(text)) value = Value::text(std::move(text));
  };
  for (query::Row& row : std::span(table.rows).first(table.rows.empty() ? 0 : 1)) {
    std::ranges::for_each(row.cells, cut);
    if (row.group) cut(*row.group);
    cut_text(row.item);
  }
  for (query::Summary& summary : table.summaries) {
    cut(summary.value);
    if (summary.group) cut(*summary.group);
  }
}

}  // namespace

Result<Json> table_page(Table table, TableFormat format, std::size_t offset,
                        query::Budget& budget) {
  // What weighs more than this cannot fit, and is not worth spelling out to see.
  constexpr std::size_t kMostWeight = 32 * limits::kReplyCharacters;
  constexpr std::size_t kShortestCut = 20;
  table.views.resize(std::min(table.views.size(), limits::kListedEntries));
  std::size_t weight = 0;
  for (const query::Summary& summary : table.summaries) weight += summary.value.weight();
  std::size_t kept = 0;
  while (kept < table.rows.size() && (weight += weight_of(table.rows[kept])) < kMostWeight) ++kept;
  std::size_t longest = kCharactersInTablePage;
  if (kept == 0 && weight >= kMostWeight) cut_values(table, longest, budget);
  table.rows.resize(std::min(table.rows.size(), std::max<std::size_t>(kept, 1)));

  while (true) {
    VC_CHECK(budget.check());
    Json fields = page_to_json(table, format, offset);
    const std::size_t size = count_characters(dump_json(fields));
    if (size <= kCharactersInTablePage || longest < kShortestCut) return fields;
    if (table.rows.size() > 1) {
      const std::size_t share = table.rows.size() * (kCharactersInTablePage * 19 / 20) / size;
      table.rows.resize(std::max<std::size_t>(share, 1));
    } else {
      cut_values(table, longest /= 2, budget);
    }
  }
}

}  // namespace vc::tools
