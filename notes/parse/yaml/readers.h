// The two YAML readers. Both take the bytes `yaml` of `text`, which end with a line break, and
// where both answer they give the same tree. Neither looks for repeated keys.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "base/result.h"
#include "notes/parse/yaml/node.h"

namespace vc::notes {

// For what nearly all notes hold: top-level keys with one-line scalars, one-line [lists] or block
// lists of those, and comments. Nothing for anything else, valid or not.
std::optional<YamlNode> read_simple_yaml(std::string_view text, Range yaml);

// Any YAML, through yaml-cpp. An empty document is an empty map.
Result<YamlNode> read_any_yaml(std::string_view text, Range yaml);

// By whichever reader suits. Fails unless it is a mapping with unique keys, within the limit.
Result<YamlNode> read_yaml_mapping(std::string_view text, Range yaml);

// frontmatter_invalid, naming the line of `text` that holds the byte `at`.
Error invalid_yaml(std::string_view text, std::size_t at, std::string_view cause);

}  // namespace vc::notes
