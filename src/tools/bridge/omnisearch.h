#pragma once

#include <optional>
#include <string_view>

#include "src/tools/bridge/bridge.h"

namespace vc::tools {

// The Omnisearch plugin's reply to a search; empty unless it is a JSON array.
std::optional<OmnisearchAnswer> read_omnisearch_reply(std::string_view body,
                                                      std::string_view vault_name);

}  // namespace vc::tools
