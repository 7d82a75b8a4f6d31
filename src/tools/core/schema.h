#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace vc::tools {

enum class JsonType : std::uint8_t { string, integer, number, boolean, array, object, any };

std::string_view type_name(JsonType type);

// What one argument may be. The published JSON Schema, the checks and the reference page all
// come from this.
struct Schema {
  std::string name;  // empty for an array's item and for the root
  JsonType type = JsonType::object;
  std::string description;
  bool required = false;
  bool listed = true;   // or else it is accepted, but neither published nor documented
  bool closed = false;  // an object that refuses unknown fields
  Json default_value;   // null for none
  std::vector<std::string> choices;
  std::optional<double> minimum;
  std::optional<double> maximum;
  std::size_t min_size = 0;  // characters of a string, items of an array
  std::optional<std::size_t> max_size;
  std::vector<Schema> members;  // an object's fields (none: any object), or an array's one item
  Json (*from_text)(std::string_view) = nullptr;  // what a plain string stands for in its place
};

// JSON Schema 2020-12 that every client accepts: no $ref, no oneOf, and one type a node.
Json to_json_schema(const Schema& schema);

// The arguments as the schema wants them, or `invalid_arguments` naming the one at fault. Clients
// send objects, arrays and numbers as JSON text, so a string in their place is parsed. A null
// counts as absent. Unknown names are refused at the top level and in a closed
// object, and dropped elsewhere.
Result<Json> check_arguments(const Schema& schema, Json arguments);

}  // namespace vc::tools
