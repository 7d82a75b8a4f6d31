// References that stand inside JSON strings: in canvases, scenes and settings.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "notes/references/reference.h"

namespace vc {
class JsonNode;
class JsonString;
}  // namespace vc

namespace vc::notes {

// `inner` has ranges in `string.text()`.
void add_in_json(References& outer, References inner, const JsonString& string);

// A path whose "#subpath", which may be missing, is a string of its own.
Reference json_path_reference(Named named, const JsonNode& path, const JsonNode& subpath);

struct JsonPlace {
  // Keys, joined by '/'. "*" is any member or item, "**" any depth, and a last "@" the keys
  // themselves. A `path` takes the `subpath` beside it along.
  std::string_view keys;
  Named named = Named::anything;                        // what the whole string names,
  References (*read)(std::string_view text) = nullptr;  // unless this finds its references
};

References references_in_json(std::string_view json, std::span<const JsonPlace> places);

// The same in a board and in the plugin's own settings.
std::span<const JsonPlace> kanban_settings_places();

}  // namespace vc::notes
