#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vc::vault {

// What becomes of the links and tags that an edit only respelt.
enum class Respelt : std::uint8_t {
  revert,           // like any other words
  revert_or_yield,  // where one was edited again, that stands: it is mended by other means
  keep,             // what they name has stayed where the edit put it
};

// Takes the edit from `before` to `after` out of `current`, which has been edited further. Gives
// nothing if a later edit touches a sentence whose words this one changed, or may have, or builds
// on its lines. A link or tag that either side only respelt does not count as words.
std::optional<std::string> revert_edit(std::string_view before, std::string_view after,
                                       std::string_view current, Respelt respelt = Respelt::revert);

// `reverted`, with the changes from `current` to `mended` wherever it left `current` alone.
std::string with_mending(std::string_view current, std::string_view reverted,
                         std::string_view mended);

}  // namespace vc::vault
