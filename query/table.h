// The one result of all query languages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "query/value.h"

namespace vc::query {

struct Column {
  std::string id;
  std::string name;
};

struct Row {
  std::string_view path{};       // of its file in the index; empty if it has none
  std::size_t line = 0;          // of its task, from 1; 0 if it is none
  std::optional<Value> group{};  // its group's key, if the rows are grouped
  List cells{};                  // one for each column
  std::string item{};            // in a list: its whole Markdown, such as "- [ ] a", unterminated
};

struct Summary {
  std::string column;  // the id
  std::string name;    // such as "Sum"
  Value value;
  std::optional<Value> group{};  // absent for the summary of all rows
};

// What went wrong without stopping the query. Like problems are counted, not repeated.
class Problems {
 public:
  struct Entry {
    std::string detail;
    std::string path;  // the first file that had it, if any
    std::size_t count = 1;
  };

  // Past a few kinds, the rest are counted in one last entry.
  void add(std::string_view detail, std::string_view path = {});
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

enum class Shape : std::uint8_t { table, list };

// Its values may point into the index, so it must not outlive the view that it came from.
struct Table {
  std::string view{};  // of a base: the one that ran, and all of them
  std::vector<std::string> views{};
  std::vector<Column> columns{};
  std::vector<Row> rows{};  // those in the context's window, groups flattened
  std::size_t total = 0;    // after the query's own limit, whatever the window
  std::vector<Summary> summaries{};
  Problems problems{};

  // As Markdown: a table of the cells, or each row's `item`. Each group goes under its key.
  Shape shape = Shape::table;
  // How the language prints a value: for Markdown and CSV, and for a duration in JSON.
  std::string (*text_of)(const Value& value) = nullptr;
  // Whatever else the values borrow from, such as the parsed query.
  std::shared_ptr<const void> keeps{};

  // By `text_of`; without one, as plainly as can be.
  std::string text(const Value& value) const;
  Json json(const Value& value) const;
};

// Null, a duration and an object are empty; a list is its members between commas.
std::string plain_text(const Value& value);

// No cell can break the table. Without rows, a table is its heading and a list is empty.
std::string to_markdown(const Table& table);

// RFC 4180, with the group's key first if there is one. A text that a spreadsheet would run as a
// formula gets an apostrophe before it.
std::string to_csv(const Table& table);

}  // namespace vc::query
