#include "vault/settings.h"

#include <algorithm>
#include <array>

#include "base/json.h"
#include "base/limits.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "vault/settings_folders.h"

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

// Obsidian treats an empty value as an absent one.
std::string text_setting(const Json& object, std::string_view key, std::string_view fallback = {}) {
  const std::string_view value = trim(string_member(object, key));
  return std::string(value.empty() ? fallback : value);
}

// People type paths as Windows spells them, and Obsidian takes that.
std::string path_setting(const Json& object, std::string_view key, std::string_view fallback = {}) {
  return replace_all(text_setting(object, key, fallback), "\\", "/");
}

std::string folder_setting(const Json& object, std::string_view key,
                           std::string_view fallback = {}) {
  const std::string folder = path_setting(object, key, fallback);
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

const Json& period_in_plugin(const Json& plugin, const PeriodNames& names) {
  const Json& sets = array_member(plugin, "calendarSets");
  if (sets.empty()) return member(plugin, names.version_0);
  const auto active = std::find_if(sets.begin(), sets.end(), [&](const Json& set) {
    return string_member(set, "id") == string_member(plugin, "activeCalendarSet");
  });
  return member(active == sets.end() ? sets.front() : *active, names.version_1);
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

std::string Settings::folder() const {
  return folders_->in_use();
}

std::vector<std::string> Settings::folders() const {
  return folders_->all();
}

std::optional<std::string> Settings::text(std::string_view name) const {
  std::string bytes;
  const auto read = root_->read(folders_->location(folder(), name), bytes, limits::kNoteBytes);
  return !read.error ? std::optional(std::move(bytes)) : std::nullopt;
}

Json Settings::json(std::string_view name) const {
  return json_in(folder(), name);
}

Json Settings::json_in(std::string_view settings_folder, std::string_view name) const {
  std::string bytes;
  const auto read =
      root_->read(folders_->location(settings_folder, name), bytes, limits::kNoteBytes);
  return !read.error ? parse_json(bytes).value_or(nullptr) : Json();
}

// A disabled plugin leaves its settings behind. Without a list of plugins, they are believed.
Json Settings::plugin(std::string_view id) const {
  const Json enabled = json("community-plugins.json");
  if (enabled.is_array() && std::ranges::count(strings_of(enabled), id) == 0) return nullptr;
  return json("plugins/" + std::string(id) + "/data.json");
}

std::vector<std::string> Settings::installed_plugins() const {
  auto entries = root_->list(folders_->location(folder(), "plugins"));
  std::vector<std::string> ids;
  for (FolderEntry& entry : entries.value) {
    if (entry.kind != FileKind::file) ids.push_back(std::move(entry.name));
  }
  return ids;
}

AppSettings Settings::app() const {
  const Json data = json("app.json");
  AppSettings app;
  const std::string_view format = string_member(data, "newLinkFormat");
  if (format == "relative") app.new_link_format = LinkFormat::relative;
  if (format == "absolute") app.new_link_format = LinkFormat::absolute;
  const std::string_view trash = string_member(data, "trashOption");
  if (trash == "none") {
    app.delete_method = DeleteMethod::permanent;
  } else if (trash == "local" || (data.is_null() && !folders_->exists(folder()))) {
    app.delete_method = DeleteMethod::local_trash;
  }
  app.use_markdown_links = bool_member(data, "useMarkdownLinks");
  app.attachment_folder = path_setting(data, "attachmentFolderPath", app.attachment_folder);
  app.ignore_filters = strings_of(member(data, "userIgnoreFilters"));
  return app;
}

PeriodicSettings Settings::periodic(Period period) const {
  const PeriodNames& names = kPeriodNames.at(static_cast<std::size_t>(period));
  const Json periodic_notes = plugin("periodic-notes");
  const Json calendar = plugin("calendar");
  const auto from = [&](const Json& source, std::string_view folder_key, std::string_view format,
                        std::string_view template_path) {
    return PeriodicSettings{.folder = folder_setting(source, folder_key),
                            .format = text_setting(source, format, names.default_format),
                            .template_path = path_setting(source, template_path)};
  };

  const Json& own = period_in_plugin(periodic_notes, names);
  if (bool_member(own, "enabled")) {
    const bool is_version_1 = member(own, "templatePath").is_string();
    return from(own, "folder", "format", is_version_1 ? "templatePath" : "template");
  }
  if (period == Period::daily) {
    return from(json("daily-notes.json"), "folder", "format", "template");
  }
  if (period == Period::weekly && calendar.is_object()) {
    return from(calendar, "weeklyNoteFolder", "weeklyNoteFormat", "weeklyNoteTemplate");
  }
  return {.enabled = !periodic_notes.is_object(), .format = std::string(names.default_format)};
}

TemplateSettings Settings::templates() const {
  const Json data = json("templates.json");
  const TemplateSettings defaults;
  return {.folder = folder_setting(data, "folder"),
          .date_format = text_setting(data, "dateFormat", defaults.date_format),
          .time_format = text_setting(data, "timeFormat", defaults.time_format)};
}

std::vector<std::string> Settings::enabled_plugins() const {
  return strings_of(json("community-plugins.json"));
}

std::optional<Workspace> Settings::workspace() const {
  const FileInfo saved = root_->info(folders_->location(folder(), "workspace.json")).value;
  const Json data = json("workspace.json");
  if (!data.is_object()) return std::nullopt;

  Workspace workspace{.saved_ms = saved.modified_ms()};
  const auto is_readable = [&](const std::string& path) {
    return !path.empty() && gate_->for_read(path).ok();
  };
  for (const Json* leaf : workspace_leaves(data)) {
    const Json& view = member(*leaf, "state");
    const Json& state = member(view, "state");
    const std::string_view id = string_member(*leaf, "id");
    WorkspaceTab tab{.path = std::string(string_member(state, "file")),
                     .view = std::string(string_member(view, "type")),
                     .mode = std::string(string_member(state, "mode")),
                     .active = !id.empty() && id == string_member(data, "active")};
    if (is_side_panel(tab.view) || !is_readable(tab.path)) continue;
    if (tab.active) workspace.active_file = tab.path;
    workspace.tabs.push_back(std::move(tab));
  }
  workspace.recent_files = strings_of(member(data, "lastOpenFiles"));
  std::erase_if(workspace.recent_files, std::not_fn(is_readable));
  return workspace;
}

}  // namespace vc::vault
