#include "query/table.h"

#include <algorithm>
#include <cmath>

#include "base/json.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/indexed_file.h"
#include "notes/search/logic/coercion.h"

namespace vc::query {
namespace {

Json number_json(double number) {
  return std::isfinite(number) ? notes::from_js_number(number) : Json(number_text(number));
}

std::string on_one_line(std::string_view text) {
  return with_line_breaks(text, "<br>");
}

void append_markdown_cell(std::string& out, std::string_view text) {
  out += ' ';
  std::size_t backslashes = 0;
  for (const char c : on_one_line(text)) {
    if (c == '|') out.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    out += c;
  }
  out += " |";
}

void append_markdown_head(std::string& out, const Table& table) {
  if (table.shape != Shape::table || table.columns.empty()) return;
  out += '|';
  for (const Column& column : table.columns) append_markdown_cell(out, column.name);
  out += "\n|";
  for (std::size_t column = 0; column < table.columns.size(); ++column) out += " --- |";
  out += '\n';
}

std::string csv_field(std::string text, bool is_number = false) {
  const std::string_view start = trim_start(text).substr(0, 1);
  const bool runs = (!start.empty() && contains("=+-@", start)) || text.starts_with('\t') ||
                    text.starts_with('\r');
  if (runs && !is_number) text.insert(0, 1, '\'');
  // Where the semicolon separates, an unquoted one would start a cell.
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  return '"' + replace_all(text, "\"", "\"\"") + '"';
}

}  // namespace

std::string plain_text(const Value& value) {
  switch (value.kind()) {
    case Kind::boolean:
      return value.as_boolean() ? "true" : "false";
    case Kind::number:
      return number_text(value.as_number());
    case Kind::text:
    case Kind::error:
      return std::string(value.as_text());
    case Kind::date:
      return date_text(value.as_date());
    case Kind::link:
      return link_text(value.as_link());
    case Kind::file:
      return std::string(value.as_file().path);
    case Kind::list: {
      std::vector<std::string> parts;
      for (const Value& item : value.as_list()) parts.push_back(plain_text(item));
      return join(parts, ", ");
    }
    case Kind::custom:
      return value.as<Custom>()->text();
    default:
      return {};
  }
}

void Problems::add(std::string_view detail, std::string_view path) {
  constexpr std::size_t kKinds = 20;
  constexpr std::size_t kDetailCharacters = 400;
  detail = first_characters(detail, kDetailCharacters);
  if (const auto known = std::ranges::find(entries_, detail, &Entry::detail);
      known != entries_.end()) {
    ++known->count;
  } else if (entries_.size() > kKinds) {
    ++entries_.back().count;
  } else {
    entries_.push_back(
        {std::string(entries_.size() < kKinds ? detail : "Other problems."), std::string(path)});
  }
}

std::string Table::text(const Value& value) const {
  if (value.is_error()) return "Error: " + plain_text(value);
  return text_of != nullptr ? text_of(value) : plain_text(value);
}

Json Table::json(const Value& value) const {
  switch (value.kind()) {
    case Kind::null:
      return nullptr;
    case Kind::boolean:
      return value.as_boolean();
    case Kind::number:
      return number_json(value.as_number());
    case Kind::duration:
      return text(value);
    case Kind::list: {
      Json items = Json::array();
      for (const Value& item : value.as_list()) items.push_back(json(item));
      return items;
    }
    case Kind::object: {
      Json members = Json::object();
      for (const auto& [key, item] : value.as_object()) append_member(members, key, json(item));
      return members;
    }
    case Kind::error:
      return Json::object({{"error", value.as_text()}});
    default:
      return plain_text(value);
  }
}

std::string to_markdown(const Table& table) {
  std::string out;
  std::optional<std::string> group;
  if (table.rows.empty() || !table.rows.front().group) append_markdown_head(out, table);
  for (const Row& row : table.rows) {
    if (row.group) {
      std::string key = row.group->is_null() ? "" : on_one_line(table.text(*row.group));
      if (key != group) {
        out.append(out.empty() ? "#### " : "\n#### ").append(key.empty() ? "None" : key) += "\n\n";
        append_markdown_head(out, table);
        group = std::move(key);
      }
    }
    if (table.shape == Shape::list) {
      if (row.item.empty()) continue;  // shown within another row's
      out += row.item;
    } else {
      out += '|';
      for (const Value& cell : row.cells) append_markdown_cell(out, table.text(cell));
    }
    out += '\n';
  }
  return out;
}

std::string to_csv(const Table& table) {
  const auto field = [&](const Value& value) {
    return value.is_null() ? std::string() : csv_field(table.text(value), value.is(Kind::number));
  };
  const bool grouped = !table.rows.empty() && table.rows.front().group;
  std::vector<std::string> fields;
  if (grouped) fields.emplace_back("Group");
  for (const Column& column : table.columns) fields.push_back(csv_field(column.name));
  std::string out = join(fields, ",") + "\r\n";
  for (const Row& row : table.rows) {
    fields.clear();
    if (grouped) fields.push_back(field(row.group.value_or(Value())));
    for (const Value& cell : row.cells) fields.push_back(field(cell));
    out.append(join(fields, ",")) += "\r\n";
  }
  return out;
}

}  // namespace vc::query
