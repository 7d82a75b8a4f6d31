// Where Excalidraw may break a line. These are its rules, not Unicode's.
#pragma once

#include <string_view>
#include <vector>

namespace vc::drawing {

// Cuts a line at every place where it may break. Each space and each emoji is a piece of its own.
std::vector<std::string_view> unbreakable_pieces(std::string_view line);

}  // namespace vc::drawing
