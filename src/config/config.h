#pragma once

// Every setting, after flags and variables have been read and checked. settings.cpp names them.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "src/config/log.h"
#include "src/config/telemetry_options.h"
#include "vault/vault.h"

namespace vc::config {

enum class Profile : std::uint8_t { obsidian, secondbrain, notes, all };
enum class ConfirmFallback : std::uint8_t { none, trash, dialog };
enum class Transport : std::uint8_t { stdio, http };
enum class SessionMode : std::uint8_t { automatic, stateful, stateless };
enum class AuthMode : std::uint8_t { none, jwt, oauth };

struct BridgeOptions {
  std::string api_key;  // empty: no bridge
  std::string base_url = "http://127.0.0.1:27123";
  std::optional<bool> verify_ssl;  // by default, everywhere but on loopback
  std::string certificate;         // a PEM file: if given, the only one that is trusted
  std::chrono::milliseconds timeout{30'000};
  std::string omnisearch_url;  // empty: our own index answers
  std::string vault_name;      // as Obsidian calls it; empty: that of the folder
};

struct HttpOptions {
  std::string host = "127.0.0.1";
  int port = 3010;  // 0 takes a free one
  std::string endpoint_path = "/mcp";
  SessionMode session_mode = SessionMode::automatic;
  std::string public_url;
  std::vector<std::string> allowed_origins;
  std::vector<std::string> allowed_hosts;
  std::string tls_certificate;  // both paths or neither
  std::string tls_key;
  // Set by a profile.
  bool replies_only_json = false;
  bool takes_token_in_url = false;
  bool open_to_any_page = false;
};

// Complete for its mode, and present wherever the listener needs it.
struct AuthOptions {
  std::optional<AuthMode> mode;  // empty unless given
  std::string token;
  std::string secret_key;
  std::string issuer_url;
  std::string audience;
  std::string jwks_uri;
  bool disable_scope_checks = false;
};

// At most one of `model` and `server_url` is set.
struct MeaningOptions {
  std::string model;  // a folder, or "none"; empty for the installed one, if any
  std::string server_url;
  std::string server_model;
  std::string server_key;
};

struct SecondBrainOptions {
  std::string memory_folder = "00_Meta/AI-System";
  std::string archive_folder = "04_Archives";
  std::string projects_folder = "01_Projects";
  std::string areas_folder = "02_Areas";
};

// In characters.
struct NotesProfileOptions {
  std::size_t note_budget = 20'000;
  std::size_t search_budget = 8'000;
};

struct NamedVault {
  std::string name;
  std::string root;
  policy::Scopes scopes;
};

struct Config {
  vault::VaultOptions vault;       // of several, the first, or the one that this copy is for
  std::vector<NamedVault> vaults;  // empty for one vault that was given no name
  std::string vault_label;         // the name of `vault`, where there are several to tell apart
  Profile profile = Profile::obsidian;
  std::vector<std::string> only_tools;  // tools or groups; empty lists the whole profile
  bool enable_delete = false;
  bool enable_commands = false;
  ConfirmFallback confirm_fallback = ConfirmFallback::none;
  Transport transport = Transport::stdio;
  HttpOptions http;
  AuthOptions auth;
  BridgeOptions bridge;
  MeaningOptions meaning;
  SecondBrainOptions secondbrain;
  NotesProfileOptions notes;
  LogOptions log;
  TelemetryOptions telemetry;
};

// The settings as each vault has them. The bridge reaches one Obsidian window: the first vault's.
std::vector<Config> config_of_each_vault(const Config& config);

// Whether only this machine can reach a listener on `host`.
bool is_loopback_host(std::string_view host);

// The scopes and switches in one sentence or a few, for the start-up log and the instructions.
std::string describe_policy(const Config& config);

}  // namespace vc::config
