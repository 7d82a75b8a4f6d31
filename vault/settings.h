#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"

namespace vc::policy {
class PathGate;
}  // namespace vc::policy

namespace vc::vault {

class SettingsFolders;
class VaultRoot;

enum class LinkFormat : std::uint8_t { shortest, relative, absolute };
enum class DeleteMethod : std::uint8_t { system_trash, local_trash, permanent };
enum class Period : std::uint8_t { daily, weekly, monthly, quarterly, yearly };

struct AppSettings {
  LinkFormat new_link_format = LinkFormat::shortest;
  bool use_markdown_links = false;
  DeleteMethod delete_method = DeleteMethod::system_trash;  // local without a settings folder
  std::string attachment_folder = "/";        // "/" root, "dir" fixed, "./" or "./dir" by the note
  std::vector<std::string> ignore_filters{};  // path prefixes, or /regex/
};

// An enabled Periodic Notes period, else the Daily notes or Calendar settings, else the defaults.
struct PeriodicSettings {
  bool enabled = true;          // false if Periodic Notes has it off and nothing else provides it
  std::string folder{};         // without outer slashes
  std::string format{};         // Moment tokens; never empty
  std::string template_path{};  // resolves like a link; may be empty
};

struct TemplateSettings {
  std::string folder{};
  std::string date_format = "YYYY-MM-DD";
  std::string time_format = "HH:mm";
};

struct WorkspaceTab {
  std::string path;
  std::string view;
  std::string mode;  // may be empty
  bool active = false;
};

// What Obsidian last saved, cut down to the read scope.
struct Workspace {
  std::optional<std::string> active_file{};
  std::vector<WorkspaceTab> tabs{};
  std::vector<std::string> recent_files{};
  std::int64_t saved_ms = 0;
};

// Obsidian's settings for the vault. Each call reads the small files it needs, so it is never stale
// and costs microseconds: call it once a request, not once a note. A missing or broken file or
// value gives the default. Safe to use from any thread.
class Settings {
 public:
  Settings(const VaultRoot& root, const SettingsFolders& folders, const policy::PathGate& gate)
      : root_(&root), folders_(&folders), gate_(&gate) {}

  // The name of the settings folder in use, which need not exist.
  std::string folder() const;
  // Every settings folder that exists, with the one in use first.
  std::vector<std::string> folders() const;

  // Any file in the folder in use, such as "types.json". These are not cut down to the read scope.
  std::optional<std::string> text(std::string_view name) const;
  Json json(std::string_view name) const;  // null if it is missing or broken
  Json json_in(std::string_view settings_folder, std::string_view name) const;
  // A community plugin's `data.json`. Null also while the plugin is off.
  Json plugin(std::string_view id) const;
  std::vector<std::string> installed_plugins() const;

  AppSettings app() const;
  PeriodicSettings periodic(Period period) const;
  TemplateSettings templates() const;
  std::vector<std::string> enabled_plugins() const;
  std::optional<Workspace> workspace() const;  // empty if none was saved

 private:
  const VaultRoot* root_;
  const SettingsFolders* folders_;
  const policy::PathGate* gate_;
};

}  // namespace vc::vault
