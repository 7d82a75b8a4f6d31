#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

namespace vc::policy {

// Where Obsidian keeps a vault's settings unless it is told otherwise.
inline constexpr std::string_view kDefaultSettingsFolder = ".obsidian";

// The path with `\` as `/` and no empty segments; "" is the vault's root. Gives `path_traversal`
// for `.`, `..`, a NUL or a drive letter.
Result<std::string> clean_path(std::string_view untrusted);

// A name or path as Obsidian sees it: NFC, with no-break spaces as plain ones.
std::string normal_name(std::string_view name);

// Equal for names or paths that differ only in case or Unicode form.
std::string name_key(std::string_view name);

// Whether any segment starts with a dot.
bool is_hidden_path(std::string_view path);

// Gives `invalid_path` unless the last segment of `path` can be linked to and synced everywhere.
Result<void> check_new_name(std::string_view path);

}  // namespace vc::policy
