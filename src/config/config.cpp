#include "src/config/config.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/strings.h"

namespace vc::config {

bool is_loopback_host(std::string_view host) {
  const auto is_octet = [](std::string_view part) { return parse_integer(part).has_value(); };
  return equals_ignoring_ascii_case(host, "localhost") || host == "::1" || host == "[::1]" ||
         (host.starts_with("127.") && std::ranges::all_of(split(host, "."), is_octet));
}

std::string describe_policy(const Config& config) {
  const policy::Scopes& scopes = config.vault.scopes;
  const auto reach = [](const std::vector<std::string>& prefixes, std::string_view otherwise) {
    return prefixes.empty() ? std::string(otherwise) : join(prefixes, ", ");
  };
  std::string text = fmt::format("Read scope: {}. ", reach(scopes.read_paths, "the whole vault"));
  text += scopes.read_only ? "Read-only mode is on: nothing can be written."
                           : fmt::format("Write scope: {}. Read-only mode is off.",
                                         reach(scopes.write_paths, "all that is readable"));
  // Naming a denied path would reveal it.
  if (!scopes.deny_paths.empty() || !scopes.excluded_folders.empty())
    text += " Some paths are denied.";
  if (!config.enable_delete || scopes.read_only) {
    text += " Deleting is off.";
  } else if (config.confirm_fallback == ConfirmFallback::trash) {
    text +=
        " Deleting is on and asks a person; where the client cannot ask, the agent can confirm "
        "a delete to the trash by itself, with a token.";
  } else {
    text += " Deleting is on and always asks a person.";
  }
  return text + fmt::format(" Obsidian commands are {}.",
                            config.enable_commands && !scopes.read_only ? "on" : "off");
}

}  // namespace vc::config
