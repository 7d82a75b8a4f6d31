#include "src/cli/settings/load.h"

#include <fmt/core.h>

#include <optional>

#include "base/text/strings.h"
#include "platform/dialog.h"
#include "platform/process.h"
#include "src/cli/settings/telemetry.h"
#include "src/cli/settings/vaults.h"
#include "src/profiles/profiles.h"

namespace vc::cli {
namespace {

// To take a denial for unset would open what it was to close, so its `${...}` is passed on, to be
// refused. Only a bundle's own placeholder says that the person gave nothing.
std::optional<std::string_view> given_value(const NamedValues& values, std::string_view name,
                                            bool is_denial = false) {
  const auto found = values.find(name);
  if (found == values.end()) return std::nullopt;
  const std::string_view value = trim(found->second);
  const bool is_lost_denial = is_denial && !value.empty() && !value.starts_with("${user_config.");
  if (is_unset(value) && !is_lost_denial) return std::nullopt;
  return found->second;
}

Result<void> apply_setting(const Setting& setting, const NamedValues& flags,
                           const NamedValues& variables, config::Config& config) {
  const auto given = find_given(setting, flags, variables, config.profile);
  if (!given) return {};
  Result<void> applied = setting.apply(config, given->value);
  if (applied) return {};
  Error error = std::move(applied).error();
  error.message = given->source + ": " + error.message;
  return error;
}

Result<void> check_deny_variable(const NamedValues& variables) {
  const std::string_view right = find_setting("deny-paths")->variable;
  for (const auto& [name, value] : variables) {
    const std::string lower = ascii_lower(name);
    const bool is_ours = lower.starts_with("obsidian_") || lower.starts_with("vaultcarver_");
    if (name == right || !is_ours || !(contains(lower, "_deny") || contains(lower, "_denied")) ||
        is_unset(value))
      continue;
    return Error(Errc::invalid_arguments,
                 fmt::format("There is no variable {}, so it would protect nothing.", name),
                 fmt::format("Name it {}.", right));
  }
  return {};
}

Result<void> check_meaning(const config::MeaningOptions& meaning) {
  if (meaning.server_url.empty() != meaning.server_model.empty()) {
    return Error(Errc::invalid_arguments,
                 "An embeddings server needs its address and a model's name.",
                 "Give both --embeddings-url and --embeddings-model.");
  }
  if (meaning.server_url.empty() || meaning.model.empty()) return {};
  return Error(Errc::invalid_arguments, "Both --model and --embeddings-url are set.",
               "Give only one of them.");
}

Error listener_error(std::string cause, std::string remedy) {
  return {Errc::invalid_arguments, std::move(cause), std::move(remedy)};
}

}  // namespace

bool is_unset(std::string_view value) {
  value = trim(value);
  return value.empty() || (value.starts_with("${") && value.find('}') == value.size() - 1);
}

void expand_home(std::string& path, const NamedValues& variables) {
  const auto home = given_value(variables, "HOME");
  if (home && (path == "~" || path.starts_with("~/"))) path.replace(0, 1, *home);
}

std::optional<GivenValue> find_given(const Setting& setting, const NamedValues& flags,
                                     const NamedValues& variables, config::Profile profile) {
  const bool is_denial = setting.flag == "deny-paths" || setting.flag == "excluded-folders";
  if (const auto value = given_value(flags, setting.flag, is_denial))
    return GivenValue{fmt::format("--{}", setting.flag), *value};
  for (const auto& [its_profile, name] : setting.profile_variables) {
    const auto value = given_value(variables, name);
    if (value && its_profile == profile) return GivenValue{std::string(name), *value};
  }
  if (const auto value = given_value(variables, setting.variable, is_denial))
    return GivenValue{std::string(setting.variable), *value};
  return std::nullopt;
}

Result<config::Config> load_config(const NamedValues& flags, const NamedValues& variables) {
  VC_CHECK(check_deny_variable(variables));
  config::Config config;
  VC_CHECK(apply_setting(*find_setting("profile"), flags, variables, config));
  profiles::apply_defaults(config);
  for (const Setting& setting : all_settings())
    VC_CHECK(apply_setting(setting, flags, variables, config));

  VC_CHECK(check_meaning(config.meaning));
  profiles::apply_rules(config);
  if (config.enable_delete && config.transport == config::Transport::stdio &&
      !find_given(*find_setting("confirm-fallback"), flags, variables, config.profile) &&
      platform::can_ask_on_desktop()) {
    config.confirm_fallback = config::ConfirmFallback::dialog;
  }
  for (std::string* path :
       {&config.vault.state_dir, &config.vault.cache_dir, &config.meaning.model, &config.log.folder,
        &config.http.tls_certificate, &config.http.tls_key, &config.bridge.certificate}) {
    expand_home(*path, variables);
  }
  if (config.vault.cache_dir.empty()) {
    config.vault.cache_dir = platform::cache_home() + "/vaultcarver";
  }
  VC_CHECK(settle_vaults(config, variables));
  read_telemetry_variables(variables, config.telemetry);
  return config;
}

Result<void> check_listener(const config::Config& config) {
  constexpr std::size_t kShortestSecretKey = 32;
  const config::AuthOptions& auth = config.auth;
  if (auth.mode == config::AuthMode::jwt && auth.secret_key.size() < kShortestSecretKey) {
    return listener_error("MCP_AUTH_MODE=jwt has no usable key.",
                          "Set MCP_AUTH_SECRET_KEY to 32 characters or more.");
  }
  if (auth.mode == config::AuthMode::oauth && (auth.issuer_url.empty() || auth.audience.empty())) {
    return listener_error("MCP_AUTH_MODE=oauth is incomplete.",
                          "Set both OAUTH_ISSUER_URL and OAUTH_AUDIENCE.");
  }
  if (config.transport != config::Transport::http) return {};
  if (config.http.tls_certificate.empty() != config.http.tls_key.empty()) {
    return listener_error("TLS needs a certificate and its key.",
                          "Give both --tls-cert and --tls-key.");
  }
  if (auth.mode || !auth.token.empty()) return {};
  if (!auth.secret_key.empty() || !auth.issuer_url.empty()) {
    return listener_error(
        "Tokens are set up, but MCP_AUTH_MODE is not, so none would be asked for.",
        "Set it to jwt or oauth.");
  }
  if (!config::is_loopback_host(config.http.host)) {
    return listener_error(
        fmt::format("Listening on {} without authentication would open the vault to the network.",
                    config.http.host),
        "Set MCP_AUTH_TOKEN, or MCP_AUTH_MODE to jwt or oauth. If something else guards the port, "
        "set MCP_AUTH_MODE=none.");
  }
  return {};
}

}  // namespace vc::cli
