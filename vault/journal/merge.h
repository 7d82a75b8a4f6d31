#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vc::vault {

// Takes the edit from `before` to `after` out of `current`, which has been edited further. Gives
// nothing if a later edit touches a word that this one changed, or may have, or builds on its
// lines.
std::optional<std::string> revert_edit(std::string_view before, std::string_view after,
                                       std::string_view current);

}  // namespace vc::vault
