#include <optional>
#include <utility>

#include "base/time.h"
#include "notes/files/lookup.h"
#include "src/tools/bridge/bridge.h"
#include "src/tools/ui/ui_tools.h"

namespace vc::tools {
namespace {

struct WorkspaceArgs {};

// Empty for a file that is out of sight, or in another vault.
std::optional<std::string> visible_file(const Call& call, const std::string& path) {
  const Result<policy::ReadPath> admitted = call.gate().for_read(path);
  if (!admitted || !notes::file_exists_at(call.files(), *admitted).value_or(false))
    return std::nullopt;
  return path;
}

void set_active_file(vault::Workspace& workspace, std::optional<std::string> path) {
  if (workspace.active_file == path) return;
  bool found = false;
  for (vault::WorkspaceTab& tab : workspace.tabs) {
    tab.active = !found && tab.path == path;
    found = found || tab.active;
  }
  workspace.active_file = std::move(path);
}

Json describe_tabs(const std::vector<vault::WorkspaceTab>& tabs) {
  Json entries = Json::array();
  for (const vault::WorkspaceTab& tab : tabs) {
    Json entry{{"path", tab.path}, {"view", tab.view}};
    if (!tab.mode.empty()) entry["mode"] = tab.mode;
    entry["active"] = tab.active;
    entries.push_back(std::move(entry));
  }
  return entries;
}

Result<Reply> get_workspace(Call& call, const WorkspaceArgs& /*args*/) {
  const std::optional<vault::Workspace> saved = call.files().settings().workspace();
  vault::Workspace workspace = saved.value_or(vault::Workspace{});
  const Result<std::string> active = call.active_file();
  const bool is_live = active || active.error().code == Errc::no_active_file;
  if (is_live) set_active_file(workspace, active ? visible_file(call, *active) : std::nullopt);

  Json fields = Json::object();
  if (workspace.active_file) fields["activeFile"] = *workspace.active_file;
  fields["tabs"] = describe_tabs(workspace.tabs);
  fields["recentFiles"] = workspace.recent_files;
  fields["source"] = is_live ? "bridge" : "saved";
  if (saved) fields["savedAt"] = iso_time(saved->saved_ms);
  if (!is_live && (call.bridge().configured() || !saved)) {
    fields["notice"] = active.error().message + ' ' + active.error().hint;
  }
  return Reply(std::move(fields));
}

}  // namespace

Tool get_workspace_tool() {
  return define_tool<WorkspaceArgs>({
      .name = "obsidian_get_workspace",
      .title = "See what is open",
      .summary = "The active file, open tabs and recent files, as Obsidian last saved them. With "
                 "source bridge, activeFile is live.",
      .outputs = {{"activeFile", JsonType::string},
                  {"tabs", JsonType::array, JsonType::object},
                  {"recentFiles", JsonType::array, JsonType::string},
                  {"source", JsonType::string},
                  {"savedAt", JsonType::string},
                  {"notice", JsonType::string}},
      .read = get_workspace,
  });
}

}  // namespace vc::tools
