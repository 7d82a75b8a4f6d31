#include "vault/staging/effect.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "base/diff.h"
#include "base/limits.h"
#include "base/text/paths.h"

namespace vc::vault {
namespace {

std::optional<FileAction> action_at(const std::string& path, const Overlay::Node& node) {
  if (node.restored) return FileAction::restored;
  if (node.origin.empty()) return FileAction::created;
  if (node.origin != path) return FileAction::moved;
  if (node.content) return FileAction::modified;
  return std::nullopt;
}

bool is_reported(const std::string& path, const Overlay::Node& node) {
  return (node.kind == FileKind::file || node.kind == FileKind::folder) &&
         !policy::is_hidden_path(path);
}

void drop_implied_folders(std::vector<ChangedFile>& files) {
  if (std::ranges::none_of(files, &ChangedFile::is_folder)) return;
  std::unordered_set<std::string> implied;
  for (const ChangedFile& file : files) {
    for (std::string_view path : {std::string_view(file.path), std::string_view(file.moved_from)}) {
      do {
        path = parent_folder(path);
      } while (!path.empty() && implied.emplace(path).second);
    }
  }
  std::erase_if(files,
                [&](const auto& file) { return file.is_folder && implied.contains(file.path); });
}

// Quoted, as by Git, where it would otherwise break its line or read as quoted.
std::string diff_name(std::string_view side, std::string_view path) {
  std::string name(side);
  bool escaped = false;
  for (const char character : path) {
    const auto byte = static_cast<unsigned char>(character);
    const bool is_special = byte < ' ' || byte == '"' || byte == '\\';
    name += is_special ? fmt::format("\\{:03o}", byte) : std::string(1, character);
    escaped = escaped || is_special;
  }
  return escaped ? '"' + name + '"' : name;
}

bool is_binary(std::string_view bytes) {
  return bytes.find('\0') != std::string_view::npos;
}

}  // namespace

bool changes_nothing(const Overlay& overlay) {
  return overlay.removed().empty() && std::ranges::none_of(overlay.nodes(), [](const auto& item) {
           return item.second && action_at(item.first, *item.second);
         });
}

std::vector<ChangedFile> changed_files(const Overlay& overlay) {
  std::vector<ChangedFile> files;
  for (const Overlay::Node& node : overlay.removed()) {
    if (!is_reported(node.origin, node)) continue;
    files.push_back({node.origin, FileAction::deleted, {}, node.kind == FileKind::folder});
  }
  for (const auto& [path, node] : overlay.nodes()) {
    const auto action = node && is_reported(path, *node) ? action_at(path, *node) : std::nullopt;
    if (!action) continue;
    files.push_back({path, *action, action == FileAction::moved ? node->origin : "",
                     node->kind == FileKind::folder});
  }
  drop_implied_folders(files);
  std::ranges::stable_sort(files, {}, &ChangedFile::path);
  return files;
}

std::string file_diff(const ChangedFile& file, std::string_view before, std::string_view after) {
  const bool moved = file.action == FileAction::moved;
  const std::string& old_path = moved ? file.moved_from : file.path;
  if (file.is_folder) {
    return fmt::format("{} folder {}{}\n", action_name(file.action),
                       moved ? diff_name("", old_path) + " to " : "", diff_name("", file.path));
  }
  std::string old_name = diff_name("a/", old_path);
  std::string new_name = diff_name("b/", file.path);
  std::string text = fmt::format("diff --git {} {}\n", old_name, new_name);
  if (moved) {
    text += fmt::format("rename from {}\nrename to {}\n", diff_name("", old_path),
                        diff_name("", file.path));
  } else if (file.action == FileAction::deleted) {
    text += "deleted file mode 100644\n";
    new_name = "/dev/null";
  } else if (file.action != FileAction::modified) {
    text += "new file mode 100644\n";
    old_name = "/dev/null";
  }
  if (before == after) return text;
  if (is_binary(before) || is_binary(after)) {
    return text + fmt::format("Binary files {} and {} differ\n", old_name, new_name);
  }
  return text + fmt::format("--- {}\n+++ {}\n", old_name, new_name) + unified_hunks(before, after);
}

StagedSides staged_sides(const Overlay& overlay, const ChangedFile& file) {
  const auto shown_bytes = [&](const std::string& location) -> std::optional<std::string_view> {
    const auto found = overlay.baseline().read(location, limits::kMiB);
    return !found.error ? std::optional<std::string_view>(*found.value->bytes) : std::nullopt;
  };
  StagedSides sides;
  if (file.action == FileAction::deleted) {
    sides.before = shown_bytes(file.path);
  } else if (const auto& node = *overlay.nodes().at(file.path); node.content) {
    if (!node.origin.empty()) sides.before = *overlay.original(node).bytes;
    sides.after = *node.content;
  } else if (node.restored) {
    sides.after = shown_bytes(node.origin);
  }
  return sides;
}

std::string staged_diff(const Overlay& overlay, std::size_t enough_bytes) {
  std::string diff;
  for (const ChangedFile& file : changed_files(overlay)) {
    if (diff.size() > enough_bytes) break;
    const StagedSides sides = staged_sides(overlay, file);
    diff += file_diff(file, sides.before.value_or(""), sides.after.value_or(""));
  }
  return diff;
}

Record draft_record(const Overlay& overlay) {
  Record record{.erased = overlay.erased(), .steps = overlay.steps()};
  record.summary.files = changed_files(overlay);
  record.summary.undoable = record.erased.empty();
  for (const auto& [path, node] : overlay.nodes()) {
    if (!node || !node->content) continue;
    if (node->origin.empty()) {
      record.steps.push_back({.kind = StepKind::create, .to = path, .content = *node->content});
    } else {
      const Baseline::File& original = overlay.original(*node);
      record.edits.push_back({node->origin, *original.bytes, *node->content, original.info->inode});
    }
  }
  return record;
}

}  // namespace vc::vault
