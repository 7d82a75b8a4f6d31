// Edits of a table's rows.
#include <fmt/core.h>

#include <algorithm>

#include "base/json.h"
#include "notes/edit/section_parts.h"
#include "notes/parse/characters.h"
#include "notes/parse/line_syntax.h"

namespace vc::notes {

using namespace chars;

namespace {

Error table_rows_rejected(std::string message) {
  return {Errc::patch_rejected, std::move(message),
          R"(Send one row, as ["a", "b"], or several, as [["a", "b"], ["c", "d"]].)"};
}

std::string table_cell_text(std::string_view cell) {
  const std::string bare_bars = replace_all(cell, "\\|", "|");
  return with_line_breaks(replace_all(bare_bars, "|", "\\|"), "<br>");
}

Result<std::string> table_row_text(const Json& row, std::size_t columns) {
  const auto is_text = [](const Json& cell) { return cell.is_string(); };
  if (!row.is_array() || !std::all_of(row.begin(), row.end(), is_text)) {
    return table_rows_rejected("A table row must be an array of strings.");
  }
  if (row.size() != columns) {
    return table_rows_rejected(fmt::format("The table has {}, but a row has {}.",
                                           counted(columns, "column"),
                                           counted(row.size(), "cell")));
  }
  std::string text = "|";
  for (const Json& cell : row)
    text += ' ' + table_cell_text(cell.get_ref<const std::string&>()) + " |";
  return text;
}

// New rows are quoted and indented as the delimiter row is.
std::string_view table_margin(const Note& note, const Table& table) {
  const std::size_t delimiter = line_begin(note.text(), table.header_end);
  return note.text({delimiter, skip(note.text(), delimiter, line_syntax::is_margin)});
}

// The lines of `content` without their margins, if it is only rows, and no table of its own.
std::vector<std::string_view> bare_rows(std::string_view content) {
  std::vector<std::string_view> rows = split_lines(trim(content));
  for (std::string_view& row : rows) {
    row = trim_end(row.substr(skip(row, 0, line_syntax::is_margin)));
    if (!row.starts_with('|') || line_syntax::table_delimiter_columns(row) > 0) return {};
  }
  return rows;
}

}  // namespace

std::optional<Splice> join_table(const Note& note, Range target, std::string_view content,
                                 PatchOperation operation) {
  const std::vector<std::string_view> rows = bare_rows(content);
  if (rows.empty() || operation == PatchOperation::replace) return std::nullopt;
  const bool appends = operation == PatchOperation::append;
  const std::size_t first = trim_range(note.text(), target).begin;
  const Table* chosen = nullptr;
  for (const Table& table : note.tables()) {
    const bool is_there = appends ? target.contains(table.range.begin) : table.range.begin == first;
    if (is_there && line_syntax::table_row_columns(rows[0]) == table.columns) chosen = &table;
  }
  if (chosen == nullptr) return std::nullopt;
  const std::size_t at = appends ? end_of_rows(note, *chosen) : chosen->header_end;
  Splice splice{{at, at}, ""};
  for (const std::string_view row : rows) {
    splice.text.append(note.line_break()).append(table_margin(note, *chosen)).append(row);
  }
  if (at == note.text().size() && ends_in_line_break(content)) splice.text += note.line_break();
  return splice;
}

Error no_table_error() {
  return {Errc::patch_rejected,
          "JSON content is table rows, but the section does not begin with a table.",
          "Send Markdown, with contentType \"markdown\"; or target the table's own heading or id."};
}

std::size_t end_of_rows(const Note& note, const Table& table) {
  const auto id = line_syntax::trailing_block_id(note.text(table.range));
  return id ? skip_back(note.text(), table.header_end, table.range.begin + id->begin - 1,
                        is_space_or_tab)
            : table.range.end;
}

Result<Splice> patch_table(const Note& note, Range target, const SectionPatch& patch) {
  const std::string_view text = note.text();
  const std::size_t begin = trim_range(text, target).begin;
  const auto table = std::ranges::find(
      note.tables(), begin, [](const Table& candidate) { return candidate.range.begin; });
  if (table == note.tables().end() || begin == target.end) return no_table_error();

  VC_TRY(Json rows, parse_json(patch.content, Errc::patch_rejected));
  const bool clears = patch.operation == PatchOperation::replace && rows == Json::array();
  const bool is_several = rows.is_array() && !rows.empty() && rows[0].is_array();
  if (!clears && !is_several) rows = Json::array({std::move(rows)});

  const std::string_view margin = table_margin(note, *table);
  std::string added;
  for (const Json& row : rows) {
    VC_TRY(const std::string line, table_row_text(row, table->columns));
    added.append(note.line_break()).append(margin).append(line);
  }

  const std::size_t end = end_of_rows(note, *table);
  const std::size_t from = patch.operation == PatchOperation::append ? end : table->header_end;
  return Splice{{from, patch.operation == PatchOperation::prepend ? from : end}, std::move(added)};
}

}  // namespace vc::notes
