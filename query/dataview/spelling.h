// How a new name is written in each place of a query. All are notes::Spell functions.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vc::query::dataview {

using Spelling = std::optional<std::string>;

Spelling spell_string(std::string_view name);         // "a b"
Spelling spell_within_string(std::string_view path);  // of link("path#subpath")
Spelling spell_tag(std::string_view name);            // #a
Spelling spell_tag_string(std::string_view name);     // "#a"

Spelling spell_field(std::string_view key);       // a, or row["a b"]
Spelling spell_task_field(std::string_view key);  // the same, unless every task has such a field
Spelling spell_member(std::string_view key);      // .a, or ["a b"]
Spelling spell_task_member(std::string_view key);
// After FLATTEN or GROUP BY, where the field also names the result: row["a b"] AS "a b".
Spelling spell_naming_field(std::string_view key);

Spelling spell_line_key(std::string_view key);       // of `key:: value`
Spelling spell_bracketed_key(std::string_view key);  // of `[key:: value]`

// Whether every task has this field, whatever its text and its page say.
bool is_implicit_task_field(std::string_view key);

}  // namespace vc::query::dataview
