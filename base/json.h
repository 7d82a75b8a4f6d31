#pragma once

// Slow to compile: for .cpp files that handle JSON. Headers use base/json_fwd.h.
// Brace-initialising from one Json makes an array of it, and `{{"key", {}}}` gives null.

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "base/json_fwd.h"
#include "base/result.h"

namespace vc {

// Strict JSON after an optional BOM, in linear time. Gives `limit_exceeded` when nested too deeply,
// else `on_failure` with the line and column. Of repeated keys the last wins.
Result<Json> parse_json(std::string_view text, Errc on_failure = Errc::invalid_arguments);

// One line, or one member a line with `indent`. Invalid UTF-8 becomes U+FFFD.
std::string dump_json(const Json& value, int indent = -1, char indent_with = ' ');

// Adds a key that `object` is known to lack, in constant time.
Json& append_member(Json& object, std::string key, Json value);

// Lenient reads, for data that anyone may have written. A missing key, another type, or an
// `object` that is no object gives null or the fallback.
const Json& member(const Json& object, std::string_view key);
std::string_view string_member(const Json& object, std::string_view key,
                               std::string_view fallback = {});
double number_member(const Json& object, std::string_view key, double fallback = 0);
bool bool_member(const Json& object, std::string_view key, bool fallback = false);
// An empty array unless the member is one.
const Json& array_member(const Json& object, std::string_view key);

}  // namespace vc
