#pragma once

// What other programs keep for this user. Every system's places are tried on every system: only
// those that exist count.

#include <string>
#include <string_view>
#include <vector>

#include "src/cli/settings/environment.h"

namespace vc::cli {

class InstalledApps {
 public:
  explicit InstalledApps(const NamedValues& variables) : variables_(variables) {}

  // The vaults in Obsidian's own list that are still there, the one last opened first.
  std::vector<std::string> obsidian_vaults() const;

  // The file that holds each client's servers, which need not exist yet. Empty if the client has
  // never run here.
  std::string claude_desktop() const;
  std::string claude_code() const;
  std::string cursor() const;
  std::string vscode() const;
  std::string codex() const;

 private:
  // Empty if the variable is not set.
  std::string below(std::string_view variable, std::string_view path = {}) const;
  std::string in_home(std::string_view path) const;
  // Where an Electron app may keep its settings, outside any sandbox.
  std::vector<std::string> app_folders(const std::string& app) const;

  const NamedValues& variables_;
};

}  // namespace vc::cli
