// YAML as a tree that remembers where each value stands in the note.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "base/text/splice.h"

namespace vc::notes {

// Scalars are typed by the YAML 1.2 core schema, so dates, `no` and `09:30` are strings.
enum class YamlKind : std::uint8_t { null, boolean, number, string, list, map };

enum class YamlStyle : std::uint8_t {
  plain,
  single_quoted,
  double_quoted,
  block,  // `|` and `>` scalars, `- item` lists and `key: value` maps
  flow,   // [lists] and {maps}
  alias,  // `*name`: a copy of the anchored node, whose children's ranges are the original's
};

// A tree is at most 64 deep, so walking it recursively is safe.
struct YamlNode {
  YamlKind kind = YamlKind::null;
  YamlStyle style = YamlStyle::plain;
  // Source bytes, with quotes and brackets, without anchor, tag and trailing comment. A value that
  // is left out has an empty range just after its ':' or '-'.
  Range range;
  std::string text;                // a scalar's decoded text; a number's as it is spelt
  std::vector<YamlNode> children;  // a list's items; a map's keys and values, alternating

  bool is_scalar() const { return kind != YamlKind::list && kind != YamlKind::map; }
};

Json yaml_to_json(const YamlNode& node);

// The source bytes in `text` that spell the part `decoded` of a scalar's text.
Range yaml_source_range(std::string_view text, const YamlNode& scalar, Range decoded);

}  // namespace vc::notes
