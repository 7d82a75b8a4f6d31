#include "src/config/config.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/strings.h"

namespace vc::config {
namespace {

std::string describe_scopes(const policy::Scopes& scopes) {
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
  return text;
}

std::string describe_vaults(const Config& config) {
  if (config.vaults.size() < 2) return describe_scopes(config.vault.scopes);
  std::vector<std::string> names;
  std::vector<std::string> scopes;
  for (const NamedVault& vault : config.vaults) {
    names.push_back(vault.name);
    scopes.push_back(describe_scopes(vault.scopes));
  }
  std::string text = fmt::format(
      "Vaults: {}. A call works in one, named by its `vault`: by "
      "default {}, which also has the resources.",
      join(names, ", "), names.front());
  if (std::ranges::count(scopes, scopes.front()) == std::ssize(scopes)) {
    return text + " " + scopes.front();
  }
  for (std::size_t at = 0; at < names.size(); ++at) {
    text += fmt::format(" In {}: {}", names[at], scopes[at]);
  }
  return text;
}

}  // namespace

std::vector<Config> config_of_each_vault(const Config& config) {
  if (config.vaults.size() < 2) return {config};
  std::vector<Config> all(config.vaults.size(), config);
  for (std::size_t at = 0; at < all.size(); ++at) {
    all[at].vault.root = config.vaults[at].root;
    all[at].vault.scopes = config.vaults[at].scopes;
    all[at].vault_label = config.vaults[at].name;
    if (at > 0) all[at].bridge = {};
  }
  return all;
}

bool is_loopback_host(std::string_view host) {
  const auto is_octet = [](std::string_view part) { return parse_integer(part).has_value(); };
  return equals_ignoring_ascii_case(host, "localhost") || host == "::1" || host == "[::1]" ||
         (host.starts_with("127.") && std::ranges::all_of(split(host, "."), is_octet));
}

std::string describe_policy(const Config& config) {
  const policy::Scopes& scopes = config.vault.scopes;
  std::string text = describe_vaults(config);
  if (!config.enable_delete || scopes.read_only) {
    text += " Deleting is off.";
  } else if (config.confirm_fallback == ConfirmFallback::trash) {
    text +=
        " Deleting is on and asks a person; where the client cannot ask, the agent can confirm "
        "a delete to the trash by itself, with a token.";
  } else if (config.confirm_fallback == ConfirmFallback::dialog) {
    text += " Deleting is on and always asks a person, on their desktop where the client cannot.";
  } else {
    text += " Deleting is on and always asks a person.";
  }
  return text + fmt::format(" Obsidian commands are {}.",
                            config.enable_commands && !scopes.read_only ? "on" : "off");
}

}  // namespace vc::config
