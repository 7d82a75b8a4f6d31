#include "vault/settings_folders.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/json.h"
#include "base/limits.h"
#include "base/text/nearest.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"

namespace vc::vault {
namespace {

// Whoever may delete a file can put it in a trash, so nothing there is ever a setting.
bool may_hold_settings(const FolderEntry& entry) {
  return entry.name.starts_with('.') && !ascii_lower(entry.name).starts_with(".trash") &&
         (entry.kind == FileKind::folder || entry.kind == FileKind::link);
}

}  // namespace

std::string SettingsFolders::location(std::string_view folder, std::string_view name) const {
  return join_path(join_path(root_.real_root(), folder), name);
}

bool SettingsFolders::exists(std::string_view folder) const {
  return !root_.open(location(folder, ""), OpenMode::folder).error;
}

// A folder made during a commit, or in the same tick, shows in the links on most file systems.
bool SettingsFolders::is_listing_current(const FileInfo& root) const {
  constexpr std::int64_t kLastsNs = 300'000'000'000;
  return root.is_folder() && listing_.root.is_folder() &&
         root.modified_ns == listing_.root.modified_ns && root.links == listing_.root.links &&
         root_.disk().now_ns() - listing_.time_ns < kLastsNs;
}

SettingsFolders::OwnChange::OwnChange(const SettingsFolders& folders) : folders_(folders) {
  const std::lock_guard lock(folders.mutex_);
  was_current_ = folders.is_listing_current(folders.root_.info("").value);
}

SettingsFolders::OwnChange::~OwnChange() {
  const std::lock_guard lock(folders_.mutex_);
  if (was_current_) folders_.listing_.root.modified_ns = folders_.root_.info("").value.modified_ns;
}

// A root of thousands of notes takes milliseconds to list, and changes with every write to one.
std::vector<std::string> SettingsFolders::dot_folders() const {
  const std::lock_guard lock(mutex_);
  const FileInfo folder = root_.info("").value;
  if (is_listing_current(folder)) return listing_.dot_folders;
  const auto entries = root_.list("");
  if (entries.error) return listing_.dot_folders;
  listing_ = {.root = folder, .time_ns = root_.disk().now_ns()};
  for (const FolderEntry& entry : entries.value) {
    if (may_hold_settings(entry)) listing_.dot_folders.push_back(entry.name);
  }
  return listing_.dot_folders;
}

// Other programs have dot-folders too, some with a `workspace.json` or `plugins` of their own.
bool SettingsFolders::holds_settings(const std::string& folder) const {
  constexpr std::array<std::string_view, 10> kSigns = {"app.json",
                                                       "appearance.json",
                                                       "core-plugins.json",
                                                       "community-plugins.json",
                                                       "workspace-mobile.json",
                                                       "daily-notes.json",
                                                       "templates.json",
                                                       "bookmarks.json",
                                                       "plugins/templater-obsidian",
                                                       "plugins/obsidian-excalidraw-plugin"};
  if (folder.starts_with(policy::kDefaultSettingsFolder)) return exists(folder);
  if (std::ranges::any_of(kSigns, [&](std::string_view name) {
        return !root_.info(location(folder, name)).error;
      })) {
    return true;
  }
  std::string text;
  if (root_.read(location(folder, "workspace.json"), text, limits::kNoteBytes).error) {
    return false;
  }
  const Json workspace = parse_json(text).value_or(nullptr);
  return member(workspace, "main").is_object() || member(workspace, "lastOpenFiles").is_array();
}

std::string SettingsFolders::in_use() const {
  if (!chosen_.empty()) return chosen_;
  std::string best(policy::kDefaultSettingsFolder);
  std::vector<std::string> others = dot_folders();
  std::erase(others, best);
  if (others.empty()) return best;

  // The desktop app saves its workspace all the time; a phone's says nothing of this machine.
  const auto saved_ns = [&](const std::string& folder) {
    const auto workspace = root_.info(location(folder, "workspace.json"));
    return !workspace.error ? workspace.value.modified_ns : 0;
  };
  std::int64_t newest = exists(best) ? saved_ns(best) : -1;
  for (const std::string& folder : others) {
    const std::int64_t saved = saved_ns(folder);
    if (saved <= newest || !holds_settings(folder)) continue;
    best = folder;
    newest = saved;
  }
  return best;
}

std::vector<std::string> SettingsFolders::all() const {
  const std::string first = in_use();
  std::vector<std::string> folders = dot_folders();
  std::erase_if(folders,
                [&](const std::string& each) { return each == first || !holds_settings(each); });
  if (exists(first)) folders.insert(folders.begin(), first);
  return folders;
}

Result<void> SettingsFolders::check_chosen() const {
  if (chosen_.empty()) return {};
  std::vector<std::string> folders = dot_folders();
  if (std::ranges::count(folders, chosen_) > 0 && exists(chosen_)) return {};
  std::erase_if(folders, [&](const std::string& folder) { return !holds_settings(folder); });
  return Error(Errc::invalid_arguments,
               fmt::format("The vault has no settings folder {}.{}", quote(chosen_),
                           did_you_mean(nearest_names(chosen_, folders, 3))),
               "Give the name under \"Override config folder\" in Obsidian's settings, with its "
               "dot, or leave --config-dir out.");
}

}  // namespace vc::vault
