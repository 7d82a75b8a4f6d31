#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "query/value.h"

namespace vc::query::dataview {

// As Dataview shows it, in Markdown: null is `\-`, and a link `[[path|name]]`.
std::string to_text(const Value& value);

// What `typeof` gives.
std::string_view type_name(const Value& value);

// JavaScript measures and cuts text in UTF-16 units. Both ends are clamped.
Value slice_of_text(const Value& text, double begin, double end);

// A number as a position from 0 to `size`.
std::size_t clamped(double position, std::size_t size);

}  // namespace vc::query::dataview
