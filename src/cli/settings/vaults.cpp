#include "src/cli/settings/vaults.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/text/nearest.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "platform/process.h"
#include "policy/names.h"
#include "policy/real_path.h"
#include "src/cli/settings/load.h"

namespace vc::cli {
namespace {

using config::NamedVault;

// The name is empty if none is given.
NamedVault read_named_vault(std::string_view value, const NamedValues& variables) {
  NamedVault vault{.root = std::string(value)};
  expand_home(vault.root, variables);
  const std::size_t equals = value.find('=');
  std::error_code ignored;
  if (equals == std::string_view::npos || value.find_first_of("/\\") < equals ||
      std::filesystem::is_directory(vault.root, ignored)) {
    return vault;
  }
  vault = {.name = std::string(trim(value.substr(0, equals))),
           .root = std::string(value.substr(equals + 1))};
  expand_home(vault.root, variables);
  return vault;
}

Result<void> check_vaults_are_apart(const NamedVault& one, const NamedVault& other) {
  if (fold_case(one.name) == fold_case(other.name)) {
    return Error(Errc::invalid_arguments, fmt::format("Two vaults are named {}.", quote(one.name)),
                 "Give each its own name: --vault NAME=FOLDER.");
  }
  const std::string ours = platform::absolute_location(one.root);
  const std::string theirs = platform::absolute_location(other.root);
  if (!is_within(ours, theirs) && !is_within(theirs, ours)) return {};
  return Error(
      Errc::invalid_arguments,
      fmt::format("The vaults {} and {} share files, so one would pass the other's scopes.",
                  quote(one.name), quote(other.name)),
      "Serve only the outer folder, or start a server for each.");
}

Result<void> check_vault_list(const std::vector<NamedVault>& vaults) {
  for (auto vault = vaults.begin(); vault != vaults.end(); ++vault) {
    if (vault->root.empty() || contains(vault->name, ",")) {
      return Error(Errc::invalid_arguments,
                   fmt::format("The vault {} has {}.", quote(vault->name),
                               vault->root.empty() ? "no folder" : "a comma in its name"),
                   "Write it as --vault NAME=FOLDER, with no comma in the name.");
    }
    for (auto earlier = vaults.begin(); earlier != vault; ++earlier) {
      VC_CHECK(check_vaults_are_apart(*earlier, *vault));
    }
  }
  return {};
}

bool holds_entry(const NamedVault& vault, std::string_view path) {
  std::error_code ignored;
  return std::filesystem::exists(join_path(vault.root, path), ignored);
}

// A mistyped name would leave its vault open, so it may stand only as part of a path that exists.
Result<void> check_is_no_vault_name(std::string_view entry, const std::vector<NamedVault>& vaults) {
  const std::string_view start = entry.substr(0, entry.find('/'));
  const auto holds_it = [&](const NamedVault& vault) { return holds_entry(vault, start); };
  if (!contains(start, "=") || std::ranges::any_of(vaults, holds_it)) return {};
  std::vector<std::string> names(vaults.size());
  std::ranges::transform(vaults, names.begin(), &NamedVault::name);
  const std::string_view name = trim(start.substr(0, start.find('=')));
  return Error(Errc::invalid_arguments,
               fmt::format("The scope entry {} names no vault that is served.{}", quote(entry),
                           did_you_mean(nearest_names(name, names, 1))),
               fmt::format("Write NAME=PATH with one of these names: {}.", join(names, ", ")));
}

// Deny paths may have other separators than commas, which would hide a second name from us.
Result<void> check_is_one_entry(std::string_view entry, const std::vector<NamedVault>& vaults) {
  constexpr std::array kSeparators = {";", "|", ":", "\n", "\r", "，", "、", "；"};
  const auto separates = [&](std::string_view mark) { return contains(entry, mark); };
  const auto holds_it = [&](const NamedVault& vault) {
    return holds_entry(vault, entry) || holds_entry(vault, trim(entry.substr(entry.find('=') + 1)));
  };
  if (!contains(entry, "=") || std::ranges::none_of(kSeparators, separates) ||
      std::ranges::any_of(vaults, holds_it)) {
    return {};
  }
  return Error(Errc::invalid_arguments,
               fmt::format("The scope entry {} looks like several.", quote(entry)),
               "Put commas between entries.");
}

using ScopeList = std::vector<std::string> policy::Scopes::*;

Result<void> share_out_entry(const std::string& entry, ScopeList list,
                             std::vector<NamedVault>& vaults) {
  VC_CHECK(check_is_one_entry(entry, vaults));
  for (std::size_t equals = entry.find('='); equals != std::string::npos;
       equals = entry.find('=', equals + 1)) {
    const std::string name = fold_case(trim(std::string_view(entry).substr(0, equals)));
    const auto named = std::ranges::find(
        vaults, name, [](const NamedVault& vault) { return fold_case(vault.name); });
    if (named == vaults.end()) continue;
    VC_TRY(const auto paths, policy::parse_prefixes(std::string_view(entry).substr(equals + 1)));
    if (paths.empty()) {
      return Error(Errc::invalid_arguments,
                   fmt::format("The scope entry {} has no path.", quote(entry)),
                   "Write it as NAME=PATH.");
    }
    (named->scopes.*list).push_back(paths.front());
    // A denial covers all that it may mean.
    const bool denies =
        list == &policy::Scopes::deny_paths || list == &policy::Scopes::excluded_folders;
    for (NamedVault& vault : vaults) {
      if (denies && holds_entry(vault, entry)) (vault.scopes.*list).push_back(entry);
    }
    return {};
  }
  VC_CHECK(check_is_no_vault_name(entry, vaults));
  for (NamedVault& vault : vaults) (vault.scopes.*list).push_back(entry);
  return {};
}

Result<void> share_out_scopes(const policy::Scopes& given, std::vector<NamedVault>& vaults) {
  for (NamedVault& vault : vaults) vault.scopes = given;
  for (const ScopeList list : {&policy::Scopes::read_paths, &policy::Scopes::write_paths,
                               &policy::Scopes::deny_paths, &policy::Scopes::excluded_folders}) {
    for (NamedVault& vault : vaults) (vault.scopes.*list).clear();
    for (const std::string& entry : given.*list) VC_CHECK(share_out_entry(entry, list, vaults));
  }
  return {};
}

// There, one vault's text could be read as files of another.
bool is_among_any_notes(const std::string& folder, const std::vector<NamedVault>& vaults) {
  if (folder.empty()) return false;
  const std::string place = platform::absolute_location(folder);
  return std::ranges::any_of(vaults, [&](const NamedVault& vault) {
    return policy::is_among_notes(place, platform::absolute_location(vault.root));
  });
}

}  // namespace

Result<void> settle_vaults(config::Config& config, const NamedValues& variables) {
  std::vector<NamedVault> vaults;
  for (const std::string_view value : split(config.vault.root, kVaultSeparator)) {
    if (!is_unset(value)) vaults.push_back(read_named_vault(value, variables));
  }
  config.vault.root = vaults.empty() ? "" : vaults.front().root;
  if (vaults.empty() || (vaults.size() == 1 && vaults.front().name.empty())) return {};

  for (NamedVault& vault : vaults) {
    if (vault.name.empty()) vault.name = file_name(platform::absolute_location(vault.root));
  }
  VC_CHECK(check_vault_list(vaults));
  VC_CHECK(share_out_scopes(config.vault.scopes, vaults));
  if (is_among_any_notes(config.vault.cache_dir, vaults)) config.vault.no_cache = true;
  config.vault.scopes = vaults.front().scopes;
  config.vaults = std::move(vaults);
  return {};
}

}  // namespace vc::cli
