// The places outside notes where Obsidian remembers a path.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "structure/move/relocation.h"
#include "vault/settings.h"

namespace vc::structure {

// The text of bookmarks.json with only the paths at or below a moved one changed.
std::string moved_bookmarks(std::string_view json, std::span<const FileMove> moves);

// Names the settings that still point at the old place. They belong to the user, and stay.
std::optional<std::string> settings_notice(const vault::Settings& settings, const FileMove& move);

}  // namespace vc::structure
