#include "structure/references/settings_files.h"

#include <algorithm>

#include "base/text/strings.h"
#include "notes/links/resolver.h"
#include "notes/search/query/query_references.h"
#include "query/tasks/references.h"
#include "vault/settings.h"

namespace vc::structure {
namespace {

using notes::JsonPlace;
using notes::Named;

notes::References whole_setting(Named named, std::string_view text,
                                notes::Match match = notes::Match::whole) {
  return {{.named = named, .match = match, .name = std::string(text), .range = {0, text.size()}}};
}

// "./" and "./dir" go by the note in hand.
notes::References attachment_folder(std::string_view text) {
  const bool is_by_note = text.substr(0, text.find_first_of("/\\")) == ".";
  return is_by_note ? notes::References() : whole_setting(Named::folder, text);
}

// The start of a path, or a /regex/.
notes::References ignore_filter(std::string_view text) {
  const bool is_regex = text.size() > 2 && text.starts_with('/') && text.ends_with('/');
  const notes::Match match = text.ends_with('/') ? notes::Match::whole : notes::Match::prefix;
  return whole_setting(Named::folder_or_file, text, is_regex ? notes::Match::uncertain : match);
}

notes::References marked_tag(std::string_view text) {
  if (!text.starts_with('#')) return {};
  return {{.named = Named::tag, .name = std::string(text.substr(1)), .range = {1, text.size()}}};
}

notes::References path_or_tag(std::string_view text) {
  return text.starts_with('#') ? marked_tag(text) : whole_setting(Named::folder_or_file, text);
}

// The plugin keeps its own options among the paths.
notes::References icon_key(std::string_view key) {
  return key == "settings" ? notes::References() : whole_setting(Named::folder_or_file, key);
}

constexpr JsonPlace read_by(std::string_view keys, notes::References (*read)(std::string_view)) {
  return {.keys = keys, .read = read};
}

struct KnownSettings {
  std::string_view name;  // of a file, or of a plugin
  Reload reload;
  std::vector<JsonPlace> places;
  bool is_history = false;
};

const std::vector<KnownSettings>& app_settings() {
  constexpr auto kSearch = notes::search_references;
  static const std::vector<JsonPlace> kFolderAndTemplate{{"folder", Named::folder},
                                                         {"template", Named::file}};
  static const std::vector<JsonPlace> kBookmarks{{"items/**/path", Named::folder_or_file},
                                                 read_by("items/**/query", kSearch)};
  static const std::vector<JsonPlace> kLayout{{"**/lastOpenFiles/*", Named::file},
                                              {"**/state/state/file", Named::file},
                                              read_by("**/state/state/query", kSearch)};
  static const std::vector<KnownSettings> kFiles{
      {"app.json",
       Reload::at_once,
       {read_by("attachmentFolderPath", attachment_folder),
        {"newFileFolderPath", Named::folder},
        read_by("userIgnoreFilters/*", ignore_filter)}},
      {"templates.json", Reload::at_once, {{"folder", Named::folder}}},
      {"daily-notes.json", Reload::at_once, kFolderAndTemplate},
      {"zk-prefixer.json", Reload::at_once, kFolderAndTemplate},
      {"note-composer.json", Reload::at_once, {{"template", Named::file}}},
      {"canvas.json", Reload::at_once, {{"newFileFolderPath", Named::folder}}},
      {"bookmarks.json", Reload::at_once, kBookmarks},
      {"starred.json", Reload::at_once, kBookmarks},
      {"types.json", Reload::at_once, {{"types/@", Named::property}}},
      {"graph.json",
       Reload::at_restart,
       {read_by("search", kSearch), read_by("colorGroups/*/query", kSearch)}},
      {"workspaces.json", Reload::at_restart, kLayout, true},
      {"workspace.json", Reload::never, kLayout, true},
      {"workspace-mobile.json", Reload::never, kLayout, true},
  };
  return kFiles;
}

const std::vector<KnownSettings>& plugin_settings() {
  static const std::span<const JsonPlace> kKanban = notes::kanban_settings_places();
  static const std::vector<KnownSettings> kPlugins{
      {"templater-obsidian",
       Reload::at_once,
       {{"templates_folder", Named::folder},
        {"user_scripts_folder", Named::folder},
        {"folder_templates/*/folder", Named::folder},
        {"folder_templates/*/template", Named::file},
        {"file_templates/*/template", Named::file},
        {"startup_templates/*", Named::file},
        {"enabled_templates_hotkeys/*", Named::file}}},
      {"obsidian-excalidraw-plugin",
       Reload::at_once,
       {{"folder", Named::folder},
        {"templateFilePath", Named::folder_or_file},
        {"scriptFolderPath", Named::folder},
        {"startupScriptPath", Named::file},
        {"cropFolder", Named::folder},
        {"annotateFolder", Named::folder}}},
      {"periodic-notes",
       Reload::at_restart,
       {{"*/folder", Named::folder},
        {"*/template", Named::file},
        {"calendarSets/*/*/folder", Named::folder},
        {"calendarSets/*/*/templatePath", Named::file}}},
      {"calendar",
       Reload::at_restart,
       {{"weeklyNoteFolder", Named::folder}, {"weeklyNoteTemplate", Named::file}}},
      {"obsidian-tasks-plugin",
       Reload::at_restart,
       {read_by("globalFilter", query::tasks::global_filter_references),
        read_by("globalQuery", query::tasks::references),
        read_by("presets/*", query::tasks::references)}},
      {"obsidian-kanban", Reload::at_restart, {kKanban.begin(), kKanban.end()}},
      {"quickadd",
       Reload::at_restart,
       {{"templateFolderPath", Named::folder},
        {"choices/**/templatePath", Named::file},
        {"choices/**/folder/folders/*", Named::folder}}},
      {"obsidian-icon-folder", Reload::at_restart, {read_by("@", icon_key)}},
      {"recent-files-obsidian", Reload::at_restart, {{"recentFiles/*/path", Named::file}}, true},
      {"obsidian-linter", Reload::at_restart, {{"foldersToIgnore/*", Named::folder}}},
      {"auto-note-mover",
       Reload::at_restart,
       {{"folder_tag_pattern/*/folder", Named::folder}, {"folder_tag_pattern/*/tag", Named::tag}}},
  };
  return kPlugins;
}

constexpr JsonPlace kAnyString[] = {read_by("**", path_or_tag)};

}  // namespace

notes::References SettingsFile::references(std::string_view json,
                                           const notes::FileNames& names) const {
  notes::References references = notes::references_in_json(json, places);
  for (notes::Reference& reference : references) {
    // People type these as Windows spells them, and Obsidian takes that.
    if (reference.named == Named::folder || reference.named == Named::file)
      std::ranges::replace(reference.name, '\\', '/');
    // A template may be given by its name alone, and is then found as a link is.
    if (reference.named == Named::file && !contains(reference.name, "/") &&
        !notes::resolve_link(names, "", reference.link_path())) {
      reference.named = Named::link;
    }
  }
  return references;
}

std::vector<SettingsFile> settings_files(const vault::Settings& settings) {
  std::vector<SettingsFile> files;
  for (const KnownSettings& known : app_settings()) {
    files.push_back({std::string(known.name), known.reload, known.places, "", known.is_history});
  }
  for (const std::string& id : settings.installed_plugins()) {
    SettingsFile& file = files.emplace_back(
        SettingsFile{"plugins/" + id + "/data.json", Reload::unknown, kAnyString, id});
    const auto known = std::ranges::find(plugin_settings(), id, &KnownSettings::name);
    if (known == plugin_settings().end()) continue;
    file.reload = known->reload;
    file.places = known->places;
    file.is_history = known->is_history;
  }
  return files;
}

}  // namespace vc::structure
