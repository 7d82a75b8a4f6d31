#include "vault/change.h"

#include <array>

namespace vc::vault {

std::string_view action_name(FileAction action) {
  constexpr std::array<std::string_view, 5> kNames = {"created", "modified", "moved", "deleted",
                                                      "restored"};
  return kNames.at(static_cast<std::size_t>(action));
}

}  // namespace vc::vault
