// Changes a JSON list or object in the layout that it already has. Pure functions.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "base/json_tree.h"

namespace vc::drawing {

// The white space of a list or an object.
struct JsonSpacing {
  std::string lead{};  // after the opening bracket
  std::string comma = ",";
  std::string colon = ":";
  std::string tail{};  // before the closing bracket

  // `container` was read from `json`. `otherwise` stands in if it has no members.
  static JsonSpacing of(std::string_view json, const JsonNode& container,
                        const JsonSpacing& otherwise);
  std::string member(std::string_view key, std::string_view value) const;
  std::string joined(std::string_view brackets, const std::vector<std::string>& members) const;
};

// `values` has the new source of each child's value, or nothing for one that goes. The members in
// `added` follow. All that stays keeps its bytes and the white space before it.
std::string rewritten_json(std::string_view json, const JsonNode& container,
                           const std::vector<std::optional<std::string>>& values,
                           const std::vector<std::string>& added, const JsonSpacing& spacing);

// As Obsidian prints a canvas: on one line if it holds no container, else a member a line.
// `margin` is the line break and the indentation of the line that the value starts on.
std::string printed_json(const Json& value, const std::string& margin, std::string_view step);

std::string json_quoted(std::string_view text);

}  // namespace vc::drawing
