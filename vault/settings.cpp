#include "vault/settings.h"

#include <algorithm>
#include <array>

#include "base/json.h"
#include "base/limits.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "vault/disk/root.h"

namespace vc::vault {
namespace {

struct PeriodNames {
  std::string_view version_0;
  std::string_view version_1;
  std::string_view default_format;
};

constexpr std::array<PeriodNames, 5> kPeriodNames = {{{"daily", "day", "YYYY-MM-DD"},
                                                      {"weekly", "week", "gggg-[W]ww"},
                                                      {"monthly", "month", "YYYY-MM"},
                                                      {"quarterly", "quarter", "YYYY-[Q]Q"},
                                                      {"yearly", "year", "YYYY"}}};

// Absolute, and so through symbolic links: people share one .obsidian among their vaults that way.
std::string settings_location(const VaultRoot& root, std::string_view name) {
  return join_path(root.real_root() + "/.obsidian", name);
}

Json read_settings(const VaultRoot& root, std::string_view name, FileInfo* info = nullptr) {
  std::string text;
  const auto found = root.read(settings_location(root, name), text, limits::kNoteBytes);
  if (found.error != 0) return nullptr;
  if (info != nullptr) *info = found.value;
  return parse_json(text).value_or(nullptr);
}

// Obsidian treats an empty value as an absent one.
std::string text_setting(const Json& object, std::string_view key, std::string_view fallback = {}) {
  const std::string_view value = trim(string_member(object, key));
  return std::string(value.empty() ? fallback : value);
}

std::string folder_setting(const Json& object, std::string_view key,
                           std::string_view fallback = {}) {
  const std::string folder = text_setting(object, key, fallback);
  std::vector<std::string_view> names = split(folder, "/");
  std::erase_if(names, [](std::string_view name) { return name.empty() || name == "."; });
  return join(names, "/");
}

std::vector<std::string> strings_of(const Json& array) {
  std::vector<std::string> strings;
  if (!array.is_array()) return strings;
  for (const Json& item : array) {
    if (item.is_string() && !item.get_ref<const std::string&>().empty()) {
      strings.push_back(item.get<std::string>());
    }
  }
  return strings;
}

// A disabled plugin leaves its settings behind. Without a list of plugins, they are believed.
Json read_plugin_settings(const VaultRoot& root, std::string_view plugin) {
  const Json enabled = read_settings(root, "community-plugins.json");
  const std::vector<std::string> plugins = strings_of(enabled);
  if (enabled.is_array() && std::ranges::find(plugins, plugin) == plugins.end()) return nullptr;
  return read_settings(root, "plugins/" + std::string(plugin) + "/data.json");
}

const Json& period_in_plugin(const Json& plugin, const PeriodNames& names) {
  const Json& sets = array_member(plugin, "calendarSets");
  if (sets.empty()) return member(plugin, names.version_0);
  const auto active = std::find_if(sets.begin(), sets.end(), [&](const Json& set) {
    return string_member(set, "id") == string_member(plugin, "activeCalendarSet");
  });
  return member(active == sets.end() ? sets.front() : *active, names.version_1);
}

int week_start_of(const Json& plugin, const Json& calendar) {
  constexpr std::array<std::string_view, 7> kDays = {"sunday",   "monday", "tuesday", "wednesday",
                                                     "thursday", "friday", "saturday"};
  for (const Json* settings : {&plugin, &calendar}) {
    const auto day = std::ranges::find(kDays, string_member(*settings, "weekStart"));
    if (day != kDays.end()) return static_cast<int>(day - kDays.begin());
  }
  return 0;
}

std::vector<const Json*> workspace_leaves(const Json& workspace) {
  std::vector<const Json*> leaves;
  std::vector<const Json*> ahead;
  for (const std::string_view area : {"floating", "right", "left", "main"}) {
    ahead.push_back(&member(workspace, area));
  }
  while (!ahead.empty()) {
    const Json* item = ahead.back();
    ahead.pop_back();
    if (string_member(*item, "type") == "leaf") leaves.push_back(item);
    const Json& children = array_member(*item, "children");
    for (auto child = children.rbegin(); child != children.rend(); ++child) {
      ahead.push_back(&*child);
    }
  }
  return leaves;
}

// These panels name the file that they describe, without being a tab of it.
bool is_side_panel(std::string_view view) {
  constexpr std::array<std::string_view, 6> kPanels = {
      "backlink", "outgoing-link", "outline", "localgraph", "file-properties", "footnotes"};
  return std::ranges::find(kPanels, view) != kPanels.end();
}

}  // namespace

bool Settings::has_obsidian_folder() const {
  return root_->open(settings_location(*root_, ""), OpenMode::folder).error == 0;
}

AppSettings Settings::app() const {
  const Json json = read_settings(*root_, "app.json");
  AppSettings app;
  const std::string_view format = string_member(json, "newLinkFormat");
  if (format == "relative") app.new_link_format = LinkFormat::relative;
  if (format == "absolute") app.new_link_format = LinkFormat::absolute;
  const std::string_view trash = string_member(json, "trashOption");
  if (trash == "none") {
    app.delete_method = DeleteMethod::permanent;
  } else if (trash == "local" || (json.is_null() && !has_obsidian_folder())) {
    app.delete_method = DeleteMethod::local_trash;
  }
  app.use_markdown_links = bool_member(json, "useMarkdownLinks");
  app.attachment_folder = text_setting(json, "attachmentFolderPath", app.attachment_folder);
  app.ignore_filters = strings_of(member(json, "userIgnoreFilters"));
  return app;
}

PeriodicSettings Settings::periodic(Period period) const {
  const PeriodNames& names = kPeriodNames.at(static_cast<std::size_t>(period));
  const Json plugin = read_plugin_settings(*root_, "periodic-notes");
  const Json calendar = read_plugin_settings(*root_, "calendar");
  const auto from = [&](const Json& source, std::string_view folder, std::string_view format,
                        std::string_view template_path) {
    return PeriodicSettings{.folder = folder_setting(source, folder),
                            .format = text_setting(source, format, names.default_format),
                            .template_path = text_setting(source, template_path),
                            .week_start = week_start_of(plugin, calendar)};
  };

  const Json& own = period_in_plugin(plugin, names);
  if (bool_member(own, "enabled")) {
    const bool is_version_1 = member(own, "templatePath").is_string();
    return from(own, "folder", "format", is_version_1 ? "templatePath" : "template");
  }
  if (period == Period::daily) {
    return from(read_settings(*root_, "daily-notes.json"), "folder", "format", "template");
  }
  if (period == Period::weekly && calendar.is_object()) {
    return from(calendar, "weeklyNoteFolder", "weeklyNoteFormat", "weeklyNoteTemplate");
  }
  return {.enabled = !plugin.is_object(),
          .format = std::string(names.default_format),
          .week_start = week_start_of(plugin, calendar)};
}

TemplateSettings Settings::templates() const {
  const Json json = read_settings(*root_, "templates.json");
  const TemplateSettings defaults;
  return {.folder = folder_setting(json, "folder"),
          .date_format = text_setting(json, "dateFormat", defaults.date_format),
          .time_format = text_setting(json, "timeFormat", defaults.time_format)};
}

ExcalidrawSettings Settings::excalidraw() const {
  const Json json = read_settings(*root_, "plugins/obsidian-excalidraw-plugin/data.json");
  ExcalidrawSettings settings;
  settings.folder = folder_setting(json, "folder", settings.folder);
  if (member(json, "compress").is_boolean()) settings.compress = bool_member(json, "compress");
  settings.use_excalidraw_extension = bool_member(json, "useExcalidrawExtension", true);
  const Json& width = member(json, "width");
  settings.embed_width = width.is_number_unsigned()
                             ? dump_json(width)
                             : text_setting(json, "width", settings.embed_width);
  settings.embed_type = text_setting(json, "embedType", settings.embed_type);
  settings.auto_export_svg = bool_member(json, "autoexportSVG");
  settings.auto_export_png = bool_member(json, "autoexportPNG");
  return settings;
}

std::vector<std::string> Settings::enabled_plugins() const {
  return strings_of(read_settings(*root_, "community-plugins.json"));
}

std::optional<Workspace> Settings::workspace() const {
  FileInfo saved;
  const Json json = read_settings(*root_, "workspace.json", &saved);
  if (!json.is_object()) return std::nullopt;

  Workspace workspace{.saved_ms = saved.modified_ms()};
  const auto is_readable = [&](const std::string& path) {
    return !path.empty() && gate_->for_read(path).ok();
  };
  for (const Json* leaf : workspace_leaves(json)) {
    const Json& view = member(*leaf, "state");
    const Json& state = member(view, "state");
    const std::string_view id = string_member(*leaf, "id");
    WorkspaceTab tab{.path = std::string(string_member(state, "file")),
                     .view = std::string(string_member(view, "type")),
                     .mode = std::string(string_member(state, "mode")),
                     .active = !id.empty() && id == string_member(json, "active")};
    if (is_side_panel(tab.view) || !is_readable(tab.path)) continue;
    if (tab.active) workspace.active_file = tab.path;
    workspace.tabs.push_back(std::move(tab));
  }
  workspace.recent_files = strings_of(member(json, "lastOpenFiles"));
  std::erase_if(workspace.recent_files, std::not_fn(is_readable));
  return workspace;
}

}  // namespace vc::vault
