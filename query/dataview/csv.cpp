#include "query/dataview/csv.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <tuple>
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

// RFC 4180, with empty lines and those that start with '#' left out. Lines end in LF.
class CsvLines {
 public:
  CsvLines(std::string_view text, char separator) : rest_(text), ends_{'\n', separator} {
    skip_to_data();
  }

  bool done() const { return rest_.empty(); }
  bool has_open_quote() const { return has_open_quote_; }
  // Whether a line that was left out has cells, and so may be meant as a row.
  bool has_commented_row() const { return has_commented_row_; }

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
      has_open_quote_ = rest_.empty();
      rest_.remove_prefix(rest_.empty() ? 0 : 1);
      if (rest_.starts_with('"')) cell += '"';
    }
    cell += take_until(ends_);
    return cell;
  }

  void skip_to_data() {
    while (rest_.starts_with('\n') || rest_.starts_with('#')) {
      const std::string_view comment = take_until("\n");
      has_commented_row_ |= comment.find(ends_.back()) != std::string_view::npos;
      if (comment.empty()) rest_.remove_prefix(1);
    }
  }

  std::string_view rest_;
  std::string ends_;  // of a cell; the last is the separator
  bool has_open_quote_ = false;
  bool has_commented_row_ = false;
};

// The one that gives most of the first lines as many cells as the header, and then the most cells.
// Of equals the comma is last, since text and decimals hold it more often than the others.
char likely_separator(std::string_view text) {
  constexpr std::size_t kSampledLines = 20;
  const auto fit = [&](char separator) {
    CsvLines lines(text, separator);
    const std::size_t width = lines.next().size();
    std::size_t alike = 0;
    for (std::size_t line = 0; line < kSampledLines && !lines.done(); ++line) {
      if (lines.next().size() == width) ++alike;
    }
    // Without a separator in the header there is one column, and the comma stands.
    return std::tuple(width > 1, width > 1 ? alike : 0, width, width == 1 && separator == ',');
  };
  return std::ranges::max(std::string_view("\t;|,"), {}, fit);
}

CsvLines lines_of_csv(std::string_view text) {
  constexpr std::string_view kHint = "sep=";  // a spreadsheet's first line
  const std::string_view hint = text.starts_with(kHint) ? text.substr(0, text.find('\n')) : "";
  text.remove_prefix(hint.size());
  return {text, hint.size() == kHint.size() + 1 ? hint.back() : likely_separator(text)};
}

bool repeats_a_column(std::vector<std::string> keys) {
  std::erase(keys, "");
  std::ranges::sort(keys);
  return std::ranges::adjacent_find(keys) != keys.end();
}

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

Result<List> read_csv(const notes::IndexedFile& file, Pages& pages, Problems& problems) {
  const Context& context = pages.context();
  VC_TRY(const policy::ReadPath path, context.reader.gate().known_for_read(file.path));
  VC_TRY(const notes::NoteFile read, notes::NoteFile::read(context.reader, path));
  VC_TRY(const std::string_view saved, read.readable_text());
  const std::string text = with_line_breaks(without_bom(saved), "\n");
  CsvLines lines = lines_of_csv(text);
  std::vector<std::string> keys = lines.next();
  for (std::string& key : keys) key = std::string(trim(key));
  if (repeats_a_column(keys))
    problems.add("Two columns have one name, so only the last is read.", file.path);
  std::vector<std::string> twins(keys.size());
  std::ranges::transform(keys, twins.begin(), twin_of);
  List rows;
  while (!lines.done() && context.budget.step() && context.budget.allows_rows(rows.size())) {
    std::vector<std::string> cells = lines.next();
    if (cells.size() == 1 && trim(cells[0]).empty()) continue;
    while (cells.size() > keys.size() && trim(cells.back()).empty()) cells.pop_back();
    if (cells.size() > keys.size()) {
      problems.add(
          "A row has more cells than the first line has names, and loses the rest. That line must "
          "be the header, and a cell that holds the separator must start with a quote.",
          file.path);
    }
    Members members;
    for (std::size_t column = 0; column < std::min(keys.size(), cells.size()); ++column) {
      const Value value = csv_value(std::move(cells[column]), {pages.targets(), file.path});
      members.emplace_back(keys[column], value);
      if (twins[column] != keys[column]) members.emplace_back(twins[column], value);
    }
    rows.push_back(object_of(std::move(members)));
  }
  if (lines.has_open_quote())
    problems.add("A quote is never closed, so its cell runs to the end of the file.", file.path);
  if (lines.has_commented_row()) {
    problems.add("A line that starts with # is a comment. To keep it, quote its first cell.",
                 file.path);
  }
  return rows;
}

}  // namespace vc::query::dataview
