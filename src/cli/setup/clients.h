#pragma once

// The MCP clients that `config` and `setup` know.

#include <span>
#include <string>
#include <string_view>

#include "src/cli/setup/entries.h"
#include "src/cli/setup/installed.h"
#include "src/cli/setup/launch.h"

namespace vc::cli {

inline constexpr std::string_view kUsualServerName = "vaultcarver";

struct KnownClient {
  std::string_view name;
  std::string_view title;
  std::string_view where;  // tells a person what to do with `config`'s output
  std::string (InstalledApps::*file)() const;
  std::string_view group;  // the key under which its servers stand
  bool names_transport = false;
  bool fills_in_variables = false;  // it replaces ${...}, and has no way to escape that
  decltype(&with_json_entry) with_entry = with_json_entry;

  // Its configuration file's `text`, with this server in it.
  Result<EditedConfiguration> with_server(std::string_view text, std::string_view server_name,
                                          const Launch& launch) const;
};

std::span<const KnownClient> known_clients();
Result<const KnownClient*> find_client(std::string_view name);

}  // namespace vc::cli
