// The paths, tags and properties that Tasks queries name.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "notes/references/reference.h"

namespace vc::query::tasks {

// Of a `tasks` block, the global query, a preset or `TQ_extra_instructions`. It need not be valid.
notes::References references(std::string_view source);

// Of the plugin's `globalFilter`, which is often a tag.
notes::References global_filter_references(std::string_view filter);

// Each `{{...}}`, with its braces.
std::vector<Range> placeholders_in(std::string_view text);

// The key in `query.file.property('key')` or `query.file.hasProperty('key')`.
std::optional<Range> property_in_placeholder(std::string_view name);

}  // namespace vc::query::tasks
