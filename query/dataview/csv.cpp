#include "query/dataview/csv.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/files/note_file.h"
#include "query/dataview/syntax/tokens.h"
#include "query/dataview/values/fields.h"
#include "query/dataview/values/record.h"
#include "vault/reader.h"

namespace vc::query::dataview {
namespace {

// RFC 4180, with empty lines and those that start with '#' left out.
class CsvLines {
 public:
  explicit CsvLines(std::string_view text) : rest_(without_bom(text)) {
    if (rest_.starts_with("sep=")) take_until("\r\n");  // a spreadsheet's hint
    skip_to_data();
    const std::string_view head = rest_.substr(0, rest_.find_first_of("\r\n"));
    ends_ += std::ranges::max(std::string_view(",;\t|"), {},
                              [&](char separator) { return std::ranges::count(head, separator); });
  }

  bool done() const { return rest_.empty(); }

  std::vector<std::string> next() {
    std::vector<std::string> cells = {next_cell()};
    while (rest_.starts_with(ends_.back())) {
      rest_.remove_prefix(1);
      cells.push_back(next_cell());
    }
    skip_to_data();
    return cells;
  }

 private:
  std::string_view take_until(std::string_view stops) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string next_cell() {
    std::string cell;
    while (rest_.starts_with('"')) {
      rest_.remove_prefix(1);
      cell += take_until("\"");
      rest_.remove_prefix(rest_.empty() ? 0 : 1);
      if (rest_.starts_with('"')) cell += '"';
    }
    cell += take_until(ends_);
    return cell;
  }

  void skip_to_data() {
    while (!rest_.empty() && contains("\r\n#", rest_.substr(0, 1))) {
      if (take_until("\r\n").empty()) rest_.remove_prefix(1);
    }
  }

  std::string_view rest_;
  std::string ends_ = "\r\n";  // of a cell; the last is the separator
};

Value csv_value(std::string cell, const Origin& origin) {
  if (cell.empty()) return {};
  const std::string_view trimmed = trim(cell);
  double number = 0;
  const auto read = std::from_chars(trimmed.data(), trimmed.data() + trimmed.size(), number);
  if (read.ec == std::errc() && read.ptr == trimmed.data() + trimmed.size() &&
      std::isfinite(number)) {
    return Value::number(number);
  }
  if (cell == "true" || cell == "TRUE") return Value::boolean(true);
  if (cell == "false" || cell == "FALSE") return Value::boolean(false);
  return typed_property(Value::text(std::move(cell)), origin);
}

}  // namespace

Result<List> read_csv(const notes::IndexedFile& file, Pages& pages) {
  const Context& context = pages.context();
  VC_TRY(const policy::ReadPath path, context.reader.gate().known_for_read(file.path));
  VC_TRY(const notes::NoteFile read, notes::NoteFile::read(context.reader, path));
  VC_TRY(const std::string_view text, read.readable_text());
  CsvLines lines(text);
  std::vector<std::string> keys = lines.next();
  for (std::string& key : keys) key = std::string(trim(key));
  std::vector<std::string> twins(keys.size());
  std::ranges::transform(keys, twins.begin(), twin_of);
  List rows;
  while (!lines.done() && context.budget.step() && context.budget.allows_rows(rows.size())) {
    std::vector<std::string> cells = lines.next();
    if (cells.size() == 1 && trim(cells[0]).empty()) continue;
    Members members;
    for (std::size_t column = 0; column < std::min(keys.size(), cells.size()); ++column) {
      const Value value = csv_value(std::move(cells[column]), {pages.targets(), file.path});
      members.emplace_back(keys[column], value);
      if (twins[column] != keys[column]) members.emplace_back(twins[column], value);
    }
    rows.push_back(object_of(std::move(members)));
  }
  return rows;
}

}  // namespace vc::query::dataview
