#include "structure/move/obsidian_state.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "policy/names.h"
#include "structure/rewrite/bookmarks.h"

namespace vc::structure {
namespace {

// Obsidian stores names in NFC, whatever their form on disk.
std::optional<std::string> moved_bookmark(std::string_view path, std::span<const FileMove> moves) {
  const std::string bookmark = policy::normal_name(path);
  for (const FileMove& move : moves) {
    const std::string from = policy::normal_name(move.from);
    if (is_within(bookmark, from))
      return policy::normal_name(move.to) + bookmark.substr(from.size());
  }
  return std::nullopt;
}

// Whether a folder or template setting names the moved path, or something in it.
bool setting_names(std::string_view setting, std::string_view moved) {
  while (setting.starts_with('/')) setting.remove_prefix(1);
  const std::string key = policy::name_key(setting);
  return !key.empty() &&
         (is_within(key, policy::name_key(moved)) || key + ".md" == policy::name_key(moved));
}

}  // namespace

std::string moved_bookmarks(std::string_view json, std::span<const FileMove> moves) {
  return with_bookmark_paths(json,
                             [&](std::string_view path) { return moved_bookmark(path, moves); });
}

std::optional<std::string> settings_notice(const vault::Settings& settings, const FileMove& move) {
  static constexpr std::array kPeriods{"daily", "weekly", "monthly", "quarterly", "yearly"};
  std::vector<std::string> stale;
  const auto check = [&](std::string_view setting, std::string purpose) {
    if (setting_names(setting, move.from)) stale.push_back(std::move(purpose));
  };
  for (std::size_t period = 0; period < kPeriods.size(); ++period) {
    const vault::PeriodicSettings periodic = settings.periodic(static_cast<vault::Period>(period));
    check(periodic.folder, fmt::format("{} notes", kPeriods[period]));
    check(periodic.template_path, fmt::format("the {} note template", kPeriods[period]));
  }
  check(settings.templates().folder, "templates");
  const vault::AppSettings app = settings.app();
  check(app.attachment_folder, "attachments");
  if (std::ranges::any_of(app.ignore_filters, [&](const std::string& filter) {
        return !filter.starts_with('/') && setting_names(filter, move.from);
      })) {
    stale.emplace_back("excluded files");
  }
  if (std::ranges::count(settings.enabled_plugins(), "obsidian-excalidraw-plugin") > 0) {
    check(settings.excalidraw().folder, "new drawings");
  }
  if (stale.empty()) return std::nullopt;
  return fmt::format(
      "Obsidian's settings still name the old path for: {}. Change them in Obsidian.",
      join(stale, ", "));
}

}  // namespace vc::structure
