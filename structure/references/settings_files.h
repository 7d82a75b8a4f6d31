// Which keys of which settings files name a path, tag or property.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "notes/links/file_names.h"
#include "notes/references/in_json.h"

namespace vc::vault {
class Settings;
}  // namespace vc::vault

namespace vc::structure {

// What becomes of a change to the file while Obsidian runs.
enum class Reload : std::uint8_t {
  at_once,
  at_restart,  // until then the old value may be saved over ours
  never,       // Obsidian saves it all the time, so it is only reported
  unknown      // a plugin whose keys we do not know; likewise only reported
};

struct SettingsFile {
  std::string name;  // within the settings folder; the file need not exist
  Reload reload;
  std::span<const notes::JsonPlace> places;
  std::string plugin{};     // its id; empty for Obsidian's own files
  bool is_history = false;  // of files once opened, which may well be gone

  bool may_be_rewritten() const { return reload <= Reload::at_restart; }
  notes::References references(std::string_view json, const notes::FileNames& names) const;
};

// Obsidian's own, and those of the installed plugins, whether they are on or off.
std::vector<SettingsFile> settings_files(const vault::Settings& settings);

}  // namespace vc::structure
