// Connects a vault to the clients that are installed.

#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "base/text/decode.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "src/cli/settings/load.h"
#include "src/cli/setup/clients.h"
#include "src/cli/setup/saved_file.h"
#include "src/cli/terminal.h"

namespace vc::cli {
namespace {

using Clients = std::vector<const KnownClient*>;

// From standard input, so that a script can answer too. Its end agrees to nothing.
Result<std::string> typed_answer(std::string_view prompt) {
  print_out(printable(prompt) + " ");
  std::string line;
  const bool was_answered = static_cast<bool>(std::getline(std::cin, line));
  if (!was_answered || !output_is_terminal()) print_out("\n");
  if (was_answered) return std::string(trim(without_bom(line)));
  return Error(Errc::invalid_arguments, "The question was not answered.",
               "To be asked nothing, name the vault and give --client, and --replace if need be.");
}

void print_choices(std::string_view heading, const std::vector<std::string>& choices) {
  print_out(fmt::format("{}\n", heading));
  for (std::size_t i = 0; i < choices.size(); ++i)
    print_out(printable(fmt::format("  {}  {}\n", i + 1, choices[i])));
}

Result<std::size_t> chosen_index(std::string_view answer, std::size_t count) {
  const std::int64_t number = parse_integer(answer).value_or(0);
  if (number >= 1 && std::cmp_less_equal(number, count))
    return static_cast<std::size_t>(number - 1);
  return Error(Errc::invalid_arguments, fmt::format("There is no choice {}.", quote(answer)),
               "Run `vaultcarver setup` again, and type a number from the list.");
}

// A folder that is dragged into a terminal, or copied in Explorer, may come in quotes.
std::string typed_folder(std::string answer, const NamedValues& variables) {
  if (answer.size() > 1 && answer.front() == answer.back() && contains("'\"", answer.substr(0, 1)))
    answer = answer.substr(1, answer.size() - 2);
  expand_home(answer, variables);
  return answer;
}

Result<std::string> choose_vault(const InstalledApps& apps, const NamedValues& variables) {
  const std::vector<std::string> vaults = apps.obsidian_vaults();
  if (!vaults.empty()) print_choices("Obsidian's vaults:", vaults);
  VC_TRY(const std::string answer,
         typed_answer(vaults.empty() ? "Obsidian lists no vault here. Which folder?"
                                     : "Which one? Type its number, or another folder. [1]"));
  if (vaults.empty() || (!answer.empty() && !parse_integer(answer)))
    return typed_folder(answer, variables);
  VC_TRY(const std::size_t index, chosen_index(answer.empty() ? "1" : answer, vaults.size()));
  return vaults[index];
}

Result<Clients> choose_clients(const InstalledApps& apps, std::string_view named) {
  Clients installed;
  std::vector<std::string> titles;
  for (const KnownClient& client : known_clients()) {
    if ((apps.*client.file)().empty()) continue;
    installed.push_back(&client);
    titles.emplace_back(client.title);
  }
  const auto not_found = [](std::string cause) {
    return Error(Errc::invalid_arguments, std::move(cause),
                 "Start the client once. Or `vaultcarver config CLIENT` prints what to paste.");
  };
  std::string answer(named);
  if (named.empty()) {
    if (installed.empty()) return not_found("No client that vaultcarver knows has run here.");
    print_choices("Clients:", titles);
    VC_TRY(answer, typed_answer("Which may use the vault? Type one number or several. [1]"));
  }
  std::ranges::replace(answer, ',', ' ');
  if (trim(answer).empty()) answer = "1";
  Clients chosen;
  for (const std::string_view word : split_words(answer)) {
    if (named.empty() && parse_integer(word)) {
      VC_TRY(const std::size_t index, chosen_index(word, installed.size()));
      chosen.push_back(installed[index]);
      continue;
    }
    VC_TRY(const KnownClient* client, find_client(word));
    if (std::ranges::count(installed, client) == 0)
      return not_found(fmt::format("{} has not run here.", client->title));
    chosen.push_back(client);
  }
  return chosen;
}

Result<std::string_view> chosen_server_name(const Invocation& invocation) {
  const std::string_view name = invocation.option("name");
  if (std::ranges::all_of(name, [](char c) { return is_ascii_alnum(c) || c == '-' || c == '_'; }))
    return name.empty() ? kUsualServerName : name;
  return Error(Errc::invalid_arguments,
               fmt::format("Not every client takes the name {}.", quote(name)),
               "Use the letters a to z, digits, - and _.");
}

struct ServerToAdd {
  std::string_view name;
  Launch launch;
  bool may_replace = false;
};

// An earlier entry may hold denials, which must not go unnoticed.
Result<void> confirm_replacement(const KnownClient& client, std::string_view name) {
  VC_TRY(const std::string answer,
         typed_answer(fmt::format("{} has another server named {}. Its settings would go, and with "
                                  "them any limits on what it may reach. Replace it? [y/N]",
                                  client.title, name)));
  if (ascii_lower(answer) == "y" || ascii_lower(answer) == "yes") return {};
  return Error(Errc::cancelled, "It keeps the server that it has.",
               "--name adds this one beside it.");
}

// Gives what to tell the person.
Result<std::string> add_server(const KnownClient& client, const std::string& file,
                               const ServerToAdd& server) {
  VC_TRY(const std::string before, read_saved_file(file));
  // As Windows PowerShell's > writes a file.
  if (const auto decoded = decode_text(before); decoded && decoded->is_utf16())
    return Error(Errc::not_utf8, "It is saved as UTF-16, and must be UTF-8.", "");
  VC_TRY(const auto edited, client.with_server(before, server.name, server.launch));
  if (edited.text == before) return fmt::format("{} is set up already.\n", client.title);
  if (edited.replaces_entry && !server.may_replace)
    VC_CHECK(confirm_replacement(client, server.name));
  VC_TRY(const std::string backup,
         replace_saved_file({file, before, edited.text, server.launch.holds_secret}));
  return fmt::format("{} is set up. Quit it and start it again.\n  Written: {}\n{}", client.title,
                     file, backup.empty() ? "" : fmt::format("  Backup:  {}\n", backup));
}

Result<int> run_setup(const Invocation& given) {
  const InstalledApps apps(given.variables);
  VC_TRY(const std::string_view name, chosen_server_name(given));
  Invocation invocation = given;
  if (invocation.config.vault.root.empty()) {
    VC_TRY(invocation.flags["vault"], choose_vault(apps, given.variables));
    VC_TRY(invocation.config, load_config(invocation.flags, invocation.variables));
  }
  VC_TRY(Launch launch, launch_for(invocation));
  VC_TRY(const Clients clients, choose_clients(apps, given.option("client")));

  const ServerToAdd server{name, std::move(launch), given.option("replace") == "true"};
  int exit_code = kExitOk;
  for (const KnownClient* client : clients) {
    const std::string file = (apps.*client->file)();
    const Result<std::string> report = add_server(*client, file, server);
    if (report) {
      print_out(printable(*report));
      continue;
    }
    const Error& error = report.error();
    print_error({error.code, fmt::format("{} was not changed. {}", file, error.message),
                 !error.hint.empty()
                     ? error.hint
                     : fmt::format("Mend that and try again, or paste what `vaultcarver config {}` "
                                   "prints.",
                                   client->name)});
    exit_code = kExitRefused;
  }
  if (exit_code == kExitOk) print_out(printable(config::describe_policy(invocation.config)) + "\n");
  return exit_code;
}

}  // namespace

Command setup_command() {
  return {.name = "setup",
          .summary =
              "Find your vaults and clients, ask which, and add the server to each client's "
              "configuration, with the settings given.",
          .options = {{"client", "LIST", "Set up these clients, without asking."},
                      {"name", "NAME", "What the client calls the server. Default: vaultcarver."},
                      {"replace", "", "Replace a server of that name without asking."}},
          .run = run_setup};
}

}  // namespace vc::cli
