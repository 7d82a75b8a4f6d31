// References that stand inside a YAML scalar.
#pragma once

#include <string_view>

#include "notes/parse/yaml/node.h"
#include "notes/references/reference.h"

namespace vc::notes {

// `inner` has ranges in `scalar.text`; `yaml` is the text that the scalar's own range points into,
// and `parent` the list or map that holds it, as a key or a value. A scalar keeps its style, and a
// plain one gains quotes only if the new name needs them.
void add_in_yaml(References& outer, References inner, std::string_view yaml, const YamlNode& scalar,
                 const YamlNode& parent);

}  // namespace vc::notes
