#include "src/cli/setup/installed.h"

#include <algorithm>
#include <functional>

#include "base/json.h"
#include "base/text/paths.h"
#include "platform/disk.h"
#include "src/cli/setup/saved_file.h"

namespace vc::cli {
namespace {

platform::SystemResult<platform::Handle> open_app_folder(const std::string& path) {
  if (path.empty()) return {.error = platform::failure::missing};
  return platform::make_native_disk()->open_absolute(path, platform::OpenMode::folder);
}

std::string in_first_that_exists(const std::vector<std::string>& folders, std::string_view name) {
  const auto found = std::ranges::find_if(
      folders, [](const std::string& folder) { return !open_app_folder(folder).error; });
  return found == folders.end() ? "" : join_path(*found, name);
}

}  // namespace

std::string InstalledApps::below(std::string_view variable, std::string_view path) const {
  const auto found = variables_.find(variable);
  return found == variables_.end() || found->second.empty() ? "" : join_path(found->second, path);
}

std::string InstalledApps::in_home(std::string_view path) const {
  return below(below("USERPROFILE").empty() ? "HOME" : "USERPROFILE", path);
}

std::vector<std::string> InstalledApps::app_folders(const std::string& app) const {
  return {below("APPDATA", app), in_home("Library/Application Support/" + app),
          below("XDG_CONFIG_HOME", app), in_home(".config/" + app)};
}

std::vector<std::string> InstalledApps::obsidian_vaults() const {
  std::vector<std::string> folders = app_folders("obsidian");
  folders.push_back(in_home(".var/app/md.obsidian.Obsidian/config/obsidian"));
  folders.push_back(in_home("snap/obsidian/current/.config/obsidian"));

  std::vector<std::pair<double, std::string>> by_time;
  for (const std::string& folder : folders) {
    if (folder.empty()) continue;
    const Json list =
        parse_json(read_saved_file(folder + "/obsidian.json").value_or("")).value_or(Json());
    for (const Json& known : member(list, "vaults"))
      by_time.emplace_back(number_member(known, "ts"), string_member(known, "path"));
  }
  std::ranges::sort(by_time, std::greater());
  std::vector<std::string> paths;
  for (const auto& [time, path] : by_time) {
    if (std::ranges::count(paths, path) == 0 && !open_app_folder(path).error) paths.push_back(path);
  }
  return paths;
}

std::string InstalledApps::claude_desktop() const {
  std::vector<std::string> folders = app_folders("Claude");
  // The packaged Windows app reads a copy of its own, and not the file that its manual names.
  const std::string packages = below("LOCALAPPDATA", "Packages");
  if (const auto opened = open_app_folder(packages); !opened.error) {
    for (const auto& [name, kind] : platform::make_native_disk()->list(opened.value).value) {
      if (name.starts_with("Claude_"))
        folders.insert(folders.begin(), join_path(packages, name + "/LocalCache/Roaming/Claude"));
    }
  }
  return in_first_that_exists(folders, "claude_desktop_config.json");
}

std::string InstalledApps::claude_code() const {
  std::string moved = in_first_that_exists({below("CLAUDE_CONFIG_DIR")}, ".claude.json");
  if (!moved.empty() || open_app_folder(in_home(".claude")).error) return moved;
  return in_home(".claude.json");
}

std::string InstalledApps::cursor() const {
  return in_first_that_exists({in_home(".cursor")}, "mcp.json");
}

std::string InstalledApps::vscode() const {
  std::vector<std::string> folders = app_folders("Code/User");
  folders.push_back(in_home(".var/app/com.visualstudio.code/config/Code/User"));
  return in_first_that_exists(folders, "mcp.json");
}

std::string InstalledApps::codex() const {
  return in_first_that_exists({below("CODEX_HOME"), in_home(".codex")}, "config.toml");
}

}  // namespace vc::cli
