// The spelling of YAML scalars, shared by both readers and the editor.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notes/parse/yaml/node.h"

namespace vc::notes::yaml_syntax {

// The type of an unquoted scalar, by the YAML 1.2 core schema.
YamlKind plain_kind(std::string_view text);

// Just past the closing quote of the scalar that opens at `at`.
std::optional<std::size_t> quoted_end(std::string_view text, std::size_t at);

// The text of a quoted scalar, given with its quotes; nothing if an escape is invalid.
// `origins`, if given, receives for each byte of the result the part of `quoted` that spells it.
std::optional<std::string> unquote(std::string_view quoted, std::vector<Range>* origins = nullptr);

// Past whitespace and comments.
std::size_t skip_separation(std::string_view text, std::size_t at);

// Whether `text` would read back as the same string without quotes.
bool can_be_plain(std::string_view text, bool in_flow);

// Whether `text` is one line that needs no backslash escape.
bool is_printable_line(std::string_view text);

// What goes between the quotes.
std::string escape_double_quoted(std::string_view text);
std::string escape_single_quoted(std::string_view text);

}  // namespace vc::notes::yaml_syntax
