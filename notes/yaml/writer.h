// New YAML text. Nothing is folded, and a string is quoted only if it would read differently.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/json_fwd.h"

namespace vc::notes::yaml_writer {

// What surrounds the new text. Frontmatter that is written as JSON stays JSON.
enum class Context : std::uint8_t { block, flow, json };

struct Layout {
  std::size_t indent = 0;
  std::string_view line_break = "\n";
};

// Whether block style gives this value lines of its own: a list or map that is not empty.
bool takes_lines(const Json& value);

std::string string_text(std::string_view text, Context context);

// The value on one line; lists and maps are in flow style.
std::string inline_text(const Json& value, Context context);

// These give whole lines in block style.
std::string item_lines(const Json& item, Layout layout);
std::string entry_lines(std::string_view key, const Json& value, Layout layout);
std::string collection_lines(const Json& collection, Layout layout);

}  // namespace vc::notes::yaml_writer
