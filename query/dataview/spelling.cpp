#include "query/dataview/spelling.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text/strings.h"
#include "notes/parse/inline_fields.h"
#include "query/dataview/syntax/tokens.h"

namespace vc::query::dataview {
namespace {

bool is_one_name(std::string_view key) {
  return !key.empty() && name_size(key) == key.size();
}

bool can_stand_bare(std::string_view key) {
  constexpr std::array<std::string_view, 7> kTaken = {"true", "false", "null",   "this",
                                                      "row",  "sort",  "without"};
  return is_one_name(key) && !is_reserved_word(key) &&
         std::ranges::find(kTaken, ascii_lower(key)) == kTaken.end();
}

Spelling spell_key(bool bracketed, std::string_view key) {
  if (!notes::can_write_field_key({.key = {}, .value = {}, .bracketed = bracketed}, key)) return {};
  return std::string(key);
}

}  // namespace

Spelling spell_string(std::string_view name) {
  return string_token(name);
}

Spelling spell_within_string(std::string_view path) {
  if (contains(path, "#")) return {};
  const std::string token = string_token(path);
  return token.substr(1, token.size() - 2);
}

Spelling spell_tag(std::string_view name) {
  std::string tag = "#" + std::string(name);
  return tag_size(tag) == tag.size() ? Spelling(std::move(tag)) : std::nullopt;
}

Spelling spell_tag_string(std::string_view name) {
  return string_token("#" + std::string(name));
}

Spelling spell_field(std::string_view key) {
  if (key == "file") return {};  // the implicit one hides it
  return can_stand_bare(key) ? std::string(key) : "row[" + string_token(key) + "]";
}

Spelling spell_task_field(std::string_view key) {
  return is_implicit_task_field(key) ? std::nullopt : spell_field(key);
}

Spelling spell_member(std::string_view key) {
  if (key == "file") return {};
  return is_one_name(key) ? "." + std::string(key) : "[" + string_token(key) + "]";
}

Spelling spell_task_member(std::string_view key) {
  return is_implicit_task_field(key) ? std::nullopt : spell_member(key);
}

Spelling spell_naming_field(std::string_view key) {
  if (key == "key" || key == "rows") return {};
  Spelling field = spell_field(key);
  if (field && *field != key) *field += " AS " + string_token(key);
  return field;
}

Spelling spell_line_key(std::string_view key) {
  return spell_key(false, key);
}

Spelling spell_bracketed_key(std::string_view key) {
  return spell_key(true, key);
}

bool is_implicit_task_field(std::string_view key) {
  constexpr std::array<std::string_view, 20> kFields = {
      "annotated", "checked",  "children", "completed", "fullyCompleted", "header", "line",
      "lineCount", "link",     "outlinks", "path",      "position",       "real",   "section",
      "status",    "subtasks", "symbol",   "tags",      "task",           "text"};
  return std::ranges::find(kFields, key) != kFields.end();
}

}  // namespace vc::query::dataview
