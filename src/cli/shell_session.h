#pragma once

#include <memory>
#include <string_view>

#include "src/cli/commands.h"
#include "src/tools/vault_router.h"

namespace vc::cli {

// These say how to name a vault, if none is. Of several, `open_toolbox` opens the first.
Result<std::unique_ptr<tools::Toolbox>> open_toolbox(const config::Config& config);
Result<std::unique_ptr<tools::VaultRouter>> open_vaults(const config::Config& config);

// The settings for a command that shows a person the vault's own tools, whatever the agent lists.
config::Config with_own_tools(config::Config config);

// One call through the same gate as an agent's, with any question put on the terminal. A refusal
// is explained on standard error. The tool's name may lack its `obsidian_`.
Result<tools::Reply> call_from_shell(const config::Config& config, std::string_view tool_name,
                                     const Json& arguments);

// Calls the tool and prints its fields with `show`, or as JSON under --json. Gives the exit code.
Result<int> call_and_show(const Invocation& invocation, std::string_view tool_name,
                          const Json& arguments, void (*show)(const Json& fields));

void print_json(const Json& value);

}  // namespace vc::cli
