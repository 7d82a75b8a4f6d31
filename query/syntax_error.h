#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/error.h"

namespace vc::query {

// `query_invalid` at the byte `offset` of `source`. The message and the data have the line and
// column, both from 1, and the message quotes the place. `cause` and `fix` are sentences.
Error syntax_error(std::string_view source, std::size_t offset, std::string_view cause,
                   std::string fix);

// `limit_exceeded`, for a parser that is past limits::kExpressionDepth. Count a chain such as
// `a + b + c` too, if it makes a tree as deep.
Error too_deep();

}  // namespace vc::query
