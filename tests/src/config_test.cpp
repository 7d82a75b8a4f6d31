#include <doctest/doctest.h>

#include "base/text/strings.h"
#include "src/cli/command_line.h"
#include "src/cli/settings/load.h"
#include "tests/support/results.h"

namespace vc {
namespace {

using testing::must;
using testing::outcome;

Result<config::Config> configured(std::string_view command,
                                  const cli::NamedValues& variables = {}) {
  const auto words = split_words(command);
  VC_TRY(const cli::CommandLine line, cli::parse_command_line({words.begin(), words.end()}));
  VC_TRY(config::Config config, cli::load_config(line.flags, variables));
  VC_CHECK(cli::check_listener(config));
  return config;
}

TEST_CASE("a flag wins over its variable, even a bad one") {
  const config::Config config = must(
      configured("--read-only=off --port 9 serve Notes", {{"OBSIDIAN_READ_ONLY", "perhaps"},
                                                          {"OBSIDIAN_VAULT_PATH", "Other"},
                                                          {"OBSIDIAN_ENABLE_DELETE", "Enabled"}}));
  CHECK(config.vault.root == "Notes");
  CHECK_FALSE(config.vault.scopes.read_only);
  CHECK(config.enable_delete);
  CHECK(config.http.port == 9);
}

TEST_CASE("an empty or unexpanded variable is unset") {
  const config::Config config = must(
      configured("", {{"OBSIDIAN_READ_PATHS", " "}, {"MCP_HTTP_PORT", "${user_config.port}"}}));
  CHECK(config.vault.scopes.read_paths.empty());
  CHECK(config.http.port == 3010);
  CHECK(must(configured("--deny-paths ${a},b,${c}")).vault.scopes.deny_paths.size() == 3);
}

TEST_CASE("a token comes without its file's line break") {
  CHECK(must(configured("", {{"MCP_AUTH_TOKEN", "abc\r\n"}})).auth.token == "abc");
}

TEST_CASE("a repeated list flag adds to the list") {
  CHECK(must(configured("--deny-paths a --deny-paths b,c")).vault.scopes.deny_paths.size() == 3);
}

TEST_CASE("bad settings stop the program, naming the one at fault") {
  const struct {
    std::string command;
    cli::NamedValues variables;
    std::string message_start;
  } cases[] = {
      {"", {{"OBSIDIAN_READ_ONLY", "perhaps"}}, "OBSIDIAN_READ_ONLY: "},
      {"", {{"OBSIDIAN_READ_PATHS", "../up"}}, "OBSIDIAN_READ_PATHS: "},
      {"", {{"OBSIDIAN_WRITE_PATHS", ",,"}}, "OBSIDIAN_WRITE_PATHS: "},
      {"", {{"OBSIDIAN_REQUEST_TIMEOUT_MS", "0"}}, "OBSIDIAN_REQUEST_TIMEOUT_MS: "},
      {"--base-url localhost:1", {}, "--base-url: "},
      {"--read-onyl", {}, R"(There is no flag "--read-onyl". Did you mean: "--read-only"?)"},
      {"--port", {}, "--port needs a value."},
      {"--limit 3", {}, "`serve` has no flag --limit."},
      {"histroy Notes", {}, R"(There is no command "histroy". Did you mean: "history"?)"},
      {"undo", {}, "Usage: vaultcarver undo ID [VAULT]"},
      {"--auth-mode jwt --auth-secret-key short", {}, "MCP_AUTH_MODE=jwt"},
      {"--auth-mode oauth", {}, "MCP_AUTH_MODE=oauth"},
      {"--http --oauth-issuer-url https://a.example", {}, "Tokens are set up, but MCP_AUTH_MODE"},
      {"--deny-paths ~/Vault/Private", {}, "--deny-paths: "},
      {"--deny-paths Private/*", {}, "--deny-paths: "},
      {"--excluded-folders Work/Private", {}, "--excluded-folders: "},
      {"--http --tls-key key.pem", {}, "TLS needs"},
      {"--http --host 0.0.0.0", {}, "Listening on 0.0.0.0 without authentication"},
      {"--http --host 127.example.org", {}, "Listening on 127.example.org without authentication"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.message_start);
    const auto config = configured(row.command, row.variables);
    REQUIRE_FALSE(config);
    CHECK(config.error().message.substr(0, row.message_start.size()) == row.message_start);
  }
  CHECK(outcome(configured("--http --host 0.0.0.0 --auth-mode none")) == "ok");
}

TEST_CASE("a profile brings its own defaults and variables") {
  const cli::NamedValues variables = {{"MCP_PORT", "1234"},
                                      {"NOTES_MCP_ROOT", "~/n"},
                                      {"HOME", "/home/me"},
                                      {"NOTES_MCP_SEARCH_BUDGET", "-5"}};
  CHECK(must(configured("", variables)).http.port == 3010);

  const config::Config secondbrain = must(configured("--profile secondbrain --http", variables));
  CHECK(secondbrain.vault.root == ".");
  CHECK(secondbrain.http.port == 1234);
  CHECK(secondbrain.http.host == "127.0.0.1");
  CHECK(must(configured("--profile secondbrain --auth-token t")).http.host == "0.0.0.0");

  const config::Config notes = must(configured("--profile notes --read-only=false", variables));
  CHECK(notes.vault.root == "/home/me/n");
  CHECK(notes.vault.scopes.read_only);
  CHECK(notes.notes.search_budget == 8000);
}

TEST_CASE("an env file is read as people write it") {
  CHECK(must(cli::parse_env_file("\xEF\xBB\xBF# keys\r\nexport A = one two # note\r\n\r\nB=\"x # "
                                 "y\"\nC='C:\\v'\nD=a#b")) ==
        cli::NamedValues{{"A", "one two"}, {"B", "x # y"}, {"C", "C:\\v"}, {"D", "a#b"}});
  CHECK(must(cli::parse_env_file("A= # fill me in")) == cli::NamedValues{{"A", ""}});
  CHECK(cli::parse_env_file("A=1\nB=\"open").error().message ==
        "Line 2 of the env file cannot be read.");
}

TEST_CASE("the stated policy does not name a denied path") {
  CHECK(config::describe_policy(must(configured("--write-paths inbox --deny-paths diary"))) ==
        "Read scope: the whole vault. Write scope: inbox. Read-only mode is off. Some paths are "
        "denied. Deleting is off. Obsidian commands are off.");
}

}  // namespace
}  // namespace vc
