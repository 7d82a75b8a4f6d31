#include "vault/staging/scripts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/json.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "policy/real_path.h"

namespace vc::vault {
namespace {

constexpr std::string_view kExcalidrawData = "plugins/obsidian-excalidraw-plugin/data.json";
constexpr std::string_view kTemplaterData = "plugins/templater-obsidian/data.json";

Error script_error(std::string_view path, std::string_view cause) {
  return Error(Errc::path_forbidden, fmt::format("Cannot write {}: {}.", quote(path), cause),
               "Use another path, or ask the person to make this change in Obsidian.")
      .with("path", std::string(path))
      .with("op", "write")
      .with("subreason", "script_path")
      .with("activeScope", std::vector<std::string>());
}

Error script_error(std::string_view path) {
  return script_error(path, "an Obsidian plugin runs what is there as code");
}

// As Obsidian's normalizePath has it, and without "./".
std::string setting_path(std::string_view setting) {
  const std::string slashed = replace_all(trim(setting), "\\", "/");
  std::vector<std::string_view> names = split(slashed, "/");
  std::erase_if(names, [](std::string_view name) { return name.empty() || name == "."; });
  return join(names, "/");
}

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

// Whether `after` has more of what could end a string or comment, or start code.
bool may_add_code(std::string_view before, std::string_view after) {
  constexpr std::array<std::string_view, 10> kSigns = {"\n", "\r", "\u2028", "\u2029", "<%",
                                                       "%>", "`",  "${",     "*/",     "\""};
  const auto is_added = [&](std::string_view sign) {
    return occurrences(after, sign) > occurrences(before, sign);
  };
  // Names often have an apostrophe or brackets, and it takes both to call a function.
  return std::ranges::any_of(kSigns, is_added) ||
         (is_added("'") && (is_added("(") || is_added("=")));
}

}  // namespace

bool ScriptGuard::Place::holds(std::string_view path_key) const {
  if (!runs_at_start) return is_within(path_key, key);
  return path_key.starts_with(key) &&
         (path_key.size() == key.size() || path_key.substr(key.size()) == ".md");
}

void ScriptGuard::add_places(Places& found, std::string_view file, const Json& data) const {
  const auto add = [&](std::string_view setting, bool runs_at_start) {
    const std::string path = setting_path(setting);
    if (path.empty()) return;
    found.push_back({path, policy::name_key(path), runs_at_start});
    for (const std::string& spelling : {path, path + ".md"}) {
      const auto real = policy::find_real_path(overlay_, spelling);
      if (real && real->path != spelling && !real->path.empty()) {
        found.push_back({real->path, policy::name_key(real->path), runs_at_start});
      }
    }
  };
  if (!data.is_object()) return;
  if (file == kExcalidrawData) {
    add(string_member(data, "startupScriptPath"), true);
    add(string_member(data, "scriptFolderPath", "Excalidraw/Scripts"), false);
    return;
  }
  add(string_member(data, "user_scripts_folder"), false);
  for (const Json& item : array_member(data, "startup_templates")) {
    if (item.is_string()) add(item.get_ref<const std::string&>(), true);
  }
}

const ScriptGuard::Places& ScriptGuard::places() {
  if (places_) return *places_;
  places_.emplace();
  for (const std::string& folder : settings_.folders()) {
    for (const std::string_view file : {kExcalidrawData, kTemplaterData}) {
      add_places(*places_, file, settings_.json_in(folder, file));
    }
  }
  return *places_;
}

// A startup script in a script folder counts as the former.
const ScriptGuard::Place* ScriptGuard::place_of(const Places& among, std::string_view path) {
  if (among.empty()) return nullptr;
  const std::string key = policy::name_key(path);
  const Place* found = nullptr;
  for (const Place& place : among) {
    if (place.holds(key) && (found == nullptr || place.runs_at_start)) found = &place;
  }
  return found;
}

bool ScriptGuard::may_arrive(const Place& place, const std::string& origin) {
  const Place* left = origin.empty() ? nullptr : place_of(places(), origin);
  return left != nullptr && (left->runs_at_start || !place.runs_at_start);
}

void ScriptGuard::note_write(const std::string& origin, bool is_harmless) {
  if (places().empty()) return;
  bool& are_harmless = has_harmless_writes_.try_emplace(origin, true).first->second;
  are_harmless = are_harmless && is_harmless;
}

Result<void> ScriptGuard::check_write(const std::string& path) {
  if (is_script(path)) return script_error(path);
  // A script that an earlier step moved is still one if its setting has followed it.
  note_write(overlay_.origin_of(path).value_or(""), false);
  return {};
}

Result<void> ScriptGuard::check_respelling(const std::string& path, std::string_view content) {
  const std::string origin = overlay_.origin_of(path).value_or("");
  const bool is_run = is_script(path) || is_script(origin);
  if (is_run) {
    std::string before;
    VC_CHECK(overlay_.read(path, before, kLargestEditedFile));
    if (may_add_code(before, content)) {
      Error error = script_error(path, "a plugin runs it, and the new name could be read as code");
      error.hint = "Choose a name without quotation marks, backticks, ${ or <%.";
      return error;
    }
  }
  note_write(origin, is_run);
  return {};
}

Result<void> ScriptGuard::check_move(const Overlay::Tree& tree, const std::string& destination) {
  for (const auto& [path, node] : tree) {
    if (node.kind == FileKind::folder) continue;
    const std::string arrival = destination + path.substr(tree.front().first.size());
    const Place* place = place_of(places(), arrival);
    if (place != nullptr && !may_arrive(*place, node.origin)) return script_error(arrival);
  }
  return {};
}

Result<void> ScriptGuard::check_outcome() {
  if (overlay_.nodes().empty()) return {};
  Places all = places();
  const std::size_t present = all.size();
  for (const auto& [path, node] : overlay_.nodes()) {
    if (!node || !node->content || !path.starts_with('.')) continue;
    const std::string_view file = std::string_view(path).substr(path.find('/') + 1);
    if (file != kExcalidrawData && file != kTemplaterData) continue;
    add_places(all, file, parse_json(*node->content).value_or(nullptr));
  }

  const auto check = [&](const std::string& path, const Overlay::Node& node) -> Result<void> {
    const Place* place = node.kind == FileKind::folder ? nullptr : place_of(all, path);
    if (place == nullptr) return {};
    const auto writes = has_harmless_writes_.find(node.origin);
    const bool has_own_bytes =
        !node.content || (writes != has_harmless_writes_.end() && writes->second);
    const bool belongs =
        trusted_arrivals_.contains({node.origin, path}) || may_arrive(*place, node.origin);
    return has_own_bytes && belongs ? Result<void>() : script_error(path);
  };
  for (const auto& [path, node] : overlay_.nodes()) {
    if (node) VC_CHECK(check(path, *node));
  }
  // A changed setting must not turn what lies there already into code.
  for (const Place& place : std::span(all).subspan(present)) {
    for (const std::string& spelling : {place.path, place.path + ".md"}) {
      VC_TRY(const auto tree, overlay_.tree(spelling));
      for (const auto& [path, node] : tree) VC_CHECK(check(path, node));
    }
  }
  return {};
}

}  // namespace vc::vault
