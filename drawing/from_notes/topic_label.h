// The label of a node that stands for a heading or a list item.
#pragma once

#include <string>
#include <string_view>

namespace vc::drawing {

// Markdown as it reads: on one line, without markup or comments, and cut at a word if it is long.
std::string topic_label(std::string_view markdown);

}  // namespace vc::drawing
