// Edits of a block that has an id, and of a table's rows.
#include <fmt/core.h>

#include <algorithm>

#include "base/json.h"
#include "notes/edit/section_parts.h"
#include "notes/parse/characters.h"
#include "notes/parse/line_syntax.h"

namespace vc {

using namespace chars;

namespace {

std::string_view without_final_line_breaks(std::string_view text) {
  return text.substr(0, skip_back(text, 0, text.size(), is_line_break));
}

bool starts_with_list_marker(std::string_view text) {
  return line_syntax::list_marker(text.substr(0, line_end(text, 0))) > 0;
}

// A callout's type is markup, as a task's box is, and so is its title if there is text below.
std::size_t after_callout_opening(const Note& note, Range text) {
  const std::string_view source = note.text().substr(0, text.end);
  const std::size_t close = source.find(']', text.begin);
  const bool is_quoted = contains(slice(source, {line_begin(source, text.begin), text.begin}), ">");
  if (!is_quoted || !slice(source, text).starts_with("[!") ||
      close >= line_end(source, text.begin)) {
    return text.begin;
  }
  if (const std::size_t below = next_line(source, close); below < text.end) {
    return skip(source, below, [](char c) { return c == '>' || is_space_or_tab(c); });
  }
  const std::size_t marks_end =
      skip(source, close + 1, [](char c) { return c == '+' || c == '-'; });
  const std::size_t title = skip(source, marks_end, is_space_or_tab);
  return title < text.end ? title : text.begin;
}

Splice edit_block_text(const Note& note, const Block& block, const SectionPatch& patch) {
  const bool brings_marker =
      starts_with_list_marker(patch.content) && starts_with_list_marker(note.text(block.range));
  const std::size_t begin =
      brings_marker ? block.range.begin : after_callout_opening(note, block.text);
  if (patch.operation == PatchOperation::prepend && !block.text.empty()) {
    return {{begin, begin}, with_line_breaks(patch.content, note.line_break())};
  }
  Splice splice{
      {patch.operation == PatchOperation::append ? block.text.end : begin, block.text.end},
      with_line_breaks(without_final_line_breaks(patch.content), note.line_break())};
  if (block.text.end + 1 == block.id.begin && !splice.text.empty()) splice.text += ' ';
  return splice;
}

Result<SectionEdit> create_block(const Note& note, const SectionPatch& patch) {
  if (patch.content_type == ContentType::json) return no_table_error();
  std::string_view id = patch.section.target;
  if (id.starts_with('^')) id.remove_prefix(1);
  if (!is_valid_block_id(id)) {
    return Error(Errc::invalid_arguments, quote(id) + " cannot be a block id.",
                 "Use only ASCII letters, digits, '-' and '_'.");
  }
  const std::string_view content = without_final_line_breaks(patch.content);
  if (trim(content).empty()) {
    return Error(Errc::patch_rejected,
                 "A new block cannot be empty: its id would name the one above.",
                 "Give the block some content.");
  }
  return SectionEdit{{append_to_note(note, fmt::format("\n{}\n\n^{}", content, id))},
                     std::string(id)};
}

Error table_rows_rejected(std::string message) {
  return {Errc::patch_rejected, std::move(message),
          R"(Send one row, as ["a", "b"], or several, as [["a", "b"], ["c", "d"]].)"};
}

std::string table_cell_text(std::string_view cell) {
  const std::string bare_bars = replace_all(cell, "\\|", "|");
  return replace_all(with_line_breaks(replace_all(bare_bars, "|", "\\|"), "<br>"), "\r", "<br>");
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

}  // namespace

Error no_table_error() {
  return {Errc::patch_rejected,
          "JSON content is table rows, but the section does not begin with a table.",
          "Send Markdown, with contentType \"markdown\"; or target the table's own heading or id."};
}

Result<Splice> patch_table(const Note& note, Range target, const SectionPatch& patch) {
  const std::string_view text = note.text();
  const std::size_t begin = trim(text, target).begin;
  const auto table = std::ranges::find(
      note.tables(), begin, [](const Table& candidate) { return candidate.range.begin; });
  if (table == note.tables().end() || begin == target.end) return no_table_error();

  VC_TRY(Json rows, parse_json(patch.content, Errc::patch_rejected));
  const bool clears = patch.operation == PatchOperation::replace && rows == Json::array();
  const bool is_several = rows.is_array() && !rows.empty() && rows[0].is_array();
  if (!clears && !is_several) rows = Json::array({std::move(rows)});

  // New rows are quoted and indented as the delimiter row is.
  const std::size_t delimiter = line_begin(text, table->header_end);
  const std::string_view margin = slice(
      text,
      {delimiter, skip(text, delimiter, [](char c) { return c == '>' || is_space_or_tab(c); })});
  std::string added;
  for (const Json& row : rows) {
    VC_TRY(const std::string line, table_row_text(row, table->columns));
    added.append(note.line_break()).append(margin).append(line);
  }

  // An id on the last row must stay at the table's end.
  std::size_t end = table->range.end;
  if (const auto id = line_syntax::trailing_block_id(note.text(table->range))) {
    end = skip_back(text, table->header_end, begin + id->begin - 1, is_space_or_tab);
  }
  const std::size_t from = patch.operation == PatchOperation::append ? end : table->header_end;
  return Splice{{from, patch.operation == PatchOperation::prepend ? from : end}, std::move(added)};
}

Result<SectionEdit> patch_block(const Note& note, const SectionPatch& patch) {
  const auto index = find_block(note, patch.section.target);
  if (!index) {
    const bool creates = patch.options.create_target_if_missing &&
                         index.error().code == Errc::section_target_missing;
    return creates ? create_block(note, patch) : index.error();
  }
  const Block& block = note.blocks()[*index];
  std::string id(note.text(block.id));
  if (patch.content_type == ContentType::json) {
    VC_TRY(Splice rows, patch_table(note, block.text, patch));
    return SectionEdit{{std::move(rows)}, std::move(id)};
  }
  VC_CHECK(check_content_is_new(note, block.text, patch));
  return SectionEdit{{edit_block_text(note, block, patch)}, std::move(id)};
}

}  // namespace vc
