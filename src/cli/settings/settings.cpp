#include "src/cli/settings/settings.h"

#include <algorithm>

#include "src/cli/settings/values.h"

namespace vc::cli {
namespace {

using Text = std::string_view;

// A setting that `read` stores in the member which `members` lead to.
template <typename Read, typename... Members>
auto stored_by(Read read, Members... members) {
  return [=](config::Config& config, Text text) { return read(text, (config.*....*members)); };
}

template <typename... Members>
auto stored_in(Members... members) {
  return stored_by([](Text text, auto& value) { return read_value(text, value); }, members...);
}

Result<void> read_log_level(Text text, config::LogLevel& level) {
  using enum config::LogLevel;
  return read_choice(text, level,
                     {{"debug", debug},
                      {"info", info},
                      {"notice", info},
                      {"warning", warning},
                      {"warn", warning},
                      {"error", error},
                      {"crit", critical},
                      {"critical", critical},
                      {"alert", critical},
                      {"emerg", critical},
                      {"emergency", critical},
                      {"fatal", critical}});
}

// The server that these come from takes a bad value as the default.
Result<void> read_budget(Text text, std::size_t& budget) {
  if (const auto number = parse_integer(trim(text)); number > 0)
    budget = static_cast<std::size_t>(*number);
  return {};
}

std::vector<Setting> vault_settings() {
  return {
      {"Vault",
       "vault",
       "FOLDER",
       "OBSIDIAN_VAULT_PATH",
       "The vault's folder. Also --root. Repeat it as NAME=FOLDER to serve several.",
       stored_in(&config::Config::vault, &vault::VaultOptions::root),
       {{config::Profile::notes, "NOTES_MCP_ROOT"}}},
      {"Vault", "profile", "NAME", "VAULTCARVER_PROFILE",
       "Which tools are listed: obsidian (default), secondbrain, notes or all.",
       [](config::Config& config, Text text) {
         using enum config::Profile;
         return read_choice(text, config.profile,
                            {{"obsidian", obsidian},
                             {"secondbrain", secondbrain},
                             {"notes", notes},
                             {"all", all}});
       }},
      {"Vault", "tools", "LIST", "VAULTCARVER_TOOLS",
       "List only these tools or groups (notes, structure, drawing, ui, secondbrain, markdown).",
       stored_in(&config::Config::only_tools)},
      {"Vault", "config-dir", "NAME", "OBSIDIAN_CONFIG_DIR",
       "Obsidian's settings folder, for \"Override config folder\". Default: the one in which the "
       "desktop app last saved its workspace.",
       stored_by(read_settings_folder, &config::Config::vault,
                 &vault::VaultOptions::settings_folder)},
      {"Vault", "state-dir", "FOLDER", "VAULTCARVER_STATE_DIR",
       "Where journals are kept. Default $XDG_STATE_HOME/vaultcarver.",
       stored_in(&config::Config::vault, &vault::VaultOptions::state_dir)},
      {"Vault", "cache-dir", "FOLDER", "VAULTCARVER_CACHE_DIR",
       "Where the index is kept between starts. Default $XDG_CACHE_HOME/vaultcarver.",
       stored_in(&config::Config::vault, &vault::VaultOptions::cache_dir)},
      {"Vault", "no-cache", "", "VAULTCARVER_NO_CACHE",
       "Keep the index in memory only, and build it at every start.",
       stored_in(&config::Config::vault, &vault::VaultOptions::no_cache)},
      {"Vault", "write-mode", "MODE", "VAULTCARVER_WRITE_MODE",
       "exchange (default) keeps a note's creation time; rename makes fewer events for sync "
       "clients.",
       [](config::Config& config, Text text) {
         return read_choice(
             text, config.vault.write_mode,
             {{"exchange", vault::WriteMode::exchange}, {"rename", vault::WriteMode::rename}});
       }},
      {"Vault", "watch-mode", "MODE", "VAULTCARVER_WATCH_MODE",
       "auto (default), or sweep for a file system that sends no change events.",
       [](config::Config& config, Text text) {
         return read_choice(
             text, config.vault.watch_mode,
             {{"auto", vault::WatchMode::automatic}, {"sweep", vault::WatchMode::sweep}});
       }},
  };
}

std::vector<Setting> policy_settings() {
  const auto prefixes_in = [](auto list) {
    return stored_by(read_prefixes, &config::Config::vault, &vault::VaultOptions::scopes, list);
  };
  return {
      {"Policy", "read-paths", "LIST", "OBSIDIAN_READ_PATHS",
       "Folders or files that may be read. Default: the whole vault.",
       prefixes_in(&policy::Scopes::read_paths)},
      {"Policy", "write-paths", "LIST", "OBSIDIAN_WRITE_PATHS",
       "Folders or files that may be written, and read. Default: all that is readable.",
       prefixes_in(&policy::Scopes::write_paths)},
      {"Policy", "deny-paths", "LIST", "OBSIDIAN_DENY_PATHS",
       "Neither readable nor writable, whatever the other two say. A near miss or an unexpanded "
       "variable stops the start.",
       prefixes_in(&policy::Scopes::deny_paths)},
      {"Policy", "excluded-folders", "LIST", "VAULTCARVER_EXCLUDED_FOLDERS",
       "Folder names that are denied at any depth. Replaces the profile's own list.",
       [](config::Config& config, Text text) {
         config.vault.scopes.exclusions_are_typed = true;
         return read_folder_names(text, config.vault.scopes.excluded_folders);
       }},
      {"Policy", "read-only", "", "OBSIDIAN_READ_ONLY",
       "Refuse every write, and hide the tools that only write.",
       stored_in(&config::Config::vault, &vault::VaultOptions::scopes, &policy::Scopes::read_only)},
      {"Policy", "enable-delete", "", "OBSIDIAN_ENABLE_DELETE",
       "List the delete tools. They ask a person.", stored_in(&config::Config::enable_delete)},
      {"Policy", "confirm-fallback", "MODE", "OBSIDIAN_CONFIRM_FALLBACK",
       "Who confirms a delete where the client cannot ask. dialog: the person, in a window "
       "(default "
       "on stdio with a desktop). none: nobody. trash: the agent itself, for the trash only.",
       [](config::Config& config, Text text) {
         return read_choice(text, config.confirm_fallback,
                            {{"none", config::ConfirmFallback::none},
                             {"trash", config::ConfirmFallback::trash},
                             {"dialog", config::ConfirmFallback::dialog}});
       }},
      {"Policy", "enable-commands", "", "OBSIDIAN_ENABLE_COMMANDS",
       "List the tools that run Obsidian's commands, which no scope binds.",
       stored_in(&config::Config::enable_commands)},
  };
}

std::vector<Setting> listener_settings() {
  return {
      {"HTTP",
       "transport",
       "NAME",
       "MCP_TRANSPORT_TYPE",
       "stdio (default) or http.",
       [](config::Config& config, Text text) {
         return read_choice(text, config.transport,
                            {{"stdio", config::Transport::stdio},
                             {"http", config::Transport::http},
                             {"streamable-http", config::Transport::http}});
       },
       {{config::Profile::secondbrain, "MCP_TRANSPORT"}}},
      {"HTTP", "http", "", "", "Short for --transport http.",
       [](config::Config& config, Text text) -> Result<void> {
         bool enabled = false;
         VC_CHECK(read_value(text, enabled));
         config.transport = enabled ? config::Transport::http : config::Transport::stdio;
         return {};
       }},
      {"HTTP", "host", "ADDRESS", "MCP_HTTP_HOST",
       "Where to listen. Default 127.0.0.1; in the profile secondbrain with a token, 0.0.0.0.",
       stored_in(&config::Config::http, &config::HttpOptions::host)},
      {"HTTP",
       "port",
       "N",
       "MCP_HTTP_PORT",
       "Default 3010. 0 takes a free port and logs it.",
       [](config::Config& config, Text text) -> Result<void> {
         VC_TRY(const auto port, read_integer(text, 0, 65535));
         config.http.port = static_cast<int>(port);
         return {};
       },
       {{config::Profile::secondbrain, "MCP_PORT"}}},
      {"HTTP", "endpoint-path", "PATH", "MCP_HTTP_ENDPOINT_PATH", "Default /mcp.",
       [](config::Config& config, Text text) -> Result<void> {
         if (!text.starts_with('/')) return bad_value("a path that starts with /");
         return read_value(text, config.http.endpoint_path);
       }},
      {"HTTP", "session-mode", "MODE", "MCP_SESSION_MODE", "auto (default), stateful or stateless.",
       [](config::Config& config, Text text) {
         using enum config::SessionMode;
         return read_choice(
             text, config.http.session_mode,
             {{"auto", automatic}, {"stateful", stateful}, {"stateless", stateless}});
       }},
      {"HTTP", "stateless-http", "", "", "Short for --session-mode stateless.",
       [](config::Config& config, Text text) -> Result<void> {
         bool enabled = false;
         VC_CHECK(read_value(text, enabled));
         if (enabled) config.http.session_mode = config::SessionMode::stateless;
         return {};
       }},
      {"HTTP", "public-url", "URL", "MCP_PUBLIC_URL",
       "The address that clients use, behind a proxy.",
       stored_by(read_url, &config::Config::http, &config::HttpOptions::public_url)},
      {"HTTP", "allowed-origins", "LIST", "MCP_ALLOWED_ORIGINS", "Browser origins that may call.",
       stored_in(&config::Config::http, &config::HttpOptions::allowed_origins)},
      {"HTTP", "allowed-hosts", "LIST", "MCP_ALLOWED_HOSTS",
       "Further names that a Host header may have.",
       stored_in(&config::Config::http, &config::HttpOptions::allowed_hosts)},
      {"HTTP", "tls-cert", "FILE", "MCP_TLS_CERT", "Serve HTTPS with this PEM certificate chain.",
       stored_in(&config::Config::http, &config::HttpOptions::tls_certificate)},
      {"HTTP", "tls-key", "FILE", "MCP_TLS_KEY", "The certificate's PEM key.",
       stored_in(&config::Config::http, &config::HttpOptions::tls_key)},
  };
}

std::vector<Setting> auth_settings() {
  constexpr Text kSection = "Authentication";
  return {
      {kSection, "auth-mode", "MODE", "MCP_AUTH_MODE",
       "none (default), jwt or oauth. Listening beyond loopback without authentication needs an "
       "explicit none.",
       [](config::Config& config, Text text) {
         return read_choice(text, config.auth.mode.emplace(),
                            {{"none", config::AuthMode::none},
                             {"jwt", config::AuthMode::jwt},
                             {"oauth", config::AuthMode::oauth}});
       }},
      {kSection, "auth-token", "SECRET", "MCP_AUTH_TOKEN", "A fixed bearer token.",
       stored_by(read_token, &config::Config::auth, &config::AuthOptions::token)},
      {kSection, "auth-secret-key", "SECRET", "MCP_AUTH_SECRET_KEY",
       "For jwt: the signing key, 32 characters or more.",
       stored_in(&config::Config::auth, &config::AuthOptions::secret_key)},
      {kSection, "oauth-issuer-url", "URL", "OAUTH_ISSUER_URL", "For oauth: who issues the tokens.",
       stored_by(read_url, &config::Config::auth, &config::AuthOptions::issuer_url)},
      {kSection, "oauth-audience", "NAME", "OAUTH_AUDIENCE",
       "For oauth: the audience that a token must name.",
       stored_in(&config::Config::auth, &config::AuthOptions::audience)},
      {kSection, "oauth-jwks-uri", "URL", "OAUTH_JWKS_URI",
       "The issuer's keys. Default: from its metadata.",
       stored_by(read_url, &config::Config::auth, &config::AuthOptions::jwks_uri)},
      {kSection, "auth-disable-scope-checks", "", "MCP_AUTH_DISABLE_SCOPE_CHECKS",
       "Let any valid token use every tool.",
       stored_in(&config::Config::auth, &config::AuthOptions::disable_scope_checks)},
  };
}

std::vector<Setting> meaning_settings() {
  constexpr Text kSection = "Search by meaning";
  return {
      {kSection, "model", "FOLDER", "VAULTCARVER_MODEL",
       "An embedding model on disk, or none. Default: the one from `model install`, if any.",
       stored_in(&config::Config::meaning, &config::MeaningOptions::model)},
      {kSection, "embeddings-url", "URL", "VAULTCARVER_EMBEDDINGS_URL",
       "Use this OpenAI-compatible server instead. It is sent every readable note and question.",
       stored_by(read_url, &config::Config::meaning, &config::MeaningOptions::server_url)},
      {kSection, "embeddings-model", "NAME", "VAULTCARVER_EMBEDDINGS_MODEL",
       "The model to ask that server for.",
       stored_in(&config::Config::meaning, &config::MeaningOptions::server_model)},
      {kSection, "embeddings-key", "SECRET", "VAULTCARVER_EMBEDDINGS_KEY",
       "That server's API key, if it wants one.",
       stored_by(read_token, &config::Config::meaning, &config::MeaningOptions::server_key)},
  };
}

std::vector<Setting> bridge_settings() {
  constexpr Text kSection = "Bridge to Obsidian";
  return {
      {kSection, "api-key", "SECRET", "OBSIDIAN_API_KEY",
       "The Local REST API plugin's key. Without it there is no bridge.",
       stored_by(read_token, &config::Config::bridge, &config::BridgeOptions::api_key)},
      {kSection, "base-url", "URL", "OBSIDIAN_BASE_URL",
       "The plugin's address. Default http://127.0.0.1:27123.",
       stored_by(read_url, &config::Config::bridge, &config::BridgeOptions::base_url)},
      {kSection, "verify-ssl", "", "OBSIDIAN_VERIFY_SSL",
       "Check the plugin's certificate. On by default, except on loopback.",
       [](config::Config& config, Text text) {
         return read_value(text, config.bridge.verify_ssl.emplace());
       }},
      {kSection, "bridge-certificate", "FILE", "OBSIDIAN_CERTIFICATE",
       "Trust only this certificate, the plugin's own, under any host name.",
       stored_in(&config::Config::bridge, &config::BridgeOptions::certificate)},
      {kSection, "vault-name", "NAME", "OBSIDIAN_VAULT_NAME",
       "What Obsidian calls the vault, if the folder has another name here.",
       stored_in(&config::Config::bridge, &config::BridgeOptions::vault_name)},
      {kSection, "request-timeout-ms", "N", "OBSIDIAN_REQUEST_TIMEOUT_MS",
       "For each request. Default 30000.",
       [](config::Config& config, Text text) -> Result<void> {
         VC_TRY(const auto milliseconds, read_integer(text, 1, INT32_MAX));
         config.bridge.timeout = std::chrono::milliseconds(milliseconds);
         return {};
       }},
      {kSection, "omnisearch-url", "URL", "OBSIDIAN_OMNISEARCH_URL",
       "Forward omnisearch queries to the Omnisearch plugin.",
       stored_by(read_url, &config::Config::bridge, &config::BridgeOptions::omnisearch_url)},
  };
}

std::vector<Setting> profile_settings() {
  const auto folder_in = [](auto folder) {
    return stored_by(read_vault_folder, &config::Config::secondbrain, folder);
  };
  return {
      {"Profile secondbrain", "memory-folder", "FOLDER", "VAULTCARVER_MEMORY_FOLDER",
       "Default 00_Meta/AI-System.", folder_in(&config::SecondBrainOptions::memory_folder)},
      {"Profile secondbrain", "archive-folder", "FOLDER", "VAULTCARVER_ARCHIVE_FOLDER",
       "Default 04_Archives.", folder_in(&config::SecondBrainOptions::archive_folder)},
      {"Profile secondbrain", "projects-folder", "FOLDER", "VAULTCARVER_PROJECTS_FOLDER",
       "Default 01_Projects.", folder_in(&config::SecondBrainOptions::projects_folder)},
      {"Profile secondbrain", "areas-folder", "FOLDER", "VAULTCARVER_AREAS_FOLDER",
       "Default 02_Areas.", folder_in(&config::SecondBrainOptions::areas_folder)},
      {"Profile notes", "max-note-chars", "N", "NOTES_MCP_MAX_NOTE_CHARS",
       "The budget for one note. Default 20000.",
       stored_by(read_budget, &config::Config::notes, &config::NotesProfileOptions::note_budget)},
      {"Profile notes", "search-budget", "N", "NOTES_MCP_SEARCH_BUDGET",
       "The budget for a search. Default 8000.",
       stored_by(read_budget, &config::Config::notes, &config::NotesProfileOptions::search_budget)},
  };
}

std::vector<Setting> log_settings() {
  return {
      {"Logs", "log-level", "LEVEL", "MCP_LOG_LEVEL",
       "debug, info (default), warning, error or crit.",
       stored_by(read_log_level, &config::Config::log, &config::LogOptions::level)},
      {"Logs", "logs-dir", "FOLDER", "LOGS_DIR", "Also write rotating log files there.",
       stored_in(&config::Config::log, &config::LogOptions::folder)},
      {"Logs", "telemetry", "", "OTEL_ENABLED",
       "Send a span and a duration for each request over OTLP, as the OTEL_* variables say.",
       stored_in(&config::Config::telemetry, &config::TelemetryOptions::enabled)},
  };
}

}  // namespace

std::span<const Setting> all_settings() {
  static const std::vector<Setting> kSettings = [] {
    std::vector<Setting> all;
    for (const auto section : {vault_settings, policy_settings, listener_settings, auth_settings,
                               meaning_settings, bridge_settings, profile_settings, log_settings}) {
      std::ranges::move(section(), std::back_inserter(all));
    }
    return all;
  }();
  return kSettings;
}

const Setting* find_setting(std::string_view flag) {
  const auto found =
      std::ranges::find(all_settings(), flag == "root" ? "vault" : flag, &Setting::flag);
  return found == all_settings().end() ? nullptr : &*found;
}

}  // namespace vc::cli
